"""Processes that can be killed, each with a time and a memory limit."""

import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import Any, TypeVar, cast

import pebble

from inspector.model.errors import WorkerError
from inspector.model.settings import MEGABYTE, Limits
from inspector.workers.processes import WorkerContext, WorkerProcess, end_group, prepare_worker, start_server
from inspector.workers.worker_calls import run_step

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
        self._processes: list[WorkerProcess] = []
        self._over_memory: set[int] = set()
        self._pebble = self._new_pebble()
        threading.Thread(target=self._watch, daemon=True).start()

    def schedule(self, step: Callable[..., T], *args: Any, **kwargs: Any) -> Future[T]:
        """Cancelling the future ends the worker that runs it. Read it with `result`."""
        with self._lock:
            if self._closed.is_set():
                raise WorkerError("the workers have been stopped")
            if not self._pebble.active:
                self._pebble = self._new_pebble()
            future = self._pebble.schedule(run_step, (step, args, kwargs), timeout=self._limits.seconds)
            self._pending.add(future)
        future.add_done_callback(self._pending.discard)
        return future

    def result(self, future: Future[T]) -> T:
        try:
            return future.result()
        except TimeoutError:
            limit = f"{self._limits.seconds:g} seconds (limits.seconds)"
            raise WorkerError(f"reading it took more than {limit}") from None
        except pebble.ProcessExpired as death:
            if death.pid in self._over_memory:
                limit = f"{self._limits.memory_mb} MB of memory (limits.memory_mb)"
                raise WorkerError(f"reading it took more than {limit}") from None
            raise WorkerError(f"the process that read it crashed ({_cause(death.exitcode)})") from None
        except BrokenProcessPool:
            raise WorkerError("the worker processes were killed") from None

    def close(self) -> None:
        with self._lock:
            self._closed.set()
        for future in list(self._pending):
            future.cancel()
        self._pebble.stop()
        self._pebble.join()
        for process in self._processes:
            end_group(cast(int, process.pid))

    def _new_pebble(self) -> pebble.ProcessPool:
        def new_process(**arguments: Any) -> WorkerProcess:
            self._processes.append(process := WorkerProcess(**arguments))
            return process

        context: Any = WorkerContext()
        context.Process = new_process
        return pebble.ProcessPool(self._size, initializer=prepare_worker, context=context)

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
    """None once the process has ended."""
    import psutil

    with suppress(psutil.Error):
        memory = psutil.Process(process_id).memory_info()
        return int(memory.rss - getattr(memory, "shared", 0))
    return None


def _cause(exit_code: int) -> str:
    with suppress(ValueError):
        return signal.Signals(-exit_code).name
    return f"exit code {exit_code}"
