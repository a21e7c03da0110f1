"""Runs the same jobs on a Dask cluster."""

import threading
import time
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from typing import Any, TypeVar

from inspector.model.errors import InspectorError, UsageError, WorkerError, missing_extra
from inspector.model.messages import Message
from inspector.model.settings import Limits
from inspector.model.source import Source
from inspector.pipeline.runner import Job
from inspector.workers.dispatch import Dispatcher, OnProgress, Ticket
from inspector.workers.handover import PausedJob
from inspector.workers.scheduler import Workers

T = TypeVar("T")

SECONDS_TO_WAIT_FOR_A_WORKER = 60
SECONDS_BETWEEN_THREAD_COUNTS = 10

_pools: dict[Limits, Workers] = {}
_making_pool = threading.Lock()


class Cluster(Dispatcher):
    """Each Dask worker fetches its own input, so local paths must be the same on all of them."""

    def __init__(self, address: str, limits: Limits) -> None:
        try:
            import distributed
        except ImportError:
            raise missing_extra("--scheduler") from None
        self._limits = limits
        # A client that fails to connect must be closed too, or it hangs the program as it is collected at exit.
        self._client = distributed.Client.__new__(distributed.Client)
        try:
            distributed.Client.__init__(self._client, address, set_as_default=False)
        except (OSError, ValueError, RuntimeError, TypeError) as problem:
            with suppress(AttributeError):  # it failed before it had anything to close
                self.close()
            template = "cannot reach the scheduler at {address}: {cause}"
            raise UsageError(Message.of("scheduler-away", template, address=address, cause=str(problem))) from None
        try:
            self._client.wait_for_workers(1, timeout=SECONDS_TO_WAIT_FOR_A_WORKER)
        except TimeoutError:
            self.close()
            template = "the scheduler at {address} has no workers"
            raise UsageError(Message.of("scheduler-empty", template, address=address)) from None
        self._count_threads()

    def close(self) -> None:
        self._client.close()

    def _count_threads(self) -> None:
        """Twice their threads, so that a worker is not idle while its result and next task travel."""
        self.size = 2 * max(1, sum(self._client.nthreads().values()))
        self._counted_at = time.monotonic()

    def _start(
        self, job: Job[T], source: Source, on_progress: OnProgress | None, is_alone: bool, may_wait: bool
    ) -> Ticket[T | PausedJob[T]]:
        try:
            if time.monotonic() - self._counted_at > SECONDS_BETWEEN_THREAD_COUNTS:
                self._count_threads()
            remote = self._client.submit(_run_in_pool, job, source, self._limits, pure=False)
        except Exception as problem:  # Dask raises errors of any type once its client has closed
            if self._client.status == "running":
                template = "the scheduler takes no more work: {cause}"
                raise UsageError(Message.of("scheduler-refuses", template, cause=str(problem))) from None
            template = "lost the scheduler: what was done is kept, so run the command again"
            raise UsageError(Message.of("scheduler-lost", template)) from None
        local: Future[T | PausedJob[T]] = Future()
        remote.add_done_callback(lambda _: _settle(local, remote))
        return Ticket(local, remote.release)


def _settle(local: Future[Any], remote: Any) -> None:
    try:
        result = remote.result()
    except BaseException as problem:  # a cancelled task's error is no Exception
        cause = f"{type(problem).__name__}: {problem}"
        result = WorkerError(Message.of("task-lost", "the cluster lost the task: {cause}", cause=cause))
    remote.release()
    with suppress(InvalidStateError):  # it was cancelled meanwhile
        (local.set_exception if isinstance(result, InspectorError) else local.set_result)(result)


def _run_in_pool(job: Job[T], source: Source, limits: Limits) -> T | InspectorError:
    """A crash would end the whole Dask worker with its results, so the document is read in a pool inside it."""
    from distributed import get_worker

    with _making_pool:
        if limits not in _pools:
            _pools[limits] = Workers(get_worker().state.nthreads, limits)
    try:
        return _pools[limits].run(job, source)
    except InspectorError as problem:
        return problem  # a result to us, and nothing for Dask to log
