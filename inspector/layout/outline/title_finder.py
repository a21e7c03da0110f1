"""Finds where a title stands as a heading."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from inspector.layout.outline.contents import Row, contents_pages, find_contents
from inspector.layout.outline.landmarks import Landmark, PageLandmarks, key_of
from inspector.text import divisions
from inspector.text.numerals import COUNT, HAN_COUNT, SPELLED

_WORDS = f"{divisions.PART_WORDS}|{divisions.CHAPTER_WORDS}|{divisions.APPENDIX_WORDS}|{divisions.HAN_APPENDIX}"
_HAN_LABEL = f"第{COUNT}(?:{divisions.HAN_PART}|{divisions.HAN_CHAPTER}|{divisions.HAN_SECTION})"
# Matched on keys, which are in lower case and have no spaces.
NUMBERING = re.compile(
    rf"(?:[\d.]*+{_HAN_LABEL}|[\d.]*+(?:{_WORDS}|section)(?:\d+|[ivxlc]+|[a-z]|{SPELLED})?"
    rf"|[a-z]?[\d.]+|[(]?{HAN_COUNT}|[ivx]+|[ivxlc]+\.|§\d*|{SPELLED})?[.:、)\-]*"
)
TITLE_NUMBER = re.compile(
    rf"\s*(?:{divisions.DIVISION.pattern}|{divisions.SECTION.pattern}|(?i:section)\s*(?:\d+|[IVXLC]+|[A-Z])\b"
    rf"|[A-Z]?[\d.]*\d\b|[IVXLC]+\.|(?:[A-Z]\.|[IVX]+|(?i:{SPELLED}):?)(?=\s)|{HAN_COUNT}[、\s])[\s.:：、\-–—]*"
)
# A bookmark may give only this of a heading.
LABEL = re.compile(rf"(?:{_WORDS})\d+|{_HAN_LABEL}")
# What may follow a heading on its line: a stop, or a footnote's mark.
TRAILER = re.compile(r"[.:*†\d]{0,2}")
# Larger than the body by this factor, text is a heading.
PROMINENT = 1.08
PAGES_SAMPLED_FOR_BODY_SIZE = 40


class FoundHeading(NamedTuple):
    page: int
    top: float
    size: float
    is_prominent: bool


def title_key(title: str) -> str:
    """Without its number, which bookmarks and pages give differently or not at all."""
    number = TITLE_NUMBER.match(title)
    return key_of(title[number.end() :] if number else title).strip(".:") or key_of(title)


class PageKey(NamedTuple):
    text: str  # without its line ends
    starts: list[int]  # of each line in it, and then its length


class PageKeys(dict[int, PageKey]):
    """Made as they are asked for. A page that is unread, or beyond the book, is empty."""

    def __init__(self, pages: dict[int, PageLandmarks]) -> None:
        self._pages = pages

    def __missing__(self, number: int) -> PageKey:
        lines = key_of(self._pages[number].text).split("\n") if number in self._pages else []
        self[number] = PageKey("".join(lines), [0, *accumulate(map(len, lines))])
        return self[number]


class Finder:
    def __init__(self, pages: list[PageLandmarks], unread: Collection[int]) -> None:
        self.pages = {page.number: page for page in pages if page.number not in unread}
        self.last_page = pages[-1].number if pages else 0
        self._keys = PageKeys(self.pages)

    def mentions(self, key: str, number: int) -> bool:
        return key in self._keys[number].text

    def pages_with(self, key: str, numbers: range) -> list[int]:
        return [number for number in numbers if key in self._keys[number].text]

    def headings(self, key: str, number: int) -> list[FoundHeading]:
        """The places on a page where the title fills its lines, and is no running head or contents entry."""
        found = []
        for line in self._whole_lines(key, number):
            is_larger = self._is_larger(line)
            if not self._is_listed(line, number) and (is_larger or not self._is_running_head(key, line, number)):
                found.append(FoundHeading(number, line.top, line.size, is_larger or line.is_bold))
        return found

    @cached_property
    def body_size(self) -> float:
        sizes: Counter[float] = Counter()
        for page in list(self.pages.values())[:: len(self.pages) // PAGES_SAMPLED_FOR_BODY_SIZE + 1]:
            for size, text in zip(page.sizes, page.text.split("\n"), strict=False):
                sizes[size] += len(text)
        return max(sizes, key=sizes.__getitem__, default=0.0)

    def _whole_lines(self, key: str, number: int) -> Iterator[Landmark]:
        text, starts = self._keys[number]
        end = 0
        while key and (start := text.find(key, end)) >= 0:
            end, index = start + len(key), bisect_right(starts, start) - 1
            if NUMBERING.fullmatch(text, starts[index], start):
                line = self.pages[number].line(index, key)
                is_labelled = LABEL.fullmatch(key) and not text[end : end + 1].isdecimal() and self._is_larger(line)
                if is_labelled or TRAILER.fullmatch(text, end, starts[bisect_left(starts, end)]):
                    yield line

    def _is_larger(self, line: Landmark) -> bool:
        return line.size > PROMINENT * self.body_size

    def _is_listed(self, line: Landmark, number: int) -> bool:
        """On a contents page, only the one largest line is a heading."""
        return number in self._contents_pages and sum(size >= line.size for size in self.pages[number].sizes) > 1

    @cached_property
    def _contents_pages(self) -> range:
        return contents_pages(list(self.pages.values()))

    @cached_property
    def contents(self) -> dict[int, list[Row]]:
        return find_contents(list(self.pages.values()))

    def _is_running_head(self, key: str, line: Landmark, number: int) -> bool:
        """It is, if a page just before has it too; or just after, in small type."""
        if not self.pages[number].is_in_margin(line):
            return False
        if line.size < self.body_size / PROMINENT or any(self._whole_lines(key, number - 1)):
            return True
        twins = (twin for page in (number - 2, number + 1, number + 2) for twin in self._whole_lines(key, page))
        return any(abs(twin.top - line.top) < line.size and twin.size == line.size for twin in twins)
