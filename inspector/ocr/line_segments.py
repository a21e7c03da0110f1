"""Trims a detected strip to its ink, and parts it at table rules and wide gaps."""

import math
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from inspector.model.geometry import Box
from inspector.ocr.ink import Strip, cut_out, percentiles
from inspector.ocr.recogniser import Grey

# The detector's edges are rough, so we look this far past them, in thicknesses.
SLACK = 0.2
LEAST_CONTRAST = 15
# In heights of the ink. Chinese punctuation leaves gaps of up to one and a half.
CELL_GAP = 1.7
MARGIN = 0.2
LEAST_HEIGHT = 0.8  # of the detected thickness, so that a dash or a word in small letters is not blown up
# A row or column of the strip that is this full of ink is a rule.
RULE_FILL = 0.92
# In heights of the ink: how far the edges of one row may differ, and an overlap that holds some of a character.
SAME_ROW, LEAST_OVERLAP = 0.35, 0.15
UNDERLINE = 1.6  # a level stroke of this many thicknesses is no part of a letter


class LineSegment(NamedTuple):
    """Text with no wide gap in it."""

    strip: Strip  # around its ink
    with_margin: Strip  # as the recogniser was trained to see it
    ink: NDArray[np.bool_]


def runs(flags: NDArray[np.bool_], least_gap: float = 1) -> list[tuple[int, int]]:
    """The start and end of each stretch of true values. Shorter gaps are bridged."""
    places = np.flatnonzero(flags)
    starts = places[np.diff(places, prepend=-np.inf) > least_gap]
    lasts = places[np.diff(places, append=np.inf) > least_gap]
    return list(zip(starts.tolist(), (lasts + 1).tolist(), strict=True))


def segments_of(page: Grey, strip: Strip) -> list[LineSegment]:
    slack = 2 * SLACK * strip.thickness
    wide = strip._replace(length=strip.length + slack, thickness=strip.thickness + slack)
    image = cut_out(page, wide)
    if _is_light_on_dark(image):
        image = 255 - image
    level, _ = cv2.threshold(image, 0, 255, cv2.THRESH_OTSU)
    ink = cv2.GaussianBlur(image, (3, 3), 0.6) <= level
    if ink.all() or not ink.any() or percentiles(image[~ink], 50)[0] - percentiles(image[ink], 50)[0] < LEAST_CONTRAST:
        return []
    walls = _widened(ink.mean(axis=0) > RULE_FILL)
    ink[_floors(ink, min(UNDERLINE * strip.thickness, RULE_FILL * wide.length))] = False
    ink[:, walls] = False
    top, bottom = _band(ink)
    height = min(max((bottom - top) * (1 + 2 * MARGIN), LEAST_HEIGHT * strip.thickness), strip.thickness)
    middle = (top + bottom) / 2 if height < strip.thickness else len(ink) / 2
    inked = np.count_nonzero(ink[top:bottom], axis=0) > 0
    segments = []
    for start, end in runs(~walls):
        for left, right in runs(inked[start:end], CELL_GAP * max(bottom - top, slack)):
            left, right = start + left, start + right
            before, after = max(start, left - MARGIN * height), min(end, right + MARGIN * height)
            with_margin = _part(wide, (before, middle - height / 2, after, middle + height / 2))
            segments.append(
                LineSegment(_part(wide, (left, top, right, bottom)), with_margin, ink[top:bottom, left:right])
            )
    return segments


def without_overlaps(page: Grey, segments: list[LineSegment]) -> list[LineSegment]:
    """Where the detector broke a line, both parts may hold the same character. They are made one again."""
    kept: list[LineSegment] = []
    for segment in segments:
        index = next((index for index, other in enumerate(kept) if _share_ink(segment.strip, other.strip)), None)
        if index is None or len(whole := segments_of(page, _around(segment.with_margin, kept[index].with_margin))) != 1:
            kept.append(segment)
        else:
            kept[index] = whole[0]
    return kept


def _share_ink(one: Strip, other: Strip) -> bool:
    size = max(one.thickness, other.thickness)
    is_one_row = abs(one.y - other.y) + abs(one.thickness - other.thickness) / 2 < SAME_ROW * size
    overlap = (one.length + other.length) / 2 - abs(one.x - other.x)
    return is_one_row and one.angle == other.angle == 0 and overlap > LEAST_OVERLAP * size


def _around(one: Strip, other: Strip) -> Strip:
    ends = [strip.x + side * strip.length / 2 for strip in (one, other) for side in (-1, 1)]
    thicker = max(one, other, key=lambda strip: strip.thickness)
    return thicker._replace(x=(min(ends) + max(ends)) / 2, length=max(ends) - min(ends))


def _is_light_on_dark(image: Grey) -> bool:
    """The ground is what fills most of the strip."""
    low, middle, high = percentiles(image, 3, 50, 97)
    return high - middle > 2 * (middle - low)


def _floors(ink: NDArray[np.bool_], least_length: float) -> NDArray[np.bool_]:
    """Level rules and underlines, with their soft edges."""
    long = np.ones((1, round(least_length) | 1), np.uint8)
    strokes = cv2.morphologyEx(ink.astype(np.uint8), cv2.MORPH_OPEN, long, borderValue=0)
    return np.asarray(cv2.dilate(strokes, np.ones((3, 9), np.uint8)) > 0)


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


def _part(strip: Strip, box: Box) -> Strip:
    """Where a box in the strip's own pixels lies on the page."""
    left, top, right, bottom = box
    along, down = (left + right - round(strip.length)) / 2, (top + bottom - round(strip.thickness)) / 2
    cos, sin = math.cos(math.radians(strip.angle)), math.sin(math.radians(strip.angle))
    x, y = strip.x + along * cos - down * sin, strip.y + along * sin + down * cos
    return Strip(x, y, right - left, bottom - top, strip.angle)
