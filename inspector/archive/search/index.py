"""The SQLite index, which catches up with the tree before each search."""

import sqlite3
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path

import msgspec

from inspector.archive import tree
from inspector.archive.edition_files import with_chosen_pages
from inspector.archive.search.finder import Finder, stored_passage
from inspector.archive.search.hits import Gap, Results
from inspector.archive.search.passages import Passage, passages_of
from inspector.archive.search.query import Query
from inspector.archive.search.tokens import tokens
from inspector.model.errors import InspectorError

# Raise it with any change to the tables, the passages or the tokens: an older index is then rebuilt.
VERSION = 4
TABLES = {
    "books": "TABLE books (doc_id TEXT PRIMARY KEY, stamp TEXT, first INTEGER, last INTEGER, gaps BLOB)",
    "passages": "TABLE passages (id INTEGER PRIMARY KEY, passage BLOB)",
    "words": "VIRTUAL TABLE words USING fts5(tokens, heading, content='', columnsize=0, prefix=1,"
    " tokenize=\"ascii tokenchars '+#'\")",
}
SECONDS_TO_WAIT_FOR_A_WRITER = 120

OnIndexing = Callable[[int, int], object]


class Index:
    def __init__(self, root: Path, file: Path) -> None:
        self._root = root
        self._db = sqlite3.connect(file, timeout=SECONDS_TO_WAIT_FOR_A_WRITER, isolation_level=None)

    def close(self) -> None:
        self._db.close()

    def follow_tree(self, on_indexing: OnIndexing | None = None) -> None:
        """Indexes what has changed, book by book, so that an interrupted run keeps what it has done."""
        self._prepare()
        stamps = self._stamps()
        known = dict(self._db.execute("SELECT doc_id, stamp FROM books"))
        changed = sorted(doc_id for doc_id in {*stamps, *known} if stamps.get(doc_id) != known.get(doc_id))
        for done, doc_id in enumerate(changed):
            if on_indexing:
                on_indexing(done, len(changed))
            with self._writing():
                self._forget(doc_id)
                if doc_id in stamps:
                    self._add(doc_id, stamps[doc_id])

    def purge(self) -> None:
        """Forget the books that have changed or gone. FTS5 only marks words as deleted, until it is rewritten."""
        self._prepare()
        stamps = self._stamps()
        with self._writing():
            known = self._db.execute("SELECT doc_id, stamp FROM books").fetchall()
            for doc_id in [doc_id for doc_id, stamp in known if stamps.get(doc_id) != stamp]:
                self._forget(doc_id)
            self._db.execute("INSERT INTO words (words) VALUES ('optimize')")

    def search(
        self, query: Query, doc_ids: Collection[str], excluded: Collection[str], limit: int, partial: bool
    ) -> Results:
        with self._db:
            self._db.execute("BEGIN")  # one view, whatever another process indexes meanwhile
            every = self._db.execute("SELECT doc_id, first, last, gaps FROM books ORDER BY first, last").fetchall()
            books, ranges = [], []
            for is_wanted, run in groupby(every, lambda b: b[0] not in excluded and (not doc_ids or b[0] in doc_ids)):
                if is_wanted:
                    books += (neighbours := list(run))
                    ranges.append((neighbours[0][1], max(book[2] for book in neighbours)))
            passages = sum(last - first + 1 for _, first, last, _ in every)
            hits = Finder(self._db, ranges, passages, limit).hits(query, partial)
        gaps = [gap for *_, packed in sorted(books) if packed for gap in msgspec.msgpack.decode(packed, type=list[Gap])]
        return Results(hits, gaps)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    def _stamps(self) -> dict[str, str]:
        return {doc_id: repr(stamp) for doc_id, stamp in tree.book_stamps(self._root).items()}

    def _prepare(self) -> None:
        self._db.execute("PRAGMA secure_delete = ON")  # a removed book's text does not linger in free pages
        if self._db.execute("PRAGMA user_version").fetchone() != (VERSION,):
            with self._writing():
                if self._db.execute("PRAGMA user_version").fetchone() != (VERSION,):  # or another process was first
                    for name, definition in TABLES.items():
                        self._db.execute(f"DROP TABLE IF EXISTS {name}")
                        self._db.execute(f"CREATE {definition}")
                    self._db.execute(f"PRAGMA user_version = {VERSION}")

    def _add(self, doc_id: str, stamp: str) -> None:
        """Indexes a book. Its passages get consecutive numbers, so that a filter by ID is a range."""
        passages, gaps = _read_book(self._root / doc_id)
        [first] = self._db.execute("SELECT coalesce(max(id), 0) + 1 FROM passages").fetchone()
        rows = list(enumerate(passages, first))
        self._db.executemany("INSERT INTO passages VALUES (?, ?)", ((n, msgspec.msgpack.encode(p)) for n, p in rows))
        self._db.executemany(
            "INSERT INTO words (rowid, tokens, heading) VALUES (?, ?, ?)", ((n, *_indexed(p)) for n, p in rows)
        )
        # A damaged book is tried again each time, since mending it need not change its manifest.
        stamp = "" if any(gap.problem for gap in gaps) else stamp
        book = doc_id, stamp, first, first + len(rows) - 1, msgspec.msgpack.encode(gaps) if gaps else None
        self._db.execute("INSERT INTO books VALUES (?, ?, ?, ?, ?)", book)

    def _forget(self, doc_id: str) -> None:
        """Drops a book. The word table keeps no text, so it has to be told what it held."""
        for first, last in self._db.execute("SELECT first, last FROM books WHERE doc_id = ?", (doc_id,)).fetchall():
            self._db.execute("DELETE FROM books WHERE doc_id = ?", (doc_id,))
            held = [(row, *_indexed(stored_passage(self._db, row))) for row in range(first, last + 1)]
            self._db.executemany("INSERT INTO words (words, rowid, tokens, heading) VALUES ('delete', ?, ?, ?)", held)
            self._db.execute("DELETE FROM passages WHERE id BETWEEN ? AND ?", (first, last))


def _indexed(passage: Passage) -> tuple[str, str]:
    """The tokens of its text, and again those of the heading that it opens with."""
    heading = passage.section if passage.text.startswith(passage.section) else ""
    return " ".join(tokens(passage.text)), " ".join(tokens(heading))


def _read_book(folder: Path) -> tuple[list[Passage], list[Gap]]:
    passages: list[Passage] = []
    gaps = []
    try:
        editions = tree.read_manifest(folder).editions
    except InspectorError as problem:
        return [], [Gap(folder.name, "", "", [], str(problem))]
    for edition in editions:
        try:
            document = with_chosen_pages(tree.stored_document(folder, edition), edition.choices)
        except InspectorError as problem:
            gaps.append(Gap(folder.name, edition.label, edition.title, [], str(problem)))
        else:
            passages += passages_of(folder.name, edition, document)
            if edition.is_bytes_only:
                gaps.append(Gap(folder.name, edition.label, edition.title, [], "; ".join(map(str, edition.warnings))))
            elif edition.unread_pages:
                gaps.append(Gap(folder.name, edition.label, edition.title, edition.unread_pages))
    return passages, gaps
