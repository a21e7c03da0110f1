import re
from pathlib import Path
from typing import Annotated

import typer

from inspector.archive.manifest import HiddenTextError, ProtectedTextError
from inspector.cli import options
from inspector.cli.output import say
from inspector.cli.prompts import agrees, can_ask
from inspector.formats.writers.terminal import printable
from inspector.model.errors import UsageError
from inspector.model.messages import Message
from inspector.model.settings import MEGABYTE
from inspector.model.source import display_name
from inspector.translation import tr, tr_count


def register(app: typer.Typer) -> None:
    app.command()(export)


def export(
    to: Annotated[Path, typer.Option("--to", metavar="FILE", help="A new ZIP file, or a new folder.")],
    doc_ids: Annotated[list[str] | None, typer.Argument(metavar="[ID]...", help="Default: every book.")] = None,
    library: options.LibraryOption = options.DEFAULT_LIBRARY,
    no_raw: Annotated[bool, typer.Option("--no-raw", help="Leave the originals out.")] = False,
    allow_hidden_text: Annotated[
        bool, typer.Option("--allow-hidden-text", help="Include originals with redacted or hidden text in them.")
    ] = False,
    allow_clear_text: Annotated[
        bool, typer.Option("--allow-clear-text", help="Include the text of password-protected originals.")
    ] = False,
    source: Annotated[
        str | None, typer.Option("--source", metavar="NAME", help="The organisation that the books come from.")
    ] = None,
    accession: Annotated[str | None, typer.Option("--accession", metavar="NUMBER", help="An accession number.")] = None,
    fields: Annotated[
        list[str] | None, typer.Option("--info", metavar="LABEL=VALUE", help="A field of bag-info.txt. Repeatable.")
    ] = None,
) -> None:
    """Copy books into a BagIt bag, whose data folder is a library.

    \b
    Examples:
      inspector export --to library.zip
      inspector export R213 R214 --to for-print --no-raw
      inspector export --to deposit --source "Harbour Museum" --accession 2027/14
    """
    from inspector.api.library import Library

    named = [("Source-Organization", source), ("External-Identifier", accession)]
    info = [(label, value) for label, value in named if value] + list(map(_field, fields or ()))
    agreed = {HiddenTextError: allow_hidden_text, ProtectedTextError: allow_clear_text}
    done = None
    while done is None:
        try:
            done = Library(library).export(
                to,
                doc_ids or (),
                raw=not no_raw,
                allow_hidden_text=agreed[HiddenTextError],
                allow_clear_text=agreed[ProtectedTextError],
                info=info,
            )
        except (HiddenTextError, ProtectedTextError) as refusal:
            if not can_ask() or not agrees(tr("{reason}. Export it anyway?", reason=refusal.args[0])):
                raise
            agreed[type(refusal)] = True
    for note in done.messages:
        say(note)
    books = tr_count("{count} book", "{count} books", done.books)
    template = "exported {path}  ({books}, {files:,} files, {size:,.1f} MB)"
    print(printable(tr(template, path=display_name(to), books=books, files=done.files, size=done.size / MEGABYTE)))


def _field(text: str) -> tuple[str, str]:
    """Takes `Label: value` too, as bag-info.txt has it."""
    if len(parts := re.split("[=:]", text, maxsplit=1)) < 2:
        raise UsageError(Message.of("bad-bag-field", "write --info as LABEL=VALUE, not {text}", text=repr(text)))
    return parts[0].strip(), parts[1]
