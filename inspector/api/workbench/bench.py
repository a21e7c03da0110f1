"""Ties the list to the workers. Threads never touch the list: they post changes, which `poll` applies."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import TypeVar

from inspector.api.workbench.checker import Checker
from inspector.api.workbench.entries import Entry, Summary
from inspector.api.workbench.listing import Listing
from inspector.api.workbench.report_cache import ReportCache, fingerprint_of
from inspector.api.workbench.tasks import JobQueue, Task
from inspector.batch.sources import find_sources
from inspector.batch.workers import Workers
from inspector.model.diagnosis import Verdict
from inspector.model.errors import InspectorError
from inspector.model.report import Report
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.readers.sniffing import DOCUMENT_SUFFIXES

T = TypeVar("T")

# More than a tall screen shows, and few enough to take in between two keys.
ROWS_AT_A_TIME = 200
LONGEST_POLL_SECONDS = 0.008


class Workbench:
    def __init__(
        self, library: Path, settings: Settings | None = None, passwords: tuple[str, ...] = (), jobs: int | None = None
    ) -> None:
        self.library_folder = library
        self.settings = settings or Settings()
        self.passwords = passwords  # for this run only
        self.listing = Listing()
        self.queue = JobQueue()
        self.paths: list[str] = []
        self.problems: deque[str] = deque()  # for the user to be told of, once
        self.scans = 0  # folders that are still being listed
        self._jobs = jobs
        self._changes: deque[Callable[[], object]] = deque()
        self._started = threading.Event()
        self._is_closed = False
        self._cache = ReportCache(fingerprint_of(self.settings))
        self._checker = Checker(self.settings, self._cache, self.source_of, self._post_summary)

    @cached_property
    def workers(self) -> Workers:
        return Workers(self._jobs, self.settings.limits)

    @cached_property
    def viewer(self) -> Workers:
        """A worker of its own for what is on the screen, which so never waits behind a job."""
        return Workers(1, self.settings.limits)

    def start(self) -> None:
        """Until this is called, only the first rows are listed and none is checked: the screen comes first."""
        self._checker.start(self.workers)
        self._started.set()

    def add(self, paths: Iterable[str]) -> None:
        for path in paths:
            self.paths += [] if path in self.paths else [path]
        self.scans += 1
        threading.Thread(target=self._scan, args=[list(paths)], daemon=True).start()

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
        return self._checker.report(entry)

    def source_of(self, entry: Entry) -> Source:
        return entry.source(self.passwords)

    def ask(self, work: Callable[[Task[T]], T], is_quick: bool = False) -> Task[T]:
        """Start work that somebody is waiting to see."""
        return Task(work, self.viewer if is_quick else self.workers).start()

    def post(self, change: Callable[[], object]) -> None:
        self._changes.append(change)

    def poll(self) -> bool:
        """Apply what the threads have posted, for a few milliseconds at most. True if there was anything."""
        had_changes, deadline = bool(self._changes), time.perf_counter() + LONGEST_POLL_SECONDS
        while self._changes and time.perf_counter() < deadline:
            self._changes.popleft()()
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

    def _scan(self, paths: list[str]) -> None:
        try:
            entries = self._entries(paths)
            while not self._is_closed and (some := list(islice(entries, ROWS_AT_A_TIME))):
                self.post(partial(self._take, some))
                if len(some) == ROWS_AT_A_TIME:
                    self._started.wait()
        except InspectorError as problem:
            self.problems.append(str(problem))
        finally:
            self.post(self._end_scan)

    def _entries(self, paths: list[str]) -> Iterator[Entry]:
        for source in find_sources(paths, suffixes=DOCUMENT_SUFFIXES, skip=[self.library_folder]):
            entry = Entry.of(source, self.settings.names.id_pattern)
            entry.summary = self._checker.remembered(entry, source)
            yield entry

    def _take(self, entries: list[Entry]) -> None:
        self._checker.add([entry for entry in self.listing.add(entries) if not entry.summary])

    def _end_scan(self) -> None:
        self.scans -= 1

    def _post_summary(self, entry: Entry, summary: Summary) -> None:
        self.post(partial(self.listing.record, entry, summary))
