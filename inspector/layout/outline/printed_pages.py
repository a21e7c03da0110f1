"""Works out the printed page numbers from the numbers in the margins."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from inspector.layout.outline.landmarks import PageLandmarks
from inspector.text.numerals import from_roman, to_roman

# A number that begins or ends a line: "12", "- 12 -", "12 / 90", "第 12 页", "Page 12 of 90", "12 | Title".
NUMBER = r"(\d{1,5}|[ivxlc]{1,8}|[IVXLC]{1,8})"
OPENS = re.compile(rf"\W*(?:第|[Pp]age)?\s*{NUMBER}(?![.,]?[\dA-Za-z])")
CLOSES = re.compile(rf"(?<![\dA-Za-z./]){NUMBER}\s*[页頁]?\s*(?:(?:/|of|,?\s*共)\s*\d+\s*[页頁]?)?\W*$")
CLOSING_CHARACTERS = 24
# Folios stand in the first or last two rows: this share of the page's height from its outermost line.
EDGE = 0.025
# Numbers that keep step with the pages this often are no coincidence.
LEAST_PAGES = 3
# Blank pages, plates and chapter openings carry no folio.
LONGEST_GAP = 8

Series = tuple[str, int]  # the kind of numeral, and what is added to the physical page


def infer_printed_pages(pages: list[PageLandmarks]) -> dict[int, str]:
    sightings: dict[Series, list[int]] = defaultdict(list)
    for page in pages:
        for kind, value in set(_numbers(page)):
            sightings[kind, value - page.number].append(page.number)
    runs = [(series, run) for series, numbers in sightings.items() for run in _runs(numbers)]
    runs = [(series, run) for series, run in runs if len(run) >= min(LEAST_PAGES, max(2, len(pages) - 1))]
    runs.sort(key=lambda found: (-len(found[1]), found))
    series_of: dict[int, Series] = {}
    for series, run in runs:
        if sum(number in series_of for number in run) <= len(run) // 4:
            series_of = dict.fromkeys(range(run[0], run[-1] + 1), series) | series_of
    for series, run in runs:
        if series_of.get(run[0]) == series:  # the page that opens a run often shows no number
            for number in range(max(1, 1 - series[1], run[0] - 2), run[0]):
                series_of.setdefault(number, series)
    return {number: _written(kind, number + offset) for number, (kind, offset) in sorted(series_of.items())}


def _numbers(page: PageLandmarks) -> Iterator[tuple[str, int]]:
    if not (tops := page.tops):
        return
    head, foot = min(tops) + EDGE * page.height, max(tops) - EDGE * page.height
    for text in [text for text, top in zip(page.text.split("\n"), tops, strict=True) if not head < top < foot]:
        for match in OPENS.match(text), CLOSES.search(text, max(0, len(text) - CLOSING_CHARACTERS)):
            if match and match[1].isdecimal():
                yield "arabic", int(match[1])
            elif match and (value := from_roman(match[1])):
                yield "roman" if match[1].islower() else "ROMAN", value


def _runs(numbers: list[int]) -> list[list[int]]:
    runs = [numbers[:1]]
    for before, number in pairwise(numbers):
        if number - before > LONGEST_GAP:
            runs.append([])
        runs[-1].append(number)
    return runs


def _written(kind: str, value: int) -> str:
    return str(value) if kind == "arabic" else to_roman(value) if kind == "roman" else to_roman(value).upper()
