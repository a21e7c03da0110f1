"""Where a chapter is to begin, as a person says it: a page, some words, or words on a page."""

from typing import TypedDict

from inspector.document.chapters import Chapter
from inspector.model.errors import UsageError
from inspector.model.messages import Message
from inspector.model.page_ranges import parse_page_ranges
from inspector.text.match_keys import title_key


class ChapterPlace(TypedDict, total=False):
    page: int
    block: int


def place_in(chapters: list[Chapter], page: str, words: str, first_block: int = 0) -> ChapterPlace:
    """Words are looked for on the page or, without one, from `first_block` on. A block that opens with them wins."""
    number = parse_page_ranges(page)[0].start if page else None
    if not (wanted := title_key(words)):
        if number is None:
            raise UsageError(Message.of("chapter-place-missing", "say where it begins"))
        return ChapterPlace(page=number)
    blocks = enumerate(block for chapter in chapters for block in chapter.blocks)
    near = [(at, block) for at, block in blocks if (block.page == number if number else at >= first_block)]
    texts = [(at, title_key(block.plain_text)) for at, block in near]
    found = [at for at, text in texts if text.startswith(wanted)] or [at for at, text in texts if wanted in text]
    if not found:
        if number:
            raise UsageError(
                Message.of("words-not-on-page", "no paragraph that begins on page {page} has those words", page=number)
            )
        raise UsageError(Message.of("words-not-found", "no paragraph from here on has those words"))
    return ChapterPlace(block=found[0])
