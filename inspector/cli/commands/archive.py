import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from msgspec.structs import replace

from inspector.archive.manifest import (
    Action,
    Archived,
    ConsentError,
    ProtectedTextError,
    Request,
    UnrelatedReplacementError,
    UnrelatedTitlesError,
)
from inspector.cli import options
from inspector.cli.output import Meter, emit, padded, say, tally
from inspector.cli.prompts import agrees, can_ask
from inspector.formats.writers.terminal import printable
from inspector.model.condition import Condition
from inspector.model.errors import UsageError
from inspector.model.messages import Message
from inspector.model.options import Method
from inspector.model.source import Source
from inspector.translation import about, commas, tr, tr_count, translatable, worded

if TYPE_CHECKING:
    from inspector.api.library import Library
    from inspector.workers.dispatch import Dispatcher

FAILED = translatable("not archived")
# For each refusal, the question to ask and the field of the request that a yes sets.
QUESTIONS: dict[type[ConsentError], tuple[str, str]] = {
    ProtectedTextError: (translatable("Archive it?"), "allow_clear_text"),
    UnrelatedTitlesError: (translatable("Add it as another edition?"), "new_edition"),
    UnrelatedReplacementError: (translatable("Replace it? The old original moves to kept/."), "allow_unrelated"),
}


def register(app: typer.Typer) -> None:
    app.command()(archive)


