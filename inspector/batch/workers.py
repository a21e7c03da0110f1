"""Runs jobs on documents: a short one inside one worker, a long or slow one across all of them."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, ThreadPoolExecutor, wait
from copy import copy
from dataclasses import dataclass
from typing import Any, Generic, ParamSpec, Self, TypeVar, cast
from weakref import WeakSet

from inspector.batch.pool import Pool
from inspector.batch.tasks import Handover, run_whole_job
from inspector.model.errors import InspectorError
from inspector.model.settings import Limits
from inspector.model.source import Source
from inspector.pipeline.runner import Job

T = TypeVar("T")
Item = TypeVar("Item")
P = ParamSpec("P")

# Splitting costs a pickling of every page. It pays when cores would idle, or to bound a worker's memory.
MOST_PARTS_IN_ONE_WORKER = 8
# How many results may wait behind a slow file, for each worker.
LOOKAHEAD = 16

_registering = threading.Lock()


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


class PoolRunner:
    """Sends each step of one job to the pool, and waits for it in the calling thread."""

    def __init__(self, pool: Pool, size: int, source: Source, on_progress: OnProgress | None) -> None:
        self._pool = pool
        self._size = size
        self._source = source
        self._on_progress = on_progress
        self._running: set[Future[Any]] = set()
        self._cancelled = threading.Event()

    def run(self, step: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self._pool.result(self._schedule(step, *args, **kwargs))

    def map(self, step: Callable[[Item], T], items: Sequence[Item], label: str, slow: bool = False) -> list[T]:
        """Only a few items are queued at a time, so that other documents get their turn."""
        results: list[T] = []
        queued: deque[Future[T]] = deque()
        most_queued = self._size + 1 if slow else 2 * self._size
        try:
            while len(results) < len(items):
                self._report(label, len(results), len(items))
                while len(queued) < most_queued and len(results) + len(queued) < len(items):
                    queued.append(self._schedule(step, items[len(results) + len(queued)]))
                results.append(self._pool.result(queued.popleft()))
        finally:
            for future in queued:
                future.cancel()
            self._report(label, len(items), len(items))
        return results

    def cancel(self) -> None:
        self._cancelled.set()
        for future in list(self._running):
            future.cancel()

    def _schedule(self, step: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        if self._cancelled.is_set():
            raise CancelledError
        future = self._pool.schedule(step, *args, **kwargs)
        self._running.add(future)
        future.add_done_callback(self._running.discard)
        if self._cancelled.is_set():
            future.cancel()
        return future

    def _report(self, label: str, done: int, total: int) -> None:
        if self._on_progress and total:
            self._on_progress(Progress(self._source, label, done, total))


@dataclass(frozen=True, eq=False)
class Ticket(Generic[T]):
    """A job that has been handed in. After `cancel`, its future ends in `CancelledError`."""

    future: Future[T]
    _runner: PoolRunner

    def cancel(self) -> None:
        self.future.cancel()
        self._runner.cancel()


class Workers:
    def __init__(self, jobs: int | None = None, limits: Limits | None = None) -> None:
        self.size = jobs or usable_cores()
        self._pool = Pool(self.size, limits or Limits())
        # These threads only wait. A batch uses two for each worker; the rest serve single requests meanwhile.
        self._threads = ThreadPoolExecutor(4 * self.size + 8, "job")
        self._runners: WeakSet[PoolRunner] = WeakSet()
        self._is_cancelled = False

    def scope(self) -> Self:
        """The same workers, for work that is to be cancelled as a whole."""
        scope = copy(self)
        scope._runners, scope._is_cancelled = WeakSet(), False
        return scope

    def cancel(self) -> None:
        """End what was started through this scope, and whatever is started later, with `CancelledError`."""
        with _registering:
            self._is_cancelled = True
            runners = list(self._runners)
        for runner in runners:
            runner.cancel()

    def submit(self, job: Job[T], source: Source, on_progress: OnProgress | None = None) -> Ticket[T]:
        return cast(Ticket[T], self._start(job, source, on_progress, is_alone=True, may_wait=False))

    def call(self, step: Callable[..., T], source: Source, /, *args: Any) -> Ticket[T]:
        """Run `step(source, *args)` in a worker, which keeps the document open for the next call."""
        runner = self._runner(source, None)
        return Ticket(self._threads.submit(runner.run, step, source, *args), runner)

    def run(self, job: Job[T], source: Source, on_progress: OnProgress | None = None) -> T:
        ticket = self.submit(job, source, on_progress)
        try:
            return ticket.future.result()
        finally:
            ticket.cancel()

    def run_all(
        self,
        work: Iterable[tuple[Job[T], Source]],
        on_progress: OnProgress | None = None,
        in_order: bool = True,
    ) -> Iterator[Outcome[T]]:
        """Takes work as it is needed. Out of order, documents that need OCR come after all the others."""
        waiting: deque[tuple[int, Job[T], Source]] = deque()
        running: dict[Future[Any], tuple[Ticket[Any], int, Job[T], Source]] = {}
        finished: dict[int, Outcome[T]] = {}
        feed, next_index = enumerate(work), 0
        upcoming = next(feed, None)
        try:
            while upcoming or waiting or running:
                while upcoming and len(running) < 2 * self.size and len(finished) < LOOKAHEAD * self.size:
                    index, (job, source) = upcoming
                    upcoming = next(feed, None)
                    is_alone = upcoming is None and len(running) < self.size
                    ticket = self._start(job, source, on_progress, is_alone, may_wait=not in_order)
                    running[ticket.future] = ticket, index, job, source
                if not upcoming and not running:
                    yield from self._run_slow(waiting, on_progress)
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    _, index, job, source = running.pop(future)
                    outcome = _outcome(index, source, future)
                    if isinstance(outcome.value, Handover):
                        waiting.append((index, job, source))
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

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._pool.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _runner(self, source: Source, on_progress: OnProgress | None) -> PoolRunner:
        runner = PoolRunner(self._pool, self.size, source, on_progress)
        with _registering:
            self._runners.add(runner)
            if self._is_cancelled:
                runner.cancel()
        return runner

    def _run_slow(
        self, waiting: deque[tuple[int, Job[T], Source]], on_progress: OnProgress | None
    ) -> Iterator[Outcome[T]]:
        slow = sorted(waiting, key=lambda entry: entry[0])
        waiting.clear()
        for outcome in self.run_all([(job, source) for _, job, source in slow], on_progress):
            yield Outcome(slow[outcome.index][0], outcome.source, outcome.value, outcome.error)

    def _start(
        self, job: Job[T], source: Source, on_progress: OnProgress | None, is_alone: bool, may_wait: bool
    ) -> Ticket[T | Handover]:
        runner = self._runner(source, on_progress)
        most_parts = 1 if is_alone and self.size > 1 else MOST_PARTS_IN_ONE_WORKER

        def attend() -> T | Handover:
            result = runner.run(run_whole_job, job, source, most_parts)
            if isinstance(result, Handover) and not (result.is_slow and may_wait):
                return job(source, runner)
            return result

        return Ticket(self._threads.submit(attend), runner)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _outcome(index: int, source: Source, future: Future[T]) -> Outcome[T]:
    try:
        return Outcome(index, source, future.result())
    except InspectorError as problem:
        return Outcome(index, source, error=problem)
