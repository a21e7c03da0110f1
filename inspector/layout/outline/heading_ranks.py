"""Sorts headings into ranks, by their size and by how deep their numbers put them."""

import re
from collections import Counter, defaultdict
from statistics import mode
from typing import NamedTuple

from inspector.layout.blocks.draft_block import DraftBlock
from inspector.text.divisions import is_back_matter, is_front_matter
from inspector.text.section_numbers import Scheme, SectionNumber, section_number

# OCR scatters one size of heading by about this factor.
SIZE_NOISE = 1.06
# Sizes that differ by this factor are two ranks, even with one kind of number.
OTHER_RANK = 1.25
# Longer than an acronym, and so many of them are a rank.
CAPITALS, FEWEST_IN_CAPITALS = re.compile(r"[^a-z\u0400-\U0010ffff]{7,}"), 3
# How deep a number puts a heading: Part II, then Chapter 3 or whatever counts the outermost sections, and so on.
UNNUMBERED, PART, TOP = 0, 1, 2


class Rank(NamedTuple):
    """Sorts from the highest heading to the lowest."""

    smallness: float  # minus its size
    depth: int
    is_plain: bool  # neither numbered nor bold
    is_lower_case: bool = False  # in a size whose outer headings are in capitals


def rank_headings(headings: list[DraftBlock]) -> list[Rank]:
    """An unnumbered heading ranks with the highest numbered ones of its size, unless it stands among them."""
    sizes = _with_repeated_title(headings, _even_sizes([heading.look[0] for heading in headings]))
    numbers = _in_series([section_number(heading.text) for heading in headings])
    depths = _depths(numbers, sizes)
    usual = _usual_sizes(sizes, depths)
    depths_at: defaultdict[float, set[int]] = defaultdict(set)
    for size, depth in zip(sizes, depths, strict=True):
        depths_at[size].update([depth] * (depth >= TOP))
    tops = [place for place, depth in enumerate(depths) if depth == TOP]
    tops_open_pages = 2 * sum([headings[place].space_above is None for place in tops]) > len(tops)
    back = _end_of_sections(numbers, tops)
    bold_faces = {heading.font for heading in headings if heading.is_bold and heading.has_own_face}
    in_two_cases = _sizes_in_two_cases(headings, sizes, depths)
    ranks = []
    for place, (heading, size, depth) in enumerate(zip(headings, sizes, depths, strict=True)):
        is_among_tops = bool(tops) and tops[0] < place < tops[-1] and size == usual[TOP]
        if depth > TOP or (depth == TOP and usual[TOP] / OTHER_RANK < size < usual[TOP] * OTHER_RANK):
            size = usual[depth]
        elif depth == UNNUMBERED and (
            (place > back and is_back_matter(heading.text))
            or (size > usual.get(TOP, size) and is_front_matter(heading.text))
        ):
            size, depth = usual[TOP], TOP
        elif depth == UNNUMBERED and is_among_tops and not (tops_open_pages and heading.space_above is None):
            depth = max(depths_at[size]) + 1
        elif depth == UNNUMBERED or (depth == PART and size < usual.get(TOP, 0)):
            depth = min(depths_at[size], default=UNNUMBERED)
        is_plain = depth == UNNUMBERED and not (heading.is_bold or heading.font in bold_faces)
        ranks.append(Rank(-size, depth, is_plain, size in in_two_cases and not heading.text.isupper()))
    return ranks


def _with_repeated_title(headings: list[DraftBlock], sizes: list[float]) -> list[float]:
    """A standard gives its title again over its first clause, smaller than on its cover."""
    pairs = list(zip(headings, sizes, strict=True))
    cover = {heading.text: size for heading, size in pairs if heading.page == 1 and size == max(sizes)}
    return [cover.get(heading.text, size) if heading.space_above is None else size for heading, size in pairs]


