"""The one way that text reaches the screen: never parsed as markup, and with control characters made visible."""

from textual.content import Content

from inspector.api.workbench.entries import Shelf
from inspector.formats.writers.terminal import printable
from inspector.model.condition import Condition
from inspector.model.diagnosis import Verdict
from inspector.model.report import Severity
from inspector.translation import worded

GOOD = "$text-success"
WARN = "$text-warning"
BAD = "$text-error"
NOTE = "$text-primary"
MUTED = "$foreground 65%"
KEY = "bold $text-accent"
STRONG = "bold"
MARKED = "bold $text-warning on $warning 20%"
# Underlined, so that a difference does not rest on its colour.
REMOVED = "underline $text-error on $error 20%"
ADDED = "underline $text-success on $success 20%"

StyledText = str | tuple[str, str]  # text, or text and its style

# A sign beside each colour, for terminals and eyes that do not tell colours apart.
VERDICT_LOOKS = {
    Verdict.SKIP: ("✓", GOOD),
    Verdict.PARTIAL: ("◐", WARN),
    Verdict.OCR_REQUIRED: ("●", WARN),
    Verdict.GARBLED: ("≠", BAD),
    Verdict.LOCKED: ("■", NOTE),
    Verdict.CORRUPT: ("✗", BAD),
    Verdict.FAILED: ("?", BAD),
}
CONDITION_LOOKS = {
    Condition.SOUND: ("✓", GOOD),
    Condition.AT_RISK: ("△", WARN),
    Condition.CONCEALING: ("▬", BAD),
    Condition.ALTERED: ("±", BAD),
    Condition.DAMAGED: ("✗", BAD),
    Condition.UNKNOWN: ("?", NOTE),
}
SHELF_LOOKS = {
    Shelf.NO: ("", ""),
    Shelf.QUEUED: ("…", NOTE),
    Shelf.FAILED: ("✗", BAD),
    Shelf.STALE: ("↻", WARN),
    Shelf.ARCHIVED: ("✓", GOOD),
}
SEVERITY_LOOKS = {Severity.ERROR: ("✗", BAD), Severity.WARNING: ("!", WARN), Severity.INFO: ("·", MUTED)}


def styled(*parts: StyledText | Content) -> Content:
    """Line breaks are kept. Pass a name through `one_line` first."""
    return Content.assemble(*map(_safe, parts))


def one_line(text: str) -> str:
    return printable(text)


def paragraphs(*parts: Content | None, gap: str = "\n\n") -> Content:
    return Content(gap).join(part for part in parts if part)


def two_sided(left: Content, right: Content, width: int) -> Content:
    """One line. The left side gives way."""
    return styled(left.truncate(max(0, width - right.cell_length - 2), ellipsis=True, pad=True), "  ", right)


def verdict_badge(verdict: Verdict) -> tuple[str, str]:
    sign, style = VERDICT_LOOKS[verdict]
    return f"{sign} {verdict}", style


def condition_badge(condition: Condition) -> tuple[str, str]:
    sign, style = CONDITION_LOOKS[condition]
    return f"{sign} {worded(condition)}", style


def rule_badge(rule: str, severity: Severity | None) -> tuple[str, str]:
    sign, style = SEVERITY_LOOKS[severity or Severity.INFO]
    return f"{sign} {rule}", style


def meter(share: float, width: int) -> Content:
    filled = round(min(share, 1) * width)
    return styled(("━" * filled, NOTE), ("─" * (width - filled), MUTED))


def _safe(part: StyledText | Content) -> Content:
    if isinstance(part, Content):
        return part
    text, style = (part, "") if isinstance(part, str) else part
    return Content.styled(printable(text.replace("\t", "  "), keep="\n"), style)
