from pathlib import Path
from typing import Annotated

import typer

from inspector.cli import options
from inspector.cli.output import Meter, emit
from inspector.model.options import ExtractOptions, Method
from inspector.model.page_ranges import parse_page_ranges
from inspector.writers.formats import Format


def register(app: typer.Typer) -> None:
    app.command()(extract)


def extract(
    paths: options.PathsArgument,
    format: Annotated[Format, typer.Option("--format", "-f")] = Format.MD,
    out: Annotated[Path | None, typer.Option("--out", "-o", metavar="DIR", help="Write one file for each.")] = None,
    pages: Annotated[str | None, typer.Option("--pages", metavar="1,5-9", help="Only these pages.")] = None,
    method: options.MethodOption = Method.AUTO,
    no_ocr: options.NoOcrOption = False,
    no_clean: Annotated[bool, typer.Option("--no-clean", help="Keep running heads and the like.")] = False,
    password: options.PasswordOption = None,
    password_file: options.PasswordFileOption = None,
    ask_password: options.AskPasswordOption = False,
    jobs: options.JobsOption = None,
    settings_file: options.SettingsOption = None,
) -> None:
    """Turn documents into text that cites its pages."""
    from inspector.api.extracting import export_sources
    from inspector.readers.sniffing import DOCUMENT_SUFFIXES

    settings = options.read_settings(settings_file)
    passwords = options.gather_passwords(password, password_file, ask_password)
    sources = options.list_sources(paths, passwords, DOCUMENT_SUFFIXES, skip=[out])
    wanted = ExtractOptions(parse_page_ranges(pages) if pages else None, method, ocr=not no_ocr, clean=not no_clean)
    has_failure = False
    with Meter("extracting", len(sources)) as meter:
        for outcome in export_sources(sources, out, format, wanted, settings, jobs, meter.on_progress):
            if outcome.error:
                has_failure = True
                meter.complain(f"{outcome.source.name}: {outcome.error}")
            elif not out:
                with meter.paused():
                    emit(outcome.result())
            meter.advance()
    raise typer.Exit(int(has_failure))
