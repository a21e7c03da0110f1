"""Makes one heading of a chapter's label and the title under it."""

import re

from inspector.layout.blocks.draft_block import DraftBlock
from inspector.layout.style.book_style import DISPLAY_SIZE, BookStyle
from inspector.model.geometry import enclosing
from inspector.text.divisions import DIVISION, SECTION_NUMBER
from inspector.text.markers import is_entry
from inspector.text.sentences import CLAUSE_ENDS

# In characters, as in "Chapter Twenty-Seven".
LONGEST_LABEL = 24
BARE_NUMBER = re.compile(r"\d{1,2}|[IVX]+")


def join_labels(blocks: list[DraftBlock], style: BookStyle) -> list[DraftBlock]:
    """`Chapter`, `3` and the title may each stand on a line of their own."""
    joined: list[DraftBlock] = []
    for block in blocks:
        label = joined[-1] if joined else None
        if label and len(label.text) < LONGEST_LABEL and _is_label_of(label, block, style):
            block.text, block.box = f"{label.text} {block.text}", enclosing([label.box, block.box])
            block.space_above = label.space_above
            joined.pop()
        joined.append(block)
    return joined


def _is_label_of(label: DraftBlock, title: DraftBlock, style: BookStyle) -> bool:
    if label.page != title.page or not (label.is_title_sized and title.is_title_sized) or is_entry(title.text):
        return False
    if label.text.isalpha() and DIVISION.fullmatch(f"{label.text} {title.text}"):
        return True
    large = DISPLAY_SIZE * style.size
    if not (DIVISION.fullmatch(label.text) or (label.size > large and BARE_NUMBER.fullmatch(label.text))):
        return False
    if DIVISION.match(title.text) or (SECTION_NUMBER.match(title.text) and title.size < label.size):
        return False
    is_plain_title = title.is_short_row and title.text[-1] not in f'{CLAUSE_ENDS}”"' and label.size <= large
    return title.size > large or title.is_bold or is_plain_title
