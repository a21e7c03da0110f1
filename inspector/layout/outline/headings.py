"""Finds the headings: by their type, their numbers, and the bookmarks that lead to them."""

import re
from collections import Counter
from itertools import groupby, takewhile, zip_longest

from inspector.document.model import Kind
from inspector.layout.blocks.draft_block import MOST_HEADING_ROWS, DraftBlock
from inspector.layout.blocks.line_wraps import INDENT
from inspector.layout.outline.bookmarked_headings import confirm_headings
from inspector.layout.outline.chapter_labels import join_labels
from inspector.layout.outline.function_headings import mark_signatures
from inspector.layout.style.book_style import DISPLAY_SIZE, BookStyle
from inspector.model.outline import OutlineEntry
from inspector.text.markers import (
    ADMONITION,
    BULLETS,
    CHINESE_HEADING,
    CLAUSE_ENDS,
    DASHES,
    DIVISION,
    SECTION_NUMBER,
    is_entry,
)

# In characters: the longest heading that ends like a sentence, or that is no larger than the body.
LONGEST_PLAIN = 90
# Against the body's size. Smaller bold text is a label in a figure.
SMALLEST = 0.88
# Against the pitch: the least space above a heading in the body's size, and below one that has only space to show.
SET_OFF, SUNK = 1.2, 2.2
# So many short lines in a row, in one look, are a list of names.
LIST_OF_NAMES = 3
# So many likely headings in one font show that the book keeps it for them.
WITNESSES = 3
TITLE_PAGES = 4
# A word, or a number that stands for a chapter. One letter heads a part of an index.
WORDING = re.compile(r"[^\W\d_]{2}|[^\W\x00-\u052f]|^\d{1,2}$|\w\W\w")


def mark_headings(pieces: list[DraftBlock], entries: list[OutlineEntry], style: BookStyle) -> list[DraftBlock]:
    """A heading that a bookmark confirms gets its level; the others are left at 0."""
    pieces = join_labels(mark_signatures(pieces, entries), style)
    confirm_headings(pieces, entries)
    prose_sizes = _prose_sizes(pieces)
    found, own_faced = [], []
    faces = Counter((piece.font, piece.size) for piece in pieces if piece.level)
    for index, piece in enumerate(pieces):
        after = pieces[index + 1] if index + 1 < len(pieces) else None
        if not piece.is_title_sized or not _is_worded_as_heading(piece, after, style):
            continue
        is_large = piece.size > DISPLAY_SIZE * style.size and (piece.is_bold or round(piece.size) not in prose_sizes)
        if is_large or (after and CHINESE_HEADING.fullmatch(piece.text) and _stands_alone(pieces, index)):
            found.append(index)
        elif after and _is_set_off(piece, style):
            if _is_numbered_heading(piece, after) or _is_marked_heading(piece, after, style):
                found.append(index)
            elif piece.has_own_face and not piece.text[0].islower() and _is_flush_with(piece, after):
                own_faced.append(index)
                faces[piece.font, piece.size] += after.row_count > 1 and after.font in style.body_fonts
    found += [index for index in own_faced if faces[pieces[index].font, pieces[index].size] >= WITNESSES]
    for index in _without_lists(sorted(_without_labels(found, pieces, style)), pieces):
        pieces[index].kind = Kind.HEADING
    _demote_title_pages(pieces, style)
    return pieces


def _prose_sizes(pieces: list[DraftBlock]) -> set[int]:
    """Sizes that mostly hold running text, as a foreword in large print does."""
    balance = Counter[int]()
    for piece in pieces:
        if piece.kind is Kind.PARAGRAPH and not piece.is_bold:
            is_prose = piece.row_count > MOST_HEADING_ROWS or piece.text[-1] in CLAUSE_ENDS or piece.text[0] in BULLETS
            balance[round(piece.size)] += piece.row_count if is_prose else -1
    return {size for size, count in balance.items() if count > 0}


def _is_worded_as_heading(piece: DraftBlock, after: DraftBlock | None, style: BookStyle) -> bool:
    text = piece.text
    if text[-1] in CLAUSE_ENDS and len(text) > LONGEST_PLAIN and not SECTION_NUMBER.match(text):
        return False
    if piece.size < SMALLEST * style.size or text[0] in BULLETS + DASHES or is_entry(text):
        return False
    if after and is_entry(after.text) and text[-1].isdigit():  # a chapter's line in the contents, with no room for dots
        return False
    return bool(WORDING.search(text)) and not ADMONITION.fullmatch(text)


def _stands_alone(pieces: list[DraftBlock], index: int) -> bool:
    """With its like straight before or after it, a numbered line is an item of a list or of the contents."""
    kinds = [
        number["unit"] if (number := CHINESE_HEADING.fullmatch(piece.text)) else None
        for piece in pieces[max(index - 1, 0) : index + 2]
    ]
    return pieces[index].row_count == 1 and kinds.count(kinds[-2]) == 1


