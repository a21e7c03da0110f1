"""Parts a page that is set in columns, so that a table in one is not read into the next."""

from collections import Counter
from itertools import pairwise

from inspector.model.page import Line

# A page column's lines fill this share of the width of the text, and so many start and end together.
COLUMN_WIDTHS, COLUMN_LINES = (0.28, 0.5), 6
# Most lines of prose end this near their margin, as a share of the narrowest column.
RAGGED = 0.2
# Page columns are written one after the other; a table goes to and fro.
MOST_CROSSINGS = 8
# Shorter lines are cells.
PROSE_BYTES = 30
# In points: how much the lines of one column differ in where they start.
SAME_MARGIN = 2.0


def zones(lines: list[Line]) -> list[list[Line]]:
    """What is above the columns, below them, and on each side of the gutter."""
    if len(lines) < 2 * COLUMN_LINES:
        return [lines]
    left, right = min([line.x0 for line in lines]), max([line.x1 for line in lines])
    low, high = (share * (right - left) for share in COLUMN_WIDTHS)
    # Running text has the next line of its paragraph after it, where a cell has its neighbour.
    prose = [
        line
        for line, following in pairwise(lines)
        if low < line.x1 - line.x0 < high
        and abs(following.x0 - line.x0) < SAME_MARGIN
        and len(line.text.encode()) > PROSE_BYTES
    ]
    if len(prose) < COLUMN_LINES:
        return [lines]
    start, count = Counter([round(line.x0 / SAME_MARGIN / 2) for line in prose]).most_common(1)[0]
    column = [line for line in prose if round(line.x0 / SAME_MARGIN / 2) == start]
    margin = max(line.x1 for line in column) - RAGGED * low
    if sum(line.x1 > margin for line in column) < max(COLUMN_LINES, count / 2):
        return [lines]
    x = column[0].x0 - SAME_MARGIN if column[0].x0 - left > low else max(line.x1 for line in column) + SAME_MARGIN
    top, bottom = min(line.y0 for line in prose), max(line.y1 for line in prose)
    if sum((line.x0 < x) != (following.x0 < x) for line, following in pairwise(lines)) > MOST_CROSSINGS:
        return [lines]
    parts: list[list[Line]] = [[], [], [], []]
    for line in lines:
        parts[0 if line.y1 < top else 1 if line.y0 > bottom else 2 if line.x0 < x else 3].append(line)
    return parts
