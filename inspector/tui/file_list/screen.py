"""The list of files, with the highlighted one's findings beside it."""

import asyncio
import math
import time
from typing import ClassVar

from textual import events, work
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container
from textual.widgets import Input, Static

from inspector.api.workbench.bench import Workbench
from inspector.api.workbench.entries import Entry
from inspector.api.workbench.filters import SAMPLED, SortOrder
from inspector.api.workbench.path_input import dropped_paths
from inspector.api.workbench.stores import sample_size
from inspector.tui.file_list.file_table import FileTable
from inspector.tui.file_list.filter_box import FilterBox
from inspector.tui.file_list.status_bar import StatusBar
from inspector.tui.file_screen import FILE_KEYS, FileScreen
from inspector.tui.keys import key
from inspector.tui.report_text import report_text
from inspector.tui.styled import styled
from inspector.tui.widgets.job_line import JobLine
from inspector.tui.widgets.key_bar import KeyBar
from inspector.tui.widgets.prose import Prose
from inspector.tui.widgets.row_table import RowTable
from inspector.tui.wording.dialogs import Triaging
from inspector.tui.wording.file_list import Files, Sorting
from inspector.tui.wording.key_labels import Keys

SECONDS_BETWEEN_POLLS = 0.03
SECONDS_BETWEEN_REDRAWS = 0.15
# Keeping a long list in order while results arrive may use this part of the time.
SHARE_FOR_ARRANGING = 0.1
# A held key moves on before the findings are drawn.
SECONDS_BEFORE_FINDINGS = 0.04


class FileListScreen(FileScreen):
    AUTO_FOCUS = "FileTable"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("slash", "filter", Keys.FILTER, show=True),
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
        super().__init__(bench)
        self.table = FileTable(bench.listing)
        self._status = StatusBar(bench)
        self._filter = FilterBox()
        self._details = Prose(id="details")
        self._empty = Static(id="empty")
        self._is_stale = self._is_disordered = False
        self._next_redraw = self._next_arranging = 0.0

    def compose(self) -> ComposeResult:
        yield self._status
        yield self._filter
        with Container(id="files"):
            yield self.table
            yield self._details
        yield self._empty
        yield JobLine(self.bench.queue)
        yield KeyBar()

    def on_mount(self) -> None:
        self.bench.poll()
        self.bench.listing.adopt(self.bench.listing.arrangement())
        self._redraw()
        self.set_interval(SECONDS_BETWEEN_POLLS, self._poll)
        self.call_after_refresh(self.bench.start)
        with self.telling_errors():
            if sampled := sum(map(sample_size, self.bench.stores)):
                self._filter.set_query(SAMPLED)
                self.notify(Triaging.SAMPLE.format(sampled))

    def on_screen_resume(self) -> None:
        self._is_stale = True

    @property
    def highlighted(self) -> Entry | None:
        return self.table.highlighted

    def chosen(self) -> list[Entry]:
        return self.bench.listing.chosen(self.highlighted)

    def refresh_files(self) -> None:
        self._is_disordered, self._next_redraw = True, time.monotonic() + SECONDS_BETWEEN_REDRAWS
        self._redraw()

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

    def action_refresh_stale(self) -> None:
        from inspector.tui.writing_commands import refresh_stale

        self.app.run_worker(refresh_stale(self.app, self.bench))

    def action_passed_over(self) -> None:
        from inspector.tui.dialogs.passed_over import PassedOverDialog

        self.app.push_screen(PassedOverDialog(self.bench.passed_over))

    def action_filter(self) -> None:
        self._filter.open()

    def action_clear(self) -> None:
        if self._filter.display:
            self._filter.set_query("")
            self.set_focus(self.table)
        else:
            self.bench.listing.selected.clear()
            self.refresh_files()

    @work
    async def action_sort(self) -> None:
        from inspector.tui.dialogs.form import Choice, Form

        choice = Choice("order", Sorting.BY, Sorting.ORDERS, self.bench.listing.order)
        if answers := await self.app.push_screen_wait(Form(Sorting.TITLE, [choice], Sorting.INTRO)):
            self.table.sort(SortOrder(answers["order"]))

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
            self.notify(Files.REMOVED.format(len(entries)))

    def action_recheck(self) -> None:
        self.bench.recheck(self.chosen())
        self.refresh_files()

    def on_paste(self, event: events.Paste) -> None:
        with self.telling_errors():
            self.bench.add(dropped_paths(event.text))

    def on_input_changed(self, event: Input.Changed) -> None:
        self.bench.listing.filter(event.input.value)
        self.table.follow(or_else=0)
        self._describe_list()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._filter.set_query(event.value)
        self.set_focus(self.table)

    def on_file_table_changed(self) -> None:
        self._status.refresh()

    def on_row_table_highlighted(self) -> None:
        entry = self.highlighted
        self.set_timer(SECONDS_BEFORE_FINDINGS, lambda: self._show_details() if entry is self.highlighted else None)

    def on_row_table_chosen(self, event: RowTable.Chosen) -> None:
        self._open(event.row)

    def _open(self, entry: Entry, to_reread: bool = False) -> None:
        from inspector.tui.document.screen import DocumentScreen

        if self.is_active:
            self.app.push_screen(DocumentScreen(self.bench, entry, to_reread=to_reread))

    def _poll(self) -> None:
        self._is_stale |= self.bench.poll()
        while self.bench.problems:
            self.notify(self.bench.problems.popleft(), severity="error")
        if self._is_stale and self.is_current and time.monotonic() > self._next_redraw:
            self._is_stale = False
            self.refresh_files()
        if self._is_disordered and self.is_current and time.monotonic() > self._next_arranging:
            self._is_disordered, self._next_arranging = False, math.inf
            self._arrange()

    @work
    async def _arrange(self) -> None:
        start, listing = time.monotonic(), self.bench.listing
        if not listing.adopt(await asyncio.to_thread(listing.arrangement)):
            self._is_disordered = True
        self._next_arranging = start + (time.monotonic() - start) / SHARE_FOR_ARRANGING
        self._redraw()

    def _redraw(self) -> None:
        self.table.follow()
        self._describe_list()
        self._show_details()

    def _describe_list(self) -> None:
        listing = self.bench.listing
        is_empty = not listing.entries and not self.bench.scans
        if is_empty != self.has_class("-empty"):
            self.set_class(is_empty, "-empty")
            self.refresh_bindings()
            self._empty.update(styled(Files.EMPTY))
            self.set_focus(None if is_empty else self.table)
        self._filter.tally(len(listing.shown), len(listing.entries))
        self._status.refresh()
        if not listing.shown:
            self._details.show(styled(Files.NO_MATCH if listing.entries and listing.query else ""))

    def _show_details(self) -> None:
        if entry := self.highlighted:
            self._details.show(report_text(entry, self.bench.report(entry)))
