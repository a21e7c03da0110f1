"""Cuts a chapter into chunks of about one size, at the most natural breaks that allow it."""

from collections.abc import Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple

from inspector.document.chunk_units import (
    FIGURE_FOLDER,
    PAGE_ANCHOR,
    Break,
    ChunkUnit,
    by_page,
    fit_tables,
    join_units,
    units_of,
)
from inspector.document.markdown import to_markdown
from inspector.document.model import Block, Kind
from inspector.text.match_keys import title_key

LEEWAY = 0.25
# Worse than breaking at a sentence or a comma, and better than breaking within a clause.
COST_OF_A_SHORT_CHUNK = 100
SECTION_SEPARATOR = " > "


class Chunk(NamedTuple):
    text: str  # Markdown, with page anchors
    start_page: int | None
    end_page: int | None
    section: str
    blocks: list[Block]


def cut_chunks(blocks: list[Block], chapter_title: str, target: int) -> list[Chunk]:
    least, most = round(target * (1 - LEEWAY)), round(target * (1 + LEEWAY))
    blocks = fit_tables(by_page(blocks), most)
    # A block no longer than the leeway fits whole into any chunk that is still too short.
    units = list(units_of(blocks, most - least))
    sections = list(_sections(blocks, chapter_title))
    chunks = []
    for start, end in pairwise(_best_breaks(units, least, target, most)):
        parts = join_units(blocks, units[start:end])
        body = next((p.block for p in units[start:end] if blocks[p.block].kind is not Kind.HEADING), units[start].block)
        chunks.append(Chunk(to_markdown(parts, FIGURE_FOLDER), *page_span(parts), sections[body], parts))
    return chunks


def page_span(blocks: list[Block]) -> tuple[int | None, int | None]:
    pages = [page for block in blocks for page in (block.page, block.last_page) if page is not None]
    return min(pages, default=None), max(pages, default=None)


def _best_breaks(units: list[ChunkUnit], least: int, target: int, most: int) -> list[int]:
    """The cheapest way through the chapter, so that no early choice leaves a stub at its end."""
    ends = [0, *accumulate(unit.size for unit in units)]
    # Sizes count anchors and markup, and the words alone should reach the least.
    enough = least + (target - least) // 4
    costs, previous = [0.0], [0]
    for end in range(1, len(units) + 1):
        best, best_start = float("inf"), end - 1
        for start in range(end - 1, -1, -1):
            if ends[end] - ends[start] > most and start < end - 1:
                break
            unit = units[start]
            size = ends[end] - ends[start] + unit.opening
            if size > most and start < end - 1:
                continue
            cost = costs[start] + (unit.cost if start else Break.PARAGRAPH) + ((size - target) / (most - target)) ** 2
            if size < enough:
                cost += COST_OF_A_SHORT_CHUNK if size < least + PAGE_ANCHOR else Break.SENTENCE
            if cost < best:
                best, best_start = cost, start
        costs.append(best)
        previous.append(best_start)
    breaks = [len(units)]
    while breaks[-1]:
        breaks.append(previous[breaks[-1]])
    return breaks[::-1]


def _sections(blocks: list[Block], chapter_title: str) -> Iterator[str]:
    """For each block, the chapter's title and the headings that it stands under."""
    open_headings: list[Block] = []
    path, key, is_opening = chapter_title, title_key(chapter_title), True
    for block in blocks:
        if block.kind is not Kind.HEADING:
            is_opening = False
        elif is_opening and (title_key(block.text) in key or title_key(block.text).endswith(key)):
            open_headings, path = [], chapter_title
        else:
            open_headings = [*(heading for heading in open_headings if heading.level < block.level), block]
            path = SECTION_SEPARATOR.join([chapter_title, *(heading.text for heading in open_headings)])
        yield path
