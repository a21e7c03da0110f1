"""Writes that leave a file wholly old or wholly new."""

import os
import re
import shutil
import socket
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO, TypeVar

from inspector.model.errors import InspectorError
from inspector.model.messages import Message
from inspector.model.source import display_name

T = TypeVar("T")

# Excel and sync clients hold files open on Windows; a sync client lets go within about a second.
PAUSES_WHILE_HELD = (0.05, 0.2, 0.5, 1.0)
# A draft's name tells which computer and process write it. Earlier releases' drafts do not.
DRAFT = re.compile(r"\.[0-9a-f]{12}(?:-([0-9a-f]{8})-(\d{1,9}))?\.part")
# No writer leaves its draft untouched for a day.
SECONDS_TO_ABANDON = 86_400
FLUSHED_AT_ONCE = 8


def patiently(action: Callable[[], T]) -> T:
    """Retry a rename or removal while another program holds the file."""
    for pause in PAUSES_WHILE_HELD:
        try:
            return action()
        except PermissionError:
            time.sleep(pause)
    return action()


def unwritable(path: Path, problem: OSError) -> InspectorError:
    cause = problem.strerror or str(problem)
    message = Message.of("cannot-write", "cannot write {path}: {cause}", path=display_name(path), cause=cause)
    if isinstance(problem, PermissionError):
        message = Message.of("close-the-file", "{problem} (if another program has it open, close it)", problem=message)
    return InspectorError(message)


def draft_beside(path: Path) -> Path:
    """A name under which to build `path`. The first in each folder clears up after writers that were killed."""
    _sweep_once(path.parent)
    return path.with_name(f".{os.urandom(6).hex()}-{_computer()}-{os.getpid()}.part")


def remove_abandoned_drafts(folder: Path) -> None:
    with suppress(OSError):
        for draft in filter(None, map(DRAFT.fullmatch, os.listdir(folder))):  # noqa: PTH208 (no Path for each name)
            path = folder / draft[0]
            with suppress(OSError):  # its writer has just finished, or it is not ours to delete
                if _is_abandoned(path, *draft.groups()):
                    shutil.rmtree(path) if path.is_dir() else path.unlink()


def flush(path: str | Path) -> None:
    """Waits until a file, or a folder's list of names, is on the disk."""
    is_folder = os.path.isdir(path)  # noqa: PTH112 (a book has thousands)
    # Windows and some network drives cannot flush a folder.
    with suppress(OSError) if is_folder else nullcontext():
        descriptor = os.open(path, os.O_RDWR if os.name == "nt" else os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def flush_all(paths: Iterable[str | Path]) -> None:
    """Many at a time, since a file system serves them with one write to its journal."""
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(FLUSHED_AT_ONCE) as threads:
        list(threads.map(flush, paths))


@contextmanager
def replacing(path: Path, durable: bool = False) -> Iterator[BinaryIO]:
    """Open a sibling file that takes the place of `path` once it is complete and, if `durable`, on the disk."""
    draft = draft_beside(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                yield file
            if durable:
                flush(draft)
            patiently(lambda: draft.replace(path))
        finally:
            draft.unlink(missing_ok=True)
    except OSError as problem:
        raise unwritable(path, problem) from None


def write_whole(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


_sweep_once = lru_cache(maxsize=4096)(remove_abandoned_drafts)


def _is_abandoned(draft: Path, computer: str | None, process: str | None) -> bool:
    import psutil

    if computer == _computer() and process:
        try:
            if psutil.Process(int(process)).status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.Error as problem:
            return isinstance(problem, psutil.NoSuchProcess)
    return time.time() - draft.lstat().st_mtime > SECONDS_TO_ABANDON


def _computer() -> str:
    return f"{zlib.crc32(socket.gethostname().encode()):08x}"
