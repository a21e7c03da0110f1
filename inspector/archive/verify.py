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
from inspector.archive.tree import KEPT, UNREADABLE, Book, is_book, list_files, read_manifest
from inspector.model.errors import InspectorError


def verify_book(folder: Path) -> Verification:
    """Takes no lock, so that it works on a read-only copy. What looks damaged may just have been swapped."""
    first = _verify(folder)
    return _verify(folder) if first.is_damaged else first


def read_chunks(folder: Path, edition: Edition) -> list[ChunkRecord]:
    path = Paths(folder.name, edition.label).chunk_list
    try:
        return msgspec.json.Decoder(ChunkRecord).decode_lines((folder / path).read_bytes())
    except (OSError, ValueError, msgspec.DecodeError) as problem:
        raise InspectorError(f"cannot read {folder.name}/{path}: {problem}") from None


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
            yield Problem(
                Fault.EDITED, path, "archive the book again to adopt the edit" if edits.changes else "resaved"
            )
        else:
            yield Problem(Fault.CHANGED, path)
    yield from (Problem(Fault.EXTRA, path) for path in present if path not in recorded)


def _verify(folder: Path) -> Verification:
    try:
        if not is_book(folder):
            return Verification(folder.name, 0, [_without_manifest(folder)])
        book = Book(folder, read_manifest(folder))
        return Verification(folder.name, len(book.manifest.checksums), [*file_problems(book), *_index_problems(book)])
    except InspectorError as problem:
        detail = str(problem).replace(f"{folder}{os.sep}", "")
        return Verification(folder.name, 0, [Problem(Fault.UNREADABLE, Paths(folder.name).manifest, detail)])


def _without_manifest(folder: Path) -> Problem:
    names = [name for name in list_files(folder) if not name.startswith(KEPT)]
    if other := next((name for name in names if name.startswith("meta/") and name.endswith("_manifest.json")), None):
        return Problem(Fault.MISSING, Paths(folder.name).manifest, f"there is {other}: was the folder renamed?")
    if any(f"/{folder.name}_" in name for name in names):
        return Problem(Fault.MISSING, Paths(folder.name).manifest)
    return Problem(Fault.EXTRA, "", "not a book")


def _index_problems(book: Book) -> Iterator[Problem]:
    """Against the files that the manifest lists, since those that are missing or changed are named already."""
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
            yield Problem(Fault.INCONSISTENT, index, "it is not a list of chunks")
            continue
        yield from _disagreements(index, set(records), {path for path in edition.files if path.startswith("chunks/")})
        for path, record in records.items():
            if path in recorded and hashlib.sha256(chunk_file(record)).hexdigest() != recorded[path]:
                yield Problem(Fault.INCONSISTENT, index, f"it differs from {path}")


def _disagreements(index: str, listed: set[str], files: set[str]) -> Iterator[Problem]:
    for path in sorted(listed ^ files):
        yield Problem(Fault.INCONSISTENT, index, f"it omits {path}" if path in files else f"there is no {path}")
