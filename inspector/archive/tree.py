"""Reads the library as it stands on disk."""

import codecs
import hashlib
import os
import unicodedata
import uuid
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import msgspec
from msgspec.structs import replace

from inspector.archive.events import Accession, Event, EventKind, EventOutcome
from inspector.archive.file_names import Paths
from inspector.archive.manifest import FORMAT_VERSION, Edition, Manifest
from inspector.document.model import Document, Removal
from inspector.files.folders import OUTPUT_MARK
from inspector.files.names import folded
from inspector.model.errors import InspectorError, UsageError
from inspector.model.messages import Message
from inspector.model.source import display_name
from inspector.model.version_1 import current_code, load_stored

WORK = ".work"
KEPT = "kept"  # replaced originals, and a person's versions of files that had to be rebuilt
DERIVED_FOLDERS = ("mended", "text", "chapters", "chunks", "figures", "notes", "index", "meta")
# What file managers leave behind is nobody's work.
LITTER = {".DS_Store", "Thumbs.db", "desktop.ini", OUTPUT_MARK}
UNREADABLE = "unreadable"

Stamp = tuple[int, int, int]


class _Versioned(msgspec.Struct):
    format_version: int


@dataclass
class Book:
    """A book's folder at one moment. One that does not exist yet has no files and no editions."""

    folder: Path
    manifest: Manifest

    @classmethod
    def at(cls, folder: Path) -> "Book":
        return cls(folder, read_manifest(folder) if is_book(folder) else Manifest(doc_id=folder.name))

    @cached_property
    def listing(self) -> dict[str, tuple[str, Stamp]]:
        return list_files(self.folder)

    @cached_property
    def present(self) -> dict[str, str]:
        """The SHA-256 of each file that is there, but for the manifest."""
        manifest = Paths(self.folder.name).manifest
        return {name: _digest(path) for name, (path, _) in self.listing.items() if name != manifest}

    def is_intact(self, path: str) -> bool:
        return path in self.present and self.present[path] == self.manifest.checksums.get(path)


def find_folder(root: Path, doc_id: str) -> Path:
    """IDs that differ only in case are one ID, on every system."""
    names, key = folder_names(root), folded(doc_id)
    return root / (doc_id if doc_id in names else next((name for name in names if folded(name) == key), doc_id))


def existing_folder(root: Path, doc_id: str) -> Path:
    folder = find_folder(root, doc_id)
    if folder.name not in folder_names(root) or folder != root / folder.name:
        raise no_such_book(root, doc_id)
    return folder


def no_such_book(root: Path, doc_id: str) -> UsageError:
    template = "there is no book {doc_id} in {library}"
    return UsageError(Message.of("no-such-book", template, doc_id=doc_id, library=display_name(root)))


def folder_names(root: Path) -> list[str]:
    try:
        with os.scandir(root) as entries:
            return [entry.name for entry in entries if entry.name[0] != "." and entry.is_dir()]
    except FileNotFoundError:
        return []
    except OSError as problem:
        raise UsageError(cannot_read(root, problem)) from None


def book_stamps(root: Path) -> dict[str, Stamp]:
    """Every book's ID, in order, with a value that changes when the book does."""
    stamps = {}
    for name in sorted(folder_names(root)):
        with suppress(OSError):
            stamps[name] = _stamp(os.stat(f"{root}/{name}/{Paths(name).manifest}"))  # noqa: PTH116 (thrice as fast)
    return stamps


def is_book(folder: Path) -> bool:
    return os.path.lexists(folder / Paths(folder.name).manifest)


def is_in_bag(root: Path) -> bool:
    return (root.resolve().parent / "bagit.txt").exists()


def read_manifest(folder: Path) -> Manifest:
    path = folder / Paths(folder.name).manifest
    try:
        data = path.read_bytes().removeprefix(codecs.BOM_UTF8)
        if (version := msgspec.json.decode(data, type=_Versioned).format_version) > FORMAT_VERSION:
            raise UsageError(
                Message.of(
                    "newer-format",
                    "{doc_id} has format version {version}, and this program knows only {known}: upgrade it",
                    doc_id=folder.name,
                    version=version,
                    known=FORMAT_VERSION,
                )
            )
        manifest = msgspec.json.decode(data, type=Manifest)
    except OSError as problem:
        raise InspectorError(cannot_read(path, problem)) from None
    except (msgspec.DecodeError, UnicodeDecodeError) as problem:
        raise InspectorError(
            Message.of(
                "manifest-damaged",
                "{path} is damaged ({cause}): restore it, or delete it and archive the original again",
                path=display_name(path),
                cause=str(problem),
            )
        ) from None
    if manifest.doc_id != unicodedata.normalize("NFC", folder.name):
        raise InspectorError(
            Message.of(
                "manifest-of-other-book",
                "{path} is the manifest of another book, {doc_id}",
                path=display_name(path),
                doc_id=manifest.doc_id,
            )
        )
    for edition in manifest.editions if version == 1 else ():
        _upgrade(edition.left_out)
        _add_accession(manifest, edition)
    return manifest


