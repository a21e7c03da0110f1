"""Takes a book or an edition out of the library."""

from contextlib import nullcontext
from pathlib import Path

from inspector.archive.commit import BookChange, plan_commit, some
from inspector.archive.csv_files import sheet_edits
from inspector.archive.file_names import Paths
from inspector.archive.folder_swap import locked
from inspector.archive.manifest import Manifest
from inspector.archive.rebuild import adopt_edits
from inspector.archive.search.index_file import drop_removed_books
from inspector.archive.tree import Book, existing_edition, read_manifest
from inspector.model.messages import Message


def remove_book(folder: Path, label: str | None, dry_run: bool) -> list[Message]:
    """Deletes a book or an edition. What a person added or edited stays, and the notes name it."""
    with nullcontext() if dry_run else locked(folder.parent, folder.name):
        book = Book(folder, read_manifest(folder))
        doc_id, edits = book.manifest.doc_id, sheet_edits(book)
        change = BookChange(Manifest(doc_id=doc_id))
        if label is not None:
            leaving = existing_edition(book.manifest, label)
            staying = [edition for edition in book.manifest.editions if edition is not leaving]
            change.manifest.editions = [adopt_edits(change, book, edition, edits) for edition in staying]
        if edits.is_all and change.manifest.editions:
            change.absorbed.add(Paths(doc_id).meta)
        commit = plan_commit(book, change)
        if not dry_run:
            commit.apply()
    if not dry_run:
        drop_removed_books(folder.parent)
    if commit.links and not change.manifest.editions:
        return [
            Message.of(
                "extras-left",
                "added or edited by hand, and left in {doc_id}: {paths}",
                doc_id=doc_id,
                paths=some(sorted(commit.links)),
            )
        ]
    return commit.notes
