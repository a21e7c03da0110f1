"""Notes, stamps and markup, which a reader can move aside. The words beneath them are ordinary text."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from inspector.model.geometry import Box
from inspector.pdf.nodes import Node, mupdf
from inspector.pdf.visibility.colours import DARK

ICONS = ("Text", "FileAttachment", "Sound", "Caret", "Popup")
# Their colour is what they paint over the text.
PAINTED = ("Highlight", "Ink", "Line", "PolyLine", "FreeText")
# They may have any appearance, and words of their own.
WORDED = ("Stamp", "Watermark", "FreeText", "Widget")
# Pixels a side, and the share of them that a black box has dark, even with a label on it.
SAMPLE, MOSTLY_DARK = 12, 0.6


def annotations_of(page: Any) -> Iterator[Any]:
    """The raw annotations and form fields of an `FzPage`."""
    raw = mupdf.ll_pdf_page_from_fz_page(page.m_internal)
    for each, following in (
        (mupdf.ll_pdf_first_annot(raw), mupdf.ll_pdf_next_annot),
        (mupdf.ll_pdf_first_widget(raw), mupdf.ll_pdf_next_widget),
    ):
        while each:
            yield each
            each = following(each)


def may_conceal(annotation: Any) -> bool:
    """Whether it is a filled box, or black ink, as people use in place of a redaction tool."""
    node = Node(mupdf.ll_pdf_annot_obj(annotation))
    if (kind := node["Subtype"].name) in ICONS:
        return False
    if (kind == "Square" and node["IC"].elements()) or _is_dark(node["IC"]):
        return True
    return (kind in PAINTED and _is_dark(node["C"])) or (kind in (*WORDED, "Square") and _looks_dark(annotation))


def bounds_of(annotation: Any) -> Box:
    rect = mupdf.ll_pdf_bound_annot(annotation)
    return rect.x0, rect.y0, rect.x1, rect.y1


@contextmanager
def moved_aside(annotations: list[Any]) -> Iterator[None]:
    """Their page is drawn without them meanwhile."""
    for annotation in annotations:
        mupdf.ll_pdf_set_annot_hidden_for_editing(annotation, 1)
    try:
        yield
    finally:
        for annotation in annotations:
            mupdf.ll_pdf_set_annot_hidden_for_editing(annotation, 0)


@contextmanager
def wordless_notes_aside(document: Any, number: int) -> Iterator[None]:
    """Meanwhile the page is drawn without the icons and markup that would come between OCR and its print."""
    page = mupdf.fz_load_page(document.this, number - 1)  # while it is held, every load gives this one
    wordless = (
        each for each in annotations_of(page) if Node(mupdf.ll_pdf_annot_obj(each))["Subtype"].name not in WORDED
    )
    with moved_aside([each for each in wordless if not may_conceal(each)]):
        yield


def _is_dark(colour: Node) -> bool:
    levels = [each.real for each in colour.elements()]
    if len(levels) == 4:
        levels = [1 - ink - levels[3] for ink in levels[:3]]
    return bool(levels) and 255 * max(levels) <= DARK


def _looks_dark(annotation: Any) -> bool:
    x0, y0, x1, y1 = bounds_of(annotation)
    if x1 <= x0 or y1 <= y0:
        return False
    matrix = mupdf.FzMatrix(SAMPLE / (x1 - x0), 0, 0, SAMPLE / (y1 - y0), 0, 0)
    owned = mupdf.PdfAnnot(mupdf.ll_pdf_keep_annot(annotation))
    pixmap = mupdf.pdf_new_pixmap_from_annot(owned, matrix, mupdf.fz_device_rgb(), mupdf.FzSeparations(), 0)
    levels = bytes(mupdf.fz_pixmap_samples_memoryview(pixmap))
    dark = sum(max(levels[start : start + 3]) <= DARK for start in range(0, len(levels), 3))
    return dark >= MOSTLY_DARK * SAMPLE**2
