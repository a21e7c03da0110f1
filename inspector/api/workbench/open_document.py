"""One document that a person is looking at, and what they decide about it."""

from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from inspector.api.extract import extract_job
from inspector.api.workbench.bench import Workbench
from inspector.api.workbench.entries import Entry
from inspector.api.workbench.jobs import Receipt, keep_choices
from inspector.api.workbench.page_diff import PageChange
from inspector.api.workbench.pages import draw_page, figure_png, page_texts
from inspector.api.workbench.tasks import State, Task
from inspector.archive.early_choices import early_choices
from inspector.archive.manifest import CatalogEntry, Choices
from inspector.document.chapter_edits import chapter_changes
from inspector.document.chapters import Chapter
from inspector.document.model import Document
from inspector.document.page_numbers import parse_numbering, renumbered
from inspector.formats.registry import DRAWN_FORMATS
from inspector.model.errors import UsageError
from inspector.model.fonts import DoubtfulGlyph
from inspector.model.geometry import Box
from inspector.model.messages import Message
from inspector.model.options import ExtractOptions, Method, PageMethod
from inspector.model.page import Route
from inspector.model.report import Report
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pipeline.runner import Job

T = TypeVar("T")


class OpenDocument:
    def __init__(self, bench: Workbench, entry: Entry) -> None:
        self.bench = bench
        self.entry = entry
        self.page = 1
        self.sought: list[str] = []  # words to mark on the page
        self.framed: dict[int, list[Box]] = {}  # places to mark in the pictures of pages
        self.report: Report | None = None
        self.choices = Choices()
        self._held: CatalogEntry | None = None
        self._text: Task[Document] | None = None
        self._change: Task[Receipt] | None = None
        self._read_with: object = None
        self._catalog = bench.ask(lambda _: bench.read_library())  # another program may have archived it

    @property
    def source(self) -> Source:
        return self.bench.source_of(self.entry)

    @property
    def is_archived(self) -> bool:
        return self._held is not None

    @property
    def is_changing(self) -> bool:
        return bool(self._change and not self._change.is_over)

    @property
    def can_undo(self) -> bool:
        return bool(self.bench.earlier_choices[self.entry.sha256 or ""] or self.choices.rereadings)

    @property
    def may_be_pdf(self) -> bool:
        return not (self.report and self.report.facts) or self.report.facts.format == "pdf"

    @property
    def may_be_reread(self) -> bool:
        return not (self.report and self.report.facts) or self.report.facts.format in DRAWN_FORMATS

    @property
    def may_be_repaired(self) -> bool:
        fonts = self.report.facts.fonts if self.report and self.report.facts else []
        methods = {self.choices.method, *(done.reading.method for done in self.choices.rereadings)}
        return Method.REPAIR in methods or any(font.needs_repair or font.misread for font in fonts)

    def refresh(self) -> None:
        """Catch up with the checks and the library."""
        self.report = self.bench.report(self.entry)
        self._held = self.bench.holdings.get(self.entry.sha256 or "")
        if not self.is_changing:
            self.choices = self._stored_choices()
            read_with: tuple[object, ...] = (
                self.entry.sha256,
                self.bench.passwords,
                self._held,
                self.choices.extract_options(),
            )
            read_with += (self._held and self.choices.page_numbers,)  # the archive's text comes with them
            if read_with != self._read_with:
                self.close()
                self._read_with = read_with

    def close(self) -> None:
        if self._text:
            self._text.cancel()
        self._text = None

    def text(self) -> Task[Document]:
        """The archive's text. Before it is archived, the text that needs no OCR but what the person asked for."""
        if not self._text or self._text.state is State.CANCELLED:
            if held := self._held:
                self._text = self.bench.ask(lambda _: self.bench.library.document(held.doc_id, held.edition))
            else:
                self._text = self.bench.ask(partial(self._extract, self.choices.extract_options(ocr=False)))
        return self._text

    def routes(self, document: Document) -> list[Route]:
        """Until the book is archived, a page that is waiting for OCR is not one that could not be read."""
        planned = self.report.facts.pages if self.report and self.report.facts and not self._held else []
        waiting = {page.number for page in planned if page.route is Route.OCR}
        return [
            Route.OCR if route is Route.UNREAD and number in waiting else route
            for number, route in enumerate(document.routes, 1)
        ]

    def printed_pages(self, document: Document) -> dict[int, str]:
        return renumbered(document.outline.printed_pages, self.choices.page_numbers, document.page_count or 0)

    def numbered(self, page: int, number: str) -> Choices:
        """The choices with the count going on from this number here. "none" ends it, and "" drops the setting."""
        kept = {start: first for start, first in self.choices.page_numbers.items() if start != page}
        return replace(self.choices, page_numbers=kept | (parse_numbering(f"{page}={number}") if number else {}))

    def chapters(self, document: Document) -> Task[list[Chapter]]:
        return self.bench.ask(lambda _: self.bench.library.preview(document, self.choices))

    def picture(self, page: int, boxes: list[Box]) -> Task[bytes]:
        arguments = self.source, self.bench.settings.limits, page, boxes
        return self.bench.ask(lambda task: task.workers.call(draw_page, *arguments).future.result(), is_quick=True)

    def figure_picture(self, image: bytes) -> Task[bytes]:
        return self.bench.ask(lambda task: figure_png(task.workers, self.source, image), is_quick=True)

    def glyph_picture(self, glyph: DoubtfulGlyph) -> Task[bytes]:
        arguments = self.source, self.bench.settings, glyph
        return self.bench.ask(lambda task: task.workers.call(_draw_glyph, *arguments).future.result(), is_quick=True)

    def run(self, job: Job[T]) -> Task[T]:
        return self.bench.ask(lambda task: task.workers.run(job, self.source, task.on_progress))

    def compare(self, pages: list[int] | None, reading: PageMethod) -> Task[list[PageChange]]:
        """Those pages, or else the present chapter's, as they are and as they would be. Nothing is changed."""
        present = self.text()

        def work(task: Task[list[PageChange]]) -> list[PageChange]:
            wanted = pages or self._chapter_pages(present.future.result())
            options = self.choices.reread(wanted, reading).extract_options()
            new = self._extract(replace(options, pages=tuple(range(page, page + 1) for page in wanted)), task)
            return list(map(PageChange, wanted, page_texts(present.future.result(), wanted), page_texts(new, wanted)))

        return self.bench.ask(work)

    def compare_chapters(self, pages: list[int], reading: PageMethod) -> Task[list[Message]]:
        """How that would change the chapters. It reads the whole book, with OCR only where the present text had it."""
        present = self.text()

        def work(task: Task[list[Message]]) -> list[Message]:
            edition = self._held and self.bench.library.book(self._held.doc_id).edition(self._held.edition)
            options = self.choices.reread(pages, reading).extract_options(ocr=bool(edition and edition.ocr_allowed))
            texts = present.future.result(), self._extract(options, task)
            return chapter_changes(*(self.bench.library.preview(text, self.choices) for text in texts))

        return self.bench.ask(work)

    def choose(self, choices: Choices) -> Task[Receipt] | None:
        """Keep them, and rebuild the book if it is archived. None if they change nothing."""
        if choices == self.choices:
            return None
        before = self.choices
        change = self._keep(choices)
        self.bench.earlier_choices[self.entry.sha256 or ""].append(before)
        return change

    def undo(self) -> Task[Receipt]:
        """The last change of this run or, from earlier runs, the last re-extraction, that of this page first."""
        if earlier := self.bench.earlier_choices[self.entry.sha256 or ""]:
            return self._keep(earlier.pop())
        for choices in self.choices.undo_rereading(self.page), self.choices.undo_rereading():
            if choices != self.choices:
                return self._keep(choices)
        raise UsageError(Message.of("nothing-to-undo", "there is nothing to undo"))

    def _stored_choices(self) -> Choices:
        """From this book's own files, since reading the whole catalogue would hold up the screen."""
        library, sha256 = self.bench.library, self.entry.sha256 or ""
        if self._held and (edition := library.book(self._held.doc_id).holding(sha256)):
            return edition.choices
        return (early_choices(library.folder, sha256) if sha256 else None) or Choices()

    def _keep(self, choices: Choices) -> Task[Receipt]:
        if not (self.report and self.report.facts and self.entry.sha256 and self._catalog.is_over):
            raise UsageError(Message.of("file-not-read", "the file has not been read"))
        if self.report.facts.structure.needs_password and not self._held and (choices.chapters or choices.glyphs):
            raise UsageError(
                Message.of(
                    "choice-holds-protected-words",
                    "that would store words of a password-protected file: archive it first",
                )
            )
        self.choices = choices
        self._change = keep_choices(self.bench, self.entry, choices)
        return self._change

    def _chapter_pages(self, document: Document) -> list[int]:
        for chapter in reversed(self.bench.library.preview(document, self.choices)):
            if chapter.start_page and chapter.start_page <= self.page:
                return list(range(chapter.start_page, max(chapter.end_page or 0, self.page) + 1))
        return [self.page]

    def _extract(self, options: ExtractOptions, task: Task[T]) -> Document:
        return task.workers.run(extract_job(self.bench.settings, options), self.source, task.on_progress).open()


def _draw_glyph(source: Source, settings: Settings, glyph: DoubtfulGlyph) -> bytes:
    from inspector.pipeline.font_steps import draw_glyph  # only a worker may load PyMuPDF

    return draw_glyph(source, settings, glyph)
