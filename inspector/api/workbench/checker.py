"""Checks the list's files in the background, the one that somebody is looking at first."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from inspector.api.check import check_job
from inspector.api.workbench.entries import Entry, ReportSummary
from inspector.api.workbench.report_cache import ReportCache, renamed
from inspector.files.content import content_of, stamp_of
from inspector.files.error_log import logged
from inspector.model.errors import InspectorError
from inspector.model.report import Report
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pipeline.runner import Runner
from inspector.workers.scheduler import Workers

# Reports that the cache may not hold, and those of the rows near the highlight.
REPORTS_IN_MEMORY = 64


class Checker:
    def __init__(
        self,
        settings: Settings,
        cache: ReportCache,
        source_of: Callable[[Entry], Source],
        on_checked: Callable[[Entry, ReportSummary], None],
    ) -> None:
        self._settings = settings
        self._cache = cache
        self._source_of = source_of
        self._on_checked = on_checked
        self._changed = threading.Condition()
        self._waiting: OrderedDict[Entry, None] = OrderedDict()
        self._running: set[Entry] = set()
        self._recent: OrderedDict[Entry, tuple[str, Report]] = OrderedDict()
        self._is_closed = False

    def start(self, workers: Workers) -> None:
        # One more than the workers, so that none idles while a result is being stored.
        for _ in range(workers.size + 1):
            threading.Thread(target=self._serve, args=[workers], daemon=True).start()

    def remembered(self, entry: Entry, source: Source) -> ReportSummary | None:
        return self._cache.summary(entry.key, _stamp(source))

    def report(self, entry: Entry) -> Report | None:
        """None until it has been checked as it now is. Asking puts it at the head of the queue."""
        source = self._source_of(entry)
        stamp = _stamp(source)
        with self._changed:
            checked_at, report = self._recent.get(entry, (None, None))
            if checked_at == stamp:
                self._recent.move_to_end(entry)
                return report
            if entry in self._running:
                return None
        summary = self._cache.summary(entry.key, stamp)
        if summary and summary == entry.summary and (report := self._cache.report(summary.sha256 or "")):
            return renamed(report, source, self._settings)
        self.add([entry], is_urgent=True)
        return None

    def add(self, entries: Iterable[Entry], is_urgent: bool = False) -> None:
        with self._changed:
            for entry in entries:
                self._recent.pop(entry, None)
                self._waiting[entry] = None
                self._waiting.move_to_end(entry, last=not is_urgent)
            self._changed.notify_all()

    def drop(self, entries: Iterable[Entry]) -> None:
        with self._changed:
            for entry in entries:
                self._waiting.pop(entry, None)

    def close(self) -> None:
        with self._changed:
            self._is_closed = True
            self._changed.notify_all()
        self._cache.close()

    def _serve(self, workers: Workers) -> None:
        job = partial(_recall_or_check, self._settings, self._cache.fingerprint, self._cache.folder)
        while entry := self._next():
            source = self._source_of(entry)
            stamp = _stamp(source)
            try:
                report = workers.run(job, source)
            except CancelledError:
                return
            except Exception as problem:
                error = problem if isinstance(problem, InspectorError) else logged(problem)
                report = Report.of_error(source.name, error)
            self._cache.keep(entry.key, stamp, report)
            with self._changed:
                self._running.discard(entry)
                if entry not in self._waiting:  # else it was asked for again meanwhile, as with a new password
                    self._recent[entry] = stamp, report
                    self._on_checked(entry, ReportSummary.of(report))
                if len(self._recent) > REPORTS_IN_MEMORY:
                    self._recent.popitem(last=False)

    def _next(self) -> Entry | None:
        with self._changed:
            while not self._is_closed:
                if entry := next((entry for entry in self._waiting if entry not in self._running), None):
                    del self._waiting[entry]
                    self._running.add(entry)
                    return entry
                self._changed.wait()
            return None


def _recall_or_check(
    settings: Settings, fingerprint: str, folder: Path | None, source: Source, runner: Runner
) -> Report:
    return runner.run(_recall, source, settings, fingerprint, folder) or check_job(settings)(source, runner)


def _recall(source: Source, settings: Settings, fingerprint: str, folder: Path | None) -> Report | None:
    """The report on the same content under any other name."""
    with closing(ReportCache(fingerprint, folder)) as cache:
        report = cache.report(content_of(source, settings.limits).sha256)
    return report and renamed(report, source, settings)


def _stamp(source: Source) -> str:
    with suppress(InspectorError):
        return str(stamp_of(source))
    return ""
