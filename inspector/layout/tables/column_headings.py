"""Finds the header of a table of figures, which in accounts stands apart over the figures and has no first cell."""

import re

from inspector.layout.tables.captions import is_caption_or_note
from inspector.layout.tables.cell_text import Row, standing_apart

YEAR = re.compile(r"(19|20)\d\d(?![\d.,]\d)")
# In ems: the longest step up to the header, which allows a blank line, and from one of its lines to the next.
STEP_TO_HEADER, STEP_IN_HEADER = 3.0, 2.0
# In ems: the lines of a paragraph are closer than this.
LEADING = 1.4
# Titles of the first rows, such as "Assets" and "Current:", may stand between the header and the figures.
MOST_TITLES = 3
# Against the figures' type: larger text is a heading of the page.
LARGEST = 1.25


def has_figures(row: Row) -> bool:
    """Whether at least half of the runs are figures after a label. Years are headings."""
    row = standing_apart(row)
    return 2 * sum(run.is_measure and not YEAR.match(run.text) for run in row[1:]) >= len(row)


def header_over(table: list[Row], above: list[Row]) -> list[Row]:
    """The last rows of `above` that head the table, if it begins with figures or has only part of its header."""
    model = next((standing_apart(row) for row in table if len(row) > 1 and has_figures(row)), None)
    if not model:
        return []
    labels_end, right, size = model[0].x1, max(row[-1].x1 for row in table), max(run.size for run in model)
    left = (labels_end + model[1].x0) / 2 if len(model) > 2 else labels_end
    is_headed = not has_figures(table[0])
    taken, y = 0, table[0][0].y
    for count, row in enumerate(map(standing_apart, reversed(above)), 1):
        step = STEP_IN_HEADER if is_headed else STEP_TO_HEADER
        if y - row[0].y > step * size or row[-1].size > LARGEST * size or is_caption_or_note(row[0].text):
            break
        if len(row) > 1 and row[0].x0 < labels_end and has_figures(row):
            break
        over_figures = [run for run in row if run.x0 > left and run.x1 < right + 2 * size]
        if over_figures and len(row) - len(over_figures) <= (row[0].x1 < model[1].x0) and _has_heading(over_figures):
            taken, is_headed = count, True
        elif is_headed or len(row) > 1 or row[0].x1 > model[1].x0 or count > MOST_TITLES:
            break
        y = row[0].y
    header, before = above[len(above) - taken :], above[: len(above) - taken]
    while header and len(header[0]) == 1 and _is_subtitle(header[0], before[-1] if before else None, labels_end):
        before = [header.pop(0)]
    return header if any(row[-1].x0 > left for row in header) else []


def _is_subtitle(row: Row, before: Row | None, labels_end: float) -> bool:
    """A line such as "(In millions)", or the last line of a caption, may be centred over the figures too."""
    is_wrapped = before and before[0].x0 < labels_end < before[0].x1 and row[0].y - before[0].y < LEADING * row[0].size
    return row[0].text[0] in "(（" or bool(is_wrapped)


def _has_heading(runs: Row) -> bool:
    return any(not run.is_number or YEAR.match(run.text) for run in runs)
