"""What an assistant may ask of a library. Nothing here writes to it, or opens an original.

The public methods' docstrings are what the assistant is told of its tools.
"""

from bisect import bisect_right
from pathlib import Path, PurePosixPath
from typing import Any

import msgspec

from inspector.api.library import Library
from inspector.api.search import search
from inspector.archive import tree
from inspector.archive.edition_files import with_chosen_pages
from inspector.archive.file_names import FIGURES, Paths
from inspector.archive.manifest import CatalogEntry, CitationStyle, Edition
from inspector.document.chunk_units import by_page
from inspector.document.edit import select_pages
from inspector.document.markdown import to_markdown
from inspector.document.model import Block, Document
from inspector.model.errors import InspectorError, UsageError
from inspector.model.messages import Message
from inspector.workers.sources import PathLike

Answer = dict[str, Any]

# Characters, so that one answer does not fill an assistant's context.
LONGEST_ANSWER = 30_000
MOST_BOOKS, MOST_HITS = 200, 50
FINDING_FIELDS = ("rule", "severity", "message", "pages", "advice")


class AssistantTools:
    def __init__(self, folder: PathLike, allow_clear_text: bool = False) -> None:
        self._library, self._allow_clear_text = Library(folder), allow_clear_text
        self._library.catalog(must_exist=True)
        self.folder = self._library.folder

    def list_books(self, containing: str = "", start: int = 0) -> Answer:
        """List the books by title. `containing` keeps those with that text in their title or author."""
        shelf = self._library.catalog().shelf
        served = [book for book in shelf if not self._refusal(book)]
        books = [book.listing for book in served if containing.casefold() in f"{book.title} {book.author}".casefold()]
        withheld = {book.doc_id: str(refusal) for book in shelf if (refusal := self._refusal(book))}
        return {"total": len(books), "books": books[max(start, 0) :][:MOST_BOOKS], "withheld": withheld}

    def list_chapters(self, doc_id: str, edition: str = "") -> Answer:
        """List a book's chapters, with their numbers and pages."""
        folder, held = self._edition(doc_id, edition)
        chapters = [
            {"number": number, "title": each.title, "start_page": each.start_page, "end_page": each.end_page}
            for number, each in enumerate(held.chapters, 1)
        ]
        return _book(folder, held) | {"chapters": chapters}

    def search(self, query: str, doc_id: str = "", limit: int = 10) -> Answer:
        """Find passages by words, "quoted phrases" or a question, in the language of the books. Best first.

        To read on from a hit in a book without pages, give read_chapter its `chapter_number` and `start`.
        """
        shelf = self._library.catalog().shelf
        withheld = {book.doc_id for book in shelf if self._refusal(book)}
        doc_ids = [self._edition(doc_id, "")[0].name] if doc_id else []
        size, folder = max(1, min(limit, MOST_HITS)), self._library.folder
        results = search(query, folder, doc_ids=doc_ids, limit=size, excluded=withheld, read_only=True)
        gaps = [{"doc_id": gap.doc_id, "pages": gap.pages or "all"} for gap in results.unsearchable[:MOST_BOOKS]]
        hits = [
            msgspec.to_builtins(hit) | self._place_in_chapter(hit.doc_id, hit.edition, hit.block)
            for hit in results.hits
        ]
        return {"hits": hits, "unsearchable": gaps}

    def read_pages(self, doc_id: str, first: int, last: int | None = None, edition: str = "") -> Answer:
        """Read physical pages, counted from 1, as Markdown. A long answer ends with `next_page`."""
        folder, held = self._edition(doc_id, edition)
        if not 1 <= first <= (held.pages or 0):
            template = "there is no page {page}: the book has {pages} (one without pages is read by chapter)"
            raise UsageError(Message.of("no-such-book-page", template, page=first, pages=held.pages or 0))
        document, size = _document(folder, held), 0
        pages: list[Answer] = []
        for page in range(first, min(max(last or first, first), held.pages or 0) + 1):
            if size > LONGEST_ANSWER:
                return _book(folder, held) | {"pages": pages, "next_page": page}
            size += len(text := _markdown(select_pages(document.blocks, [page])))
            pages.append({"page": page, "printed_page": document.outline.printed_pages.get(page), "text": text})
        return _book(folder, held) | {"pages": pages}

    def read_chapter(self, doc_id: str, number: int, edition: str = "", start: int = 0) -> Answer:
        """Read a chapter as Markdown, where <!-- p12 --> begins physical page 12. A long one gives `next_start`."""
        folder, held = self._edition(doc_id, edition)
        if not 1 <= number <= len(held.chapters):
            template = "there is no chapter {number}: the book has {count}"
            raise UsageError(Message.of("no-such-chapter", template, number=number, count=len(held.chapters)))
        chapter, document = held.chapters[number - 1], _document(folder, held)
        end = held.chapters[number].first_block if number < len(held.chapters) else len(document.blocks)
        first = last = chapter.first_block + max(start, 0)
        size = 0
        while last < end and size < LONGEST_ANSWER:
            size, last = size + len(document.blocks[last].plain_text), last + 1
        blocks = document.blocks[first:last]
        pages = sorted({page for block in blocks for page in (block.page, block.last_page) if page})
        printed = {page: document.outline.printed_pages.get(page) for page in pages}
        more = {"next_start": last - chapter.first_block} if last < end else {}
        return (
            _book(folder, held) | {"chapter": chapter.title, "printed_pages": printed, "text": _markdown(blocks)} | more
        )

    def cite(self, doc_id: str, style: CitationStyle = CitationStyle.GBT7714, edition: str = "") -> str:
        """Get a book's citation."""
        return self._library.cite([self._edition(doc_id, edition)[0].name], style, edition=edition)

    def health_report(self, doc_id: str, edition: str = "") -> Answer:
        """Get what is known of a book's original and text: verdict, condition, findings and unread pages."""
        folder, held = self._edition(doc_id, edition)
        report = msgspec.json.decode(tree.checked_bytes(folder, held, Paths(folder.name, held.label).report))
        findings = [{name: finding.get(name) for name in FINDING_FIELDS} for finding in report["findings"]]
        text = {"unread_pages": held.unread_pages, "warnings": list(map(str, held.warnings)), "stale": held.is_stale}
        state = {"verdict": held.verdict, "reason": report["reason"], "condition": held.condition}
        return _book(folder, held) | state | {"findings": findings} | text

    def figure(self, doc_id: str, name: str, edition: str = "") -> bytes:
        folder, held = self._edition(doc_id, edition)
        if (path := f"{FIGURES}/{PurePosixPath(name).name}") not in held.files:
            raise UsageError(Message.of("no-such-figure", "{doc_id} has no figure {name}", doc_id=doc_id, name=name))
        return tree.checked_bytes(folder, held, path)

    def _place_in_chapter(self, doc_id: str, label: str, block: int) -> Answer:
        starts = [chapter.first_block for chapter in self._edition(doc_id, label)[1].chapters]
        number = max(bisect_right(starts, block), 1)
        return {"chapter_number": number, "start": block - starts[number - 1]}

    def _edition(self, doc_id: str, label: str) -> tuple[Path, Edition]:
        manifest = self._library.book(doc_id)
        edition = tree.existing_edition(manifest, label)
        if refusal := self._refusal(CatalogEntry.of(manifest.doc_id, edition)):
            raise InspectorError(refusal)
        return self._library.folder / manifest.doc_id, edition

    def _refusal(self, book: CatalogEntry) -> Message | None:
        if book.may_leak:
            return Message.of("withheld-stale", "withheld until it is archived again, as it may give hidden words away")
        if book.is_protected and not self._allow_clear_text:
            return Message.of("withheld-protected", "withheld, as its original needs a password (--allow-clear-text)")
        return None


def _book(folder: Path, edition: Edition) -> Answer:
    return {"doc_id": folder.name, "edition": edition.label, "title": edition.title}


def _document(folder: Path, edition: Edition) -> Document:
    return with_chosen_pages(tree.stored_document(folder, edition), edition.choices)


def _markdown(blocks: list[Block]) -> str:
    return to_markdown(by_page(blocks), FIGURES)
