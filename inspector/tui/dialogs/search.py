"""Searches the library as the query is typed."""

import asyncio
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input, Static

from inspector.api.workbench.bench import Workbench
from inspector.api.workbench.pages import part_of
from inspector.api.workbench.search_line import search_library
from inspector.archive.manifest import CatalogEntry
from inspector.archive.search.hits import Gap, Hit
from inspector.model.errors import InspectorError
from inspector.model.page_ranges import MOST_PAGE_RANGES, format_page_ranges
from inspector.translation import worded
from inspector.tui.dialogs.dialog import Dialog
from inspector.tui.keys import key
from inspector.tui.navigation import ShowBook, ShowDocument
from inspector.tui.styled import BAD, MARKED, MUTED, NOTE, STRONG, WARN, StyledText, one_line, paragraphs, styled
from inspector.tui.waiting import SECONDS_BETWEEN_LOOKS, result_of
from inspector.tui.widgets.cells import Cell, columns
from inspector.tui.widgets.prose import Prose
from inspector.tui.widgets.row_table import RowTable
from inspector.tui.wording.dialogs import Searching
from inspector.tui.wording.key_labels import Keys

# In a row, the match must not be pushed out of sight by what comes before it.
MOST_LETTERS_BEFORE_A_MATCH = 10


class QueryInput(Input):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "submit", Keys.READ, show=True),
        key("down", "screen.move(1)", Keys.CHOOSE, show=True, display="↑↓"),
        Binding("up", "screen.move(-1)", show=False),
    ]


class SearchDialog(Dialog[None]):
    def __init__(self, bench: Workbench, within: CatalogEntry | None = None) -> None:
        super().__init__(Searching.WITHIN.format(title=within.title) if within else Searching.TITLE)
        self._bench, self._within = bench, within.doc_id if within else ""
        self._turn = asyncio.Lock()
        self._indexed: tuple[int, int] | None = None
        self._gaps = Content()
        self._searched = ""
        self._submitted: str | None = None
        titles = Searching.COLUMNS_WITHIN if within else Searching.COLUMNS
        self.hits = RowTable(columns(titles, "14+1", "4>", "20+4"), self._cells, Keys.READ)
        self._caveat = Static(styled((Searching.PARTIAL, WARN)), id="caption")
        self._caveat.display = False
        self._details = Prose(styled((Searching.INTRO, MUTED)), id="explanation")

    def compose_body(self) -> ComposeResult:
        yield QueryInput(placeholder=Searching.HINT, compact=True)
        yield self._caveat
        yield self.hits
        yield self._details

    def on_mount(self) -> None:
        self.set_interval(SECONDS_BETWEEN_LOOKS, self._tell_indexing)

    def action_move(self, step: int) -> None:
        self.hits.action_move(step)

    @work
    async def on_input_changed(self, event: Input.Changed) -> None:
        await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
        async with self._turn:  # a search cannot be stopped, so those that were overtaken are left out
            if event.value == event.input.value:
                await self._search(event.value)
                self._searched = event.value
                if self._submitted == event.value:
                    self._submitted = None
                    self.hits.action_choose()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        """Ahead of its results, it waits for them: the rows in sight answer another query."""
        if event.value == self._searched:
            self.hits.action_choose()
        else:
            self._submitted = event.value

    def on_row_table_highlighted(self) -> None:
        if hit := self.hits.highlighted:
            self._details.show(paragraphs(_hit_text(hit), self._gaps, gap="\n"))

    def on_row_table_chosen(self, event: RowTable.Chosen) -> None:
        hit: Hit = event.row
        sought = [hit.snippet[start:end] for start, end in hit.matches]
        books = (
            book for book in self._bench.holdings.values() if (book.doc_id, book.edition) == (hit.doc_id, hit.edition)
        )
        if hit.is_comment and (book := next(books, None)):  # notes stand beside their page
            self.post_message(ShowDocument(self._bench.original_of(book), hit.page or part_of(hit.block), sought))
        else:
            self.post_message(ShowBook(hit.doc_id, hit.edition, hit.block, sought=sought))

    async def _search(self, line: str) -> None:
        hits, remark = [], styled((Searching.INTRO, MUTED))
        try:
            if line.strip() and self._bench.holdings:
                results = await result_of(
                    self._bench.ask(lambda _: search_library(self._bench, line, self._within, self._on_indexing))
                )
                self._gaps = paragraphs(*map(_gap_text, results.unsearchable), gap="\n")
                hits, remark = results.hits, paragraphs(styled(Searching.NONE), self._gaps, gap="\n")
        except InspectorError as problem:
            remark = styled((one_line(worded(problem)), BAD))
        self._indexed = None
        self._caveat.display = bool(hits) and hits[0].is_partial
        self.hits.show(hits, 0)
        if not hits:
            self._details.show(remark)

    def _on_indexing(self, done: int, total: int) -> None:
        self._indexed = done, total

    def _tell_indexing(self) -> None:
        if self._indexed:
            done, total = self._indexed
            self._details.show(styled((Searching.INDEXING.format(done=done, total=total), MUTED)))

    def _cells(self, hit: Hit) -> list[Cell]:
        start = max(0, hit.matches[0][0] - MOST_LETTERS_BEFORE_A_MATCH) if hit.matches else 0
        signs = [("≈ " * hit.is_partial, WARN), ("✎ " * hit.is_comment, NOTE)]
        return [
            (hit.chapter_title if self._within else hit.title, NOTE),
            (str(hit.page or ""), MUTED),
            [*signs, "…" if start else "", *_parts(hit, start)],
        ]


def _parts(hit: Hit, start: int = 0) -> list[StyledText]:
    parts: list[StyledText] = []
    for begins, ends in hit.matches:
        parts += hit.snippet[start:begins], (hit.snippet[begins:ends], MARKED)
        start = ends
    return [*parts, hit.snippet[start:]]


def _hit_text(hit: Hit) -> Content:
    page = Searching.PAGE.format(page=hit.page) if hit.page else ""
    printed = Searching.PRINTED.format(number=hit.printed_page) if hit.printed_page else ""
    where = one_line(f" · {hit.chapter_title}{page}{printed}{Searching.IN_A_NOTE * hit.is_comment}")
    return styled((one_line(f"{hit.title} {hit.edition}".strip()), STRONG), (where, MUTED), "\n", *_parts(hit))


def _gap_text(gap: Gap) -> Content:
    what = worded(gap.problem) or Searching.GAP_PAGES.format(pages=format_page_ranges(gap.pages, MOST_PAGE_RANGES))
    return styled((one_line(Searching.UNSEARCHABLE.format(title=gap.title or gap.doc_id, what=what)), WARN))
