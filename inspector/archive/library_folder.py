"""Tells a library from any other folder."""

import os
from contextlib import suppress
from pathlib import Path

from inspector.archive.readme import README
from inspector.archive.record import RECORD_FILE
from inspector.archive.tree import folder_names, is_book
from inspector.archive.verify_bag import is_bag
from inspector.files.folders import OUTPUT_MARK
from inspector.model.errors import UsageError
from inspector.model.messages import Message
from inspector.model.source import display_name


def is_library(path: str | Path) -> bool:
    """Whether it has a library's record or, as in format version 1, no folder that is not a book."""
    folder = Path(path)
    with suppress(OSError), os.scandir(folder) as listing:
        is_marked = (folder / RECORD_FILE).exists()
        has_books = False
        for each in () if is_marked else listing:
            if not each.name.startswith(".") and each.name != README:
                if not is_book(Path(each.path)):
                    return False
                has_books = True
        return is_marked or has_books
    return False


def require_library(root: Path) -> None:
    """A folder that was named as a library need only hold a book, or have held one."""
    refuse_bag(root)
    is_marked = any(os.path.exists(root / name) for name in (OUTPUT_MARK, RECORD_FILE))  # noqa: PTH110 (never raises)
    if not is_marked and not any(is_book(root / name) for name in folder_names(root)):
        template = "no library at {path}: make one with `inspector archive`"
        raise UsageError(Message.of("no-library", template, path=display_name(root)))


def refuse_bag(root: Path) -> None:
    if is_bag(root):
        template = "{path} is a bag: the library is its data folder, once any ZIP file is unpacked"
        raise UsageError(Message.of("library-is-bag", template, path=display_name(root)))
