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
from inspector.text.divisions import CHINESE_HEADING, DIVISION, SECTION_NUMBER
from inspector.text.markers import ADMONITION, BULLETS, DASHES, is_entry
from inspector.text.sentences import CLAUSE_ENDS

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


def mark_headings(blocks: list[DraftBlock], entries: list[OutlineEntry], style: BookStyle) -> list[DraftBlock]:
    """A heading that a bookmark confirms gets its level; the others are left at 0."""
    blocks = join_labels(mark_signatures(blocks, entries), style)
    confirm_headings(blocks, entries)
    prose_sizes = _prose_sizes(blocks)
    found, own_faced = [], []
    faces = Counter((block.font, block.size) for block in blocks if block.level)
    for index, block in enumerate(blocks):
        after = blocks[index + 1] if index + 1 < len(blocks) else None
        if not block.is_title_sized or not _is_worded_as_heading(block, after, style):
            continue
        is_large = block.size > DISPLAY_SIZE * style.size and (block.is_bold or round(block.size) not in prose_sizes)
        if is_large or (after and CHINESE_HEADING.fullmatch(block.text) and _stands_alone(blocks, index)):
            found.append(index)
        elif after and _is_set_off(block, style):
            if _is_numbered_heading(block, after) or _is_marked_heading(block, after, style):
                found.append(index)
            elif block.has_own_face and not block.text[0].islower() and _is_flush_with(block, after):
                own_faced.append(index)
                faces[block.font, block.size] += after.row_count > 1 and after.font in style.body_fonts
    found += [index for index in own_faced if faces[blocks[index].font, blocks[index].size] >= WITNESSES]
    for index in _without_lists(sorted(_without_labels(found, blocks, style)), blocks):
        blocks[index].kind = Kind.HEADING
    _demote_title_pages(blocks, style)
    return blocks


def _prose_sizes(blocks: list[DraftBlock]) -> set[int]:
    """Sizes that mostly hold running text, as a foreword in large print does."""
    balance = Counter[int]()
    for block in blocks:
        if block.kind is Kind.PARAGRAPH and not block.is_bold:
            is_prose = block.row_count > MOST_HEADING_ROWS or block.text[-1] in CLAUSE_ENDS or block.text[0] in BULLETS
            balance[round(block.size)] += block.row_count if is_prose else -1
    return {size for size, count in balance.items() if count > 0}


def _is_worded_as_heading(block: DraftBlock, after: DraftBlock | None, style: BookStyle) -> bool:
    text = block.text
    if text[-1] in CLAUSE_ENDS and len(text) > LONGEST_PLAIN and not SECTION_NUMBER.match(text):
        return False
    if block.size < SMALLEST * style.size or text[0] in BULLETS + DASHES or is_entry(text):
        return False
    if after and is_entry(after.text) and text[-1].isdigit():  # a chapter's line in the contents, with no room for dots
        return False
    return bool(WORDING.search(text)) and not ADMONITION.fullmatch(text)


def _stands_alone(blocks: list[DraftBlock], index: int) -> bool:
    """With its like straight before or after it, a numbered line is an item of a list or of the contents."""
    kinds = [
        number["unit"] if (number := CHINESE_HEADING.fullmatch(block.text)) else None
        for block in blocks[max(index - 1, 0) : index + 2]
    ]
    return blocks[index].row_count == 1 and kinds.count(kinds[-2]) == 1


def _is_set_off(block: DraftBlock, style: BookStyle) -> bool:
    text = block.text
    if block.row_count > 2 or len(text) > LONGEST_PLAIN or text[-1] in CLAUSE_ENDS or text.isdigit():
        return False
    return block.space_above is None or block.space_above > SET_OFF * style.pitch(block.size)


