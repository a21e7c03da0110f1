"""Tells ink from paper, and finds rows of print by their look alone, at a hundredth of the detector's cost."""

import math
from collections.abc import Sequence
from typing import NamedTuple, cast

import cv2
import numpy as np
from numpy.typing import NDArray

from inspector.model.geometry import Box
from inspector.ocr.recogniser import Grey
from inspector.pdf.render import Raster

cv2.setNumThreads(1)

# A book page at about 110 ppi, where lines of small print are still apart.
# A grid measures this many word spaces each way, and its ink covers less than this share of its box.
GRID_SIDE, GRID_INK = 3, 0.15
GRID_STRAIGHT = 0.9  # of its ink; the lines of a map or a chart bend
GLANCE_PIXELS = 1_200_000
CLOSE_PIXELS = 9_000_000
# Fewer letters than this may be a drawing's accidents.
SURE_LETTERS = 40
# Paper is judged in patches this many to the page's longer side: wider than any stroke of text.
PATCHES = 64
# Ink is this much darker than the paper around it, of 255. Grain and what shows through the leaf are less.
INK_CONTRAST = 45
FAINTEST_PRINT = 100  # levels below its paper; what is fainter is not made black
# In pixels of a glance: thinner is a rule or a speck, and thicker is a picture.
ROW_THICKNESS = (4.5, 110)
LEAST_ROW_ASPECT = 2.5
# Strokes that the middle of a row crosses in a length equal to its thickness. Rules and frames cross fewer.
LEAST_STROKES = 0.7
STROKES_IN_LETTER = 1.5


class Strip(NamedTuple):
    """A band of a picture, in pixels. Its angle is in degrees, clockwise, from -45 up to 135."""

    x: float  # of its middle
    y: float
    length: float
    thickness: float
    angle: float = 0.0

    def scaled(self, factor: float) -> "Strip":
        return Strip(self.x * factor, self.y * factor, self.length * factor, self.thickness * factor, self.angle)


class Glance(NamedTuple):
    rows: list[Strip]
    letters: int  # roughly, in those rows
    paper_share: float  # of the picture that is plain background


def colours_of(raster: Raster) -> NDArray[np.uint8]:
    """Rows of pixels, each with one level or three."""
    return np.frombuffer(raster.samples, np.uint8).reshape(raster.height, raster.width, -1)


def grey_of(raster: Raster, without: Sequence[Box] = ()) -> Grey:
    """The raster's pixels, with these boxes of the page painted over in the colour of their ground."""
    colours = colours_of(raster)
    image = cast(Grey, cv2.cvtColor(colours, cv2.COLOR_RGB2GRAY)) if colours.shape[2] > 1 else colours[:, :, 0].copy()
    for box in without:
        edges = (np.array(box) - (raster.left, raster.top) * 2) * raster.scale + (-1, -1, 2, 2)
        left, top, right, bottom = edges.clip(0).astype(int)
        if (part := image[top:bottom, left:right]).size:
            part[:] = np.median(part)
    return image


def resized(image: Grey, width: float, height: float) -> Grey:
    size = max(1, round(width)), max(1, round(height))
    shrinks = size[0] <= image.shape[1] and size[1] <= image.shape[0]
    return cast(Grey, cv2.resize(image, size, interpolation=cv2.INTER_AREA if shrinks else cv2.INTER_CUBIC))


def percentiles(pixels: Grey, *shares: float) -> list[int]:
    """By counting the levels, which is several times as fast as NumPy's sorting."""
    counts = np.cumsum(cv2.calcHist([pixels], [0], None, [256], [0, 256]), dtype=np.float64)
    return [int(np.searchsorted(counts, share / 100 * pixels.size)) for share in shares]


def whitened(line: Grey) -> Grey:
    """With its paper white, grain and all, and its ink black. A line with print lighter than its ground is left."""
    ink, paper, lightest = percentiles(line, 2, 60, 99.5)
    if lightest - paper > (paper - ink) / 2:
        return line
    levels = 255 + (np.arange(256) - paper) * 255 / max(paper - ink, FAINTEST_PRINT)
    return cast(Grey, cv2.LUT(line, levels.clip(0, 255).astype(np.uint8)))


def darkness(image: Grey) -> Grey:
    """How much darker each pixel is than its paper, so that yellowing and shadows drop out."""
    height, width = image.shape
    shrink = 4 * PATCHES / max(height, width)
    small = resized(image, width * shrink, height * shrink)
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    return cast(Grey, 255 - cv2.divide(image, cv2.resize(paper, (width, height)), scale=255))


