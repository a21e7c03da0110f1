"""One archived book, chapter by chapter."""

from collections.abc import Sequence
from contextlib import suppress
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.screen import Screen
from textual.widgets import Static

from inspector.api.workbench.bench import Workbench
from inspector.api.workbench.open_book import OpenBook
from inspector.api.workbench.pages import part_of
from inspector.archive.manifest import ChapterRecord
from inspector.model.errors import InspectorError
from inspector.tui.dialogs.dialog import Dialog
from inspector.tui.dialogs.form import Blank, Form
from inspector.tui.dialogs.search import SearchDialog
from inspector.tui.keys import key
from inspector.tui.navigation import ShowDocument
from inspector.tui.reader.citing import cite, copy_quotation
from inspector.tui.reader.passages import Passages
from inspector.tui.styled import MUTED, NOTE, STRONG, meter, one_line, styled, two_sided
from inspector.tui.waiting import SECONDS_BETWEEN_LOOKS, result_of
from inspector.tui.widgets.cells import Cell, columns
from inspector.tui.widgets.job_line import JobLine
from inspector.tui.widgets.key_bar import KeyBar
from inspector.tui.widgets.picture import Picture
from inspector.tui.widgets.row_table import RowTable
from inspector.tui.wording.document import Pages
from inspector.tui.wording.key_labels import Keys
from inspector.tui.wording.shelf import Reading


class FigureDialog(Dialog[None]):
    def __init__(self, heading: str, png: bytes) -> None:
        super().__init__(heading)
        self.picture, self._png = Picture(), png

    def compose_body(self) -> ComposeResult:
        yield self.picture

    async def on_mount(self) -> None:
        await self.picture.show(self._png)


class Contents(RowTable[ChapterRecord]):
    BINDINGS: ClassVar[list[BindingType]] = [key("escape,c,tab", "screen.read", Keys.BACK_TO_TEXT, show=True)]


