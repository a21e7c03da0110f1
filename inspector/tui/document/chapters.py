"""The chapters, which can be renamed, merged, split and moved, with the highlighted one's chunks."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from msgspec.structs import replace
from textual import work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from inspector.api.workbench.chapter_places import ChapterPlace, place_in
from inspector.api.workbench.pages import part_of
from inspector.document.chapter_edits import merge_chapter, move_chapter, rename_chapter, split_chapter
from inspector.document.chapters import Chapter
from inspector.model.errors import InspectorError
from inspector.model.outline import ChapterStart
from inspector.model.report import Report
from inspector.translation import worded
from inspector.tui.dialogs.form import Answers, Blank, Form
from inspector.tui.document.tab import Chose, Tab
from inspector.tui.keys import key
from inspector.tui.navigation import GoToPage
from inspector.tui.styled import MUTED, NOTE, paragraphs, styled
from inspector.tui.widgets.cells import Cell, columns
from inspector.tui.widgets.prose import Prose
from inspector.tui.widgets.row_table import RowTable
from inspector.tui.wording.document import Chapters, Tabs
from inspector.tui.wording.key_labels import Keys

# Laying out more would make moving through the chapters lag.
MOST_CHUNKS_SHOWN = 40


class ChaptersTab(Tab):
    TITLE = Tabs.CHAPTERS
    SCOPE = "chapter"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("n", "rename", Keys.RENAME, show=True),
        key("M", "merge", Keys.MERGE, show=True),
        key("S", "split", Keys.SPLIT, show=True),
        key("B", "move", Keys.MOVE, show=True),
        key("X", "reset", Keys.RESET),
    ]

    def compose_body(self) -> ComposeResult:
        self.table = RowTable(columns(Chapters.COLUMNS, "16+1", "9>", "10>"), _cells, Keys.GO_TO_PAGE)
        self._chapters: list[Chapter] = []
        self._starts: list[ChapterStart] | None = None
        self._chunks = Prose(id="explanation")
        yield self.table
        yield self._chunks

    async def load(self, report: Report) -> None:
        starts = self.opened.choices.chapters
        self._chapters, self._starts = await self.wait(self.opened.chapters(await self.text())), starts
        self.refresh_bindings()
        self.table.show(self._chapters, None if self.table.rows else self._place_of(self.opened.page))
        self.say("" if self._chapters else Chapters.NONE)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """An edit of chapters that are about to be replaced would undo the one before it."""
        return bool(self._chapters) and self._starts == self.opened.choices.chapters

    def on_row_table_highlighted(self) -> None:
        if chapter := self.table.highlighted:
            if chapter.start_page and self._place_of(self.opened.page) != self.table.place:
                self.opened.page = chapter.start_page
            self._chunks.show(_chunks_text(chapter))

    def on_row_table_chosen(self, event: RowTable.Chosen) -> None:
        self.post_message(GoToPage(event.row.start_page or part_of(event.row.first_block)))

    def action_rename(self) -> None:
        chapters, index = self._chapters, self.table.place
        field = Blank("title", Chapters.NAME, chapters[index].title)
        self._ask(Chapters.RENAME, [field], lambda answers: rename_chapter(chapters, index, answers["title"]))

    def action_merge(self) -> None:
        try:
            self._keep(merge_chapter(self._chapters, self.table.place))
            self.table.action_move(-1)
        except InspectorError as problem:
            self.notify(worded(problem), severity="warning")

    def action_split(self) -> None:
        chapters = self._chapters
        fields = [*self._place_fields(), Blank("title", Chapters.NAME)]
        self._ask(Chapters.SPLIT, fields, lambda said: split_chapter(chapters, said["title"], **self._place(said, 0)))

    def action_move(self) -> None:
        chapters, index = self._chapters, self.table.place
        self._ask(
            Chapters.MOVE, self._place_fields(), lambda said: move_chapter(chapters, index, **self._place(said, 1))
        )

    def action_reset(self) -> None:
        self._keep(None)

    def _place_of(self, page: int) -> int:
        return max(0, sum((chapter.start_page or page + 1) <= page for chapter in self._chapters) - 1)

    def _place_fields(self) -> list[Blank]:
        words = Blank("words", Chapters.WORDS, hint=Chapters.WORDS_HINT)
        chapter = self._chapters[self.table.place]
        return [Blank("page", Chapters.PAGE, hint=_pages(chapter)), words] if chapter.start_page else [words]

    def _place(self, answers: Answers, chapters_back: int) -> ChapterPlace:
        first = self._chapters[max(0, self.table.place - chapters_back)].first_block
        return place_in(self._chapters, answers.get("page", ""), answers["words"], first)

    @work
    async def _ask(self, title: str, fields: Sequence[Blank], edit: Callable[[Answers], list[ChapterStart]]) -> None:
        intro = Chapters.PLACE_INTRO if any(field.name == "page" for field in fields) else ""
        if answers := await self.app.push_screen_wait(Form(title, fields, intro, edit)):
            self._keep(edit(answers))

    def _keep(self, starts: list[ChapterStart] | None) -> None:
        self.post_message(Chose(replace(self.opened.choices, chapters=starts)))


def _pages(chapter: Chapter) -> str:
    return _span(chapter.start_page, chapter.end_page)


def _span(first: int | None, last: int | None) -> str:
    return f"{first}-{last}" if first and last and last > first else str(first or "")


def _cells(chapter: Chapter) -> list[Cell]:
    return [chapter.title, _pages(chapter), (f"{chapter.characters:,}", MUTED)]


def _chunks_text(chapter: Chapter) -> Content:
    chunks, parts = chapter.chunks, []
    for number, chunk in enumerate(chunks[:MOST_CHUNKS_SHOWN], 1):
        pages = Chapters.CHUNK_PAGES.format(pages=_span(chunk.start_page, chunk.end_page)) if chunk.start_page else ""
        heading = Chapters.CHUNK.format(number=number, count=len(chunks), characters=len(chunk.text)) + pages
        parts.append(styled((heading, NOTE), "\n", chunk.text.strip()))
    more = len(chunks) - MOST_CHUNKS_SHOWN
    return paragraphs(*parts, styled((Chapters.MORE.format(count=more), MUTED)) if more > 0 else None)
