"""Which content the library holds, without reading every manifest every time."""

import hashlib
import os
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import msgspec

from inspector.archive.manifest import CatalogEntry, Edition, Manifest
from inspector.archive.tree import Stamp, book_stamps, read_manifest
from inspector.files.folders import cache_folder
from inspector.files.writing import write_whole
from inspector.model.errors import InspectorError
from inspector.model.source import Source, display_name

# So few manifests are read about as fast as a cache is written.
MOST_READ_AFRESH = 16

Entries = dict[str, tuple[Stamp, list[CatalogEntry]]]


class Catalog:
    def __init__(self, root: Path) -> None:
        holdings = [holding for _, held in _entries(root).values() for holding in held]
        self.by_content = {holding.sha256: holding for holding in reversed(holdings)}
        self.by_path = {holding.source_path: holding for holding in holdings}
        self.by_size: defaultdict[int, list[CatalogEntry]] = defaultdict(list)
        for holding in holdings:
            self.by_size[holding.size].append(holding)

    def candidates(self, source: Source, size: int | None) -> list[CatalogEntry]:
        """The holdings that may be this file, or an earlier state of it."""
        alike = list(self.by_content.values()) if size is None else self.by_size.get(size, [])
        return alike + [held for held in [self.by_path.get(source_path(source))] if held]


def source_path(source: Source) -> str:
    return source.url or display_name(source.path / source.member)


def holdings_of(manifest: Manifest) -> list[CatalogEntry]:
    return [
        CatalogEntry(manifest.doc_id, each.label, each.sha256, each.size, each.source_path, _chosen_title(each))
        for each in manifest.editions
    ]


def _chosen_title(edition: Edition) -> str:
    return "" if edition.choices.title_en is edition.choices.title_zh is None else edition.title


def _entries(root: Path) -> Entries:
    stamps = book_stamps(root)
    cached: Entries = {}
    if len(stamps) > MOST_READ_AFRESH:
        with suppress(OSError, ValueError, msgspec.DecodeError):
            cached = msgspec.msgpack.decode(_cache_file(root).read_bytes(), type=Entries)
    entries, fresh = {}, 0
    for doc_id, stamp in stamps.items():
        if doc_id in cached and cached[doc_id][0] == stamp:
            entries[doc_id] = cached[doc_id]
        else:
            with suppress(InspectorError):  # a damaged book is reported when it is used or verified
                entries[doc_id] = stamp, holdings_of(read_manifest(root / doc_id))
                fresh += 1
    if fresh > MOST_READ_AFRESH:
        with suppress(OSError, InspectorError, OverflowError):
            write_whole(_cache_file(root), msgspec.msgpack.encode(entries))
    return entries


def _cache_file(root: Path) -> Path:
    return cache_folder() / "catalogs" / hashlib.sha256(os.fsencode(root)).hexdigest()[:32]
