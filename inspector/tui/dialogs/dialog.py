"""The frame that every dialog has."""

from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen

from inspector.tui.keys import key
from inspector.tui.styled import one_line, styled
from inspector.tui.widgets.key_bar import KeyBar
from inspector.tui.wording.key_labels import Keys

T = TypeVar("T")


class Dialog(ModalScreen[T | None]):
    """Gives None when it is closed without an answer."""

    BINDINGS: ClassVar[list[BindingType]] = [key("escape", "close", Keys.CLOSE, show=True)]

    def __init__(self, heading: str) -> None:
        super().__init__()
        self._heading = heading

    def compose(self) -> ComposeResult:
        with Vertical(id="frame") as frame:
            frame.border_title = styled(one_line(self._heading))
            yield from self.compose_body()
            yield KeyBar()

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def action_close(self) -> None:
        self.answer(None)

    def answer(self, result: T | None) -> None:
        if self.is_active:  # a second key may arrive before it has gone
            self.dismiss(result)
