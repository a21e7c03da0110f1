"""Turns the rows of a contents page into entries with levels and likely pages."""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import replace

from inspector.layout.outline.contents import Row
from inspector.layout.outline.entry_pages import REACH
from inspector.layout.outline.title_finder import TITLE_NUMBER, Finder, title_key
from inspector.model.outline import OutlineEntry
from inspector.text import divisions
from inspector.text.divisions import PART
from inspector.text.join_lines import join_lines
from inspector.text.markers import CAPTION

CHAPTER = re.compile(
    rf"{divisions.CHAPTER.pattern}|{divisions.APPENDIX.pattern}|{divisions.HAN_APPENDIX}|\d+(?:\.?\s(?!\d)|、)"
)
SECTION = re.compile(rf"[A-Z\d]\d*((?:\. ?\d+)+)|{divisions.SECTION.pattern}")
# Indents closer than this, in units of the type size, are one level: numbers are often set flush right.
SAME_INDENT = 0.7


def contents_entries(rows: list[Row], printed_pages: dict[int, str], finder: Finder) -> list[OutlineEntry]:
    physical: dict[str, int] = {}
    for number, printed in sorted(printed_pages.items(), reverse=True):
        # Where numbering starts again, the pages after the contents are the ones meant.
        if printed.lower() not in physical or number > min(finder.contents, default=0):
            physical[printed.lower()] = number
    rows = [row for row in rows if not CAPTION.match(row.title)]
    pages = [physical.get(row.printed_page.lower().lstrip("0")) or _number(row.printed_page) for row in rows]
    whole: list[tuple[Row, int | None]] = []
    for row, page in zip(rows, pages, strict=True):
        if whole and not whole[-1][0].printed_page and _wraps(whole[-1][0], row, page, finder):
            first, _ = whole.pop()
            row = replace(first, title=join_lines([first.title, row.title]), printed_page=row.printed_page)
        whole.append((row, page))
    levels = _levels([row for row, _ in whole])
    return [OutlineEntry(row.title, level, page) for (row, page), level in zip(whole, levels, strict=True)]


def _number(printed: str) -> int | None:
    return int(printed) or None if printed.isdecimal() else None


def _wraps(first: Row, second: Row, page: int | None, finder: Finder) -> bool:
    """Two rows are one title if the book has them as one, or if the first is a bare "Chapter 3"."""
    if SECTION.match(second.title) or CHAPTER.match(second.title) or PART.match(second.title):
        return False
    key = title_key(first.title + " " + second.title)
    near = range(page - 2, page + REACH) if page else ()
    return bool(TITLE_NUMBER.fullmatch(first.title)) or any(
        finder.mentions(key, number) for number in near if number not in finder.contents
    )


def _levels(rows: list[Row]) -> list[int]:
    """From the indents, unless the numbering says otherwise."""
    steps: list[float] = []
    counts = Counter(round(row.indent) for row in rows if row.printed_page) or Counter([0])
    size = min((row.size for row in rows), default=0.0)
    for indent in sorted(counts):
        if not steps or indent - steps[-1] > SAME_INDENT * size:
            steps.append(indent)
    levels = [max(1, bisect_right(steps, row.indent + 0.5)) for row in rows]
    if not any(row.printed_page for row in rows):
        levels = [1] * len(rows)
    chapters = Counter(level for row, level in zip(rows, levels, strict=True) if CHAPTER.match(row.title))
    has_parts = sum(bool(PART.match(row.title)) for row in rows) > 1
    chapter_level = max(min(chapters, default=1), 1 + has_parts)
    for index, row in enumerate(rows):
        if has_parts and PART.match(row.title):
            levels[index] = 1
        elif (section := SECTION.match(row.title)) and (section[1] or chapters):  # a report's 节 are its chapters
            levels[index] = chapter_level + (section[1] or ".").count(".")
        elif CHAPTER.match(row.title) and levels[index] <= chapter_level + (not row.title[0].isdecimal()):
            levels[index] = chapter_level
    return levels
