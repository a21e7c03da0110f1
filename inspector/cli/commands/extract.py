from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from inspector.cli import options
from inspector.cli.output import Meter, emit, say
from inspector.formats.writers.exports import Format
from inspector.model.messages import Message
from inspector.model.options import ExtractOptions, Method
from inspector.model.page_ranges import MOST_PAGE_RANGES, format_page_ranges, parse_page_ranges
from inspector.model.source import display_name
from inspector.translation import about

if TYPE_CHECKING:
    from inspector.api.export_result import Export
    from inspector.workers.scheduler import Outcome

NoCleanOption = Annotated[bool, typer.Option("--no-clean", help="Keep running heads, odd spaces and broken lines.")]


def register(app: typer.Typer) -> None:
    app.command()(extract)


def extract(
    paths: options.PathsArgument,
    format: Annotated[Format, typer.Option("--format", "-f", help="What to write.")] = Format.MD,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", metavar="DIR", help="Write DIR/<stem>.<format> for each file.")
    ] = None,
    merge: Annotated[bool, typer.Option("--merge", help="Write one file for all: DIR/merged.<format>.")] = False,
    pages: Annotated[str | None, typer.Option("--pages", metavar="1,5-9", help="Only these pages.")] = None,
    method: options.MethodOption = Method.AUTO,
    no_ocr: options.NoOcrOption = False,
    ocr_engine: options.OcrEngineOption = None,
    ocr_language: options.OcrLanguageOption = None,
    no_clean: NoCleanOption = False,
    no_figures: options.NoFiguresOption = False,
    password: options.PasswordOption = None,
    password_file: options.PasswordFileOption = None,
    ask_password: options.AskPasswordOption = False,
    jobs: options.JobsOption = None,
    settings_file: options.SettingsOption = None,
) -> None:
    """Turn PDF, docx, HTML and text files into citable text.

    Without -o the text goes to stdout, and several files are merged.

    \b
    Examples:
      inspector extract book.pdf --pages 1,5-9
      inspector extract ~/books papers.zip -o texts
      inspector extract contracts --format csv --merge -o tables
    """
    from inspector.api.extract import export_sources, stream_sources
    from inspector.api.renderer import Renderer
    from inspector.formats.registry import DOCUMENT_SUFFIXES

    wanted = ExtractOptions(
        None if pages is None else parse_page_ranges(pages),
        method,
        ocr=not no_ocr,
        clean=not no_clean,
        figures=not no_figures,
    )
    settings = options.read_settings(settings_file, ocr_engine, ocr_language)
    passwords = options.gather_passwords(password, password_file, ask_password)
    sources = options.list_sources(paths, passwords, DOCUMENT_SUFFIXES, skip=[out])
    remarks: list[tuple[int, str]] = []
    done = failed = 0
    with Meter("extracting", len(sources)) as meter:

        def write(data: bytes) -> None:
            with meter.paused():
                emit(data)

        if out:
            outcomes = export_sources(
                sources, out, format, wanted, settings, merge=merge, jobs=jobs, on_progress=meter.on_progress
            )
        else:
            renderer = Renderer(format, wanted, settings, jobs, on_progress=meter.on_progress)
            outcomes = stream_sources(sources, write, renderer, merge or len(sources) > 1)
        try:
            for outcome in outcomes:
                done, failed = done + (not outcome.error), failed + bool(outcome.error)
                remarks += [(outcome.index, about(outcome.source.name, remark)) for remark in _remarks(outcome)]
                meter.advance()
        finally:
            for _, remark in sorted(remarks, key=lambda pair: pair[0]):
                meter.complain(remark)
    if out and len(sources) > 1:
        say(
            Message.of(
                "files-extracted",
                "{done} of {total} files extracted to {folder}",
                done=done,
                total=done + failed,
                folder=display_name(out),
            )
        )
    raise typer.Exit(int(failed > 0))


def reading_remarks(unread_pages: list[int], warnings: list[Message]) -> list[Message]:
    """What a person should know of how a document was read."""
    if not unread_pages:
        return warnings
    pages = format_page_ranges(unread_pages, MOST_PAGE_RANGES)
    if len(unread_pages) == 1:
        return [
            Message.of("page-left-unread", "page {page} left unread; a note in the text says why", page=pages),
            *warnings,
        ]
    return [
        Message.of("pages-left-unread", "pages {pages} left unread; a note in the text says why", pages=pages),
        *warnings,
    ]


def _remarks(outcome: "Outcome[Export]") -> Iterator[Message]:
    if outcome.error:
        yield outcome.error.message
        return
    export = outcome.result()
    yield from reading_remarks(export.unread_pages, export.warnings)
    if export.is_empty:
        yield Message.of("no-text", "it has no text")
    if export.path and export.in_place_of:
        yield Message.of(
            "output-renamed",
            "written to {path}, as {usual} is taken",
            path=display_name(export.path),
            usual=display_name(export.in_place_of.name),
        )
