"""Gives each heading its level, from the bookmarks where they speak, and else from its number and its size."""

from collections import Counter, defaultdict

from inspector.layout.blocks.draft_block import DraftBlock
from inspector.text.divisions import is_back_matter, is_named_section
from inspector.text.section_numbers import FIRST_APPENDIX, Scheme, SectionNumber, section_number

DEEPEST = 6
# In a document no longer than this, the title is the one top heading. In a book, the chapters are.
LONGEST_ARTICLE = 16
TITLE_PAGES = 2
# OCR scatters one size of heading by about this factor.
SIZE_NOISE = 1.06
# Sizes that differ by this factor are two ranks, even with one kind of number.
OTHER_RANK = 1.25
# How deep a number puts a heading: Part II, then Chapter 3 or whatever counts the outermost sections, and so on.
UNNUMBERED, PART, TOP = 0, 1, 2

Rank = tuple[float, int, bool]  # minus the size, the depth, plainness: sorts from the highest heading to the lowest


def set_levels(headings: list[DraftBlock], page_count: int) -> None:
    numbers = [section_number(heading.text) for heading in headings]
    numbers = _in_series(numbers)
    depths = _depths(numbers)
    ranks = _ranks(headings, numbers, depths)
    confirmed: defaultdict[Rank, Counter[int]] = defaultdict(Counter)
    for heading, rank in zip(headings, ranks, strict=True):
        if heading.level:
            confirmed[rank][heading.level] += 1
    has_divisions = any(
        number and number.scheme <= Scheme.CHAPTER and number.path[0] < FIRST_APPENDIX for number in numbers
    )
    title = None if has_divisions else _title(headings, ranks, page_count)
    is_article = page_count <= LONGEST_ARTICLE and not confirmed and not has_divisions
    regular = set(ranks) if is_article else _regular_ranks(headings, ranks, depths)
    levels = _levels_of_ranks(ranks, confirmed, regular)
    parents: list[tuple[int, int]] = []  # of each open section, the level by its rank and the level that it got
    for heading, rank in zip(headings, ranks, strict=True):
        while parents and parents[-1][0] >= levels[rank]:
            parents.pop()
        heading.level = heading.level or (
            min(parents[-1][1] + 1, DEEPEST) if parents and rank not in confirmed else levels[rank]
        )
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
            levels[rank] = min(level + 1, DEEPEST)
            if rank in regular and (level or not confirmed):
                level = levels[rank]
    return levels


def _title(headings: list[DraftBlock], ranks: list[Rank], page_count: int) -> DraftBlock | None:
    """Of a paper: the largest heading, on a first page where its abstract or its first section begins."""
    if not headings or (title := headings[ranks.index(min(ranks))]).page > 1 or ranks.count(min(ranks)) > 1:
        return None
    opens_text = any(each.page == 1 and is_named_section(each.text) for each in headings)
    return title if opens_text or page_count <= LONGEST_ARTICLE else None


def _regular_ranks(headings: list[DraftBlock], ranks: list[Rank], depths: list[int]) -> set[Rank]:
    """A look that the book uses once, or only in its front matter, takes no level away from the others."""
    first_chapter = next((h.page for h, depth in zip(headings, depths, strict=True) if depth == TOP), 0)
    is_early = 4 * first_chapter < max([heading.page for heading in headings], default=0)
    start = max(first_chapter * is_early, TITLE_PAGES + 1)
    counts = Counter(rank for heading, rank in zip(headings, ranks, strict=True) if heading.page >= start)
    return {rank for rank in ranks if counts[rank] > 1 or rank[1] != UNNUMBERED}


def _in_series(numbers: list[SectionNumber | None]) -> list[SectionNumber | None]:
    """Without those that only look like numbers, as in "A Short History" and "Windows 11"."""
    values = {(number.series, number.path) for number in numbers if number}

    def has_neighbour(number: SectionNumber) -> bool:
        return any((number.series, (*number.path[:-1], number.path[-1] + step)) in values for step in (-1, 1))

    def is_doubtful(number: SectionNumber) -> bool:
        is_bare_letter = number.series == (Scheme.DECIMAL, "", 1) and number.path[0] >= FIRST_APPENDIX
        return is_bare_letter or number.scheme in (Scheme.WORDED, Scheme.ROMAN)

    return [number if number and (not is_doubtful(number) or has_neighbour(number)) else None for number in numbers]


