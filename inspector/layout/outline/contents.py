"""Reads a book's printed table of contents."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, takewhile

from inspector.layout.outline.landmarks import Landmark, PageLandmarks, key_of, rows_of
from inspector.text.characters import close_up, normalize_characters
from inspector.text.numerals import from_roman

CONTENTS_HEADING = re.compile(
    r"^((table|brief|detailed)(of)?)?contents$|^(目录|目錄|目次|总目录|목차|차례|inhalt(sverzeichnis)?|sommaire"
    r"|tabledesmatières|índice|indice|содержание|оглавление)(contents)?$",
    re.MULTILINE,
)
OTHER_LIST = re.compile(
    r"listof|(figures|tables|illustrations)$|(插图|插圖|表格|图表|圖表|图|圖|表|源代码)(目录|目錄|目次|索引|清单)"
)
LEADERS = " .·…‥．・_-–—/⋯\ufffd\x08\t\u2006\u3000\xa0"
PAGE_AT_END = re.compile(
    r"(?:,? (?:p\.|page) ?|第 ?|^|(?<=[^\dA-Za-z.,])|(?<=[. ]\.))[(（]?"
    r"(\d{1,4}|[ivxlc]{1,7}|[IVXLC]{1,7}(?=$))(?:[)）]| ?[页頁])?\s*$"
)
SECTION_NUMBER = re.compile(r"\d+(\.\d+)+")
LINE_WITH_PAGE = re.compile(r"\n(?:(?<=\d\n)|(?<=\d[ )）]\n))")
NUMBER_AT_END = re.compile(r"(?<![\d.,])(\d{1,4})[ )）页頁]?$", re.MULTILINE)
PAGE_FIRST = re.compile(r"(\d{1,4})\s+(.+)")
LEADER_RUN = re.compile(r"[.·…\ufffd] ?[.·…\ufffd] ?[.·…\ufffd]")
# Contents stand among the first pages, or, as in French books, the last.
FRONT_PAGES, BACK_PAGES = 30, 6
LEAST_ENTRIES = 3
ROWS_ABOVE_HEADING = 12
# The first of two columns ends within this share of the width from the middle.
MIDDLE = 0.12
# Of a page's rows, for it to go on with the contents.
LEAST_NUMBERED_SHARE = 0.4


@dataclass
class Row:
    title: str
    printed_page: str  # empty for a part's title, or for the first line of a wrapped one
    indent: float  # from the right edge of the list, since the margins of facing pages differ
    size: float


def find_contents(pages: list[PageLandmarks]) -> dict[int, list[Row]]:
    """The rows of each page of the first table of contents."""
    found: dict[int, list[Row]] = {}
    for place in range(_opening(pages), len(pages)):
        page = pages[place]
        rows = _with_pages_first(list(_rows(page, pages[max(0, place - 2) : place] + pages[place + 1 : place + 3])))
        numbered = sum(bool(row.printed_page) for row in rows)
        if found and (numbered < max(2, LEAST_NUMBERED_SHARE * len(rows)) or page.number - 1 not in found):
            break
        for index, row in enumerate(rows):
            if not row.printed_page and OTHER_LIST.match(key_of(row.title)):
                return found | {page.number: rows[:index]}
        found[page.number] = rows
    return found


def contents_pages(pages: list[PageLandmarks]) -> range:
    """A quick estimate, which reads no rows."""
    listing = pages[_opening(pages) :]
    going_on = takewhile(lambda page: len(LINE_WITH_PAGE.findall(page.text)) > page.text.count("\n") / 4, listing[1:])
    return range(listing[0].number, listing[0].number + 1 + len(list(going_on))) if listing else range(0)


def _opening(pages: list[PageLandmarks]) -> int:
    """The place of the first page of contents, or the end of the book."""
    places = [place for place in range(len(pages)) if not FRONT_PAGES <= place < len(pages) - BACK_PAGES]
    marked = (place for place in places if _may_open(pages[place]))
    unmarked = (place for place in places[: len(pages) // 4] if _lists_pages(pages[place], pages[-1].number))
    return next(chain(marked, unmarked), len(pages))


def _lists_pages(page: PageLandmarks, last_page: int) -> bool:
    """With neither heading nor leaders, a list must be of numbers that rise through most of the book."""
    numbers = [int(number) for number in NUMBER_AT_END.findall(page.text)]
    is_list = len(numbers) > max(LEAST_ENTRIES, page.text.count("\n") / 3)
    return is_list and _are_pages(numbers[:-1]) and last_page / 2 <= max(numbers) <= last_page  # [:-1]: a folio


def _are_pages(numbers: list[int]) -> bool:
    """They rise, but not one by one as chapter numbers do."""
    return len(numbers) >= LEAST_ENTRIES and numbers == sorted(numbers) and numbers[-1] - numbers[0] > 2 * len(numbers)


def _with_pages_first(rows: list[Row]) -> list[Row]:
    """Magazines and many Chinese books put the page before the title."""
    found = [PAGE_FIRST.fullmatch(row.title) for row in rows]
    if any(row.printed_page for row in rows) or not _are_pages([int(match[1]) for match in found if match]):
        return rows
    return [replace(row, title=m[2], printed_page=m[1]) if m else row for row, m in zip(rows, found, strict=True)]


def _may_open(page: PageLandmarks) -> bool:
    lines = page.text.split("\n")
    if CONTENTS_HEADING.search(key_of("\n".join([line for line in lines if len(line) < 30]))):
        return len(lines) > LEAST_ENTRIES
    with_leaders = sum(1 for line in lines if LEADER_RUN.search(line))
    return min(with_leaders, len(LINE_WITH_PAGE.findall(page.text + "\n"))) >= max(LEAST_ENTRIES, len(lines) / 8)


def _rows(page: PageLandmarks, neighbours: list[PageLandmarks]) -> Iterator[Row]:
    for column in _columns(_listed_lines(page, neighbours)):
        rows = rows_of(column)
        [(edge, _)] = Counter(round(row[-1].right / 2) * 2 for row in rows).most_common(1)
        for lines in rows:
            if lines[1:] and SECTION_NUMBER.fullmatch(lines[-1].text.strip()):  # in place of a page number
                lines.pop()
            text = " ".join(line.text.strip() for line in lines)
            number = _page_number(text)
            title = (text[: number.start()] if number else text).rstrip(LEADERS)
            if any(map(str.isalpha, title)):
                tidy = close_up(" ".join(normalize_characters(title).split()))
                yield Row(tidy, number[1] if number else "", lines[0].left - edge, lines[0].size)


def _listed_lines(page: PageLandmarks, neighbours: list[PageLandmarks]) -> list[Landmark]:
    """Without the page's heading, and the running head and foot that its neighbours have too."""
    rows = rows_of(page.lines())
    for index, row in enumerate(rows[:ROWS_ABOVE_HEADING]):
        texts = ["".join(line.text for line in row), *(line.text for line in row if not index)]
        if any(CONTENTS_HEADING.match(key_of(text)) for text in texts):
            rows = rows[index + 1 :]
            break
    furniture = {
        (_letters(row), round(row[0].top))
        for other in neighbours
        if (others := rows_of(other.lines()))
        for row in (others[0], others[-1])
        if other.is_in_margin(row[0])
    }
    return [line for row in rows if (_letters(row), round(row[0].top)) not in furniture for line in row]


def _letters(row: list[Landmark]) -> str:
    return re.sub(r"[\W\d]|\b[ivxlc]+\b", "", " ".join(line.text for line in row))


def _columns(lines: list[Landmark]) -> list[list[Landmark]]:
    """There are two where page numbers line up near the middle, with titles to their right."""
    if not lines:
        return []
    left, right = min(line.left for line in lines), max(line.right for line in lines)
    ends = Counter(round(line.right / 2) * 2 for line in lines if _page_number(line.text))
    for edge, count in ends.most_common():
        if count >= LEAST_ENTRIES and abs((edge - left) / (right - left + 1) - 0.5) < MIDDLE:
            beyond = [line for line in lines if line.left > edge]
            if sum(any(map(str.isalpha, line.text)) for line in beyond) >= LEAST_ENTRIES:
                return [[line for line in lines if line.left <= edge], beyond]
    return [lines]


def _page_number(text: str) -> re.Match[str] | None:
    match = PAGE_AT_END.search(text, max(0, len(text.rstrip()) - 12))
    return match if match and (match[1].isdecimal() or from_roman(match[1])) else None
