from pathlib import Path
from typing import Annotated

import typer

from inspector.cli import options
from inspector.cli.html_reports import check_report_path, write_report
from inspector.cli.output import Meter, complain, emit
from inspector.model.errors import InspectorError
from inspector.model.source import Source

SAME, DIFFERENT, CANNOT_TELL = range(3)


def register(app: typer.Typer) -> None:
    app.command()(compare)


def compare(
    old: Annotated[str, typer.Argument(metavar="A", help="The old document.", show_default=False)],
    new: Annotated[
        str | None,
        typer.Argument(metavar="[B]", help="The new one. Without it, A's revisions are compared.", show_default=False),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    html: Annotated[
        Path | None, typer.Option("--html", metavar="FILE", help="Also write a page with both sides marked.")
    ] = None,
    old_revision: Annotated[
        int | None,
        typer.Option(
            "--old-revision", metavar="NUMBER", min=1, help="Of A. Default: its latest, or without B its first."
        ),
    ] = None,
    new_revision: Annotated[
        int | None,
        typer.Option("--new-revision", metavar="NUMBER", min=1, help="Of B, or else of A. Default: the latest."),
    ] = None,
    exact: Annotated[
        bool, typer.Option("--exact", help="Also list other hyphens, spaces, quotes and numbers of notes.")
    ] = False,
    no_ocr: options.NoOcrOption = False,
    ocr_engine: options.OcrEngineOption = None,
    ocr_language: options.OcrLanguageOption = None,
    password: options.PasswordOption = None,
    password_file: options.PasswordFileOption = None,
    ask_password: options.AskPasswordOption = False,
    jobs: options.JobsOption = None,
    settings_file: options.SettingsOption = None,
) -> None:
    """Show what differs between two documents, or two revisions of a PDF.

    The words are compared whatever their format and layout; then figures, metadata, signatures and links. The exit
    status is 0 if the words are the same, 1 if they differ, and 2 if that cannot be told.

    \b
    Examples:
      inspector compare draft.docx signed.pdf
      inspector compare 2023.pdf 2024.pdf --html changes.html
      inspector compare contract.pdf --old-revision 2 --json
    """
    from inspector.api.compare import compare_sources
    from inspector.api.session import shared_workers
    from inspector.model.options import ExtractOptions

    settings = options.read_settings(settings_file, ocr_engine, ocr_language)
    passwords = options.gather_passwords(password, password_file, ask_password)
    check_report_path(html, [old, new or old])
    try:
        with Meter("comparing", None) as meter:
            comparison = compare_sources(
                Source.of(old, passwords),
                None if new is None else Source.of(new, passwords),
                settings,
                revisions=(old_revision, new_revision),
                readings=(ExtractOptions(ocr=not no_ocr),) * 2,
                exact=exact,
                workers=shared_workers(jobs, settings.limits),
                on_progress=meter.on_progress,
            )
        if html:
            from inspector.comparison.html_view import comparison_html

            write_report(html, comparison_html(comparison))
    except InspectorError as problem:
        problem.exit_code = CANNOT_TELL  # 1 would say that they differ
        raise
    if as_json:
        from inspector.comparison.json_view import comparison_json

        emit(comparison_json(comparison))
    else:
        from inspector.cli.comparison_view import show_comparison

        show_comparison(comparison)
    for warning in comparison.warnings:
        complain(warning)
    raise typer.Exit(DIFFERENT if comparison.changes else SAME if comparison.is_complete else CANNOT_TELL)
