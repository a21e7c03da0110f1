"""Columns, from the white space that runs down between them."""

from bisect import bisect_left, bisect_right
from itertools import pairwise

from msgspec import Struct

from inspector.layout.tables.cell_text import CURRENCIES, CellText, Row, cut, is_suffix, standing_apart
from inspector.layout.tables.rulings import Ruling
from inspector.text.join_lines import is_unspaced

# In points. Positions within a line are estimates, so a smaller overlap means nothing.
SLACK = 1.0
# In ems: how far a word may be from where its column's text begins, ends or is centred.
ALIGNED = 0.6
# Words this near their columns' sides are not there by chance.
FLUSH = 0.3
# How far under the middle of a heading its rule lies, and how far apart the levels of one row's cells may be.
UNDERLINE, TALLEST_ROW = 1.4, 6.0


class Columns(Struct, gc=False):
    """Where each column's text begins and ends."""

    lefts: list[float]
    rights: list[float]

    def __len__(self) -> int:
        return len(self.lefts)

    @property
    def edges(self) -> list[float]:
        gutters = [(right + left) / 2 for right, left in zip(self.rights, self.lefts[1:], strict=False)]
        return [self.lefts[0], *gutters, self.rights[-1]]

    def covered(self, x0: float, x1: float) -> tuple[int, int]:
        """The first and last column under a stretch; in a gutter, `first` is `last + 1`."""
        return bisect_right(self.rights, x0 + SLACK), bisect_left(self.lefts, x1 - SLACK) - 1


def find_columns(rows: list[Row]) -> Columns:
    """Narrow runs go first, so that one which spans columns finds them already there."""
    marks = [apart for row in rows + _uneven_neighbours(rows) if len(row) > 1 and len(apart := standing_apart(row)) > 1]
    columns = Columns([], [])
    lefts, rights = columns.lefts, columns.rights
    for _, x0, x1 in sorted({(run.x1 - run.x0, run.x0, run.x1) for row in marks for run in row}):
        first, last = bisect_right(rights, x0), bisect_left(lefts, x1) - 1
        if first > last:
            lefts.insert(first, x0)
            rights.insert(first, x1)
        elif first == last:
            if x0 < lefts[first]:
                lefts[first] = x0
            if x1 > rights[first]:
                rights[first] = x1
    _close_false_gutters(columns, marks)
    return columns


def _uneven_neighbours(rows: list[Row]) -> list[Row]:
    """Neighbouring cells on different levels, as when one is centred. The painter goes up from one to the other."""
    ends = {row[-1].line.order + 1: row[-1] for row in rows}
    return [
        [before, run]
        for row in rows
        for run in row
        if (before := ends.get(run.line.order))
        and before.x1 + run.size / 2 < run.x0
        and 0 < before.y - run.y < TALLEST_ROW * run.size
    ]


def _close_false_gutters(columns: Columns, rows: list[Row]) -> None:
    """A true gutter parts two neighbours in some rows, and few rows run across it."""
    while len(columns) > 1:
        parted, crossed = [0] * len(columns), [0] * len(columns)
        lefts, rights = columns.lefts, columns.rights
        for row in rows:
            previous, before = -2, ""
            for run in row:
                first, last = bisect_right(rights, run.x0), bisect_left(lefts, run.x1) - 1
                # A short Chinese word is often spaced out to fill its column.
                if first == previous + 1 and not (len(run.text) == len(before) == 1 and is_unspaced(before)):
                    parted[previous] += 1
                if last > first:
                    for gutter in range(first, last):
                        crossed[gutter] += 1
                previous, before = last, run.text
        false = [g for g in range(len(columns) - 1) if not parted[g] or parted[g] < crossed[g]]
        if not false:
            return
        gutter = min(false, key=lambda g: lefts[g + 1] - rights[g])
        del rights[gutter], lefts[gutter + 1]


def place(row: Row, columns: Columns, underlines: list[Ruling] | None = None) -> Row:
    """Give each run its columns, cutting apart cells that ran together. A header's upper line has `underlines`."""
    placed: Row = []
    for run in row:
        run.first, run.last = columns.covered(run.x0, run.x1)
        if run.first == run.last or (run.first < run.last and _is_spanner(run, row, columns, underlines)):
            placed.append(run)
        elif run.first < run.last:
            placed += _cut_by_column(run, columns, has_label=row[0].first == 0) or [run]
        else:
            nearest = bisect_right(columns.edges[1:-1], (run.x0 + run.x1) / 2)
            run.first = run.last = min(run.first, len(columns) - 1) if len(run.text) == 1 else nearest
            placed.append(run)
    for before, run in pairwise(placed):
        if before.text in CURRENCIES and run.is_number:
            before.first = before.last = run.first
        elif is_suffix(before, run):
            run.first = run.last = before.last
        elif before.first < run.first <= before.last:
            before.last = run.first - 1
    return placed


def _is_spanner(run: CellText, row: Row, columns: Columns, underlines: list[Ruling] | None) -> bool:
    """Headings that run together are wider than their columns; one over several has room, or a rule of its own."""
    if underlines is None:
        return len(row) == 1 and not any(map(str.isdigit, run.text)) and not run.text.istitle()
    near = [rule for rule in underlines if 0 < rule.at - run.y < UNDERLINE * run.size]
    if any(rule.start < run.x0 + run.size and run.x1 - run.size < rule.end for rule in near):
        return True
    return min(run.x0 - columns.lefts[run.first], columns.rights[run.last] - run.x1) > -FLUSH * run.size


def _cut_by_column(run: CellText, columns: Columns, has_label: bool) -> Row | None:
    """Only if every part then sits in its column as a cell would; a heading over several does not."""
    parts, rest, tolerance = [], run, ALIGNED * run.size
    for column in range(run.first, run.last):
        halves = cut(rest, columns.rights[column] - tolerance, columns.lefts[column + 1] + tolerance)
        if halves is None:
            return None
        parts.append(halves[0])
        rest = halves[1]
    parts.append(rest)
    for column, part in enumerate(parts, run.first):
        part.first = part.last = column
        before, after = part.x0 - columns.lefts[column], columns.rights[column] - part.x1
        if min(abs(before), abs(after), abs(before - after) / 2) > tolerance and not part.is_number:
            return None
    if any(part.is_number for part in parts[1:]) or _are_flush(parts, columns):
        return parts
    opens_a_cell = [not part.text[0].islower() for part in parts[1:]]
    return parts if (has_label or len(parts) > 2) and all(opens_a_cell) else None


def _are_flush(parts: Row, columns: Columns) -> bool:
    tolerance = FLUSH * parts[0].size
    return all(abs(part.x1 - columns.rights[part.first]) < tolerance for part in parts) or all(
        abs(part.x0 - columns.lefts[part.first]) < tolerance for part in parts
    )
