"""Finds a library's index a place, and starts it afresh if it is damaged."""

import hashlib
import os
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

import msgspec

from inspector.archive.search.index import Index
from inspector.archive.tree import is_in_bag
from inspector.files.folders import cache_folder
from inspector.model.errors import InspectorError
from inspector.model.messages import Message
from inspector.model.source import display_name

T = TypeVar("T")

INDEX_FILE = ".search.sqlite"


def with_index(root: Path, use: Callable[[Index], T], read_only: bool = False) -> T:
    file = index_file(root, read_only)
    try:
        try:
            return _use(root, file, use)
        except (sqlite3.DatabaseError, msgspec.MsgspecError) as problem:
            if getattr(problem, "sqlite_errorcode", None) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL):
                raise
            file.unlink(missing_ok=True)
            return _use(root, file, use)
    except (sqlite3.Error, OSError) as problem:
        raise InspectorError(
            Message.of(
                "index-unusable",
                "cannot use the search index {path}: {cause}",
                path=display_name(file),
                cause=str(problem),
            )
        ) from None


def index_file(root: Path, read_only: bool = False) -> Path:
    """A library that is not to be written to has its index in the user's cache. So has a bag, which it would spoil."""
    file = root / INDEX_FILE
    if not read_only and os.access(root, os.W_OK) and not file.is_symlink() and not is_in_bag(root):
        return file
    return cache_folder() / f"search-{hashlib.sha256(os.fsencode(root.resolve())).hexdigest()[:16]}.sqlite"


def drop_removed_books(root: Path) -> None:
    """Call it after a removal, so that the book's text does not stay in the index until the next search."""
    for read_only in False, True:
        if index_file(root, read_only).exists():
            with_index(root, Index.purge, read_only)


def _use(root: Path, file: Path, use: Callable[[Index], T]) -> T:
    with closing(Index(root, file)) as index:
        return use(index)
