"""An archived book as it is read: its chapters, its figures, and a passage with its citation."""

from bisect import bisect_right
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import msgspec

from inspector.api.workbench.pages import pages_in
from inspector.archive import tree
from inspector.archive.citations import Work, citations
from inspector.archive.edition_files import with_chosen_pages
from inspector.archive.file_names import FIGURES, Paths
from inspector.archive.manifest import CatalogEntry, CitationStyle, Edition
from inspector.document.plain_text import to_text
from inspector.files.names import folded
from inspector.model.errors import InspectorError, UsageError
from inspector.model.messages import Message
from inspector.model.page import Route
from inspector.model.report import Finding
from inspector.model.source import Source


class Quotation(NamedTuple):
    text: str
    citation: str  # GB/T 7714, with the printed pages where both ends have a number
    file_pages: str  # to be named where the citation has none, and never passed off as printed
    chapter: str  # to be named where the format has no pages
    is_from_ocr: bool


class _StoredReport(msgspec.Struct):
    findings: list[Finding] = []


@dataclass
class BookRecord:
    folder: Path
    edition: Edition

    @classmethod
    def read(cls, library: Path, doc_id: str, label: str) -> "BookRecord":
        return cls(library / doc_id, tree.existing_edition(tree.read_manifest(library / doc_id), label))

    @property
    def entry(self) -> CatalogEntry:
        return CatalogEntry.of(self.folder.name, self.edition)

    def findings(self) -> list[Finding]:
        """As they were when it was archived."""
        name = Paths(self.folder.name, self.edition.label).report
        try:
            return msgspec.json.decode(tree.checked_bytes(self.folder, self.edition, name), type=_StoredReport).findings
        except msgspec.DecodeError as problem:
            raise InspectorError(tree.cannot_read(self.folder / name, problem)) from None

    def work(self, page: str = "") -> Work:
        key = Paths(self.folder.name, self.edition.label).prefix
        return Work(key, self.edition.title, self.edition.description, page)

    def citation(self, page: str = "") -> str:
        return citations([self.work(page)], CitationStyle.GBT7714).strip()


class OpenBook:
    """Figures are read one by one, so a lost one costs only itself."""

    def __init__(self, record: BookRecord) -> None:
        self.record, edition = record, record.edition
        self.chapters = edition.chapters
        if not self.chapters:
            raise InspectorError(Message.of("book-has-no-text", "{title} has no text to read", title=edition.title))
        self.source = Source.of(record.folder)  # to name the book by, if a figure fails
        self.document = with_chosen_pages(tree.stored_document(record.folder, edition), edition.choices)
        self.blocks = self.document.blocks
        self._starts = [chapter.first_block for chapter in self.chapters]

    def as_now(self, held: CatalogEntry) -> "OpenBook":
        """Itself, unless the book has been edited or rebuilt."""
        record = BookRecord.read(self.record.folder.parent, held.doc_id, held.edition)
        return self if record == self.record else OpenBook(record)

    def chapter_at(self, block: int) -> int:
        return max(0, bisect_right(self._starts, block) - 1)

    def blocks_of(self, chapter: int) -> range:
        return range(self._starts[chapter], [*self._starts, len(self.blocks)][chapter + 1])

    def block_on(self, page: int) -> int:
        """The first with words on that page, or on one after it."""
        places = (at for at, block in enumerate(self.blocks) if (block.last_page or 0) >= page)
        return next(places, len(self.blocks) - 1)

    def page(self, number: str) -> int:
        """The first page with this number printed on it. `#3`, or any number where none is printed, counts pages."""
        number, printed = folded(number), self.document.outline.printed_pages
        if number.startswith("#") or not printed:
            return pages_in(number.removeprefix("#"), self.document.page_count or 0)[0]
        if pages := [page for page, label in printed.items() if folded(label) == number]:
            return min(pages)
        raise UsageError(Message.of("no-printed-page", "no page has {number} printed on it", number=number))

    def figure(self, name: str) -> bytes:
        return tree.checked_bytes(self.record.folder, self.record.edition, f"{FIGURES}/{name}")

    def quote(self, passage: range) -> Quotation:
        blocks = self.blocks[passage.start : passage.stop]
        pages = [page for block in blocks for page in (block.page, block.last_page) if page]
        text, record = to_text(blocks).rstrip("\n"), self.record
        if not pages:
            chapter = self.chapters[self.chapter_at(passage.start)].title if len(self.chapters) > 1 else ""
            return Quotation(text, record.citation(), "", chapter, False)
        first, last = min(pages), max(pages)
        is_from_ocr = Route.OCR in self.document.routes[first - 1 : last]
        ends = [self.document.outline.printed_pages.get(page, "") for page in (first, last)]
        if all(ends):
            return Quotation(text, record.citation(page=_span(*ends)), "", "", is_from_ocr)
        return Quotation(text, record.citation(), _span(str(first), str(last)), "", is_from_ocr)


def _span(first: str, last: str) -> str:
    """In 3-1~3-9, a third hyphen could not be told from the others."""
    return first if first == last else f"{first}{'~' if '-' in first + last else '-'}{last}"
