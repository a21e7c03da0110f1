"""Finds the lone marks that the detector passes over: a list's bullets, and a digit or a dash alone in a cell."""

import cv2
import numpy as np

from inspector.ocr.ink import Strip, outline_of
from inspector.ocr.recogniser import Grey

# All in thicknesses of the line that the mark stands beside.
SIZE = (0.17, 0.8)
OFF_LEVEL = 0.22
CLEAR_AROUND = 0.4
BULLET_REACH = 3.0
# A round mark that stands before no line is dirt.
LEAST_ASPECT = 1.6
# More than this many are a pattern, or a very dirty page.
MOST_STRAYS = 300


def find_strays(ink: Grey, strips: list[Strip]) -> list[Strip]:
    """In the ink of an upright page."""
    level = np.array([strip[:4] for strip in strips if abs(strip.angle) < 5]).reshape(-1, 4)
    if not len(level):
        return []
    x, y, length, thickness = level.T
    first, last = (x - length / 2).min(), (x + length / 2).max()
    ink = ink.copy()
    for strip in strips:
        cv2.fillConvexPoly(ink, outline_of(strip), 0)
    strays = []
    for left, top, width, height, _ in _marks(ink, float(np.median(thickness))):
        middle_x, middle_y = left + width / 2, top + height / 2
        distances = np.where(abs(y - middle_y) < OFF_LEVEL * thickness, abs(x - middle_x) - length / 2, np.inf)
        nearest = int(distances.argmin())
        size = float(thickness[nearest])
        is_bullet = x[nearest] > middle_x and distances[nearest] < BULLET_REACH * size
        is_cell = first < middle_x < last and max(width, height) > LEAST_ASPECT * min(width, height)
        is_placed = size / 3 < distances[nearest] < np.inf and (is_bullet or is_cell)
        if is_placed and SIZE[0] < max(width, height) / size < SIZE[1]:
            strays.append(Strip(middle_x, float(y[nearest]), max(size, 1.5 * width), size))
    return strays if len(strays) <= MOST_STRAYS else []


def _marks(ink: Grey, thickness: float) -> list[list[int]]:
    """Boxes of ink with clear paper to the left and right, unlike the parts of a picture."""
    reach = max(1, round(CLEAR_AROUND * thickness))
    marks = []
    for left, top, width, height, area in cv2.connectedComponentsWithStats(ink)[2][1:].tolist():
        if SIZE[0] / 2 < max(width, height) / thickness < 2 * SIZE[1]:
            rows = slice(max(0, top - reach // 3), top + height + reach // 3)
            around = ink[rows, max(0, left - reach) : left + width + reach]
            if np.count_nonzero(around) <= 1.1 * area:
                marks.append([left, top, width, height, area])
    return marks
