from pathlib import Path
from typing import Annotated

import typer

from inspector.archive.manifest import HiddenTextError
from inspector.cli import options
from inspector.cli.output import say
from inspector.cli.prompts import agrees, can_ask
from inspector.formats.writers.terminal import printable
from inspector.model.settings import MEGABYTE
from inspector.model.source import display_name


def register(app: typer.Typer) -> None:
    app.command()(export)


def export(
    to: Annotated[Path, typer.Option("--to", metavar="FILE", help="A new ZIP file, or a new folder.")],
    doc_ids: Annotated[list[str] | None, typer.Argument(metavar="[ID]...", help="Default: every book.")] = None,
    library: options.LibraryOption = options.DEFAULT_LIBRARY,
    no_raw: Annotated[bool, typer.Option("--no-raw", help="Leave the originals out.")] = False,
    allow_hidden_text: Annotated[
        bool, typer.Option("--allow-hidden-text", help="Include originals with a failed redaction or hidden text.")
    ] = False,
) -> None:
    """Copy books into a BagIt bag, whose data folder is a library.

    \b
    Examples:
      inspector export --to library.zip
      inspector export R213 R214 --to for-print --no-raw
    """
    from inspector.api.library import Library

    books = Library(library)
    try:
        done = books.export(to, doc_ids or (), raw=not no_raw, allow_hidden_text=allow_hidden_text)
    except HiddenTextError as refusal:
        if not can_ask() or not agrees(f"{refusal.reason}. Export it anyway?"):
            raise
        done = books.export(to, doc_ids or (), allow_hidden_text=True)
    for note in done.notes:
        say(note)
    amounts = f"{done.books} book{'s' * (done.books != 1)}, {done.files:,} files, {done.size / MEGABYTE:,.1f} MB"
    print(printable(f"exported {display_name(to)}  ({amounts})"))
