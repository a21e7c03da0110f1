"""Describes a glyph's shape in numbers that change little from one typeface to another."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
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
BATCH = 256  # glyphs at once, so that the arrays stay in the processor's cache
# For a glyph's top, bottom and width in ems: the difference that faces show anyway, and the cost of more.
SLACK = 0.05, 0.05, 0.1
COST = 1.0, 1.0, 0.4

_centres = (np.arange(ZONES) + 0.5) * SIDE / ZONES + MARGIN - 1.5
POOLING = np.exp(-((np.arange(SIDE + 2 * MARGIN - 2) - _centres[:, None]) ** 2) / (2 * ZONE_BLUR**2)).astype(np.float32)


@dataclass(frozen=True)
class Ink:
    """A bitmap cropped to what is painted. `left` and `top` are pixels from the origin, rightward and downward."""

    image: Image.Image
    left: int
    top: int

    @cached_property
    def box(self) -> tuple[float, float, float]:
        """Top and bottom above the baseline, and width, in ems."""
        return -self.top / EM, -(self.top + self.image.height) / EM, self.image.width / EM

    @cached_property
    def key(self) -> tuple[bytes, int, int, int]:
        """Equal for identical glyphs."""
        return self.image.tobytes(), self.image.width, self.left, self.top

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


def ink_of(bitmap: Bitmap) -> Ink | None:
    pixels = np.frombuffer(bitmap.samples, np.uint8).reshape(bitmap.height, bitmap.width)
    if not (darkest := pixels.max(initial=0)):
        return None
    painted = pixels > darkest // 6
    rows, columns = painted.any(axis=1).tobytes(), painted.any(axis=0).tobytes()
    top, left = rows.find(1), columns.find(1)
    kept = pixels[top : rows.rfind(1) + 1, left : columns.rfind(1) + 1]
    image = Image.frombuffer("L", kept.shape[::-1], kept.tobytes(), "raw", "L", 0, 1)
    return Ink(image, bitmap.left + left, bitmap.top + top)


def is_barcode(inks: Sequence[Ink]) -> bool:
    """Whether most of these glyphs are several upright bars of one height."""

    def is_bars(ink: Ink) -> bool:
        painted = np.asarray(ink.image)[1:-1] > 127
        return len(painted) > ink.image.width and bool((painted == painted[0]).all() and not painted[0].all())

    return len(inks) > 2 and all(map(is_bars, inks[:2])) and 2 * sum(map(is_bars, inks)) > len(inks)


def describe(inks: Sequence[Ink]) -> Shapes:
    edges = np.empty((len(inks), DIRECTIONS * ZONES * ZONES), np.float32)
    for start in range(0, len(inks), BATCH):
        edges[start : start + BATCH] = _edges(_stretched(inks[start : start + BATCH]))
    return Shapes(edges, np.array([ink.box for ink in inks], np.float32).reshape(-1, 3))


def likeness(these: Shapes, those: Shapes) -> Floats:
    """A row for each of these: 1 for the same shape at the same place on the line, about 0.4 for unrelated ones."""
    return these.edges @ those.edges.T - misplacement(these.boxes[:, None], those.boxes)


def coarse(edges: Floats) -> Floats:
    """A quarter of the numbers, from zones twice as wide: enough to tell which few shapes deserve a comparison."""
    pooled = edges.reshape(-1, DIRECTIONS, ZONES // 2, 2, ZONES // 2, 2).sum(axis=(3, 5)).reshape(len(edges), -1)
    unit: Floats = pooled / (np.linalg.norm(pooled, axis=1, keepdims=True) + 1e-9)
    return unit


def misplacement(these: Floats, those: Floats) -> Floats:
    """What the differences between boxes cost in likeness. The last axis holds each box's three measures."""
    top, bottom, width = (
        cost * np.maximum(np.abs(these[..., measure] - those[..., measure]) - slack, 0)
        for measure, (slack, cost) in enumerate(zip(SLACK, COST, strict=True))
    )
    total: Floats = top + bottom + width
    return total


def _stretched(inks: Sequence[Ink]) -> NDArray[np.uint8]:
    """A square for each. A narrow glyph is widened only part of the way, so that l does not become a block."""
    square = SIDE + 2 * MARGIN
    column = Image.new("L", (square, square * len(inks)))
    for place, ink in enumerate(inks):
        width, height = ink.image.size
        short = max(4, round(SIDE * sqrt(sin(pi / 2 * min(width, height) / max(width, height)))))
        size = (SIDE, short) if width > height else (short, SIDE)
        corner = (square - size[0]) // 2, place * square + (square - size[1]) // 2
        column.paste(ink.image.resize(size, Image.Resampling.BILINEAR), corner)
    return np.asarray(column).reshape(-1, square, square)


def _edges(squares: NDArray[np.uint8]) -> Floats:
    """Each Sobel gradient is shared between the straight and the diagonal direction on either side of it."""
    pixels = squares.astype(np.float32)
    across, down = pixels[:, :, 2:] - pixels[:, :, :-2], pixels[:, 2:] - pixels[:, :-2]
    across = across[:, :-2] + 2 * across[:, 1:-1] + across[:, 2:]
    down = down[:, :, :-2] + 2 * down[:, :, 1:-1] + down[:, :, 2:]
    sideways, upright = (np.maximum(across, 0), np.maximum(-across, 0)), (np.maximum(down, 0), np.maximum(-down, 0))
    planes = [np.maximum(part - np.abs(down), 0) for part in sideways]
    planes += [np.maximum(part - np.abs(across), 0) for part in upright]
    planes += [sqrt(2) * np.minimum(first, second) for first in sideways for second in upright]
    zones = np.sqrt(np.stack([POOLING @ plane @ POOLING.T for plane in planes], axis=1)).reshape(len(squares), -1)
    zones -= zones.mean(axis=1, keepdims=True)
    unit: Floats = zones / (np.linalg.norm(zones, axis=1, keepdims=True) + 1e-9)
    return unit
