"""Builds a table from the rows and cells that a tagged PDF declares, where the page bears them out."""

from inspector.layout.tables.cell_text import CellText, middle, rows_of, whole
from inspector.layout.tables.columns import Columns
from inspector.layout.tables.grid import Grid, Slot
from inspector.model.geometry import Box, enclosing
from inspector.model.page import Line
from inspector.model.tags import Tag

# In points: text may stand this far outside its cell's box.
MARGIN = 2.0
# In lines: a taller cell is a column of a page that a table lays out.
TALLEST_CELL = 25
# Every line is looked for in every row.
MOST_ROWS = 200


def tagged_grid(tag: Tag, lines: list[Line]) -> Grid | None:
    """None unless the cells of full rows stand in columns, and each line in the table lies in one cell."""
    width = max(map(len, tag.rows), default=0)
    if width < 2 or not 1 < len(tag.rows) <= MOST_ROWS or not (columns := _columns(tag.rows, width)):
        return None
    waiting = [whole(line) for line in lines if _holds(tag.box, line.x0, (line.x0 + line.x1) / 2, middle(line))]
    slots = []
    for number, row in enumerate(tag.rows):
        free = 0
        for index, box in enumerate(row):
            if box and (own := [run for run in waiting if _holds(box, run.x0, run.x1 - run.size, run.y)]):
                first, last = (index, index) if len(row) == width else _covered(columns, box)
                if first < free or len(rows_of(own)) > TALLEST_CELL:
                    return None
                slots.append(Slot(number, number, first, last, _in_reading_order(own)))
                taken, free = set(map(id, own)), last + 1
                waiting = [run for run in waiting if id(run) not in taken]
    grid = Grid(tag.box, columns.edges, slots)
    return grid if not waiting and min(grid.height, grid.used_width) > 1 else None


def _columns(rows: list[list[Box | None]], width: int) -> Columns | None:
    full = [row for row in rows if len(row) == width]
    stacks = [[box for row in full if (box := row[index])] for index in range(width)]
    lefts: list[float] = []
    rights: list[float] = []
    for stack in stacks:
        end = rights[-1] if rights else 0.0
        left, _, right, _ = enclosing(stack) if stack else (end, 0, end, 0)
        if rights and left < end - MARGIN:
            return None
        lefts.append(left)
        rights.append(right)
    return Columns(lefts, rights)


def _covered(columns: Columns, box: Box) -> tuple[int, int]:
    first, last = columns.covered(box[0], box[2])
    return max(0, min(first, last)), min(len(columns) - 1, max(first, last))


def _holds(box: Box, x0: float, x1: float, y: float) -> bool:
    return box[0] - MARGIN < x0 and x1 < box[2] + MARGIN and box[1] < y < box[3]


def _in_reading_order(runs: list[CellText]) -> list[CellText]:
    return [run for row in rows_of(runs) for run in row]
