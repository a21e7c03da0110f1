"""Finds the words that a slanted, wavy or hand-drawn stroke crosses out."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import groupby, pairwise
from math import ceil
from typing import Any

import pymupdf

from inspector.model.geometry import Box, enclosing
from inspector.model.page import RIGHTWARD, Line, Page
from inspector.pdf.lines.reader import LineReader
from inspector.pdf.open import MUPDF_ERRORS
from inspector.pdf.visibility.colours import channels
from inspector.text.join_lines import is_unspaced

# In ems above the baseline: the band that a strike keeps within, and the one that most of it runs in.
WIDE_BAND, CORE = (-0.5, 1.15), (0.06, 0.62)
LEAST_IN_CORE = 0.5
# In ems: the shortest strike, the thickest pen, and the steps in which a path is followed.
SHORTEST, THICKEST, STEP = 0.8, 0.3, 0.1
# Of a strike's length. A curve or an arrow runs on past the label that it meets.
LEAST_ON_WORDS = 0.6
# A fainter or paler stroke is a highlighter's.
LEAST_OPACITY, PALEST = 0.6, 200
# In points: the bounds of a stroked path are swollen, and those of a taller one are no strike's.
TALLEST_BOUNDS = 90
# A page with more such paths holds a drawing.
MOST_PATHS = 400
CURVE_STEPS = 6

Point = tuple[float, float]


def find_freehand_strikes(page: Page, reader: LineReader) -> Iterator[tuple[int, float, float]]:
    """The index of each line, and where its struck words begin and end."""
    if not _may_have_any(page):
        return
    try:
        loaded = reader.document.load_page(page.number - 1)
        paths, matrix = loaded.get_cdrawings(), loaded.rotation_matrix
    except MUPDF_ERRORS:
        return
    level = [(at, line) for at, line in enumerate(page.lines) if line.direction == RIGHTWARD]
    for path in paths:
        if min(path["rect"][2] - path["rect"][0], path["rect"][3] - path["rect"][1]) > TALLEST_BOUNDS:
            continue
        for points in _strokes_of(path, matrix):
            x0, y0, x1, y1 = bounds = enclosing(point * 2 for point in points)
            thickness = path.get("width") or _mean_thickness(points, x1 - x0)
            row = [(at, line) for at, line in level if line.x0 < x1 and x0 < line.x1 and line.y0 < y1 and y0 < line.y1]
            row = [(at, line) for at, line in row if _crosses(points, bounds, thickness, line)]
            if sum(min(x1, line.x1) - max(x0, line.x0) for _, line in row) >= LEAST_ON_WORDS * (x1 - x0):
                yield from ((at, *ends) for at, line in row if (ends := _whole_words(line, x0, x1, reader)))


def _may_have_any(page: Page) -> bool:
    """Whether the middle of some flat path lies in a line that was there before it."""
    paths = [s for s in page.shapes if not s.is_rectangle and s.y1 - s.y0 < min(s.x1 - s.x0, TALLEST_BOUNDS)]
    if not 0 < len(paths) <= MOST_PATHS:
        return False
    middles = sorted(
        [((s.y0 + s.y1) / 2, (s.x0 + s.x1) / 2, s.order) for s in paths if _is_ink(s.color, s.alpha / 255)]
    )
    for line in page.lines:
        baseline, size = line.main.baseline, line.main.size
        near = middles[bisect_left(middles, (baseline - CORE[1] * size,)) : bisect_right(middles, (baseline,))]
        if any(line.x0 < x < line.x1 and order > line.order for _, x, order in near):
            return True
    return False


def _is_ink(colour: int, opacity: float) -> bool:
    return opacity >= LEAST_OPACITY and sorted(channels(colour))[1] <= PALEST


def _strokes_of(path: dict[str, Any], matrix: Any) -> Iterator[list[Point]]:
    """Each stretch that the pen drew without lifting. Some tablets fill a stroke's outline."""
    is_stroked = "s" in path["type"]
    levels = path.get("color" if is_stroked else "fill") or ()
    colour = int.from_bytes([round(255 * min(max(level, 0), 1)) for level in levels])
    if not _is_ink(colour, path.get("stroke_opacity" if is_stroked else "fill_opacity", 1)):
        return
    strokes: list[list[Point]] = []
    for kind, *controls in path["items"]:
        if kind in ("l", "c"):
            if not strokes or strokes[-1][-1] != controls[0]:
                strokes.append([controls[0]])
            strokes[-1] += [controls[1]] if kind == "l" else _along_curve(controls)
    yield from ([tuple(pymupdf.Point(point) * matrix) for point in stroke] for stroke in strokes)


def _along_curve(controls: list[Point]) -> list[Point]:
    def at(t: float, axis: int) -> float:
        a, b, c, d = (point[axis] for point in controls)
        return (1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d

    return [(at(step / CURVE_STEPS, 0), at(step / CURVE_STEPS, 1)) for step in range(1, CURVE_STEPS)] + controls[-1:]


def _mean_thickness(outline: list[Point], length: float) -> float:
    return abs(sum(a[0] * b[1] - b[0] * a[1] for a, b in pairwise([*outline, outline[0]]))) / 2 / max(length, 1)


def _crosses(points: list[Point], bounds: Box, thickness: float, line: Line) -> bool:
    """A ring around words, and a line under them, are in their core only at their ends."""
    (x0, y0, x1, y1), baseline, size = bounds, line.main.baseline, line.main.size
    is_within = WIDE_BAND[0] * size <= baseline - y1 and baseline - y0 <= WIDE_BAND[1] * size
    if not (size and is_within and x1 - x0 >= SHORTEST * size and thickness <= THICKEST * size):
        return False
    step, met = max(STEP * size, (x1 - x0) / MOST_PATHS), set()
    for (ax, ay), (bx, by) in pairwise(points):
        count = ceil(max(abs(bx - ax), abs(by - ay)) / step) + 1
        for share in (index / count for index in range(count + 1)):
            if CORE[0] * size <= baseline - ay - share * (by - ay) <= CORE[1] * size:
                met.add((ax + share * (bx - ax)) // step)
    return len(met) * step >= LEAST_IN_CORE * (x1 - x0)


def _whole_words(line: Line, x0: float, x1: float, reader: LineReader) -> tuple[float, float] | None:
    """A hand stops short of a word's end, or runs into the next. Those that it crosses half of count."""
    struck: list[float] = []
    for key, group in groupby(reader.characters(line), lambda c: is_unspaced(c.text) * id(c) or not c.text.isspace()):
        left, _, right, _ = enclosing(each.box for each in group)
        if key and 2 * (min(x1, right) - max(x0, left)) > right - left:
            struck += left, right
    return (min(struck), max(struck)) if struck else None
