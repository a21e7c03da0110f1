"""Takes a tagged PDF's word for its headings and list items, where the page bears it out."""

from itertools import pairwise

from inspector.document.model import Kind
from inspector.layout.blocks.draft_block import DraftBlock
from inspector.layout.blocks.line_wraps import INDENT
from inspector.layout.outline.heading_text import has_words, is_set_off, reads_as_title, stands_out
from inspector.layout.style.book_style import BookStyle
from inspector.model.tags import Role, Tag, tag_at
from inspector.text.markers import ITEM
from inspector.text.section_numbers import section_number


def tagged_headings(blocks: list[DraftBlock], places: list[int], style: BookStyle) -> dict[int, int]:
    """The level of each of the `places` that is tagged as a heading and looks like one."""
    found = {}
    for place in places if style.tags else ():
        block = blocks[place]
        if (tag := _tag_of(block, Role.HEADING, style)) and has_words(block):
            is_alone = reads_as_title(block) and block.is_short_row and is_set_off(block, style)
            if is_alone or (stands_out(block, style) and (block.text[-1] not in ".。" or block.row_count == 1)):
                found[place] = tag.level
    return found


def mark_tagged_items(blocks: list[DraftBlock], style: BookStyle) -> None:
    """Makes items of indented paragraphs in a row that are tagged so, but whose bullets are pictures or drawings."""
    if not style.tags:
        return
    for pair in pairwise([(block, _unmarked_item(block, style)) for block in blocks]):
        for block, tag in pair if all(tag for _, tag in pair) else ():
            block.kind, block.level = Kind.LIST_ITEM, tag.level if tag else 1


def _unmarked_item(block: DraftBlock, style: BookStyle) -> Tag | None:
    if block.kind is not Kind.PARAGRAPH or block.is_aside or not (tag := _tag_of(block, Role.LIST_ITEM, style)):
        return None
    opens = abs(tag.box[1] - block.box[1]) < block.size / 2 and abs(tag.box[0] - block.box[0]) < block.size / 2
    is_indented = min(block.indent, block.last_indent) > INDENT * block.size
    is_marked = ITEM.match(block.text) or section_number(block.text) or not block.text[0].isalnum()
    return tag if opens and is_indented and not is_marked else None


def _tag_of(block: DraftBlock, role: Role, style: BookStyle) -> Tag | None:
    """The tag must cover the block from top to bottom, or it is that of a heading which runs into a paragraph."""
    tag = tag_at(style.tags.get(block.page, []), role, block.box)
    is_covered = tag and tag.box[1] - block.size < block.box[1] and block.box[3] < tag.box[3] + block.size / 2
    is_as_wide = tag and block.box[2] < tag.box[2] + 2 * block.size
    return tag if is_covered and is_as_wide else None
