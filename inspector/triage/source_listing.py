"""Lists a triage's sources while the work goes on."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from inspector.files.buckets import list_objects
from inspector.files.content import stamp_of
from inspector.files.folders import is_litter
from inspector.formats.identify import PDF_HEADER
from inspector.formats.registry import PDF
from inspector.model.errors import UnreadableError, UsageError
from inspector.model.messages import Message
from inspector.model.source import Source, display_name, is_url
from inspector.workers.file_lists import JSON_SUFFIXES, TABLE_SUFFIXES, ListEntry, read_list
from inspector.workers.passed_over import PassedOver
from inspector.workers.sources import find_sources

LIST_SUFFIXES = (*JSON_SUFFIXES, *TABLE_SUFFIXES, ".txt", ".lst", ".list")


class ListedSource(NamedTuple):
    source: Source
    key: str  # the absolute path or the URL
    stamp: str | None  # changes with the file; None when it cannot be reached
    size: int | None = None
    declared_sha256: str = ""


class Origin:
    """One SOURCE of the command."""

    def __init__(self, given: str, passwords: tuple[str, ...], out: Path, passed_over: PassedOver) -> None:
        self.path = given if is_url(given) else os.path.abspath(given)  # noqa: PTH100 (links stay as they are)
        self.problem = ""
        # Every file below this has been seen once the listing ends without a problem. A list vouches for nothing.
        self.prefix: str | None = None
        self._passwords = passwords
        self._out = out
        self._passed_over = passed_over
        self._entries: list[ListEntry] | None = None
        if is_url(given):
            self.prefix = given.rstrip("/") + "/"
        elif not os.path.lexists(self.path):
            raise UsageError(Message.of("no-such-path", "no such file or folder: {path}", path=display_name(given)))
        elif os.path.isdir(self.path):  # noqa: PTH112
            self.prefix = os.path.join(self.path, "")  # noqa: PTH118
        elif self.path.lower().endswith(LIST_SUFFIXES) or not (Path(given).suffix or _is_pdf(Path(self.path))):
            self._entries = read_list(Path(self.path), passed_over)

    def items(self) -> Iterator[ListedSource]:
        is_empty = True
        for item in self._listed():
            is_empty = False
            yield item
        # A share that is not mounted lists as an empty folder.
        if is_empty and not self.problem:
            self.problem = str(Message.of("no-pdfs-found", "no PDFs were found there"))

    def _listed(self) -> Iterator[ListedSource]:
        for entry in [ListEntry(self.path)] if self._entries is None else self._entries:
            if is_url(entry.path):
                yield from self._objects(entry)
            else:
                yield from self._files(entry)

    def _files(self, entry: ListEntry) -> Iterator[ListedSource]:
        path = os.path.abspath(entry.path)  # noqa: PTH100
        skip = [self._out] * os.path.isdir(path)  # noqa: PTH112
        for source in find_sources([path], self._passwords, PDF.suffixes, skip, self._passed_over):
            key = key_of(source)
            try:
                size, modified, changed, _ = stamp_of(source)
            except UnreadableError as problem:
                if os.path.isdir(source.path):  # noqa: PTH112
                    self.problem = f"{source.name}: {problem}"
                else:
                    yield ListedSource(source, key, None)
                continue
            # The inode is left out, as it changes each time that some shares are mounted.
            stamp = f"{size}:{modified}:{changed}"
            yield ListedSource(source, key, stamp, None if source.member else size, entry.sha256)

    def _objects(self, entry: ListEntry) -> Iterable[ListedSource]:
        is_found = False
        try:
            for url, version in list_objects(entry.path):
                if url == entry.path or _names_a_pdf(url.rpartition("/")[2]):
                    is_found = True
                    source = replace(Source.of(url, self._passwords), version=version)
                    yield ListedSource(source, url, version, int(version.partition(":")[0]), entry.sha256)
                elif (name := url.rpartition("/")[2]) and not is_litter(name):
                    self._passed_over.add_file(url)
        except UnreadableError as problem:
            self.problem = str(problem)
        if not is_found and self._entries is not None:
            yield ListedSource(Source.of(entry.path, self._passwords), entry.path, None)


def key_of(source: Source) -> str:
    """What the store knows a file by: its URL, or its absolute path with any member of a ZIP file after it."""
    path = os.path.normpath(source.path)
    return source.url or (f"{path}/{source.member}" if source.member else path)


def _names_a_pdf(name: str) -> bool:
    """As in a folder, a hidden file such as a macOS resource fork is no document."""
    return name.lower().endswith(PDF.suffixes) and not name.startswith(".")


def _is_pdf(path: Path) -> bool:
    if not (path.is_file() and os.access(path, os.R_OK)):  # a pipe can be read only once
        return False
    with path.open("rb") as file:
        return file.read(len(PDF_HEADER)) == PDF_HEADER
