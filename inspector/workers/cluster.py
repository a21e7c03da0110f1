"""Runs the same jobs on a Dask cluster."""

import logging
import pickle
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
from inspector.translation import worded
from inspector.workers.dispatch import Dispatcher, OnProgress, Ticket
from inspector.workers.handover import PausedJob
from inspector.workers.portable import pack
from inspector.workers.scheduler import Workers

T = TypeVar("T")

SECONDS_TO_WAIT_FOR_A_WORKER = 60
SECONDS_BETWEEN_THREAD_COUNTS = 5
DESERTED = Message.of(
    "cluster-deserted", "the cluster has no workers left: what was done is kept, so start one and run the command again"
)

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
        self._closed = threading.Event()
        self._pending: set[Future[Any]] = set()
        self._is_deserted = False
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
        threading.Thread(target=self._watch, args=[address], daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        self._client.close()

    def _count_threads(self) -> int:
        """`size` is twice as many, so that a worker is not idle while its result and next task travel."""
        threads: int = sum(self._client.nthreads().values())
        self.size = 2 * max(1, threads)
        return threads

    def _watch(self, address: str) -> None:
        """Follows the cluster's size. Dask would keep our tasks for ever once its last worker has gone."""
        empty_since = None
        while not self._closed.wait(SECONDS_BETWEEN_THREAD_COUNTS):
            with suppress(Exception):  # the tasks themselves report a lost scheduler
                if self._count_threads():
                    empty_since = None
                elif empty_since is None:
                    empty_since = time.monotonic()
                    template = "the scheduler at {address} has lost its last worker: waiting {seconds:g} seconds"
                    notice = Message.of("workers-gone", template, address=address, seconds=SECONDS_TO_WAIT_FOR_A_WORKER)
                    logging.getLogger(__name__).warning("%s", worded(notice))
                elif time.monotonic() - empty_since > SECONDS_TO_WAIT_FOR_A_WORKER:
                    self._is_deserted = True
                    for local in list(self._pending):
                        with suppress(InvalidStateError):
                            local.set_exception(UsageError(DESERTED))

    def _start(
        self, job: Job[T], source: Source, on_progress: OnProgress | None, is_alone: bool, may_wait: bool
    ) -> Ticket[T | PausedJob[T]]:
        if self._is_deserted:
            raise UsageError(DESERTED)
        task = pack((job, source))
        try:
            remote = self._client.submit(_run_in_pool, task, self._limits, pure=False)
        except Exception as problem:  # Dask raises errors of any type once its client has closed
            if self._client.status == "running":
                template = "the scheduler takes no more work: {cause}"
                raise UsageError(Message.of("scheduler-refuses", template, cause=str(problem))) from None
            template = "lost the scheduler: what was done is kept, so run the command again"
            raise UsageError(Message.of("scheduler-lost", template)) from None
        local: Future[T | PausedJob[T]] = Future()
        self._pending.add(local)
        local.add_done_callback(self._pending.discard)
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


def _run_in_pool(task: bytes, limits: Limits) -> object:
    """A crash would end the whole Dask worker with its results, so the document is read in a pool inside it."""
    from distributed import get_worker

    with _making_pool:
        if limits not in _pools:
            _pools[limits] = Workers(get_worker().state.nthreads, limits)
    try:
        return _pools[limits].run(*pickle.loads(task))
    except InspectorError as problem:
        return problem  # a result to us, and nothing for Dask to log
