"""Divides a PDF's pages into the parts that are read."""

from collections.abc import Collection
from itertools import groupby

# Fixed, so that the result is the same on any number of cores.
PAGES_IN_PART = 64
# A sample is made of stretches of this many pages, so that running heads and page numbers show how they go on.
STRETCH = 8
OPENING_STRETCHES = 4  # which hold the title and the contents
SPREAD_STRETCHES = 8
NEIGHBOURS = 16  # pages on each side of one that is wanted


def parts_to_read(page_count: int, wanted: Collection[int] | None = None) -> list[range]:
    """All pages; or, where that halves the work, those around the `wanted` ones and a sample of the rest."""
    every_page = range(1, page_count + 1)
    chosen = _stretches(page_count, wanted) if wanted is not None else None
    if chosen is None or 2 * STRETCH * len(chosen) > page_count:
        return _in_parts(every_page)
    runs = [[stretch for _, stretch in run] for _, run in groupby(enumerate(chosen), lambda pair: pair[1] - pair[0])]
    return [part for run in runs for part in _in_parts(every_page[run[0] * STRETCH : (run[-1] + 1) * STRETCH])]


def _stretches(page_count: int, wanted: Collection[int]) -> list[int]:
    last = (page_count - 1) // STRETCH
    chosen = {*range(OPENING_STRETCHES), *(last * step // SPREAD_STRETCHES for step in range(SPREAD_STRETCHES + 1))}
    for page in wanted:
        chosen.update(range((page - 1 - NEIGHBOURS) // STRETCH, (page - 1 + NEIGHBOURS) // STRETCH + 1))
    return sorted(stretch for stretch in chosen if 0 <= stretch <= last)


def _in_parts(pages: range) -> list[range]:
    return [pages[start : start + PAGES_IN_PART] for start in range(0, len(pages), PAGES_IN_PART)]
