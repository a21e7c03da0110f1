"""What a repair changed in each file, and what it could not mend."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from inspector.api.workbench.bench import Workbench
from inspector.model.repair import Repair
from inspector.translation import worded
from inspector.tui.dialogs.dialog import Dialog
from inspector.tui.keys import key
from inspector.tui.navigation import ShowFiles
from inspector.tui.styled import GOOD, MUTED, STRONG, WARN, condition_badge, one_line, paragraphs, styled
from inspector.tui.widgets.prose import Prose
from inspector.tui.wording.dialogs import Jobs, Repairing
from inspector.tui.wording.key_labels import Keys

MOST_SHOWN = 200


class RepairsDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [key("o", "list_copies", Keys.LIST_COPIES, show=True)]

    def __init__(self, bench: Workbench, repairs: list[tuple[str, Repair]]) -> None:
        super().__init__(Repairing.RESULTS)
        self._bench = bench
        self._repairs = sorted(repairs, key=lambda each: (not each[1].falls_short, not each[1].path))
        self._copies = [str(done.path) for _, done in repairs if done.path]

    def compose_body(self) -> ComposeResult:
        parts = [_repair_text(name, done) for name, done in self._repairs[:MOST_SHOWN]]
        if others := self._repairs[MOST_SHOWN:]:
            parts.append(styled((Jobs.MORE.format(count=len(others)), MUTED)))
        yield Prose(paragraphs(*parts))

    def on_mount(self) -> None:
        self.app.clear_notifications()  # they would cover what they sum up

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "list_copies" or bool(self._copies)

    def action_list_copies(self) -> None:
        self._bench.add(self._copies)
        self.app.post_message(ShowFiles())


def _repair_text(name: str, done: Repair) -> Content:
    sign = ("! ", WARN) if done.falls_short else ("✓ ", GOOD)
    details = (
        styled((f"• {one_line(worded(detail))}", "" if at < len(done.changes) else WARN))
        for at, detail in enumerate(done.details)
    )
    heading = styled(sign, (one_line(name), STRONG), "  ", condition_badge(done.condition))
    return paragraphs(heading, styled((one_line(worded(done.summary)), MUTED)), *details, gap="\n")
