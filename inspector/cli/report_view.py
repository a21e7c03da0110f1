"""A health report for people to read."""

from collections.abc import Iterable, Sequence
from functools import cache

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from inspector.cli.wrapping import Paragraph
from inspector.formats.writers.fact_sheet import FactTable, extent_of, fact_tables
from inspector.formats.writers.terminal import printable
from inspector.model.condition import Condition
from inspector.model.diagnosis import Verdict
from inspector.model.page_ranges import MOST_PAGE_RANGES
from inspector.model.report import Finding, Report, Severity
from inspector.translation import advice_of, commas, message_of, on_pages, reason_of, tr, worded

VERDICT_STYLES = {Verdict.SKIP: "bold green", Verdict.PARTIAL: "bold yellow", Verdict.OCR_REQUIRED: "bold yellow"}
CONDITION_STYLES = {Condition.SOUND: "green", Condition.AT_RISK: "yellow", Condition.UNKNOWN: "dim"}
SEVERITY_STYLES = {Severity.ERROR: "red", Severity.WARNING: "yellow", Severity.INFO: "cyan"}
MOST_ROWS = 20
WIDTH_IN_A_PIPE = 120


@cache
def console() -> Console:
    plain = Console(highlight=False)
    return plain if plain.is_terminal else Console(highlight=False, width=WIDTH_IN_A_PIPE)


def show_report(report: Report, with_facts: bool, is_complete: bool) -> None:
    verdict = (report.verdict.value, VERDICT_STYLES.get(report.verdict, "bold red"))
    if report.verdict is Verdict.SKIP and report.condition.rank > Condition.AT_RISK.rank:
        verdict = verdict[0], "bold"  # green would say that all is well
    name = printable(report.path), "bold"
    console().print(Text.assemble(verdict, "  ", name, "  ", condition_badge(report.condition)), soft_wrap=True)
    reason, extent = reason_of(report), commas(extent_of(report))
    _indented(Text(printable(tr("{text} ({aside})", text=reason, aside=extent) if extent else reason)), 2)
    for finding in report.findings:
        severity = finding.severity or Severity.INFO
        _indented(finding_line(finding, MOST_PAGE_RANGES), 2)
        if finding.advice and (with_facts or severity is not Severity.INFO):
            _indented(Text(printable(advice_of(finding)), "dim"), 4)
    if with_facts and report.facts:
        for table in fact_tables(report):
            _show_facts(table, len(table.rows) if is_complete else MOST_ROWS)
    console().print()


def finding_line(finding: Finding, most_page_ranges: int | None = None) -> Text:
    severity = finding.severity or Severity.INFO
    name = f"{worded(severity)} {finding.rule}", SEVERITY_STYLES[severity]
    return Text.assemble(name, tr(": "), printable(message_of(finding)), on_pages(finding.pages, most_page_ranges))


def condition_badge(condition: Condition) -> tuple[str, str]:
    return tr("({aside})", aside=condition.message), CONDITION_STYLES.get(condition, "bold red")


def show_table(columns: Sequence[str], rows: Iterable[Sequence[str]], indent: int = 0) -> None:
    table = Table(box=None, show_header=any(columns), header_style="dim", pad_edge=False)
    for column in columns:
        table.add_column(column, overflow="fold")
    for row in rows:
        table.add_row(*(Paragraph(Text(printable(cell))) for cell in row))
    _indented(table, indent)


def show_titled_table(title: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    console().print(Text(title, "bold"))
    show_table(columns, rows, indent=2)
    console().print()


def _show_facts(table: FactTable, most_rows: int) -> None:
    console().print(Text(f"\n  {table.title}", "bold"))
    show_table(table.columns, table.rows[:most_rows], indent=2)
    if (more := len(table.rows) - most_rows) > 0:
        _indented(Text(tr("and {count:,} more: --facts lists them all", count=more), "dim"), 2)


def _indented(content: Text | Table, indent: int) -> None:
    """Without the spaces that rich pads lines with, which would litter a pipe."""
    drawn = Paragraph(content) if isinstance(content, Text) else content
    for segments in console().render_lines(Padding(drawn, (0, 0, 0, indent), expand=False), pad=False):
        line = Text.assemble(*((segment.text, segment.style or "") for segment in segments))
        line.rstrip()
        console().print(line, soft_wrap=True)
