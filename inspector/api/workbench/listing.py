"""The rows, their counts, and the part of them that is shown. Only one thread may use it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from inspector.api.workbench.entries import Entry, ReportSummary, Shelf
from inspector.api.workbench.filters import SortOrder, in_order, matching
from inspector.model.condition import Condition
from inspector.model.diagnosis import Verdict
from inspector.model.review import Review


class ArchivedBook(NamedTuple):
    doc_id: str
    title: str
    is_stale: bool


class Arrangement(NamedTuple):
    showings: int
    ordered: list[Entry]
    shown: list[Entry]


class Listing:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.shown: list[Entry] = []
        self.selected: set[Entry] = set()
        self.counts: Counter[Verdict | None] = Counter()  # None counts the unchecked
        self.conditions: Counter[Condition | None] = Counter()
        self.stale_books = 0  # in the library, whether they are on the list or not
        self.query = ""
        self.order = SortOrder.FOUND
        self.is_reversed = False
        self._sorted: list[Entry] = []  # the first so many of `entries`
        self._showings = 0
        self._by_key: dict[str, Entry] = {}
        self._reviews: defaultdict[str, dict[str, Review | None]] = defaultdict(dict)
        self._books: dict[str, ArchivedBook] = {}

    def add(self, entries: Iterable[Entry]) -> list[Entry]:
        """Returns those that were not on the list yet."""
        added = []
        for entry in entries:
            if entry.key not in self._by_key:
                self._by_key[entry.key] = entry
                self.counts[entry.verdict] += 1
                self.conditions[entry.condition] += 1
                self.settle(entry)
                added.append(entry)
        self.entries += added
        return added

    def remove(self, entries: Collection[Entry]) -> None:
        gone = set(entries)
        self.entries = [entry for entry in self.entries if entry not in gone]
        for entry in gone:
            del self._by_key[entry.key]
        self.counts.subtract(entry.verdict for entry in gone)
        self.conditions.subtract(entry.condition for entry in gone)
        self.selected -= gone
        self._show([entry for entry in self._sorted if entry not in gone])

    def record(self, entry: Entry, summary: ReportSummary | None) -> None:
        is_listed = self._by_key.get(entry.key) is entry
        self.conditions[entry.condition] -= is_listed
        entry.summary, entry.reason = summary, ""
        self.conditions[entry.condition] += is_listed
        self.settle(entry)

    def know_reviews(self, reviews: Mapping[str, Review | None], store: str = "") -> None:
        """A triage store's rows show only its own reviews, since only those count towards its agreement rate."""
        self._reviews[store] |= reviews
        self._settle_all(set(reviews))

    def shelve(self, books: dict[str, ArchivedBook]) -> None:
        """Tell it the books of the library, by content."""
        changed = {sha256 for sha256, _ in books.items() ^ self._books.items()}
        self._books, self.stale_books = books, len({book.doc_id for book in books.values() if book.is_stale})
        self._settle_all(changed)

    def filter(self, query: str) -> None:
        self.query = query
        self._show(self._sorted)

    def sort(self, order: SortOrder) -> None:
        """The same order again reverses it."""
        self.is_reversed = order is self.order and not self.is_reversed
        self.order = order
        self._show(in_order(self.entries, order, self.is_reversed))

    def arrangement(self) -> Arrangement:
        """What `shown` should now be. This alone may run in another thread, as a long list takes a while."""
        showings, before = self._showings, self._sorted
        # Starting from the last order keeps equal rows in their places, and is one pass when little has changed.
        rows = self.entries if self.order is SortOrder.FOUND else before + self.entries[len(before) :]
        ordered = in_order(rows, self.order, self.is_reversed)
        return Arrangement(showings, ordered, matching(ordered, self.query))

    def adopt(self, arrangement: Arrangement) -> bool:
        """False if the list was filtered, sorted or cut while that was being worked out."""
        if arrangement.showings != self._showings:
            return False
        _, self._sorted, self.shown = arrangement
        return True

    def chosen(self, highlighted: Entry | None) -> list[Entry]:
        """What a command acts on: the selected rows that are shown, or else the highlighted one."""
        selected = list(filter(self.selected.__contains__, self.shown)) if self.selected else []
        return selected or ([highlighted] if highlighted else [])

    def next_to_attend(self, place: int) -> int | None:
        """The place in `shown` of the next such row, going round the end."""
        places = (each % len(self.shown) for each in range(place + 1, place + 1 + len(self.shown)))
        return next((each for each in places if self.shown[each].needs_attention), None)

    def _show(self, ordered: list[Entry]) -> None:
        self._sorted, self.shown = ordered, matching(ordered, self.query)
        self._showings += 1

    def _settle_all(self, hashes: set[str]) -> None:
        for entry in self.entries if hashes else ():
            if entry.summary and entry.summary.sha256 in hashes:
                self.settle(entry)

    def settle(self, entry: Entry) -> None:
        """Give a row its review, its verdict and its place in the library."""
        is_listed = self._by_key.get(entry.key) is entry
        self.counts[entry.verdict] -= is_listed
        entry.review = self._reviews[entry.store].get(entry.sha256 or "")
        found = entry.summary.verdict if entry.summary else None
        entry.verdict = (entry.review and entry.review.verdict) or found
        self.counts[entry.verdict] += is_listed
        self._place_in_library(entry)

    def _place_in_library(self, entry: Entry) -> None:
        if book := self._books.get(entry.sha256 or ""):
            entry.shelf = Shelf.STALE if book.is_stale else Shelf.ARCHIVED
            entry.label(book.doc_id, book.title or entry.title_in_name)
        elif entry.shelf in (Shelf.ARCHIVED, Shelf.STALE):
            entry.shelf = Shelf.NO
