"""Reads the number that opens a heading, in any of the ways that documents count their sections."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from inspector.text.divisions import APPENDIX, CHAPTER, DIVISION, PART, SECTION
from inspector.text.numerals import COUNT, HAN_COUNT, value_of


class Scheme(IntEnum):
    """A way of counting. The first two are the divisions of a book."""

    PART = 1
    CHAPTER = 2  # and Appendix
    HAN_SECTION = 3  # 第二节
    ROMAN = 4  # II.
    WORDED = 5  # Item 2, Note 2
    HAN = 6  # 二、
    ARTICLE = 7  # 第二条
    LETTER = 8  # B.
    HAN_BRACKETED = 9  # （二）
    DECIMAL = 10  # 2, 2.1, and B.1 in an appendix
    BRACKETED = 11  # (2), 2)


class SectionNumber(NamedTuple):
    scheme: Scheme
    path: tuple[int, ...]  # 2.1 is (2, 1)
    end: int  # where the title begins
    word: str = ""  # what it is counted as, such as "item"

    @property
    def series(self) -> tuple[Scheme, str, int]:
        """Is the same for sections of one rank."""
        return self.scheme, self.word, len(self.path)

    @property
    def is_appendix(self) -> bool:
        """As B is, but not B.1."""
        return len(self.path) == 1 and self.path[0] >= FIRST_APPENDIX

    @property
    def is_bare_letter(self) -> bool:
        """With no stop after it, which may as well be the word "A"."""
        return self.is_appendix and self.scheme is Scheme.DECIMAL


# Appendix A comes after every numbered section.
FIRST_APPENDIX = 1000
_GAP = r"(?:\s+|(?=[^\x00-\x7f])|$)"
DECIMAL = re.compile(
    rf"(\d{{1,2}}|[A-Z](?=[.．] ?\d))((?:[.．] ?\d{{1,3}}(?![\d%]))*)(?:[.．、](?:{_GAP}|(?=[A-Z]))|{_GAP})"
)
WORDED = re.compile(
    r"([A-Z][A-Za-z]+ (?:[A-Z][A-Za-z]+ )?|§ ?|[A-Z](?=\d))(\d{1,3}(?:\.\d{1,2})*)[A-Z]?(?:[.:]|\s+[-–—]|\b)(?:\s+|$)"
)
SIMPLE = (
    (Scheme.HAN_SECTION, SECTION),
    (Scheme.ARTICLE, re.compile(rf"第\s*{COUNT}\s*[条條]")),
    (Scheme.HAN, re.compile(rf"{HAN_COUNT}\s*[、．.]")),
    (Scheme.HAN_BRACKETED, re.compile(rf"[（(]\s*{HAN_COUNT}\s*[)）]")),
    (Scheme.BRACKETED, re.compile(r"[（(]?\d{1,2}[)）]")),
)
LETTERED = re.compile(r"([IVX]{1,6}|[A-Z])(?:\.\s+(?![A-Z]\.)|\.?$|(?P<bare>\s+))")
LAST_COUNT = re.compile(rf"{COUNT}|(?<=\s)[\w-]+(?=\W*$)|[A-Z]$")


@lru_cache(maxsize=4096)
def section_number(text: str) -> SectionNumber | None:
    """A lone I, V or X reads as a numeral, and a letter with no stop as an appendix's."""
    if label := DIVISION.match(text):
        return _division(label)
    for scheme, pattern in SIMPLE:
        if label := pattern.match(text):
            return SectionNumber(scheme, (_count(label[0]),), label.end())
    if label := DECIMAL.match(text):
        first = int(label[1]) if label[1].isdecimal() else _appendix(label[1])
        return SectionNumber(Scheme.DECIMAL, (first, *map(int, re.findall(r"\d+", label[2]))), label.end())
    if label := LETTERED.match(text):
        if label[1].strip("IVX") == "":
            return SectionNumber(Scheme.ROMAN, (value_of(label[1]),), label.end()) if value_of(label[1]) else None
        if label["bare"]:
            return SectionNumber(Scheme.DECIMAL, (_appendix(label[1]),), label.end())
        return SectionNumber(Scheme.LETTER, (_appendix(label[1]) - FIRST_APPENDIX + 1,), label.end())
    if label := WORDED.match(text):
        return SectionNumber(Scheme.WORDED, tuple(map(int, label[2].split("."))), label.end(), label[1].strip().lower())
    return None


def _division(label: re.Match[str]) -> SectionNumber:
    text = label[0].rstrip(".")
    if APPENDIX.match(text) and not CHAPTER.match(text):
        is_lettered = text[-1].isascii() and text[-1].isalpha() and not (text[-2].isascii() and text[-2].isalpha())
        place = _appendix(text[-1].upper()) if is_lettered else FIRST_APPENDIX + _count(text) - 1
        return SectionNumber(Scheme.CHAPTER, (place,), label.end())
    return SectionNumber(Scheme.PART if PART.match(text) else Scheme.CHAPTER, (_count(text),), label.end())


def _appendix(letter: str) -> int:
    return FIRST_APPENDIX + ord(letter) - ord("A")


def _count(label: str) -> int:
    count = LAST_COUNT.search(label)
    return value_of(count[0]) if count else 0
