"""A table that draws only the lines in sight, so that its length costs nothing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.style import Style

from inspector.tui.keys import key
from inspector.tui.styled import Piece, one_line
from inspector.tui.wording import Keys, Label

Row = TypeVar("Row")
Cell = Piece | list[Piece]
# Wider tables can afford a second space between columns.
ROOMY = 96


class Column(NamedTuple):
    title: str
    width: int = 0  # the least, where it has a share
    share: int = 0  # of the room that is left over
    is_number: bool = False


def columns(titles: Sequence[str], *sizes: str) -> list[Column]:
    """A size is a width, followed by `>` for a column of numbers, or by `+` and a share of the spare room."""
    parts = (size.rstrip(">").partition("+") for size in sizes)
    return [
        Column(title, int(width), int(share or 0), size.endswith(">"))
        for title, size, (width, _, share) in zip(titles, sizes, parts, strict=True)
    ]


def keep_end(text: str, width: int) -> str:
    """The end of the text, exactly that wide."""
    return set_cell_size(one_line(text)[::-1], width)[::-1]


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

    @property
    def highlighted(self) -> Row | None:
        return self.rows[self.place] if self.rows else None

    def show(self, rows: Sequence[Row], place: int | None = None) -> None:
        before, was_at = self.highlighted, self.place
        self.rows = rows
        self.place = max(0, min(self.place if place is None else place, len(rows) - 1))
        self.virtual_size = Size(0, len(rows) + 1)
        if self.place != was_at:
            self.call_after_refresh(self._reveal)
        if self.highlighted is not before:
            self.post_message(self.Highlighted(self))
        if bool(rows) != (before is not None):
            self.refresh_bindings()
        self.refresh()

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
        place = self.scroll_offset.y + y - 1
        if y == 0:
            return self._line([column.title for column in self.columns], self.get_visual_style("row-table--header"))
        if place >= len(self.rows):
            return Strip.blank(self.size.width, self.rich_style)
        base = self.get_visual_style("row-table--cursor") if place == self.place else self.visual_style
        return self._line(self._cells(self.rows[place]), base)

    def _reveal(self) -> None:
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
            for text, style in [*_fitted(cell, width - gap, column.is_number), (" " * gap, "")]:
                segments.append(Segment(text, (base + self._get_style(style) if style else base).rich_style))
        return Strip(segments).adjust_cell_length(self.size.width, base.rich_style)


def _fitted(cell: Cell, width: int, is_number: bool) -> list[tuple[str, str]]:
    pieces = []
    for piece in cell if isinstance(cell, list) else [cell]:
        text, style = (piece, "") if isinstance(piece, str) else piece
        text = one_line(text)
        if cell_len(text) > width:
            text = set_cell_size(text, width - 1) + "…" if width else ""
        pieces.append((text, style))
        width -= cell_len(text)
    padding = [(" " * width, "")]
    return padding + pieces if is_number else pieces + padding
