"""Finds the headings that a document's own numbering vouches for, however plainly they are set.

A number is *linked* if the one before it or after it in its count opens a title too, as with 2.1 and 2.2,
2 and 2.1, or II and III.
"""

import re
from collections import Counter
from collections.abc import Hashable
from typing import NamedTuple

from inspector.document.model import Kind
from inspector.layout.blocks.draft_block import DraftBlock
from inspector.layout.outline.heading_text import NO_TITLE, is_centred, is_set_off, look_of, reads_as_title, stands_out
from inspector.layout.style.book_style import BookStyle
from inspector.layout.style.typefaces import is_math_font
from inspector.text.markers import is_entry
from inspector.text.section_numbers import Scheme, SectionNumber, section_number

# These say "heading" so plainly that a title needs neither another in its count nor type of its own.
UNMISTAKABLE = (Scheme.PART, Scheme.CHAPTER, Scheme.HAN_SECTION, Scheme.HAN, Scheme.ARTICLE)
# In bytes: the longest title in the body's own type, which is about a line of English or 25 Chinese characters.
LONGEST_UNMARKED = 80
# One heading of a count may have been missed.
STEPS = (1, 2)
# The share of the blocks with one kind of number and one look that must be titles.
TITLED_SHARE = 0.3
# In characters: enough of a block to hold its number.
OPENING = 32
# In ems from baseline to baseline: more than any list leaves above an item.
WIDE_SPACE = 3.5
TITLE_WORD = re.compile(r"[^\W\d_]{3}|[A-Z]{2}|[^\W\x00-\u2e7f]")


class Candidate(NamedTuple):
    place: int
    number: SectionNumber
    is_marked: bool  # by its type or its position


def numbered_headings(blocks: list[DraftBlock], places: list[int], style: BookStyle) -> set[int]:
    """Those of the `places` whose blocks are headings."""
    candidates = [candidate for place in places if (candidate := _candidate(blocks, place, style))]
    candidates = _without_clauses(candidates, blocks) if candidates else []
    linked, parents = _links(candidates, blocks)
    counts = Counter([(each.number.series, each.number.path) for each in candidates])
    parent_looks = {(each.number.series, look_of(blocks[each.place])) for each in candidates if each.place in parents}
    marked = {(each.number.series, each.number.path[0]) for each in candidates if each.is_marked}
    found = set()
    for place, number, is_marked in candidates:
        block, is_decimal = blocks[place], number.scheme is Scheme.DECIMAL
        # The items of a list are set tight, and their numbers come again, as those of a contents page do.
        is_spaced_out = counts[number.series, number.path] == 1 and is_set_off(block, style)
        if not (is_marked or (is_spaced_out and number.path[1:])) and _is_listed(blocks, place, number):
            continue
        if number.scheme in UNMISTAKABLE:
            is_heading = is_marked or number.scheme > Scheme.CHAPTER or is_set_off(block, style)
        elif is_set_off(block, style) and _fills_gap(number, marked):  # OCR misses some bold type
            is_heading = True
        elif place not in linked:
            is_heading = is_decimal and block.is_bold and is_set_off(block, style) and not number.is_bare_letter
        elif is_marked or place in parents or (is_decimal and number.path[1:]) or number.scheme is Scheme.HAN_BRACKETED:
            is_heading = True
        else:
            is_like_others = (number.series, look_of(block)) in parent_looks and is_set_off(block, style)
            heads_prose = is_spaced_out and _is_prose(blocks[place + 1])
            heads_text = block.is_short_row and (heads_prose or _heads_table(blocks, place))
            is_heading = is_like_others or (heads_text and number.scheme in (Scheme.DECIMAL, Scheme.ROMAN))
        if is_heading:
            found.add(place)
    return found


def _fills_gap(number: SectionNumber, marked: set[tuple[tuple[Scheme, str, int], int]]) -> bool:
    """Whether no section in type of its own has this whole number, though the next and another near it do."""
    near = [(number.series, number.path[0] + step) in marked for step in (0, 1, -1, 2)]
    return number.scheme is Scheme.DECIMAL and not number.path[1:] and not near[0] and near[1] and any(near[2:])


def _is_prose(block: DraftBlock) -> bool:
    return block.kind is Kind.PARAGRAPH and block.row_count > 1 and not section_number(block.text[:OPENING])


def _heads_table(blocks: list[DraftBlock], place: int) -> bool:
    """Accounts give the unit on a line between, to the right."""
    below = [block for block in blocks[place + 1 : place + 3] if block.table or 2 * block.indent < block.measure]
    return bool(below) and below[0].kind is Kind.TABLE


