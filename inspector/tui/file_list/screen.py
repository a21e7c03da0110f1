"""The list of files, with the highlighted one's findings beside it."""

from typing import ClassVar

from textual import events, work
from textual.binding import BindingType

from inspector.api.workbench.bench import Workbench
from inspector.api.workbench.entries import Entry
from inspector.api.workbench.filters import SAMPLED
from inspector.api.workbench.path_input import dropped_paths
from inspector.api.workbench.stores import sample_size
from inspector.tui.file_list.file_table import FileTable
from inspector.tui.file_list.list_screen import ListScreen
from inspector.tui.file_list.status_bar import StatusBar
from inspector.tui.file_screen import FILE_KEYS
from inspector.tui.keys import key
from inspector.tui.report_text import report_text
from inspector.tui.widgets.row_table import RowTable
from inspector.tui.wording.dialogs import Triaging
from inspector.tui.wording.file_list import Files, Sorting
from inspector.tui.wording.key_labels import Keys


class FileListScreen(ListScreen):
    EMPTY, FILTER_HINT, ORDERS = Files.EMPTY, Files.FILTER_HINT, Sorting.ORDERS
    BINDINGS: ClassVar[list[BindingType]] = [
        key("slash", "filter", Keys.FILTER, show=True),
        key("L", "app.switch_list", Keys.LIBRARY, show=True),
        key("T", "agreement", Keys.AGREEMENT, show=True),
        *FILE_KEYS,
        key("A", "refresh_stale", Keys.REFRESH),
        key("P", "passed_over", Keys.PASSED_OVER),
        key("escape", "clear", Keys.CLEAR),
        key("r", "reread", Keys.REREAD),
        key("S", "sort", Keys.SORT, show=True),
        key("o", "add", Keys.ADD, show=True),
        key("x,delete", "remove", Keys.REMOVE),
        key("R,f5", "recheck", Keys.RECHECK),
    ]

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench, bench.listing, FileTable(bench.listing), StatusBar(bench, bench.listing))

    def on_mount(self) -> None:
        with self.telling_errors():
            if sampled := sum(map(sample_size, self.bench.stores)):
                self._filter.set_query(SAMPLED)
                self.notify(Triaging.SAMPLE.format(count=sampled))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "agreement":
            return bool(self.bench.stores)
        if action == "passed_over":
            return bool(self.bench.passed_over)
        if action == "refresh_stale":
            return bool(self.bench.listing.stale_books)
        return action in ("add", "search", "jobs") or not self.has_class("-empty")

    def action_agreement(self) -> None:
        from inspector.tui.dialogs.agreement import AgreementDialog

        self.app.push_screen(AgreementDialog(self.bench))

    def action_passed_over(self) -> None:
        from inspector.tui.dialogs.passed_over import PassedOverDialog

        self.app.push_screen(PassedOverDialog(self.bench.passed_over))

    @work
    async def action_add(self) -> None:
        from inspector.tui.dialogs.picker import Picker

        if paths := await self.app.push_screen_wait(Picker()):
            self.bench.add(paths)

    def action_reread(self) -> None:
        if entry := self.highlighted:
            self._open(entry, to_reread=True)

    def action_remove(self) -> None:
        if entries := self.chosen():
            self.bench.remove(entries)
            self.refresh_files()
            self.notify(Files.REMOVED.format(count=len(entries)))

    def action_recheck(self) -> None:
        self.bench.recheck(self.chosen())
        self.refresh_files()

    def on_paste(self, event: events.Paste) -> None:
        with self.telling_errors():
            self.bench.add(dropped_paths(event.text))

    def on_row_table_chosen(self, event: RowTable.Chosen) -> None:
        self._open(event.row)

    def _open(self, entry: Entry, to_reread: bool = False) -> None:
        from inspector.tui.document.screen import DocumentScreen

        if self.is_active:
            self.app.push_screen(DocumentScreen(self.bench, entry, to_reread=to_reread))

    def _is_filling(self) -> bool:
        return bool(self.bench.scans)

    def _show_details(self) -> None:
        if entry := self.highlighted:
            self._details.show(report_text(entry, self.bench.report(entry)))
