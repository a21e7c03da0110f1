"""Counts what some pages show of how their book is set."""

import re
from collections import Counter
from itertools import pairwise

from msgspec import Struct, field

from inspector.layout.furniture.echoes import mark_echoes
from inspector.layout.furniture.edge_rows import EdgeRow, edge_rows
from inspector.layout.furniture.watermarks import Stamp, stamps
from inspector.layout.lines.direction import split_frames
from inspector.model.page import MONOSPACE, Line, Page
from inspector.model.tags import Role, Tag

# In ems. A shorter line says nothing of margins or pitch, as it may never have wrapped.
LONG_LINE = 14
# Pages of a part whose every line is measured. More would only repeat what these say.
SAMPLED_PAGES = 24
# Fewer letters than this may have one advance by chance.
TELLING_LETTERS = 10
HANGUL_END = re.compile("[\uac00-\ud7a3] ?$")
Sheet = tuple[int, int]  # a page's width, and whether its number is odd


class Measures(Struct):
    """What some pages show. The measures of a book's parts add up."""

    page_count: int = 0
    letters: Counter[tuple[str, int, float]] = field(default_factory=Counter)  # by font, style and size
    pitches: Counter[tuple[float, float]] = field(default_factory=Counter)  # by size and step to the next line
    lefts: Counter[tuple[Sheet, int]] = field(default_factory=Counter)
    rights: Counter[tuple[Sheet, int]] = field(default_factory=Counter)
    advances: set[tuple[str, float, int]] = field(default_factory=set)  # font, ems a letter, letters
    flush: Counter[bool] = field(default_factory=Counter)
    stamps: Counter[Stamp] = field(default_factory=Counter)
    edges: list[EdgeRow] = []
    tags: dict[int, list[Tag]] = {}  # those of headings and list items, by page
    sheets: Counter[tuple[int, int]] = field(default_factory=Counter)  # pages by width and height
    sampled_pages: int = 0
    spaced_korean: int = 0  # long lines that end in Hangul and a space


def sheet_of(page: Page) -> Sheet:
    return round(page.width), page.number % 2


def measure(pages: list[Page]) -> Measures:
    measures = Measures(len(pages))
    stride = len(pages) // SAMPLED_PAGES | 1  # odd, to see both left and right pages
    for index, page in enumerate(pages):
        frames = split_frames(page)
        for frame in frames:
            measures.stamps.update(stamps(frame, page.lines))
        measures.edges += edge_rows(frames)
        measures.sheets[round(page.width), round(page.height)] += 1
        if tags := [tag for tag in page.tags if tag.role in (Role.HEADING, Role.LIST_ITEM)]:
            measures.tags[page.number] = tags
        if frames and index % stride == 0:
            measures.sampled_pages += 1
            lines = [line for line in frames[0].page.lines if line.main.size > 0]
            _measure_fonts(lines, measures)
            _measure_wrapping(lines, sheet_of(frames[0].page), measures)
    mark_echoes(measures.edges, pages)
    return measures


def add_up(parts: list[Measures]) -> Measures:
    book = Measures()
    for part in parts:
        book.page_count += part.page_count
        book.spaced_korean += part.spaced_korean
        book.sampled_pages += part.sampled_pages
        book.edges += part.edges
        for name in "letters", "pitches", "lefts", "rights", "advances", "flush", "stamps", "tags", "sheets":
            getattr(book, name).update(getattr(part, name))
    return book


def _measure_fonts(lines: list[Line], measures: Measures) -> None:
    for line in lines:
        span, text = line.main, line.main.text.rstrip()
        measures.letters[span.font, span.style, round(span.size, 1)] += round((line.x1 - line.x0) / span.size)
        if len(text) > TELLING_LETTERS and text[2:6].isalpha() and span.font and span.alpha:  # no leaders, and no OCR
            measures.advances.add((span.font, round((span.x1 - span.x0) / span.size / len(text), 2), len(text)))


def _measure_wrapping(lines: list[Line], sheet: Sheet, measures: Measures) -> None:
    long = [line for line in lines if line.x1 - line.x0 > LONG_LINE * line.main.size]
    measures.lefts.update([(sheet, round(line.x0)) for line in long])
    measures.rights.update([(sheet, round(line.x1)) for line in long])
    measures.flush.update(
        [abs(a.x1 - b.x1) < 1 for a, b in pairwise(long) if a.y0 != b.y0 and not a.main.style & MONOSPACE]
    )
    measures.spaced_korean += sum([line.text[-1] == " " and bool(HANGUL_END.search(line.text[-2:])) for line in long])
    measures.pitches.update(
        (round(a.main.size), round(2 * (b.main.baseline - a.main.baseline)) / 2)
        for a, b in pairwise(lines)
        if a.x1 - a.x0 > LONG_LINE * a.main.size and b.x0 < a.x1 and a.text[-1] not in ".。:："
    )
