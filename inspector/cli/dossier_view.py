"""A dossier for people to read."""

from rich.text import Text

from inspector.cli.report_view import SEVERITY_STYLES, condition_badge, console, show_table
from inspector.forensics.dossier_tables import NO_FINDINGS, describe_file, dossier_tables
from inspector.formats.writers.terminal import printable
from inspector.model.dossier import Dossier
from inspector.model.page_ranges import format_page_ranges
from inspector.model.report import Severity


def show_dossier(dossier: Dossier) -> None:
    console().print(
        Text.assemble((printable(dossier.path), "bold"), "  ", condition_badge(dossier.condition)), soft_wrap=True
    )
    console().print(Text(describe_file(dossier), "dim"), end="\n\n", soft_wrap=True)
    for finding in dossier.findings:
        pages = f" (p. {format_page_ranges(finding.pages)})" if finding.pages else ""
        name = f"{finding.severity} {finding.rule}", SEVERITY_STYLES[finding.severity or Severity.INFO]
        console().print(Text.assemble(name, ": ", printable(finding.message), pages), soft_wrap=True)
    if not dossier.findings:
        console().print(NO_FINDINGS)
    for table in dossier_tables(dossier):
        console().print(Text(f"\n{printable(table.title)}", "bold"))
        show_table(table.columns, table.rows, indent=2)
    console().print()
