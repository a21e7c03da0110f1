"""Builds a table whose columns show only in how its text lines up."""

from bisect import bisect_left
from itertools import groupby, pairwise
from operator import attrgetter
from statistics import median_low

from inspector.layout.tables.cell_text import Row
from inspector.layout.tables.columns import Columns, find_columns, place
from inspector.layout.tables.grid import Grid, Slot
from inspector.layout.tables.header import count_header_lines, header_slots
from inspector.layout.tables.paint_order import Stack, lift_spanning_cells
from inspector.layout.tables.records import group_records, group_ruled_records, has_separate_entries
from inspector.layout.tables.rulings import Ruling
from inspector.layout.tables.spans import add_spanning_cells, widen_headings
from inspector.model.geometry import enclosing

# Rules across this share of the table, from its first column, part two rows; others underline a heading or a sum.
ACROSS = 0.8
# With fewer bands than this, the rules set off groups of rows.
FEWEST_BANDS = 3
# Too few lines to find the columns without the header's help.
SHORT_BODY = 3


def aligned_grid(rows: list[Row], rules: list[Ruling]) -> Grid | None:
    """`rules` may lie anywhere on the page."""
    box = enclosing(run.line.box for row in rows for run in (row[0], row[-1]))
    columns = find_columns(rows)
    if len(columns) < 2:
        return None
    rules = [
        rule for rule in rules if rows[0][0].y < rule.at < rows[-1][0].y and rule.start < box[2] and rule.end > box[0]
    ]
    levels = [row[0].y for row in rows]
    ruled_off = _ruled_off(levels, rules, columns)
    placed = [place(row, columns) for row in rows]
    header = count_header_lines(placed, ruled_off, {bisect_left(levels, rule.at) for rule in rules})
    if header > 1:
        if len(rows) - header >= SHORT_BODY and len(sharper := find_columns(rows[header - 1 :])) > 1:
            columns = sharper  # the upper lines of a header, which span columns, blur them
        underlines = [rule for rule in rules if rule.at < levels[header - 1] and rule.start > columns.rights[0]]
        placed = [place(row, columns, underlines if index < header - 1 else None) for index, row in enumerate(rows)]
    slots = header_slots(placed[:header], columns, rules)
    first_row = max((slot.bottom + 1 for slot in slots), default=0)
    body, lifted = lift_spanning_cells(placed[header:])
    records = _records(body, _row_breaks(body, rules, columns), columns.rights, lifted)
    cells = [slot for number, record in enumerate(records, first_row) for slot in _record_slots(record, number)]
    cells = add_spanning_cells(cells, lifted, rules, first_row)
    widen_headings(cells, columns.edges, rules)
    return Grid(box, columns.edges, slots + cells, has_header_rule=header in ruled_off)


def _records(body: list[Row], breaks: frozenset[int], rights: list[float], lifted: list[Stack]) -> list[list[Row]]:
    bands = [body[start:end] for start, end in pairwise([0, *sorted(breaks), len(body)])]
    if _is_ruled_by_row(bands):
        return [record for band in bands for record in _band_records(band, rights, lifted)]
    return group_records(body, rights, breaks, is_by_cell=bool(lifted)) if body else []


def _ruled_off(levels: list[float], rules: list[Ruling], columns: Columns) -> frozenset[int]:
    left, right = columns.lefts[0], columns.rights[-1]
    found = set()
    for at, group in groupby(rules, attrgetter("at")):
        parts = list(group)
        length = sum(min(rule.end, right) - max(rule.start, left) for rule in parts)
        if length >= ACROSS * (right - left) and parts[0].start < (left + columns.rights[0]) / 2:
            found.add(bisect_left(levels, at))
    return frozenset(found)


def _row_breaks(body: list[Row], rules: list[Ruling], columns: Columns) -> frozenset[int]:
    """In the body a shorter rule parts rows too, as under a label that covers several."""
    levels, least = [row[0].y for row in body], (columns.rights[-1] - columns.lefts[0]) / 2
    breaks = {
        bisect_left(levels, at)
        for at, parts in groupby(rules, attrgetter("at"))
        if sum(rule.end - rule.start for rule in parts) > least
    }
    return frozenset(breaks - {0, len(body)})


def _is_ruled_by_row(bands: list[list[Row]]) -> bool:
    """Whether most bands hold one line with a label, or two if the label wraps."""
    labels = [sum(row[0].first == 0 < row[-1].first for row in band) for band in bands]
    return len(bands) >= FEWEST_BANDS and (min(labels) <= 1 or len(bands) > FEWEST_BANDS) and median_low(labels) <= 2


def _band_records(band: list[Row], rights: list[float], lifted: list[Stack]) -> list[list[Row]]:
    is_by_cell = any(band[0][0].y < cell[0].y < band[-1][0].y for cell in lifted)
    if not is_by_cell and has_separate_entries(band, rights):
        return group_records(band, rights)
    return group_ruled_records(band, rights, has_few_rules=False, is_by_cell=is_by_cell)


def _record_slots(record: list[Row], number: int) -> list[Slot]:
    runs = record[0] if len(record) == 1 else sorted([p for row in record for p in row], key=lambda p: p.first)
    slots: list[Slot] = []
    for run in runs:
        if slots and run.first <= slots[-1].last:
            slots[-1].runs.append(run)
            slots[-1].last = max(slots[-1].last, run.last)
        else:
            slots.append(Slot(number, number, run.first, run.last, [run]))
    return slots