def _is_numbered_heading(block: DraftBlock, after: DraftBlock) -> bool:
    text = block.text
    is_distinct = block.is_bold or block.has_own_face or text.isupper()
    if division := DIVISION.match(text):
        is_sentence = text[division.end() :].lstrip()[:1].islower() or "，" in text
        return is_distinct or (block.is_short_row and not is_sentence and not DIVISION.match(after.text))
    if number := SECTION_NUMBER.match(text):
        is_over_prose = (
            after.row_count > 1 and not SECTION_NUMBER.match(after.text) and (block.is_short_row or text.isupper())
        )
        is_list_number = number["decimal"] and "." not in number["decimal"]
        has_unknown_face = not block.font  # as OCR's text has
        return block.is_bold or (
            is_over_prose and (text.isupper() or (not is_list_number and (is_distinct or has_unknown_face)))
        )
    return False


def _is_marked_heading(block: DraftBlock, after: DraftBlock, style: BookStyle) -> bool:
    """Bold, in capitals, or alone above the text of its page."""
    is_over_prose = after.row_count > 1 and after.kind is Kind.PARAGRAPH
    is_sunk = block.space_above is None and (after.space_above or 0) > SUNK * style.pitch(after.size)
    is_plain_title = is_sunk and block.is_short_row and block.text[-1].isalpha()
    is_marked = block.is_bold or (is_over_prose and (is_plain_title or (block.text.isupper() and block.text.isascii())))
    return is_marked and _heads(block, after, style)


def _heads(block: DraftBlock, after: DraftBlock, style: BookStyle) -> bool:
    """Whether what follows is its section, and not its table or its indented definition."""
    if after.kind is Kind.TABLE or after.is_bold or after.size < SMALLEST * style.size or block.text[0].islower():
        return False
    return _is_flush_with(block, after)


def _is_flush_with(block: DraftBlock, after: DraftBlock) -> bool:
    return after.kind is not Kind.PARAGRAPH or min(after.indent, after.last_indent) - block.indent < INDENT * block.size


def _without_labels(found: list[int], blocks: list[DraftBlock], style: BookStyle) -> list[int]:
    """One word in the body's size that often stands tight above its text labels a box, as `Tip` does."""
    tight = [
        index
        for index in found
        if blocks[index].text.isalpha()
        and blocks[index].size <= DISPLAY_SIZE * style.size
        and 0 < (blocks[index + 1].space_above or 0) < SET_OFF * style.pitch(style.size)
    ]
    counts = Counter(blocks[index].text for index in tight)
    return list(set(found) - {index for index in tight if counts[blocks[index].text] > WITNESSES})


def _without_lists(found: list[int], blocks: list[DraftBlock]) -> list[int]:
    runs: list[list[int]] = []
    for index in found:
        before, block = blocks[index - 1], blocks[index]
        is_alike = (before.page, before.look) == (block.page, block.look)
        is_numbered = SECTION_NUMBER.match(block.text) or DIVISION.match(block.text)
        if runs and runs[-1][-1] == index - 1 and is_alike and not is_numbered:
            runs[-1].append(index)
        else:
            runs.append([index])
    return [index for run in runs if len(run) < LIST_OF_NAMES for index in run]


def _demote_title_pages(blocks: list[DraftBlock], style: BookStyle) -> None:
    """Authors and dates are set large too, but only the title and what heads some text are headings."""
    opening = list(takewhile(lambda block: block.page <= TITLE_PAGES, blocks))
    with_text = {block.page for block in opening if block.row_count > MOST_HEADING_ROWS or is_entry(block.text)}
    for page, group in groupby(opening, lambda block: block.page):
        if style.page_count == 1 or (page > 1 and (page in with_text or style.page_count <= 4 * TITLE_PAGES)):
            continue
        on_page = list(group)
        largest = max([block.size for block in on_page if block.kind is Kind.HEADING], default=0.0)
        for block, after in zip_longest(on_page, on_page[1:]):
            if block.kind is Kind.HEADING and block.size < largest and not _opens_section(block, after):
                block.kind = Kind.PARAGRAPH


def _opens_section(block: DraftBlock, after: DraftBlock | None) -> bool:
    if block.level or SECTION_NUMBER.match(block.text) or DIVISION.match(block.text):
        return True
    if after is None or after.kind is Kind.HEADING:
        return after is not None and block.indent < block.size and after.size < block.size
    return after.row_count > 1 or after.kind is not Kind.PARAGRAPH or after.text[-1] in CLAUSE_ENDS