def archive(
    context: typer.Context,
    paths: Annotated[
        list[str] | None, typer.Argument(metavar="PATH...", help="Files, or folders to read through.")
    ] = None,
    library: options.LibraryOption = options.DEFAULT_LIBRARY,
    path_list: Annotated[
        Path | None, typer.Option("--list", metavar="FILE", help="A file of paths to archive, one a line.")
    ] = None,
    doc_id: Annotated[str | None, typer.Option("--id", metavar="ID", help="In place of the ID in the name.")] = None,
    edition: Annotated[
        str | None, typer.Option("--edition", metavar="LABEL", help="The edition to add, or to replace.")
    ] = None,
    new_edition: Annotated[
        bool, typer.Option("--new-edition", help="Let a file join the book with its ID, whatever its title.")
    ] = False,
    replacing: Annotated[
        bool, typer.Option("--replace", help="Swap in a corrected file, or rebuild a book from the same one.")
    ] = False,
    allow_unrelated: Annotated[
        bool, typer.Option("--allow-unrelated", help="Let --replace swap in a file with an unrelated title.")
    ] = False,
    keep_unreadable: Annotated[
        bool, typer.Option("--keep-unreadable", help="Also keep locked, corrupt and unsupported files, as they are.")
    ] = False,
    figures: Annotated[
        bool | None,
        typer.Option(
            "--figures/--no-figures", help="Whether to write image files. The book remembers it.", show_default=False
        ),
    ] = None,
    mended: Annotated[
        bool | None,
        typer.Option(
            "--mended/--no-mended", help="Keep a repaired copy of a PDF too. The book remembers it.", show_default=False
        ),
    ] = None,
    allow_clear_text: Annotated[
        bool, typer.Option("--allow-clear-text", help="Store the text of password-protected files, unprotected.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would happen, and write nothing.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
    method: Annotated[
        Method | None, typer.Option("--method", help="How to read the pages of a PDF. The book remembers it.")
    ] = None,
    no_ocr: options.NoOcrOption = False,
    ocr_engine: options.OcrEngineOption = None,
    ocr_language: options.OcrLanguageOption = None,
    password: options.PasswordOption = None,
    password_file: options.PasswordFileOption = None,
    ask_password: options.AskPasswordOption = False,
    jobs: options.JobsOption = None,
    scheduler: options.SchedulerOption = None,
    settings_file: options.SettingsOption = None,
) -> None:
    """File documents in the library, with text, chapters and chunks.

    \b
    Examples:
      inspector archive ~/books
      inspector archive scan.pdf --id R213 --edition scan
      inspector archive corrected.pdf --id R213 --replace
      inspector archive book_library    (rebuilds stale books)
      inspector archive --list needs-ocr.txt --dry-run
    """
    from inspector.api.library import Library
    from inspector.api.session import workers_for
    from inspector.archive.library_folder import is_library
    from inspector.archive.tree import is_in_bag

    settings = options.read_settings(settings_file, ocr_engine, ocr_language)
    passwords = options.gather_passwords(password, password_file, ask_password)
    if not names_library(context) and paths and len(paths) == 1 and not path_list:
        library = Path(paths[0]) if is_library(paths[0]) and not is_in_bag(Path(paths[0])) else library
    sources = _originals(paths or [], path_list, passwords, library, keep_unreadable)
    if len(sources) > 1 and (doc_id is not None or edition is not None):
        raise UsageError(
            Message.of(
                "id-for-one-file", "--id and --edition are for one file, and there are {count}", count=len(sources)
            )
        )
    request = Request(
        doc_id=doc_id,
        edition=edition,
        new_edition=new_edition,
        replace=replacing,
        allow_clear_text=allow_clear_text,
        method=method,
        ocr=not no_ocr,
        dry_run=dry_run,
        figures=figures,
        mended=mended,
        allow_unrelated=allow_unrelated,
        keep_unreadable=keep_unreadable,
    )
    with workers_for(scheduler, jobs, settings.limits) as workers:
        counts = _archive(Library(library, settings), sources, request, workers, as_json)
    if len(sources) > 1:
        kinds = tally((counts[kind], worded(kind)) for kind in (*Action, FAILED))
        say(tr("{count} files: {counts}", count=len(sources), counts=kinds))
    if dry_run:
        say(tr("A dry run: nothing was written."))
    raise typer.Exit(int(bool(counts[FAILED])))


def names_library(context: typer.Context) -> bool:
    """Whether --library was given, even with the default's value."""
    origin = context.get_parameter_source("library")
    return origin is not None and origin.name != "DEFAULT"


def _originals(
    paths: list[str], path_list: Path | None, passwords: tuple[str, ...], library: Path, any_type: bool
) -> list[Source]:
    from inspector.archive.inputs import find_inputs, holds_books, without_derived
    from inspector.formats.registry import DOCUMENT_SUFFIXES
    from inspector.workers.file_lists import read_list

    if path_list:
        paths = paths + [entry.path for entry in read_list(path_list, options.passed_over())]
        if not paths:
            say(tr("The list is empty: there is nothing to archive."))
            return []
    if not paths:
        raise UsageError(Message.of("nothing-to-archive", "name the files to archive, or give a --list of them"))
    suffixes = None if any_type else DOCUMENT_SUFFIXES
    if any(map(holds_books, paths)):
        if not (sources := find_inputs(paths, library, passwords, suffixes, options.passed_over())):
            raise UsageError(Message.of("no-originals", "those books were exported without their originals"))
    elif not (sources := without_derived(paths, options.list_sources(paths, passwords, suffixes, skip=[library]))):
        raise UsageError(
            Message.of(
                "only-derived-files", "those files were made by a library: archive the originals, which are in raw/"
            )
        )
    return sources


def _archive(
    library: "Library", sources: list[Source], request: Request, workers: "Dispatcher", as_json: bool
) -> Counter[str]:
    """Questions wait until the rest is done, so that a long batch never stops for one."""
    counts: Counter[str] = Counter()
    questions: list[tuple[Source, ConsentError]] = []
    with Meter("archiving", len(sources)) as meter:
        for outcome in library.add_sources(
            sources, request, workers=workers, on_progress=meter.on_progress, on_done=lambda _: meter.advance()
        ):
            if isinstance(outcome.error, ConsentError) and can_ask() and not request.dry_run:
                questions.append((outcome.source, outcome.error))
            elif outcome.error:
                counts[FAILED] += 1
                meter.complain(about(outcome.source.name, outcome.error))
            else:
                counts[outcome.result().action] += 1
                with meter.paused(sys.stderr):
                    _show(outcome.source, outcome.result(), request.dry_run, as_json)
    for source, refusal in questions:
        question, consent = QUESTIONS[type(refusal)]
        if agrees(tr("{name}: {reason}. {question}", name=source.name, reason=refusal.args[0], question=tr(question))):
            agreed = replace(request, **{consent: True})
            counts += _archive(library, [source], agreed, workers, as_json)
        else:
            counts[FAILED] += 1
    return counts


def _show(source: Source, done: Archived, dry_run: bool, as_json: bool) -> None:
    from msgspec.structs import asdict

    from inspector.formats.writers.json_lines import json_line

    if as_json:
        emit(json_line({"path": source.name} | asdict(done)) + b"\n")
        return
    amounts = [] if done.pages is None else [tr_count("{count} page", "{count} pages", done.pages)]
    if done.chapters and not dry_run:
        amounts.append(tr_count("{count} chapter", "{count} chapters", done.chapters))
        amounts.append(tr_count("{count} chunk", "{count} chunks", done.chunks))
    sizes = commas(amounts)
    if done.condition and done.condition is not Condition.SOUND and not dry_run:
        sizes = tr("; ").join(filter(None, [sizes, worded(done.condition)]))
    action = worded(done.action)
    if dry_run:
        action = tr("would be a {action}" if done.action is Action.NEW_EDITION else "would be {action}", action=action)
    name = f"{done.doc_id} {done.edition}".strip()
    title = tr("{title}  ({details})", title=done.title, details=sizes) if sizes else done.title
    print(printable(f"{padded(action, 11)} {name}  {title}"), flush=True)
    for note in done.messages:
        say(f"  {about(source.name, note)}")
