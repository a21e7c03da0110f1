from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec.structs import replace

from inspector.cli import options
from inspector.cli.html_reports import check_report_path, write_report
from inspector.cli.output import Meter, emit, say, tally
from inspector.model.condition import Condition
from inspector.model.diagnosis import Verdict
from inspector.model.errors import UsageError
from inspector.model.messages import Message
from inspector.translation import tr, worded

if TYPE_CHECKING:
    from inspector.model.report import Severity


def register(app: typer.Typer) -> None:
    app.command()(check)


def check(
    paths: options.PathsArgument,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line, with every fact.")] = False,
    deep: Annotated[bool, typer.Option("--deep", help="Also ask qpdf, exiftool and pdfminer.six.")] = False,
    facts: Annotated[
        bool, typer.Option("--facts", help="List every font, image and metadata field of every file.")
    ] = False,
    html: Annotated[
        Path | None, typer.Option("--html", metavar="REPORT", help="Also write a report of the files, worst first.")
    ] = None,
    fail_on: Annotated[
        list[str] | None,
        typer.Option(
            "--fail-on",
            metavar="LEVEL",
            help="Exit with 1 only for this condition or severity, or a worse one: at_risk, concealing, altered, "
            "damaged, unknown; info, warning, error (the default). Repeatable.",
        ),
    ] = None,
    password: options.PasswordOption = None,
    password_file: options.PasswordFileOption = None,
    ask_password: options.AskPasswordOption = False,
    jobs: options.JobsOption = None,
    settings_file: options.SettingsOption = None,
) -> None:
    """Report on the health of PDFs.

    \b
    Examples:
      inspector check book.pdf
      inspector check ~/books --json > reports.jsonl
      inspector check ~/accession --html condition.html --fail-on damaged
    """
    from inspector.api.check import check_sources
    from inspector.formats.registry import PDF
    from inspector.formats.writers.json_lines import json_line

    levels = [_level(name) for name in fail_on or ["error"]]
    check_report_path(html, paths)
    settings = options.read_settings(settings_file)
    passwords = options.gather_passwords(password, password_file, ask_password)
    sources = options.list_sources(paths, passwords, PDF.suffixes)
    verdicts: Counter[Verdict] = Counter()
    conditions: Counter[Condition] = Counter()
    kept, has_failure = [], False
    with Meter("checking", len(sources)) as meter:
        for report in check_sources(sources, deep=deep, settings=settings, jobs=jobs, on_progress=meter.on_progress):
            verdicts[report.verdict] += 1
            conditions[report.condition] += 1
            has_failure |= any(map(report.reaches, levels))
            if html:
                kept.append(replace(report, facts=None))
            with meter.paused():
                if as_json:
                    emit(json_line(report) + b"\n")
                else:
                    from inspector.cli.report_view import show_report

                    show_report(report, with_facts=facts or len(sources) == 1, is_complete=facts)
            meter.advance()
    if len(sources) > 1:
        counts = tally((verdicts[verdict], verdict.value) for verdict in Verdict)
        say(tr("{count} files: {counts}", count=len(sources), counts=counts))
        say(tr("condition: {counts}", counts=tally((conditions[each], worded(each)) for each in Condition)))
    if html:
        from inspector.formats.writers.condition_report import condition_report

        write_report(html, condition_report(kept))
    raise typer.Exit(int(has_failure))


def _level(name: str) -> "Condition | Severity":
    from inspector.model.report import Severity

    levels: dict[str, Condition | Severity] = {each.value: each for each in Condition if each.rank}
    levels |= {each.value: each for each in Severity}
    if level := levels.get(name.strip().lower().replace("-", "_").replace(" ", "_")):
        return level
    raise UsageError(
        Message.of("no-such-level", "--fail-on takes one of {levels}, not {name}", levels=", ".join(levels), name=name)
    )
