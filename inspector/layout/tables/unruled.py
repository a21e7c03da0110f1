"""Finds sequences of rows whose gaps line up, with few rules or none to show where a table is."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from math import inf

from msgspec.structs import replace

from inspector.layout.lines.advances import SPACE_WIDTH
from inspector.layout.tables.captions import is_caption_or_note
from inspector.layout.tables.cell_text import (
    Row,
    may_split,
    rows_of,
    split,
    standing_apart,
    step_between,
    whole,
)
from inspector.layout.tables.column_headings import has_figures, header_over
from inspector.layout.tables.grid import Grid
from inspector.layout.tables.rulings import Ruling
from inspector.model.page import Line
from inspector.text.join_lines import is_unspaced

# In ems: the longest step from row to row, which allows a blank line, and the step within a cell or a header.
LONGEST_STEP, CLOSE_STEP = 3.0, 1.8
# Rows that match cell for cell, in three columns or more, may be padded further apart.
PADDED_STEP = 4.5
# A heading over several columns leaves room for its rule.
UNDERLINED_STEP = 2.2
# One table's rows differ in size by less than this ratio.
SAME_SIZE = 1.25
# So many lines in a row with nothing beside them end a table.
LONGEST_WRAP = 9
FEWEST_ROWS = 2
# In lines, with the titles under it.
TALLEST_HEADER = 13
TYPED_RULE = re.compile(r"[-=_─━ ]{12,}")


def typed_rules(lines: list[Line]) -> tuple[list[Ruling], list[Line]]:
    """Rows of dashes as the rules that they stand for, and the other lines."""
    dashes = [whole(line) for line in lines if TYPED_RULE.fullmatch(line.text)]
    return [Ruling(p.y, p.x0, p.x1) for p in dashes], [line for line in lines if not TYPED_RULE.fullmatch(line.text)]


def unruled_grids(lines: list[Line], is_typed: bool, build: Callable[[list[Row]], Grid | None]) -> Iterator[Grid]:
    """`build` makes a table of some rows, if they are one."""
    rows = rows_of([whole(line) for line in lines])
    rows = [_split(row) if is_typed or len(row) > 1 else row for row in rows]
    cells = [_cells(row) if len(row) > 1 else row for row in rows]
    start = free = done = 0  # no table holds the rows from `free` on, and those from `done` on are untried
    while start < len(rows):
        end = _region_end(cells, start) if len(cells[start]) > 1 and not is_caption_or_note(rows[start][0].text) else 0
        if end and sum(len(row) > 1 for row in cells[start:end]) >= FEWEST_ROWS:
            first = cells[start]
            while start > done and _is_spanner(cells[start - 1], cells[start], first):
                start -= 1
            if grid := build(header_over(rows[start:end], rows[free:start][-TALLEST_HEADER:]) + rows[start:end]):
                yield grid
                free = end
            start = done = end
        else:
            start += 1


def _split(row: Row) -> Row:
    return [part for run in row for part in (split(run.line) if may_split(run.line) else [run])] or row


def _cells(row: Row) -> Row:
    """Links and the like are often drawn apart from their sentence, which is still one run of text."""
    if all(after.x0 - run.x1 < SPACE_WIDTH * run.size for run, after in pairwise(row)):
        return [replace(row[0], x1=row[-1].x1)]
    if len(row) > 2 and all(len(run.text) == 1 and is_unspaced(run.text) for run in row[:2]):
        return [replace(row[0], x1=row[1].x1), *row[2:]]  # a spaced-out word
    return standing_apart(row)


def _region_end(rows: list[Row], start: int) -> int:
    """The index after the last row that belongs with the one at `start`."""
    model, last_full, end = rows[start], start, start + 1
    for index in range(start + 1, len(rows)):
        row, above = rows[index], rows[index - 1]
        size, step = max(row[0].size, row[-1].size), step_between(above, row)
        is_alike = len(row) > 2 and 0 <= len(row) - len(above) <= 1 and row[-1].is_number
        if len(row) > 1 and row[0].x0 > model[0].x1 and step > CLOSE_STEP * size and _is_next_header(row, model):
            break
        if step > (PADDED_STEP if is_alike else LONGEST_STEP) * size or is_caption_or_note(row[0].text):
            break
        is_same_size = max(size, model_size := max(model[0].size, model[-1].size)) < SAME_SIZE * min(size, model_size)
        if not is_same_size and not (len(row) > 2 and row[-1].is_number and model[-1].is_number):
            break
        if len(row) > 1:
            if not _shares_a_gap(row, model):
                break
            model, last_full, end = row if 2 * len(row) > len(model) else model, index, index + 1
        elif index - last_full > LONGEST_WRAP or (row[0].x0 < model[0].x1 and row[0].x1 > model[1].x0 + size):
            break
        elif step < CLOSE_STEP * size and end == index and row[0].x0 > model[0].x0 + size / 2:
            end = index + 1
        elif step > CLOSE_STEP * size and row[0].x0 > model[1].x0 and len(model) > 2:
            break  # a heading over the columns opens the next table
    return end


def _is_next_header(row: Row, model: Row) -> bool:
    return has_figures(model) and not has_figures([model[0], *row])


def _shares_a_gap(row: Row, model: Row) -> bool:
    gaps = [(a.x1, b.x0) for a, b in pairwise(model)] + [(-inf, model[0].x0)]
    return any(a.x1 < end and start < b.x0 for a, b in pairwise(row) for start, end in gaps)


def _is_spanner(row: Row, below: Row, first: Row) -> bool:
    """A heading over some of the columns, just above their own headings."""
    run = row[0]
    is_close = below[0].y - run.y < UNDERLINED_STEP * run.size and run.size < SAME_SIZE * below[0].size
    return is_close and run.x0 > first[0].x1 and run.x1 < first[-1].x1 + run.size and not is_caption_or_note(run.text)