def _sizes_in_two_cases(headings: list[DraftBlock], sizes: list[float], depths: list[int]) -> set[float]:
    """Those without numbers that begin in capitals and often come back to them, and not just for an acronym."""
    texts: defaultdict[float, list[str]] = defaultdict(list)
    for heading, size in zip(headings, sizes, strict=True):
        texts[size].append(heading.text)
    numbered = {size for size, depth in zip(sizes, depths, strict=True) if depth}
    return {
        size
        for size, alike in texts.items()
        if size not in numbered
        and CAPITALS.fullmatch(alike[0])
        and sum([bool(CAPITALS.fullmatch(text)) for text in alike]) >= FEWEST_IN_CAPITALS
    }


def _even_sizes(sizes: list[float]) -> list[float]:
    even: dict[float, float] = {}
    top = float("inf")
    for size in sorted(set(sizes), reverse=True):
        top = even[size] = top if size * SIZE_NOISE > top else size
    return [even[size] for size in sizes]


def _in_series(numbers: list[SectionNumber | None]) -> list[SectionNumber | None]:
    """Without those that only look like numbers, as in "A Short History" and "Windows 11"."""
    known = {(number.series, number.path) for number in numbers if number}

    def is_sound(number: SectionNumber) -> bool:
        if number.scheme not in (Scheme.WORDED, Scheme.ROMAN) and not number.is_bare_letter:
            return True
        return any((number.series, (*number.path[:-1], number.path[-1] + step)) in known for step in (-1, 1))

    return [number if number and is_sound(number) else None for number in numbers]


def _depths(numbers: list[SectionNumber | None], sizes: list[float]) -> list[int]:
    """Of two ways of counting, the larger encloses the smaller, and in one size the first to appear does."""
    sizes_of: defaultdict[tuple[Scheme, str, int], list[float]] = defaultdict(list)
    for number, size in zip(numbers, sizes, strict=True):
        if number and number.scheme is not Scheme.PART and not number.is_appendix:
            sizes_of[number.series].append(size)
    standing: dict[tuple[Scheme, str], tuple[bool, float, int]] = {}
    for place, series in enumerate(sizes_of):
        own = series[0] is not Scheme.CHAPTER, -mode(sizes_of[series]), place
        standing[series[:2]] = min(own, standing.get(series[:2], own))
    order = sorted(sizes_of, key=lambda series: (standing[series[:2]], series[2]))
    first = TOP + bool(order and order[0][2] > 1)  # 2.1 is a subsection, even where 2 was not found
    depths = {series: depth for depth, series in enumerate(order, first)}
    if order[:1] == [(Scheme.DECIMAL, "", 1)] and _letters_come_last(numbers):
        depths[Scheme.LETTER, "", 1] = TOP

    def depth_of(number: SectionNumber) -> int:
        return PART if number.scheme is Scheme.PART else TOP if number.is_appendix else depths[number.series]

    return [depth_of(number) if number else UNNUMBERED for number in numbers]


def _letters_come_last(numbers: list[SectionNumber | None]) -> bool:
    """Then they count a paper's appendices."""
    schemes = [number.scheme for number in numbers if number and not number.path[1:]]
    return Scheme.LETTER in schemes and Scheme.DECIMAL not in schemes[schemes.index(Scheme.LETTER) :]


def _usual_sizes(sizes: list[float], depths: list[int]) -> dict[int, float]:
    """For each depth. A deeper number never outranks a shallower one."""
    counts: defaultdict[int, Counter[float]] = defaultdict(Counter)
    for size, depth in zip(sizes, depths, strict=True):
        counts[depth][size] += 1
    usual, largest = {}, float("inf")
    for depth in sorted([depth for depth in counts if depth >= TOP]):
        largest = usual[depth] = min(largest, counts[depth].most_common(1)[0][0])
    return usual


def _end_of_sections(numbers: list[SectionNumber | None], tops: list[int]) -> int:
    """The place of a paper's last numbered section. In a book, whose chapters may each have references, the end."""
    counted = [(place, number) for place in tops if (number := numbers[place]) and not number.is_appendix]
    counted = [(place, number) for place, number in counted if number.scheme is counted[0][1].scheme]
    return counted[-1][0] if counted and counted[0][1].scheme is not Scheme.CHAPTER else len(numbers)
