"""Running heads, page numbers and watermarks: those that extraction took out, and those that it left in."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from inspector.comparison.flat_text import FlatText
from inspector.comparison.results import Span
from inspector.comparison.tokens import folded
from inspector.document.model import Omission

NAMED = Omission.RUNNING_HEAD, Omission.RUNNING_FOOT, Omission.WATERMARK
# At the top and at the foot of a page; and in characters.
EDGE_LINES, LONGEST_LINE = 2, 160
FOLIO = re.compile(r"(?:page|p\.|seite|第)?[-\[(]?#[-\])]?(?:[页頁])?(?:(?:of|/|von|,?共)#[页頁]?)?", re.IGNORECASE)


def squeezed(text: str) -> str:
    return "".join(folded(text).split())


def wording(flat: FlatText, text: str, page: int | None) -> str:
    """What is the same on every page: the text with a sign for the page's number and for the count of pages."""
    numbers = {str(page), str(flat.side.page_count), flat.printed_pages.get(page or 0)}
    return squeezed(re.sub(r"\d+|\b[ivxlc]+\b", lambda found: "#" if found[0] in numbers else found[0], text))


def taken_out(flat: FlatText) -> dict[str, tuple[str, int | None]]:
    """Each wording, as it first reads and with that page."""
    named = [each for each in reversed(flat.furniture) if each.reason in NAMED]
    return {wording(flat, each.text, each.page): (each.text, each.page) for each in named}


def left_in(flat: FlatText, known: set[str]) -> dict[Span, str]:
    """The wording of each line at a page's edge that is `known` as furniture, is a folio, or is on most pages."""
    lines = {
        (span, page): wording(flat, flat.side.text[slice(*span)], page)
        for span, page in _edge_lines(flat)
        if span[1] - span[0] <= LONGEST_LINE
    }
    pages = defaultdict(set)
    for (_, page), words in lines.items():
        pages[words].add(page)
    repeated = {words for words, on in pages.items() if len(on) > max(1, (flat.side.page_count or 0) / 2)}
    return {
        span: words
        for (span, _), words in lines.items()
        if words in known or words in repeated or FOLIO.fullmatch(words)
    }


def _edge_lines(flat: FlatText) -> Iterator[tuple[Span, int]]:
    turns = [turn for turn in flat.side.pages if turn[0] < flat.body_end]
    for (start, page), (end, _) in pairwise([*turns, (flat.body_end, 0)]):
        lines = [found.span() for found in re.compile(".+").finditer(flat.side.text, start, end)]
        # A table's row repeats on purpose.
        yield from (
            (span, page)
            for span in lines[:EDGE_LINES] + lines[-EDGE_LINES:]
            if "\t" not in flat.side.text[slice(*span)]
        )
