"""Finds the headings that have no number, by the looks that the document keeps for headings."""

from collections import Counter, defaultdict

from inspector.document.model import Kind
from inspector.layout.blocks.draft_block import MOST_HEADING_ROWS, DraftBlock
from inspector.layout.blocks.line_wraps import INDENT
from inspector.layout.outline.heading_text import (
    LARGER,
    SET_OFF,
    SMALLEST,
    Look,
    has_words,
    is_centred,
    is_set_off,
    look_of,
    reads_as_title,
)
from inspector.layout.style.book_style import DISPLAY_SIZE, BookStyle
from inspector.text.markers import ADMONITION, BULLETS, is_entry
from inspector.text.sentences import CLAUSE_ENDS

# Against the pitch: the least space below a heading that has only space to show.
SUNK = 2.2
# So many short lines in a row, in one look, are a list of names.
LIST_OF_NAMES = 3
# So many headings in one look show that the document keeps it for them; more than the second add nothing.
WITNESSES, MOST_WITNESSES = 3, 50
# On the pages after these, a large line in a look of its own must head some text, or it labels a figure.
OPENING_PAGES = 2
# In ems. Bold text that is indented further heads a table's columns.
DEEPEST_DEFINITION = 12


def styled_headings(blocks: list[DraftBlock], places: list[int], sure: set[int], style: BookStyle) -> set[int]:
    """Those of the `places` that are headings, besides the `sure` ones, whose looks are evidence."""
    places = [place for place in places if place not in sure and has_words(blocks[place])]
    prose_sizes = _prose_sizes(blocks)
    places = _without_admonitions(places, blocks, style)
    large = {place for place in places if _is_large(blocks[place], prose_sizes, style)}
    plain = [place for place in places if place not in large and place + 1 < len(blocks) and _is_short(blocks[place])]
    found = {place for place in plain if _is_marked(blocks[place], blocks[place + 1], style)}
    found = _without_labels(found, blocks, style)
    over_prose = {place for place in plain if _has_own_face(blocks, place, style)}
    witnesses: defaultdict[Look, list[DraftBlock]] = defaultdict(list)
    for place in sorted(sure | found | over_prose):
        block = blocks[place]
        if block.is_bold or block.has_own_face or block.size > LARGER * style.size:
            alike = witnesses[look_of(block)]
            alike += [block] * (len(alike) < MOST_WITNESSES)
    found |= {place for place in plain if _is_like(blocks, place, witnesses.get(look_of(blocks[place]), []), style)}
    found = _without_labels(found, blocks, style) | _without_strays(large, sure, blocks)
    return _without_lists(sorted(found), blocks)


def _without_admonitions(places: list[int], blocks: list[DraftBlock], style: BookStyle) -> list[int]:
    """A word such as "Note" labels a box, unless it is large and comes only once."""
    labels = {place for place in places if ADMONITION.fullmatch(blocks[place].text)}
    texts = Counter([blocks[place].text for place in labels])
    return [
        place
        for place in places
        if place not in labels or (texts[blocks[place].text] == 1 and blocks[place].size > DISPLAY_SIZE * style.size)
    ]


def _prose_sizes(blocks: list[DraftBlock]) -> set[int]:
    """Sizes that mostly hold running text, as a foreword in large print does."""
    balance = Counter[int]()
    for block in blocks:
        if block.kind is Kind.PARAGRAPH and not block.is_bold:
            is_prose = block.row_count > MOST_HEADING_ROWS or block.text[-1] in CLAUSE_ENDS or block.text[0] in BULLETS
            balance[round(block.size)] += block.row_count if is_prose else -1
    return {size for size, count in balance.items() if count > 0}


def _is_large(block: DraftBlock, prose_sizes: set[int], style: BookStyle) -> bool:
    return block.size > DISPLAY_SIZE * style.size and (block.is_bold or round(block.size) not in prose_sizes)


def _is_short(block: DraftBlock) -> bool:
    return reads_as_title(block) and not block.text.isdigit() and not block.text.split()[0].islower()


def _is_marked(block: DraftBlock, after: DraftBlock, style: BookStyle) -> bool:
    """Bold, in capitals, or alone above the text of its page, and followed by a section and not a table."""
    is_over_prose = after.row_count > 1 and after.kind is Kind.PARAGRAPH
    is_sunk = block.space_above is None and (after.space_above or 0) > SUNK * style.pitch(after.size)
    is_plain_title = is_sunk and block.is_short_row and block.text[-1].isalpha()
    is_marked = block.is_bold or (is_over_prose and (is_plain_title or (block.text.isupper() and block.text.isascii())))
    heads_text = after.kind is not Kind.TABLE and not after.is_bold and after.size >= SMALLEST * style.size
    heads_text |= after.kind is Kind.CAPTION and block.size >= style.size and block.indent < block.size
    return is_marked and heads_text and is_set_off(block, style) and _is_flush_with(block, after)


