"""A dossier for people to read."""

from rich.text import Text

from inspector.cli.report_view import condition_badge, console, finding_line, show_table
from inspector.forensics.dossier_tables import NO_FINDINGS, describe_file, dossier_tables
from inspector.formats.writers.terminal import printable
from inspector.model.dossier import Dossier
from inspector.translation import tr


def show_dossier(dossier: Dossier) -> None:
    console().print(
        Text.assemble((printable(dossier.path), "bold"), "  ", condition_badge(dossier.condition)), soft_wrap=True
    )
    console().print(Text(describe_file(dossier), "dim"), end="\n\n", soft_wrap=True)
    for finding in dossier.findings:
        console().print(finding_line(finding), soft_wrap=True)
    if not dossier.findings:
        console().print(tr(NO_FINDINGS))
    for table in dossier_tables(dossier):
        console().print(Text(f"\n{printable(table.title)}", "bold"))
        show_table(table.columns, table.rows, indent=2)
    console().print()
