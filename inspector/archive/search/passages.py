"""Cuts an edition into the passages that are indexed, and a match out of a passage."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, pairwise

from msgspec import Struct
from msgspec.structs import replace

from inspector.archive.manifest import Edition
from inspector.archive.search.hits import Hit
from inspector.archive.search.query import Term
from inspector.archive.search.tokens import fold
from inspector.document.edit import slice_block
from inspector.document.model import Block, Comment, Document, Kind, MarkKind
from inspector.document.page_turns import Turns, plain_turns
from inspector.document.plain_text import block_text

# Characters. Words that are further apart seldom speak of the same thing.
PASSAGE_SIZE = 800
BEFORE_MATCH = 40
SNIPPET_SIZE = 160
# Of two places with as many terms, the snippet shows the one where they stand this close.
IN_A_ROW = 16
MOST_MATCHES_COMPARED = 200
# A longer quotation may run on into the next passage.
QUOTE_COMPARED = 30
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
    is_comment: bool = False


def passages_of(doc_id: str, edition: Edition, document: Document) -> list[Passage]:
    passages = list(_text_passages(doc_id, edition, document))
    empty = [Passage(doc_id, edition.label, edition.title, "", "", "", "", [PassageAnchor(0, 0, None, None)])]
    return passages + list(_comment_passages(document, passages or empty))


def _comment_passages(document: Document, passages: list[Passage]) -> Iterator[Passage]:
    """Each reader's note with its replies, cited by the passage that it quotes, or else by the first on its page."""
    by_page = defaultdict(list)
    for passage in passages:
        for page in {place.page for place in passage.places}:
            by_page[page].append(passage)
    for comment in document.comments:
        if text := " ".join(_words_of(comment)).strip():
            near = by_page.get(comment.page) or passages[:1]
            beside = next((each for each in near if comment.quoted[:QUOTE_COMPARED] in each.text), near[0])
            printed = document.outline.printed_pages.get(comment.page or 0)
            place = PassageAnchor(0, beside.places[0].block, comment.page, printed)
            yield replace(beside, text=text, places=[place], is_comment=True)


def _words_of(comment: Comment) -> Iterator[str]:
    yield comment.text
    for reply in comment.replies:
        yield from _words_of(reply)


def _searched_text(block: Block) -> tuple[str, Turns]:
    """A block's words with a figure's description, and with struck-out words marked, or a snippet would mislead."""
    marks = chain(block.marks, *(cell.marks for row in block.rows for cell in row))
    if not any(mark.kind is MarkKind.STRUCK_OUT for mark in marks):
        return f"{block.plain_text} {block.description}" if block.description else block.plain_text, plain_turns(block)
    pages = [page for _, page in block.turns]
    cuts = [0, *(offset for offset, _ in block.turns), len(block.rows or block.text)]
    texts = [block_text(slice_block(block, start, end)) for start, end in pairwise(cuts)]
    return " ".join(texts), list(zip(accumulate(len(text) + 1 for text in texts), pages, strict=False))


def _text_passages(doc_id: str, edition: Edition, document: Document) -> Iterator[Passage]:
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
            text, turns = _searched_text(block)
            for offset, page in [(0, block.page), *turns]:
                passage.places.append(PassageAnchor(len(passage.text) + offset, index, page, printed.get(page or 0)))
            passage.text += f"{text}\n"
    if passage:
        yield passage


def hit_in(passage: Passage, terms: Sequence[Term], score: float, is_partial: bool = False) -> Hit:
    text = passage.text.rstrip()
    folded = fold(text)
    matches = sorted(
        (*match.span(), term) for term, each in enumerate(terms) for match in each.pattern.finditer(folded)
    )
    first, first_end = _best_match(matches)
    start, end = _window(text, first, first_end)
    opening, closing = "…" * (start > 0), "…" * (end < len(text))
    shift = len(opening) - start
    spans = _merged([(left + shift, right + shift) for left, right, _ in matches if start <= left and right <= end])
    snippet = opening + re.sub(r"\s", " ", text[start:end]) + closing
    place = passage.places[bisect_right(passage.places, first, key=lambda place: place.offset) - 1]
    book = passage.doc_id, passage.edition, passage.title, passage.chapter, passage.chapter_title, passage.section
    return Hit(
        *book,
        place.page,
        place.printed_page,
        snippet,
        spans,
        place.block,
        round(score, 3),
        passage.is_comment,
        is_partial,
    )


def _is_full(passage: Passage, next_page: int | None) -> bool:
    return len(passage.text) >= PASSAGE_SIZE or next_page != passage.places[0].page


def _best_match(matches: list[tuple[int, int, int]]) -> tuple[int, int]:
    """The first of those that the most different terms follow closely."""

    def terms_near(index: int) -> list[int]:
        ends = [bisect_left(matches, (matches[index][0] + size,)) for size in (SNIPPET_SIZE - BEFORE_MATCH, IN_A_ROW)]
        return [len({term for *_, term in matches[index:end]}) for end in ends]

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
