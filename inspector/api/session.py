"""What every API call shares: settings, passwords and a pool of workers."""

import os
import threading
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from multiprocessing.util import Finalize

from inspector.model.settings import Limits
from inspector.workers.dispatch import Dispatcher
from inspector.workers.scheduler import Workers
from inspector.workers.sources import PathLike

Paths = PathLike | Iterable[PathLike]
Passwords = str | Iterable[str]

_shared: dict[tuple[int, int | None, Limits], Workers] = {}
_lock = threading.Lock()


def shared_workers(jobs: int | None, limits: Limits) -> Workers:
    """Kept until the program ends, so that only the first call pays for starting them."""
    key = os.getpid(), jobs, limits  # a forked child cannot use its parent's
    with _lock:
        if all(process != os.getpid() for process, *_ in _shared):
            # Before the interpreter waits for threads, or multiprocessing for children: both wait for the workers.
            threading._register_atexit(close_workers)  # type: ignore[attr-defined]
            Finalize(None, close_workers, exitpriority=0)
        if key not in _shared:
            _shared[key] = Workers(jobs, limits)
        return _shared[key]


def workers_for(scheduler: str | None, jobs: int | None, limits: Limits) -> AbstractContextManager[Dispatcher]:
    """A connection to the cluster at that address or, without one, the shared workers."""
    if scheduler is None:
        return nullcontext(shared_workers(jobs, limits))
    from inspector.workers.cluster import Cluster

    return Cluster(scheduler, limits)


def close_workers() -> None:
    """Stop the worker processes. The next call starts new ones."""
    with _lock:
        for key in [key for key in _shared if key[0] == os.getpid()]:
            _shared.pop(key).close()


def as_paths(paths: Paths) -> Iterable[PathLike]:
    return [paths] if isinstance(paths, str | os.PathLike) else paths


def as_passwords(passwords: Passwords) -> tuple[str, ...]:
    return (passwords,) if isinstance(passwords, str) else tuple(passwords)
