"""Paint that the ordinary reading of a page misses or cannot weigh: patterns, masks, groups and heavy strokes."""

from collections.abc import Sequence
from math import dist
from typing import Any

from inspector.model.geometry import Box, area, intersection
from inspector.model.page import Shape
from inspector.pdf.devices import run_device
from inspector.pdf.nodes import mupdf
from inspector.pdf.visibility.characters import box_of
from inspector.pdf.visibility.suspects import FAINT
from inspector.pdf.visibility.traits import PLAIN_BLENDS

# Their place in the painting order is not known, so they count as lying over all text.
TOPMOST = 1 << 60
MASKING = TOPMOST + 1  # the order of a mask or a transparent group, which fades text and does not cover it
CLIPPING = TOPMOST + 2  # the order of the place of text that a path clips
# In points: a stroke this wide is a marker pen, not a rule.
HEAVY_STROKE = 3.5
# Hatching inks at least this share of its box.
DENSE = 0.25


def find_veils(page: Any, framed: Sequence[Box]) -> list[Shape]:
    """Where such paint lies on an `FzPage`. Only strokes that reach the boxes in `framed` are weighed."""
    device = _VeilFinder(framed)
    run_device(page, device)
    return device.veils


class _VeilFinder(mupdf.FzDevice2):  # type: ignore[misc]
    def __init__(self, framed: Sequence[Box]) -> None:
        super().__init__()
        self.veils: list[Shape] = []
        self._framed = framed
        for operation in ["begin_tile", "begin_mask", "begin_group"] + ["stroke_path"] * bool(framed):
            getattr(self, f"use_virtual_{operation}")()

    def stroke_path(self, _: Any, path: Any, pen: Any, matrix: Any, *paint: Any) -> None:
        scale = mupdf.ll_fz_matrix_expansion(matrix)
        width = pen.linewidth * scale
        if width < HEAVY_STROKE and mupdf.ll_fz_path_is_rect(path, matrix):
            return
        rect = mupdf.ll_fz_expand_rect(mupdf.ll_fz_bound_path(path, None, matrix), width / 2)
        box = x0, y0, x1, y1 = box_of(rect)
        if min(x1 - x0, y1 - y0) < HEAVY_STROKE or not any(area(intersection(box, line)) for line in self._framed):
            return
        if width >= HEAVY_STROKE or _length(path) * scale * width > DENSE * area(box):
            self._add(rect, TOPMOST, round(255 * paint[2]))

    def begin_tile(self, _: Any, region: Any, _cell: Any, _x: float, _y: float, matrix: Any, *_ids: int) -> int:
        self._add(mupdf.ll_fz_transform_rect(region, matrix), TOPMOST)
        return 1  # the cell need not be drawn

    def begin_mask(self, _: Any, region: Any, *_rest: Any) -> None:
        self._add(region, MASKING)

    def begin_group(self, _: Any, region: Any, *rest: Any) -> None:
        *_, blend, alpha = rest
        if 255 * alpha < FAINT or mupdf.ll_fz_blendmode_name(blend) not in PLAIN_BLENDS:
            self._add(region, MASKING)

    def _add(self, rect: Any, order: int, alpha: int = 255) -> None:
        self.veils.append(Shape(*box_of(rect), alpha=alpha, is_rectangle=False, order=order))


class _Ruler(mupdf.FzPathWalker2):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.length, self._at = 0.0, (0.0, 0.0)
        for operation in "moveto", "lineto", "curveto", "closepath":
            getattr(self, f"use_virtual_{operation}")()

    def moveto(self, _: Any, x: float, y: float) -> None:
        self._at = x, y

    def lineto(self, _: Any, x: float, y: float) -> None:
        self.length += dist(self._at, (x, y))
        self._at = x, y

    def curveto(self, context: Any, *points: float) -> None:
        self.lineto(context, *points[-2:])

    def closepath(self, _: Any) -> None:
        """Too short to matter in a path that is long enough to be hatching."""


def _length(path: Any) -> float:
    ruler = _Ruler()
    mupdf.fz_walk_path(mupdf.FzPath(mupdf.ll_fz_keep_path(path)), ruler, ruler.m_internal)
    return ruler.length