def ink_of(image: Grey) -> Grey:
    """255 for ink and 0 for the rest."""
    dark = darkness(image)
    level, _ = cv2.threshold(dark, 0, 255, cv2.THRESH_OTSU)
    return cast(Grey, cv2.threshold(dark, max(level, INK_CONTRAST), 255, cv2.THRESH_BINARY)[1])


def opened(mask: Grey, width: int, height: int) -> Grey:
    """The parts of the mask that can hold a solid box of this size."""
    return cast(Grey, cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((height, width), np.uint8)))


def strip_around(outline: cv2.typing.MatLike) -> Strip:
    (x, y), (length, thickness), angle = cv2.minAreaRect(outline)
    if length < thickness:
        length, thickness, angle = thickness, length, angle + 90
    return Strip(x, y, length + 1, thickness + 1, (angle + 45) % 180 - 45)


def outline_of(strip: Strip) -> NDArray[np.int32]:
    return cv2.boxPoints(((strip.x, strip.y), (strip.length, strip.thickness), strip.angle)).round().astype(np.int32)


def cut_out(image: Grey, strip: Strip) -> Grey:
    """The strip's pixels, lying level."""
    width, height = max(1, round(strip.length)), max(1, round(strip.thickness))
    matrix = cv2.getRotationMatrix2D((strip.x, strip.y), strip.angle, 1)
    matrix[:, 2] = matrix[:, 2] + np.array([(width - 1) / 2 - strip.x, (height - 1) / 2 - strip.y])
    pixels = cv2.warpAffine(image, matrix, (width, height), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    return cast(Grey, pixels)


def glance(image: Grey, enough: float = math.inf) -> Glance:
    """A large picture that seems to have little print gets a closer look: it may be a poster or a plan."""
    first = _glance(image, GLANCE_PIXELS, enough)
    if first.letters >= SURE_LETTERS or image.size < 2 * GLANCE_PIXELS:
        return first
    return max(first, _glance(image, CLOSE_PIXELS, enough), key=lambda seen: seen.letters)


def _glance(image: Grey, pixels: int, enough: float) -> Glance:
    """Rows that run across the picture, unless they have not `enough` letters and those that run down have more."""
    shrink = min(1.0, (pixels / image.size) ** 0.5)
    small = resized(image, image.shape[1] * shrink, image.shape[0] * shrink)
    middle = float(np.median(small[::4, ::4]))
    if small.mean() > middle and middle < 128:  # light print on a dark ground
        small, middle = 255 - small, 255 - middle
    ink = ink_of(small)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(ink)
    sides = stats[:, 2:4].min(axis=1)
    heights = sides[1:][sides[1:] >= 3]
    reach = 2 * round(0.7 * np.percentile(heights, 75)) + 1 if len(heights) else 1  # bridges a word space
    # The words of a ruled table would be joined to its grid, and be lost with it.
    is_grid = (sides > GRID_SIDE * reach) & (stats[:, 4] < GRID_INK * stats[:, 2] * stats[:, 3])
    if is_grid[1:].any():
        across, down = opened(ink, GRID_SIDE * reach, 1), opened(ink, 1, GRID_SIDE * reach)
        straight = np.bincount(labels[cv2.max(across, down) > 0].astype(np.int32), minlength=len(stats))
        ink[(is_grid & (straight > GRID_STRAIGHT * stats[:, 4])).take(labels)] = 0
    letters, rows = _rows(ink, (1, reach))
    if letters < enough:
        letters, rows = max((letters, rows), _rows(ink, (reach, 1)), key=lambda found: found[0])
    paper_share = float(np.mean(np.abs(small[::4, ::4] - np.float32(middle)) < 30))
    return Glance([row.scaled(1 / shrink) for row in rows], round(letters), paper_share)


def _rows(ink: Grey, smear: tuple[int, int]) -> tuple[float, list[Strip]]:
    joined = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones(smear, np.uint8))
    letters, rows = 0.0, []
    for outline in cv2.findContours(joined, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if len(outline) < 8 or cv2.contourArea(outline, oriented=True) > 0:  # a speck or a hole
            continue
        row = strip_around(outline)
        is_thick_enough = ROW_THICKNESS[0] <= row.thickness <= ROW_THICKNESS[1]
        if is_thick_enough and row.length >= LEAST_ROW_ASPECT * row.thickness and (row.angle > 45) == (smear[0] > 1):
            middle = cut_out(ink, row._replace(thickness=1))[0] > 127
            strokes = np.count_nonzero(middle[1:] & ~middle[:-1])
            if strokes >= LEAST_STROKES * row.length / row.thickness:
                letters += strokes / STROKES_IN_LETTER
                rows.append(row)
    return letters, rows
