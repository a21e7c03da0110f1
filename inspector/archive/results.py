"""What archiving one file reports."""

from collections.abc import Iterator

from inspector.archive.csv_files import SheetEdits
from inspector.archive.editions import Placement, summary
from inspector.archive.manifest import Action, Archived, Edition
from inspector.model.messages import Message
from inspector.model.page_ranges import MOST_PAGE_RANGES, format_page_ranges


def result_of(action: Action, placement: Placement, edition: Edition, notes: list[Message]) -> Archived:
    return Archived(
        action,
        placement.doc_id,
        edition.label,
        edition.sha256,
        edition.title,
        edition.pages,
        len(edition.chapters),
        sum(chapter.chunks for chapter in edition.chapters),
        edition.verdict,
        messages=[*placement.notes, *notes, *_doubts(edition)],
        condition=edition.condition,
    )


def change_notes(placement: Placement, edition: Edition, edits: SheetEdits) -> Iterator[Message]:
    old, new = placement.old, summary(edition)
    if placement.action is Action.NEW_EDITION:
        template = "{doc_id} already holds {first}; {new} joins it as edition {label}"
        first = summary(placement.book.manifest.editions[0])
        yield Message.of(
            "joins-as-edition", template, doc_id=placement.doc_id, first=first, new=new, label=edition.label
        )
    if placement.action is Action.REPLACED and old:
        yield Message.of("replaces", "{new} takes the place of {old}", new=new, old=summary(old))
        if old.choices.for_another_file() != old.choices or old.choices.chapters != edition.choices.chapters:
            yield Message.of("choices-dropped", "choices that named the old file's pages or glyphs no longer apply")
    elif old and old.is_stale and not edition.is_stale:
        yield Message.of("refreshed", "read again, since an older version had made its text")
    if adopted := sorted({name for changes in edits.changes.values() for name in changes}):
        yield Message.of("edits-adopted", "adopted from the meta CSV: {columns}", columns=", ".join(adopted))


def _doubts(edition: Edition) -> Iterator[Message]:
    """What a person should know of the text, each time that the book is archived."""
    yield from edition.warnings
    if edition.unread_pages:
        pages = format_page_ranges(edition.unread_pages, MOST_PAGE_RANGES)
        yield Message.of("book-pages-unread", "no text could be read on page {pages}", pages=pages)
    if not edition.chapters and not edition.is_bytes_only:
        yield Message.of("book-without-text", "it has no text")
    if edition.is_stale and edition.is_protected:
        yield Message.of("stale-and-locked", "an older version made its text: give --password to read it again")
