"""Gives each heading its level, from the bookmarks where they speak, and else from its number and its size."""

from collections import Counter, defaultdict

from inspector.layout.headings import Look, look_of
from inspector.layout.marks import DIVISION, PART, SECTION_NUMBER
from inspector.layout.pieces import Piece

DEEPEST = 6
# In a document no longer than this, the title is the one top heading. In a book, the chapters are.
LONGEST_ARTICLE = 16
# OCR scatters one size of heading by about this factor.
SIZE_NOISE = 1.06

# How deep a number puts a heading: Part II, Chapter 3, then 3, and one more for each dot.
PART_DEPTH, CHAPTER_DEPTH, BARE_NUMBER = 1, 2, 3

Rank = tuple[float, int, bool]  # sorts from the highest heading to the lowest


def set_levels(headings: list[Piece], page_count: int) -> None:
    ranks = _ranks(headings)
    confirmed: defaultdict[Rank, Counter[int]] = defaultdict(Counter)
    for heading, rank in zip(headings, ranks, strict=True):
        if heading.level:
            confirmed[rank][heading.level] += 1
    counts = Counter(ranks)
    is_article = page_count <= LONGEST_ARTICLE and not confirmed and not any(DIVISION.match(h.text) for h in headings)
    opening = {rank for heading, rank in zip(headings, ranks, strict=True) if heading.page <= 2}
    opening -= {rank for heading, rank in zip(headings, ranks, strict=True) if heading.page > 2 or _depth(heading)}
    levels: dict[Rank, int] = {}
    level = 0
    for rank in sorted(counts):
        if rank in confirmed:
            level = levels[rank] = confirmed[rank].most_common(1)[0][0]
        else:
            levels[rank] = min(level + 1, DEEPEST)
            # A look that the book hardly uses, as on its title page, takes no level away from the others.
            is_regular = rank[1] > 0 or (counts[rank] > 1 and rank not in opening and (level > 0 or not confirmed))
            if is_regular or is_article:
                level = levels[rank]
    for heading, rank in zip(headings, ranks, strict=True):
        heading.level = heading.level or levels[rank]


def _ranks(headings: list[Piece]) -> list[Rank]:
    """By size, then by depth of number. All headings with one depth of number rank as most of them do."""
    sizes: dict[float, float] = {}
    top = float("inf")
    for size in sorted({look_of(heading)[0] for heading in headings}, reverse=True):
        top = sizes[size] = top if size * SIZE_NOISE > top else size
    looks: list[Look] = [(sizes[look_of(heading)[0]], heading.is_bold) for heading in headings]
    depths = list(map(_depth, headings))
    sizes_at: defaultdict[int, Counter[float]] = defaultdict(Counter)
    depths_at: defaultdict[float, Counter[int]] = defaultdict(Counter)
    for (size, _), depth in zip(looks, depths, strict=True):
        if depth:
            sizes_at[depth][size] += 1
            depths_at[size][depth] += 1
    ranks = []
    for (size, is_bold), depth in zip(looks, depths, strict=True):
        if depth and depth != BARE_NUMBER:
            size = sizes_at[depth].most_common(1)[0][0]
        elif not depth and size in depths_at:
            depth = min(depths_at[size], key=lambda depth: (depth == PART_DEPTH, depth))
        ranks.append((-size, depth, not depth and not is_bold))
    parts = [rank[0] for rank in ranks if rank[1] == CHAPTER_DEPTH]
    return [(min(rank[0], *parts[:1]), *rank[1:]) if rank[1] == PART_DEPTH and parts else rank for rank in ranks]


def _depth(heading: Piece) -> int:
    if division := DIVISION.match(heading.text):
        return PART_DEPTH if PART.match(division[0]) else CHAPTER_DEPTH
    number = SECTION_NUMBER.match(heading.text)
    return BARE_NUMBER + number["decimal"].count(".") if number and number["decimal"] else 0
