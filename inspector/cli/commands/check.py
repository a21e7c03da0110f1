from collections import Counter
from typing import Annotated

import typer

from inspector.cli import options
from inspector.cli.output import Meter, emit, say
from inspector.model.diagnosis import Verdict


def register(app: typer.Typer) -> None:
    app.command()(check)


def check(
    paths: options.PathsArgument,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line, with every fact.")] = False,
    deep: Annotated[
        bool, typer.Option("--deep", help="Also decode every stream, and ask exiftool and pdfminer.six.")
    ] = False,
    facts: Annotated[
        bool, typer.Option("--facts", help="List every font, image and metadata field of every file.")
    ] = False,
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
    """
    from inspector.api.check import check_sources
    from inspector.formats.registry import PDF
    from inspector.formats.writers.json_lines import json_line

    settings = options.read_settings(settings_file)
    passwords = options.gather_passwords(password, password_file, ask_password)
    sources = options.list_sources(paths, passwords, PDF.suffixes)
    verdicts: Counter[Verdict] = Counter()
    has_failure = False
    with Meter("checking", len(sources)) as meter:
        for report in check_sources(sources, deep=deep, settings=settings, jobs=jobs, on_progress=meter.on_progress):
            verdicts[report.verdict] += 1
            has_failure |= report.is_failure
            with meter.paused():
                if as_json:
                    emit(json_line(report) + b"\n")
                else:
                    from inspector.cli.report_view import show_report

                    show_report(report, with_facts=facts or len(sources) == 1, is_complete=facts)
            meter.advance()
    if len(sources) > 1:
        counts = ", ".join(f"{verdicts[verdict]} {verdict}" for verdict in Verdict if verdicts[verdict])
        say(f"{len(sources)} files: {counts}")
    raise typer.Exit(int(has_failure))
