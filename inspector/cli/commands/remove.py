from typing import Annotated

import typer

from inspector.cli import options
from inspector.cli.output import say
from inspector.cli.prompts import agrees
from inspector.formats.writers.terminal import printable
from inspector.model.errors import InspectorError
from inspector.model.messages import Message
from inspector.translation import commas, tr, worded


def register(app: typer.Typer) -> None:
    app.command()(remove)


def remove(
    doc_id: Annotated[str, typer.Argument(metavar="ID")],
    library: options.LibraryOption = options.DEFAULT_LIBRARY,
    edition: Annotated[str | None, typer.Option("--edition", metavar="LABEL", help="Only this edition.")] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would happen, and delete nothing.")] = False,
) -> None:
    """Take a book out of the library, with its copy of the original.

    Files that you added or edited stay. For a book that is gone already, it records the removal.

    \b
    Examples:
      inspector remove R213
      inspector remove R213 --edition scan --yes
    """
    from inspector.api.library import Library
    from inspector.archive.editions import summary
    from inspector.archive.remove import lost_editions
    from inspector.archive.tree import existing_edition, find_folder, is_book

    books = Library(library)
    lost = lost_editions(books.folder, doc_id, edition)
    if lost and (edition is not None or not is_book(find_folder(books.folder, doc_id))):
        what = f"{lost[0].doc_ids[0]} {edition or ''}".strip()
        question = tr("{book} is missing. Record it as removed?", book=what)
    else:
        manifest = books.book(doc_id)
        leaving = manifest.editions if edition is None else [existing_edition(manifest, edition)]
        what = f"{manifest.doc_id} {commas(f'{each.label} {worded(summary(each))}'.strip() for each in leaving)}"
        question = tr("Delete {book}, with the library's copy of the original?", book=what)
    if not (yes or dry_run or agrees(question)):
        raise InspectorError(Message.of("not-removed", "nothing was removed (--yes removes without asking)"))
    notes = books.remove(doc_id, edition, dry_run)
    print(printable(tr("would remove {book}" if dry_run else "removed {book}", book=what)), flush=True)
    for note in notes:
        say(worded(note))
