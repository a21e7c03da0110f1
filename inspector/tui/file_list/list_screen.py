"""What the list of files and the list of books share: a table to filter and sort, and details beside it."""

import asyncio
import math
import time
from collections.abc import Mapping
from typing import ClassVar

from textual import work
from textual.app import ComposeResult
from textual.containers import Container
from textual.widgets import Input, Static

from inspector.api.workbench.bench import Workbench
from inspector.api.workbench.entries import Entry
from inspector.api.workbench.filters import SortOrder
from inspector.api.workbench.listing import Listing
from inspector.tui.file_list.file_table import EntryTable
from inspector.tui.file_list.filter_box import FilterBox
from inspector.tui.file_list.status_bar import StatusBar
from inspector.tui.file_screen import FileScreen
from inspector.tui.styled import styled
from inspector.tui.widgets.job_line import JobLine
from inspector.tui.widgets.key_bar import KeyBar
from inspector.tui.widgets.prose import Prose
from inspector.tui.wording.file_list import Files, Sorting

SECONDS_BETWEEN_POLLS = 0.03
SECONDS_BETWEEN_REDRAWS = 0.15
# Keeping a long list in order while results arrive may use this part of the time.
SHARE_FOR_ARRANGING = 0.1
# A held key moves on before the findings are drawn.
SECONDS_BEFORE_FINDINGS = 0.04


class ListScreen(FileScreen):
    AUTO_FOCUS = "EntryTable"
    EMPTY: ClassVar[str]
    FILTER_HINT: ClassVar[str]
    ORDERS: ClassVar[Mapping[SortOrder, str]]

    def __init__(self, bench: Workbench, listing: Listing, table: EntryTable, status: StatusBar) -> None:
        super().__init__(bench)
        self.listing, self.table, self._status = listing, table, status
        self._filter = FilterBox(self.FILTER_HINT)
        self._details = Prose(id="details")
        self._empty = Static(id="empty")
        self._is_stale = self._is_disordered = False
        self._polls = 0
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
        self.listing.adopt(self.listing.arrangement())
        self._redraw()
        self.set_interval(SECONDS_BETWEEN_POLLS, self._poll)
        if self is self.app.screen_stack[0]:
            self.call_after_refresh(self.bench.start)

    def on_screen_resume(self) -> None:
        self._is_stale = True

    @property
    def highlighted(self) -> Entry | None:
        return self.table.highlighted

    def chosen(self) -> list[Entry]:
        return self.listing.chosen(self.highlighted)

    def refresh_files(self) -> None:
        self._is_disordered, self._next_redraw = True, time.monotonic() + SECONDS_BETWEEN_REDRAWS
        self._redraw()

    def action_refresh_stale(self) -> None:
        from inspector.tui.writing_commands import refresh_stale

        self.app.run_worker(refresh_stale(self.app, self.bench))

    def action_filter(self) -> None:
        self._filter.open()

    def action_clear(self) -> None:
        if self._filter.display:
            self._filter.set_query("")
            self.set_focus(self.table)
        else:
            self.listing.selected.clear()
            self.refresh_files()

    @work
    async def action_sort(self) -> None:
        from inspector.tui.dialogs.form import Choice, Form

        choice = Choice("order", Sorting.BY, self.ORDERS, self.listing.order)
        if answers := await self.app.push_screen_wait(Form(Sorting.TITLE, [choice], Sorting.INTRO)):
            self.table.sort(SortOrder(answers["order"]))

    def on_input_changed(self, event: Input.Changed) -> None:
        self.listing.filter(event.input.value)
        self.table.follow(or_else=0)
        self._describe_list()

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self._filter.set_query(event.value)
        self.set_focus(self.table)

    def on_entry_table_changed(self) -> None:
        self._status.refresh()

    def on_row_table_highlighted(self) -> None:
        entry = self.highlighted
        self.set_timer(SECONDS_BEFORE_FINDINGS, lambda: self._show_details() if entry is self.highlighted else None)

    def _poll(self) -> None:
        self.bench.poll()
        self._is_stale |= self._polls != self.bench.polls
        self._polls = self.bench.polls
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
        start, listing = time.monotonic(), self.listing
        if not listing.adopt(await asyncio.to_thread(listing.arrangement)):
            self._is_disordered = True
        self._next_arranging = start + (time.monotonic() - start) / SHARE_FOR_ARRANGING
        self._redraw()

    def _redraw(self) -> None:
        self.table.follow()
        self._describe_list()
        self._show_details()

    def _describe_list(self) -> None:
        listing = self.listing
        is_empty = not listing.entries and not self._is_filling()
        if is_empty != self.has_class("-empty"):
            self.set_class(is_empty, "-empty")
            self.refresh_bindings()
            self._empty.update(styled(self.EMPTY))
            self.set_focus(None if is_empty else self.table)
        self._filter.tally(len(listing.shown), len(listing.entries))
        self._status.refresh()
        if not listing.shown:
            self._details.show(styled(Files.NO_MATCH if listing.entries and listing.query else ""))

    def _is_filling(self) -> bool:
        raise NotImplementedError

    def _show_details(self) -> None:
        raise NotImplementedError
