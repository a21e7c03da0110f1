"""The table of files."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import BindingType
from textual.message import Message

from inspector.api.workbench.entries import Entry
from inspector.api.workbench.filters import SortOrder
from inspector.api.workbench.listing import Listing
from inspector.formats.writers.fact_sheet import file_size
from inspector.tui.keys import key
from inspector.tui.styled import MUTED, NOTE, SHELF_LOOKS, STRONG, rule_badge, verdict_badge
from inspector.tui.widgets.cells import Cell, Column
from inspector.tui.widgets.row_table import ROOMY, RowTable
from inspector.tui.wording.file_list import Files
from inspector.tui.wording.key_labels import Keys

ORDERS = list(SortOrder)  # one for each column; that of the marks gives the order in which the files were found


class FileTable(RowTable[Entry]):
    MARGIN = 0  # the column of marks is one
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "choose", Keys.OPEN, show=True),
        key("n", "next", Keys.NEXT, show=True),
        key("space", "select", Keys.SELECT),
        key("asterisk,ctrl+a", "select_all", Keys.SELECT_ALL),
    ]

    class Changed(Message):
        """The selection or the order has."""

    def __init__(self, listing: Listing) -> None:
        super().__init__([], self._cells_of)
        self._listing = listing
        self._name_columns()

    def follow(self, or_else: int | None = None) -> None:
        """Show the listing as it now is, with the highlight on the same file, or else at that place."""
        shown, entry = self._listing.shown, self.highlighted
        try:
            has_stayed = shown[self.place : self.place + 1] == [entry]
            place: int | None = self.place if has_stayed else shown.index(entry) if entry else 0
        except ValueError:
            place = or_else
        self.show(shown, place)

    def sort(self, order: SortOrder) -> None:
        self._listing.sort(order)
        self._name_columns()
        self.show(self._listing.shown, 0)

    def action_next(self) -> None:
        if (place := self._listing.next_to_attend(self.place)) is None:
            self.notify(Files.NOTHING_TO_ATTEND)
        else:
            self.go_to(place)

    def action_select(self) -> None:
        if entry := self.highlighted:
            self._listing.selected ^= {entry}
            self.action_move(1)
            self._selection_changed()

    def action_select_all(self) -> None:
        shown = set(self.rows)
        self._listing.selected = set() if shown <= self._listing.selected else shown
        self._selection_changed()

    def on_row_table_header_clicked(self, event: RowTable.HeaderClicked) -> None:
        self.sort(ORDERS[event.column])

    def on_resize(self) -> None:
        self._name_columns()

    def _selection_changed(self) -> None:
        self.refresh()
        self.post_message(self.Changed())

    def _name_columns(self) -> None:
        is_roomy = self.size.width >= ROOMY
        titles = dict(Files.COLUMNS if is_roomy else Files.COLUMNS | Files.NARROW_COLUMNS)
        if self._listing.order is not SortOrder.FOUND:
            titles[self._listing.order] += "▴" if self._listing.is_reversed else "▾"
        self.columns = [
            Column("", 1),
            Column(titles[SortOrder.ID], 7 if is_roomy else 5),
            Column(titles[SortOrder.TITLE], 12, share=6),
            Column(titles[SortOrder.PAGES], 6 if is_roomy else 4, is_number=True),
            Column(titles[SortOrder.SIZE], 6, is_number=True),
            Column(titles[SortOrder.VERDICT], 15),
            Column(titles[SortOrder.FINDING], 20 if is_roomy else 16, share=1),
            Column(titles[SortOrder.ARCHIVE], 8 if is_roomy else 4),
        ]

    def _cells_of(self, entry: Entry) -> Sequence[Cell]:
        is_selected = entry in self._listing.selected
        sign, style = SHELF_LOOKS[entry.shelf]
        shelf = Files.SHELVES[entry.shelf] if self.size.width >= ROOMY else sign
        return [
            ("▌" if is_selected else "", NOTE),
            (entry.doc_id, NOTE),
            (entry.title, f"{STRONG} {NOTE}" if is_selected else ""),
            *_checked_cells(entry),
            (shelf, style),
        ]


def _checked_cells(entry: Entry) -> list[Cell]:
    if not (summary := entry.summary) or not entry.verdict:
        return ["", "", (Files.WAITING, MUTED), ""]
    review = "" if not entry.review else Files.OVERRULED_SIGN if entry.review.verdict else Files.REVIEWED_SIGN
    return [
        str(summary.pages or ""),
        ("" if summary.size is None else file_size(summary.size), MUTED),
        [verdict_badge(entry.verdict), (review, NOTE)],
        rule_badge(summary.rules[0], summary.severity) if summary.rules else "",
    ]
