"""Compares how two documents draw a page."""

from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from inspector.model.geometry import Box
from inspector.pdf.open import empty_store, take_warnings
from inspector.pdf.render import Raster, RenderingError, render

PPI = 72
MOST_PIXELS = 2_000_000
# In pixels around an area that was changed, for smoothing and for the strokes of letters.
MARGIN = 3
# Of 255. Content that is written again has its numbers rounded, which may move an edge by a part of a pixel.
ROUNDING = 64
# Of 255, on average. A JPEG is scaled while it is decoded, and so is drawn a little unlike its own pixels.
RESAMPLING = 8


class Allowance(Struct):
    """Where a page may differ, since something was taken out of it."""

    removed: list[Box] = []
    images: list[Box] = []  # that were stored again


def looks_alike(original: Any, copy: Any, number: int, allowance: Allowance | None) -> bool:
    """Pixel for pixel, where nothing is allowed. A page that cannot be drawn is like another that cannot."""
    before, after = _drawn(original, number), _drawn(copy, number)
    if before == after:
        return True
    if not (allowance and before and after) or (before.width, before.height) != (after.width, after.height):
        return False
    difference = np.abs(_levels(before) - _levels(after)).max(axis=2)
    for box in allowance.removed:
        difference[pixels_of(box, before, MARGIN)] = 0
    for box in allowance.images:
        if (part := difference[pixels_of(box, before, MARGIN)]).size and part.mean() <= RESAMPLING:
            part[:] = 0
    return bool(difference.max() <= ROUNDING)


def pixels_of(box: Box, raster: Raster, margin: int = 0) -> tuple[slice, slice]:
    """The rows and columns of a box on a whole page."""
    x0, y0, x1, y1 = (round(side * raster.scale) for side in box)
    return slice(max(0, y0 - margin), max(0, y1 + margin)), slice(max(0, x0 - margin), max(0, x1 + margin))


def forget_drawing() -> None:
    empty_store()
    take_warnings()


def _drawn(document: Any, number: int) -> Raster | None:
    try:
        return render(document, number, PPI, most_pixels=MOST_PIXELS, colour=True)
    except RenderingError:
        return None


def _levels(raster: Raster) -> NDArray[np.int16]:
    return np.frombuffer(raster.samples, np.uint8).reshape(raster.height, raster.width, 3).astype(np.int16)
