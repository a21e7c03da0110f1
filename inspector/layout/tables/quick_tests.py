"""Cheap looks at a page that spare ordinary pages the search for tables."""

import re
from bisect import bisect
from itertools import chain, pairwise
from operator import attrgetter

from inspector.layout.tables.cell_text import is_typewritten
from inspector.model.page import Line

# In points: the tops of lines this close are in one row.
LEVEL = 7.0
# In points: the most that wrapped lines and headings put between two rows of several cells.
WIDEST_INTERVAL = 130.0
# A typed report, unlike a listing in a book, is all in the typewriter's font.
TYPED_SHARE = 0.9
TYPED_COLUMNS = re.compile(r"\S  +[-$(]?\d[\d.,%)]* +[-$(]?\d")
TOP = attrgetter("y0")


def neighbours(lines: list[Line]) -> list[tuple[Line, Line]]:
    """Lines that stand side by side, from the top down. A bullet and its text do not count."""
    return [
        (one, other)
        for one, other in pairwise(sorted(lines, key=TOP))
        if other.y0 - one.y0 < LEVEL and one.text.rstrip() != "•" != other.text.rstrip()
    ]


def has_rows(pairs: list[tuple[Line, Line]]) -> bool:
    """Whether the neighbours are in more than one row."""
    return len(pairs) > 1 and pairs[-1][0].y0 - pairs[0][0].y0 > LEVEL


def opens_with_row(pairs: list[tuple[Line, Line]], lines: list[Line]) -> bool:
    """Whether three lines or more stand side by side at the very top, as a table's last row may."""
    return len(pairs) > 1 and pairs[0][0] is min(lines, key=TOP)


def busy_stretches(lines: list[Line]) -> list[list[Line]]:
    """The parts of the page where rows of several lines follow each other, listings aside."""
    groups: list[list[tuple[Line, Line]]] = []
    for pair in neighbours(lines):
        if not groups or pair[0].y0 - groups[-1][-1][0].y0 > WIDEST_INTERVAL:
            groups.append([])
        groups[-1].append(pair)
    groups = [pairs for pairs in groups if has_rows(pairs) and not all(map(is_typewritten, chain(*pairs)))]
    ordered = sorted(lines, key=TOP) if groups else []
    bounds = [(pairs[0][0].y0 - WIDEST_INTERVAL / 2, pairs[-1][0].y0 + WIDEST_INTERVAL / 2) for pairs in groups]
    return [ordered[bisect(ordered, top, key=TOP) : bisect(ordered, bottom, key=TOP)] for top, bottom in bounds]


def is_typed_report(lines: list[Line], body_size: float) -> bool:
    """Whether the page is typewritten in the size of the body, with figures spaced out into columns."""
    if not is_typewritten(lines[len(lines) // 2]):
        return False
    typed = [line for line in lines if is_typewritten(line) and line.main.size >= body_size - 0.25]
    return len(typed) >= TYPED_SHARE * len(lines) and 4 * sum(bool(TYPED_COLUMNS.search(x.text)) for x in typed) > len(
        typed
    )
