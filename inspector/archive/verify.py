"""Checks a book's files against its manifest, and its indexes against its files."""

import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

import msgspec

from inspector.archive.csv_files import read_sheet, sheet_edits
from inspector.archive.edition_files import chunk_file
from inspector.archive.file_names import Paths
from inspector.archive.fixity import Fault, Problem, Verification
from inspector.archive.manifest import ChunkRecord, Edition
from inspector.archive.tree import KEPT, UNREADABLE, Book, cannot_read, is_book, list_files, read_manifest
from inspector.model.errors import InspectorError
from inspector.model.messages import Message

TO_ADOPT = Message.of("edit-not-adopted", "archive the book again to adopt the edit")
RESAVED = Message.of("resaved", "resaved")


def verify_book(folder: Path) -> Verification:
    """Checks one book. It takes no lock, so that it works on a read-only copy."""
    first = _verify(folder)
    # What looks damaged may just have been swapped.
    return _verify(folder) if first.is_damaged else first


def read_chunks(folder: Path, edition: Edition) -> list[ChunkRecord]:
    path = Paths(folder.name, edition.label).chunk_list
    try:
        return msgspec.json.Decoder(ChunkRecord).decode_lines((folder / path).read_bytes())
    except (OSError, ValueError, msgspec.DecodeError) as problem:
        raise InspectorError(cannot_read(f"{folder.name}/{path}", problem)) from None


def file_problems(book: Book) -> Iterator[Problem]:
    recorded, present = book.manifest.checksums, book.present
    for path, digest in recorded.items():
        if path not in present:
            yield Problem(Fault.MISSING, path)
        elif present[path] == UNREADABLE:
            yield Problem(Fault.UNREADABLE, path)
        elif present[path] == digest:
            continue
        elif path == Paths(book.manifest.doc_id).meta and (edits := sheet_edits(book)).is_all:
            yield Problem.of(Fault.EDITED, path, TO_ADOPT if edits.changes else RESAVED)
        else:
            yield Problem(Fault.CHANGED, path)
    yield from (Problem(Fault.EXTRA, path) for path in present if path not in recorded)


def _verify(folder: Path) -> Verification:
    try:
        if not is_book(folder):
            return Verification(folder.name, 0, [_without_manifest(folder)])
        book = Book(folder, read_manifest(folder))
        stale = [edition.label for edition in book.manifest.editions if edition.is_stale]
        return Verification(
            folder.name, len(book.manifest.checksums), [*file_problems(book), *_index_problems(book)], stale
        )
    except InspectorError as problem:
        detail = str(problem).replace(f"{folder}{os.sep}", "")
        return Verification(
            folder.name, 0, [Problem(Fault.UNREADABLE, Paths(folder.name).manifest, detail, problem.message)]
        )


def _without_manifest(folder: Path) -> Problem:
    names = [name for name in list_files(folder) if not name.startswith(KEPT)]
    if other := next((name for name in names if name.startswith("meta/") and name.endswith("_manifest.json")), None):
        return Problem.of(
            Fault.MISSING,
            Paths(folder.name).manifest,
            Message.of("folder-renamed", "there is {other}: was the folder renamed?", other=other),
        )
    if any(f"/{folder.name}_" in name for name in names):
        return Problem(Fault.MISSING, Paths(folder.name).manifest)
    return Problem.of(Fault.EXTRA, "", Message.of("not-a-book", "not a book"))


def _index_problems(book: Book) -> Iterator[Problem]:
    """Compares the indexes with the manifest, since files that are missing or changed are named already."""
    manifest, recorded = book.manifest, book.manifest.checksums
    index = Paths(manifest.doc_id).chapter_index
    if index in book.present:
        listed = {f"chapters/{row.get('chapter_file')}" for row in read_sheet(book, index) or []}
        yield from _disagreements(index, listed, {path for path in recorded if path.startswith("chapters/")})
    for edition in manifest.editions:
        if (index := Paths(manifest.doc_id, edition.label).chunk_list) not in book.present:
            continue
        try:
            records = {f"chunks/{record.id}.md": record for record in read_chunks(book.folder, edition)}
        except InspectorError:
            yield Problem.of(Fault.INCONSISTENT, index, Message.of("not-chunks", "it is not a list of chunks"))
            continue
        yield from _disagreements(index, set(records), {path for path in edition.files if path.startswith("chunks/")})
        for path, record in records.items():
            if path in recorded and hashlib.sha256(chunk_file(record)).hexdigest() != recorded[path]:
                yield Problem.of(
                    Fault.INCONSISTENT, index, Message.of("index-differs", "it differs from {path}", path=path)
                )


def _disagreements(index: str, listed: set[str], files: set[str]) -> Iterator[Problem]:
    for path in sorted(listed ^ files):
        if path in files:
            yield Problem.of(Fault.INCONSISTENT, index, Message.of("index-omits", "it omits {path}", path=path))
        else:
            yield Problem.of(Fault.INCONSISTENT, index, Message.of("index-adds", "there is no {path}", path=path))
