"""The library's own record: every event, one a line, only ever appended to. It says what the library should hold."""

import codecs
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import msgspec
from msgspec.structs import replace

from inspector.archive.catalog import Catalog
from inspector.archive.events import Event, EventKind
from inspector.archive.manifest import Manifest
from inspector.archive.tree import WORK, cannot_read, is_book, is_in_bag, read_manifest
from inspector.files.names import folded
from inspector.formats.writers.json_lines import json_line
from inspector.model.errors import InspectorError

RECORD_FILE = ".events.jsonl"
# In a work folder: the events of a swap, written before it, so that no kill can part the two.
PENDING_FILE = "events.jsonl"
SECONDS_TO_WAIT = 30


class EventRecord:
    """The record at one moment."""

    def __init__(self, root: Path) -> None:
        self.root, self._size = root, _size(root)
        # In this order, since events move from the one to the other.
        pending = [event for path in root.glob(f"{WORK}/*/{PENDING_FILE}") for event in swapped_events(path)]
        written, self.unreadable_lines = _read(root / RECORD_FILE)
        self.events = list({event.id: event for event in written + pending}.values())

    def caught_up(self) -> "EventRecord":
        """The record as it is now."""
        is_current = _size(self.root) == self._size and not any(self.root.glob(f"{WORK}/*/{PENDING_FILE}"))
        return self if is_current else EventRecord(self.root)

    @cached_property
    def expected(self) -> dict[str, dict[str, Event]]:
        """For each ID, folded, the SHA-256 of each original that should be there, with the event that says so."""
        books: dict[str, dict[str, Event]] = {}
        for event in self.events:
            if not event.sha256 or not event.doc_ids:
                continue
            originals = books.setdefault(folded(event.doc_ids[0]), {})
            if event.kind is EventKind.RENAMED:
                books.get(folded(event.former), {}).pop(event.sha256, None)
            elif event.kind is EventKind.REPLACED:
                originals.pop(event.former, None)
            if event.kind is EventKind.REMOVED:
                originals.pop(event.sha256, None)
            else:
                originals[event.sha256] = event
        return {doc_id: originals for doc_id, originals in books.items() if originals}

    def missing(self, manifest: Manifest) -> list[Event]:
        """The last event of each original that this book should hold, and neither holds nor accounts for."""
        known = {edition.sha256 for edition in manifest.editions} | {former.sha256 for former in manifest.replaced}
        known.update(event.sha256 for event in manifest.events if event.kind is EventKind.REMOVED)
        return [
            event for sha256, event in self.expected.get(folded(manifest.doc_id), {}).items() if sha256 not in known
        ]

    def books_besides(self, doc_ids: Iterable[str]) -> list[str]:
        """The IDs of the other books that the library should hold."""
        known = set(map(folded, doc_ids))
        return [next(iter(held.values())).doc_ids[0] for key, held in self.expected.items() if key not in known]

    def history(self, manifest: Manifest) -> list[Event]:
        """The book's own events, and those that only the record has, such as its verifications."""
        events = {event.id: event for event in manifest.events}
        since = min((event.at for event in manifest.events), default="")
        for doc_id in dict.fromkeys([manifest.doc_id, *(event.former for event in manifest.events)]):
            until = max((e.at for e in manifest.events if e.former == doc_id != manifest.doc_id), default=None)
            for event in self._by_book.get(doc_id, []):
                if not event.sha256 and since <= event.at <= (until or event.at):
                    events.setdefault(event.id, replace(event, doc_ids=[doc_id]))
        return sorted(events.values(), key=lambda event: event.at)

    @cached_property
    def _by_book(self) -> dict[str, list[Event]]:
        books: dict[str, list[Event]] = {}
        for event in self.events:
            for doc_id in event.doc_ids:
                books.setdefault(doc_id, []).append(event)
        return books


def learn_books(root: Path) -> EventRecord:
    """The record, once the books that came in some other way are entered, so that their loss is noticed too."""
    record = EventRecord(root)  # before the books are listed, or one that is being removed could be entered again
    new = [each for each in Catalog(root).entries if each.sha256 not in record.expected.get(folded(each.doc_id), {})]
    try_to_append(root, [Event.of(EventKind.FOUND, [each.doc_id], each.edition, each.sha256) for each in new])
    return record.caught_up()


def event_lines(events: Iterable[Event]) -> bytes:
    return b"".join([json_line(event) + b"\n" for event in events])


def append(root: Path, events: Sequence[Event]) -> None:
    """Raises OSError."""
    from filelock import FileLock

    if not events:
        return
    (root / WORK).mkdir(exist_ok=True)
    with FileLock(root / WORK / "record.lock", timeout=SECONDS_TO_WAIT), (root / RECORD_FILE).open("a+b") as file:
        file.seek(max(0, file.tell() - 1))
        is_cut = file.read(1) not in (b"", b"\n")  # by a full disk or a power cut
        file.write(b"\n" * is_cut + event_lines(events))
        file.flush()
        os.fsync(file.fileno())


def try_to_append(root: Path, events: Sequence[Event]) -> None:
    """For commands that also work on a read-only library, and on a bag, which another file would spoil."""
    with suppress(OSError):
        if events and not is_in_bag(root):
            append(root, events)


def swapped_events(pending: Path) -> list[Event]:
    """The events in a work folder, if their swap took place."""
    with suppress(InspectorError):
        if events := _read(pending)[0]:
            last = events[-1]
            if is_book(folder := pending.parents[2] / last.doc_ids[0]):
                return events if last in read_manifest(folder).events else []
            return events if last.kind is EventKind.REMOVED else []
    return []


def append_missing(root: Path, events: Sequence[Event]) -> None:
    """For the events of a writer that was killed, perhaps just after it had appended them."""
    written = {event.id for event in _read(root / RECORD_FILE)[0]} if events else set()
    append(root, [event for event in events if event.id not in written])


def _size(root: Path) -> int:
    with suppress(OSError):
        return (root / RECORD_FILE).stat().st_size
    return 0


def _read(path: Path) -> tuple[list[Event], list[int]]:
    """The events, and the numbers of the lines that hold none."""
    try:
        lines = path.read_bytes().removeprefix(codecs.BOM_UTF8).splitlines()
    except (FileNotFoundError, NotADirectoryError):
        return [], []
    except OSError as problem:
        raise InspectorError(cannot_read(path, problem)) from None
    events, unreadable, decoder = [], [], msgspec.json.Decoder(Event)
    for number, line in enumerate(lines, 1):
        try:
            events += [decoder.decode(line)] if line.strip() else []
        except (msgspec.DecodeError, UnicodeDecodeError):
            unreadable.append(number)
    return events, unreadable
