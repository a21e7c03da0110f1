"""Parts the strips that the detector ran across a narrow gutter, from one column into the next."""

import math
from itertools import pairwise

import numpy as np

from inspector.ocr.ink import Strip
from inspector.ocr.line_segments import runs
from inspector.ocr.recogniser import Grey

# All in thicknesses of the strip, which is about an em and a third.
LEAST_GUTTER = 0.45
LEAST_COLUMN = 5
# A gutter stays clear this far up or down. Spaces between words do not line up for so long.
DEPTH = 4.5
# Beside it, this share of that depth has print on either side: within a word's reach on the left, where lines may be
# ragged, and at once on the right.
LEAST_FLANKED = 0.4
LEFT_REACH, RIGHT_REACH = 4, 1.5


def split_at_gutters(ink: Grey, strips: list[Strip]) -> list[Strip]:
    """In the ink of an upright page."""
    return [part for strip in strips for part in _parts(ink, strip)]


def _parts(ink: Grey, strip: Strip) -> list[Strip]:
    x, y, length, size, angle = strip
    if abs(angle) > 1 or length < 2 * LEAST_COLUMN * size:
        return [strip]
    left, right = max(0, round(x - length / 2 + LEAST_COLUMN * size)), round(x + length / 2 - LEAST_COLUMN * size)
    is_clear = ~ink[max(0, round(y - size / 3)) : round(y + size / 3), left:right].any(axis=0)
    gaps = [
        (left + start, left + end) for start, end in runs(np.asarray(is_clear)) if end - start >= LEAST_GUTTER * size
    ]
    if not (gutters := [gap for gap in gaps if _is_gutter(ink, gap, y, size)]):
        return [strip]
    # Each part ends at its own ink, since the reading looks a little past a strip's ends.
    edges = [x - length / 2, *(edge for gutter in gutters for edge in gutter), x + length / 2]
    slope = math.tan(math.radians(angle))
    return [
        Strip((start + end) / 2, y + slope * ((start + end) / 2 - x), end - start, size, angle)
        for start, end in list(pairwise(edges))[::2]
    ]


def _is_gutter(ink: Grey, gap: tuple[int, int], y: float, size: float) -> bool:
    start, end = gap
    for top in y - DEPTH * size, y - DEPTH * size / 2, y:
        rows = ink[max(0, round(top)) : round(top + DEPTH * size)]
        flanks = (
            rows[:, max(0, round(start - LEFT_REACH * size)) : start],
            rows[:, end : round(end + RIGHT_REACH * size)],
        )
        is_clear = np.count_nonzero(~rows[:, start:end].any(axis=0)) >= LEAST_GUTTER * size
        if is_clear and all(flank.any(axis=1).mean() >= LEAST_FLANKED for flank in flanks):
            return True
    return False
