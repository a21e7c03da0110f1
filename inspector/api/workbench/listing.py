"""The rows, their counts, and the part of them that is shown. Only one thread may use it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping

from inspector.api.reviews import Review
from inspector.api.workbench.entries import Entry, Shelf, Summary
from inspector.api.workbench.filters import Order, in_order, matching
from inspector.model.diagnosis import Verdict


class Listing:
    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.shown: list[Entry] = []
        self.selected: set[Entry] = set()
        self.counts: Counter[Verdict | None] = Counter()  # None counts the unchecked
        self.query = ""
        self.order = Order.FOUND
        self.is_reversed = False
        self._sorted: list[Entry] | None = None
        self._by_key: dict[str, Entry] = {}
        self._reviews: defaultdict[str, dict[str, Review | None]] = defaultdict(dict)
        self._books: dict[str, tuple[str, str]] = {}

    def add(self, entries: Iterable[Entry]) -> list[Entry]:
        """Returns those that were not on the list yet."""
        added = []
        for entry in entries:
            if entry.key not in self._by_key:
                self._by_key[entry.key] = entry
                self.counts[entry.verdict] += 1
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
        self.selected -= gone
        self._sorted = None
        self.arrange()

    def record(self, entry: Entry, summary: Summary | None) -> None:
        entry.summary, entry.reason = summary, ""
        self.settle(entry)

    def know_reviews(self, reviews: Mapping[str, Review | None], store: str = "") -> None:
        """A triage store's rows show only its own reviews, since only those count towards its agreement rate."""
        self._reviews[store] |= reviews
        self._settle_all(set(reviews))

    def shelve(self, books: dict[str, tuple[str, str]]) -> None:
        """Tell it the ID and title of each book in the library, by content."""
        changed = {sha256 for sha256, _ in books.items() ^ self._books.items()}
        self._books = books
        self._settle_all(changed)

    def filter(self, query: str) -> None:
        self.query = query
        self.arrange()

    def sort(self, order: Order) -> None:
        """The same order again reverses it."""
        self.is_reversed = order is self.order and not self.is_reversed
        self.order, self._sorted = order, None
        self.arrange()

    def arrange(self) -> None:
        """Bring `shown` up to date. Sorting starts from the last order, and so is one pass when little has changed."""
        is_fresh = self._sorted is None or self.order is Order.FOUND
        before = self.entries if is_fresh or not self._sorted else self._sorted + self.entries[len(self._sorted) :]
        self._sorted = in_order(before, self.order, self.is_reversed)
        self.shown = matching(self._sorted, self.query)

    def chosen(self, highlighted: Entry | None) -> list[Entry]:
        """What a command acts on: the selected rows that are shown, or else the highlighted one."""
        selected = list(filter(self.selected.__contains__, self.shown)) if self.selected else []
        return selected or ([highlighted] if highlighted else [])

    def next_to_attend(self, place: int) -> int | None:
        """The place in `shown` of the next such row, going round the end."""
        places = (each % len(self.shown) for each in range(place + 1, place + 1 + len(self.shown)))
        return next((each for each in places if self.shown[each].needs_attention), None)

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
        if book := self._books.get(entry.sha256 or ""):
            entry.shelf = Shelf.ARCHIVED
            entry.label(book[0], book[1] or entry.title)
        elif entry.shelf is Shelf.ARCHIVED:
            entry.shelf = Shelf.NO
