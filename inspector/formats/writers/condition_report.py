"""Many files by condition, worst first, as an HTML report to hand on. It holds no hidden words."""

from collections import Counter
from collections.abc import Iterable, Mapping

from inspector.formats.writers.evidence import evidence_in_words
from inspector.formats.writers.fact_sheet import extent_of
from inspector.formats.writers.html_page import html_page, html_table, html_text
from inspector.model.condition import Condition
from inspector.model.report import Finding, Report, Severity
from inspector.translation import about, advice_of, commas, message_of, on_pages, tr, tr_count, worded

MOST_PAGE_RANGES = 30


def condition_report(reports: Iterable[Report]) -> bytes:
    """A whole page. The reports need no facts."""
    reports = list(reports)
    title = tr_count("Condition of {count:,} file", "Condition of {count:,} files", len(reports))
    return html_page(title, [condition_section(reports)])


def condition_section(reports: Iterable[Report], counts: Mapping[Condition, int] | None = None) -> str:
    """The counts and the files, for `html_page`. `counts` is for a caller that passes only some of its files."""
    reports = sorted(reports, key=lambda report: (_worst_severity(report), report.path))
    counts = counts or Counter(report.condition for report in reports)
    present = [condition for condition in reversed(Condition) if counts.get(condition)]
    rows = [
        f'<tr><td><a class="condition {each}" href="#{each}">{html_text(worded(each))}</a></td>'
        f"<td>{counts[each]:,}</td><td>{html_text(worded(each.meaning))}</td></tr>"
        for each in present
    ]
    header = "".join(f"<th>{name}</th>" for name in (tr("Condition"), tr("Files"), tr("Meaning")))
    parts = [f"<table><tr>{header}</tr>", *rows, "</table>"]
    for condition in present:
        files = [_file(report) for report in reports if report.condition is condition]
        heading = f"{html_text(worded(condition).capitalize())}{tr(': ')}{counts[condition]:,}"
        parts += [f'<h2 id="{condition}" class="condition {condition}">{heading}</h2>', *files]
        if (unlisted := counts[condition] - len(files)) > 0:
            parts.append(f'<p class="muted">{tr("{count:,} not listed here", count=unlisted)}</p>')
    return "\n".join(parts)


def findings_list(findings: Iterable[Finding]) -> str:
    items = "\n".join(map(_finding, findings))
    return items and f"<ul>{items}</ul>"


def _worst_severity(report: Report) -> int:
    return min((finding.severity.rank for finding in report.findings if finding.severity), default=len(Severity))


def _file(report: Report) -> str:
    facts = [*extent_of(report), *([f"SHA-256 {report.sha256}"] if report.sha256 else [])]
    verdict = about(report.verdict, report.reason_wording or report.reason)
    return (
        f"<h3>{html_text(report.path)}</h3><p>{html_text(verdict)}"
        f'<br><small class="muted">{html_text(commas(facts))}</small></p>{findings_list(report.findings)}'
    )


def _finding(finding: Finding) -> str:
    severity = finding.severity or Severity.INFO
    pages = on_pages(finding.pages, MOST_PAGE_RANGES)
    parts = [f"<b>{worded(severity)} {html_text(finding.rule)}</b> {html_text(message_of(finding))}{pages}"]
    if severity is not Severity.INFO and finding.advice:
        parts.append(f'<p class="muted">{html_text(advice_of(finding))}</p>')
    if evidence := list(evidence_in_words(finding)):
        parts.append(f"<details><summary>{tr('Evidence')}</summary>{html_table((), evidence)}</details>")
    return f'<li class="{severity}">{"".join(parts)}</li>'
