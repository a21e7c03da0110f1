"""The result of checking one file."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from msgspec import Struct

from inspector.model.diagnosis import Verdict
from inspector.model.errors import InspectorError
from inspector.model.facts import Facts
from inspector.model.messages import Message


class Severity(StrEnum):
    """From worst to mildest."""

    ERROR = "error"
    WARNING = "warning"
    INFO = "info"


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

    @classmethod
    def of(
        cls,
        message: Message,
        pages: Iterable[int] = (),
        evidence: dict[str, Any] | None = None,
        *,
        severity: Severity | None = None,
        advice: Message | None = None,
    ) -> "Finding":
        return cls(str(message), list(pages), evidence or {}, "", severity, str(advice or ""), message, advice)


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

    @classmethod
    def of_error(cls, path: str, problem: InspectorError) -> "Report":
        return cls(path, None, None, None, problem.verdict, str(problem), reason_wording=problem.message)

    @property
    def is_failure(self) -> bool:
        unread = self.verdict in (Verdict.LOCKED, Verdict.CORRUPT, Verdict.FAILED)
        return unread or any(finding.severity is Severity.ERROR for finding in self.findings)
