"""One line about the job that is running, or the last that failed."""

from typing import Any

from textual.content import Content
from textual.widgets import Static

from inspector.api.workbench.tasks import JobQueue, State, Task
from inspector.translation import worded
from inspector.tui.styled import BAD, MUTED, meter, one_line, styled
from inspector.tui.waiting import SECONDS_BETWEEN_LOOKS
from inspector.tui.wording.dialogs import Jobs
from inspector.tui.wording.document import Tabs

METER_WIDTH = 12


class JobLine(Static):
    def __init__(self, queue: JobQueue) -> None:
        super().__init__()
        self._queue = queue
        self._line = Content()
        self.display = False

    def on_mount(self) -> None:
        self.set_interval(SECONDS_BETWEEN_LOOKS, self._look)

    def _look(self) -> None:
        line = Content()
        if unfinished := self._queue.unfinished:
            job, *later = unfinished
            hint = Jobs.LINE_HINT_QUEUED.format(count=len(later)) if later else Jobs.LINE_HINT
            line = styled(
                meter(share_done(job), METER_WIDTH), " ", progress(job), "  ", (hint, MUTED), "  ", title(job)
            )
        elif self._queue.jobs and (job := self._queue.jobs[-1]).state is State.FAILED:
            line = styled((Jobs.LINE_FAILED.format(count=len(job.failures)), BAD), "  ", title(job))
        if not line.is_same(self._line):
            self._line, self.display = line, bool(line)
            self.update(line, layout=False)


def title(job: Task[Any]) -> str:
    return Jobs.TITLES[job.kind].format(subject=one_line(job.subject) or Jobs.FILES.format(count=job.total))


def progress(job: Task[Any]) -> str:
    return " · ".join(filter(None, [f"{job.done:,}/{job.total:,}", stage_of(job)]))


def stage_of(task: Task[Any]) -> str:
    if not (stage := task.stage):
        return ""
    label = worded(stage.label)
    said = Jobs.STAGE.format(stage=label[0].upper() + label[1:], done=stage.done, total=stage.total)
    return said + (Jobs.MINUTES_LEFT.format(minutes=task.minutes_left) if task.minutes_left else "")


def progress_of(task: Task[Any]) -> str:
    return stage_of(task) or Tabs.READING


def share_done(job: Task[Any]) -> float:
    stage = job.stage
    return (job.done + (stage.done / stage.total if stage else 0)) / max(1, job.total)
