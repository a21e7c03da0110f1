"""One row of the list. A hundred thousand must fit, so a row holds strings and a summary, never a report."""

from enum import StrEnum
from pathlib import Path, PurePath

from msgspec import Struct

from inspector.archive.manifest import CatalogEntry
from inspector.files.names import folded
from inspector.model.condition import Condition
from inspector.model.diagnosis import Verdict
from inspector.model.report import Report, Severity
from inspector.model.review import Review
from inspector.model.source import Source, is_url
from inspector.text.file_titles import parse_file_name


class Shelf(StrEnum):
    """Where a file stands with the library."""

    NO = "no"
    QUEUED = "queued"
    FAILED = "failed"
    STALE = "stale"  # archived, with a text that an older extractor made
    ARCHIVED = "archived"


class ReportSummary(Struct, frozen=True, gc=False, array_like=True):
    sha256: str | None
    size: int | None
    pages: int | None
    verdict: Verdict
    rules: tuple[str, ...] = ()  # worst first
    severity: Severity | None = None  # of the first
    condition: Condition = Condition.UNKNOWN

    @classmethod
    def of(cls, report: Report) -> "ReportSummary":
        rules = tuple(dict.fromkeys(finding.rule for finding in report.findings))
        severity = report.findings[0].severity if rules else None
        return cls(report.sha256, report.size, report.pages, report.verdict, rules, severity, report.condition)


class Entry(Struct, eq=False, gc=False):
    path: str
    member: str
    name: str
    relative: str
    doc_id: str = ""
    title: str = ""
    title_in_name: str = ""
    words: str = ""  # what the filter searches
    summary: ReportSummary | None = None  # None until it is checked
    review: Review | None = None
    verdict: Verdict | None = None  # a person's where they overruled the check's
    shelf: Shelf = Shelf.NO
    store: str = ""  # the triage store that lists it
    reason: str = ""  # that store's, until the file is checked here
    is_sampled: bool = False  # by that store, for review
    book: CatalogEntry | None = None  # where the row is one of the library's books

    @classmethod
    def of(cls, source: Source, id_pattern: str) -> "Entry":
        entry = cls(source.url or str(source.path), source.member, source.name, str(source.relative))
        name = parse_file_name(source.file_name, id_pattern)
        entry.title_in_name = name.title if name.doc_id and name.title else name.text.removesuffix(".pdf")
        entry.label(name.doc_id, entry.title_in_name)
        return entry

    def label(self, doc_id: str, title: str) -> None:
        self.doc_id, self.title = doc_id, title
        others = f"{self.book.author}\n{self.book.year}" if self.book else self.relative
        self.words = folded(f"{title}\n{doc_id}\n{others}")

    def source(self, passwords: tuple[str, ...] = ()) -> Source:
        if is_url(self.path):
            return Source.of(self.path, passwords)
        return Source(Path(self.path), self.name, PurePath(self.relative), self.member, passwords)

    @property
    def key(self) -> str:
        return f"{self.path}\0{self.member}" if self.member else self.path

    @property
    def sha256(self) -> str | None:
        return self.summary.sha256 if self.summary else None

    @property
    def condition(self) -> Condition | None:
        return self.summary.condition if self.summary else None

    @property
    def needs_attention(self) -> bool:
        """Nobody has reviewed it, and it is sampled, not SKIP, worse than at risk, or has a finding above a remark."""
        if self.review or not self.summary:
            return False
        is_troubled = self.summary.severity in (Severity.ERROR, Severity.WARNING)
        is_troubled |= self.summary.condition in (Condition.CONCEALING, Condition.ALTERED, Condition.DAMAGED)
        return self.is_sampled or is_troubled or self.verdict is not Verdict.SKIP
