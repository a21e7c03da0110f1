"""Takes back the headings of the first pages that are only authors, dates and the like, set large."""

import re
from itertools import groupby, takewhile, zip_longest

from inspector.document.model import Kind
from inspector.layout.blocks.draft_block import MOST_HEADING_ROWS, DraftBlock
from inspector.layout.outline.heading_text import is_centred
from inspector.layout.record.byline import MARK_OF_A_PERSON
from inspector.layout.record.names import names_in
from inspector.layout.record.vocabulary import COMPANY_NAME, DATE, INSTITUTION_NAME
from inspector.layout.style.book_style import BookStyle
from inspector.text.divisions import is_named_section
from inspector.text.markers import is_entry
from inspector.text.section_numbers import section_number
from inspector.text.sentences import CLAUSE_ENDS

TITLE_PAGES = 4
# A few capitals, such as GB or ISO, are set larger than the title.
LOGO = re.compile("[A-Z]{2,4}")
INITIAL = re.compile(r"[A-Z]\.? ")
# So many commas, ampersands or marks of affiliation make a line a list of authors.
AUTHOR_MARKS, FEWEST_AUTHOR_MARKS = frozenset(",，、&·*∗†‡¹²³⁴"), 3


def demote_title_pages(blocks: list[DraftBlock], style: BookStyle) -> None:
    """Only the title and what heads some text are headings."""
    opening = list(takewhile(lambda block: block.page <= TITLE_PAGES, blocks))
    with_text = {block.page for block in opening if block.row_count > MOST_HEADING_ROWS or is_entry(block.text)}
    for page, group in groupby(opening, lambda block: block.page):
        if style.page_count == 1 or (page > 1 and (page in with_text or style.page_count <= 4 * TITLE_PAGES)):
            continue
        on_page = list(group)
        has_prose = (
            any(block.text[-1:] in CLAUSE_ENDS and block.row_count > 1 for block in on_page) or page in with_text
        )
        headings = [block for block in on_page if block.kind is Kind.HEADING]
        for block in headings if page == 1 and len(headings) > 1 else ():
            block.kind = Kind.PARAGRAPH if LOGO.fullmatch(block.text) and not block.level else block.kind
        largest = max([block.size for block in on_page if block.kind is Kind.HEADING], default=0.0)
        for block, after in zip_longest(on_page, on_page[1:]):
            if (
                block.kind is Kind.HEADING
                and block.size < largest
                and not _opens_section(block, after if has_prose else None)
            ):
                block.kind = Kind.PARAGRAPH


def _is_byline(block: DraftBlock) -> bool:
    """Two capitalised words are a name only with something else to show it."""
    text = block.text
    if block.page > 1 or section_number(text):
        return False
    is_person = bool(names_in(text)) and (is_centred(block) or bool(MARK_OF_A_PERSON.search(text)))
    return is_person or any(pattern.fullmatch(text) for pattern in (DATE, COMPANY_NAME, INSTITUTION_NAME))


def _opens_section(block: DraftBlock, after: DraftBlock | None) -> bool:
    if block.level or is_named_section(block.text):
        return True
    if sum([character in AUTHOR_MARKS for character in block.text]) >= FEWEST_AUTHOR_MARKS:
        return False
    if section_number(block.text) and not INITIAL.match(block.text):
        return True
    if _is_byline(block):
        return False
    if after is None or after.kind is Kind.HEADING:
        return after is not None and block.indent < block.size and after.size < block.size
    return after.row_count > 1 or after.kind is not Kind.PARAGRAPH or after.text[-1] in CLAUSE_ENDS
