"""Starts worker processes quickly, without the caller's `__main__`, and ties their lives to ours."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import context
from types import ModuleType
from typing import Any

# Reading makes millions of short-lived containers and next to no cycles.
ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000
# A socket's path has at most 103 bytes on macOS, and multiprocessing adds up to 36.
LONGEST_SOCKET_FOLDER = 64
# One thread each: the workers are the parallelism. onnxruntime would otherwise send telemetry.
WORKER_ENVIRONMENT = {
    "OMP_NUM_THREADS": "1",
    "OMP_THREAD_LIMIT": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "ORT_DISABLE_TELEMETRY": "1",
}

if sys.platform == "win32":
    _Process = context.SpawnProcess
    _Context = context.SpawnContext
else:
    _Process = context.ForkServerProcess
    _Context = context.ForkServerContext

_starting = threading.Lock()


class WorkerProcess(_Process):
    def start(self) -> None:
        # A daemon, such as a Dask worker, may have no children, lest it orphan them. Ours end with their parent.
        parent = multiprocessing.current_process()
        with _starting, _main_hidden(), _safe_path():
            was_daemon, parent.daemon = parent.daemon, False
            try:
                super().start()
            finally:
                parent.daemon = was_daemon


class WorkerContext(_Context):
    Process = WorkerProcess


def start_server() -> None:
    """Begin loading the workers' libraries now, beside whatever the caller does next.

    The app must call this before Textual replaces the standard streams.
    """
    if sys.platform != "win32":
        from multiprocessing import forkserver

        with _starting, _main_hidden(), _safe_path(), _interrupts_held():
            _make_socket_folder()
            forkserver.set_forkserver_preload(["inspector.workers.preload"])
            forkserver.ensure_running()


def _make_socket_folder() -> None:
    """multiprocessing makes it once, among the temporary files, however long their path is."""
    import tempfile
    from multiprocessing import util

    if len(os.fsencode(usual := tempfile.gettempdir())) > LONGEST_SOCKET_FOLDER:
        tempfile.tempdir = "/tmp"
        try:
            util.get_temp_dir()
        finally:
            tempfile.tempdir = usual


def _forget_server() -> None:
    """A forked child would otherwise wait on its parent's fork server, and must start its own."""
    global _starting  # another thread may have held it
    _starting = threading.Lock()
    if forkserver := sys.modules.get("multiprocessing.forkserver"):
        server = forkserver._forkserver
        if server._forkserver_pid:
            os.close(server._forkserver_alive_fd)
            server.__init__()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_forget_server)


def stop_server() -> None:
    """End the fork server. Only for a program that is about to exit and has closed its pools."""
    if sys.platform != "win32" and not multiprocessing.active_children():
        from multiprocessing import forkserver

        server: Any = forkserver._forkserver
        if server._forkserver_pid:
            with suppress(OSError):
                os.kill(server._forkserver_pid, signal.SIGKILL)  # it holds nothing, and tidying up takes it 60 ms
                server._stop()


def prepare_worker() -> None:
    os.environ.update(WORKER_ENVIRONMENT)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Libraries and rule packs may print; stdout is for results, and the app owns the terminal.
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for descriptor in (1,) if os.environ.get("INSPECTOR_DEBUG") else (1, 2):
        os.dup2(nowhere, descriptor)
    gc.freeze()
    gc.enable()
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    if sys.platform != "win32":
        os.setpgid(0, 0)  # so that the programs it starts can be ended with it
        signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a handler could not interrupt a hang inside C
    threading.Thread(target=_end_with_parent, daemon=True).start()


def end_group(worker_id: int) -> None:
    """End a worker and any program that it started."""
    with suppress(OSError):
        if sys.platform == "win32":
            os.kill(worker_id, signal.SIGTERM)
        else:
            os.killpg(worker_id, signal.SIGKILL)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        end_group(os.getpid())


@contextmanager
def _main_hidden() -> Iterator[None]:
    """multiprocessing runs the main script again in each child, unless it cannot tell which file that is."""
    main = sys.modules["__main__"]

    class Nameless(ModuleType):
        def __getattr__(self, name: str) -> Any:
            if name == "__file__":
                raise AttributeError(name)
            return getattr(main, name)

    sys.modules["__main__"] = Nameless("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


@contextmanager
def _safe_path() -> Iterator[None]:
    """Python would let a child import from the working directory, where a stray `random.py` may lie among the PDFs."""
    before = os.environ.get("PYTHONSAFEPATH")
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        if before is None:
            del os.environ["PYTHONSAFEPATH"]
        else:
            os.environ["PYTHONSAFEPATH"] = before


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """The server inherits the mask, so Ctrl-C cannot make it print a traceback while it imports."""
    if sys.platform != "win32":
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # it would clear the mask
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
