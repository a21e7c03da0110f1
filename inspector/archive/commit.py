"""Brings a book's folder in line with a new manifest, without losing anything that a person put there."""

import hashlib
import os
import shutil
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from inspector.archive.book_events import events_between
from inspector.archive.csv_files import SheetEdits, render_sheets
from inspector.archive.damage import is_blank, is_damaged
from inspector.archive.edition_files import readable_json
from inspector.archive.events import Event, EventKind
from inspector.archive.file_names import Paths
from inspector.archive.folder_swap import staging, swap
from inspector.archive.manifest import Manifest
from inspector.archive.tree import KEPT, Book, list_files
from inspector.files.content import LARGEST_IN_MEMORY, Content
from inspector.files.folders import OUTPUT_MARK
from inspector.files.writing import flush, flush_all, unwritable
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
    read: str = ""  # the SHA-256 of the original that was read for this change
    replaced_raw: str = ""  # the original that gives way, and is the last in `manifest.replaced`

    @classmethod
    def of(cls, book: Book, doc_id: str, edits: SheetEdits) -> "BookChange":
        """A change that keeps the book's history, and has no editions yet."""
        manifest = Manifest(doc_id=doc_id, replaced=list(book.manifest.replaced), events=book.manifest.events)
        return cls(manifest, absorbed={Paths(book.manifest.doc_id).meta} if edits.is_all else set())


@dataclass
class Commit:
    book: Book
    manifest: Manifest
    writes: dict[str, Data] = field(default_factory=dict)
    links: dict[str, str] = field(default_factory=dict)  # new path to old
    set_aside: list[str] = field(default_factory=list)
    left_edited: list[str] = field(default_factory=list)
    restored: list[str] = field(default_factory=list)  # were missing or damaged
    events: list[Event] = field(default_factory=list)

    @property
    def changes_nothing(self) -> bool:
        return self._changes_no_file and self.manifest == self.book.manifest

    @property
    def changes_only_the_record(self) -> bool:
        """As for a duplicate under a new name."""
        return self._changes_no_file and {e.kind for e in self.events} <= {EventKind.TAKEN_IN, EventKind.CHECKED}

    @property
    def _changes_no_file(self) -> bool:
        return not self.writes and self.links == {path: path for path in self.book.present}

    @property
    def notes(self) -> list[Message]:
        folder = f"{self.manifest.doc_id}/{KEPT}"
        former = [each.kept for each in self.manifest.replaced[len(self.book.manifest.replaced) :] if each.kept]
        notes = (
            (former, Message.of("original-kept", "the old original is kept in {doc_id}", doc_id=self.manifest.doc_id)),
            (self.restored, Message.of("restored", "missing or damaged, and restored")),
            (
                self.set_aside,
                Message.of("set-aside", "changed since it was archived, and set aside in {folder}", folder=folder),
            ),
            (
                self.left_edited,
                Message.of("edits-left", "changed since it was archived, and left so (--replace restores it)"),
            ),
        )
        return notes_on_files(notes)

    def apply(self) -> None:
        """Builds the new folder and swaps it in. Needs the lock, from before the book was read."""
        old = self.book.folder
        new = old.with_name(self.manifest.doc_id)
        writes = dict(self.writes)
        if self.manifest.editions:
            manifest = replace(self.manifest, events=self.manifest.events + self.events)
            writes[Paths(new.name).manifest] = readable_json(manifest)
            if not (old.parent / OUTPUT_MARK).exists():  # a library among someone's own files
                writes[OUTPUT_MARK] = b""
        try:
            with staging(old, self.events) as staged:
                self._build(staged, writes)
                if list_files(old) != self.book.listing:
                    raise InspectorError(changed_meanwhile(old.name))
                swap(staged, old, new if writes or self.links else None)
        except OSError as problem:
            raise unwritable(new, problem) from None

    def _build(self, staged: Path, writes: dict[str, Data]) -> None:
        folders = {staged / PurePosixPath(path).parent for path in (*writes, *self.links)}
        for folder in folders:
            folder.mkdir(parents=True, exist_ok=True)
        for path, data in writes.items():
            _write(f"{staged}/{path}", data)
        for path, old_path in self.links.items():
            _carry(self.book.listing[old_path][0], f"{staged}/{path}")
        flush_all([*(f"{staged}/{path}" for path in writes), *folders, staged])


def plan_commit(book: Book, change: BookChange) -> Commit:
    manifest = change.manifest
    sheets = render_sheets(manifest) if manifest.editions else {}
    manifest.files = checksums_of(sheets)
    contents, present = change.contents | sheets, book.present
    recorded = book.manifest.checksums
    if manifest.editions:
        recorded |= {path: present[path] for path in change.absorbed}
    commit = Commit(book, manifest)
    for path, digest in manifest.checksums.items():
        origin = change.moves.get(path, path)
        is_unchanged = recorded.get(origin) == digest
        if origin in present and (present[origin] == digest or path not in contents):
            commit.links[path] = origin
            commit.left_edited += [path] * (present[origin] != digest)
        elif path in contents:
            is_lost = is_unchanged and (
                origin not in present or is_damaged(path, book.listing[origin][0], contents[path])
            )
            if is_unchanged and not is_lost and path not in change.restore:
                commit.links[path] = origin
                commit.left_edited.append(path)
            else:
                commit.writes[path] = contents[path]
                commit.restored += [path] * is_lost
    _keep_the_rest(commit, change, recorded)
    commit.events = list(events_between(book.manifest, manifest, change.read, commit.restored))
    return commit


def _keep_the_rest(commit: Commit, change: BookChange, recorded: dict[str, str]) -> None:
    """Of the files that the new book does not carry over, only those that can be made again are dropped."""
    present, carried = commit.book.present, set(commit.links.values())
    for path, digest in present.items():
        if path in carried:
            continue
        if recorded.get(path) == digest:
            if path == change.replaced_raw:
                change.manifest.replaced[-1].kept = aside = _place_aside(path, present)
                commit.links[aside] = path
        elif path not in recorded and path not in commit.writes and path not in commit.links:
            commit.links[path] = path
        elif path not in recorded or not is_blank(commit.book.listing[path][0]):
            commit.links[_place_aside(path, present)] = path
            commit.set_aside.append(path)


def checksums_of(contents: Mapping[str, bytes]) -> dict[str, str]:
    return {path: hashlib.sha256(data).hexdigest() for path, data in contents.items()}


def notes_on_files(notes: Iterable[tuple[list[str], Message]]) -> list[Message]:
    """Each note that concerns any file, with the first of their paths."""
    return [
        Message.of("note-on-files", "{note}: {paths}", note=note, paths=some(paths)) for paths, note in notes if paths
    ]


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


def _write(path: str, data: Data) -> None:
    with open(path, "xb") as file:  # noqa: PTH123 (a book has thousands)
        file.writelines([data] if isinstance(data, bytes) else _checked_parts(data))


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
        with suppress(PermissionError, FileNotFoundError):  # a read-only file on Windows, or a link to nothing
            flush(new)
