"""Cells that cover several rows or columns, where no rule outlines them."""

from collections import defaultdict
from itertools import count

from inspector.layout.tables.cell_text import CellText
from inspector.layout.tables.grid import Slot
from inspector.layout.tables.paint_order import Stack
from inspector.layout.tables.rulings import Ruling
from inspector.model.page import ITALIC

# In ems: how far from the middle of its rows, or of the table, a label that covers them may stand.
OFF_CENTRE = 0.8
# In ems: how far over the middle of a line its rule lies.
RULE_REACH = 1.6


def add_spanning_cells(slots: list[Slot], lifted: list[Stack], rules: list[Ruling], first_row: int = 0) -> list[Slot]:
    """Put the lifted cells back, and let a label that is centred between two rules cover the rows there.

    Rows before `first_row` are the header's.
    """
    if not lifted and len({slot.top for slot in slots}) == sum([not slot.first for slot in slots]):
        return slots  # each row has a label of its own
    places = Places(slots, rules, first_row)
    for cell in lifted:
        y = (cell[0].y + cell[-1].y) / 2
        row = min(places.levels, key=lambda row: abs(places.middle(row, row) - y))
        slot = Slot(row, row, min(run.first for run in cell), max(run.last for run in cell), cell)
        if holder := places.holder(row, slot):
            holder.runs = sorted(holder.runs + cell, key=lambda run: run.line.order)
        else:
            slots.append(slot)
            places.take(slot)
    was_lifted = {id(cell[0]) for cell in lifted}
    for slot in sorted(slots, key=lambda slot: slot.first):
        if slot.top == slot.bottom >= first_row and (id(slot.runs[0]) in was_lifted or places.is_label(slot)):
            places.stretch(slot, id(slot.runs[0]) in was_lifted)
    return sorted(slots, key=lambda slot: (slot.top, slot.first))


class Places:
    """Which cell is in each place of the body, and how far each row reaches up and down."""

    def __init__(self, slots: list[Slot], rules: list[Ruling], first_row: int) -> None:
        self.rules = rules
        self.cells: dict[tuple[int, int], Slot] = {}
        levels: defaultdict[int, list[float]] = defaultdict(list)
        for slot in slots:
            self.take(slot)
            if slot.top == slot.bottom >= first_row:
                levels[slot.top] += slot.runs[0].y, slot.runs[-1].y
        self.levels = {row: (min(ys), max(ys)) for row, ys in levels.items()} or {first_row: (0.0, 0.0)}

    def take(self, slot: Slot) -> None:
        for row in range(slot.top, slot.bottom + 1):
            for column in range(slot.first, slot.last + 1):
                self.cells[row, column] = slot

    def holder(self, row: int, slot: Slot) -> Slot | None:
        return next(filter(None, [self.cells.get((row, column)) for column in range(slot.first, slot.last + 1)]), None)

    def middle(self, top: int, bottom: int) -> float:
        return (self.levels[top][0] + self.levels[bottom][1]) / 2

    def is_label(self, slot: Slot) -> bool:
        """Whether it opens its row, or has only labels of several rows to its left."""
        left = self.cells.get((slot.top, slot.first - 1))
        return not slot.first or (left is not None and left.bottom > left.top and not slot.runs[0].is_number)

    def stretch(self, slot: Slot, is_lifted: bool) -> None:
        (top, is_ruled_above), (bottom, is_ruled_below) = self._free_until(slot, -1), self._free_until(slot, 1)
        if top == bottom:
            return
        y, size = (slot.runs[0].y + slot.runs[-1].y) / 2, slot.runs[0].size
        if is_ruled_above and is_ruled_below:
            is_inside = top < slot.top < bottom or is_lifted or len(slot.runs) > 1
            if is_lifted or (is_inside and abs(self.middle(top, bottom) - y) < 2 * OFF_CENTRE * size):
                slot.top, slot.bottom = top, bottom
        elif is_lifted:
            # The label before has taken its own rows, so the first free row is this one's, if any is.
            ends = [(first, last) for first in range(top, slot.top + 1) for last in range(slot.top, bottom + 1)]
            near = [(a, b) for a, b in ends if abs(self.middle(a, b) - y) < OFF_CENTRE * size] or [(slot.top,) * 2]
            slot.top, slot.bottom = min(near, key=lambda span: (span[0], abs(self.middle(*span) - y)))
        self.take(slot)

    def _free_until(self, slot: Slot, step: int) -> tuple[int, bool]:
        """The last row in that direction that has room for the cell, and whether a rule or the table's end follows."""
        x = (slot.runs[0].x0 + slot.runs[0].x1) / 2
        for row in count(slot.top, step):
            if row + step not in self.levels or row not in self.levels:
                return row, True
            low, high = self.levels[min(row, row + step)][1], self.levels[max(row, row + step)][0]
            if any(low < rule.at < high and rule.start < x < rule.end for rule in self.rules):
                return row, True
            if self.holder(row + step, slot):
                break
        return row, False


def widen_headings(slots: list[Slot], edges: list[float], rules: list[Ruling]) -> None:
    """A heading within the table, alone in its row, covers all columns if it is centred, wide or set off."""
    counts: defaultdict[int, int] = defaultdict(int)
    for slot in slots:
        for row in range(slot.top, slot.bottom + 1):
            counts[row] += 1
    for slot in slots:
        run = slot.runs[0]
        if counts[slot.top] == 1 and slot.top == slot.bottom and len(edges) > 2:
            is_centred = abs(run.x0 + run.x1 - edges[0] - edges[-1]) / 2 < OFF_CENTRE * run.size
            if (slot.first == 0 and (slot.last or _is_set_off(run, rules, edges))) or (
                is_centred and not run.is_number and len(slot.runs) == 1
            ):
                slot.first, slot.last = 0, len(edges) - 2


def _is_set_off(run: CellText, rules: list[Ruling], edges: list[float]) -> bool:
    """Whether it is in italics under a rule across the table."""
    is_under_rule = any(0 < run.y - rule.at < RULE_REACH * run.size and rule.end > edges[-2] for rule in rules)
    return is_under_rule and bool(run.line.main.style & ITALIC)
