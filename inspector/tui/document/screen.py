"""One document, in tabs."""

from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container

from inspector.api.workbench.bench import Workbench
from inspector.api.workbench.entries import Entry
from inspector.api.workbench.jobs import Receipt
from inspector.api.workbench.open_document import OpenDocument
from inspector.api.workbench.pages import first_block_of
from inspector.api.workbench.tasks import Task
from inspector.tui.document.chapters import ChaptersTab
from inspector.tui.document.findings import FindingsTab
from inspector.tui.document.fonts import FontsTab
from inspector.tui.document.heading import Heading
from inspector.tui.document.history import HistoryTab
from inspector.tui.document.metadata import MetadataTab
from inspector.tui.document.notes import NotesTab
from inspector.tui.document.pages import PagesTab
from inspector.tui.document.rereading import ask_rereading
from inspector.tui.document.tab import Chose, Tab
from inspector.tui.document.words import WordsTab
from inspector.tui.file_screen import FILE_KEYS, FileScreen
from inspector.tui.job_outcome import follow
from inspector.tui.keys import key
from inspector.tui.navigation import GoToPage, ShowBook
from inspector.tui.waiting import SECONDS_BETWEEN_LOOKS
from inspector.tui.widgets.job_line import JobLine
from inspector.tui.widgets.key_bar import KeyBar
from inspector.tui.wording.document import Tabs
from inspector.tui.wording.key_labels import Keys

TABS: list[type[Tab]] = [FindingsTab, PagesTab, FontsTab, ChaptersTab, MetadataTab, HistoryTab, WordsTab, NotesTab]


class DocumentScreen(FileScreen):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        key("r", "reread", Keys.REREAD, show=True),
        key("u", "undo", Keys.UNDO, show=True),
        key("o", "read", Keys.READ, show=True),
        *FILE_KEYS,
        key("right_square_bracket", "step(1)", Keys.NEXT_TAB),
        key("left_square_bracket", "step(-1)", Keys.PREVIOUS_TAB),
        key("escape", "close", Keys.BACK, show=True),
        *(Binding(str(index + 1), f"show({index})", show=False) for index in range(len(TABS))),
    ]

    def __init__(self, bench: Workbench, entry: Entry, page: int | None = None, to_reread: bool = False) -> None:
        super().__init__(bench)
        self.opened = OpenDocument(bench, entry)
        self.opened.page = page or 1
        self._heading = Heading(entry, [tab.TITLE for tab in TABS])
        self._heading.active = TABS.index(PagesTab if page else FindingsTab)
        self._body = Container(id="tabs")
        self._tabs: dict[int, Tab] = {}
        self._to_reread = to_reread
        self._seen: object = None
        self._catch_up()

    def compose(self) -> ComposeResult:
        yield self._heading
        yield self._body
        yield JobLine(self.bench.queue)
        yield KeyBar()

    async def on_mount(self) -> None:
        await self.action_show(self._heading.active)
        self.set_interval(SECONDS_BETWEEN_LOOKS, self._look)
        if self._to_reread:
            self.action_reread()

    def on_unmount(self) -> None:
        self.opened.close()

    @property
    def tab(self) -> Tab:
        return self._tabs[self._heading.active]

    @property
    def highlighted(self) -> Entry:
        return self.opened.entry

    def chosen(self) -> list[Entry]:
        return [self.opened.entry]

    def refresh_files(self) -> None:
        self._catch_up()
        self._heading.refresh()
        for tab in self._tabs.values():
            tab.is_stale = True
        self.tab.activate()
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "reread":
            return self.opened.may_be_reread
        if action == "read":
            return self.opened.is_archived
        return action != "undo" or self.opened.can_undo

    async def action_show(self, index: int) -> None:
        if index not in self._tabs:
            self._tabs[index] = TABS[index](self.opened)
            await self._body.mount(self._tabs[index])
        self._heading.active = index
        self._heading.refresh()
        for other, tab in self._tabs.items():
            tab.display = other == index
        self.tab.activate()

    async def action_step(self, step: int) -> None:
        await self.action_show((self._heading.active + step) % len(TABS))

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()

    @work(exclusive=True, group="reread")
    async def action_reread(self) -> None:
        with self.telling_errors():
            if choices := await ask_rereading(self.app, self.opened, self.tab.SCOPE):
                self._follow(self.opened.choose(choices))

    def action_read(self) -> None:
        if held := self.bench.holdings.get(self.opened.entry.sha256 or ""):
            page = self.opened.page
            block = None if held.pages else first_block_of(page)
            self.post_message(ShowBook(held.doc_id, held.edition, block, page if held.pages else None))

    def action_undo(self) -> None:
        with self.telling_errors():
            self._follow(self.opened.undo(), Tabs.UNDONE)

    async def on_heading_tab_clicked(self, event: Heading.TabClicked) -> None:
        await self.action_show(event.index)

    async def on_go_to_page(self, event: GoToPage) -> None:
        self.opened.page, self.opened.framed = event.page, event.boxes
        await self.action_show(TABS.index(PagesTab))

    def on_chose(self, event: Chose) -> None:
        with self.telling_errors():
            self._follow(self.opened.choose(event.choices))

    def _follow(self, job: Task[Receipt] | None, done: str = "") -> None:
        if job:
            said = done or (Tabs.REBUILT if self.opened.is_archived else Tabs.KEPT)
            self.app.run_worker(follow(self.app, job, said))
            self.refresh_files()

    def _state(self) -> object:
        entry = self.opened.entry
        label = entry.doc_id, entry.title  # the list gives it a moment after the holdings change
        return entry.summary, entry.shelf, label, self.bench.holdings.get(entry.sha256 or ""), self.opened.is_changing

    def _catch_up(self) -> None:
        self._seen = self._state()
        with self.telling_errors():
            self.opened.refresh()

    def _look(self) -> None:
        if self._state() != self._seen or (not self.opened.report and self.bench.report(self.opened.entry)):
            self.refresh_files()
