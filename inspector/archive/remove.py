"""Takes a book or an edition out of the library."""

from contextlib import nullcontext
from pathlib import Path

from inspector.archive.commit import BookChange, notes_on_files, plan_commit
from inspector.archive.csv_files import sheet_edits
from inspector.archive.events import Event, EventKind
from inspector.archive.folder_swap import locked
from inspector.archive.rebuild import adopt_edits
from inspector.archive.record import RECORD_FILE, EventRecord, append
from inspector.archive.tree import Book, existing_edition, find_folder, read_manifest
from inspector.files.writing import unwritable
from inspector.model.messages import Message


def remove_book(folder: Path, label: str | None, dry_run: bool) -> list[Message]:
    """Deletes a book or an edition. What a person added or edited stays, and the notes name it."""
    with nullcontext() if dry_run else locked(folder.parent, folder.name):
        book = Book(folder, read_manifest(folder))
        doc_id, edits = book.manifest.doc_id, sheet_edits(book)
        change = BookChange.of(book, doc_id, edits)
        if label is not None:
            leaving = existing_edition(book.manifest, label)
            staying = [edition for edition in book.manifest.editions if edition is not leaving]
            change.manifest.editions = [adopt_edits(change, book, edition, edits) for edition in staying]
        commit = plan_commit(book, change)
        if not dry_run:
            commit.apply()
    if commit.links and not change.manifest.editions:
        left = Message.of("extras-left", "kept, added or edited by hand, and left in {doc_id}", doc_id=doc_id)
        return notes_on_files([(sorted(commit.links), left)])
    return commit.notes


def lost_editions(root: Path, doc_id: str, label: str | None) -> list[Event]:
    """The last events of those editions of a book that the record lists and the library no longer has."""
    lost = EventRecord(root).missing(Book.at(find_folder(root, doc_id)).manifest)
    return [event for event in lost if label is None or event.edition.casefold() == label.casefold()]


def write_off(root: Path, lost: list[Event]) -> None:
    """Records the removal of editions that are gone already, so that they are no longer missed."""
    try:
        append(root, [Event.of(EventKind.REMOVED, e.doc_ids, e.edition, e.sha256, files="gone") for e in lost])
    except OSError as problem:
        raise unwritable(root / RECORD_FILE, problem) from None
