"""Finds the numbers in a page's outermost rows that may be its page number."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from inspector.layout.furniture.edge_rows import EdgePart, EdgeRow
from inspector.layout.furniture.wording import BEFORE_NUMBER, DATE
from inspector.text.numerals import ROMAN, from_roman

_VALUE = rf"(?P<value>\d{{1,5}}|{ROMAN})"
_TOTAL = r"(?P<total>\s*(?:/|of|von|de|sur|из|[,/]?\s*共)\s*\d+\s*[页頁]?)?"
_ORNAMENT = r"[-–—−·•|~<>\[\]()★☆◆◇♦❖●○■□\s]*"
WORDED = re.compile(
    rf"(?:共\s*\d+\s*[页頁]\W*)?(?:\b(?:page|pg?\.|seite|p[aá]gina|стр\.|страница)\s*:?|第(?=\s*\w+\s*[页頁]))\s*{_VALUE}"
    rf"(?![a-z\d])\s*[页頁]?{_TOTAL}",
    re.IGNORECASE,
)
# An appendix's letter, a chapter's number, or the number that a journal gives an article, as in 054302-3.
_PREFIX = r"(?P<prefix>(?-i:[A-Z]{1,2}|\d{1,2}|\d{5,6})[-–])?"
BARE = re.compile(
    rf"(?P<opening>{_ORNAMENT}){_PREFIX}{_VALUE}{_TOTAL}\s*[页頁]?{_ORNAMENT}",
    re.IGNORECASE,
)
OPENS = re.compile(rf"{_VALUE}{_TOTAL}(?P<sign>\s*[|•·–—]\s*| [-/] )?(?(sign)| )(?=\S)")
CLOSES = re.compile(rf"(?:(?P<sign>[|•·–—]\s*| [-/] )| ){_VALUE}{_TOTAL}(?: ?[-–—])?$")
# In characters: the end of a part in which CLOSES is looked for.
CLOSING = 18
# In ems. A number this near to other words may belong to them, as a footnote's or a list's does.
NEAR = 3


class Form(IntEnum):
    """How plainly a number says that it is the page's. The value is its weight as evidence."""

    TITLED = 0  # it opens or closes words that may be a title, as in "Weekly report 3"
    JOINED = 1  # it opens or closes other words
    BARE = 2
    EXPLICIT = 3  # "Page 7", "7 / 16" or "- 7 -"


class Series(NamedTuple):
    numerals: str  # 1, i or I
    prefix: str  # as in A-7
    offset: int  # from the physical page


class Sighting(NamedTuple):
    row: EdgeRow
    part: EdgePart
    series: Series
    form: Form
    rest: str  # of the part's text
    is_left: bool

    @property
    def value(self) -> int:
        return self.row.page + self.series.offset


def sightings(row: EdgeRow) -> Iterator[Sighting]:
    for index, part in enumerate(row.parts):
        before = row.parts[index - 1].text if index else ""
        for match, form in _numbers(row, index):
            digits, prefix = match["value"], match.groupdict().get("prefix") or ""
            value = int(digits) if digits.isdecimal() else from_roman(digits)
            is_labelled = match.re is not WORDED and BEFORE_NUMBER.search(part.text[: match.start("value")] or before)
            if value and not is_labelled:
                series = Series(
                    "1" if digits.isdecimal() else "i" if digits.islower() else "I", prefix, value - row.page
                )
                rest = part.text[: match.start()] + part.text[match.end() :]
                is_left = not match.start() if rest else part.left + part.right < 2 * row.middle
                yield Sighting(row, part, series, form, rest, is_left)
                # Some typesetters draw a folio's digits from right to left. Only its neighbours can show that.
                if digits == part.text and digits.isdecimal() and digits != digits[::-1] and not row.rank:
                    yield Sighting(row, part, Series("1", "", int(digits[::-1]) - row.page), Form.JOINED, "", is_left)


def _numbers(row: EdgeRow, index: int) -> Iterator[tuple[re.Match[str], Form]]:
    text = row.parts[index].text
    if bare := BARE.fullmatch(text):
        if bare["total"] and "(" in bare["opening"]:  # as after the title of a slide or a table
            return
        if bare["total"] or set(bare["opening"]) & set("-–—−"):
            yield bare, Form.EXPLICIT
        elif not row.rank or bare["opening"].strip() not in ("(", "["):  # further in, that numbers an equation
            yield bare, Form.BARE if row.is_apart and not _has_neighbour(row, index) else Form.JOINED
    elif not (row.is_apart or (row.is_small and not row.rank)):
        return
    elif worded := WORDED.search(text):
        yield worded, Form.EXPLICIT if worded["total"] or len(worded[0]) == len(text) else Form.JOINED
    elif text[-1:] not in (".", "。") or row.side[1]:  # at the foot, a sentence is a footnote
        for match in OPENS.match(text), CLOSES.search(text, max(0, len(text) - CLOSING)):
            if not match or _is_in_date(match):
                continue
            has_words = text.count(" ") > 1 or not text.isascii()  # and not one, as in "Question 3"
            # A docket's number closes its line, and is ahead of the count of sheets.
            is_ahead = match.re is CLOSES and match["value"].isdecimal() and int(match["value"]) > row.page
            is_small_print = row.is_small or row.is_noisy or not row.side[1]
            if match["sign"] or match["total"] or (has_words and is_small_print and not is_ahead):
                yield match, Form.JOINED
            elif has_words:
                yield match, Form.TITLED


def _has_neighbour(row: EdgeRow, index: int) -> bool:
    part, reach = row.parts[index], NEAR * row.size
    return any(
        other is not part
        and other.left < other.right
        and part.left - reach < other.right
        and other.left < part.right + reach
        for other in row.parts
    )


def _is_in_date(number: re.Match[str]) -> bool:
    return any(date.start() <= number.start("value") < date.end() for date in DATE.finditer(number.string))