class ReaderScreen(Screen[None]):
    AUTO_FOCUS = "Passages"
    HELP = Reading.HELP
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "enlarge", Keys.ENLARGE, show=True),
        key("y", "copy", Keys.COPY, show=True),
        key("c", "contents", Keys.CONTENTS, show=True),
        Binding("tab", "contents", show=False),
        key("left,h", "turn(-1)", Keys.PREVIOUS_CHAPTER),
        key("right,l", "turn(1)", Keys.NEXT_CHAPTER, show=True, display="←→"),
        key("slash", "search(True)", Keys.FIND, show=True),
        key("i", "inspect", Keys.SHOW_PAGE, show=True),
        key("g", "ask_page", Keys.ASK_PAGE, show=True),
        key("Y", "cite", Keys.CITE),
        key("s", "search(False)", Keys.SEARCH),
        key("escape", "close", Keys.BACK, show=True),
    ]

    def __init__(self, bench: Workbench, book: OpenBook, block: int, sought: Sequence[str] = ()) -> None:
        super().__init__()
        self.bench, self.book = bench, book
        self.passages = Passages(bench, book, block, sought)
        self._catalog = bench.catalog
        self._heading = Static(id="place")
        self._contents = Contents(columns(Reading.COLUMNS, "10+1", "5>"), self._chapter_cells, Keys.READ)

    def compose(self) -> ComposeResult:
        yield self._heading
        yield Horizontal(self._contents, self.passages)
        yield JobLine(self.bench.queue)
        yield KeyBar()

    def on_mount(self) -> None:
        self.set_interval(SECONDS_BETWEEN_LOOKS, self._catch_up)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "enlarge":
            return bool(self.passages.figure_of(self.book.blocks[self.passages.cursor]))
        if action in ("copy", "turn", "ask_page") and self._contents.has_focus:
            return False
        return action != "ask_page" or bool(self.book.document.page_count)

    def action_turn(self, step: int) -> None:
        if 0 <= (chapter := self.book.chapter_at(self.passages.cursor) + step) < len(self.book.chapters):
            self.passages.go_to(self.book.blocks_of(chapter).start)
        elif step > 0:
            self.notify(Reading.END)

    def action_contents(self) -> None:
        self.add_class("-choosing")
        self.set_focus(self._contents)
        self.call_after_refresh(self._contents.action_move, 0)  # which scrolls to it, now that it has a size

    def action_read(self) -> None:
        self.remove_class("-choosing")
        self.set_focus(self.passages)
        self._contents.go_to(self.book.chapter_at(self.passages.cursor))

    def action_copy(self) -> None:
        self.app.run_worker(copy_quotation(self.app, self.book.quote(self.passages.selection)))

    def action_cite(self) -> None:
        self.app.run_worker(cite(self.app, self.bench, [self.book.record.entry]))

    def action_enlarge(self) -> None:
        block = self.book.blocks[self.passages.cursor]
        if png := self.passages.figure_of(block):
            self.app.push_screen(FigureDialog(block.description or self.book.record.edition.title, png))

    def action_search(self, is_within: bool) -> None:
        self.app.push_screen(SearchDialog(self.bench, self.book.record.entry if is_within else None))

    def action_inspect(self) -> None:
        page = self.book.blocks[self.passages.cursor].page or part_of(self.passages.cursor)
        self.post_message(ShowDocument(self.bench.original_of(self.book.record.entry), page))

    @work
    async def action_ask_page(self) -> None:
        is_numbered, count = bool(self.book.document.outline.printed_pages), self.book.document.page_count
        field = Blank("page", Pages.PAGE, hint=Reading.PAGE_HINT.format(last=count) if is_numbered else f"1-{count}")
        form = Form(Pages.GO_TO, [field], Reading.PAGE_INTRO * is_numbered, lambda said: self.book.page(said["page"]))
        if answers := await self.app.push_screen_wait(form):
            self.passages.go_to(self.book.block_on(self.book.page(answers["page"])))

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()

    def on_row_table_chosen(self, event: RowTable.Chosen) -> None:
        self.passages.go_to(event.row.first_block)
        self.action_read()

    def on_passages_ended(self) -> None:
        self.action_turn(1)

    def on_passages_moved(self) -> None:
        book, cursor, width = self.book, self.passages.cursor, self._heading.size.width
        chapter, page = book.chapter_at(cursor), book.blocks[cursor].page
        self.bench.bookmarks[book.record.edition.sha256] = cursor
        if not self._contents.has_focus:
            self._contents.show(book.chapters, chapter)
        printed = book.document.outline.printed_pages.get(page or 0)
        pages = styled(
            Pages.POSITION.format(page=page, count=book.document.page_count)
            if page and book.document.page_count
            else "",
            (f" · {Pages.PRINTED.format(number=one_line(printed))}" if printed else "", NOTE),
        )
        blocks = book.blocks_of(chapter)
        share = styled(
            (f"{chapter + 1}/{len(book.chapters)} ", MUTED), meter((cursor + 1 - blocks.start) / len(blocks), 10)
        )
        above = two_sided(styled((one_line(book.record.edition.title), STRONG)), pages, width)
        below = two_sided(styled((one_line(book.chapters[chapter].title), NOTE)), share, width)
        self._heading.update(styled(above, "\n", below), layout=False)
        self.refresh_bindings()

    async def _catch_up(self) -> None:
        """A corrected record or page number must reach the next citation."""
        if not self.is_active or self._catalog is self.bench.catalog:
            return
        self._catalog, book = self.bench.catalog, self.book
        if held := self.bench.holdings.get(book.record.edition.sha256):
            with suppress(InspectorError):  # what is open can still be read
                fresh = await result_of(self.bench.ask(lambda _: book.as_now(held)))
                if fresh is not book and self.is_active:
                    block = min(self.passages.cursor, len(fresh.blocks) - 1)
                    self.app.switch_screen(ReaderScreen(self.bench, fresh, block))

    def _chapter_cells(self, chapter: ChapterRecord) -> list[Cell]:
        printed = self.book.document.outline.printed_pages
        page = printed.get(chapter.start_page or 0, "") if printed else str(chapter.start_page or "")
        return [chapter.title, (page, MUTED)]
