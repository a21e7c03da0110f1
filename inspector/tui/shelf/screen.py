"""The library's books, with the highlighted one's record beside them."""

from typing import ClassVar

from textual import events, work
from textual.binding import BindingType
from textual.content import Content

from inspector.api.workbench.bench import Workbench
from inspector.api.workbench.entries import Entry
from inspector.api.workbench.open_book import BookRecord
from inspector.api.workbench.path_input import dropped_paths
from inspector.archive.manifest import CatalogEntry
from inspector.model.errors import InspectorError
from inspector.translation import worded
from inspector.tui.file_list.list_screen import ListScreen
from inspector.tui.file_list.status_bar import StatusBar
from inspector.tui.file_screen import FILE_KEYS
from inspector.tui.keys import key
from inspector.tui.navigation import ShowBook, ShowDocument, ShowFiles
from inspector.tui.shelf.book_table import BookTable
from inspector.tui.shelf.book_text import book_text
from inspector.tui.styled import BAD, one_line, styled
from inspector.tui.waiting import result_of
from inspector.tui.widgets.row_table import RowTable
from inspector.tui.wording.document import Tabs
from inspector.tui.wording.key_labels import Keys
from inspector.tui.wording.shelf import Books


class ShelfStatus(StatusBar):
    def _places(self) -> str:
        return Books.PLACE.format(folder=self._bench.library_folder)

    def _progress(self) -> Content:
        if not self._bench.books.catalog:
            return styled(Tabs.READING)
        return styled(self._remarks(), Books.total(len(self._listing.entries)))


class ShelfScreen(ListScreen):
    HELP = Books.HELP
    EMPTY, FILTER_HINT, ORDERS = Books.EMPTY, Books.FILTER_HINT, Books.ORDERS
    BINDINGS: ClassVar[list[BindingType]] = [
        key("s", "search", Keys.SEARCH, show=True),
        key("slash", "filter", Keys.FILTER, show=True),
        key("y", "cite", Keys.CITE, show=True),
        key("i", "inspect", Keys.INSPECT, show=True),
        key("L", "app.switch_list", Keys.FILES, show=True),
        key("S", "sort", Keys.SORT, show=True),
        *(binding for binding in FILE_KEYS if binding.key not in ("s", "a", "K")),
        key("a", "write('archive')", Keys.REBUILD),
        key("A", "refresh_stale", Keys.REFRESH),
        key("escape", "clear", Keys.CLEAR),
    ]

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench, bench.books, BookTable(bench.books), ShelfStatus(bench, bench.books))
        self.wanted: str | None = None  # the content to highlight next
        self._described: object = None

    def chosen(self) -> list[Entry]:
        """Rows of their own, since checking an original must not change what the library's row says."""
        return [self.bench.books.row_of(entry.book) for entry in super().chosen() if entry.book]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "refresh_stale":
            return bool(self.listing.stale_books)
        return action == "jobs" or not self.has_class("-empty")

    def action_inspect(self) -> None:
        if (entry := self.highlighted) and entry.book:
            self.post_message(ShowDocument(self.bench.original_of(entry.book)))

    def action_cite(self) -> None:
        from inspector.tui.reader.citing import cite

        if books := [entry.book for entry in self.chosen() if entry.book]:
            self.app.run_worker(cite(self.app, self.bench, books))

    def on_row_table_chosen(self, event: RowTable.Chosen) -> None:
        self.post_message(ShowBook(event.row.book.doc_id, event.row.book.edition))

    def on_paste(self, event: events.Paste) -> None:
        with self.telling_errors():
            self.bench.add(dropped_paths(event.text))
            self.post_message(ShowFiles())

    def _is_filling(self) -> bool:
        return not self.bench.books.catalog

    def _redraw(self) -> None:
        if self.bench.catalog:
            self.bench.books.follow(self.bench.catalog)
        if self.wanted:
            shown, wanted, self.wanted = self.listing.shown, self.wanted, None
            self.table.show(shown, next((at for at, entry in enumerate(shown) if entry.sha256 == wanted), None))
        super()._redraw()

    def _show_details(self) -> None:
        if not (entry := self.highlighted) or not entry.book:
            self._described = None
        elif self._described != (state := (entry, entry.review, self.bench.catalog, self.listing.query)):
            self._described = state
            self._describe(entry, entry.book)

    @work(exclusive=True, group="details")
    async def _describe(self, entry: Entry, book: CatalogEntry) -> None:
        folder = self.bench.books.folder
        try:
            task = self.bench.ask(lambda _: book_text(entry, BookRecord.read(folder, book.doc_id, book.edition)))
            text = await result_of(task)
        except InspectorError as problem:
            text = styled((one_line(worded(problem)), BAD))
        if entry is self.highlighted:
            self._details.show(text)
