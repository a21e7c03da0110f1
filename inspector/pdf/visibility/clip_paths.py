"""Finds text that lies within the bounds of a clipping path, but perhaps outside the path itself."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

from inspector.model.geometry import Box, area, intersection
from inspector.model.page import Shape
from inspector.pdf.devices import run_device
from inspector.pdf.nodes import mupdf
from inspector.pdf.visibility.characters import box_of
from inspector.pdf.visibility.effects import CLIPPING
from inspector.pdf.visibility.render_diff import Canvas, Drawing
from inspector.pdf.visibility.traits import THINNEST_CLIP

# Pixels to a point: a letter of small print is then two pixels wide.
MASK_SCALE = 0.5
# Of the text's height, at each side. Rounded corners cut no more than this from the box of their text.
SLACK = 0.25
LARGEST_SLACK = 4
BLACK = mupdf.new_floats(1)

# Whether a clip lets all of a box through.
Admits = Callable[[Box], bool]


def find_clipped_areas(page: Any) -> list[Shape]:
    """The boxes of such text on an `FzPage`. Only a drawing tells which letters are lost."""
    finder = _Finder(box_of(mupdf.fz_bound_page(page)))
    run_device(page, finder)
    return [Shape(*box, is_rectangle=False, order=CLIPPING) for box in finder.boxes]


class _Finder(mupdf.FzDevice2):  # type: ignore[misc]
    def __init__(self, bounds: Box) -> None:
        super().__init__()
        self.boxes: list[Box] = []
        self._bounds = bounds
        self._clips: list[Admits | None] = []  # None for a plain rectangle, which MuPDF's reading heeds itself
        for operation in "clip_stroke_path", "clip_text", "clip_stroke_text", "clip_image_mask":
            setattr(self, operation, lambda *_: self._clips.append(lambda _: False))
            getattr(self, f"use_virtual_{operation}")()
        for operation in "clip_path", "begin_mask", "pop_clip", "fill_text", "stroke_text":
            getattr(self, f"use_virtual_{operation}")()

    def clip_path(self, _: Any, path: Any, even_odd: int, matrix: Any, _scissor: Any) -> None:
        x0, y0, x1, y1 = box = box_of(mupdf.ll_fz_bound_path(path, None, matrix))
        if min(x1 - x0, y1 - y0) < THINNEST_CLIP:
            self._clips.append(lambda _: False)
        elif mupdf.ll_fz_path_is_rect(path, matrix):
            self._clips.append(None)
        else:
            kept = mupdf.FzPath(mupdf.ll_fz_keep_path(path))
            mask = cache(partial(_mask, kept, even_odd, mupdf.FzMatrix(matrix), intersection(box, self._bounds)))
            self._clips.append(lambda text: not area(intersection(text, box)) or _is_filled(mask(), text))

    def begin_mask(self, *_: Any) -> None:
        self._clips.append(None)  # it ends as a clip does

    def pop_clip(self, _: Any) -> None:
        del self._clips[-1:]

    def fill_text(self, _: Any, text: Any, matrix: Any, *_paint: Any) -> None:
        if any(self._clips):
            box = box_of(mupdf.ll_fz_bound_text(text, None, matrix))
            if area(shown := intersection(box, self._bounds)) and not all(each(shown) for each in self._clips if each):
                self.boxes.append(box)

    def stroke_text(self, context: Any, text: Any, _pen: Any, matrix: Any, *_paint: Any) -> None:
        self.fill_text(context, text, matrix)


def _mask(path: Any, even_odd: int, matrix: Any, region: Box) -> Drawing:
    """The inside of the path, in black."""
    canvas = Canvas(region, MASK_SCALE, "L")
    mupdf.fz_fill_path(canvas.device, path, even_odd, matrix, mupdf.fz_device_gray(), BLACK, 1, mupdf.FzColorParams())
    return canvas.finish()


def _is_filled(mask: Drawing, box: Box) -> bool:
    x0, y0, x1, y1 = box
    slack = min(LARGEST_SLACK, SLACK * min(x1 - x0, y1 - y0))
    return max(mask.crop((x0 + slack, y0 + slack, x1 - slack, y1 - slack)).tobytes(), default=0) < 128
