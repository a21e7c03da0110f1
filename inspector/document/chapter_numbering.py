"""Lets the count that runs through a paper or a report say which headings are its chapters.

Type is measured anew whenever a page is read again, and a figure's label may be larger than any heading. Numbers hold.
"""

from collections import defaultdict
from operator import attrgetter, itemgetter
from statistics import mode

from inspector.document.chapter_level import ChapterCandidate
from inspector.document.model import Block, Kind
from inspector.text.divisions import APPENDIX, is_front_matter, is_named_section
from inspector.text.section_numbers import Scheme, section_number

FEWEST_SECTIONS = 3
# The share of the numbered headings that one count must hold, or they start again in each chapter.
RISING_SHARE = 0.7
# Two headings in a row may have been missed.
LONGEST_STEP = 3
# The share of the text that must follow its first number. References may fill half a paper.
SPANNED_SHARE = 0.5
TITLE_PAGES = 2


def by_numbering(headings: list[ChapterCandidate], blocks: list[Block], offsets: list[int]) -> list[ChapterCandidate]:
    """The headings, with those of the main count on one level and stray ones between them below it."""
    if not (main := main_count(headings, offsets)):
        return headings
    level, counted = mode([heading.level for heading in main]), {heading.block for heading in main}
    first, last = main[0].block, main[-1].block
    enclosing = {heading.level for heading in headings if heading.block < first and heading.page != 1}
    levelled = []
    for heading in headings:
        number = section_number(heading.title)
        opens_page = heading.block > 0 and blocks[heading.block - 1].last_page != heading.page
        is_outer = heading.level < level and (opens_page or heading.level in enclosing)
        if heading.block in counted:
            levelled.append(heading._replace(level=level))
        elif heading.block < first:
            if heading.page != 1 or heading.level < level or is_named_section(heading.title):
                levelled.append(heading)
        elif number and number.path[1:]:
            levelled.append(heading._replace(level=max(heading.level, level + 1)))
        elif is_outer or (number and number.scheme <= Scheme.CHAPTER):
            levelled.append(heading)
        else:
            levelled.append(heading._replace(level=max(heading.level, level + (heading.block < last))))
    if sum([_may_be_part(heading, level) for heading in levelled]) > 1:
        return levelled
    return [
        each._replace(level=level, is_container=each.block < first) if each.level < level else each for each in levelled
    ]


def with_count(
    listed: list[ChapterCandidate], counted: list[ChapterCandidate], blocks: list[Block]
) -> list[ChapterCandidate]:
    """The chapters of a contents page, set right by the `counted` headings. It is more easily misread than they are."""
    level, places = min([each.level for each in counted]), {each.block for each in counted}
    outer = [
        entry for entry in listed if blocks[entry.block].kind is Kind.HEADING and blocks[entry.block].level < level
    ]
    if places <= {entry.block for entry in listed} or len(outer) > 1:
        return listed

    def is_chapter(entry: ChapterCandidate) -> bool:
        block = blocks[entry.block]
        number = section_number(block.text)
        is_within = min(places) < entry.block < max(places)
        is_section = number is not None and bool(number.path[1:])
        return not is_section and not (is_within and (block.kind is not Kind.HEADING or block.level > level))

    others = [entry for entry in listed if entry.block not in places and is_chapter(entry)]
    return sorted(counted + others, key=attrgetter("block"))


def _may_be_part(heading: ChapterCandidate, level: int) -> bool:
    """Whether it may divide the count, as a title, a preface and an appendix do not."""
    is_named = is_named_section(heading.title) or is_front_matter(heading.title) or APPENDIX.match(heading.title)
    return heading.level < level and not is_named and (heading.page or 0) > TITLE_PAGES


def main_count(headings: list[ChapterCandidate], offsets: list[int]) -> list[ChapterCandidate]:
    """The outermost kind of number, if it rises through most of the document."""
    counts: defaultdict[tuple[Scheme, str, int], list[tuple[int, ChapterCandidate]]] = defaultdict(list)
    for heading in headings:
        number = section_number(heading.title)
        if number and not number.path[1:] and number.scheme > Scheme.PART and not number.is_appendix:
            counts[number.series].append((number.path[0], heading))
    if len(counts[Scheme.CHAPTER, "", 1]) > 1:
        return []  # the word says so already
    levels = {series: mode([heading.level for _, heading in members]) for series, members in counts.items() if members}
    long = [series for series in levels if len(counts[series]) >= FEWEST_SECTIONS]
    if not long:
        return []
    outermost = min(long, key=levels.__getitem__)
    main = [heading for _, heading in _rising(counts[outermost], levels[outermost])]
    is_main = len(main) >= FEWEST_SECTIONS and offsets[main[0].block] <= (1 - SPANNED_SHARE) * offsets[-1]
    return main if is_main and main[0].page is not None else []  # a format without pages declares its levels


def _rising(members: list[tuple[int, ChapterCandidate]], level: int) -> list[tuple[int, ChapterCandidate]]:
    """The longest count among them, or none if most of those on the usual level fall outside it."""
    best: dict[int, tuple[int, list[tuple[int, ChapterCandidate]]]] = {}  # by last number: a score, and the count
    for value, heading in members:
        before = [best[value - step] for step in range(1, LONGEST_STEP + 1) if value - step in best]
        score, count = max(before, key=itemgetter(0), default=(0, []))
        score += 1 + (heading.level == level)
        if value not in best or score > best[value][0]:
            best[value] = score, [*count, (value, heading)]
    _, count = max(best.values(), key=itemgetter(0))
    return count if len(count) >= RISING_SHARE * sum([heading.level == level for _, heading in members]) else []
