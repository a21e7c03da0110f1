"""Which content the library holds, without reading every manifest every time."""

import hashlib
import os
from collections import defaultdict
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import msgspec

from inspector.archive.manifest import FORMAT_VERSION, CatalogEntry
from inspector.archive.tree import Stamp, book_stamps, read_manifest
from inspector.files.folders import cache_folder
from inspector.files.writing import write_whole
from inspector.model.errors import InspectorError
from inspector.model.source import Source, display_name

# So few manifests are read about as fast as a cache is written.
MOST_READ_AFRESH = 16

StampedEntries = dict[str, tuple[Stamp, list[CatalogEntry]]]


class Catalog:
    def __init__(self, root: Path) -> None:
        books = _entries(root, stamps := book_stamps(root))
        self.entries = entries = [entry for _, held in books.values() for entry in held]
        self.unreadable = [doc_id for doc_id in stamps if doc_id not in books]
        self.by_content = {entry.sha256: entry for entry in reversed(entries)}
        self.by_path = {entry.source_path: entry for entry in entries}
        self.by_size: defaultdict[int, list[CatalogEntry]] = defaultdict(list)
        for entry in entries:
            self.by_size[entry.size].append(entry)

    @cached_property
    def shelf(self) -> list[CatalogEntry]:
        """Every edition, by title."""
        return sorted(self.entries, key=lambda entry: entry.title.casefold())

    @property
    def stale(self) -> list[CatalogEntry]:
        """The editions whose text an older extractor made."""
        return [entry for entry in self.entries if entry.is_stale]

    def candidates(self, source: Source, size: int | None) -> list[CatalogEntry]:
        """The entries that may be this file, or an earlier state of it."""
        alike = list(self.by_content.values()) if size is None else self.by_size.get(size, [])
        return alike + [held for held in [self.by_path.get(source_path(source))] if held]


def source_path(source: Source) -> str:
    return source.url or display_name(source.path / source.member)


def _entries(root: Path, stamps: dict[str, Stamp]) -> StampedEntries:
    cached: StampedEntries = {}
    if len(stamps) > MOST_READ_AFRESH:
        with suppress(OSError, ValueError, InspectorError, msgspec.DecodeError):
            cached = msgspec.msgpack.decode(_cache_file(root).read_bytes(), type=StampedEntries)
    entries, fresh = {}, 0
    for doc_id, stamp in stamps.items():
        if doc_id in cached and cached[doc_id][0] == stamp:
            entries[doc_id] = cached[doc_id]
        else:
            with suppress(InspectorError):  # a damaged book is reported when it is used or verified
                entries[doc_id] = (
                    stamp,
                    [CatalogEntry.of(doc_id, each) for each in read_manifest(root / doc_id).editions],
                )
                fresh += 1
    if fresh > MOST_READ_AFRESH:
        with suppress(OSError, InspectorError, OverflowError):
            write_whole(_cache_file(root), msgspec.msgpack.encode(entries))
    return entries


def _cache_file(root: Path) -> Path:
    return (
        cache_folder()
        / f"catalogs-{FORMAT_VERSION}.{len(CatalogEntry.__struct_fields__)}"
        / hashlib.sha256(os.fsencode(root)).hexdigest()[:32]
    )
