"""The application: its first screen, and the few keys that work on every screen."""

import asyncio
from collections.abc import Iterable
from typing import Any, ClassVar

from textual import events, work
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.notifications import SeverityLevel
from textual.screen import Screen

from inspector.api.workbench.bench import Workbench
from inspector.api.workbench.tasks import Task
from inspector.files.error_log import logged
from inspector.formats.writers.terminal import printable
from inspector.model.errors import InspectorError
from inspector.translation import worded
from inspector.translation.language import ENGLISH, language
from inspector.tui.file_list.screen import FileListScreen
from inspector.tui.key_queue import KeyQueue
from inspector.tui.keys import commands, key
from inspector.tui.navigation import ShowBook, ShowDocument
from inspector.tui.shelf.screen import ShelfScreen
from inspector.tui.terminal_graphics import QUESTIONS
from inspector.tui.themes import DARK, LIGHT, last_theme, remember_theme
from inspector.tui.waiting import SECONDS_BETWEEN_LOOKS, result_of
from inspector.tui.widgets.wrapped import wrapped
from inspector.tui.wording import APP_NAME
from inspector.tui.wording.dialogs import Jobs
from inspector.tui.wording.key_labels import Keys

# From this width, two panes stand side by side.
WIDE = 130
# What app.tcss leaves of a toast for its text.
TOAST_TEXT_WIDTH = 47
OTHER_LIST = "other-list"
# With a Chinese input method on, these keys give other signs.
TYPED_BY_INPUT_METHODS = {
    "？": "question_mark",
    "、": "slash",
    "／": "slash",
    "【": "left_square_bracket",
    "】": "right_square_bracket",
    "＊": "asterisk",
}


class InspectorApp(App[None]):
    TITLE = APP_NAME
    CSS_PATH = "app.tcss"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (WIDE, "-wide")]  # noqa: RUF012 (Textual declares it)
    BINDINGS: ClassVar[list[BindingType]] = [
        key("t", "switch_theme", Keys.THEME),
        key("ctrl+p", "command_palette", Keys.PALETTE, show=True),
        key("question_mark", "help", Keys.HELP, show=True),
        key("q", "quit", Keys.QUIT, show=True),
        Binding("ctrl+c", "quit", show=False),
    ]

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.bench = bench
        self.animation_level = "none"
        self.key_queue = KeyQueue(self, super().on_event)
        self.awaited_jobs: list[Task[Any]] = []  # unfinished when the person asked to quit
        self.register_theme(LIGHT)
        self.theme = last_theme()

    def on_mount(self) -> None:
        if self._driver and not self.is_headless:
            self._driver.write(QUESTIONS)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.bench.give_way()
            self.key_queue.add(event)
        else:
            await super().on_event(event)

    def get_default_screen(self) -> Screen[None]:
        return FileListScreen(self.bench) if self.bench.paths else ShelfScreen(self.bench)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        return commands(self, screen)

    def notify(
        self,
        message: str,
        *,
        title: str = "",
        severity: SeverityLevel = "information",
        timeout: float | None = None,
        markup: bool = False,
    ) -> None:
        """Messages hold file names, so none is ever markup."""
        text = printable(message)
        if language() != ENGLISH:
            text = wrapped(Content(text), TOAST_TEXT_WIDTH).plain
        super().notify(text, title=title, severity=severity, timeout=timeout, markup=False)

    def on_show_document(self, event: ShowDocument) -> None:
        from inspector.tui.document.screen import DocumentScreen

        screen = DocumentScreen(self.bench, event.entry, event.page)
        screen.opened.sought = list(event.sought)
        self.push_screen(screen)

    async def on_show_book(self, event: ShowBook) -> None:
        """Awaited, so that the keys typed meanwhile reach the book."""
        from inspector.api.workbench.open_book import BookRecord, OpenBook
        from inspector.tui.reader.screen import ReaderScreen

        folder = self.bench.books.folder
        try:
            book = await result_of(
                self.bench.ask(lambda _: OpenBook(BookRecord.read(folder, event.doc_id, event.edition)))
            )
        except InspectorError as problem:
            self.notify(worded(problem), severity="error")
            return
        block = book.block_on(event.page) if event.page else event.block
        if block is None:
            block = self.bench.bookmarks.get(book.record.edition.sha256, 0)
        self.push_screen(ReaderScreen(self.bench, book, min(block, len(book.blocks) - 1), event.sought))

    def on_show_files(self) -> None:
        while len(self.screen_stack) > 1:
            self.pop_screen()
        if not isinstance(self.screen, FileListScreen):
            self.action_switch_list()

    def action_switch_list(self) -> None:
        """The other list lies over the first, and keeps its filter and its place while it is away."""
        first = self.screen_stack[0]
        if self.screen is not first:
            self.pop_screen()
        else:
            if not self.is_screen_installed(OTHER_LIST):
                kind = ShelfScreen if isinstance(first, FileListScreen) else FileListScreen
                self.install_screen(kind(self.bench), OTHER_LIST)
            self.push_screen(OTHER_LIST)
        if isinstance(self.screen, ShelfScreen) and isinstance(first, FileListScreen) and first.highlighted:
            self.screen.wanted = first.highlighted.sha256

    def action_switch_theme(self) -> None:
        self.theme = LIGHT.name if self.current_theme.dark else DARK
        remember_theme(self.theme)

    def on_key(self, event: events.Key) -> None:
        if meant := TYPED_BY_INPUT_METHODS.get(event.character or ""):
            self.simulate_key(meant)

    def action_command_palette(self) -> None:
        from inspector.tui.dialogs.palette import CommandFinder

        if not isinstance(self.screen, CommandFinder):
            self.push_screen(CommandFinder())

    def action_help(self) -> None:
        from inspector.tui.dialogs.help import HelpDialog

        self.push_screen(HelpDialog(self.screen))

    async def action_quit(self) -> None:
        if self.awaited_jobs or not self.bench.queue.unfinished:
            self.exit()
        else:
            self.awaited_jobs = self.bench.queue.unfinished
            self.notify(Jobs.QUITTING, severity="warning", timeout=float("inf"))
            self._exit_after_jobs()

    @work
    async def _exit_after_jobs(self) -> None:
        while self.bench.queue.unfinished:
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
        self.exit()

    def _handle_exception(self, error: Exception) -> None:
        """Textual's own traceback shows local variables, and a password may be among them."""
        from rich.text import Text

        self._return_code = 2
        self._exception = self._exception or error
        self._exception_event.set()
        self.panic(Text(printable(worded(logged(getattr(error, "error", error))))))
