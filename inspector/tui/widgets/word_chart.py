"""The commonest words as a chart, with the highlighted one in context."""

import asyncio
from collections.abc import Callable, Iterable
from itertools import islice
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container
from textual.message import Message

from inspector.api.words import add_stop_word, remove_stop_word
from inspector.api.workbench.bench import Workbench
from inspector.model.errors import InspectorError
from inspector.translation import worded
from inspector.tui.keys import key
from inspector.tui.navigation import GoToPage
from inspector.tui.styled import MARKED, MUTED, NOTE
from inspector.tui.waiting import result_of
from inspector.tui.widgets.cells import Cell, columns, keep_end
from inspector.tui.widgets.row_table import RowTable
from inspector.tui.wording.document import Words
from inspector.tui.wording.key_labels import Keys
from inspector.words.results import Context

MOST_CONTEXTS = 200
BAR_WIDTH = 12
SECONDS_BEFORE_LOOKING = 0.08


class WordChart(Container):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("x,delete", "stop", Keys.STOP_WORD, show=True),
        key("X", "unstop", Keys.UNSTOP_WORD, show=True),
    ]

    class Changed(Message):
        """The stop words have."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self._contexts_of: Callable[[str], Iterable[Context]] = lambda _: ()
        self._stopped: list[str] = []
        self.words = RowTable(
            columns(Words.COLUMNS, "12", "6>", str(BAR_WIDTH)), self._word_cells, Keys.CONTEXTS, "words"
        )
        self.contexts = RowTable(
            columns(Words.CONTEXTS, "4>", "20+1"), self._context_cells, Keys.GO_TO_PAGE, "contexts"
        )

    def compose(self) -> ComposeResult:
        yield self.words
        yield self.contexts

    def show(self, top: list[tuple[str, int]], contexts_of: Callable[[str], Iterable[Context]]) -> None:
        self._contexts_of = contexts_of
        self.words.show(top)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "unstop" or bool(self._stopped)

    def action_stop(self) -> None:
        if (row := self.words.highlighted) and self._change(add_stop_word, row[0], Words.STOPPED):
            self._stopped.append(row[0])
            self.words.show([other for other in self.words.rows if other is not row])

    def action_unstop(self) -> None:
        self._change(remove_stop_word, self._stopped.pop(), Words.UNSTOPPED)

    def on_row_table_highlighted(self, event: RowTable.Highlighted) -> None:
        if event.table is self.words and (row := self.words.highlighted):
            self._look_up(row[0])

    def on_row_table_chosen(self, event: RowTable.Chosen) -> None:
        if event.table is self.words:
            self.contexts.focus()
        elif event.row.page:
            self.post_message(GoToPage(event.row.page))

    def _change(self, change: Callable[[str], object], word: str, done: str) -> bool:
        try:
            change(word)
        except InspectorError as problem:
            self.notify(worded(problem), severity="error")
            return False
        self.notify(done.format(word=word))
        self.post_message(self.Changed())
        self.refresh_bindings()
        return True

    @work(exclusive=True)
    async def _look_up(self, word: str) -> None:
        await asyncio.sleep(SECONDS_BEFORE_LOOKING)
        try:
            task = self._bench.ask(lambda _: list(islice(self._contexts_of(word), MOST_CONTEXTS)))
            self.contexts.show(await result_of(task), 0)
        except InspectorError as problem:
            self.notify(worded(problem), severity="error")

    def _word_cells(self, row: tuple[str, int]) -> list[Cell]:
        word, count = row
        return [word, f"{count:,}", ("▇" * max(1, round(BAR_WIDTH * count / self.words.rows[0][1])), NOTE)]

    def _context_cells(self, context: Context) -> list[Cell]:
        before = keep_end(context.before, max(4, (self.contexts.size.width - 16) // 2))
        return [(str(context.page or ""), MUTED), [before, (context.word, MARKED), context.after]]
