"""A first look for rows of print in a picture, which most photographs and charts fail before OpenCV is loaded."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from PIL import Image, ImageChops

from inspector.model.geometry import Box

if TYPE_CHECKING:
    from inspector.pdf.render import Raster

LIGHT = 170
LEAST_PAPER = 0.5
# The picture is looked at in so many upright bands, each narrow enough for skewed lines to stay apart.
BANDS = 4
# Of a band's pixels in one row: print changes from paper to ink this often.
LEAST_EDGES = 0.03
LEAST_ROWS = 3
# A column of labels, as on a chart's axis, fills one band.
LEAST_BANDS = 2
INK = [255 * (level < LIGHT) for level in range(256)]
IS_BUSY = bytes(level > 255 * LEAST_EDGES for level in range(256))


def has_rows_of_print(raster: "Raster", known: Sequence[Box]) -> bool:
    """Outside the `known` boxes of the page, running either way. The raster is in colour."""
    ink = Image.frombytes("RGB", (raster.width, raster.height), raster.samples).convert("L").point(INK)
    if not _is_on_paper(ink):
        return False
    for box in known:
        x0, y0, x1, y1 = (
            round((edge - start) * raster.scale) for edge, start in zip(box, (raster.left, raster.top) * 2, strict=True)
        )
        ink.paste(0, (x0, y0, x1, y1))
    return _has_rows_either_way(ink)


def looks_printed(grey: Image.Image) -> bool:
    """The same test for a whole image, with no PDF library loaded."""
    ink = grey.point(INK)
    return _is_on_paper(ink) and _has_rows_either_way(ink)


def _is_on_paper(ink: Image.Image) -> bool:
    return ink.histogram()[0] >= LEAST_PAPER * ink.width * ink.height


def _has_rows_either_way(ink: Image.Image) -> bool:
    return _has_rows(ink) or _has_rows(ink.transpose(Image.Transpose.TRANSPOSE))


def _has_rows(ink: Image.Image) -> bool:
    if not (box := ink.getbbox()):
        return False
    ink = ink.crop(box)
    edges = ImageChops.difference(ink, ImageChops.offset(ink, 1, 0)).resize((BANDS, ink.height), Image.Resampling.BOX)
    busy = edges.tobytes().translate(IS_BUSY)
    rows = [sum(is_busy and len(list(run)) > 3 for is_busy, run in groupby(busy[band::BANDS])) for band in range(BANDS)]
    return sum(count >= LEAST_ROWS for count in rows) >= LEAST_BANDS
