"""Writes that leave a file wholly old or wholly new."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, TypeVar

from inspector.model.errors import InspectorError
from inspector.model.messages import Message
from inspector.model.source import display_name

T = TypeVar("T")

# Excel and sync clients hold files open on Windows; a sync client lets go within about a second.
PAUSES_WHILE_HELD = (0.05, 0.2, 0.5, 1.0)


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


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Open a sibling file that takes the place of `path` once it is complete."""
    draft = path.with_name(f".{os.urandom(6).hex()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                yield file
            patiently(lambda: draft.replace(path))
        finally:
            draft.unlink(missing_ok=True)
    except OSError as problem:
        raise unwritable(path, problem) from None


def write_whole(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)
