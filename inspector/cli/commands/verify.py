import shlex
from typing import Annotated

import typer

from inspector.archive.fixity import Fault
from inspector.cli import options
from inspector.cli.output import Meter, emit, padded, say
from inspector.formats.writers.terminal import printable
from inspector.model.source import display_name
from inspector.translation import about, tr, tr_count, worded


def register(app: typer.Typer) -> None:
    app.command()(verify)


def verify(
    doc_ids: Annotated[list[str] | None, typer.Argument(metavar="[ID]...", help="Default: every book.")] = None,
    library: options.LibraryOption = options.DEFAULT_LIBRARY,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object for each book.")] = False,
) -> None:
    """Check the library's files against their checksums.

    Names what is missing, changed or extra, and exits with 1 if a book is damaged or gone. --library also takes a
    bag, as a folder or a ZIP file.

    \b
    Examples:
      inspector verify
      inspector verify R213 --library /backup/book_library
      inspector verify --library deposit.zip
    """
    from inspector.api.library import Library
    from inspector.archive.commit import some
    from inspector.archive.verify_bag import is_bag
    from inspector.formats.writers.json_lines import json_line

    books = files = damaged = 0
    can_restore = False
    stale: list[str] = []
    with Meter("verifying", len(doc_ids) if doc_ids else None) as meter:
        for result in Library(library).verify(doc_ids or ()):
            books += bool(result.doc_id and (result.files or result.is_damaged))
            files += result.files
            damaged += result.is_damaged
            stale += [result.doc_id] * bool(result.stale)
            can_restore |= any(
                problem.path and problem.fault in (Fault.MISSING, Fault.CHANGED) for problem in result.problems
            )
            with meter.paused():
                if as_json:
                    emit(json_line(result) + b"\n")
                for problem in [] if as_json else result.problems:
                    place = f"{result.doc_id}{'/' * bool(result.doc_id)}{problem.path}"
                    line = about(place, problem.message or problem.detail) if problem.detail else place
                    print(printable(f"{padded(worded(problem.fault), 12)} {line}"))
            meter.advance()
    outcome = tr("{count} damaged or unreadable", count=damaged) if damaged else tr("no damage")
    checked = tr_count("{count} book", "{count} books", books)
    say(tr("{books}, {files:,} files: {outcome}", books=checked, files=files, outcome=outcome))
    if stale:
        folder = shlex.quote(display_name(library))
        command = f"inspector archive {folder}" + f" --library {folder}" * (library != options.DEFAULT_LIBRARY)
        template = "Stale, as an older version made the text: {books}. To rebuild from the originals: {command}"
        say(tr(template, books=some(stale), command=command))
    if can_restore and not is_bag(library):
        say(tr("Archiving an original again restores missing and damaged files; with --replace, edited ones too."))
    raise typer.Exit(int(bool(damaged)))
