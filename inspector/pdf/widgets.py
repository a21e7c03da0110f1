"""Reads the answers in a page's form fields, in place of the text that their widgets draw."""

from contextlib import suppress
from typing import Any

import pymupdf

from inspector.model.fields import TICKED, UNTICKED, Field
from inspector.model.geometry import Box, area, intersection
from inspector.model.page import Line, Page
from inspector.pdf.nodes import Node, trailer_of
from inspector.pdf.open import MUPDF_ERRORS

mupdf = pymupdf.mupdf

NOT_SHOWN = mupdf.PDF_ANNOT_IS_HIDDEN | mupdf.PDF_ANNOT_IS_NO_VIEW
TICK_TYPES = mupdf.PDF_WIDGET_TYPE_CHECKBOX, mupdf.PDF_WIDGET_TYPE_RADIOBUTTON
CHOICE_TYPES = mupdf.PDF_WIDGET_TYPE_COMBOBOX, mupdf.PDF_WIDGET_TYPE_LISTBOX
OFF = ("", "Off")
# In points: a narrower field shows nothing, and only carries data for scripts.
SMALLEST_FIELD = 3.0


def take_fields(document: Any, page: Page) -> list[Field]:
    """The fields that a reader sees. The lines that they draw leave `page`, which has already lost its hidden text."""
    if not trailer_of(document)["Root/AcroForm"] or page.problem:
        return []
    fields: list[Field] = []
    taken: set[int] = set()
    with suppress(*MUPDF_ERRORS):
        loaded = mupdf.pdf_page_from_fz_page(mupdf.fz_load_page(document.this, page.number - 1))
        widget = mupdf.pdf_first_widget(loaded)
        while widget.m_internal:
            with suppress(*MUPDF_ERRORS):  # a damaged field keeps whatever it draws
                if found := _read_widget(widget, page):
                    fields.append(found[0])
                    taken.update(map(id, found[1]))
            widget = mupdf.pdf_next_widget(widget)
    page.lines = [line for line in page.lines if id(line) not in taken]
    return fields


def _read_widget(widget: Any, page: Page) -> tuple[Field, list[Line]] | None:
    kind, bounds = mupdf.pdf_widget_type(widget), mupdf.pdf_bound_widget(widget)
    box = intersection((bounds.x0, bounds.y0, bounds.x1, bounds.y1), (0, 0, page.width, page.height))
    if (
        kind not in (*TICK_TYPES, *CHOICE_TYPES, mupdf.PDF_WIDGET_TYPE_TEXT)
        or mupdf.pdf_annot_flags(widget) & NOT_SHOWN
    ):
        return None
    if min(box[2] - box[0], box[3] - box[1]) < SMALLEST_FIELD:
        return None
    node, drawn = Node(mupdf.pdf_annot_obj(widget).m_internal), _drawn_text(widget)
    lines = [line for line in page.lines if _is_drawn_by(line, box, drawn)] if drawn else []
    if kind in TICK_TYPES:
        return Field(box, TICKED if _is_ticked(node) else UNTICKED), lines
    shown = " ".join(" ".join([line.text for line in lines]).split())
    if (drawn and not lines) or int(node.inherited("Ff").real) & mupdf.PDF_TX_FIELD_IS_PASSWORD:
        return Field(box), lines  # the text is white, covered or masked
    if kind == mupdf.PDF_WIDGET_TYPE_LISTBOX:
        return Field(box, _chosen(node)), lines
    value = _chosen(node) if kind in CHOICE_TYPES else _string(node.inherited("V"))
    # The value has what a box cuts off and a comb spreads out; the drawn text has a date's or an amount's format.
    return Field(box, value if _packed(shown) in _packed(value) else shown), lines


def _drawn_text(widget: Any) -> str:
    drawn = mupdf.FzStextPage(mupdf.FzRect(mupdf.FzRect.Fixed_INFINITE))
    device = mupdf.fz_new_stext_device(drawn, mupdf.FzStextOptions())
    mupdf.pdf_run_annot(widget, device, mupdf.FzMatrix(), mupdf.FzCookie())
    mupdf.fz_close_device(device)
    return _packed(pymupdf.TextPage(drawn).extractText())


def _is_drawn_by(line: Line, box: Box, drawn: str) -> bool:
    """A label may stand inside the field too. A symbol may have been given another character since it was drawn."""
    if 4 * area(intersection(line.box, box)) < min(area(line.box), area(box)):
        return False
    return (text := _packed(line.text)) in drawn or len(text) == len(drawn) == 1


def _is_ticked(widget: Node) -> bool:
    """By the appearance that it is set to show or, if it has no choice of them, by its field's value."""
    shown, value = widget["AS"].name, widget.inherited("V").name or widget.inherited("V").text
    normal = widget["AP/N"]
    states = [] if normal.is_stream else [name for name, _ in normal.entries()]
    if shown not in OFF or (shown and states):
        return shown not in OFF
    if states or value in OFF:
        return value not in OFF and value in states
    group = [kid.number for kid in widget["Parent/Kids"].elements()]
    if widget["T"] or len(group) < 2 or widget.number not in group:
        return True
    index, options = group.index(widget.number), widget.inherited("Opt").elements()
    return value == str(index) or (index < len(options) and value == options[index].text)


def _chosen(field: Node) -> str:
    """An option may be a pair of the code that is stored and the words that are shown."""
    pairs = [option.elements() for option in field.inherited("Opt").elements()]
    words = {_string(pair[0]): _string(pair[1]) for pair in pairs if len(pair) == 2}
    value = field.inherited("V")
    return "; ".join([words.get(code, code) for code in map(_string, value.elements() or [value])])


def _string(node: Node) -> str:
    """Whole, where `Node.text` is shortened."""
    text = mupdf.ll_pdf_load_stream_or_string_as_utf8(node.raw) if node else ""
    return " ".join(text.encode("utf-8", "replace").decode().split()) or node.name


def _packed(text: str) -> str:
    """Without spaces, and without the ellipsis that marks where a box cuts its text off."""
    return "".join(text.replace("…", "").split())
