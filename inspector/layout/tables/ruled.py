"""Builds a table from a frame of rules. Cells merge where the rule between them is missing."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import pairwise

from inspector.layout.tables.cell_text import CellText, Row, cut
from inspector.layout.tables.frames import NARROWEST_CELL, RuledFrame
from inspector.layout.tables.grid import Grid, Slot
from inspector.layout.tables.paint_order import Stack, lift_spanning_cells
from inspector.layout.tables.records import WIDEST_LEADING, group_ruled_records
from inspector.layout.tables.rulings import REACH, Ruling
from inspector.layout.tables.spans import add_spanning_cells
from inspector.layout.tables.wrapping import wraps

# In points: text may touch or just overrun its cell's border.
OVERRUN = 2.0
# A place within a line is an estimate, which may be out by this share of its distance from the line's end.
DRIFT = 0.08
# With so few bands, the rules may only set off the header, groups of rows and the total.
FEW_BANDS = 4
# In lines. A first band with more is the body of a table without a header.
TALLEST_HEADER = 6


def ruled_grid(frame: RuledFrame, rows: list[Row]) -> Grid:
    left, top, right, bottom = frame.box
    xs = _edges(left, frame.vertical, right)
    horizontal = [rule for rule in frame.horizontal if _spanned(rule, xs)]
    ys = _edges(top, horizontal, bottom)
    walls, floors = _borders(frame.vertical, xs, ys), _borders(horizontal, ys, xs)
    bands: list[list[Row]] = [[] for _ in ys[1:]]
    inner_ys = ys[1:-1]
    for row in rows:
        band = bisect_right(inner_ys, row[0].y)
        bands[band].append(_place(row, xs, walls, band))
    slots: list[Slot] = []
    stacks: list[list[Slot]] = []  # cells one above the other, with no rule between them
    open_stacks: dict[tuple[int, int], list[Slot]] = {}
    lifted: list[Stack] = []
    number = 0
    for band, lines in enumerate(bands):
        sides = [edge for edge in range(1, len(xs) - 1) if walls[edge][band]]
        is_header = band == 0 and len(bands) > 1 and len(lines) < TALLEST_HEADER
        lines, spanning = (lines, []) if is_header or len(lines) < 3 else lift_spanning_cells(lines)
        lifted += spanning
        records = [lines] if is_header else group_ruled_records(lines, xs[1:], len(bands) <= FEW_BANDS, bool(spanning))
        floor, above, open_stacks = floors[band], open_stacks, {}
        for record in records:
            cells = _cells(record, number, [0, *sides, len(xs) - 1])
            slots += cells
            number += 1
        if len(records) == 1 and not (all(floor) and all(floors[band + 1])):
            for cell in cells:
                stack = above.get((cell.first, cell.last))
                if stack is None or any(floor[cell.first : cell.last + 1]):
                    stacks.append(stack := [])
                stack.append(cell)
                open_stacks[cell.first, cell.last] = stack
    for stack in stacks:
        _merge(stack, xs[1:])
    return Grid(frame.box, xs, add_spanning_cells([slot for slot in slots if slot.runs], lifted, horizontal))


def _edges(low: float, rules: list[Ruling], high: float) -> list[float]:
    edges = [low]
    for rule in rules:
        if rule.at - edges[-1] > NARROWEST_CELL and high - rule.at > NARROWEST_CELL:
            edges.append(rule.at)
    return [*edges, high]


def _spanned(rule: Ruling, edges: list[float]) -> range:
    """The columns or rows that the rule runs along from end to end."""
    slack = NARROWEST_CELL + REACH / 2
    return range(bisect_left(edges, rule.start - slack), bisect_right(edges, rule.end + slack) - 1)


def _borders(rules: list[Ruling], edges: list[float], crossing: list[float]) -> list[list[bool]]:
    """For each of `edges`, whether it is drawn in each gap of `crossing`."""
    drawn = [[False] * (len(crossing) - 1) for _ in edges]
    between = [(low + high) / 2 for low, high in pairwise(edges)]
    for rule in rules:
        along = _spanned(rule, crossing)
        drawn[bisect_right(between, rule.at)][along.start : along.stop] = [True] * len(along)
    drawn[0] = drawn[-1] = [True] * (len(crossing) - 1)
    return drawn


def _place(row: Row, xs: list[float], walls: list[list[bool]], band: int) -> Row:
    """Text that crosses a rule is two cells if it has a space there; otherwise it overflows its own."""
    placed, waiting, end = [], row[::-1], len(xs) - 1
    while waiting:
        run = waiting.pop()
        run.first = run.last = bisect_right(xs, run.x0 + OVERRUN, 1, end) - 1
        while run.last + 1 < end and run.x1 - OVERRUN > (x := xs[run.last + 1]):
            if not walls[run.last + 1][band]:
                run.last += 1
                continue
            doubt = run.size + DRIFT * min(x - run.line.x0, run.line.x1 - x)
            if halves := cut(run, x - doubt, x + doubt):
                halves[0].first, halves[0].last = run.first, run.last
                halves[1].x0 = max(halves[1].x0, x)
                run = halves[0]
                waiting.append(halves[1])
            break
        placed.append(run)
    return placed


def _cells(record: list[Row], number: int, sides: list[int]) -> list[Slot]:
    """One cell between each two drawn sides, unless the text there stands in separate columns."""
    cells = [Slot(number, number, first, end - 1, []) for first, end in pairwise(sides)]
    for row in record:
        for run in row:
            cells[bisect_right(sides, run.first) - 1].runs.append(run)
    if len(cells) == sides[-1]:
        return cells
    return [part for cell in cells for part in _parted(cell)]


def _parted(cell: Slot) -> list[Slot]:
    crossed = {edge for run in cell.runs for edge in range(run.first + 1, run.last + 1)}
    starts = [cell.first, *(edge for edge in range(cell.first + 1, cell.last + 1) if edge not in crossed)]
    groups: defaultdict[int, list[CellText]] = defaultdict(list)
    for run in cell.runs:
        groups[bisect_right(starts, run.first) - 1].append(run)
    if len(groups) < 2:
        return [cell]
    spans = pairwise([*starts, cell.last + 1])
    return [Slot(cell.top, cell.top, first, end - 1, groups[index]) for index, (first, end) in enumerate(spans)]


def _merge(stack: list[Slot], rights: list[float]) -> None:
    """Make one tall cell of the stack, unless it holds separate entries."""
    filled = [cell for cell in stack if cell.runs]
    for upper, lower in pairwise(filled):
        above, below = upper.runs[-1], lower.runs[0]
        if below.y - above.y > WIDEST_LEADING * below.size or (above.is_number and below.is_number):
            return
        if upper.top and below.text[0].isupper() and not wraps(above, below, rights):
            return
    if len(filled) == len(stack) >= FEW_BANDS:
        return
    runs = [run for cell in filled for run in cell.runs]
    for cell in filled:
        cell.runs = []
    stack[0].runs, stack[0].bottom = runs, stack[-1].bottom
