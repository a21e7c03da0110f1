"""Finds the chapters that bookmarks and contents pages tend to leave out."""

from collections import Counter
from statistics import mode

from inspector.document.chapter_level import ChapterCandidate
from inspector.document.model import Block, Kind
from inspector.text.divisions import APPENDIX, is_back_matter, is_named_section
from inspector.text.match_keys import title_key
from inspector.text.section_numbers import FIRST_APPENDIX, section_number


def unlisted_chapters(blocks: list[Block], listed: list[ChapterCandidate], is_contents: bool) -> list[ChapterCandidate]:
    """References and appendices, an introduction, and the headings that fill a gap in the chapters' count."""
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
    found = []
    for index, block in headings:
        if index in taken or (index - 1 in taken and blocks[index - 1].kind is Kind.HEADING and block.level > level):
            continue
        number = section_number(block.text)
        if is_back_matter(block.text) or APPENDIX.match(block.text):
            is_chapter = index > last_counted and names[title_key(block.text)] == 1 and block.level <= level + 1
            is_chapter &= block.level <= level or block.page is not None
        elif block.level != level:
            continue
        elif number and (number.series, number.path) not in counted:
            before, after = (counted.get((number.series, (number.path[0] + step,))) for step in (-1, 1))
            is_chapter = after is not None and (before or -1) < index < after
            counted |= {(number.series, number.path): index} if is_chapter else {}
        else:
            opens_page = index > 0 and block.page != blocks[index - 1].last_page
            is_chapter = index < first and (is_named_section(block.text) or (is_contents and opens_page))
        if is_chapter:
            found.append(
                ChapterCandidate(block.text, level, index, block.page, is_container=is_back_matter(block.text))
            )
    return found


def _is_counted(block: Block) -> bool:
    number = section_number(block.text)
    return number is not None and number.path[0] < FIRST_APPENDIX
