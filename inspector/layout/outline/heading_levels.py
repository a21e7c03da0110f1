"""Gives each heading its level, from the bookmarks where they speak, and else from its number and its size."""

from collections import Counter, defaultdict

from inspector.layout.blocks.draft_block import DraftBlock
from inspector.text.divisions import DIVISION, PART, SECTION_NUMBER

DEEPEST = 6
# In a document no longer than this, the title is the one top heading. In a book, the chapters are.
LONGEST_ARTICLE = 16
TITLE_PAGES = 2
# OCR scatters one size of heading by about this factor.
SIZE_NOISE = 1.06
# How deep a number puts a heading: Part II, then Chapter 3 or plain 3, and one more for each dot.
UNNUMBERED, PART_DEPTH, CHAPTER_DEPTH = 0, 1, 2

Rank = tuple[float, int, bool]  # minus the size, the depth, not bold: sorts from the highest heading to the lowest


def set_levels(headings: list[DraftBlock], page_count: int) -> None:
    depths = [_depth(heading.text) for heading in headings]
    ranks = _ranks(headings, depths)
    confirmed: defaultdict[Rank, Counter[int]] = defaultdict(Counter)
    for heading, rank in zip(headings, ranks, strict=True):
        if heading.level:
            confirmed[rank][heading.level] += 1
    is_article = page_count <= LONGEST_ARTICLE and not confirmed and not any(DIVISION.match(h.text) for h in headings)
    regular = set(ranks) if is_article else _regular_ranks(headings, ranks, depths)
    levels: dict[Rank, int] = {}
    level = 0
    for rank in sorted(set(ranks)):
        if rank in confirmed:
            level = levels[rank] = confirmed[rank].most_common(1)[0][0]
        else:
            levels[rank] = min(level + 1, DEEPEST)
            if rank in regular and (level or not confirmed):
                level = levels[rank]
    parents: list[tuple[int, int]] = []  # of each open section, the level by its rank and the level that it got
    for heading, rank in zip(headings, ranks, strict=True):
        while parents and parents[-1][0] >= levels[rank]:
            parents.pop()
        heading.level = heading.level or (
            min(parents[-1][1] + 1, DEEPEST) if parents and rank not in confirmed else levels[rank]
        )
        parents.append((levels[rank], heading.level))


def _regular_ranks(headings: list[DraftBlock], ranks: list[Rank], depths: list[int]) -> set[Rank]:
    """A look that the book uses once, or only in its front matter, takes no level away from the others."""
    first_chapter = next((h.page for h, depth in zip(headings, depths, strict=True) if depth == CHAPTER_DEPTH), 0)
    is_early = 4 * first_chapter < max([heading.page for heading in headings], default=0)
    start = max(first_chapter * is_early, TITLE_PAGES + 1)
    counts = Counter(rank for heading, rank in zip(headings, ranks, strict=True) if heading.page >= start)
    return {rank for rank in ranks if counts[rank] > 1 or rank[1] != UNNUMBERED}


def _ranks(headings: list[DraftBlock], depths: list[int]) -> list[Rank]:
    """By size, then by depth of number. An unnumbered heading ranks with the highest numbered one of its size."""
    sizes = _even_sizes([heading.look[0] for heading in headings])
    sizes_at: defaultdict[int, Counter[float]] = defaultdict(Counter)
    depths_at: defaultdict[float, set[int]] = defaultdict(set)
    for size, depth in zip(sizes, depths, strict=True):
        if depth > PART_DEPTH:
            sizes_at[depth][size] += 1
            depths_at[size].add(depth)
    chapter_size = max(sizes_at[CHAPTER_DEPTH], default=0.0)
    ranks = []
    for heading, size, depth in zip(headings, sizes, depths, strict=True):
        if depth > CHAPTER_DEPTH:  # a dotted number says more than a size
            size = sizes_at[depth].most_common(1)[0][0]
        elif depth == UNNUMBERED or (depth == PART_DEPTH and size < chapter_size):
            depth = min(depths_at[size], default=UNNUMBERED)
        ranks.append((-size, depth, depth == UNNUMBERED and not heading.is_bold))
    return ranks


def _even_sizes(sizes: list[float]) -> list[float]:
    even: dict[float, float] = {}
    top = float("inf")
    for size in sorted(set(sizes), reverse=True):
        top = even[size] = top if size * SIZE_NOISE > top else size
    return [even[size] for size in sizes]


def _depth(text: str) -> int:
    if division := DIVISION.match(text):
        return PART_DEPTH if PART.match(division[0]) else CHAPTER_DEPTH
    if number := SECTION_NUMBER.match(text):
        return CHAPTER_DEPTH + (number["decimal"].count(".") if number["decimal"] else bool(number["lesser"]))
    return UNNUMBERED
