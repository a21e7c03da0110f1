"""A table that draws only the lines in sight, so that its length costs nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from rich.segment import Segment
from textual import events
from textual.binding import Binding, BindingType
from textual.cache import LRUCache
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.style import Style

from inspector.tui.keys import key
from inspector.tui.widgets.cells import Cell, Column, fitted
from inspector.tui.wording.key_labels import Keys, Label

Row = TypeVar("Row")
# Wider tables can afford a second space between columns.
ROOMY = 96
# A new length lays the screen out again. Beyond this many rows, only the scroll bar can show that it is late.
MANY_ROWS = 1000
SECONDS_BETWEEN_NEW_LENGTHS = 2


class RowTable(ScrollView, Generic[Row], can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("down,j", "move(1)", Keys.DOWN),
        key("up,k", "move(-1)", Keys.UP),
        key("home,g", "jump(0)", Keys.FIRST),
        key("end,G", "jump(-1)", Keys.LAST),
        Binding("pagedown", "leap(1)", show=False),
        Binding("pageup", "leap(-1)", show=False),
        Binding("enter", "choose", show=False),
    ]
    MARGIN = 1
    COMPONENT_CLASSES: ClassVar[set[str]] = {"row-table--header", "row-table--cursor"}

    @dataclass
    class Highlighted(Message):
        table: "RowTable[Any]"

    @dataclass
    class Chosen(Message):
        table: "RowTable[Any]"
        row: Any

    @dataclass
    class HeaderClicked(Message):
        column: int

    def __init__(
        self,
        columns: Sequence[Column],
        cells: Callable[[Row], Sequence[Cell]],
        enter: Label | None = None,
        id: str | None = None,
    ) -> None:
        """`enter` says what choosing a row does."""
        super().__init__(id=id)
        if enter:
            self._bindings.key_to_bindings["enter"] = [key("enter", "choose", enter, show=True)]
        self.columns = columns
        self.rows: Sequence[Row] = []
        self.place = 0
        self._cells = cells
        self._drawn: dict[int, object] = {}  # what each line showed when it was last drawn
        self._strips: LRUCache[object, Strip] = LRUCache(256)

    @property
    def highlighted(self) -> Row | None:
        return self.rows[self.place] if self.rows else None

    def show(self, rows: Sequence[Row], place: int | None = None) -> None:
        before, was_at = self.highlighted, self.place
        self.rows = rows
        self.place = max(0, min(self.place if place is None else place, len(rows) - 1))
        if not MANY_ROWS < self.virtual_size.height <= len(rows):
            self._measure()
        if self.place != was_at:
            self.call_after_refresh(self._reveal)
        if self.highlighted is not before:
            self.post_message(self.Highlighted(self))
        if bool(rows) != (before is not None):
            self.refresh_bindings()
        for y, drawn in list(self._drawn.items()):
            if drawn != self._content(y):
                self.refresh_line(self.scroll_offset.y + y)

    def on_mount(self) -> None:
        self.set_interval(SECONDS_BETWEEN_NEW_LENGTHS, self._measure)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "choose" or bool(self.rows)

    def go_to(self, place: int) -> None:
        place = max(0, min(place, len(self.rows) - 1))
        if place != self.place:
            self.refresh_line(self.place + 1)
            self.refresh_line(place + 1)
            self.place = place
            self.post_message(self.Highlighted(self))
        self._reveal()

    def action_move(self, step: int) -> None:
        self.go_to(self.place + step)

    def action_leap(self, direction: int) -> None:
        self.go_to(self.place + direction * max(1, self.size.height - 2))

    def action_jump(self, place: int) -> None:
        self.go_to(place % max(1, len(self.rows)))

    def action_choose(self) -> None:
        if self.rows:
            self.post_message(self.Chosen(self, self.highlighted))

    def on_click(self, event: events.Click) -> None:
        if not (at := event.get_content_offset(self)):
            return
        if at.y == 0:
            widths = self._widths()
            self.post_message(
                self.HeaderClicked(sum(sum(widths[:n]) <= at.x - self.MARGIN for n in range(1, len(widths))))
            )
        elif (place := self.scroll_offset.y + at.y - 1) < len(self.rows):
            self.go_to(place)
            if event.chain > 1:
                self.action_choose()

    def on_focus(self) -> None:
        self.refresh()

    def on_blur(self) -> None:
        self.refresh()

    def render_line(self, y: int) -> Strip:
        self._drawn[y] = cells, part = self._content(y)
        base = self.get_visual_style(f"row-table--{part}") if part else self.visual_style
        look = repr(cells), base, self.size.width, self.scrollable_content_region.width, self.app.theme
        if look not in self._strips:
            self._strips[look] = self._line(cells, base)
        return self._strips[look]

    def _content(self, y: int) -> tuple[Sequence[Cell], str]:
        place = self.scroll_offset.y + y - 1
        if y == 0:
            return [column.title for column in self.columns], "header"
        if place >= len(self.rows):
            return [""] * len(self.columns), ""
        return self._cells(self.rows[place]), "cursor" if place == self.place else ""

    def _measure(self) -> None:
        self.virtual_size = Size(0, len(self.rows) + 1)

    def _reveal(self) -> None:
        if self.place + 1 >= self.virtual_size.height:
            self._measure()
        self.scroll_to_region(Region(0, self.place, 1, 2), animate=False, force=True, immediate=True, x_axis=False)

    @property
    def _gap(self) -> int:
        return 2 if self.size.width >= ROOMY else 1

    def _widths(self) -> list[int]:
        """Each with the gap after it."""
        spare = max(
            0, self.scrollable_content_region.width - self.MARGIN - sum(c.width + self._gap for c in self.columns)
        )
        shares = sum(column.share for column in self.columns) or 1
        return [column.width + self._gap + spare * column.share // shares for column in self.columns]

    def _line(self, cells: Sequence[Cell], base: Style) -> Strip:
        segments, gap = [Segment(" " * self.MARGIN, base.rich_style)], self._gap
        for column, width, cell in zip(self.columns, self._widths(), cells, strict=True):
            for text, style in [*fitted(cell, width - gap, column.is_number), (" " * gap, "")]:
                segments.append(Segment(text, (base + self._get_style(style) if style else base).rich_style))
        return Strip(segments).adjust_cell_length(self.size.width, base.rich_style)
