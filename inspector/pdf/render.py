"""Draws a page, or a part of one, within a budget of pixels."""

from math import sqrt
from typing import Any

import pymupdf
from msgspec import Struct

from inspector.model.errors import InspectorError
from inspector.model.geometry import Box
from inspector.model.messages import Message
from inspector.pdf.open import MUPDF_ERRORS
from inspector.pdf.visibility.traits import correct_layers

# An A3 page at 300 ppi: 17 MB in grey.
MOST_PIXELS = 17_500_000
# OpenCV and terminals' image protocols count a side in 16 bits.
LONGEST_SIDE = 30_000


class RenderingError(InspectorError):
    """The page is too damaged to draw."""


class Raster(Struct):
    """Pixel (x, y) shows the point (left + x / scale, top + y / scale) of the displayed page."""

    samples: bytes  # row by row with no padding: one byte a pixel (0 is black), or three in colour
    width: int
    height: int
    scale: float  # pixels to a point
    left: float
    top: float


def render(
    document: Any,
    number: int,
    ppi: float = 150,
    clip: Box | None = None,
    most_pixels: int = MOST_PIXELS,
    colour: bool = False,
) -> Raster:
    """The page as a reader sees it. The resolution drops as far as the budget requires."""
    pixmap, scale = _draw(document, number, ppi, clip, most_pixels, colour)
    return Raster(pixmap.samples, pixmap.width, pixmap.height, scale, pixmap.x / scale, pixmap.y / scale)


def render_png(
    document: Any, number: int, ppi: float = 100, clip: Box | None = None, most_pixels: int = MOST_PIXELS
) -> bytes:
    return bytes(_draw(document, number, ppi, clip, most_pixels, colour=True)[0].tobytes("png"))


def _draw(
    document: Any, number: int, ppi: float, clip: Box | None, most_pixels: int, colour: bool
) -> tuple[Any, float]:
    try:
        page = document.load_page(number - 1)
        correct_layers(document, number)
        shown = page.rect & clip if clip else page.rect
        if shown.is_empty:
            raise RenderingError(Message.of("outside-page", "that part lies outside page {page}", page=number))
        scale = min(ppi / 72, sqrt(most_pixels / shown.get_area()), LONGEST_SIDE / max(shown.width, shown.height))
        space = pymupdf.csRGB if colour else pymupdf.csGRAY
        return page.get_pixmap(matrix=pymupdf.Matrix(scale, scale), colorspace=space, clip=shown), scale
    except (*MUPDF_ERRORS, IndexError):
        raise RenderingError(Message.of("page-undrawable", "page {page} is too damaged to draw", page=number)) from None
