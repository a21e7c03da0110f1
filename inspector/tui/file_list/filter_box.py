"""The line in which the filter is typed. It shows only while there is one."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Input, Static

from inspector.tui.keys import key
from inspector.tui.wording.file_list import Files
from inspector.tui.wording.key_labels import Keys


class FilterInput(Input):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "submit", Keys.KEEP_FILTER, show=True),
        key("escape", "screen.clear", Keys.DROP_FILTER, show=True),
        Binding("down,up", "submit", show=False),
    ]


class FilterBox(Horizontal):
    def __init__(self, hint: str) -> None:
        super().__init__()
        self.input = FilterInput(placeholder=hint, compact=True, select_on_focus=False)
        self._tally = Static(id="tally")
        self.display = False

    def compose(self) -> ComposeResult:
        yield Static("/", id="slash")
        yield self.input
        yield self._tally

    def open(self) -> None:
        self.display = True
        self.screen.set_focus(self.input)  # at once, or the next letters typed would act as commands

    def set_query(self, query: str) -> None:
        self.input.value, self.display = query, bool(query)

    def tally(self, shown: int, total: int) -> None:
        self._tally.update(Files.MATCHES.format(shown=shown, total=total), layout=False)
