"""The commands that act on files, whether they are rows of the list or one open document."""

from collections.abc import Iterator
from contextlib import contextmanager

from textual import work
from textual.screen import Screen

from inspector.api.workbench.bench import Workbench
from inspector.api.workbench.entries import Entry
from inspector.api.workbench.path_input import open_in_viewer
from inspector.model.errors import InspectorError
from inspector.translation import worded
from inspector.tui.keys import key
from inspector.tui.wording.key_labels import Keys

# Each screen puts these where they belong among its own, since that is the order of the footer and the help.
FILE_KEYS = [
    key("a", "write('archive')", Keys.ARCHIVE, show=True),
    key("e", "write('export')", Keys.EXPORT, show=True),
    key("K", "write('keep_unreadable')", Keys.KEEP),
    key("c", "write('make_corpus')", Keys.CORPUS),
    key("s", "search", Keys.SEARCH, show=True),
    key("F", "write('repair')", Keys.REPAIR, show=True),
    key("C", "compare", Keys.COMPARE, show=True),
    key("m", "review", Keys.REVIEW, show=True),
    key("p", "password", Keys.PASSWORD),
    key("v", "view", Keys.VIEW, show=True),
    key("J", "jobs", Keys.JOBS, show=True),
]


class FileScreen(Screen[None]):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.bench = bench

    @property
    def highlighted(self) -> Entry | None:
        raise NotImplementedError

    def chosen(self) -> list[Entry]:
        raise NotImplementedError

    def refresh_files(self) -> None:
        raise NotImplementedError

    @contextmanager
    def telling_errors(self) -> Iterator[None]:
        try:
            yield
        except InspectorError as problem:
            self.notify(worded(problem), severity="error")

    def action_write(self, command: str) -> None:
        """The app runs it, since a job may outlast this screen."""
        from inspector.tui import writing_commands

        if entries := self.chosen():
            self.app.run_worker(getattr(writing_commands, command)(self.app, self.bench, entries))

    @work
    async def action_compare(self) -> None:
        from inspector.tui.comparing.ask import ask_comparison

        if entries := self.chosen():
            await ask_comparison(self.app, self.bench, entries)

    def action_search(self) -> None:
        from inspector.tui.dialogs.search import SearchDialog

        self.app.push_screen(SearchDialog(self.bench))

    @work
    async def action_review(self) -> None:
        from inspector.tui.dialogs.questions import ask_review

        if entries := self.chosen():
            with self.telling_errors():
                await ask_review(self.app, self.bench, entries)
            self.refresh_files()

    @work
    async def action_password(self) -> None:
        from inspector.tui.dialogs.questions import ask_password

        await ask_password(self.app, self.bench)
        self.refresh_files()

    def action_view(self) -> None:
        if entry := self.highlighted:
            with self.telling_errors():
                open_in_viewer(entry.source())

    def action_jobs(self) -> None:
        from inspector.tui.dialogs.jobs import JobsDialog

        self.app.push_screen(JobsDialog(self.bench.queue))
