"""A chapter's text, with a cursor on one passage. Only what is in sight is laid out, so its length costs nothing."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import ClassVar

from textual import events, work
from textual.binding import Binding, BindingType
from textual.cache import LRUCache
from textual.content import Content
from textual.message import Message
from textual.strip import Strip
from textual.visual import Visual
from textual.widget import Widget

from inspector.api.workbench.bench import Workbench
from inspector.api.workbench.open_book import OpenBook
from inspector.api.workbench.pages import figure_png
from inspector.document.model import Block, Kind
from inspector.model.errors import InspectorError
from inspector.translation import worded
from inspector.tui.document.block_text import blocks_text
from inspector.tui.keys import key
from inspector.tui.reader.previews import preview
from inspector.tui.reader.tables import table_text
from inspector.tui.styled import BAD, MARKED, NOTE, one_line, styled
from inspector.tui.waiting import result_of
from inspector.tui.widgets.wrapped import wrapped
from inspector.tui.wording.key_labels import Keys

Line = tuple[int, int]  # a block, and one of its lines
GAP = Strip([])
MARGIN = 2
# Longer lines are hard to follow.
WIDEST = 100
LINES_IN_A_STEP = 3


class Passages(Widget, can_focus=True):
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        key("down,j", "move(1)", Keys.NEXT_PASSAGE),
        key("up,k", "move(-1)", Keys.PREVIOUS_PASSAGE),
        key("shift+down,J", "extend(1)", Keys.EXTEND),
        Binding("shift+up,K", "extend(-1)", show=False),
        key("space,pagedown", "leap(1)", Keys.READ_ON),
        key("b,pageup", "leap(-1)", Keys.READ_BACK),
        Binding("home", "jump(0)", show=False),
        Binding("end", "jump(-1)", show=False),
    ]

    cursor: int

    class Moved(Message):
        """The cursor has."""

    class Ended(Message):
        """The person wants to read on past the last line."""

    def __init__(self, bench: Workbench, book: OpenBook, block: int, sought: Sequence[str]) -> None:
        super().__init__()
        self._bench, self._book, self._sought = bench, book, sought
        self._in_sight: list[Line] = []
        self._laid_out: LRUCache[object, list[Strip]] = LRUCache(512)
        self._figures: dict[str, bytes | str] = {}  # its picture, or why there is none; empty while it is awaited
        self._point_at(block)

    @property
    def selection(self) -> range:
        return range(min(self.cursor, self._anchor), max(self.cursor, self._anchor) + 1)

    def figure_of(self, block: Block) -> bytes | None:
        return png if isinstance(png := self._figures.get(block.asset), bytes) else None

    def go_to(self, block: int) -> None:
        self._point_at(block)
        self._settle()

    def action_move(self, step: int) -> None:
        """A passage that runs out of sight is scrolled through first."""
        edge = self.cursor, len(self._lines(self.cursor)) - 1 if step > 0 else 0
        if edge not in self._window():
            self._scroll(step * LINES_IN_A_STEP)
        elif self.cursor + step in self._blocks:
            self._step_to(self.cursor + step)
        self._anchor = self.cursor
        self._settle()

    def action_extend(self, step: int) -> None:
        if self.cursor + step in self._blocks:
            self._step_to(self.cursor + step)
            self._settle()

    def action_leap(self, direction: int) -> None:
        before = self._top
        self._scroll(direction * max(1, self.size.height - 2))
        if self._top != before or direction < 0:
            self.cursor = self._anchor = self._first_whole()
            self._settle()
        else:
            self.post_message(self.Ended())

    def action_jump(self, place: int) -> None:
        self.go_to(self._blocks[place])

    def on_mouse_scroll_down(self) -> None:
        self._wheel(LINES_IN_A_STEP)

    def on_mouse_scroll_up(self) -> None:
        self._wheel(-LINES_IN_A_STEP)

    def on_click(self, event: events.Click) -> None:
        if (at := event.get_content_offset(self)) and at.y < len(self._in_sight):
            self.cursor = self._anchor = self._in_sight[at.y][0]
            self._settle()

    def on_resize(self) -> None:
        self._settle()

    def on_show(self) -> None:
        self._settle()

    def render_line(self, y: int) -> Strip:
        style = self.visual_style.rich_style
        if y >= len(self._in_sight):
            return Strip.blank(self.size.width, style)
        block, line = self._in_sight[y]
        text = next(islice(self._lines(block), line, None), GAP)
        is_chosen = block in self.selection and (text is not GAP or block + 1 in self.selection)
        margin = self._strips(styled(("▌" if is_chosen else " ", NOTE)), MARGIN)[0].adjust_cell_length(MARGIN, style)
        return Strip.join([margin, text]).adjust_cell_length(self.size.width, style)

    def _point_at(self, block: int) -> None:
        self._blocks = self._book.blocks_of(self._book.chapter_at(block))
        self.cursor = self._anchor = block
        self._top: Line = block, 0
        self._is_placed = False  # that needs the widget's size

    def _wheel(self, lines: int) -> None:
        self._scroll(lines)
        if all(block != self.cursor for block, _ in self._window()):
            self.cursor = self._anchor = self._first_whole() if lines > 0 else self._window()[-1][0]
        self._settle()

    def _step_to(self, block: int) -> None:
        """Show all of it or, of one taller than the screen, the end that is nearer."""
        is_down, self.cursor = block > self.cursor, block
        lowest = self._back((block, len(self._lines(block)) - 1), self.size.height - 1)
        self._top = max(self._top, min(lowest, (block, 0))) if is_down else min(self._top, max(lowest, (block, 0)))

    def _scroll(self, lines: int) -> None:
        self._top = self._back(self._top, -lines) if lines < 0 else [*islice(self._from(self._top), lines + 1)][-1]
        self._fill_screen()

    def _fill_screen(self) -> None:
        self._top = self._back(self._top, self.size.height - len(self._window()))

    def _settle(self) -> None:
        if not self.size.area:
            return
        if not self._is_placed:
            self._is_placed = True
            self._top = self._back((self.cursor, self._line_sought()), LINES_IN_A_STEP)
        block, line = self._top
        self._top = block, min(line, len(self._lines(block)) - 1)
        if all(block != self.cursor for block, _ in self._window()):  # after a resize, or as a figure arrives above it
            self._top = self._back((self.cursor, 0), LINES_IN_A_STEP)
        self._fill_screen()
        self._in_sight = self._window()
        for name in dict.fromkeys(self._book.blocks[at].asset for at, _ in self._in_sight):
            if name and name not in self._figures:
                self._figures[name] = ""
                self._load_figure(name)
        self.refresh()
        self.post_message(self.Moved())

    def _line_sought(self) -> int:
        lines = self._lines(self.cursor)
        found = (at for at, line in enumerate(lines) if any(word in line.text for word in self._sought))
        return next(found, 0) if len(lines) > self.size.height - LINES_IN_A_STEP else 0

    def _first_whole(self) -> int:
        return next((block for block, line in self._window() if not line), self._top[0])

    def _window(self) -> list[Line]:
        return list(islice(self._from(self._top), self.size.height))

    def _from(self, start: Line) -> Iterator[Line]:
        for block in range(start[0], self._blocks.stop):
            yield from ((block, line) for line in range(start[1] if block == start[0] else 0, len(self._lines(block))))

    def _back(self, start: Line, lines: int) -> Line:
        block, line = start[0], start[1] - lines
        while line < 0 and block > self._blocks.start:
            block -= 1
            line += len(self._lines(block))
        return block, max(0, line)

    def _lines(self, at: int) -> list[Strip]:
        block, width = self._book.blocks[at], max(1, min(WIDEST, self.size.width - MARGIN - 1))
        figure = self._figures.get(block.asset, "")
        if (look := (at, width, self.size.height, self.app.theme, bool(figure))) not in self._laid_out:
            text = table_text(block, width) or blocks_text([block])
            for word in self._sought:
                text = text.highlight_regex(re.escape(word), style=MARKED)
            if isinstance(figure, str) and figure:
                text = styled(text, "\n", (one_line(figure), BAD))
            lines = self._strips(wrapped(text, width), width)
            lines += preview(figure, width, self.size.height * 2 // 3) if isinstance(figure, bytes) else []
            kinds = {each.kind for each in self._book.blocks[at : at + 2]}
            self._laid_out[look] = lines if kinds == {Kind.LIST_ITEM} and lines else [*lines, GAP]
        return self._laid_out[look]

    def _strips(self, text: Content, width: int) -> list[Strip]:
        return Visual.to_strips(self, text, width, None, self.visual_style)

    @work
    async def _load_figure(self, name: str) -> None:
        book = self._book
        try:
            task = self._bench.ask(lambda task: figure_png(task.workers, book.source, book.figure(name)), is_quick=True)
            self._figures[name] = await result_of(task, may_stop=False)
        except InspectorError as problem:
            self._figures[name] = worded(problem)
        self._settle()
