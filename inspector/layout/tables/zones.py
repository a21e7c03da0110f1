"""Parts a page that is set in columns, so that a table in one is not read into the next."""

from collections import Counter
from itertools import pairwise
from statistics import median_low

from inspector.model.page import Line

# A page column's lines fill this share of the width of the text, and so many start and end together.
COLUMN_WIDTHS, COLUMN_LINES = (0.28, 0.5), 6
# Most lines of prose end this near their margin, as a share of the narrowest column.
RAGGED = 0.2
# Page columns are written one after the other; a table goes to and fro.
MOST_CROSSINGS = 8
# The share that a report's text fills beside a sidebar. A table across such a page crosses more often.
BESIDE_SIDEBAR, SIDEBAR_CROSSINGS = (0.5, 0.75), 3
# Against the prose: a title's lines may be as long.
TITLE_SIZE = 1.3
# Shorter lines are cells.
PROSE_BYTES = 30
# In points: how much the lines of one column differ in where they start.
SAME_MARGIN = 2.0


def zones(lines: list[Line]) -> list[list[Line]]:
    """What is above the columns, below them, and on each side of the gutter."""
    if len(lines) < 2 * COLUMN_LINES:
        return [lines]
    # Running text has the next line of its paragraph after it, where a cell has its neighbour.
    running = [
        line
        for line, following in pairwise(lines)
        if -SAME_MARGIN < following.x0 - line.x0 < SAME_MARGIN and len(line.text.encode()) > PROSE_BYTES
    ]
    if len(running) < COLUMN_LINES:
        return [lines]
    if parts := _parted(lines, running, COLUMN_WIDTHS, MOST_CROSSINGS):
        return parts
    parts = _parted(lines, running, BESIDE_SIDEBAR, SIDEBAR_CROSSINGS)
    return parts if parts and min(map(len, parts[2:])) >= COLUMN_LINES else [lines]


def _parted(
    lines: list[Line], running: list[Line], widths: tuple[float, float], most_crossings: int
) -> list[list[Line]]:
    """Nothing, unless there is a column of prose within the `widths`."""
    left, right = min([line.x0 for line in lines]), max([line.x1 for line in lines])
    low, high = (share * (right - left) for share in widths)
    prose = [line for line in running if low < line.x1 - line.x0 < high]
    if len(prose) < COLUMN_LINES:
        return []
    size = median_low([line.main.size for line in prose])
    prose = [line for line in prose if line.main.size < TITLE_SIZE * size]
    start, count = Counter([round(line.x0 / SAME_MARGIN / 2) for line in prose]).most_common(1)[0]
    column = [line for line in prose if round(line.x0 / SAME_MARGIN / 2) == start]
    margin = max(line.x1 for line in column) - RAGGED * low
    if sum(line.x1 > margin for line in column) < max(COLUMN_LINES, count / 2):
        return []
    start_x, end_x = column[0].x0 - SAME_MARGIN, max(line.x1 for line in column) + SAME_MARGIN
    x = start_x if start_x - left > min(low, right - end_x) else end_x
    top, bottom = min(line.y0 for line in prose), max(line.y1 for line in prose)
    sides = [line.x0 < x for line in lines if top <= line.y1 and line.y0 <= bottom]
    if sum(side != following for side, following in pairwise(sides)) > most_crossings:
        return []
    parts: list[list[Line]] = [[], [], [], []]
    for line in lines:
        parts[0 if line.y1 < top else 1 if line.y0 > bottom else 2 if line.x0 < x else 3].append(line)
    return parts
