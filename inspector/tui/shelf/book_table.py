"""The table of books."""

from typing import ClassVar

from textual.binding import BindingType

from inspector.api.workbench.entries import Entry, Shelf
from inspector.api.workbench.filters import SortOrder
from inspector.tui.file_list.file_table import CONDITION_WIDTH, VERDICT_WIDTH, WIDE_TABLE, EntryTable
from inspector.tui.keys import key
from inspector.tui.styled import MUTED
from inspector.tui.widgets.cells import Cell, Column
from inspector.tui.wording.key_labels import Keys
from inspector.tui.wording.shelf import Books


class BookTable(EntryTable):
    BINDINGS: ClassVar[list[BindingType]] = [key("enter", "choose", Keys.READ, show=True)]

    def _all_columns(self) -> dict[SortOrder, Column]:
        is_roomy = self.size.width >= WIDE_TABLE
        titles = Books.COLUMNS if is_roomy else Books.COLUMNS | Books.NARROW_COLUMNS
        return {
            SortOrder.TITLE: Column(titles[SortOrder.TITLE], 12, share=4),
            SortOrder.AUTHOR: Column(titles[SortOrder.AUTHOR], 8, share=1),
            SortOrder.YEAR: Column(titles[SortOrder.YEAR], 5 if is_roomy else 4),
            SortOrder.PAGES: Column(titles[SortOrder.PAGES], 6 if is_roomy else 4, is_number=True),
            SortOrder.VERDICT: Column(titles[SortOrder.VERDICT], VERDICT_WIDTH),
            SortOrder.CONDITION: Column(titles[SortOrder.CONDITION], CONDITION_WIDTH),
            SortOrder.ARCHIVE: Column(titles[SortOrder.ARCHIVE], 7 if is_roomy else 1),
        }

    def _all_cells(self, entry: Entry) -> dict[SortOrder, Cell]:
        cells = super()._all_cells(entry)
        if entry.shelf is Shelf.ARCHIVED:  # as they all are
            del cells[SortOrder.ARCHIVE]
        if book := entry.book:
            cells |= {SortOrder.AUTHOR: (book.short_author, MUTED), SortOrder.YEAR: book.year}
        return cells
