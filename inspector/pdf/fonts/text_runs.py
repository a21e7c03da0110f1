"""Gives a page's text as MuPDF hands it to a device: glyph numbers and codes, before any layout.

Every page is read this way once, so MuPDF's arrays are copied whole. PyMuPDF's own trace makes objects for each
glyph, and misses text that is a window onto a picture or a gradient.
"""

from typing import Any, NamedTuple

import pymupdf

from inspector.pdf.structs import text_spans

mupdf = pymupdf.mupdf

Matrix = tuple[float, float, float, float, float, float]


class TextRun(NamedTuple):
    """Glyphs of one font, drawn at one size."""

    font: int  # the address of MuPDF's font
    items: bytes
    is_replaced: bool  # by ActualText, so that the font's map is not used
    is_vertical: bool = False
    em: tuple[float, float] = 1, 0  # one em along the baseline, before `to_page`
    to_page: Matrix = 1, 0, 0, 1, 0, 0


def read_text_runs(document: Any, number: int, with_places: bool) -> list[TextRun]:
    """The text that paints. Without `with_places`, the fields that say where it lies are not set."""
    device = _Collector(with_places)
    mupdf.fz_run_page(mupdf.fz_load_page(document.this, number - 1), device, mupdf.FzMatrix(), mupdf.FzCookie())
    mupdf.fz_close_device(device)
    return device.runs


class _Collector(mupdf.FzDevice2):  # type: ignore[name-defined,misc]
    def __init__(self, with_places: bool) -> None:
        super().__init__()
        self.runs: list[TextRun] = []
        self._with_places = with_places
        self._replacing: list[bool] = [False]
        self.use_virtual_fill_text()
        self.use_virtual_stroke_text()
        self.use_virtual_clip_text()
        self.use_virtual_begin_metatext()
        self.use_virtual_end_metatext()

    def fill_text(self, context: Any, text: Any, matrix: Any, *paint: Any) -> None:
        is_replaced = self._replacing[-1]
        for span, items in text_spans(text):
            if self._with_places:
                em, to_page = (
                    (span.matrix[0], span.matrix[1]),
                    (matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f),
                )
                self.runs.append(TextRun(span.font, items, is_replaced, bool(span.is_vertical), em, to_page))
            else:
                self.runs.append(TextRun(span.font, items, is_replaced))

    def stroke_text(self, context: Any, text: Any, stroke: Any, matrix: Any, *paint: Any) -> None:
        self.fill_text(context, text, matrix)

    clip_text = fill_text

    def begin_metatext(self, context: Any, kind: int, text: str) -> None:
        self._replacing.append(self._replacing[-1] or kind == mupdf.FZ_METATEXT_ACTUALTEXT)

    def end_metatext(self, context: Any) -> None:
        if len(self._replacing) > 1:
            self._replacing.pop()