def _depths(numbers: list[SectionNumber | None]) -> list[int]:
    """How deep each number puts its heading. An appendix stands level with the outermost sections."""
    counted = [number for number in numbers if number and number.scheme > Scheme.PART]
    order = list(
        dict.fromkeys([number.series for number in counted if number.path[0] < FIRST_APPENDIX or number.path[1:]])
    )
    order.sort(key=lambda series: (series[0], series[2]))
    if (Scheme.LETTER, "", 1) in order and (Scheme.DECIMAL, "", 1) in order and (Scheme.ROMAN, "", 1) not in order:
        order.remove((Scheme.LETTER, "", 1))  # those are a paper's appendices
    first = TOP + bool(order and order[0][2] > 1)  # 2.1 is a subsection, even where 2 was not found
    depths = {series: depth for depth, series in enumerate(order, first)}
    return [
        UNNUMBERED
        if not number
        else PART
        if number.scheme is Scheme.PART
        else TOP
        if number.path[0] >= FIRST_APPENDIX and not number.path[1:]
        else depths.get(number.series, TOP)
        for number in numbers
    ]


def _ranks(headings: list[DraftBlock], numbers: list[SectionNumber | None], depths: list[int]) -> list[Rank]:
    """By size, then by depth of number. An unnumbered heading ranks with the highest numbered ones of its look."""
    sizes = _even_sizes([heading.look[0] for heading in headings])
    sizes_at: defaultdict[int, Counter[float]] = defaultdict(Counter)
    depths_at: defaultdict[float, set[int]] = defaultdict(set)
    for size, depth in zip(sizes, depths, strict=True):
        if depth > PART:
            sizes_at[depth][size] += 1
            depths_at[size].add(depth)
    usual, largest = {}, float("inf")
    for depth in sorted(sizes_at):  # a deeper number never outranks a shallower one
        largest = usual[depth] = min(largest, sizes_at[depth].most_common(1)[0][0])
    tops = [place for place, depth in enumerate(depths) if depth == TOP]
    open_pages = 2 * sum([headings[place].space_above is None for place in tops]) > len(tops)
    bold_faces = {heading.font for heading in headings if heading.is_bold and heading.has_own_face}
    ranks = []
    for place, (heading, size, depth) in enumerate(zip(headings, sizes, depths, strict=True)):
        is_among_sections = bool(tops) and tops[0] < place < tops[-1]
        if depth > TOP or (depth == TOP and 1 / OTHER_RANK < size / usual[TOP] < OTHER_RANK):
            size = usual[depth]
        elif depth == UNNUMBERED and tops and _is_main_section(heading, place, tops, numbers):
            size, depth = max(size, usual[TOP]), TOP
        elif (
            depth == UNNUMBERED
            and is_among_sections
            and size == usual[TOP]
            and not (open_pages and heading.space_above is None)
        ):
            depth = max(depths_at[size]) + 1
        elif depth == UNNUMBERED or (depth == PART and size < usual.get(TOP, 0)):
            depth = min(depths_at[size], default=UNNUMBERED)
        ranks.append((-size, depth, depth == UNNUMBERED and not (heading.is_bold or heading.font in bold_faces)))
    return ranks


def _is_main_section(heading: DraftBlock, place: int, tops: list[int], numbers: list[SectionNumber | None]) -> bool:
    """Whether it has a name such as "References", and stands after the last of a paper's numbered sections."""
    counted = (
        [at for at in tops if (number := numbers[at]) and number.path[0] < FIRST_APPENDIX]
        if is_back_matter(heading.text)
        else []
    )
    return (
        bool(counted)
        and place > counted[-1]
        and (last := numbers[counted[-1]]) is not None
        and last.scheme > Scheme.CHAPTER
    )


def _even_sizes(sizes: list[float]) -> list[float]:
    even: dict[float, float] = {}
    top = float("inf")
    for size in sorted(set(sizes), reverse=True):
        top = even[size] = top if size * SIZE_NOISE > top else size
    return [even[size] for size in sizes]