def edition_with_original(path: Path) -> tuple[str, Edition] | None:
    """The book's ID and the edition, if this file is a library's copy of an original."""
    if path.parent.name == "raw" and is_book(folder := path.parent.parent):
        with suppress(InspectorError):  # without its manifest, it is a file like any other
            held = (each for each in read_manifest(folder).editions if each.raw == f"raw/{path.name}")
            return next(((folder.name, edition) for edition in held), None)
    return None


def existing_edition(manifest: Manifest, label: str) -> Edition:
    if edition := manifest.edition(label) or (None if label else next(iter(manifest.editions), None)):
        return edition
    raise UsageError(
        Message.of("no-such-edition", "{doc_id} has no edition {label}", doc_id=manifest.doc_id, label=label)
    )


def checked_bytes(folder: Path, edition: Edition, name: str) -> bytes:
    """One of the edition's files, which has to be as it was archived."""
    with suppress(OSError):
        if hashlib.sha256(data := (folder / name).read_bytes()).hexdigest() == edition.files.get(name):
            return data
    template = "{path} is missing or changed: archive {original} again"
    raise InspectorError(
        Message.of("book-file-lost", template, path=f"{folder.name}/{name}", original=edition.file_name)
    )


def stored_document(folder: Path, edition: Edition) -> Document:
    """The document as it was read, before any choice. Its assets have no data, which is in the figure files."""
    data = checked_bytes(folder, edition, name := Paths(folder.name, edition.label).blocks)
    try:
        if edition.extractor_version > 1:
            return msgspec.json.decode(data, type=Document)
        document = load_stored(msgspec.json.decode(data), Document)
    except msgspec.DecodeError as problem:
        raise InspectorError(cannot_read(folder / name, problem)) from None
    _upgrade(document.removed)
    return document


def list_files(folder: Path) -> dict[str, tuple[str, Stamp]]:
    """Each file, link and empty folder: its name within the book, its path and its stamp."""
    try:
        return dict(_walk(os.fspath(folder), "")) if os.path.lexists(folder) else {}
    except OSError as problem:
        raise InspectorError(cannot_read(problem.filename or folder, problem)) from None


def cannot_read(path: str | Path, problem: Exception) -> Message:
    cause = getattr(problem, "strerror", None) or str(problem)
    return Message.of("library-unreadable", "cannot read {path}: {cause}", path=display_name(path), cause=cause)


def _add_accession(manifest: Manifest, edition: Edition) -> None:
    """Makes the accession and its event from what format version 1 kept of them."""
    edition.accessions = [Accession(edition.file_name, "", edition.archived_at, "", edition.source_path)]
    key = str(uuid.uuid5(uuid.NAMESPACE_OID, f"{edition.sha256} {edition.archived_at}"))  # the same at each reading
    event = Event(key, edition.archived_at, EventKind.TAKEN_IN, EventOutcome.SUCCESS, "", [manifest.doc_id])
    manifest.events.append(replace(event, edition=edition.label, sha256=edition.sha256))


def _upgrade(removals: list[Removal]) -> None:
    """Turns the sentences that format version 1 stored into codes."""
    for removal in removals:
        removal.reason = current_code(removal.reason)


def _walk(folder: str, prefix: str) -> Iterator[tuple[str, tuple[str, Stamp]]]:
    with os.scandir(folder) as listing:
        entries = sorted((entry for entry in listing if entry.name not in LITTER), key=lambda entry: entry.name)
    if not entries and prefix[:-1] not in ("", "raw", *DERIVED_FOLDERS):
        yield prefix, (folder, (0, 0, 0))
    # Some file systems and sync clients decompose accents. Two spellings side by side stay two files.
    names = {entry.name for entry in entries}
    for entry in entries:
        composed = unicodedata.normalize("NFC", entry.name)
        name = prefix + (entry.name if composed in names else composed)
        if entry.is_dir(follow_symlinks=False):
            yield from _walk(entry.path, f"{name}/")
        else:
            with suppress(FileNotFoundError):  # gone since it was listed
                yield name, (entry.path, _stamp(entry.stat(follow_symlinks=False)))


def _stamp(status: os.stat_result) -> Stamp:
    return status.st_size, status.st_mtime_ns, status.st_ino


def _digest(path: str) -> str:
    if not os.path.isfile(path):  # noqa: PTH113 (a book has thousands)
        return UNREADABLE
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            digest = hashlib.sha256()
            while part := file.read(1 << 16):
                digest.update(part)
            return digest.hexdigest()
    except OSError:
        return UNREADABLE
