"""What the order of painting says about rows and cells.

TeX, Word and browsers paint one cell after another. So lines that are painted down a column before the cells to their
right are one cell, and a label that is painted with one row but stands beside the next covers both.
"""

from itertools import accumulate
from statistics import median

from inspector.layout.tables.cell_text import INTERLOCKED, SAME_ROW, CellText, Row

# In ems: a cell this far off the level of its row is centred on several.
OFF_LEVEL = 0.3

Stack = list[CellText]  # one cell's runs, from the top


def place_in_order(run: CellText) -> tuple[int, int]:
    return run.line.order, run.start


def interleaved(rows: list[Row]) -> list[bool]:
    """For each line of the table, whether some of it was painted before the lines above were finished."""
    latest = accumulate([max([run.line.order for run in row]) for row in rows], max)
    earliest = [*accumulate([min([run.line.order for run in row]) for row in reversed(rows)], min)][::-1]
    return [False, *(first < last for last, first in zip(latest, earliest[1:], strict=False))]


def lift_spanning_cells(rows: list[Row]) -> tuple[list[Row], list[Stack]]:
    """The placed rows without the cells that stand beside several of them, and those cells."""
    if not any(interleaved(rows)):
        return rows, []
    painted = painted_rows(rows)
    spanning = [
        cell
        for index, cells in enumerate(painted)
        if len(cells) > 1
        for cell in cells
        if not _is_column(cell, rows)
        and any(
            0 <= index + step < len(painted) and _reaches(cell, cells, painted[index + step], step) for step in (1, -1)
        )
    ]
    if not spanning:
        return rows, []
    lifted = {id(run) for cell in spanning for run in cell}
    rest = [[run for run in row if id(run) not in lifted] for row in rows]
    return (list(filter(None, rest)), spanning) if any(rest) else (rows, [])


def painted_rows(rows: list[Row]) -> list[list[Stack]]:
    """The cells of each row, as the painter went through them: down a cell, on to the right, and back."""
    painted: list[list[Stack]] = []
    last = None
    for run in sorted([run for row in rows for run in row], key=place_in_order):
        if last and run.first > last.last:
            painted[-1].append([run])
        elif last and run.last >= last.first and run.y > last.y - SAME_ROW * run.size:
            painted[-1][-1].append(run)
        else:
            painted.append([[run]])
        last = run
    return painted


def _is_column(cell: Stack, rows: list[Row]) -> bool:
    """Some programs paint several rows of one column together. Each of those lines is level with a row."""
    if len(cell) < 2 or (len(cell) == 2 and not cell[1].is_number):
        return False
    own = set(map(id, cell))
    return sum(len(row) > 1 and not own.isdisjoint(map(id, row)) for row in rows) == len(cell)


def _reaches(cell: Stack, own: list[Stack], other: list[Stack], sign: int) -> bool:
    """Whether the cell reaches from its own row towards the other, which is below it if `sign` is 1."""
    first, last, size = cell[0].first, cell[0].last, cell[0].size
    if any(run.first <= last and first <= run.last for run, *_ in other):
        return False
    near, far = (0, -1) if sign > 0 else (-1, 0)
    start = median([sign * each[near].y for each in other])
    end = median([sign * each[far].y for each in own if each is not cell])
    if start - end < INTERLOCKED * size:
        return False
    if sign * cell[far].y > start - INTERLOCKED * size and sign * cell[far].y > end + OFF_LEVEL * size:
        return True
    is_halfway = abs(sign * (cell[0].y + cell[-1].y) - start - end) < 2 * OFF_LEVEL * size
    return is_halfway and sign > 0 and (cell is not own[-1] or len(own) > 2)
