"""Finds the title of each slide. Everything on a slide is large, so size alone makes no heading."""

from itertools import groupby

from inspector.document.model import Kind
from inspector.layout.blocks.draft_block import DraftBlock
from inspector.layout.outline.heading_text import WORDING
from inspector.layout.style.book_style import BookStyle

# The share of a slide's height in which its title begins.
TITLE_BAND = 0.22
# A slide with no more blocks than this opens the talk or a part of it, and may have its title anywhere.
FEW_BLOCKS = 5
# Text outside the band must be this much larger than any within it to be the title.
OUTWEIGHS = 1.3
# The closing slide is set like a divider, so it takes more to divide a talk.
FEWEST_DIVIDERS = 3


def slide_titles(blocks: list[DraftBlock], places: list[int], sure: set[int], style: BookStyle) -> set[int]:
    """Those of the `places` whose blocks are titles, on the slides that have no `sure` one."""
    titled = {blocks[place].page for place in sure}
    found = set()
    for page, group in groupby(
        [place for place in places if WORDING.search(blocks[place].text)], lambda at: blocks[at].page
    ):
        on_page = sorted(group, key=lambda place: (-round(blocks[place].size), blocks[place].box[1]))
        at_top = [place for place in on_page if blocks[place].box[1] < TITLE_BAND * style.slide_height]
        may_be_anywhere = page == 1 or len(on_page) <= FEW_BLOCKS
        largest = blocks[on_page[0]].size
        if may_be_anywhere and largest > OUTWEIGHS * (blocks[at_top[0]].size if at_top else style.size):
            at_top = on_page
        if at_top and page not in titled and not blocks[at_top[0]].text.isdecimal():
            found.add(at_top[0])
    return found


def level_slides(titles: list[DraftBlock], style: BookStyle) -> None:
    """A title in the middle of its slide opens a part of the talk. All others rank alike, whatever their size."""
    middle = {id(title) for title in titles if title.page > 1 and title.box[1] >= TITLE_BAND * style.slide_height}
    for title in titles:
        title.level = 1 + (len(middle) >= FEWEST_DIVIDERS and title.page > 1 and id(title) not in middle)


def with_titles_first(blocks: list[DraftBlock]) -> list[DraftBlock]:
    """A centred title seems to head the second column, though it stands above everything."""
    ordered: list[DraftBlock] = []
    for _, group in groupby(blocks, lambda block: block.page):
        slide = list(group)
        text = [place for place, block in enumerate(slide) if block.size and not block.is_aside]
        top = min(text, key=lambda place: slide[place].box[1], default=0)
        if text and slide[top].kind is Kind.HEADING:
            slide.insert(text[0], slide.pop(top))
        ordered += slide
    return ordered
