"""Work that runs in a thread while the screen stays alive, and the queue of long jobs."""

import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from enum import StrEnum
from typing import Any, Generic, TypeVar

from inspector.files.error_log import logged
from inspector.model.errors import InspectorError
from inspector.model.source import Source
from inspector.translation import worded
from inspector.workers.scheduler import Progress, Workers

T = TypeVar("T")

# Workers start, and finish their first pages together, so an earlier pace says little.
LEAST_DONE_FOR_AN_ESTIMATE = 4


class State(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    WITHHELD = "withheld"  # nothing went wrong, but some files need a person's consent
    CANCELLED = "cancelled"


class Task(Generic[T]):
    """`work` is given the task, for its `workers` and to tell how far it has come."""

    def __init__(self, work: Callable[["Task[T]"], T], workers: Workers, kind: str = "", total: int = 1) -> None:
        self.kind = kind
        self.subject = ""  # the file's name, where there is only one
        self.target = ""  # where the results go
        self.total = total
        self.done = 0
        self.stage: Progress | None = None
        self.failures: list[tuple[str, str]] = []  # file and cause
        self.withheld: list[tuple[str, str]] = []  # file and what it needs consent for
        self.state = State.QUEUED
        self.workers = workers.scope()
        self.future: Future[T] = Future()
        self._work = work
        self._stage_starts: dict[Source, float] = {}
        self.minutes_left = 0  # of the stage; 0 when that is unknown or short

    @property
    def is_over(self) -> bool:
        return self.state not in (State.QUEUED, State.RUNNING)

    def on_progress(self, progress: Progress) -> None:
        now, left = time.monotonic(), progress.total - progress.done
        spent = now - self._stage_starts.setdefault(progress.source, now)
        is_paced = progress.done >= LEAST_DONE_FOR_AN_ESTIMATE
        self.minutes_left = round(spent / progress.done * left / 60) if is_paced else 0
        self.stage = progress if left else None
        if not left:
            self._stage_starts.pop(progress.source, None)

    def advance(self, name: str = "", error: InspectorError | None = None) -> None:
        self.done += 1
        if error:
            self.failures.append((name, worded(error)))

    def start(self) -> "Task[T]":
        threading.Thread(target=self.run, daemon=True).start()
        return self

    def run(self) -> None:
        if not self.future.set_running_or_notify_cancel():
            return
        self.state = State.RUNNING
        try:
            result = self._work(self)
        except CancelledError as cancelled:
            self.state = State.CANCELLED
            self.future.set_exception(cancelled)
        except Exception as problem:  # a fault of ours must end this task, not the app
            error = problem if isinstance(problem, InspectorError) else logged(problem)
            self.failures.append((self.subject, worded(error)))
            self.state = State.FAILED
            self.future.set_exception(error)
        else:
            self.state = State.FAILED if self.failures else State.WITHHELD if self.withheld else State.DONE
            self.future.set_result(result)
        self.stage = None

    def cancel(self) -> None:
        if self.future.cancel():
            self.state = State.CANCELLED
        self.workers.cancel()


class JobQueue:
    """One job at a time, since each uses every core. Finished jobs stay, so that their failures can be read."""

    def __init__(self) -> None:
        self.jobs: list[Task[Any]] = []
        self._waiting: deque[Task[Any]] = deque()
        self._turn = threading.Lock()

    @property
    def unfinished(self) -> list[Task[Any]]:
        return [job for job in self.jobs if not job.is_over]

    def add(self, job: Task[T]) -> Task[T]:
        self.jobs.append(job)
        self._waiting.append(job)
        # Not a daemon: a book that is being moved into place gets there before the program ends.
        threading.Thread(target=self._run_next).start()
        return job

    def _run_next(self) -> None:
        with self._turn:
            self._waiting.popleft().run()
