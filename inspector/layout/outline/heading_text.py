"""What a block's own words and shape say about its being a heading."""

import re

from inspector.layout.blocks.draft_block import DraftBlock
from inspector.layout.style.book_style import BookStyle
from inspector.layout.style.typefaces import family_of, is_math_font
from inspector.text.markers import BULLETS, DASHES, is_entry
from inspector.text.section_numbers import section_number
from inspector.text.sentences import CLAUSE_ENDS

# In characters: the longest heading that ends like a sentence, or that is no larger than the body.
LONGEST_PLAIN = 140
# Against the body's size: smaller bold text is a label in a figure, and larger text stands out.
SMALLEST, LARGER = 0.88, 1.04
# Against the pitch: the least space above a heading in the body's size.
SET_OFF = 1.2
# In ems: how unequal the room on the two sides of a centred line may be.
OFF_CENTRE = 1.5
# A word, or a number that stands for a chapter. One letter heads a part of an index.
WORDING = re.compile(r"[^\W\d_]{2}|[^\W\x00-\u052f]|^\d{1,2}$|\w\W\w")
# An equation, an address, a command, the source of a table, or a caption that has no space after its number.
NO_TITLE = re.compile(
    r"\S ?[=≈≤≥⩽⩾∑∫∂√∥∈∇] ?(?:[^\s=>]|$)|^[=+×]|[×+−] ?\S+ [×+−]|\w@\w+\.|\.(?:com|org|gov)/|\bwww\.|^\\"
    r"|^(?:Sources?|Quelle|(?:资料|数据)?来源) ?[:：]|^[图圖表] ?\d"
)

Look = tuple[float, bool, str, bool]  # its size, whether bold, its face, and whether in capitals


def look_of(block: DraftBlock) -> Look:
    return *block.look, family_of(block.font), block.text.isupper()


def may_be_heading(block: DraftBlock, after: DraftBlock | None, style: BookStyle) -> bool:
    text = block.text
    if not block.is_title_sized or block.size < SMALLEST * style.size or text[0] in BULLETS + DASHES or is_entry(text):
        return False
    if text[-1] in CLAUSE_ENDS and len(text) > LONGEST_PLAIN and not section_number(text):
        return False
    # A chapter's line in the contents may have no room for dots.
    return not (after and is_entry(after.text) and text[-1].isdigit())


def has_words(block: DraftBlock) -> bool:
    return bool(WORDING.search(block.text)) and not NO_TITLE.search(block.text) and not is_math_font(block.font)


def reads_as_title(block: DraftBlock) -> bool:
    """Short, and not ending as a sentence does."""
    return block.row_count <= 2 and len(block.text) <= LONGEST_PLAIN and block.text[-1] not in CLAUSE_ENDS


def stands_out(block: DraftBlock, style: BookStyle) -> bool:
    is_in_capitals = block.text.isupper() and block.text.isascii() and block.font not in style.code_fonts
    has_own_face = block.has_own_face and block.font not in style.code_fonts
    return block.is_bold or has_own_face or block.size > LARGER * style.size or is_in_capitals


def is_set_off(block: DraftBlock, style: BookStyle) -> bool:
    return block.space_above is None or block.space_above > SET_OFF * style.pitch(block.size)


def is_centred(block: DraftBlock) -> bool:
    reach = OFF_CENTRE * block.size
    return block.row_count == 1 and block.indent > 2 * reach and abs(block.indent - block.room) < reach
