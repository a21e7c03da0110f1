"""What a repair changed in each file, and what it could not mend."""

from textual.app import ComposeResult

from inspector.model.repair import Repair
from inspector.tui.dialogs.dialog import Dialog
from inspector.tui.styled import one_line, paragraphs, styled
from inspector.tui.widgets.prose import Prose
from inspector.tui.wording.dialogs import Jobs, Repairing

MOST_SHOWN = 200


class RepairsDialog(Dialog[None]):
    def __init__(self, repairs: list[tuple[str, Repair]]) -> None:
        super().__init__(Repairing.RESULTS)
        self._repairs = sorted(repairs, key=lambda each: (not each[1].falls_short, not each[1].path))

    def compose_body(self) -> ComposeResult:
        lines = []
        for name, done in self._repairs[:MOST_SHOWN]:
            lines += [f"{name}: {done.summary}", *(f"• {detail}" for detail in done.details)]
        if others := self._repairs[MOST_SHOWN:]:
            lines.append(Jobs.MORE.format(len(others)))
        yield Prose(paragraphs(*(styled(one_line(line)) for line in lines)))
