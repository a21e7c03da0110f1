"""A person's changes to the chapters. Each edit gives the starts to keep in `Choices.chapters`."""

from collections import Counter

from msgspec.structs import replace

from inspector.document.block_finder import BlockFinder, start_at
from inspector.document.chapters import Chapter
from inspector.model.errors import UsageError
from inspector.model.messages import Message
from inspector.model.outline import ChapterStart


def rename_chapter(chapters: list[Chapter], index: int, title: str) -> list[ChapterStart]:
    starts = [chapter.start for chapter in chapters]
    starts[index] = replace(starts[index], title=_checked(title))
    return starts


def merge_chapter(chapters: list[Chapter], index: int) -> list[ChapterStart]:
    """Join a chapter to the one before it."""
    if not 0 < index < len(chapters):
        raise UsageError(Message.of("no-earlier-chapter", "there is no chapter before that one to merge it with"))
    return [chapter.start for position, chapter in enumerate(chapters) if position != index]


def split_chapter(
    chapters: list[Chapter], title: str, *, page: int | None = None, block: int | None = None
) -> list[ChapterStart]:
    """Begin a new chapter at the top of a page, or at one of the document's blocks."""
    start = _start(chapters, _checked(title), page, block)
    if any(chapter.first_block == start.block for chapter in chapters):
        raise UsageError(Message.of("chapter-begins-there", "a chapter already begins there"))
    return sorted([*(chapter.start for chapter in chapters), start], key=lambda start: start.block or 0)


def move_chapter(
    chapters: list[Chapter], index: int, *, page: int | None = None, block: int | None = None
) -> list[ChapterStart]:
    starts = [chapter.start for chapter in chapters]
    moved = starts[index] = _start(chapters, chapters[index].title, page, block)
    earliest = chapters[index - 1].first_block + 1 if index else 0
    if not earliest <= (moved.block or 0) < chapters[index].first_block + len(chapters[index].blocks):
        raise UsageError(
            Message.of("chapter-out-of-order", "a chapter must begin after the one before it, and before the next")
        )
    return starts


def _start(chapters: list[Chapter], title: str, page: int | None, index: int | None) -> ChapterStart:
    blocks = [block for chapter in chapters for block in chapter.blocks]
    if index is None and page is not None and page >= 1:
        index = BlockFinder(blocks).first_from(page)
    if index is None or not 0 <= index < len(blocks):
        raise UsageError(Message.of("no-text-there", "there is no text at that place"))
    return start_at(blocks, index, title, page)


def _checked(title: str) -> str:
    if not title.strip():
        raise UsageError(Message.of("chapter-untitled", "a chapter needs a title"))
    return title


def chapter_changes(old: list[Chapter], new: list[Chapter]) -> list[Message]:
    """How the chapters differ between two readings of a document, in the order of their pages."""
    before, after = (Counter((each.start_page or 0, each.title) for each in chapters) for chapters in (old, new))
    lost, gained = list((before - after).elements()), list((after - before).elements())
    changes = []
    for page, title in lost:
        if successor := next((start for start in gained if start[0] == page), None):
            gained.remove(successor)
            template = "the chapter “{old}” on page {page} becomes “{new}”"
            changes.append((page, Message.of("chapter-retitled", template, old=title, new=successor[1], page=page)))
        else:
            template = "“{title}” on page {page} no longer begins a chapter"
            changes.append((page, Message.of("chapter-lost", template, title=title, page=page)))
    for page, title in gained:
        template = "“{title}” on page {page} now begins a chapter"
        changes.append((page, Message.of("chapter-gained", template, title=title, page=page)))
    return [message for _, message in sorted(changes, key=lambda change: change[0])]
