"""Ties the list to the workers. Threads never touch the list: they post changes, which `poll` applies."""

import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial
from itertools import filterfalse, islice
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from inspector.api.workbench import stores
from inspector.api.workbench.books import BookListing
from inspector.api.workbench.checker import Checker
from inspector.api.workbench.entries import Entry, ReportSummary
from inspector.api.workbench.listing import ArchivedBook, Listing
from inspector.api.workbench.report_cache import ReportCache, fingerprint_of
from inspector.api.workbench.tasks import JobQueue, Task
from inspector.archive.catalog import Catalog
from inspector.archive.library_folder import is_library
from inspector.archive.manifest import CatalogEntry, Choices
from inspector.archive.readme import README
from inspector.archive.tree import DERIVED_FOLDERS
from inspector.files.reviews import load_reviews, save_review
from inspector.formats.registry import DOCUMENT_SUFFIXES
from inspector.model.diagnosis import Verdict
from inspector.model.errors import InspectorError
from inspector.model.report import Report
from inspector.model.review import Review
from inspector.model.settings import Settings
from inspector.model.source import Source, display_name
from inspector.translation import worded
from inspector.triage.store import is_store
from inspector.workers.passed_over import PassedOver
from inspector.workers.scheduler import Workers
from inspector.workers.sources import find_sources

if TYPE_CHECKING:
    from inspector.api.library import Library

T = TypeVar("T")

# More than a tall screen shows, and few enough to take in between two keys.
ROWS_AT_A_TIME = 200
LONGEST_POLL_SECONDS = 0.008
# Listing shares the interpreter with the screen, and would double the time that a key takes.
SECONDS_OF_WAY_GIVEN = 0.025


