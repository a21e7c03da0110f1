"""Processes that can be killed, each with a time and a memory limit."""

import signal
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import Any, TypeVar, cast

import pebble

from inspector.files.error_log import logged
from inspector.model.errors import InspectorError, WorkerError
from inspector.model.messages import Message
from inspector.model.settings import MEGABYTE, Limits
from inspector.workers.processes import WorkerContext, WorkerProcess, end_group, start_server
from inspector.workers.worker_calls import join_pool, run_step

T = TypeVar("T")

# pebble's threads poll, and closing a pool waits for each of them.
pebble.CONSTS.sleep_unit = 0.02
SECONDS_BETWEEN_MEMORY_READINGS = 0.1


class Pool:
    def __init__(self, size: int, limits: Limits) -> None:
        start_server()
        self._size = size
        self._limits = limits
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._pending: set[Future[Any]] = set()
        self._idle = WorkerContext().RawValue("i", 0)
        self._processes: list[WorkerProcess] = []
        self._over_memory: set[int] = set()
        self._pebble = self._new_pebble()
        threading.Thread(target=self._watch, daemon=True).start()

    def schedule(self, step: Callable[..., T], *args: Any, **kwargs: Any) -> Future[T]:
        """Cancelling the future ends the worker that runs it. Read it with `result`."""
        with self._lock:
            if self._closed.is_set():
                raise WorkerError(Message.of("workers-stopped", "the workers have been stopped"))
            if not self._pebble.active:
                self._pebble = self._new_pebble()
            future = self._pebble.schedule(run_step, (step, args, kwargs), timeout=self._limits.seconds)
            self._pending.add(future)
            self._count_idle()
        future.add_done_callback(self._forget)
        return future

    def result(self, future: Future[T]) -> T:
        try:
            return future.result()
        except TimeoutError:
            template = "reading it took more than {seconds:g} seconds (limits.seconds)"
            raise WorkerError(Message.of("out-of-time", template, seconds=self._limits.seconds)) from None
        except pebble.ProcessExpired as death:
            if death.pid in self._over_memory:
                template = "reading it took more than {megabytes} MB of memory (limits.memory_mb)"
                raise WorkerError(Message.of("over-memory", template, megabytes=self._limits.memory_mb)) from None
            raise crashed(death.exitcode) from None
        except BrokenProcessPool:
            raise WorkerError(Message.of("workers-killed", "the worker processes were killed")) from None
        except (InspectorError, CancelledError):
            raise
        except Exception as problem:  # such as a result that cannot be pickled
            raise logged(problem) from None

    def close(self) -> None:
        with self._lock:
            self._closed.set()
        for future in list(self._pending):
            future.cancel()
        self._pebble.stop()
        self._pebble.join()
        for process in self._processes:
            end_group(cast(int, process.pid))

    def _forget(self, future: Future[Any]) -> None:
        self._pending.discard(future)
        self._count_idle()

    def _count_idle(self) -> None:
        """It needs no lock: a stale count only moves the moment at which a job is shared out."""
        self._idle.value = self._size - len(self._pending)

    def _new_pebble(self) -> pebble.ProcessPool:
        def new_process(**arguments: Any) -> WorkerProcess:
            self._processes.append(process := WorkerProcess(**arguments))
            return process

        context: Any = WorkerContext()
        context.Process = new_process
        return pebble.ProcessPool(self._size, initializer=join_pool, initargs=(self._idle,), context=context)

    def _watch(self) -> None:
        """Resource limits do not exist on Windows and are ignored on macOS, so we read the memory in use."""
        while not self._closed.wait(SECONDS_BETWEEN_MEMORY_READINGS):
            for process in list(self._processes):
                if process.pid is None:
                    continue
                memory = _memory_of(process.pid)
                if memory is None or memory > self._limits.memory_mb * MEGABYTE:
                    if memory:
                        self._over_memory.add(process.pid)
                    end_group(process.pid)
                    self._processes.remove(process)


def _memory_of(process_id: int) -> int | None:
    """Its own memory, without the pages of mapped files. None once the process has ended."""
    import psutil

    with suppress(psutil.Error):
        memory = psutil.Process(process_id).memory_info()
        if private := getattr(memory, "private", 0):  # Windows, where it includes what is reserved and never touched
            return int(min(memory.rss, private))
        return int(memory.rss - getattr(memory, "shared", 0))
    return None


def crashed(exit_code: int) -> WorkerError:
    """The error for a process that ended without an answer."""
    try:
        cause = Message.verbatim(signal.Signals(-exit_code).name)
    except ValueError:
        cause = Message.of("exit-code", "exit code {number}", number=exit_code)
    return WorkerError(Message.of("worker-crashed", "the process that read it crashed ({cause})", cause=cause))
