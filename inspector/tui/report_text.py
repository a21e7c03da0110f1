"""A report and its findings as text for a pane."""

from textual.content import Content

from inspector.api.workbench.entries import Entry
from inspector.formats.writers.fact_sheet import file_size
from inspector.model.condition import Condition
from inspector.model.diagnosis import Verdict
from inspector.model.page_ranges import MOST_PAGE_RANGES, format_page_ranges
from inspector.model.report import Finding, Report
from inspector.model.review import Review
from inspector.translation import advice_of, message_of, reason_of, worded
from inspector.tui.styled import (
    GOOD,
    MUTED,
    NOTE,
    STRONG,
    condition_badge,
    one_line,
    paragraphs,
    rule_badge,
    styled,
    verdict_badge,
)
from inspector.tui.wording.document import Findings

MENDABLE = Verdict.PARTIAL, Verdict.OCR_REQUIRED, Verdict.GARBLED


def verdict_text(entry: Entry, report: Report) -> Content:
    badge, style = verdict_badge(report.verdict)
    lines = [styled((badge, f"bold {style}"), "  ", one_line(reason_of(report)))]
    if report.condition is not Condition.SOUND and report.verdict not in (Verdict.LOCKED, Verdict.FAILED):
        badge, style = condition_badge(report.condition)
        is_unjudged = report.condition is Condition.UNKNOWN and bool(entry.reason)
        meaning = Findings.UNJUDGED if is_unjudged else worded(report.condition.meaning)
        lines.append(styled((badge, f"bold {style}"), "  ", meaning))
    lines.append(review_text(entry.review))
    if report.verdict is not Verdict.SKIP:
        lines.append(styled((Findings.NEXT_STEPS[report.verdict], MUTED)))
    if report.verdict in MENDABLE and report.facts and report.facts.format == "pdf":
        lines.append(styled((Findings.MENDABLE, MUTED)))
    return paragraphs(*lines, gap="\n")


def review_text(review: Review | None) -> Content:
    if not review:
        return Content()
    said = Findings.OVERRULED.format(verdict=review.verdict) if review.verdict else Findings.REVIEWED
    return styled((said, NOTE), (f" {review.at[:10]}  ", MUTED), one_line(review.note))


def finding_text(finding: Finding, advises: bool = True) -> Content:
    badge, style = rule_badge(one_line(finding.rule), finding.severity)
    pages = Findings.ON_PAGES.format(pages=pages_of(finding)) if finding.pages else ""
    advice = styled((one_line(advice_of(finding)), MUTED)) if advises else None
    return paragraphs(
        styled((badge, f"bold {style}"), (pages, MUTED)), styled(one_line(message_of(finding))), advice, gap="\n"
    )


def report_text(entry: Entry, report: Report | None) -> Content:
    name = styled((one_line(entry.name), STRONG))
    if not report:
        return paragraphs(name, styled((Findings.CHECKING, MUTED)), gap="\n")
    name += styled((f"  {file_size(report.size)}" if report.size else "", MUTED))
    is_clean = not report.findings and report.verdict is Verdict.SKIP
    findings = [styled((Findings.NONE, GOOD))] if is_clean else map(finding_text, report.findings)
    return paragraphs(paragraphs(name, verdict_text(entry, report), gap="\n"), *findings)


def pages_of(finding: Finding) -> str:
    return format_page_ranges(finding.pages, MOST_PAGE_RANGES)