def _candidate(blocks: list[DraftBlock], place: int, style: BookStyle) -> Candidate | None:
    block = blocks[place]
    if not reads_as_title(block) or not (number := section_number(block.text)) or is_math_font(block.font):
        return None
    title = block.text[number.end :].lstrip(" \u3000.:：、-–—")
    is_marked = stands_out(block, style) or is_centred(block)
    if not title:  # a court counts the parts of its opinion so, and an index has its letters
        heads_prose = is_centred(block) and any(after.row_count > 1 for after in blocks[place + 1 : place + 3])
        is_whole = (
            number.scheme in (Scheme.ROMAN, Scheme.LETTER) and heads_prose and not is_entry(blocks[place + 1].text)
        )
        is_whole |= number.scheme <= Scheme.CHAPTER or (number.scheme is Scheme.WORDED and is_marked)
        return Candidate(place, number, is_marked) if is_whole else None
    is_subsection = is_marked and len(number.path) > 1
    is_sentence = title.isascii() and title.split()[0].islower() and not block.is_bold
    if not TITLE_WORD.search(title) or (not is_subsection and (is_sentence or NO_TITLE.search(title))):
        return None
    is_short = block.row_count == 1 and len(title.encode()) <= LONGEST_UNMARKED and not set(title) & set("，。；：")
    return Candidate(place, number, is_marked) if is_marked or is_short else None


def _without_clauses(candidates: list[Candidate], blocks: list[DraftBlock]) -> list[Candidate]:
    """Where a count mostly numbers paragraphs, its few short ones are paragraphs too."""
    titles = Counter([(each.number.series, blocks[each.place].look) for each in candidates])
    everything = Counter(
        (number.series, block.look)
        for block in blocks
        if block.kind is Kind.PARAGRAPH
        and not is_entry(block.text)
        and (number := section_number(block.text[:OPENING]))
    )

    def is_clause(candidate: Candidate) -> bool:
        block, number = blocks[candidate.place], candidate.number
        is_rare = titles[number.series, block.look] < TITLED_SHARE * everything[number.series, block.look]
        return is_rare and number.scheme > Scheme.CHAPTER

    return [candidate for candidate in candidates if not is_clause(candidate) or _is_set_apart(candidate, blocks)]


def _is_set_apart(candidate: Candidate, blocks: list[DraftBlock]) -> bool:
    """A standard's "1 Scope" has a face or a space of its own, though its lists are numbered in the same size."""
    block = blocks[candidate.place]
    is_distinct = block.has_own_face or is_centred(block) or (block.space_above or 0) > WIDE_SPACE * block.size
    return is_distinct and block.is_short_row and not set(block.text) & set("，；：【")


def _links(candidates: list[Candidate], blocks: list[DraftBlock]) -> tuple[set[int], set[int]]:
    """The places of the linked candidates, and of those among them that have a first child."""
    linked, parents = set(), set()
    latest: dict[Hashable, int] = {}
    previous: Candidate | None = None
    for candidate in candidates:
        place, (scheme, path, _, word), is_marked = candidate
        # A lone number also counts lists, so it must go on in the same type.
        count = scheme, word, path[:-1], None if path[1:] else (round(blocks[place].size), is_marked)
        if earlier := [latest[count, path[-1] - step] for step in STEPS if (count, path[-1] - step) in latest]:
            linked |= {place, earlier[0]}
        if path[1:] and path[-1] == 1 and previous and previous.number.path == path[:-1]:
            linked |= {place, previous.place}
            parents.add(previous.place)
        latest[count, path[-1]] = place
        if is_marked or path[1:] or not (previous and previous.is_marked and not previous.number.path[1:]):
            previous = candidate
    return linked, parents


def _is_listed(blocks: list[DraftBlock], place: int, number: SectionNumber) -> bool:
    """With its like straight after it, or straight before it in a tight list, a line is an item or a contents entry."""
    for other in place + 1, place - 1:
        if not 0 <= other < len(blocks):
            return other > place
        if other < place and number.scheme is Scheme.HAN and blocks[other].text.endswith("。"):
            break  # accounts answer some of their numbered points in the line itself
        sibling = section_number(blocks[other].text)
        is_sibling = sibling and sibling.series == number.series and sibling.path[:-1] == number.path[:-1]
        if sibling and is_sibling and (other > place or sibling.path < number.path):
            return True
    return False
