"""Every job of this run, with the failures of the highlighted one."""

from itertools import islice
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from inspector.api.workbench.tasks import JobQueue, State, Task
from inspector.tui.dialogs.dialog import Dialog
from inspector.tui.keys import key
from inspector.tui.styled import BAD, GOOD, MUTED, NOTE, STRONG, WARN, one_line, paragraphs, styled
from inspector.tui.waiting import SECONDS_BETWEEN_LOOKS
from inspector.tui.widgets.cells import Cell, columns
from inspector.tui.widgets.job_line import progress, title
from inspector.tui.widgets.prose import Prose
from inspector.tui.widgets.row_table import RowTable
from inspector.tui.wording.dialogs import Jobs
from inspector.tui.wording.key_labels import Keys

# Laying out more would hold up the screen.
MOST_FAILURES = 300
STATE_STYLES = {State.RUNNING: NOTE, State.DONE: GOOD, State.FAILED: BAD, State.WITHHELD: WARN}


class JobsDialog(Dialog[None]):
    BINDINGS: ClassVar[list[BindingType]] = [key("x,delete", "cancel", Keys.CANCEL_JOB, show=True)]

    def __init__(self, queue: JobQueue) -> None:
        super().__init__(Jobs.TITLE)
        self._queue = queue
        self._table = RowTable(columns(Jobs.COLUMNS, "10+1", "34", "10"), _cells)
        self._details = Prose(None if queue.jobs else styled((Jobs.NONE, MUTED)), id="explanation")

    def compose_body(self) -> ComposeResult:
        yield self._table
        yield self._details

    def on_mount(self) -> None:
        self.app.clear_notifications()  # they would cover what they sum up
        self._follow_queue()
        self.set_interval(SECONDS_BETWEEN_LOOKS, self._follow_queue)

    def _follow_queue(self) -> None:
        """A job may be queued after the dialog has opened."""
        jobs = self._queue.jobs[::-1]
        chosen = self._table.highlighted or next(iter(self._queue.unfinished), None)
        self._table.show(jobs, jobs.index(chosen) if chosen in jobs else 0)
        self.on_row_table_highlighted()

    def action_cancel(self) -> None:
        if job := self._table.highlighted:
            job.cancel()

    def on_row_table_highlighted(self) -> None:
        self._table.refresh()
        if job := self._table.highlighted:
            target = styled((Jobs.TARGET.format(folder=one_line(job.target)), MUTED))
            causes = (
                styled((f"{sign} {one_line(name)}\n", STRONG), (one_line(why), style))
                for sign, style, listed in (("✗", BAD, job.failures), ("?", WARN, job.withheld))
                for name, why in listed
            )
            failures = list(islice(causes, MOST_FAILURES))
            more = len(job.failures) + len(job.withheld) - len(failures)
            failures += [styled((Jobs.MORE.format(count=more), MUTED))] if more > 0 else []
            self._details.show(paragraphs(target, *failures, gap="\n"))


def _cells(job: Task[Any]) -> list[Cell]:
    return [title(job), progress(job), (Jobs.STATES[job.state], STATE_STYLES.get(job.state, MUTED))]
