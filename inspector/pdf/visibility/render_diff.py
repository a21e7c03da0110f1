"""Draws part of a page three ways: as it is, without some of its text, and that text alone."""

from functools import cache
from math import sqrt
from typing import Any, NamedTuple

from PIL import Image, ImageChops

from inspector.model.geometry import Box, area
from inspector.pdf.nodes import mupdf
from inspector.pdf.visibility.characters import GlyphReader
from inspector.pdf.visibility.colours import LEAST_CONTRAST, SHADOW, channels
from inspector.pdf.visibility.splitter import Chosen, Splitter

# Pixels to a point: a stem of small print is then about one pixel wide.
SCALE = 2
BACKDROP_SCALE = 0.5
MOST_PIXELS = 3_000_000
# Out of 255: pixels that a glyph covers less than this say too little.
LEAST_INK = 85

FLOOR = bytes(max(level, SHADOW) for level in range(256))
INKED = bytes(255 * (level >= LEAST_INK) for level in range(256))
UNLIKE = bytes(255 * (level > LEAST_CONTRAST) for level in range(256))
NONZERO = b"\0" + b"\xff" * 255


class Drawing(NamedTuple):
    image: Image.Image
    scale: float  # pixels to a point
    left: int  # in pixels from the page's corner
    top: int

    def pixels(self, box: Box) -> tuple[int, int, int, int]:
        (width, height), scale = self.image.size, self.scale
        left = min(max(round(box[0] * scale) - self.left, 0), width)
        top = min(max(round(box[1] * scale) - self.top, 0), height)
        right = min(max(round(box[2] * scale) - self.left, left), width)
        return left, top, right, min(max(round(box[3] * scale) - self.top, top), height)

    def crop(self, box: Box) -> Image.Image:
        return self.image.crop(self.pixels(box))

    def part(self, box: Box) -> "Drawing":
        left, top, _, _ = self.pixels(box)
        return Drawing(self.crop(box), self.scale, self.left + left, self.top + top)


class PixelCounts(NamedTuple):
    """Numbers of pixels."""

    total: int
    lost: int
    dim: int


class RenderDiff:
    """Three drawings of a region, which show what difference the chosen text makes to the page."""

    def __init__(self, reader: GlyphReader, region: Box, chosen: Chosen) -> None:
        whole, without, alone = (Canvas(region, SCALE, mode) for mode in ("RGB", "RGB", "L"))
        splitter = Splitter(without.device, alone.device, chosen, reader.flags)
        for device in whole.device, splitter:
            mupdf.fz_run_page(reader.page, device, mupdf.FzMatrix(), mupdf.FzCookie())
        mupdf.fz_close_device(splitter)
        self.outlined = splitter.outlined
        self._whole, self._without, self._alone = whole.finish(), without.finish(), alone.finish()

    def has_ink(self, box: Box) -> bool:
        """Whether the chosen text paints anything there, seen or not."""
        return min(self._alone.crop(box).tobytes(), default=0) < 255

    def patch(self, box: Box) -> "Patch":
        return Patch(self._alone.part(box), _contrast(self._whole.crop(box), self._without.crop(box)))


class Patch:
    """The pixels of one line: its ink, the ink that makes no difference to the page, and the ink that makes little."""

    def __init__(self, alone: Drawing, contrast: Image.Image) -> None:
        coverage = ImageChops.invert(alone.image)
        ink = _mapped(coverage, INKED)
        # Against the line's own best, so that a tint over all of it dims nothing.
        peak = max(set(contrast.tobytes()), default=0)
        needs = (_mapped(coverage, _scaled(need)) for need in (LEAST_CONTRAST, max(peak // 2, LEAST_CONTRAST)))
        lost, dim = (ImageChops.subtract(ink, _mapped(ImageChops.subtract(contrast, need), NONZERO)) for need in needs)
        # Column by column, so that the pixels of a glyph in a level line are one slice.
        self._masks = [mask.transpose(Image.Transpose.TRANSPOSE).tobytes() for mask in (ink, lost, dim)]
        self._alone = alone

    def count(self, box: Box | None = None) -> PixelCounts:
        width, height = self._alone.image.size
        left, top, right, bottom = self._alone.pixels(box) if box else (0, 0, width, height)
        if bottom - top == height:
            return PixelCounts(*[mask.count(255, left * height, right * height) for mask in self._masks])
        columns = range(left * height, right * height, height)
        return PixelCounts(
            *[sum(mask.count(255, start + top, start + bottom) for start in columns) for mask in self._masks]
        )


@cache
def _scaled(top: int) -> bytes:
    return bytes(level * top // 255 for level in range(256))


def _mapped(image: Image.Image, table: bytes) -> Image.Image:
    """`Image.point` spends longer on its table than on the pixels of a line."""
    return Image.frombytes(image.mode, image.size, image.tobytes().translate(table))


def draw_backdrop(page: Any, region: Box) -> Drawing:
    """A small drawing of the page with no text at all."""
    canvas = Canvas(region, BACKDROP_SCALE, "RGB")
    canvas.device.m_internal.fill_text = canvas.device.m_internal.stroke_text = None
    mupdf.fz_run_page(page, canvas.device, mupdf.FzMatrix(), mupdf.FzCookie())
    return canvas.finish()


def may_swallow(backdrop: Drawing, colour: int, box: Box, share: float) -> bool:
    """Whether the colour fills more than this share of the box's thickness, anywhere along it."""
    if not (part := backdrop.crop(box)).width or not part.height:
        return True
    unlike = _mapped(_contrast(part, Image.new("RGB", part.size, channels(colour))), UNLIKE)
    across = (1, part.height) if part.width >= part.height else (part.width, 1)
    return min(unlike.reduce(across).tobytes()) < 255 * (1 - share)


def _contrast(one: Image.Image, other: Image.Image) -> Image.Image:
    red, green, blue = ImageChops.difference(_mapped(one, FLOOR), _mapped(other, FLOOR)).split()
    return ImageChops.lighter(red, ImageChops.lighter(green, blue))


class Canvas:
    """A white picture of a region, and the device that draws on it."""

    def __init__(self, region: Box, scale: float, mode: str) -> None:
        self._scale, self._mode = min(scale, sqrt(MOST_PIXELS / max(area(region), 1))), mode
        matrix = mupdf.FzMatrix(self._scale, 0, 0, self._scale, 0, 0)
        bounds = mupdf.fz_round_rect(mupdf.fz_transform_rect(mupdf.FzRect(*region), matrix))
        space = mupdf.fz_device_rgb() if mode == "RGB" else mupdf.fz_device_gray()
        self._pixmap = mupdf.fz_new_pixmap_with_bbox(space, bounds, mupdf.FzSeparations(), 0)
        mupdf.fz_clear_pixmap_with_value(self._pixmap, 255)
        self.device = mupdf.fz_new_draw_device(matrix, self._pixmap)

    def finish(self) -> Drawing:
        mupdf.fz_close_device(self.device)
        pixmap = self._pixmap
        image = Image.frombytes(self._mode, (pixmap.w(), pixmap.h()), mupdf.fz_pixmap_samples_memoryview(pixmap))
        return Drawing(image, self._scale, pixmap.x(), pixmap.y())
