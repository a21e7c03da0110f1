"""A library as a list of its books. The rows come from the catalogue, so no original is opened for them."""

import os
from pathlib import Path

from inspector.api.workbench.entries import Entry, ReportSummary, Shelf
from inspector.api.workbench.filters import SortOrder
from inspector.api.workbench.listing import Listing
from inspector.archive.catalog import Catalog
from inspector.archive.manifest import CatalogEntry
from inspector.model.condition import Condition
from inspector.model.diagnosis import Verdict


class BookListing(Listing):
    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.order = SortOrder.TITLE
        self.catalog: Catalog | None = None
        self.folder = folder.expanduser().absolute()

    def follow(self, catalog: Catalog) -> None:
        """The row of a book that has not changed stays the same row, selected or not."""
        if catalog is self.catalog:
            return
        self.catalog = catalog
        unreadable = [
            CatalogEntry(doc_id, "", "", 0, "", title=doc_id, verdict=Verdict.FAILED) for doc_id in catalog.unreadable
        ]
        books, listed = dict.fromkeys(catalog.entries + unreadable), {entry.book: entry for entry in self.entries}
        if gone := [entry for book, entry in listed.items() if book not in books]:
            self.remove(gone)
        self.add(self.row_of(book) for book in books if book not in listed)
        self.stale_books = len({book.doc_id for book in catalog.stale})
        self.adopt(self.arrangement())

    def row_of(self, book: CatalogEntry) -> Entry:
        """It stands for the library's own copy of the original."""
        raw = book.raw or f"raw/original{book.edition}"
        path = os.sep.join([str(self.folder), book.doc_id, *raw.split("/")])  # noqa: PTH118 (thousands of them)
        entry = Entry(path, "", f"{book.doc_id}/{raw}", raw.rpartition("/")[2], book=book)
        entry.title_in_name = book.title
        entry.label(book.doc_id, f"{book.title} ({book.edition})" if book.edition else book.title)
        condition = book.condition or Condition.UNKNOWN
        entry.summary = ReportSummary(book.sha256 or None, book.size, book.pages, book.verdict, condition=condition)
        entry.verdict = book.verdict
        entry.shelf = Shelf.FAILED if not book.sha256 else Shelf.STALE if book.is_stale else Shelf.ARCHIVED
        return entry

    def _place_in_library(self, entry: Entry) -> None:
        """Its row came with that."""
