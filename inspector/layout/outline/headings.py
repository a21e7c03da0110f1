"""Finds the headings: first those that bookmarks, tags, numbers or names vouch for, and then those set like them."""

from inspector.document.model import Kind
from inspector.layout.blocks.draft_block import DraftBlock
from inspector.layout.outline.bookmarked_headings import confirm_headings
from inspector.layout.outline.chapter_labels import join_labels, join_wrapped
from inspector.layout.outline.function_headings import mark_signatures
from inspector.layout.outline.heading_text import look_of, may_be_heading
from inspector.layout.outline.named_headings import named_headings
from inspector.layout.outline.numbered_headings import numbered_headings
from inspector.layout.outline.slide_titles import level_slides, slide_titles, with_titles_first
from inspector.layout.outline.styled_headings import styled_headings
from inspector.layout.outline.tagged_blocks import mark_tagged_items, tagged_headings
from inspector.layout.outline.title_pages import demote_title_pages
from inspector.layout.style.book_style import DISPLAY_SIZE, BookStyle
from inspector.model.outline import OutlineEntry
from inspector.text.section_numbers import section_number

# So many tagged headings show that the author used heading styles, and so that bold lines without them are none.
WELL_TAGGED = 5


def mark_headings(blocks: list[DraftBlock], entries: list[OutlineEntry], style: BookStyle) -> list[DraftBlock]:
    """A heading that a bookmark or a tag confirms gets its level; the others are left at 0."""
    blocks = join_labels(mark_signatures(blocks, entries), style)
    confirm_headings(blocks, entries)
    places = [
        at for at, pair in enumerate(zip(blocks, [*blocks[1:], None], strict=False)) if may_be_heading(*pair, style)
    ]
    found = {place for place, block in enumerate(blocks) if block.level and block.kind is Kind.HEADING}
    tagged = tagged_headings(blocks, places, style)
    has_bookmarked = bool(found)
    if style.slide_height:  # a title's tag may cover its whole slide
        by_height = sorted(tagged, key=lambda place: -blocks[place].box[1])
        tagged = {place: tagged[place] for place in {blocks[place].page: place for place in by_height}.values()}
    found |= tagged.keys()
    if style.slide_height:
        found |= slide_titles(blocks, places, found, style)
        level_slides([blocks[place] for place in found if not blocks[place].level], style)
    else:
        if not has_bookmarked and len(set(tagged.values())) > 1:
            _take_levels(blocks, tagged)
        found |= numbered_headings(blocks, places, style) | named_headings(blocks, style)
        styled = styled_headings(blocks, places, found, style)
        if len(tagged) >= max(WELL_TAGGED, len(styled)):
            looks, large = {look_of(blocks[place]) for place in tagged}, DISPLAY_SIZE * style.size
            styled = {place for place in styled if blocks[place].size > large or look_of(blocks[place]) in looks}
        found |= styled
    for place in found:
        blocks[place].kind = Kind.HEADING
    demote_title_pages(blocks, style)
    mark_tagged_items(blocks, style)
    return join_wrapped(with_titles_first(blocks) if style.slide_height else blocks)


def _take_levels(blocks: list[DraftBlock], tagged: dict[int, int]) -> None:
    """Authors give one heading style to 2 and to 2.1 alike, so where most have numbers, those say more."""
    if 2 * sum([section_number(blocks[place].text) is not None for place in tagged]) < len(tagged):
        for place, level in tagged.items():
            blocks[place].level = level
