"""Cuts an edition into the passages that are indexed, and a match out of a passage."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from msgspec import Struct

from inspector.archive.manifest import Edition
from inspector.archive.search.hits import Hit
from inspector.archive.search.query import Query
from inspector.archive.search.tokens import fold
from inspector.document.model import Document, Kind
from inspector.document.page_turns import plain_turns

# Characters. Words that are further apart seldom speak of the same thing.
PASSAGE_SIZE = 800
BEFORE_MATCH = 40
SNIPPET_SIZE = 160
MOST_MATCHES_COMPARED = 200
CUT_WORD_AT_START = re.compile(r"[!-~]{0,20} ")
CUT_WORD_AT_END = re.compile(r" [!-~]{0,20}$")


class PassageAnchor(Struct, array_like=True, gc=False):
    offset: int  # in the passage, where this block or page begins
    block: int
    page: int | None
    printed_page: str | None


class Passage(Struct, array_like=True):
    doc_id: str
    edition: str
    title: str
    chapter: str
    chapter_title: str
    section: str
    text: str = ""
    places: list[PassageAnchor] = []


def passages_of(doc_id: str, edition: Edition, document: Document) -> Iterator[Passage]:
    """A passage ends with its page or section, so that each page with a match can have its own hit."""
    chapters = {chapter.first_block: chapter for chapter in edition.chapters}
    printed, title = document.outline.printed_pages, edition.title
    file = chapter_title = section = ""
    passage = None
    for index, block in enumerate(document.blocks):
        if chapter := chapters.get(index):
            file, chapter_title, section = chapter.file, chapter.title, chapter.title
        if block.kind is Kind.HEADING:
            section = block.text
        if passage and (chapter or block.kind is Kind.HEADING or _is_full(passage, block.page)):
            yield passage
            passage = None
        if block.kind is not Kind.NOTE:
            passage = passage or Passage(doc_id, edition.label, title, file, chapter_title, section)
            for offset, page in [(0, block.page), *plain_turns(block)]:
                passage.places.append(PassageAnchor(len(passage.text) + offset, index, page, printed.get(page or 0)))
            passage.text += f"{block.plain_text}\n"
    if passage:
        yield passage


def hit_in(passage: Passage, query: Query, score: float) -> Hit:
    text = passage.text.rstrip()
    folded = fold(text)
    matches = sorted(
        (*match.span(), term) for term, pattern in enumerate(query.patterns) for match in pattern.finditer(folded)
    )
    first, first_end = _best_match(matches)
    start, end = _window(text, first, first_end)
    opening, closing = "…" * (start > 0), "…" * (end < len(text))
    shift = len(opening) - start
    spans = _merged([(left + shift, right + shift) for left, right, _ in matches if start <= left and right <= end])
    snippet = opening + re.sub(r"\s", " ", text[start:end]) + closing
    place = passage.places[bisect_right(passage.places, first, key=lambda place: place.offset) - 1]
    book = passage.doc_id, passage.edition, passage.title, passage.chapter, passage.chapter_title, passage.section
    return Hit(*book, place.page, place.printed_page, snippet, spans, place.block, round(score, 3))


def _is_full(passage: Passage, next_page: int | None) -> bool:
    return len(passage.text) >= PASSAGE_SIZE or next_page != passage.places[0].page


def _best_match(matches: list[tuple[int, int, int]]) -> tuple[int, int]:
    """The first of those that the most different terms follow closely."""

    def terms_near(index: int) -> int:
        reach = bisect_left(matches, (matches[index][0] + SNIPPET_SIZE - BEFORE_MATCH,))
        return len({term for *_, term in matches[index:reach]})

    return matches[max(range(len(matches))[:MOST_MATCHES_COMPARED], key=terms_near)][:2] if matches else (0, 0)


def _window(text: str, first: int, first_end: int) -> tuple[int, int]:
    start = max(0, first - BEFORE_MATCH)
    end = min(len(text), max(start + SNIPPET_SIZE, first_end))
    if start and (cut := CUT_WORD_AT_START.match(text, start, first)):
        start = cut.end()
    if end < len(text) and (cut := CUT_WORD_AT_END.search(text, first_end, end)):
        end = cut.start()
    return start, end


def _merged(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for start, end in spans:
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
