"""Cells in their places, and the table that they make."""

from collections.abc import Callable
from itertools import accumulate, pairwise

from msgspec import Struct

from inspector.document import edit
from inspector.document.edit import MarkedText, tidy_marks
from inspector.document.model import Block, Cell, Kind, Mark, MarkKind, Removal
from inspector.layout.tables.cell_text import SAME_ROW, CellText
from inspector.model.geometry import Box
from inspector.model.page import BOLD, Line
from inspector.text.characters import close_up
from inspector.text.join_lines import separator

Join = Callable[[list[str]], str]
ReadMarks = Callable[[Line, str], MarkedText]  # for some of a line's text


class Table(Struct):
    block: Block  # with its page, box and rows
    column_edges: list[float]
    has_header: bool = False  # its first row is set apart from the rest
    may_lose_header: bool = True  # where that only repeats the header of the page before
    last_page: int = 0  # once it has gone on over a page turn
    removed: list[Removal] = []

    @property
    def width(self) -> float:
        return self.column_edges[-1] - self.column_edges[0]


class Slot(Struct, gc=False):
    """A cell that covers rows `top` to `bottom` and columns `first` to `last`, all included."""

    top: int
    bottom: int
    first: int
    last: int
    runs: list[CellText]  # in reading order


class Grid(Struct, gc=False):
    box: Box
    edges: list[float]  # one more than there are columns
    slots: list[Slot]  # those with text; no two overlap
    has_header_rule: bool = False

    @property
    def width(self) -> int:
        return len(self.edges) - 1

    @property
    def first_row(self) -> list[CellText]:
        return [slot.runs[0] for slot in self.slots if slot.top == self.slots[0].top]

    @property
    def used_width(self) -> int:
        """How many columns some text begins in."""
        return len({slot.first for slot in self.slots})

    @property
    def characters(self) -> int:
        return sum([len(run.text.replace(" ", "")) for slot in self.slots for run in slot.runs])

    @property
    def height(self) -> int:
        """How many rows some text begins in."""
        return len({slot.top for slot in self.slots})


def to_table(grid: Grid, page: int, join: Join, read_marks: ReadMarks | None = None) -> Table:
    """Rows and columns in which no text begins are left out."""
    tops, firsts = {slot.top for slot in grid.slots}, {slot.first for slot in grid.slots}
    row_at = _renumbered(tops, max(slot.bottom for slot in grid.slots) + 1)
    column_at = _renumbered(firsts, grid.width)
    places: list[list[Cell | None]] = [[Cell("") for _ in firsts] for _ in tops]
    for slot in grid.slots:
        top, bottom = row_at[slot.top], row_at[slot.bottom + 1]
        first, last = column_at[slot.first], column_at[slot.last + 1]
        if bottom - top > 1 or last - first > 1:
            for row in places[top:bottom]:
                row[first:last] = [None] * (last - first)
        text = slot.runs[0].text if len(slot.runs) == 1 else _text(slot.runs, join)
        text = close_up(text) if " " in text else text
        marks = _marks(slot.runs, text, read_marks, is_header=not top) if read_marks else ()
        places[top][first] = Cell(text, bottom - top, last - first, marks)
    rows = [[cell for cell in row if cell is not None] for row in places]
    edges = [grid.edges[0], *(grid.edges[column] for column in sorted(firsts)[1:]), grid.edges[-1]]
    return Table(Block(Kind.TABLE, page=page, box=grid.box, rows=rows), edges, _has_header(grid.slots))


def _marks(runs: list[CellText], text: str, read_marks: ReadMarks, is_header: bool) -> tuple[Mark, ...]:
    """A header is bold as a matter of course."""
    parts = [read_marks(run.line, run.text) for run in runs]
    if not any(part.marks for part in parts):
        return ()
    marks = tidy_marks(text, edit.join(parts, " ").rewritten(text).marks)
    return tuple(mark for mark in marks if not (is_header and mark.kind is MarkKind.STRONG))


def _has_header(slots: list[Slot]) -> bool:
    """Whether the last column begins in bold type or with words, and ends in plain type or with a figure."""
    top = max((slot for slot in slots if slot.top == slots[0].top), key=lambda slot: slot.first)
    head, foot = top.runs[0], slots[-1].runs[0]
    return head.line.main.style & BOLD > foot.line.main.style & BOLD or (foot.is_number and not head.is_number)


def _renumbered(kept: set[int], count: int) -> list[int]:
    return list(accumulate([index in kept for index in range(count)], initial=0))


def _splits_word(before: CellText, run: CellText) -> bool:
    """Some typesetters draw a word in pieces that overlap."""
    is_spaced = run.line is before.line or before.line.text[-1].isspace() or run.line.text[0].isspace()
    return not is_spaced and before.x0 < run.x0 < before.x1 and before.text[-1].isalpha() and run.text[0].islower()


def _text(runs: list[CellText], join: Join) -> str:
    lines = [runs[0].text]
    for before, run in pairwise(runs):
        if abs(run.y - before.y) > SAME_ROW * max(run.size, before.size):
            if "：" in before.text and "：" in run.text:  # each is a label with its value, and has not wrapped
                lines[-1] += " " + run.text
            else:
                lines.append(run.text)
        elif _splits_word(before, run):
            lines[-1] += run.text
        else:
            lines[-1] += (" " if run.line is before.line else separator(before.text, run.text)) + run.text
    return join(lines) if len(lines) > 1 else lines[0]
