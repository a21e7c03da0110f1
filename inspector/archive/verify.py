"""Checks a book's files against its manifest, and its indexes against its files."""

import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

import msgspec

from inspector.archive.commit import some
from inspector.archive.csv_files import read_sheet, sheet_edits
from inspector.archive.edition_files import chunk_file
from inspector.archive.events import Event, EventKind, EventOutcome
from inspector.archive.file_names import Paths
from inspector.archive.fixity import Fault, Problem, Verification
from inspector.archive.manifest import ChunkRecord, Edition
from inspector.archive.record import RECORD_FILE, EventRecord, learn_books, try_to_append
from inspector.archive.tree import KEPT, UNREADABLE, Book, checked_bytes, list_files
from inspector.model.errors import InspectorError
from inspector.model.messages import Message

TO_ADOPT = Message.of("edit-not-adopted", "archive the book again to adopt the edit")
RESAVED = Message.of("resaved", "resaved")
_CHUNKS = msgspec.json.Decoder(ChunkRecord)


def verify_library(root: Path, doc_ids: list[str], is_whole: bool) -> Iterator[Verification]:
    """Checks the books with these IDs against their manifests and the record, and records that it did."""
    record = learn_books(root)
    if is_whole:
        doc_ids = sorted(doc_ids + record.books_besides(doc_ids))
        if record.unreadable_lines:
            lines = Message.of(
                "record-lines",
                "no event can be read on line {lines}",
                lines=some(list(map(str, record.unreadable_lines))),
            )
            yield Verification("", 0, [Problem.of(Fault.EXTRA, RECORD_FILE, lines)])
    verified: dict[EventOutcome, list[str]] = {}
    try:
        for doc_id in doc_ids:
            # No lock is taken, so that it works on a read-only copy. What looks damaged may just have been swapped.
            if (result := _verify(root / doc_id, record)).is_damaged:
                result = _verify(root / doc_id, record := record.caught_up())
            if result.files or result.is_damaged:
                verified.setdefault(EventOutcome.FAILURE if result.is_damaged else EventOutcome.SUCCESS, []).append(
                    doc_id
                )
            yield result
    finally:
        try_to_append(root, [Event.of(EventKind.VERIFIED, ids, outcome=outcome) for outcome, ids in verified.items()])


def read_chunks(folder: Path, edition: Edition) -> list[ChunkRecord]:
    return _CHUNKS.decode_lines(checked_bytes(folder, edition, Paths(folder.name, edition.label).chunk_list))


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
    former = {each.kept: each.sha256 for each in book.manifest.replaced}  # a person may delete these
    for path, digest in present.items():
        if path not in recorded and digest != former.get(path):
            yield Problem(Fault.CHANGED if path in former else Fault.EXTRA, path)


def _verify(folder: Path, record: EventRecord) -> Verification:
    try:
        book = Book.at(folder)
        manifest, lost = book.manifest, list(map(_lost, record.missing(book.manifest)))
        if not manifest.editions:
            remains = [_without_manifest(folder)] if folder.exists() else []
            return Verification(folder.name, 0, [each for each in remains if each.is_damage] or lost or remains)
        stale = [edition.label for edition in manifest.editions if edition.is_stale]
        problems = [*lost, *file_problems(book), *_index_problems(book)]
        return Verification(folder.name, len(manifest.checksums), problems, stale)
    except InspectorError as problem:
        detail = str(problem).replace(f"{folder}{os.sep}", "")
        return Verification(
            folder.name, 0, [Problem(Fault.UNREADABLE, Paths(folder.name).manifest, detail, problem.message)]
        )


def _lost(last: Event) -> Problem:
    command = f"inspector remove {last.doc_ids[0]}" + f" --edition {last.edition}" * bool(last.edition)
    template = "the record lists the original {sha256}: copy its book back, or give it up with `{command}`"
    return Problem.of(Fault.MISSING, "", Message.of("book-lost", template, sha256=last.sha256[:12], command=command))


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
            records = {
                f"chunks/{record.id}.md": record for record in _CHUNKS.decode_lines((book.folder / index).read_bytes())
            }
        except (OSError, ValueError, msgspec.DecodeError):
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
