from typing import Annotated

import typer

from inspector.archive.manifest import CitationStyle
from inspector.cli import options
from inspector.cli.commands.list import exit_naming_unreadable
from inspector.cli.output import emit


def register(app: typer.Typer) -> None:
    app.command()(cite)


def cite(
    doc_ids: Annotated[list[str] | None, typer.Argument(metavar="[ID]...", help="Default: every book.")] = None,
    style: Annotated[CitationStyle, typer.Option("--style", help="The form of the citations.")] = CitationStyle.BIBTEX,
    edition: Annotated[str, typer.Option("--edition", metavar="LABEL", help="In place of the first edition.")] = "",
    library: options.LibraryOption = options.DEFAULT_LIBRARY,
) -> None:
    """Print citations of the library's books.

    \b
    Examples:
      inspector cite > library.bib
      inspector cite R213 --style gbt7714
    """
    from inspector.api.library import Library

    books, unreadable = Library(library), []
    if not doc_ids:
        catalog = books.catalog(must_exist=True)
        doc_ids, unreadable = [entry.doc_id for entry in catalog.entries], catalog.unreadable
    emit(books.cite(doc_ids, style, edition=edition).encode())
    exit_naming_unreadable(unreadable)
