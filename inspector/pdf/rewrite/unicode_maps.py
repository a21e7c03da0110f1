"""Writes ToUnicode maps that stand alone, since most readers ignore one map laid over another."""

import io
from collections.abc import Collection, Mapping
from contextlib import suppress
from itertools import groupby
from typing import Any

import pikepdf
from pdfminer.cmapdb import CMapParser, FileUnicodeMap
from pdfminer.psexceptions import PSException

from inspector.model.repair import RADICAL
from inspector.pdf.fonts.font_objects import ROWS_IN_SECTION, find_fonts
from inspector.pdf.handle import handle_of
from inspector.pdf.nodes import Node, mupdf
from inspector.pdf.open import MUPDF_ERRORS
from inspector.text.characters import PLAIN_FORMS

HEAD = """/CIDInit /ProcSet findresource begin
12 dict begin
begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def
/CMapType 2 def"""
TAIL = "endcmap\nCMapName currentdict /CMap defineresource pop\nend\nend\n"
SURROGATES = range(0xD800, 0xE000)
IDEOGRAPHS = {code: text for code, text in PLAIN_FORMS.items() if RADICAL.match(chr(code))}


def write_maps(document: Any, overlays: Mapping[str, bytes], folds_radicals: bool) -> None:
    """Merges each overlay into its font's own map. A radical that stands for an ideograph becomes that ideograph."""
    for font in list(find_fonts(document, range(1, document.page_count + 1))):
        old = Node(font.dictionary.m_internal)["ToUnicode"]
        if font.key not in overlays and not (folds_radicals and old.is_stream):
            continue
        given = _declared(old) | _parsed(overlays.get(font.key, b""))
        meanings = {code: text.translate(IDEOGRAPHS) for code, text in given.items()}
        if font.key in overlays or meanings != given:
            data = mupdf.fz_new_buffer_from_copied_data(whole_map(meanings, 2 if font.subtype == "Type0" else 1))
            stream = mupdf.pdf_add_stream(handle_of(document), data, mupdf.PdfObj(), 0)
            mupdf.pdf_dict_puts(font.dictionary, "ToUnicode", stream)


def forget_codes(pdf: pikepdf.Pdf, font: pikepdf.Object, codes: Collection[int]) -> None:
    """Takes their rows out of the font's map."""
    if isinstance(old := font.get("/ToUnicode"), pikepdf.Stream) and (meanings := _parsed(old.read_bytes())):
        kept = {code: text for code, text in meanings.items() if code not in codes}
        font.ToUnicode = pdf.make_stream(whole_map(kept, 2 if font.get("/Subtype") == "/Type0" else 1))


def whole_map(meanings: Mapping[int, str], code_bytes: int) -> bytes:
    digits, rows = 2 * code_bytes, []
    known = sorted(each for each in meanings.items() if each[1] and 0 <= each[0] < 256**code_bytes)
    for _, group in groupby(enumerate(known), lambda each: _run_of(each[0], *each[1])):
        run = [pair for _, pair in group]
        target = run[0][1].encode("utf-16-be", "replace").hex().upper()
        rows.append(f"<{run[0][0]:0{digits}X}> <{run[-1][0]:0{digits}X}> <{target}>")
    lines = [HEAD, "1 begincodespacerange", f"<{'0' * digits}> <{'F' * digits}>", "endcodespacerange"]
    for start in range(0, len(rows), ROWS_IN_SECTION):
        section = rows[start : start + ROWS_IN_SECTION]
        lines += [f"{len(section)} beginbfrange", *section, "endbfrange"]
    return "\n".join([*lines, TAIL]).encode()


def _run_of(index: int, code: int, text: str) -> tuple[int, ...]:
    """Equal for neighbours that one range can hold: only the last byte of the code and of the text may count up."""
    if len(text) > 1 or ord(text) > 0xFFFF:
        return (index,)
    return code - index, ord(text) - index, code >> 8, ord(text) >> 8


def _declared(old: Node) -> dict[int, str]:
    if old.name.startswith("Identity"):
        return {code: chr(code) for code in range(1, 0xFFFE) if code not in SURROGATES}
    with suppress(*MUPDF_ERRORS):
        return _parsed(b"".join(old.chunks())) if old.is_stream else {}
    return {}


def _parsed(cmap: bytes) -> dict[int, str]:
    """As much of it as can be read."""
    found = FileUnicodeMap()
    with suppress(PSException, ValueError, TypeError, AssertionError):
        CMapParser(found, io.BytesIO(cmap + b"\n")).run()
    return found.cid2unichr
