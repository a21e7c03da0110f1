from typing import Annotated

import typer

from inspector.cli import options
from inspector.cli.output import emit, padded, say
from inspector.formats.writers.terminal import printable
from inspector.model.messages import Message
from inspector.translation import commas, tr, worded


def register(app: typer.Typer) -> None:
    app.command("list")(list_books)


def list_books(
    library: options.LibraryOption = options.DEFAULT_LIBRARY,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
) -> None:
    """List the library's books by title, one edition a line.

    \b
    Examples:
      inspector list
      inspector list --library /backup/book_library --json
    """
    from inspector.api.library import Library
    from inspector.formats.writers.json_lines import json_line

    catalog = Library(library).catalog(must_exist=True)
    names = [f"{book.doc_id} {book.edition}".strip() for book in catalog.shelf]
    width = max(map(len, names), default=0)
    for name, book in zip(names, catalog.shelf, strict=True):
        if as_json:
            emit(json_line(book.listing) + b"\n")
            continue
        state = f"{book.verdict:<12} {padded(worded(book.condition or ''), 10)}"
        details = commas([book.short_author, book.year, tr("stale") * book.is_stale])
        pages = padded(tr("{count} p.", count=book.pages) if book.pages else "", 8, right=True)
        title = tr("{title}  ({details})", title=book.title, details=details) if details else book.title
        print(printable(f"{padded(name, width)} {pages}  {state} {title}"))
    exit_naming_unreadable(catalog.unreadable)


def exit_naming_unreadable(doc_ids: list[str]) -> None:
    for doc_id in doc_ids:
        say(Message.of("book-not-listed", "{doc_id} cannot be read: see `inspector verify {doc_id}`", doc_id=doc_id))
    raise typer.Exit(int(bool(doc_ids)))
