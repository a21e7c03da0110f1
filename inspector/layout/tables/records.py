"""Tells which lines of text begin a row of the table, and which carry on the row above."""

import re
from collections import Counter
from itertools import groupby, pairwise
from operator import attrgetter
from statistics import median_low

from inspector.layout.tables.pieces import Piece, Row

# In ems. Lines closer than this stand beside each other: one is centred on a taller cell.
INTERLOCKED = 0.85
# Lines further apart than this are never one cell's.
WIDEST_LEADING = 1.9
# And further apart than this, they have a blank line between them.
BLANK_LINE = 2.1
# A step this much shorter than the usual one between rows stays within a row.
TIGHT = 0.88
# Columns are measured by their text, so a line that wraps may fall this many ems short.
WRAP_ALLOWANCE = 1.0
# Fewer lines than this in a ruled cell were broken on purpose.
FEWEST_LABELS = 3
UNFINISHED = re.compile(r"([-,/&，、]|\b(and|or|of|the|for|in|to|by|with|on|from))$")
FIRST_WORD = re.compile(r"[!-~]+|.")


def group_records(rows: list[Row], rights: list[float], ruled_off: frozenset[int] = frozenset()) -> list[list[Row]]:
    """`rows` are placed, `rights` is where each column ends, and rows in `ruled_off` have a rule above them."""
    steps = [row[0].y - above[0].y for above, row in pairwise(rows) if len(row) > 1 and row[0].first == 0]
    pitch = median_low(steps) if steps else 0.0
    records: list[list[Row]] = []
    open_cells: dict[int, Piece] = {}
    for index, row in enumerate(rows):
        if records and index not in ruled_off and _goes_on(open_cells, rows, index, rights, pitch):
            records[-1].append(row)
        else:
            records.append([row])
            open_cells = {}
        for piece in row:
            open_cells[piece.first] = piece
    return records


def _goes_on(cells: dict[int, Piece], rows: list[Row], index: int, rights: list[float], pitch: float) -> bool:
    """`cells` holds the last piece of each cell in the record so far."""
    row, above = rows[index], rows[index - 1]
    size, step = row[0].size, row[0].y - above[0].y
    if step > WIDEST_LEADING * size:
        return False
    stacked = []
    for piece in row:
        if upper := cells.get(piece.first):
            if piece.is_number and upper.is_number:
                return False
            stacked.append((upper, piece))
    if step < INTERLOCKED * size:
        return True
    has_label, is_tight = row[0].first == 0, step < TIGHT * pitch
    if not stacked:
        return is_tight or (not has_label and len(cells) == 1)
    if index + 1 < len(rows) and rows[index + 1][0].y - row[0].y < INTERLOCKED * size and not is_tight:
        return False
    if not has_label:
        return not any(piece.is_number for _, piece in stacked) and (
            is_tight or len(row) == 1 or all(_wraps(upper, piece, rights) for upper, piece in stacked)
        )
    upper, label = stacked[0]
    if upper.line.main.style != label.line.main.style and len(upper.line.spans) == len(label.line.spans) == 1:
        return False
    if len(row) > 1 and len(cells) > 1:
        return is_tight and all(_wraps(upper, piece, rights) for upper, piece in stacked)
    if upper.text.endswith((":", "：")):
        return False
    following = rows[index + 1][0] if index + 1 < len(rows) else None
    if UNFINISHED.search(upper.text) or _label_wraps(upper, label, following, rights):
        return True
    return (
        is_tight
        and _wraps(upper, label, rights)
        and not (following and abs(following.x0 - label.x0) < 1 < label.x0 - upper.x0)
    )


def _label_wraps(upper: Piece, label: Piece, following: Piece | None, rights: list[float]) -> bool:
    """A label with no figures beside it may as well be the heading of the rows below."""
    if label.text[0].islower() or label.text[0] == "(":
        return not upper.text[0].islower() or _wraps(upper, label, rights)
    if following and abs(following.x0 - label.x0) < 1:
        return False
    return label.x0 > upper.x0 + 1 and len(upper.text.split()) > 1 and _wraps(upper, label, rights, allowance=0)


def _wraps(upper: Piece, lower: Piece, rights: list[float], allowance: float = WRAP_ALLOWANCE) -> bool:
    """Whether the lower piece's first word had no room on the line above."""
    word = FIRST_WORD.match(lower.text)
    width = (lower.x1 - lower.x0) * (word.end() + 1 if word else 0) / len(lower.text)
    return upper.x1 + width + allowance * upper.size > rights[upper.last]


def group_ruled_records(rows: list[Row], rights: list[float], has_few_rules: bool) -> list[list[Row]]:
    """The lines between two rules are one row, unless they are plainly several."""
    if len(rows) < 2:
        return [rows]
    if _has_several_figures(rows) or (has_few_rules and _has_several_labels(rows, rights)):
        return group_records(rows, rights)
    if not has_few_rules:
        return [rows]
    records = [rows[:1]]
    for above, row in pairwise(rows):
        if row[0].y - above[0].y > BLANK_LINE * row[0].size and _has_label_and_text(row, records[-1]):
            records.append([])
        records[-1].append(row)
    return records


def _has_several_figures(rows: list[Row]) -> bool:
    """Whether a column has a figure of its own beside each of two labels."""
    labelled = [row for row in rows if row[0].first == 0 and row[0].text[0] != "("]
    if len(labelled) < 2:
        return False
    cells = [list(cell) for row in labelled for column, cell in groupby(row, attrgetter("first")) if column]
    figures = [cell[0].first for cell in cells if len(cell) == 1 and cell[0].is_number and cell[0].text[0] != "("]
    return any(2 * count >= len(labelled) and count > 1 for count in Counter(figures).values())


def _has_several_labels(rows: list[Row], rights: list[float]) -> bool:
    """Whether the first column is a list of labels, and not one text that wraps."""
    labels = [[piece for piece in row if not piece.first] for row in rows if row[0].first == 0 < row[-1].first]
    breaks = [not _wraps(upper[-1], lower[0], rights) for upper, lower in pairwise(labels)]
    return len(labels) >= FEWEST_LABELS and 2 * sum(breaks) > len(breaks)


def _has_label_and_text(row: Row, record: list[Row]) -> bool:
    return row[0].first == 0 < row[-1].first and any(above[0].first == 0 for above in record)
