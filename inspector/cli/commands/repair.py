from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Annotated

import typer

from inspector.cli import options
from inspector.cli.output import Meter, emit, say
from inspector.model.errors import UsageError
from inspector.model.messages import Message
from inspector.model.source import Source, display_name
from inspector.translation import tr, worded

if TYPE_CHECKING:
    from inspector.model.options import ExtractOptions
    from inspector.model.repair import Repair
    from inspector.model.settings import Settings
    from inspector.workers.scheduler import Outcome


def register(app: typer.Typer) -> None:
    app.command()(repair)


def repair(
    paths: options.PathsArgument,
    out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="Write DIR/<stem>.pdf for each file.")],
    sanitise: Annotated[
        bool, typer.Option("--sanitise", "--sanitize", help="Also remove all that a reader is not shown.")
    ] = False,
    pdfa: Annotated[bool, typer.Option("--pdfa", help="Write PDF/A-2b, or say what stands in the way.")] = False,
    unlock: Annotated[bool, typer.Option("--unlock", help="Write the copy without the original's lock.")] = False,
    always: Annotated[
        bool, typer.Option("--always", help="Also give a sound file the bookmarks, labels and title that it lacks.")
    ] = False,
    name: Annotated[str, typer.Option("--name", help="The file name to give one copy.", show_default=False)] = "",
    title: Annotated[str, typer.Option("--title", help="The title to give one file.", show_default=False)] = "",
    author: Annotated[str, typer.Option("--author", help="The author to give each file.", show_default=False)] = "",
    library: Annotated[
        Path, typer.Option("--library", metavar="DIR", help="The library that holds your glyph corrections.")
    ] = options.DEFAULT_LIBRARY,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
    no_ocr: Annotated[bool, typer.Option("--no-ocr", help="Add no text layer.")] = False,
    ocr_engine: options.OcrEngineOption = None,
    ocr_language: options.OcrLanguageOption = None,
    password: options.PasswordOption = None,
    password_file: options.PasswordFileOption = None,
    ask_password: options.AskPasswordOption = False,
    jobs: options.JobsOption = None,
    settings_file: options.SettingsOption = None,
) -> None:
    """Write copies of PDFs that look the same, and can be searched and copied from.

    Each copy is checked before it is kept, and a file that needs nothing gets none. The exit status is 1 if a file
    failed, if text or content is still missing, or if PDF/A was not reached.

    \b
    Examples:
      inspector repair garbled.pdf scan.pdf -o mended
      inspector repair contract.pdf --sanitise -o to_share
      inspector repair ~/books --pdfa -o archival
    """
    from inspector.api.repair import repair_sources
    from inspector.formats.registry import PDF
    from inspector.model.repair import RepairOptions

    settings = options.read_settings(settings_file, ocr_engine, ocr_language)
    passwords = options.gather_passwords(password, password_file, ask_password)
    sources = options.list_sources(paths, passwords, PDF.suffixes, skip=[out])
    if (title or name) and len(sources) > 1:
        template = "{option} is for one file, and there are {n}"
        raise UsageError(
            Message.of("option-for-one", template, option="--title" if title else "--name", n=len(sources))
        )
    if PurePath(name).name != name:
        raise UsageError(Message.of("name-has-folder", "--name takes a file name, and -o its folder"))

    def options_of(source: Source) -> RepairOptions:
        reading = _chosen_reading(source, library, settings, ocr=not no_ocr)
        return RepairOptions(
            sanitise=sanitise, pdfa=pdfa, unlock=unlock, always=always, reading=reading, title=title, author=author
        )

    has_failed, copies = False, 0
    with Meter(tr("mending"), len(sources)) as meter:
        for outcome in repair_sources(
            sources, out, options_of, settings, jobs=jobs, on_progress=meter.on_progress, stem=name.removesuffix(".pdf")
        ):
            has_failed |= outcome.value is None or outcome.value.falls_short
            copies += bool(outcome.value and outcome.value.path)
            if outcome.error:
                meter.complain(f"{outcome.source.name}: {worded(outcome.error)}")
            with meter.paused():
                emit(_as_json(outcome) if as_json else _as_text(outcome))
            meter.advance()
    if len(sources) > 1:
        say(tr("{done} of {total} files got a copy", done=copies, total=len(sources)))
    raise typer.Exit(int(has_failed))


def _chosen_reading(source: Source, library: Path, settings: "Settings", ocr: bool) -> "ExtractOptions":
    """With the corrections that a person has made in the app."""
    from contextlib import suppress

    from inspector.model.errors import InspectorError
    from inspector.model.options import ExtractOptions

    if library.is_dir():
        from inspector.api.library import Library
        from inspector.files.content import content_of

        with suppress(InspectorError):  # the job reports a file that cannot be read
            return Library(library).choices(content_of(source, settings.limits).sha256).extract_options(ocr)
    return ExtractOptions(ocr=ocr)


def _as_text(outcome: "Outcome[Repair]") -> bytes:
    from inspector.formats.writers.terminal import printable

    if not (done := outcome.value):
        return b""
    lines = [f"{outcome.source.name}: {worded(done.summary)}", *(f"  {worded(line)}" for line in done.details)]
    return "".join([f"{printable(line)}\n" for line in lines]).encode()


def _as_json(outcome: "Outcome[Repair]") -> bytes:
    from inspector.formats.writers.json_lines import json_line
    from inspector.model.repair import Repair

    done = outcome.value or Repair(falls_short=True)
    lists = {"changes": done.changes, "unmended": done.unmended, "notes": done.notes}
    fields = {
        "path": outcome.source.name,
        "copy": display_name(done.path) if done.path else None,
        "condition": done.condition,
        "falls_short": done.falls_short,
        **{name: [{"code": each.code, "message": str(each)} for each in said] for name, said in lists.items()},
        "error": str(outcome.error) if outcome.error else None,
    }
    return json_line(fields) + b"\n"
