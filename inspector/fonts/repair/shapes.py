"""Describes a glyph's shape in numbers that change little from one typeface to another."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import pi, sin, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from inspector.pdf.fonts.faces import EM, Bitmap

Floats = NDArray[np.float32]

SIDE = 32  # pixels of the square that every glyph is stretched to
MARGIN = 3
ZONES = 8  # along each side
DIRECTIONS = 8
ZONE_BLUR = 2.3  # pixels; lets a stroke sit a little differently in another face
MOST_KEPT = 8000  # pictures of a few kB; the parts of a book, and the subsets of a font, draw much the same glyphs
BATCH = 64  # glyphs at once, so that the arrays stay in the processor's cache
# For a glyph's top, bottom and width in ems: the difference that faces show anyway, and the cost of more.
SLACK = 0.05, 0.05, 0.1
COST = 1.0, 1.0, 0.4

POOLED = SIDE + 2 * MARGIN - 2  # pixels along each side that have a gradient
_centres = (np.arange(ZONES) + 0.5) * SIDE / ZONES + MARGIN - 1.5
POOLING = np.exp(-((np.arange(POOLED) - _centres[:, None]) ** 2) / (2 * ZONE_BLUR**2)).astype(np.float32)


class Ink(NamedTuple):
    """A bitmap cropped to what is painted. `left` and `top` are pixels from the origin, rightward and downward."""

    samples: bytes
    width: int
    left: int
    top: int

    @classmethod
    def of(cls, image: Image.Image, left: int = 0, top: int = 0) -> "Ink":
        return cls(image.tobytes(), image.width, left, top)

    @property
    def size(self) -> tuple[int, int]:
        return self.width, len(self.samples) // self.width

    @property
    def image(self) -> Image.Image:
        return Image.frombuffer("L", self.size, self.samples, "raw", "L", 0, 1)

    @property
    def box(self) -> tuple[float, float, float]:
        """Top and bottom above the baseline, and width, in ems."""
        return -self.top / EM, -(self.top + self.size[1]) / EM, self.width / EM

    @property
    def slant(self) -> float:
        """How far the ink moves to the right for each step up."""
        pixels = np.asarray(self.image, np.float32)
        rows, columns = np.indices(pixels.shape).reshape(2, -1)
        spread = np.cov(rows, columns, aweights=pixels.ravel(), ddof=0)
        return float(-spread[0, 1] / (spread[0, 0] + 1e-6))


class Shapes(NamedTuple):
    edges: Floats  # a unit vector for each glyph: how much edge runs each way in each zone
    boxes: Floats


@lru_cache(maxsize=MOST_KEPT)
def ink_of(bitmap: Bitmap) -> Ink | None:
    samples, width = bitmap.samples, bitmap.width
    if not (darkest := 255 if 255 in samples else max(samples, default=0)):
        return None
    painted = samples.translate(_darker_than(darkest // 6))
    top, bottom, left, right = painted.find(1) // width, painted.rfind(1) // width + 1, 0, width
    while 1 not in painted[left::width]:
        left += 1
    while 1 not in painted[right - 1 :: width]:
        right -= 1
    kept = np.ndarray((bottom - top, right - left), np.uint8, samples, top * width + left, (width, 1))
    return Ink(kept.tobytes(), right - left, bitmap.left + left, bitmap.top + top)


@cache
def _darker_than(level: int) -> bytes:
    return bytes(each > level for each in range(256))


def is_barcode(inks: Sequence[Ink]) -> bool:
    """Whether most of these glyphs are several upright bars of one height."""

    def is_bars(ink: Ink) -> bool:
        painted = np.asarray(ink.image)[1:-1] > 127
        return len(painted) > ink.width and bool((painted == painted[0]).all() and not painted[0].all())

    return len(inks) > 2 and all(map(is_bars, inks[:2])) and 2 * sum(map(is_bars, inks)) > len(inks)


def describe(inks: Sequence[Ink]) -> Shapes:
    edges = np.empty((len(inks), DIRECTIONS * ZONES * ZONES), np.float32)
    for start in range(0, len(inks), BATCH):
        edges[start : start + BATCH] = _edges(_stretched(inks[start : start + BATCH]))
    return Shapes(edges, np.array([ink.box for ink in inks], np.float32).reshape(-1, 3))


def likeness(these: Shapes, those: Shapes) -> Floats:
    """A row for each of these: 1 for the same shape at the same place on the line, about 0.4 for unrelated ones."""
    return these.edges @ those.edges.T - misplacement(these.boxes[:, None], those.boxes)


def nearest(these: Shapes, those: Shapes) -> tuple[NDArray[np.intp], Floats]:
    """The place and the value of the highest `likeness` in each row.

    Misplacement only lowers it, so that is worked out only where the edges alone beat a likeness already found.
    """
    alike = these.edges @ those.edges.T
    rows, first = np.arange(len(alike)), alike.argmax(axis=1)
    found = alike[rows, first] - misplacement(these.boxes, those.boxes[first])
    near = np.nonzero(alike >= found[:, None])
    alike[near] -= misplacement(these.boxes[near[0]], those.boxes[near[1]])
    best = alike.argmax(axis=1)
    return best, alike[rows, best]


def coarse(edges: Floats) -> Floats:
    """A quarter of the numbers, from zones twice as wide: enough to tell which few shapes deserve a comparison."""
    across = (edges[:, ::2] + edges[:, 1::2]).reshape(len(edges), -1, ZONES)  # two rows of zones in each
    pooled = (across[:, :, : ZONES // 2] + across[:, :, ZONES // 2 :]).reshape(len(edges), -1)
    unit: Floats = pooled / (np.linalg.norm(pooled, axis=1, keepdims=True) + 1e-9)
    return unit


def misplacement(these: Floats, those: Floats) -> Floats:
    """What the differences between boxes cost in likeness. The last axis holds each box's three measures."""
    total: Floats = np.zeros(np.broadcast_shapes(these.shape, those.shape)[:-1], np.float32)
    for measure, (slack, cost) in enumerate(zip(SLACK, COST, strict=True)):
        gap = cost * these[..., measure] - cost * those[..., measure]  # the large array is made once, and reused
        np.abs(gap, out=gap)
        gap -= cost * slack
        total += gap.clip(0, out=gap)
    return total


