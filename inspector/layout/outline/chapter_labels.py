"""Makes one heading of a chapter's label and the title under it, and of a title's wrapped lines."""

import re

from inspector.document.model import Kind
from inspector.layout.blocks.draft_block import DraftBlock
from inspector.layout.outline.heading_text import look_of
from inspector.layout.style.book_style import DISPLAY_SIZE, BookStyle
from inspector.model.geometry import enclosing
from inspector.text.divisions import DIVISION, SECTION_NUMBER
from inspector.text.join_lines import join_lines
from inspector.text.markers import is_entry
from inspector.text.section_numbers import section_number
from inspector.text.sentences import CLAUSE_ENDS

# In characters, as in "Chapter Twenty-Seven".
LONGEST_LABEL = 24
BARE_NUMBER = re.compile(r"\d{1,2}|[IVX]+")
# A standard sets the number of each term that it defines on a line of its own.
TERM_NUMBER = re.compile(r"\d{1,2}(?:\. ?\d{1,2})+")
# In ems: how far the term under it is set in.
DEEPEST_TERM = 3
# A standard says of each annex whether it binds, as in "Annex A (informative)".
STANDING = re.compile(r"\s?[(（][^()（）]{2,14}[)）]$")
# In ems from baseline to baseline: the lines of one heading are no further apart.
WRAPPED = 1.35


def join_labels(blocks: list[DraftBlock], style: BookStyle) -> list[DraftBlock]:
    """`Chapter`, `3` and the title may each stand on a line of their own."""
    joined: list[DraftBlock] = []
    for block in blocks:
        label = joined[-1] if joined else None
        if label and len(label.text) < 2 * LONGEST_LABEL and _is_label_of(label, block, style):
            block.text = f"{label.text} {block.text}"
            block.box = enclosing([label.box, block.box]) if label.page == block.page else block.box
            block.space_above = label.space_above
            joined.pop()
        joined.append(block)
    return joined


def join_wrapped(blocks: list[DraftBlock]) -> list[DraftBlock]:
    """A heading that was broken by hand, short of the margin, comes as two blocks."""
    joined: list[DraftBlock] = []
    for block in blocks:
        if block.kind is Kind.HEADING and joined and _wraps(joined[-1], block):
            upper = joined[-1]
            upper.text, upper.box = join_lines([upper.text, block.text]), enclosing([upper.box, block.box])
            upper.row_count, upper.level = upper.row_count + block.row_count, upper.level or block.level
        else:
            joined.append(block)
    return joined


def _wraps(upper: DraftBlock, lower: DraftBlock) -> bool:
    if upper.kind is not Kind.HEADING or look_of(upper) != look_of(lower) or (upper.level and lower.level):
        return False
    return 0 < (lower.space_above or 0) < WRAPPED * lower.size and not section_number(lower.text)


def _is_label_of(label: DraftBlock, title: DraftBlock, style: BookStyle) -> bool:
    if not (label.is_title_sized and title.is_title_sized) or is_entry(title.text):
        return False
    if TERM_NUMBER.fullmatch(label.text):
        return _is_term(label, title)
    if label.page != title.page:
        return False
    if label.text.isalpha() and DIVISION.fullmatch(f"{label.text} {title.text}"):
        return True
    large = DISPLAY_SIZE * style.size
    if DIVISION.fullmatch(label.text) and STANDING.fullmatch(title.text):
        return True
    if not (
        DIVISION.fullmatch(STANDING.sub("", label.text)) or (label.size > large and BARE_NUMBER.fullmatch(label.text))
    ):
        return False
    if DIVISION.match(title.text) or (SECTION_NUMBER.match(title.text) and title.size < label.size):
        return False
    is_plain_title = title.is_short_row and title.text[-1] not in f'{CLAUSE_ENDS}”"' and label.size <= large
    return title.size > large or title.is_bold or is_plain_title


def _is_term(number: DraftBlock, term: DraftBlock) -> bool:
    """Both are in a face of their own, or the term is set in from its number, as even a scan shows."""
    if term.row_count > 1 or not term.text[0].isalpha() or term.text[-1] in CLAUSE_ENDS:
        return False
    is_marked = (term.is_bold or term.has_own_face) and (number.is_bold or number.has_own_face)
    is_set_in = term.is_short_row and number.size < term.indent - number.indent < DEEPEST_TERM * number.size
    return number.indent < min(number.size, term.indent + 1) and (is_marked or is_set_in)
