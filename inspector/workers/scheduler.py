"""Runs jobs on documents: a short one inside one worker, a long or slow one across all of them."""

import os
import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from copy import copy
from typing import Any, ParamSpec, Self, TypeVar, cast
from weakref import WeakSet

from inspector.model.errors import WorkerError
from inspector.model.settings import Limits
from inspector.model.source import Source
from inspector.pipeline.runner import Fallback, Job
from inspector.workers.coordinator import resume
from inspector.workers.dispatch import Dispatcher, OnProgress, Outcome, Progress, Ticket
from inspector.workers.handover import PausedJob
from inspector.workers.pool import Pool
from inspector.workers.worker_calls import run_whole_job

__all__ = ["OnProgress", "Outcome", "Progress", "Ticket", "Workers", "usable_cores"]

T = TypeVar("T")
Item = TypeVar("Item")
P = ParamSpec("P")

# Splitting costs a pickling of every page. It pays when cores would idle, or to bound a worker's memory.
MOST_PARTS_IN_ONE_WORKER = 8

_registering = threading.Lock()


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

    def map(
        self,
        step: Callable[[Item], T],
        items: Sequence[Item],
        label: str,
        slow: bool = False,
        failed: Fallback[Item, T] | None = None,
    ) -> list[T]:
        """Only a few items are queued at a time, so that other documents get their turn."""
        results: list[T] = []
        queued: deque[Future[T]] = deque()
        most_queued = self._size + 1 if slow else 2 * self._size
        try:
            while len(results) < len(items):
                self._report(label, len(results), len(items))
                while len(queued) < most_queued and len(results) + len(queued) < len(items):
                    queued.append(self._schedule(step, items[len(results) + len(queued)]))
                try:
                    results.append(self._pool.result(queued.popleft()))
                except WorkerError as problem:
                    if failed is None:
                        raise
                    results.append(failed(items[len(results)], problem))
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
        if self._on_progress and label and total:
            self._on_progress(Progress(self._source, label, done, total))


class Workers(Dispatcher):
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
        return Ticket(self._threads.submit(runner.run, step, source, *args), runner.cancel)

    def run(self, job: Job[T], source: Source, on_progress: OnProgress | None = None) -> T:
        ticket = self.submit(job, source, on_progress)
        try:
            return ticket.future.result()
        finally:
            ticket.cancel()

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._pool.close()

    def _runner(self, source: Source, on_progress: OnProgress | None) -> PoolRunner:
        runner = PoolRunner(self._pool, self.size, source, on_progress)
        with _registering:
            self._runners.add(runner)
            if self._is_cancelled:
                runner.cancel()
        return runner

    def _start(
        self, job: Job[T], source: Source, on_progress: OnProgress | None, is_alone: bool, may_wait: bool
    ) -> Ticket[T | PausedJob[T]]:
        runner = self._runner(source, on_progress)
        most_parts = 1 if is_alone and self.size > 1 else MOST_PARTS_IN_ONE_WORKER

        def run_job() -> T | PausedJob[T]:
            if isinstance(job, PausedJob) and job.is_current(source):
                return cast(T, resume(job, source, runner))
            result: T | PausedJob[T] = runner.run(run_whole_job, job, source, most_parts)
            if isinstance(result, PausedJob) and not (result.is_slow and may_wait):
                return resume(result, source, runner)
            return result

        return Ticket(self._threads.submit(run_job), runner.cancel)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
