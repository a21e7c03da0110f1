"""The summary as one HTML file, with charts, that loads nothing."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from inspector.formats.writers.condition_report import condition_section
from inspector.formats.writers.html_page import html_page, html_text
from inspector.model.condition import Condition
from inspector.model.messages import Message
from inspector.model.report import Report
from inspector.translation import tr, worded
from inspector.triage.summary import NO_PRODUCER, Summary

if TYPE_CHECKING:
    from pandas import DataFrame

HEADERS: dict[object, Message] = {
    header.template: header
    for header in (
        Message.of("column", "condition"),
        Message.of("column", "verdict"),
        Message.of("column", "rule"),
        Message.of("column", "producer"),
        Message.of("column", "file"),
        Message.of("column", "files"),
        Message.of("column", "pages"),
        Message.of("column", "share"),
        Message.of("column", "need work"),
        Message.of("column", "extra copies"),
    )
}


def summary_page(summary: Summary, reports: Iterable[Report]) -> bytes:
    """The charts, and then the files by condition, worst first."""
    charts = [f"<h2>{html_text(worded(title))}</h2>\n{_table(table)}" for title, table in summary.tables().items()]
    files = f"<h2>{tr('The files, by condition')}</h2>", condition_section(reports, summary.conditions)
    return html_page(tr("Triage of {count:,} files", count=summary.verdicts.total()), [*charts, *files])


def cells(table: "DataFrame") -> tuple[list[str], list[list[str]]]:
    """The header and the rows, as text."""
    rows = [[f"{value:,}" if isinstance(value, int) else str(value) for value in row] for row in table.itertuples()]
    for row in rows:
        if table.index.name == "condition":
            row[0] = next(worded(each) for each in Condition if str(each.message) == row[0])
        elif table.index.name is None or row[0] == NO_PRODUCER:  # other rows are named by the files
            row[0] = worded(row[0])
    return [
        worded(HEADERS[name]) if name in HEADERS else str(name or "") for name in [table.index.name, *table.columns]
    ], rows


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
