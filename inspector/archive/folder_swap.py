"""Puts a folder that was built aside in a book's place, so that a kill at any moment leaves the old or the new."""

import ctypes
import os
import shutil
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from inspector.archive.events import Event
from inspector.archive.record import PENDING_FILE, append, append_missing, event_lines, swapped_events
from inspector.archive.tree import WORK, folder_names, list_files
from inspector.files.folders import make_output_folder
from inspector.files.names import folded
from inspector.files.writing import flush, flush_all, patiently, unwritable
from inspector.model.errors import InspectorError
from inspector.model.messages import Message

# Books share these locks, so that there is no file for each and writers still seldom meet.
LOCKS = 64
SECONDS_TO_WAIT = 120
NEW, OLD = "new", "old"
CURRENT_FOLDER = -100  # AT_FDCWD
EXCHANGE = 2  # RENAME_EXCHANGE on Linux, RENAME_SWAP on macOS


@contextmanager
def locked(root: Path, *doc_ids: str) -> Iterator[None]:
    """Locks these books against other writers. The system frees the lock of a process that dies."""
    from filelock import Timeout

    make_output_folder(root)
    with ExitStack() as stack:
        try:
            (root / WORK).mkdir(exist_ok=True)
            for lock in sorted(set(map(_lock_name, doc_ids))):
                stack.enter_context(_holding(root, lock, SECONDS_TO_WAIT))
        except Timeout:
            raise InspectorError(
                Message.of(
                    "book-locked", "another program is still changing {doc_id}: try again later", doc_id=doc_ids[0]
                )
            ) from None
        except OSError as problem:
            raise unwritable(root, problem) from None
        yield


def recover(root: Path) -> None:
    """Clear up after writers that were killed. A library that is read-only, or in use, is left as it is."""
    work_folders = folder_names(root / WORK) if os.path.isdir(root / WORK) else []  # noqa: PTH112 (pathlib may raise)
    for lock in {name.partition("-")[0] for name in work_folders}:
        with suppress(OSError), _holding(root, lock, 0):
            pass


@contextmanager
def staging(folder: Path, events: Sequence[Event] = ()) -> Iterator[Path]:
    """An empty folder in which to build what `swap` will put in the place of `folder`. Needs its lock.

    The events enter the library's record if the swap takes place, even if this process is killed just after it.
    """
    work = folder.parent / WORK / f"{_lock_name(folder.name)}-{os.urandom(4).hex()}"
    try:
        (work / NEW).mkdir(parents=True)
        (work / PENDING_FILE).write_bytes(event_lines(events))
        flush_all([work / PENDING_FILE, work, work.parent])
        yield work / NEW
    finally:
        _settle(work, append)


def swap(staged: Path, old: Path, new: Path | None) -> None:
    """Puts `staged` at `new`, in place of `old`. They differ when the ID changes; None removes the book."""
    if old == new and old.exists() and _exchange(staged, old):
        return
    if old.exists():
        (aside := staged.with_name(OLD)).mkdir()
        try:
            patiently(lambda: old.rename(aside / old.name))
        except PermissionError as problem:
            raise unwritable(_held_file(old), problem) from None
    patiently(lambda: staged.rename(new or staged.with_name("gone")))


@contextmanager
def _holding(root: Path, lock: str, seconds: float) -> Iterator[None]:
    from filelock import FileLock

    with FileLock(root / WORK / f"{lock}.lock", timeout=seconds):
        for name in folder_names(root / WORK):
            if name.startswith(f"{lock}-"):
                _settle(root / WORK / name, append_missing)
        yield


def _settle(work: Path, record: Callable[[Path, Sequence[Event]], None]) -> None:
    """Deletes a work folder. If the new book is still in it, the swap is unfinished and the old one goes back."""
    if (work / NEW).exists():
        for name in folder_names(work / OLD):
            (work / OLD / name).rename(work.parent.parent / name)
    with suppress(OSError):  # on a full disk the events wait here, where readers of the record find them too
        flush(root := work.parent.parent)
        record(root, swapped_events(work / PENDING_FILE))
        shutil.rmtree(work, ignore_errors=True)


def _lock_name(doc_id: str) -> str:
    return f"{zlib.crc32(ascii(folded(doc_id)).encode()) % LOCKS:02}"


def _exchange(first: Path, second: Path) -> bool:
    """Swap two folders in one step, where the system can. Elsewhere it takes two, which `_settle` makes safe."""
    if sys.platform == "win32":
        return False
    libc, a, b = ctypes.CDLL(None), os.fsencode(first), os.fsencode(second)
    if hasattr(libc, "renameat2"):
        return not libc.renameat2(CURRENT_FOLDER, a, CURRENT_FOLDER, b, EXCHANGE)
    return hasattr(libc, "renamex_np") and not libc.renamex_np(a, b, EXCHANGE)


def _held_file(folder: Path) -> Path:
    """Finds the open file: Windows moves no folder with an open file in it, and does not say which."""
    for path in (Path(path) for path, _ in list_files(folder).values()):
        try:
            path.rename(path)
        except OSError:
            return path
    return folder
