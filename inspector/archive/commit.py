"""Brings a book's folder in line with a new manifest, without losing anything that a person put there."""

import hashlib
import os
import shutil
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path, PurePosixPath

from inspector.archive.csv_files import render_sheets
from inspector.archive.edition_files import readable_json
from inspector.archive.file_names import Paths
from inspector.archive.folder_swap import staging, swap
from inspector.archive.manifest import Manifest
from inspector.archive.tree import KEPT, Book, list_files
from inspector.files.content import LARGEST_IN_MEMORY, Content
from inspector.files.folders import OUTPUT_MARK
from inspector.files.writing import unwritable
from inspector.model.errors import InspectorError, UnreadableError
from inspector.model.messages import Message

Data = bytes | Content
CHANGED_WHILE_READ = Message.of(
    "changed-while-read", "it changed while it was being read: archive it again when it is complete"
)
NAMED_IN_A_NOTE = 3


@dataclass
class BookChange:
    """What is to become of a book. Files that its manifest names and `contents` lacks stay as they are."""

    manifest: Manifest
    contents: dict[str, Data] = field(default_factory=dict)
    moves: dict[str, str] = field(default_factory=dict)  # new path to old
    restore: set[str] = field(default_factory=set)  # written even where the only difference is a person's edit
    absorbed: set[str] = field(default_factory=set)  # edited by hand, and every edit is in the manifest


@dataclass
class Commit:
    book: Book
    manifest: Manifest
    writes: dict[str, Data] = field(default_factory=dict)
    links: dict[str, str] = field(default_factory=dict)  # new path to old
    set_aside: list[str] = field(default_factory=list)
    left_edited: list[str] = field(default_factory=list)

    @property
    def changes_nothing(self) -> bool:
        is_same = not self.writes and self.links == {path: path for path in self.book.present}
        return is_same and self.manifest == self.book.manifest

    @property
    def notes(self) -> list[Message]:
        aside = Message.of(
            "edits-set-aside",
            "edited by hand, and set aside in {folder}: {paths}",
            folder=f"{self.manifest.doc_id}/{KEPT}",
            paths=some(self.set_aside),
        )
        return [aside] * bool(self.set_aside) + edited_notes(self.left_edited)

    def apply(self) -> None:
        """Builds the new folder and swaps it in. Needs the lock, from before the book was read."""
        old = self.book.folder
        new = old.with_name(self.manifest.doc_id)
        writes = dict(self.writes)
        if self.manifest.editions:
            writes[Paths(new.name).manifest] = readable_json(self.manifest)
            if not (old.parent / OUTPUT_MARK).exists():  # a library among someone's own files
                writes[OUTPUT_MARK] = b""
        try:
            with staging(old) as staged:
                for folder in {PurePosixPath(path).parent for path in (*writes, *self.links)}:
                    (staged / folder).mkdir(parents=True, exist_ok=True)
                for path, data in writes.items():
                    # All the rest can be made again from these two, so only they wait for the disk.
                    _write(f"{staged}/{path}", data, path.startswith("raw/") or path == Paths(new.name).manifest)
                for path, old_path in self.links.items():
                    _carry(self.book.listing[old_path][0], f"{staged}/{path}")
                if list_files(old) != self.book.listing:
                    raise InspectorError(changed_meanwhile(old.name))
                swap(staged, old, new if writes or self.links else None)
        except OSError as problem:
            raise unwritable(new, problem) from None


def plan_commit(book: Book, change: BookChange) -> Commit:
    manifest = change.manifest
    sheets = render_sheets(manifest) if manifest.editions else {}
    manifest.files = checksums_of(sheets)
    contents, present = change.contents | sheets, book.present
    recorded = book.manifest.checksums | {path: present[path] for path in change.absorbed}
    commit = Commit(book, manifest)
    for path, digest in manifest.checksums.items():
        origin = change.moves.get(path, path)
        is_there = origin in present
        is_as_wanted = is_there and present[origin] == digest
        is_same_as_before = recorded.get(origin) == digest and path not in change.restore
        if is_as_wanted or (is_there and (is_same_as_before or path not in contents)):
            commit.links[path] = origin
            commit.left_edited += [] if is_as_wanted else [path]
        elif path in contents:
            commit.writes[path] = contents[path]
    carried = set(commit.links.values())
    for path, digest in present.items():
        if path in carried or recorded.get(path) == digest:
            continue
        if path in recorded or path in commit.writes or path in commit.links:
            commit.links[_place_aside(path, present)] = path
            commit.set_aside.append(path)
        else:
            commit.links[path] = path
    return commit


def checksums_of(contents: Mapping[str, bytes]) -> dict[str, str]:
    return {path: hashlib.sha256(data).hexdigest() for path, data in contents.items()}


def edited_notes(paths: list[str]) -> list[Message]:
    note = Message.of(
        "edits-left", "changed since it was archived, and left so (--replace restores it): {paths}", paths=some(paths)
    )
    return [note] * bool(paths)


def changed_meanwhile(doc_id: str) -> Message:
    return Message.of("book-changed-meanwhile", "another program changed {doc_id} meanwhile: try again", doc_id=doc_id)


def some(names: list[str]) -> Message | str:
    """The first few names, and how many more there are."""
    first, more = ", ".join(names[:NAMED_IN_A_NOTE]), len(names) - NAMED_IN_A_NOTE
    return Message.of("and-more", "{first} and {more} more", first=first, more=more) if more > 0 else first


def _place_aside(path: str, taken: Collection[str]) -> str:
    first = PurePosixPath(KEPT, path)
    names = (str(first.with_stem(f"{first.stem}_{number}") if number > 1 else first) for number in count(1))
    return next(name for name in names if name not in taken)


def _write(path: str, data: Data, flush: bool) -> None:
    with open(path, "xb") as file:  # noqa: PTH123 (a book has thousands)
        file.writelines([data] if isinstance(data, bytes) else _checked_parts(data))
        if flush:
            file.flush()
            os.fsync(file.fileno())


def _checked_parts(original: Content) -> Iterator[bytes]:
    """The bytes, checked once more: a large file is mapped, so it may still change while it is copied."""
    digest = hashlib.sha256()
    for start in range(0, len(original.data), LARGEST_IN_MEMORY):
        digest.update(part := original.data[start : start + LARGEST_IN_MEMORY])
        original.page_out()
        yield part
    if digest.hexdigest() != original.sha256:
        raise UnreadableError(CHANGED_WHILE_READ)


def _carry(old: str, new: str) -> None:
    """Puts an unchanged file in the new folder. A hard link costs no space and keeps the file's times."""
    if new.endswith("/"):
        Path(new).mkdir(exist_ok=True)
        return
    try:
        os.link(old, new, follow_symlinks=os.link not in os.supports_follow_symlinks)
    except FileExistsError:
        raise
    except OSError:  # FAT, and some network drives
        shutil.copy2(old, new, follow_symlinks=False)
