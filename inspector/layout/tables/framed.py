"""Finds the table in a frame of rules."""

from bisect import bisect_right
from collections import Counter
from itertools import pairwise

from inspector.layout.tables.aligned import aligned_grid
from inspector.layout.tables.captions import is_caption_or_note
from inspector.layout.tables.cell_text import Row, middle, rows_of, split, standing_apart
from inspector.layout.tables.columns import find_columns
from inspector.layout.tables.frames import NARROWEST_CELL, RuledFrame
from inspector.layout.tables.grid import Grid, Slot
from inspector.layout.tables.lookalikes import is_crowded, share_of
from inspector.layout.tables.plausibility import is_banded_table, is_framed_table
from inspector.layout.tables.ruled import ruled_grid
from inspector.layout.tables.rulings import REACH
from inspector.model.page import Line
from inspector.text.markers import LONE_MARKER

# A cell across the whole frame with more characters than this is a title or a note.
LONGEST_HEADING = 70
# A ruled column hides others if at least so many of its lines, and this share, are in several runs.
PARTED_LINES, PARTED_SHARE = 3, 0.6
# Fewer runs side by side in a band without upright rules are labels with their values.
FEWEST_INNER_COLUMNS = 3


def framed_grids(frame: RuledFrame, lines: list[Line]) -> list[Grid]:
    """One table, or several where a band of the frame holds a list with columns of its own, as on an invoice."""
    left, top, right, bottom = frame.box
    inside = [line for line in lines if top < middle(line) < bottom and left - NARROWEST_CELL < line.x0 < right]
    for upper, lower in pairwise(frame.horizontal) if not frame.is_open else ():
        if inner := _inner_grid(frame, upper.at, lower.at, inside):
            above, below = _cropped(frame, top, upper.at), _cropped(frame, lower.at, bottom)
            return [*filter(None, [_framed_grid(above, inside), inner, _framed_grid(below, inside)])]
    opens_page = not frame.is_open and all(middle(line) > top for line in lines)
    return [*filter(None, [_framed_grid(frame, inside, opens_page)])]


def _inner_grid(frame: RuledFrame, top: float, bottom: float, lines: list[Line]) -> Grid | None:
    left, _, right, _ = frame.box
    walls = [rule for rule in frame.vertical if left + NARROWEST_CELL < rule.at < right - NARROWEST_CELL]
    if any(rule.start < (top + bottom) / 2 < rule.end for rule in walls):
        return None
    rows = rows_of([run for line in lines if top < middle(line) < bottom for run in split(line)])
    full = [row for row in map(standing_apart, rows) if len(row) >= FEWEST_INNER_COLUMNS]
    xs = sorted({rule.at for rule in walls})
    if len(full) < 2 or all(len({bisect_right(xs, run.x0) for run in row}) == len(row) for row in full):
        return None
    grid = None if is_crowded(full) else aligned_grid(rows, [])
    return grid if grid and is_banded_table(grid) else None


def _cropped(frame: RuledFrame, top: float, bottom: float) -> RuledFrame:
    horizontal = [rule for rule in frame.horizontal if top <= rule.at <= bottom]
    vertical = [rule for rule in frame.vertical if rule.start < bottom - REACH and rule.end > top + REACH]
    return RuledFrame((frame.box[0], top, frame.box[2], bottom), horizontal, vertical)


def _framed_grid(frame: RuledFrame, lines: list[Line], opens_page: bool = False) -> Grid | None:
    inside = [line for line in lines if frame.box[1] < middle(line) < frame.box[3]]
    if len(inside) < 3:
        return None
    grid = ruled_grid(frame, rows_of([run for line in inside for run in split(line)]))
    _drop_title_and_notes(grid)
    if _hides_columns(grid):
        kept = {id(run.line) for slot in grid.slots for run in slot.runs}
        rows = rows_of([run for line in inside if id(line) in kept for run in split(line)])
        grid = aligned_grid(rows, frame.horizontal) or grid
    return grid if is_framed_table(grid, opens_page) else None


def _drop_title_and_notes(grid: Grid) -> None:
    slots, (left, top, right, bottom) = grid.slots, grid.box
    while slots and _is_aside(slots[0], grid):
        top = max(run.line.y1 for run in slots.pop(0).runs)
    while slots and _is_aside(slots[-1], grid):
        bottom = min(run.line.y0 for run in slots.pop().runs)
    grid.box = left, top, right, bottom


def _is_aside(slot: Slot, grid: Grid) -> bool:
    if slot.first or slot.last < grid.width - 1:
        return False
    return is_caption_or_note(slot.runs[0].text) or sum(len(run.text) for run in slot.runs) > LONGEST_HEADING


def _hides_columns(grid: Grid) -> bool:
    """Whether some columns are parted only by white space, as when rules set off groups of them."""
    crowded = Counter(slot.first for slot in grid.slots if len(slot.runs) > 1 and slot.first == slot.last)
    return any(
        _is_parted(rows_of([run for slot in grid.slots if slot.first == slot.last == column for run in slot.runs]))
        for column in crowded
    )


def _is_parted(rows: list[Row]) -> bool:
    """Justified lines have gaps too, but not in one place; a list has its markers."""
    parted = [apart for row in rows if len(row) > 1 and len(apart := standing_apart(row)) > 1]
    if len(parted) < max(PARTED_LINES, PARTED_SHARE * len(rows)) or is_crowded(parted):
        return False
    columns = find_columns(parted)
    starts = columns.edges[1:-1]
    apart_in = [row for row in parted if bisect_right(starts, row[0].x1) < bisect_right(starts, row[-1].x0)]
    if len(apart_in) < PARTED_SHARE * len(rows):
        return False
    if 2 * sum(row[-1].is_measure for row in parted) > len(parted):
        return True
    is_even = share_of([len(row) == len(columns) for row in parted]) > PARTED_SHARE
    return is_even and not any(len(row[0].text) == 1 or LONE_MARKER.fullmatch(row[0].text) for row in parted)
