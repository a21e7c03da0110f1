"""A pane of text that scrolls."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content

from inspector.tui.widgets.wrapped import Wrapped


class Prose(VerticalScroll):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("j", "scroll_down", show=False),
        Binding("k", "scroll_up", show=False),
    ]

    def __init__(self, content: Content | None = None, id: str | None = None, can_focus: bool = True) -> None:
        super().__init__(id=id, can_focus=can_focus)
        self._body = Wrapped(content)

    def compose(self) -> ComposeResult:
        yield self._body

    def show(self, content: Content, keeps_place: bool = False) -> None:
        if not content.is_same(self._body.text):
            self._body.show(content)
            if not keeps_place:
                self.scroll_home(animate=False)
