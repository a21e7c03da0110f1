"""The names that `import inspector` offers."""

from inspector.api.checking import check, check_all
from inspector.api.extracting import extract
from inspector.api.session import close_workers
from inspector.api.triaging import triage
from inspector.diagnosis.rules import rule
from inspector.files.settings import load_settings
from inspector.model.diagnosis import Verdict
from inspector.model.document import Block, Document, Kind
from inspector.model.errors import InspectorError
from inspector.model.facts import Facts
from inspector.model.report import Finding, Report, Severity
from inspector.model.settings import Settings
from inspector.writers.markdown import to_markdown

__all__ = [
    "Block",
    "Document",
    "Facts",
    "Finding",
    "InspectorError",
    "Kind",
    "Report",
    "Settings",
    "Severity",
    "Verdict",
    "check",
    "check_all",
    "close_workers",
    "extract",
    "load_settings",
    "rule",
    "to_markdown",
    "triage",
]
