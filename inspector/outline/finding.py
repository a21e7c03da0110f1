"""Finds where a title stands as a heading."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from inspector.outline.contents import Row, find_contents, looks_like_contents
from inspector.outline.landmarks import Mark, PageMarks, key_of

# Matched on keys, which are in lower case and have no spaces.
NUMBERING = re.compile(
    r"(?:[\d.]*+第[\d一二三四五六七八九十百零〇]+(?:部分|[章节節篇部卷回编編讲講课課])"
    r"|[\d.]*+(?:chapter|part|appendix|section|book|kapitel|chapitre|附录|附錄|付録)(?:\d+|[ivxlc]+|[a-z])?"
    r"|[a-z]?[\d.]+|[(]?[一二三四五六七八九十]+[、)]|[ivxlc]+\.|§\d*)?[.:、)\-–—]*"
)
TITLE_NUMBER = re.compile(
    r"\s*(?:第\s*[\d一二三四五六七八九十百零〇]+\s*(?:部分|[章节節篇部卷回编編讲講课課])"
    r"|(?i:chapter|part|appendix|section|附录|附錄|付録)\s*(?:\d+|[IVXLC]+|[A-Z])\b"
    r"|[A-Z]?[\d.]*\d\b|[IVXLC]+\.|[A-Z]\.(?=\s)|[一二三四五六七八九十]+、)[\s.:：、\-–—]*"
)
# What may follow a heading on its line: a stop, or a footnote's mark.
TRAILER = re.compile(r"[.:*†\d]{0,2}")
# Larger than the body by this factor, text is a heading.
PROMINENT = 1.08
PAGES_SAMPLED_FOR_BODY_SIZE = 40


class Heading(NamedTuple):
    page: int
    top: float
    size: float
    is_prominent: bool


def title_key(title: str) -> str:
    """Without its number, which bookmarks and pages give differently or not at all."""
    number = TITLE_NUMBER.match(title)
    return key_of(title[number.end() :] if number else title).strip(".:") or key_of(title)


class Finder:
    def __init__(self, pages: list[PageMarks], unread: Collection[int]) -> None:
        self.pages = {page.number: page for page in pages if page.number not in unread}
        self.last_page = len(pages)
        self._keys: dict[int, tuple[str, str]] = {}

    def mentions(self, key: str, number: int) -> bool:
        return number in self.pages and key in self._key(number)[1]

    def headings(self, key: str, number: int) -> list[Heading]:
        """The places on a page where the title fills its lines, and is no running head or contents entry."""
        found = []
        for mark in self._whole_lines(key, number):
            is_larger = mark.size > PROMINENT * self.body_size
            if not self._is_listed(mark, number) and (is_larger or not self._is_running_head(key, mark, number)):
                found.append(Heading(number, mark.top, mark.size, is_larger or mark.is_bold))
        return found

    @cached_property
    def body_size(self) -> float:
        sizes: Counter[float] = Counter()
        for page in list(self.pages.values())[:: len(self.pages) // PAGES_SAMPLED_FOR_BODY_SIZE + 1]:
            for size, text in zip(page.figures[3::5], page.text.split("\n"), strict=False):
                sizes[size] += len(text)
        return max(sizes, key=sizes.__getitem__, default=0.0)

    def _key(self, number: int) -> tuple[str, str]:
        """With and without its line ends."""
        if number not in self._keys:
            lines = key_of(self.pages[number].text)
            self._keys[number] = lines, lines.replace("\n", "")
        return self._keys[number]

    def _whole_lines(self, key: str, number: int) -> Iterator[Mark]:
        if not key or not self.mentions(key, number):
            return
        text, joined = self._key(number)
        lines = text.split("\n")
        index = line_start = 0
        start = joined.find(key)
        while start >= 0:
            while line_start + len(lines[index]) <= start:
                line_start, index = line_start + len(lines[index]), index + 1
            last, line_end = index, line_start + len(lines[index])
            while line_end < start + len(key):
                last += 1
                line_end += len(lines[last])
            if NUMBERING.fullmatch(joined, line_start, start) and TRAILER.fullmatch(joined, start + len(key), line_end):
                yield self.pages[number].mark(index, lines[index])
            start = joined.find(key, start + len(key))

    def _is_listed(self, mark: Mark, number: int) -> bool:
        """On a contents page, only the one largest line is a heading."""
        page = self.pages[number]
        is_largest = sum(size >= mark.size for size in page.figures[3::5]) == 1
        return not is_largest and looks_like_contents(page) and number in self.contents

    @cached_property
    def contents(self) -> dict[int, list[Row]]:
        return find_contents(list(self.pages.values()))

    def _is_running_head(self, key: str, mark: Mark, number: int) -> bool:
        """It is, if a page just before has it too; or just after, in small type."""
        if not self.pages[number].is_in_margin(mark):
            return False
        if mark.size < self.body_size / PROMINENT or any(self._whole_lines(key, number - 1)):
            return True
        twins = (twin for page in (number - 2, number + 1, number + 2) for twin in self._whole_lines(key, page))
        return any(abs(twin.top - mark.top) < mark.size and twin.size == mark.size for twin in twins)
