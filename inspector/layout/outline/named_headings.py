"""Finds headings such as "References" by their words. They may be set in the body's type, or smaller."""

from inspector.document.model import Kind
from inspector.layout.blocks.draft_block import DraftBlock
from inspector.layout.outline.heading_text import is_centred, is_set_off, stands_out
from inspector.layout.style.book_style import BookStyle
from inspector.text.divisions import is_back_matter, is_named_section
from inspector.text.markers import is_entry

# In characters, as in "A c k n o w l e d g e m e n t s :". What follows such a heading is longer.
LONGEST_NAME = 36


def named_headings(blocks: list[DraftBlock], style: BookStyle) -> set[int]:
    """Their places. Small print under such a heading is its section, and ceases to be footnotes."""
    found = set()
    for place, block in enumerate(blocks):
        if len(block.text) > LONGEST_NAME or block.kind not in (Kind.PARAGRAPH, Kind.FOOTNOTE) or block.is_aside:
            continue
        if not is_named_section(block.text) or not _heads_text(blocks[place + 1 : place + 3]):
            continue
        if (
            blocks[place - 1].kind is Kind.CAPTION
            and blocks[place - 1].font == block.font
            and not is_set_off(block, style)
        ):
            continue  # the caption's last line
        if is_back_matter(block.text) and not block.text.islower():
            found.add(place)
            _restore_small_print(blocks, place + 1)
        elif block.is_title_sized and (stands_out(block, style) or is_centred(block)) and block.text[-1] not in ":：":
            found.add(place)
    return found


def _heads_text(below: list[DraftBlock]) -> bool:
    """A subheading may come between."""
    text = next((block.text for block in below if len(block.text) > LONGEST_NAME or not block.has_own_face), "")
    return len(text) > LONGEST_NAME and not is_entry(text)


def _restore_small_print(blocks: list[DraftBlock], start: int) -> None:
    for place in range(start, len(blocks)):
        if blocks[place].kind is not Kind.FOOTNOTE or blocks[place].page != blocks[start].page:
            break
        blocks[place].kind = Kind.PARAGRAPH
