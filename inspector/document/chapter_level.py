"""Chooses which of a book's outline entries or headings begin chapters."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from inspector.document.model import Block, Kind
from inspector.text.divisions import APPENDIX, CHAPTER, PART, SECTION, is_bare_label

WHOLE_NUMBER = re.compile(r"(\d{1,3})(?!\d|[.-]\d)")
SUBSECTION = re.compile(rf"\d+[.-]\d|{SECTION.pattern}|[（(]")
SENTENCE_OR_LEADER = re.compile(r"[。；;，,]$|[a-z]{2}\.$|。|[.…·]\s?[.…·]\s*\d+$")
# An entry that holds this much of the book is its title, or a wrapper such as "Contents".
ROOT_SHARE = 0.85
# Beyond this, a line that begins "Chapter 3" is a sentence about it.
LONGEST_TITLE = 80


class ChapterCandidate(NamedTuple):
    """An outline entry or a heading, at the block where it begins."""

    title: str
    level: int
    block: int
    page: int | None
    is_container: bool = False  # a Part or the like, whose children are chapters


def chapter_candidates(entries: list[ChapterCandidate], offsets: list[int]) -> list[ChapterCandidate]:
    """`offsets` gives the length of the text before each block, and lastly of all of it."""
    return list(_descend(entries, offsets, offsets[-1]))


def heading_candidates(blocks: list[Block]) -> list[ChapterCandidate]:
    """Headings as an outline. Lines such as 第三章 stand level with each other, however they were set."""
    numbered = _numbered_chapters(blocks)
    levels = Counter(blocks[index].level for index in numbered if blocks[index].kind is Kind.HEADING)
    level = levels.most_common(1)[0][0] if levels else 1
    # Where the chapter lines were plain paragraphs, the headings after the first are their sections.
    first_plain = len(blocks) if levels else min(numbered, default=len(blocks))
    entries: list[ChapterCandidate] = []
    for index, block in enumerate(blocks):
        if index in numbered:
            entries.append(ChapterCandidate(block.text, level, index, block.page))
        elif block.kind is not Kind.HEADING:
            continue
        elif entries and entries[-1].block == index - 1 and _completes(entries[-1], block):
            entries[-1] = entries[-1]._replace(title=f"{entries[-1].title} {block.text}")
        else:
            entries.append(ChapterCandidate(block.text, block.level + (index > first_plain), index, block.page))
    return entries


def _descend(entries: list[ChapterCandidate], offsets: list[int], end: int) -> Iterator[ChapterCandidate]:
    families = _families(entries)
    ends = [offsets[entry.block] for entry, _ in families[1:]] + [end]
    counts_on = _numbers_run_on(families)
    for (entry, children), stop in zip(families, ends, strict=False):
        is_root = stop - offsets[entry.block] > ROOT_SHARE * offsets[-1] and not _has_chapter_number(entry, families)
        is_chapter = len(families) > 1 and (CHAPTER.match(entry.title) or APPENDIX.match(entry.title))
        if children and not is_chapter and (is_root or _is_part(entry, children, counts_on)):
            yield entry._replace(is_container=True)
            yield from _descend(children, offsets, stop)
        else:
            yield entry


def _families(entries: list[ChapterCandidate]) -> list[tuple[ChapterCandidate, list[ChapterCandidate]]]:
    """Each outermost entry with all those beneath it."""
    families: list[tuple[ChapterCandidate, list[ChapterCandidate]]] = []
    for entry in entries:
        if families and entry.level > families[-1][0].level:
            families[-1][1].append(entry)
        else:
            families.append((entry, []))
    return families


def _is_part(entry: ChapterCandidate, descendants: list[ChapterCandidate], counts_on: bool) -> bool:
    titles = [child.title for child, _ in _families(descendants)]
    if any(map(CHAPTER.match, titles)) or (sum(map(bool, map(APPENDIX.match, titles))) > 1):
        return True
    if PART.match(entry.title):
        return not any(map(SUBSECTION.match, titles))
    return any(map(WHOLE_NUMBER.match, titles)) and counts_on and not WHOLE_NUMBER.match(entry.title)


def _numbers_run_on(families: list[tuple[ChapterCandidate, list[ChapterCandidate]]]) -> bool:
    """Chapters count on from one Part to the next, where sections would start again."""
    runs = [
        [int(number[1]) for child, _ in _families(children) if (number := WHOLE_NUMBER.match(child.title))]
        for _, children in families
    ]
    numbers = [number for run in runs for number in run]
    return sum(map(bool, runs)) > 1 and numbers[0] <= 1 and numbers == sorted(set(numbers))


def _has_chapter_number(
    entry: ChapterCandidate, families: list[tuple[ChapterCandidate, list[ChapterCandidate]]]
) -> bool:
    return (
        bool(WHOLE_NUMBER.match(entry.title))
        and sum([bool(WHOLE_NUMBER.match(each.title)) for each, _ in families]) > 1
    )


def _numbered_chapters(blocks: list[Block]) -> set[int]:
    """Lines that name a chapter and have its text below them, unlike the lines of a contents page."""
    named = [
        index
        for index, block in enumerate(blocks)
        if block.kind in (Kind.HEADING, Kind.PARAGRAPH)
        and (CHAPTER.match(block.text) or APPENDIX.match(block.text))
        and (block.kind is Kind.HEADING or (len(block.text) <= LONGEST_TITLE and _is_title(block.text)))
    ]
    headings = {index for index in named if blocks[index].kind is Kind.HEADING}
    if sum(bool(CHAPTER.match(blocks[index].text)) for index in headings) > 1:
        return headings
    every = set(named)
    alone = {index for index in named if index - 1 not in every and index + 1 not in every}
    last_of_each = {_label(blocks[index].text): index for index in sorted(alone)}
    restarts = len(alone) > 2 * len(last_of_each)  # volumes that each count from 1, and no mere contents page
    chosen = alone if restarts else set(last_of_each.values())
    return headings | chosen if len(chosen) > 1 else headings


def _is_title(text: str) -> bool:
    return not SENTENCE_OR_LEADER.search(text)


def _label(text: str) -> str:
    match = CHAPTER.match(text) or APPENDIX.match(text)
    return "".join(match[0].casefold().split()) if match else text


def _completes(entry: ChapterCandidate, heading: Block) -> bool:
    """Whether the heading is the title that belongs to a bare "Chapter 3" above it."""
    return is_bare_label(entry.title) and heading.page == entry.page and not SUBSECTION.match(heading.text)
