"""What the folders hold that is not on the list."""

from textual.app import ComposeResult

from inspector.translation import worded
from inspector.tui.dialogs.dialog import Dialog
from inspector.tui.styled import one_line, paragraphs, styled
from inspector.tui.widgets.prose import Prose
from inspector.tui.wording.file_list import Files
from inspector.workers.passed_over import PassedOver


class PassedOverDialog(Dialog[None]):
    def __init__(self, passed_over: PassedOver) -> None:
        super().__init__(Files.PASSED_OVER_TITLE)
        self._passed_over = passed_over

    def compose_body(self) -> ComposeResult:
        yield Prose(paragraphs(*(styled(one_line(worded(line).strip())) for line in self._passed_over.lines())))