def _stretched(inks: Sequence[Ink]) -> NDArray[np.uint8]:
    """A square for each. A narrow glyph is widened only part of the way, so that l does not become a block."""
    square = SIDE + 2 * MARGIN
    column = Image.new("L", (square, square * len(inks)))
    for place, ink in enumerate(inks):
        width, height = ink.size
        short = max(4, round(SIDE * sqrt(sin(pi / 2 * min(width, height) / max(width, height)))))
        size = (SIDE, short) if width > height else (short, SIDE)
        corner = (square - size[0]) // 2, place * square + (square - size[1]) // 2
        column.paste(ink.image.resize(size, Image.Resampling.BILINEAR), corner)
    return np.asarray(column).reshape(-1, square, square)


def _edges(squares: NDArray[np.uint8]) -> Floats:
    """Each Sobel gradient is shared between the straight and the diagonal direction on either side of it."""
    pixels = squares.astype(np.int16)
    across, down = pixels[:, :, 2:] - pixels[:, :, :-2], pixels[:, 2:] - pixels[:, :-2]
    across = across[:, :-2] + 2 * across[:, 1:-1] + across[:, 2:]
    down = down[:, :, :-2] + 2 * down[:, :, 1:-1] + down[:, :, 2:]
    zero, wide, high = np.zeros_like(across), np.abs(across), np.abs(down)  # numpy is slower with a scalar zero
    planes = [np.maximum(part, zero) for part in (across - high, -across - high, down - wide, -down - wide)]
    planes += [np.maximum(np.minimum(first, second), zero) for first in (across, -across) for second in (down, -down)]
    rows = (np.stack(planes, axis=1, dtype=np.float32).reshape(-1, POOLED) @ POOLING.T).reshape(-1, POOLED, ZONES)
    zones = (POOLING @ rows).reshape(len(squares), -1)
    zones[:, zones.shape[1] // 2 :] *= sqrt(2)  # the diagonals
    zones = np.sqrt(zones)
    zones -= zones.mean(axis=1, keepdims=True)
    unit: Floats = zones / (np.linalg.norm(zones, axis=1, keepdims=True) + 1e-9)
    return unit
