"""Brings a person's review of an original into its book."""

from pathlib import Path

from msgspec.structs import replace

from inspector.archive.commit import BookChange, plan_commit
from inspector.archive.csv_files import sheet_edits
from inspector.archive.folder_swap import locked
from inspector.archive.rebuild import adopt_edits
from inspector.archive.tree import Book, read_manifest
from inspector.model.review import Review


def set_review(folder: Path, sha256: str, review: Review | None) -> None:
    """None withdraws the review."""
    with locked(folder.parent, folder.name):
        book = Book(folder, read_manifest(folder))
        change = BookChange.of(book, book.manifest.doc_id, edits := sheet_edits(book))
        editions = [adopt_edits(change, book, edition, edits) for edition in book.manifest.editions]
        change.manifest.editions = [replace(e, review=review) if e.sha256 == sha256 else e for e in editions]
        if not (commit := plan_commit(book, change)).changes_nothing:
            commit.apply()
