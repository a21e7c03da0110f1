"""The summary as one HTML file, with charts, that loads nothing."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from inspector.formats.writers.condition_report import condition_section
from inspector.formats.writers.html_page import html_page, html_text
from inspector.model.report import Report
from inspector.triage.summary import Summary

if TYPE_CHECKING:
    from pandas import DataFrame


def summary_page(summary: Summary, reports: Iterable[Report]) -> bytes:
    """The charts, and then the files by condition, worst first."""
    charts = [f"<h2>{html_text(title)}</h2>\n{_table(table)}" for title, table in summary.tables().items()]
    files = "<h2>The files, by condition</h2>", condition_section(reports, summary.conditions)
    return html_page(f"Triage of {summary.verdicts.total():,} files", [*charts, *files])


def cells(table: "DataFrame") -> tuple[list[str], list[list[str]]]:
    """The header and the rows, as text."""
    rows = [[f"{value:,}" if isinstance(value, int) else str(value) for value in row] for row in table.itertuples()]
    return [str(table.index.name or ""), *table.columns], rows


def _table(table: "DataFrame") -> str:
    header, rows = cells(table)
    charted = table.iloc[:, 0]
    lines = [
        '<table style="width: 100%; table-layout: fixed; overflow-wrap: anywhere"><tr>'
        + "".join(f"<th>{html_text(name)}</th>" for name in [*header, ""])
        + "</tr>"
    ]
    for row, share in zip(rows, charted / max(1, charted.max()), strict=True):
        shape = f'<rect width="{share:.1%}" height="100%" rx="2" fill="#3b82c4"/>'
        bar = f'<svg role="img" aria-label="{row[1]}" width="100%" height="12">{shape}</svg>'
        lines.append("<tr>" + "".join(f"<td>{html_text(cell)}</td>" for cell in row) + f"<td>{bar}</td></tr>")
    return "\n".join([*lines, "</table>"])
