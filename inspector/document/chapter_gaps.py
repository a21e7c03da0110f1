"""Finds the chapters that bookmarks and contents pages tend to leave out."""

from collections import Counter
from statistics import mode

from inspector.document.chapter_level import ChapterCandidate
from inspector.document.model import Block, Kind
from inspector.text.divisions import APPENDIX, is_back_matter, is_named_section
from inspector.text.match_keys import title_key
from inspector.text.section_numbers import FIRST_APPENDIX, section_number

# A paper has no more. In a book, such names head the sections of one chapter.
MOST_SECTIONS = 10


def unlisted_chapters(blocks: list[Block], listed: list[ChapterCandidate], is_contents: bool) -> list[ChapterCandidate]:
    """References and appendices, an introduction, and the headings that fill a gap in the count or carry it on."""
    starts = [blocks[entry.block] for entry in listed if not entry.is_container]
    levels = [block.level for block in starts if block.kind is Kind.HEADING]
    if not levels or len(listed) < 2:
        return []
    level, first, taken = mode(levels), min([entry.block for entry in listed]), {entry.block for entry in listed}
    numbers = [(section_number(blocks[entry.block].text), entry.block) for entry in listed]
    counted = {(number.series, number.path): index for number, index in numbers if number}
    last_counted = max([entry.block for entry in listed if _is_counted(blocks[entry.block])], default=first)
    headings = [(index, block) for index, block in enumerate(blocks) if block.kind is Kind.HEADING]
    names = Counter([title_key(block.text) for _, block in headings])
    last_listed = max([entry.block for entry in listed if not is_back_matter(entry.title)], default=first)
    found = [] if counted else _named_sections(listed, headings, level)
    taken |= {entry.block for entry in found}
    for index, block in headings:
        if index in taken or (index - 1 in taken and blocks[index - 1].kind is Kind.HEADING and block.level > level):
            continue
        number = section_number(block.text)
        if is_back_matter(block.text) or APPENDIX.match(block.text):
            is_chapter = index > last_counted and names[title_key(block.text)] == 1
            is_chapter &= block.level <= level + 1 or (index > last_listed and is_back_matter(block.text))
            is_chapter &= block.level <= level or block.page is not None
        elif block.level != level:
            continue
        elif number and (number.series, number.path) not in counted:
            before, after = (counted.get((number.series, (number.path[0] + step,))) for step in (-1, 1))
            is_chapter = (
                (before or -1) < index < after
                if after is not None
                else before == last_counted and last_listed <= last_counted < index
            )
            last_counted = max(last_counted, index * is_chapter)
            counted |= {(number.series, number.path): index} if is_chapter else {}
        else:
            opens_page = index > 0 and block.page != blocks[index - 1].last_page
            is_chapter = index < first and (is_named_section(block.text) or (is_contents and opens_page))
        if is_chapter:
            found.append(
                ChapterCandidate(block.text, level, index, block.page, is_container=is_back_matter(block.text))
            )
    return found


def _named_sections(
    listed: list[ChapterCandidate], headings: list[tuple[int, Block]], level: int
) -> list[ChapterCandidate]:
    """Where "Methods" is a chapter, so are "Results" and "Discussion", even if both were set or listed below it."""
    named = [
        (index, block) for index, block in headings if is_named_section(block.text) and block.page not in (None, 1)
    ]
    named = [(index, block) for index, block in named if not is_back_matter(block.text)]
    taken = {entry.block for entry in listed}
    others = [ChapterCandidate(block.text, level, index, block.page) for index, block in named if index not in taken]
    is_paper = len(others) < len(named) == len({title_key(block.text) for _, block in named})
    return others if is_paper and len(others) > 1 and len(listed) <= MOST_SECTIONS else []


def _is_counted(block: Block) -> bool:
    number = section_number(block.text)
    return number is not None and number.path[0] < FIRST_APPENDIX
