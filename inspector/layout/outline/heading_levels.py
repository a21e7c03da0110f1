"""Gives each heading its level, from the bookmarks where they speak, and else from its rank."""

from collections import Counter, defaultdict
from itertools import accumulate

from inspector.layout.blocks.draft_block import DraftBlock
from inspector.layout.outline.heading_ranks import TOP, UNNUMBERED, Rank, rank_headings
from inspector.text.divisions import CHAPTER, PART, is_back_matter, is_named_section
from inspector.text.section_numbers import section_number

DEEPEST = 6
# In a document no longer than this, the title is the one top heading. In a book, the chapters are.
LONGEST_ARTICLE = 16
TITLE_PAGES = 2


def set_levels(headings: list[DraftBlock], page_count: int) -> None:
    ranks = rank_headings(headings)
    confirmed: defaultdict[Rank, Counter[int]] = defaultdict(Counter)
    for heading, rank in zip(headings, ranks, strict=True):
        if heading.level:
            confirmed[rank][heading.level] += 1
    has_divisions = any(CHAPTER.match(heading.text) or PART.match(heading.text) for heading in headings)
    title = None if has_divisions else _title(headings, ranks, page_count)
    is_article = page_count <= LONGEST_ARTICLE and not confirmed and not has_divisions
    regular = set(ranks) - _stray_ranks(headings, ranks) if is_article else _regular_ranks(headings, ranks)
    levels = _levels_of_ranks(ranks, confirmed, regular)
    parents: list[tuple[int, int]] = []  # of each open section, the level by its rank and the level that it got
    for heading, rank in zip(headings, ranks, strict=True):
        while parents and parents[-1][0] >= levels[rank]:
            parents.pop()
        level = parents[-1][1] + 1 if parents and rank not in confirmed else levels[rank]
        heading.level = heading.level or min(level, DEEPEST)
        parents.append((levels[rank], heading.level))
    if title and any(heading.level <= title.level and heading.size < title.size for heading in headings):
        for heading in headings:
            heading.level = 1 if heading is title else min(heading.level + 1, DEEPEST)


def _levels_of_ranks(ranks: list[Rank], confirmed: dict[Rank, Counter[int]], regular: set[Rank]) -> dict[Rank, int]:
    levels: dict[Rank, int] = {}
    level = 0
    for rank in sorted(set(ranks)):
        if rank in confirmed:
            level = levels[rank] = confirmed[rank].most_common(1)[0][0]
        else:
            levels[rank] = level + 1
            if rank in regular and (level or not confirmed):
                level = levels[rank]
    return levels


def _title(headings: list[DraftBlock], ranks: list[Rank], page_count: int) -> DraftBlock | None:
    """Of a paper: the largest heading, on a first page that its abstract or its first section follows at once."""
    top = min(ranks, default=None)
    largest = [
        each for each, rank in zip(headings, ranks, strict=True) if rank == top and not is_back_matter(each.text)
    ]
    if len(largest) != 1 or (title := largest[0]).page > 1:
        return None
    sections = [each for each in headings if each.page <= TITLE_PAGES and each is not title]
    opens_text = any((each.page == 1 and is_named_section(each.text)) or _is_first(each) for each in sections)
    return title if opens_text or page_count <= LONGEST_ARTICLE else None


def _is_first(heading: DraftBlock) -> bool:
    return (number := section_number(heading.text)) is not None and number.path == (1,)


def _stray_ranks(headings: list[DraftBlock], ranks: list[Rank]) -> set[Rank]:
    """A look that an article uses once, after smaller headings have begun its sections, does not enclose the rest."""
    counts = Counter(ranks)
    later = [rank for heading, rank in zip(headings, ranks, strict=True) if heading.page > 1]
    highest = list(accumulate(later, min))
    lone = [(rank, above) for rank, above in zip(later[1:], highest, strict=False) if counts[rank] == 1]
    return {rank for rank, above in lone if rank < above and rank.depth == UNNUMBERED}


def _regular_ranks(headings: list[DraftBlock], ranks: list[Rank]) -> set[Rank]:
    """A look that the book uses once, or only in its front matter, takes no level away from the others."""
    tops = (heading for heading, rank in zip(headings, ranks, strict=True) if rank.depth == TOP)
    first_chapter = next((heading.page for heading in tops if section_number(heading.text)), 0)
    is_early = 4 * first_chapter < max([heading.page for heading in headings], default=0)
    start = max(first_chapter * is_early, TITLE_PAGES + 1)
    counts = Counter(rank for heading, rank in zip(headings, ranks, strict=True) if heading.page >= start)
    return {rank for rank in ranks if counts[rank] > 1 or rank.depth != UNNUMBERED}
