"""Takes chosen glyphs and outlines out of a page's content, and leaves all else where it stands."""

import ctypes
from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

import pymupdf

from inspector.model.geometry import Box, transformed
from inspector.pdf.nodes import mupdf
from inspector.pdf.structs import character_of
from inspector.pdf.visibility.characters import box_of, holds

# In points: what rounding may add to an outline's bounds.
SLACK = 0.5
INVISIBLE_MODE = 3


class ShownGlyph(NamedTuple):
    text: str
    centre: tuple[float, float]  # on the displayed page
    is_invisible: bool


def list_glyphs(scratch: Any, number: int) -> list[ShownGlyph]:
    """In the order of drawing, also those in hidden layers. It rewrites the page, so give it a copy."""
    glyphs: list[ShownGlyph] = []
    _filter(scratch, number, lambda glyph: bool(glyphs.append(glyph)), ())  # type: ignore[func-returns-value]
    return glyphs


def remove_glyphs(document: Any, number: int, places: Collection[int], outlines: Sequence[Box] = ()) -> None:
    """`places` are in the list that `list_glyphs` gives. Filled paths within one of the `outlines` go too."""
    counter = iter(range(1 << 62))
    _filter(document, number, lambda _: next(counter) in places, outlines)


def _filter(document: Any, number: int, is_removed: Callable[[ShownGlyph], bool], outlines: Sequence[Box]) -> None:
    page = document.load_page(number - 1)
    raw, matrix = mupdf.pdf_page_from_fz_page(page.this), mupdf.FzMatrix()
    mupdf.pdf_page_transform(raw, mupdf.FzRect(), matrix)
    chooser = _Chooser(matrix, is_removed, outlines)
    # Each use of a form gets a copy of its own, since the same words may show in another place.
    options = pymupdf._make_PdfFilterOptions(instance_forms=1, sanitize=1, sopts=chooser)
    mupdf.pdf_filter_page_contents(mupdf.pdf_specifics(document.this), raw, options)


class _Chooser(mupdf.PdfSanitizeFilterOptions2):  # type: ignore[misc]
    def __init__(self, to_page: Any, is_removed: Callable[[ShownGlyph], bool], outlines: Sequence[Box]) -> None:
        super().__init__()
        self._to_page = to_page.a, to_page.b, to_page.c, to_page.d, to_page.e, to_page.f
        self._is_removed = is_removed
        self._outlines = [(x0 - SLACK, y0 - SLACK, x1 + SLACK, y1 + SLACK) for x0, y0, x1, y1 in outlines]
        self.use_virtual_text_filter()
        if outlines:
            self.use_virtual_culler()

    def text_filter(
        self, _: Any, codes: Any, count: int, trm: Any, ctm: Any, bounds: Any, mode: int, *alphas: float
    ) -> int:
        box = box_of(bounds)
        for m in trm, ctm:
            box = transformed(box, (m.a, m.b, m.c, m.d, m.e, m.f))
        x0, y0, x1, y1 = transformed(box, self._to_page)
        text = "".join(map(character_of, (ctypes.c_int * count).from_address(int(codes))))
        is_invisible = mode == INVISIBLE_MODE or (mode == 0 and not alphas[0])
        return int(self._is_removed(ShownGlyph(text, ((x0 + x1) / 2, (y0 + y1) / 2), is_invisible)))

    def culler(self, _: Any, bounds: Any, kind: int) -> int:
        if kind != mupdf.FZ_CULL_PATH_FILL:
            return 0
        x0, y0, x1, y1 = transformed(box_of(bounds), self._to_page)
        return int(any(holds(box, (x0, y0)) and holds(box, (x1, y1)) for box in self._outlines))
