"""The result of checking one file."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from msgspec import Struct

from inspector.model.condition import Condition, worst
from inspector.model.diagnosis import Verdict
from inspector.model.errors import InspectorError
from inspector.model.facts import Facts
from inspector.model.messages import Message


class Severity(StrEnum):
    """From worst to mildest."""

    ERROR = "error"
    WARNING = "warning"
    INFO = "info"

    @property
    def rank(self) -> int:
        """0 for the worst."""
        return list(Severity).index(self)


class Finding(Struct):
    """A rule gives the message, pages and evidence. What it leaves out comes from the rule itself."""

    message: str
    pages: list[int] = []
    evidence: dict[str, Any] = {}
    rule: str = ""
    severity: Severity | None = None
    advice: str = ""
    wording: Message | None = None  # the message as a code with parameters; None if a rule pack gave only English
    advice_wording: Message | None = None  # None for the rule's own advice
    condition: Condition | None = None  # what it implies of the file

    @classmethod
    def of(
        cls,
        message: Message,
        pages: Iterable[int] = (),
        evidence: dict[str, Any] | None = None,
        *,
        severity: Severity | None = None,
        advice: Message | None = None,
        condition: Condition | None = None,
    ) -> "Finding":
        return cls(
            str(message), list(pages), evidence or {}, "", severity, str(advice or ""), message, advice, condition
        )


class Report(Struct):
    path: str
    sha256: str | None  # None when the file could not be read
    size: int | None
    pages: int | None
    verdict: Verdict
    reason: str
    findings: list[Finding] = []  # worst first
    facts: Facts | None = None
    reason_wording: Message | None = None  # the reason as a code with parameters
    condition: Condition = Condition.UNKNOWN

    @classmethod
    def of_error(cls, path: str, problem: InspectorError) -> "Report":
        condition = condition_of([], problem.verdict)
        return cls(path, None, None, None, problem.verdict, str(problem), [], None, problem.message, condition)

    @property
    def is_failure(self) -> bool:
        unread = self.verdict in (Verdict.LOCKED, Verdict.CORRUPT, Verdict.FAILED)
        return unread or any(finding.severity is Severity.ERROR for finding in self.findings)

    def reaches(self, level: Condition | Severity) -> bool:
        """Whether the condition, or a finding, is this bad or worse. An unread file counts as an error."""
        if isinstance(level, Condition):
            return self.condition.rank >= level.rank
        return self.is_failure or any(each.severity and each.severity.rank <= level.rank for each in self.findings)


def condition_of(findings: Iterable[Finding], verdict: Verdict) -> Condition:
    if verdict in (Verdict.LOCKED, Verdict.FAILED):
        return Condition.UNKNOWN
    if verdict is Verdict.CORRUPT:
        return Condition.DAMAGED
    return worst(finding.condition for finding in findings if finding.condition)
