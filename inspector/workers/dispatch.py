"""Feeds a batch to whatever runs its jobs, with only a few in flight at a time."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from dataclasses import dataclass
from typing import Any, Generic, Self, TypeVar, cast

from inspector.files.error_log import logged
from inspector.model.errors import InspectorError
from inspector.model.settings import MEGABYTE
from inspector.model.source import Source
from inspector.pipeline.runner import Job
from inspector.workers.handover import PausedJob

T = TypeVar("T")

# How many results may wait behind a slow file, for each worker.
LOOKAHEAD = 16
# Jobs that wait for OCR keep what they have read. Past this much, the next ones go on at once.
MOST_WAITING_BYTES = 256 * MEGABYTE


@dataclass(frozen=True)
class Progress:
    """How far one stage of a long document has come."""

    source: Source
    label: str
    done: int
    total: int


OnProgress = Callable[[Progress], None]


@dataclass(frozen=True)
class Outcome(Generic[T]):
    index: int  # place in the input
    source: Source
    value: T | None = None
    error: InspectorError | None = None

    def result(self) -> T:
        if self.error:
            raise self.error
        return cast(T, self.value)


@dataclass(frozen=True, eq=False)
class Ticket(Generic[T]):
    """A job that has been handed in. After `cancel`, its future ends in `CancelledError`."""

    future: Future[T]
    _interrupt: Callable[[], object]

    def cancel(self) -> None:
        self.future.cancel()
        self._interrupt()


class Dispatcher(ABC):
    size: int  # how many jobs can run at once

    def run_all(
        self,
        work: Iterable[tuple[Job[T], Source]],
        on_progress: OnProgress | None = None,
        in_order: bool = True,
    ) -> Iterator[Outcome[T]]:
        """Takes work as it is needed. Out of order, documents that need OCR come after all the others."""
        waiting: deque[tuple[int, Job[T], Source]] = deque()
        running: dict[Future[Any], tuple[Ticket[Any], int, Source]] = {}
        finished: dict[int, Outcome[T]] = {}
        feed, next_index, waiting_bytes = enumerate(work), 0, 0
        upcoming = next(feed, None)
        try:
            while upcoming or waiting or running:
                while upcoming and len(running) < 2 * self.size and len(finished) < LOOKAHEAD * self.size:
                    index, (job, source) = upcoming
                    upcoming = next(feed, None)
                    is_alone = upcoming is None and len(running) < self.size
                    may_wait = not in_order and waiting_bytes < MOST_WAITING_BYTES
                    ticket = self._start(job, source, on_progress, is_alone, may_wait)
                    running[ticket.future] = ticket, index, source
                if not upcoming and not running:
                    yield from self._run_slow(waiting, on_progress)
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    _, index, source = running.pop(future)
                    outcome = _outcome(index, source, future)
                    if isinstance(outcome.value, PausedJob):
                        waiting.append((index, outcome.value, source))
                        waiting_bytes += len(outcome.value.results)
                    elif in_order:
                        finished[index] = outcome
                    else:
                        yield outcome
                while next_index in finished:
                    yield finished.pop(next_index)
                    next_index += 1
        finally:
            for ticket, *_ in running.values():
                ticket.cancel()

    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @abstractmethod
    def _start(
        self, job: Job[T], source: Source, on_progress: OnProgress | None, is_alone: bool, may_wait: bool
    ) -> Ticket[T | PausedJob[T]]:
        """`is_alone`: no other job needs the cores. `may_wait`: a slow job may come back paused, to end last."""

    def _run_slow(
        self, waiting: deque[tuple[int, Job[T], Source]], on_progress: OnProgress | None
    ) -> Iterator[Outcome[T]]:
        slow = sorted(waiting, key=lambda entry: entry[0])
        waiting.clear()
        for outcome in self.run_all([(job, source) for _, job, source in slow], on_progress):
            yield Outcome(slow[outcome.index][0], outcome.source, outcome.value, outcome.error)


def _outcome(index: int, source: Source, future: Future[T]) -> Outcome[T]:
    try:
        return Outcome(index, source, future.result())
    except InspectorError as problem:
        return Outcome(index, source, error=problem)
    except CancelledError:
        raise
    except Exception as problem:
        return Outcome(index, source, error=logged(problem))
