"""The table of files, and what it shares with that of books."""

from collections.abc import Sequence
from typing import ClassVar

from rich.cells import cell_len
from textual.binding import BindingType
from textual.message import Message

from inspector.api.workbench.entries import Entry
from inspector.api.workbench.filters import SortOrder
from inspector.api.workbench.listing import Listing
from inspector.formats.writers.fact_sheet import file_size
from inspector.model.condition import Condition
from inspector.model.diagnosis import Verdict
from inspector.tui.keys import key
from inspector.tui.styled import MUTED, NOTE, SHELF_LOOKS, STRONG, condition_badge, rule_badge, verdict_badge
from inspector.tui.widgets.cells import Cell, Column
from inspector.tui.widgets.row_table import RowTable
from inspector.tui.wording.file_list import Files
from inspector.tui.wording.key_labels import Keys

# From this width there is room for the sizes, and for whole words in the other columns.
WIDE_TABLE = 112
VERDICT_WIDTH = max(cell_len(verdict_badge(each)[0]) for each in Verdict) + len(Files.REVIEWED_SIGN)
CONDITION_WIDTH = max(cell_len(condition_badge(each)[0]) for each in Condition)


class EntryTable(RowTable[Entry]):
    """A listing, which can be sorted and selected from."""

    MARGIN = 0  # the column of marks is one
    BINDINGS: ClassVar[list[BindingType]] = [
        key("space", "select", Keys.SELECT),
        key("asterisk,ctrl+a", "select_all", Keys.SELECT_ALL),
    ]

    class Changed(Message):
        """The selection or the order has."""

    def __init__(self, listing: Listing) -> None:
        super().__init__([], self._cells_of)
        self._listing = listing
        self._orders: list[SortOrder] = []  # one for each column; that of the marks is the order of finding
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
        self.sort(self._orders[event.column])

    def on_resize(self) -> None:
        self._name_columns()

    def _selection_changed(self) -> None:
        self.refresh()
        self.post_message(self.Changed())

    def _all_columns(self) -> dict[SortOrder, Column]:
        """Those that there is room for."""
        raise NotImplementedError

    def _all_cells(self, entry: Entry) -> dict[SortOrder, Cell]:
        sign, style = SHELF_LOOKS[entry.shelf]
        return {
            SortOrder.ID: (entry.doc_id, NOTE),
            SortOrder.ARCHIVE: (Files.SHELVES[entry.shelf] if self.size.width >= WIDE_TABLE else sign, style),
            **_checked_cells(entry),
        }

    def _name_columns(self) -> None:
        columns = {SortOrder.FOUND: Column("", 1), **self._all_columns()}
        if (order := self._listing.order) is not SortOrder.FOUND and order in columns:
            sign = "▴" if self._listing.is_reversed else "▾"
            columns[order] = columns[order]._replace(title=columns[order].title + sign)
        self._orders, self.columns = (
            list(columns),
            [each._replace(width=max(each.width, cell_len(each.title))) for each in columns.values()],
        )

    def _cells_of(self, entry: Entry) -> Sequence[Cell]:
        is_selected = entry in self._listing.selected
        cells = self._all_cells(entry)
        cells[SortOrder.FOUND] = "▌" if is_selected else "", NOTE
        cells[SortOrder.TITLE] = entry.title, f"{STRONG} {NOTE}" if is_selected else ""
        return [cells.get(order, "") for order in self._orders]


class FileTable(EntryTable):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "choose", Keys.OPEN, show=True),
        key("n", "next", Keys.NEXT, show=True),
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("choose", "next") or bool(self.rows)

    def action_next(self) -> None:
        if (place := self._listing.next_to_attend(self.place)) is None:
            self.notify(Files.NOTHING_TO_ATTEND)
        else:
            self.go_to(place)

    def _all_columns(self) -> dict[SortOrder, Column]:
        is_roomy = self.size.width >= WIDE_TABLE
        titles = Files.COLUMNS if is_roomy else Files.COLUMNS | Files.NARROW_COLUMNS
        columns = {
            SortOrder.ID: Column(titles[SortOrder.ID], 7 if is_roomy else 5),
            SortOrder.TITLE: Column(titles[SortOrder.TITLE], 12, share=5),
            SortOrder.PAGES: Column(titles[SortOrder.PAGES], 6 if is_roomy else 4, is_number=True),
            SortOrder.SIZE: Column(titles[SortOrder.SIZE], 6, is_number=True),
            SortOrder.VERDICT: Column(titles[SortOrder.VERDICT], VERDICT_WIDTH),
            SortOrder.CONDITION: Column(titles[SortOrder.CONDITION], CONDITION_WIDTH),
            SortOrder.FINDING: Column(titles[SortOrder.FINDING], 18 if is_roomy else 14, share=1),
            SortOrder.ARCHIVE: Column(titles[SortOrder.ARCHIVE], 8 if is_roomy else 4),
        }
        if not is_roomy:
            del columns[SortOrder.SIZE]
        return columns


def _checked_cells(entry: Entry) -> dict[SortOrder, Cell]:
    if not (summary := entry.summary) or not entry.verdict:
        return {SortOrder.VERDICT: (Files.WAITING, MUTED)}
    review = "" if not entry.review else Files.OVERRULED_SIGN if entry.review.verdict else Files.REVIEWED_SIGN
    return {
        SortOrder.PAGES: str(summary.pages or ""),
        SortOrder.SIZE: ("" if summary.size is None else file_size(summary.size), MUTED),
        SortOrder.VERDICT: [verdict_badge(entry.verdict), (review, NOTE)],
        SortOrder.CONDITION: condition_badge(summary.condition),
        SortOrder.FINDING: rule_badge(summary.rules[0], summary.severity) if summary.rules else "",
    }