def _has_own_face(blocks: list[DraftBlock], place: int, style: BookStyle) -> bool:
    """Journals set such a heading with no space above it, after a paragraph's end or another heading."""
    before, block, after = blocks[place - 1], blocks[place], blocks[place + 1]
    if not (
        block.has_own_face and after.row_count > 1 and after.font in style.body_fonts and _is_flush_with(block, after)
    ):
        return False
    follows_end = before.has_own_face or (before.row_count > 1 and before.text.endswith((".", "。")))
    is_own_line = block.is_short_row and block.indent < INDENT * block.size and not after.text[:1].islower()
    return is_set_off(block, style) or (follows_end and is_own_line)


def _is_like(blocks: list[DraftBlock], place: int, witnesses: list[DraftBlock], style: BookStyle) -> bool:
    """Whether it is set and placed as other headings are. Then a table or another heading may follow it."""
    block, after = blocks[place], blocks[place + 1]
    if block.page == 1 and not any(other.page == 1 and other.box[1] < block.box[1] for other in witnesses):
        return False  # authors are often set as sections are
    if len(witnesses) < WITNESSES or not _is_flush_with(block, after):
        return False
    follows_heading = place and blocks[place - 1].text.isupper() and blocks[place - 1].look == block.look
    is_stacked = follows_heading and after.row_count > 1 and not after.is_bold
    if not (is_set_off(block, style) or is_stacked or _has_own_face(blocks, place, style)):
        return False
    if after.is_bold and after.size == block.size and after.kind is Kind.PARAGRAPH and not reads_as_title(after):
        return False
    return any(
        abs(block.indent - other.indent) < block.size or (is_centred(block) and is_centred(other))
        for other in witnesses
    )


def _is_flush_with(block: DraftBlock, after: DraftBlock) -> bool:
    """A term stands over its indented definition."""
    shift = (min(after.indent, after.last_indent) - block.indent) / block.size
    is_flush = shift < INDENT or (is_centred(block) and is_centred(after))
    return after.kind is not Kind.PARAGRAPH or is_flush or (shift > DEEPEST_DEFINITION and after.is_bold)


def _without_labels(found: set[int], blocks: list[DraftBlock], style: BookStyle) -> set[int]:
    """One word in the body's size that often stands tight above its text labels a box, as `Tip` does."""
    tightest = SET_OFF * style.pitch(style.size)
    tight = [
        place for place in found if blocks[place].text.isalpha() and 0 < (blocks[place + 1].space_above or 0) < tightest
    ]
    counts = Counter(blocks[place].text for place in tight)
    return found - {place for place in tight if counts[blocks[place].text] > WITNESSES}


def _without_strays(large: set[int], sure: set[int], blocks: list[DraftBlock]) -> set[int]:
    """Where the document has shown its headings, a look that only one page has is more often a figure's."""
    pages: defaultdict[object, set[int]] = defaultdict(set)
    for place in large | sure:
        pages[look_of(blocks[place])[:3]].add(blocks[place].page)
    first = min(sure, default=0)

    def is_stray(place: int) -> bool:
        block, below = blocks[place], blocks[place + 1 : place + 3]
        heads_text = any(
            after.row_count > 1 and after.size < block.size and after.text[-1] in CLAUSE_ENDS for after in below
        )
        opens_page = blocks[place - 1].page < block.page and (
            place + 1 in sure or place + 1 in large or any(is_entry(after.text) for after in below)
        )
        return (
            block.page > OPENING_PAGES
            and place > first
            and len(pages[look_of(block)[:3]]) == 1
            and not (heads_text or opens_page)
        )

    return {place for place in large if len(sure) <= WITNESSES or not is_stray(place)}


def _without_lists(found: list[int], blocks: list[DraftBlock]) -> set[int]:
    runs: list[list[int]] = []
    for place in found:
        before, block = blocks[place - 1], blocks[place]
        if runs and runs[-1][-1] == place - 1 and (before.page, before.look) == (block.page, block.look):
            runs[-1].append(place)
        else:
            runs.append([place])
    return {place for run in runs if len(run) < LIST_OF_NAMES for place in run}
