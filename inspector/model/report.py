"""The result of checking one file."""

from enum import StrEnum
from typing import Any

from msgspec import Struct

from inspector.model.diagnosis import Verdict
from inspector.model.errors import InspectorError
from inspector.model.facts import Facts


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


class Report(Struct):
    path: str
    sha256: str | None  # None when the file could not be read
    size: int | None
    pages: int | None
    verdict: Verdict
    reason: str
    findings: list[Finding] = []  # worst first
    facts: Facts | None = None

    @classmethod
    def of_error(cls, path: str, problem: InspectorError) -> "Report":
        return cls(path, None, None, None, problem.verdict, str(problem))

    @property
    def is_failure(self) -> bool:
        unread = self.verdict in (Verdict.LOCKED, Verdict.CORRUPT, Verdict.FAILED)
        return unread or any(finding.severity is Severity.ERROR for finding in self.findings)
