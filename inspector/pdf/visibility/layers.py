"""Whether optional content shows. MuPDF ignores visibility expressions, and misreads some policies."""

from typing import Any

from inspector.pdf.handle import handle_of
from inspector.pdf.nodes import Node, mupdf, pdf_of

# Real expressions nest two or three deep. The limit ends loops.
MOST_TERMS = 200


def is_hidden(document: Any, layer: Node) -> bool:
    """What MuPDF makes of a group, or of a membership dictionary."""
    return bool(mupdf.ll_pdf_is_ocg_hidden(pdf_of(document), None, "View", layer.raw))


def correct_membership(document: Any, layer: Node) -> bool:
    """Rewrites a membership dictionary in memory, so that MuPDF shows what the standard says. True if it had to."""
    if layer["Type"].name != "OCMD" or (shows := _shows(document, layer)) != is_hidden(document, layer):
        return False
    source = b"<</Type/OCG>>" if shows else b"<</Type/OCG/Usage<</View<</ViewState/OFF>>>>>>"
    dictionary = layer.owned()
    mupdf.pdf_dict_dels(dictionary, "VE")
    mupdf.pdf_dict_dels(dictionary, "P")
    mupdf.pdf_dict_puts(dictionary, "OCGs", _parsed(document, source))
    return True


def _shows(document: Any, membership: Node) -> bool:
    if membership["VE"].elements():
        return _evaluate(document, membership["VE"], [])
    groups = [each for each in membership["OCGs"].elements() or [membership["OCGs"]] if each.is_dictionary]
    states = [not is_hidden(document, group) for group in groups]
    outcomes = {"AllOn": all(states), "AnyOff": not all(states), "AllOff": not any(states)}
    return not states or outcomes.get(membership["P"].name, any(states))


def _evaluate(document: Any, term: Node, met: list[Node]) -> bool:
    met.append(term)
    if not (parts := term.elements()):
        return not is_hidden(document, term)
    values = [_evaluate(document, part, met) for part in parts[1:] if len(met) < MOST_TERMS]
    return {"And": all(values), "Or": any(values), "Not": not any(values)}.get(parts[0].name, True)


def _parsed(document: Any, source: bytes) -> Any:
    stream = mupdf.fz_open_buffer(mupdf.fz_new_buffer_from_copied_data(source))
    lexer = mupdf.PdfLexbuf(mupdf.PDF_LEXBUF_SMALL)
    return mupdf.pdf_parse_stm_obj(handle_of(document), stream, lexer)
