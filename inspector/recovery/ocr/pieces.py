"""Trims a detected strip to its ink, and parts it at table rules and wide gaps."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from inspector.recovery.ocr.ink import Strip, cut_out
from inspector.recovery.ocr.recogniser import Grey

# The detector's edges are rough, so we look this far past them, in thicknesses.
SLACK = 0.2
LEAST_CONTRAST = 15
# In heights of the ink. Chinese punctuation leaves gaps of up to one and a half.
CELL_GAP = 1.7
MARGIN = 0.2
# Of the detected thickness: a dash is not blown up, and a stained line is not shrunk.
LEAST_FILL = 0.45
MOST_HEIGHT = 1.05
# A row or column of the strip that is this full of ink is a rule.
RULE_FILL = 0.92


class Piece(NamedTuple):
    """Text with no wide gap in it."""

    strip: Strip  # around its ink
    image: Grey  # dark on light, with a margin
    ink: NDArray[np.bool_]  # without the margin


def runs_of(flags: NDArray[np.bool_], least_gap: float = 1) -> list[tuple[int, int]]:
    """The start and end of each stretch of true values. Shorter gaps are bridged."""
    places = np.flatnonzero(flags)
    stretches = np.split(places, np.flatnonzero(np.diff(places) > least_gap) + 1)
    return [(int(stretch[0]), int(stretch[-1]) + 1) for stretch in stretches if len(stretch)]


def pieces_of(page: Grey, strip: Strip, gap: float = CELL_GAP) -> list[Piece]:
    slack = 2 * SLACK * strip.thickness
    wide = strip._replace(length=strip.length + slack, thickness=strip.thickness + slack)
    image = cut_out(page, wide)
    if _is_light_on_dark(image):
        image = 255 - image
    level, _ = cv2.threshold(image, 0, 255, cv2.THRESH_OTSU)
    ink = cv2.GaussianBlur(image, (3, 3), 0.6) <= level
    if ink.all() or not ink.any() or (paper := np.median(image[~ink])) - np.median(image[ink]) < LEAST_CONTRAST:
        return []
    walls = _widened(ink.mean(axis=0) > RULE_FILL)
    floors = _widened(ink.mean(axis=1) > RULE_FILL) & (strip.length > 2 * strip.thickness)
    ink[:, walls] = ink[floors] = False
    black = np.percentile(image[ink], 5) if ink.any() else 0
    image = np.clip((image - black) * 255 / max(paper - black, 1), 0, 255).astype(np.uint8)
    image[:, walls] = 255
    top, bottom = _band(ink)
    pieces = []
    for start, end in runs_of(~walls):
        for left, right in runs_of(ink[top:bottom, start:end].any(axis=0), gap * max(bottom - top, slack)):
            box = start + left, top, start + right, bottom
            pieces.append(_piece(wide, image, ink, box))
    return pieces


def _is_light_on_dark(image: Grey) -> bool:
    """The ground is what fills most of the strip."""
    low, middle, high = np.percentile(image, (3, 50, 97))
    return bool(high - middle > 2 * (middle - low))


def _widened(flags: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """A rule has soft edges."""
    return np.convolve(flags, np.ones(5))[2:-2] > 0


def _band(ink: NDArray[np.bool_]) -> tuple[int, int]:
    """The rows of this line, without the tails and heads of its neighbours."""
    counts = ink.sum(axis=1)
    height = len(counts)
    edge = max(1, round(0.27 * height))
    top = edge - int(counts[:edge][::-1].argmin())
    bottom = height - edge + int(counts[height - edge :].argmin())
    inked = np.flatnonzero(counts[top:bottom])
    return (top + int(inked[0]), top + int(inked[-1]) + 1) if len(inked) else (0, 0)


def _piece(wide: Strip, image: Grey, ink: NDArray[np.bool_], box: tuple[int, int, int, int]) -> Piece:
    left, top, right, bottom = box
    height, width = image.shape
    along, down = (left + right - width) / 2, (top + bottom - height) / 2
    cos, sin = math.cos(math.radians(wide.angle)), math.sin(math.radians(wide.angle))
    middle = wide.x + along * cos - down * sin, wide.y + along * sin + down * cos
    strip = Strip(*middle, right - left, bottom - top, wide.angle)
    return Piece(strip, _with_margin(image, box, wide.thickness / (1 + 2 * SLACK)), ink[top:bottom, left:right])


def _with_margin(image: Grey, box: tuple[int, int, int, int], detected: float) -> Grey:
    """As the recogniser was trained to see it. Where flourishes or stains swell the ink, the detector knows best."""
    left, top, right, bottom = box
    size = max(bottom - top, LEAST_FILL * detected)
    height = min(size * (1 + 2 * MARGIN), MOST_HEIGHT * detected)
    fringe = math.ceil(size / 15)  # the faint edges of the strokes
    if height < bottom - top + 2 * fringe:
        top = max(top, min(round((len(image) - height) / 2), round(bottom - height)))
        bottom, fringe = min(bottom, round(top + height)), 0
    part = image[max(0, top - fringe) : bottom + fringe, max(0, left - fringe) : right + fringe]
    above, beside = max(0, round((height - len(part)) / 2)), round(MARGIN * height)
    return np.pad(part, [(above, above), (beside, beside)], constant_values=255)
