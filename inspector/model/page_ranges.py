"""Sets of pages as people write them: 1,5-9."""

import re
import sys
import unicodedata
from collections.abc import Collection, Iterable
from itertools import groupby

from inspector.model.errors import InspectorError, UsageError
from inspector.model.messages import Message

RANGE = re.compile(r"(\d{1,9})(?:\s*([-–—~])\s*(\d{1,9})?)?")

MOST_PAGE_RANGES = 8  # in a line for people


def parse_page_ranges(text: str) -> tuple[range, ...]:
    """`5-` runs to the last page."""
    ranges = []
    for part in re.split("[,、;]", unicodedata.normalize("NFKC", text).strip(" ,")):
        if not (match := RANGE.fullmatch(part.strip())):
            template = "cannot read the pages {text}: write them like 1,5-9"
            raise UsageError(Message.of("bad-page-ranges", template, text=repr(text)))
        first = int(match[1])
        last = int(match[3]) if match[3] else sys.maxsize - 1 if match[2] else first
        if not 1 <= first <= last:
            template = "no pages in {text}: pages count upwards from 1"
            raise UsageError(Message.of("empty-page-range", template, text=repr(part.strip())))
        ranges.append(range(first, last + 1))
    return tuple(ranges)


def format_page_ranges(pages: Iterable[int], most: int | None = None) -> str:
    """With `most`, the ranges after that many become an ellipsis."""
    parts = []
    for _, run in groupby(enumerate(sorted(set(pages))), key=lambda pair: pair[1] - pair[0]):
        first, *rest = (page for _, page in run)
        parts.append(f"{first}-{rest[-1]}" if rest else str(first))
    if most is not None and len(parts) > most:
        parts[most:] = ["…"]
    return ",".join(parts)


def wanted_pages(ranges: Collection[range] | None, page_count: int) -> Collection[int]:
    """Those of a book's pages that the ranges name, or all of them. Raises if that is none."""
    every_page = range(1, page_count + 1)
    if ranges is None:
        return every_page
    wanted = {number for pages in ranges for number in every_page[pages.start - 1 : pages.stop - 1]}
    if not wanted:
        asked = format_page_ranges(pages.start for pages in ranges)
        template = "there is no page {asked}: the last is {last}"
        raise InspectorError(Message.of("no-such-page", template, asked=asked, last=page_count))
    return wanted
