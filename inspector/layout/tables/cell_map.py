"""Says which cell of a ruled table some text is in, for passes that run before the tables are taken."""

from collections import defaultdict
from typing import NamedTuple

from inspector.layout.tables.find import Search
from inspector.layout.tables.quick_tests import has_rows, neighbours
from inspector.layout.tables.rulings import find_rulings
from inspector.layout.tables.whole_lines import whole_lines
from inspector.model.geometry import Box, enclosing
from inspector.model.page import RIGHTWARD, Page


class CellPart(NamedTuple):
    x0: float
    x1: float
    cell: Box


class CellMap:
    """Tables without rules are left out, since a matrix looks like one."""

    def __init__(self, page: Page) -> None:
        self._parts: defaultdict[int, list[CellPart]] = defaultdict(list)  # by the line's index in the page
        upright = [line for line in page.lines if line.direction == RIGHTWARD]
        if len(page.shapes) < 2 or not has_rows(neighbours(upright)):
            return
        lines, sources = whole_lines(upright)
        search = Search(page, lines)
        search.by_rules(find_rulings(page.shapes, lines))
        indexes = {id(line): index for index, line in enumerate(page.lines)}
        for slot in [slot for grid in search.grids for slot in grid.slots]:
            box = enclosing([(run.x0, run.line.y0, run.x1, run.line.y1) for run in slot.runs])
            for run in slot.runs:
                for source in sources[run.line.order]:
                    self._parts[indexes[id(source)]].append(CellPart(run.x0, run.x1, box))

    def cell_at(self, line: int, x: float) -> Box | None:
        """The box of the cell's text, or None outside the tables."""
        parts = self._parts.get(line)
        return min(parts, key=lambda part: max(part.x0 - x, x - part.x1)).cell if parts else None
