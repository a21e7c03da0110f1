"""The summary as one HTML file, with charts, that loads nothing."""

from html import escape
from typing import TYPE_CHECKING

from inspector.formats.writers.terminal import printable

if TYPE_CHECKING:
    from pandas import DataFrame

HEAD = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Triage summary</title>
<style>
:root { color-scheme: light dark }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
h2 { font-size: 1.1rem; margin: 2rem 0 .4rem }
table { border-collapse: collapse; width: 100%; table-layout: fixed }
th, td { padding: .25rem .6rem; border-bottom: 1px solid #8884; text-align: right }
th { font-weight: 600; opacity: .7 }
th:first-child, td:first-child { text-align: left; width: 34%; overflow-wrap: anywhere; white-space: pre-wrap }
th:last-child { width: 28% }
svg { width: 100%; height: .8rem; fill: #3b82c4 }
</style></head><body>
"""


def summary_page(tables: dict[str, "DataFrame"], files: int) -> bytes:
    sections = [f"<h2>{escape(title)}</h2>\n{_table(table)}" for title, table in tables.items()]
    return "\n".join([HEAD, f"<h1>Triage of {files:,} files</h1>", *sections, "</body></html>\n"]).encode()


def cells(table: "DataFrame") -> tuple[list[str], list[list[str]]]:
    """The header and the rows, as text."""
    rows = [[f"{value:,}" if isinstance(value, int) else str(value) for value in row] for row in table.itertuples()]
    return [str(table.index.name or ""), *table.columns], rows


def _table(table: "DataFrame") -> str:
    header, rows = cells(table)
    charted = table.iloc[:, 0]
    lines = ["<table><tr>" + "".join(f"<th>{escape(name)}</th>" for name in [*header, ""]) + "</tr>"]
    for row, share in zip(rows, charted / max(1, charted.max()), strict=True):
        bar = f'<svg role="img" aria-label="{row[1]}"><rect width="{share:.1%}" height="100%" rx="2"/></svg>'
        lines.append("<tr>" + "".join(f"<td>{escape(printable(cell))}</td>" for cell in row) + f"<td>{bar}</td></tr>")
    return "\n".join([*lines, "</table>"])