def _is_set_off(piece: DraftBlock, style: BookStyle) -> bool:
    text = piece.text
    if piece.row_count > 2 or len(text) > LONGEST_PLAIN or text[-1] in CLAUSE_ENDS or text.isdigit():
        return False
    return piece.space_above is None or piece.space_above > SET_OFF * style.pitch(piece.size)


def _is_numbered_heading(piece: DraftBlock, after: DraftBlock) -> bool:
    text = piece.text
    is_distinct = piece.is_bold or piece.has_own_face or text.isupper()
    if division := DIVISION.match(text):
        is_sentence = text[division.end() :].lstrip()[:1].islower() or "，" in text
        return is_distinct or (piece.is_short_row and not is_sentence and not DIVISION.match(after.text))
    if number := SECTION_NUMBER.match(text):
        is_over_prose = (
            after.row_count > 1 and not SECTION_NUMBER.match(after.text) and (piece.is_short_row or text.isupper())
        )
        is_list_number = number["decimal"] and "." not in number["decimal"]
        has_unknown_face = not piece.font  # as OCR's text has
        return piece.is_bold or (
            is_over_prose and (text.isupper() or (not is_list_number and (is_distinct or has_unknown_face)))
        )
    return False


def _is_marked_heading(piece: DraftBlock, after: DraftBlock, style: BookStyle) -> bool:
    """Bold, in capitals, or alone above the text of its page."""
    is_over_prose = after.row_count > 1 and after.kind is Kind.PARAGRAPH
    is_sunk = piece.space_above is None and (after.space_above or 0) > SUNK * style.pitch(after.size)
    is_plain_title = is_sunk and piece.is_short_row and piece.text[-1].isalpha()
    is_marked = piece.is_bold or (is_over_prose and (is_plain_title or (piece.text.isupper() and piece.text.isascii())))
    return is_marked and _heads(piece, after, style)


def _heads(piece: DraftBlock, after: DraftBlock, style: BookStyle) -> bool:
    """Whether what follows is its section, and not its table or its indented definition."""
    if after.kind is Kind.TABLE or after.is_bold or after.size < SMALLEST * style.size or piece.text[0].islower():
        return False
    return _is_flush_with(piece, after)


def _is_flush_with(piece: DraftBlock, after: DraftBlock) -> bool:
    return after.kind is not Kind.PARAGRAPH or min(after.indent, after.last_indent) - piece.indent < INDENT * piece.size


def _without_labels(found: list[int], pieces: list[DraftBlock], style: BookStyle) -> list[int]:
    """One word in the body's size that often stands tight above its text labels a box, as `Tip` does."""
    tight = [
        index
        for index in found
        if pieces[index].text.isalpha()
        and pieces[index].size <= DISPLAY_SIZE * style.size
        and 0 < (pieces[index + 1].space_above or 0) < SET_OFF * style.pitch(style.size)
    ]
    counts = Counter(pieces[index].text for index in tight)
    return list(set(found) - {index for index in tight if counts[pieces[index].text] > WITNESSES})


def _without_lists(found: list[int], pieces: list[DraftBlock]) -> list[int]:
    runs: list[list[int]] = []
    for index in found:
        before, piece = pieces[index - 1], pieces[index]
        is_alike = (before.page, before.look) == (piece.page, piece.look)
        is_numbered = SECTION_NUMBER.match(piece.text) or DIVISION.match(piece.text)
        if runs and runs[-1][-1] == index - 1 and is_alike and not is_numbered:
            runs[-1].append(index)
        else:
            runs.append([index])
    return [index for run in runs if len(run) < LIST_OF_NAMES for index in run]


def _demote_title_pages(pieces: list[DraftBlock], style: BookStyle) -> None:
    """Authors and dates are set large too, but only the title and what heads some text are headings."""
    opening = list(takewhile(lambda piece: piece.page <= TITLE_PAGES, pieces))
    with_text = {piece.page for piece in opening if piece.row_count > MOST_HEADING_ROWS or is_entry(piece.text)}
    for page, group in groupby(opening, lambda piece: piece.page):
        if style.page_count == 1 or (page > 1 and (page in with_text or style.page_count <= 4 * TITLE_PAGES)):
            continue
        on_page = list(group)
        largest = max([piece.size for piece in on_page if piece.kind is Kind.HEADING], default=0.0)
        for piece, after in zip_longest(on_page, on_page[1:]):
            if piece.kind is Kind.HEADING and piece.size < largest and not _opens_section(piece, after):
                piece.kind = Kind.PARAGRAPH


def _opens_section(piece: DraftBlock, after: DraftBlock | None) -> bool:
    if piece.level or SECTION_NUMBER.match(piece.text) or DIVISION.match(piece.text):
        return True
    if after is None or after.kind is Kind.HEADING:
        return after is not None and piece.indent < piece.size and after.size < piece.size
    return after.row_count > 1 or after.kind is not Kind.PARAGRAPH or after.text[-1] in CLAUSE_ENDS