class Workbench:
    def __init__(
        self, library: Path, settings: Settings | None = None, passwords: tuple[str, ...] = (), jobs: int | None = None
    ) -> None:
        self.library_folder = library
        self.settings = settings or Settings()
        self.passwords = passwords  # for this run only
        self.listing = Listing()
        self.books = BookListing(library)
        self.catalog: Catalog | None = None  # None until the library has been read
        self.bookmarks: dict[str, int] = {}  # the block at which each book was left, by content
        self.polls = 0  # those that changed something
        self.queue = JobQueue()
        self.paths: list[str] = []
        self.stores: list[str] = []  # those of the paths that are triage stores
        self.reviewed_stores: set[str] = set()  # whose lists and plan are out of date
        self.passed_over = PassedOver()
        self.problems: deque[str] = deque()  # for the user to be told of, once
        self.scans = 0  # folders that are still being listed
        self.holdings: dict[str, CatalogEntry] = {}  # by content, as are the choices
        self.earlier_choices: defaultdict[str, list[Choices]] = defaultdict(list)  # for undoing
        self._jobs = jobs
        self._changes: deque[Callable[[], object]] = deque()
        self._started = threading.Event()
        self._reading_library = threading.Lock()
        self._is_closed = False
        self._resume_at = 0.0
        self._cache = ReportCache(fingerprint_of(self.settings))
        self._checker = Checker(self.settings, self._cache, self.source_of, self._post_summary)
        try:
            self._know_reviews(load_reviews())
        except InspectorError as problem:
            self.problems.append(worded(problem))

    @cached_property
    def workers(self) -> Workers:
        return Workers(self._jobs, self.settings.limits)

    @cached_property
    def viewer(self) -> Workers:
        """A worker of its own for what is on the screen, which so never waits behind a job."""
        return Workers(1, self.settings.limits)

    @cached_property
    def library(self) -> "Library":
        from inspector.api.library import Library

        return Library(self.library_folder, self.settings)

    def start(self) -> None:
        """Until this is called, only the first rows are listed and none is checked: the screen comes first."""
        self._checker.start(self.workers)
        self._started.set()
        self.ask(lambda _: self._read_library_or_tell())
        self.ask(lambda _: self.library)  # whose import would later hold up the screen

    def read_library(self) -> None:
        """For any thread but the screen's."""
        with self._reading_library:
            self.catalog = catalog = Catalog(self.books.folder)
            self.holdings = catalog.by_content
            books = {
                sha256: ArchivedBook(held.doc_id, held.chosen_title, held.is_stale)
                for sha256, held in catalog.by_content.items()
            }
            self.post(partial(self.listing.shelve, books))

    def add(self, paths: list[str]) -> None:
        """Files, folders, ZIP files and triage stores. The library's own folder adds no file: it has `books`."""
        if own := [path for path in paths if self._is_own_library(path)]:
            self.ask(lambda _: self._read_library_or_tell())
        if not (paths := [path for path in paths if path not in own]):
            return
        self.paths = list(dict.fromkeys(self.paths + paths))
        self.stores += filter(is_store, paths)
        self.scans += 1
        threading.Thread(target=self._scan, args=[paths], daemon=True).start()

    def review(self, entries: list[Entry], review: Review | None) -> None:
        """None withdraws it."""
        hashes = {entry.sha256 for entry in entries if entry.sha256}
        save_review(hashes, review)
        stores.review_in_stores(entries, review)
        self._know_reviews(dict.fromkeys(hashes, review))
        for store in {entry.store for entry in entries if entry.store}:
            self.listing.know_reviews(dict.fromkeys(hashes, review), store)
        for entry in entries:
            self.listing.settle(entry)
        self.reviewed_stores.update(entry.store for entry in entries if entry.store)
        if archived := hashes & self.holdings.keys():
            self._review_books(archived, review)

    def remove(self, entries: list[Entry]) -> None:
        self._checker.drop(entries)
        self.listing.remove(entries)

    def recheck(self, entries: list[Entry]) -> None:
        for entry in entries:
            self.listing.record(entry, None)
        self._checker.add(reversed(entries), is_urgent=True)

    def unlock(self, password: str) -> None:
        """Try it on every locked file."""
        self.passwords = (password, *self.passwords)
        locked = [entry for entry in self.listing.entries if entry.summary and entry.summary.verdict is Verdict.LOCKED]
        self.recheck(locked)

    def report(self, entry: Entry) -> Report | None:
        """None while it is being checked, which now happens next."""
        if entry.reason and entry.summary:
            return stores.stored_report(entry, entry.summary, self.settings)
        return self._checker.report(entry)

    def original_of(self, book: CatalogEntry) -> Entry:
        """Its row among the files, or else the library's own copy, which is there wherever the first has gone."""
        listed = (entry for entry in self.listing.entries if entry.sha256 == book.sha256 and not entry.store)
        return next(listed, None) or self.books.row_of(book)

    def choices_of(self, entry: Entry) -> Choices:
        """For any thread but the screen's. A library that cannot be read has none."""
        with suppress(InspectorError):
            return self.library.choices(entry.sha256) if entry.sha256 else Choices()
        return Choices()

    def source_of(self, entry: Entry) -> Source:
        return entry.source(self.passwords)

    def ask(self, work: Callable[[Task[T]], T], is_quick: bool = False) -> Task[T]:
        """Start work that somebody is waiting to see."""
        return Task(work, self.viewer if is_quick else self.workers).start()

    def give_way(self) -> None:
        """A person has just done something, and is waiting to see it."""
        self._resume_at = time.monotonic() + SECONDS_OF_WAY_GIVEN

    def post(self, change: Callable[[], object]) -> None:
        self._changes.append(change)

    def poll(self) -> bool:
        """Apply what the threads have posted, for a few milliseconds at most. True if there was anything."""
        had_changes, deadline = bool(self._changes), time.perf_counter() + LONGEST_POLL_SECONDS
        while self._changes and time.perf_counter() < deadline:
            self._changes.popleft()()
        self.polls += had_changes
        return had_changes

    def close(self) -> None:
        self._is_closed = True
        self._started.set()
        self._checker.close()
        for job in self.queue.unfinished:
            job.cancel()
        for name in "workers", "viewer":
            if name in vars(self):
                getattr(self, name).close()

    def _is_own_library(self, path: str) -> bool:
        return is_library(path) and Path(path).resolve() == self.books.folder.resolve()

    def _read_library_or_tell(self) -> None:
        try:
            self.read_library()
        except InspectorError as problem:
            self.problems.append(worded(problem))

    def _know_reviews(self, reviews: Mapping[str, Review | None]) -> None:
        for listing in self.listing, self.books:
            listing.know_reviews(reviews)

    def _review_books(self, hashes: set[str], review: Review | None) -> None:
        def work(task: Task[None]) -> None:
            for sha256 in hashes:
                self.library.review(sha256, review)
                task.advance()
            self.read_library()

        task = Task(work, self.workers, "review", len(hashes))
        task.subject = self.holdings[min(hashes)].doc_id if len(hashes) == 1 else ""
        task.target = display_name(self.library_folder)
        self.queue.add(task)

    def _scan(self, paths: list[str]) -> None:
        try:
            entries = map(self._in_turn, self._entries(paths))
            while not self._is_closed and (some := list(islice(entries, ROWS_AT_A_TIME))):
                self.post(partial(self._take, some))
                if len(some) == ROWS_AT_A_TIME:
                    self._started.wait()
        except InspectorError as problem:
            self.problems.append(worded(problem))
        finally:
            self.post(self._end_scan)

    def _in_turn(self, entry: Entry) -> Entry:
        if (pause := self._resume_at - time.monotonic()) > 0:
            time.sleep(pause)
        return entry

    def _entries(self, paths: list[str]) -> Iterator[Entry]:
        for store in filter(is_store, paths):
            self.post(partial(self.listing.know_reviews, stores.stored_reviews(store), store))
            yield from stores.stored_entries(store, self.settings)
        for source in find_sources(
            filterfalse(is_store, paths),
            suffixes=DOCUMENT_SUFFIXES,
            skip=[self.library_folder],
            passed_over=self.passed_over,
        ):
            if _is_derived(source, paths):
                continue
            entry = Entry.of(source, self.settings.names.id_pattern)
            entry.summary = self._checker.remembered(entry, source)
            yield entry

    def _take(self, entries: list[Entry]) -> None:
        self._checker.add([entry for entry in self.listing.add(entries) if not entry.summary])

    def _end_scan(self) -> None:
        self.scans -= 1

    def _post_summary(self, entry: Entry, summary: ReportSummary) -> None:
        self.post(partial(self.listing.record, entry, summary))


def _is_derived(source: Source, paths: list[str]) -> bool:
    """Of another library, only the originals are listed."""
    if source.path.parent.name not in DERIVED_FOLDERS and source.path.name != README:
        return False
    from inspector.archive.inputs import without_derived  # slow to import, and seldom needed

    return not without_derived(paths, [source])
