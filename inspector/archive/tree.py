"""Reads the library as it stands on disk."""

import codecs
import hashlib
import os
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import msgspec

from inspector.archive.file_names import Paths
from inspector.archive.manifest import FORMAT_VERSION, Edition, Manifest
from inspector.document.model import Document
from inspector.files.folders import OUTPUT_MARK
from inspector.files.names import folded
from inspector.model.errors import InspectorError, UsageError
from inspector.model.source import display_name

WORK = ".work"
KEPT = "kept"  # a person's versions of files that had to be rebuilt
DERIVED_FOLDERS = ("text", "chapters", "chunks", "index", "meta")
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
        raise UsageError(f"there is no book {doc_id} in {display_name(root)}")
    return folder


def folder_names(root: Path) -> list[str]:
    try:
        with os.scandir(root) as entries:
            return [entry.name for entry in entries if entry.name[0] != "." and entry.is_dir()]
    except FileNotFoundError:
        return []
    except OSError as problem:
        raise UsageError(f"cannot read the library {display_name(root)}: {problem.strerror}") from None


def book_stamps(root: Path) -> dict[str, Stamp]:
    """Every book's ID, in order, with a value that changes when the book does."""
    stamps = {}
    for name in sorted(folder_names(root)):
        with suppress(OSError):
            stamps[name] = _stamp(os.stat(f"{root}/{name}/{Paths(name).manifest}"))  # noqa: PTH116 (thrice as fast)
    return stamps


def is_book(folder: Path) -> bool:
    return os.path.lexists(folder / Paths(folder.name).manifest)


def is_derived(path: Path) -> bool:
    """Whether this is one of the files that a library makes from an original."""
    folder = path.parent.parent
    return path.parent.name in DERIVED_FOLDERS and is_book(folder.parent if folder.name == KEPT else folder)


def read_manifest(folder: Path) -> Manifest:
    path = folder / Paths(folder.name).manifest
    try:
        data = path.read_bytes().removeprefix(codecs.BOM_UTF8)
        if (version := msgspec.json.decode(data, type=_Versioned).format_version) > FORMAT_VERSION:
            newer = f"{folder.name} has format version {version}, and this program knows only {FORMAT_VERSION}"
            raise UsageError(f"{newer}: upgrade archive-inspector")
        manifest = msgspec.json.decode(data, type=Manifest)
    except OSError as problem:
        raise InspectorError(f"cannot read {display_name(path)}: {problem.strerror}") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as problem:
        advice = "restore it, or delete it and archive the original again"
        raise InspectorError(f"{display_name(path)} is damaged ({problem}): {advice}") from None
    if manifest.doc_id != unicodedata.normalize("NFC", folder.name):
        raise InspectorError(f"{display_name(path)} is the manifest of another book, {manifest.doc_id}")
    return manifest


def existing_edition(manifest: Manifest, label: str) -> Edition:
    if edition := manifest.edition(label) or (None if label else next(iter(manifest.editions), None)):
        return edition
    raise UsageError(f"{manifest.doc_id} has no edition {label}")


def stored_document(folder: Path, edition: Edition) -> Document:
    name = Paths(folder.name, edition.label).blocks
    with suppress(OSError, msgspec.DecodeError):
        data = (folder / name).read_bytes()
        if hashlib.sha256(data).hexdigest() == edition.files.get(name):
            return msgspec.json.decode(data, type=Document)
    raise InspectorError(f"{folder.name}/{name} is missing or changed: archive {edition.file_name} again")


def list_files(folder: Path) -> dict[str, tuple[str, Stamp]]:
    """Each file, link and empty folder: its name within the book, its path and its stamp."""
    try:
        return dict(_walk(os.fspath(folder), "")) if os.path.lexists(folder) else {}
    except OSError as problem:
        raise InspectorError(f"cannot read {display_name(problem.filename or folder)}: {problem.strerror}") from None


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
