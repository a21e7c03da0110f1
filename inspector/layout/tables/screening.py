"""Cheap looks at a page that spare ordinary pages the search for tables."""

import re
from itertools import pairwise

from inspector.layout.tables.pieces import is_typewritten
from inspector.model.page import Line

# In points: the tops of lines this close are in one row.
LEVEL = 7.0
# A typed report, unlike a listing in a book, is all in the typewriter's font.
TYPED_SHARE = 0.9
TYPED_COLUMNS = re.compile(r"\S  +[-$(]?\d[\d.,%)]* +[-$(]?\d")


def has_rows(lines: list[Line], least: int) -> bool:
    """Whether at least `least` lines have another beside them."""
    tops = sorted([line.y0 for line in lines])
    return sum([lower - upper < LEVEL for upper, lower in pairwise(tops)]) >= least


def is_typed_report(lines: list[Line], body_size: float) -> bool:
    """Whether the page is typewritten in the size of the body, with figures spaced out into columns."""
    if not is_typewritten(lines[len(lines) // 2]):
        return False
    typed = [line for line in lines if is_typewritten(line) and line.main.size >= body_size - 0.25]
    return len(typed) >= TYPED_SHARE * len(lines) and 4 * sum(bool(TYPED_COLUMNS.search(x.text)) for x in typed) > len(
        typed
    )
