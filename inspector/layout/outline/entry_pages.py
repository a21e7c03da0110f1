"""Puts each entry of an outline on the page where its heading really is."""

from typing import NamedTuple

from inspector.layout.outline.title_finder import Finder, FoundHeading, title_key
from inspector.model.outline import OutlineEntry

# How far from where it should be a heading is looked for: front matter, or plates that were bound in.
REACH = 60
# How far after the entry before it, for one that gives no page.
REACH_WITHOUT_PAGE = 150
# With fewer entries than this on their pages, the numbering as a whole may be off.
SOUND_SHARE = 0.7
# An entry that is found scores 1. Offsets hold for long stretches, so a change of offset costs part of that.
PROMINENCE_BONUS = 0.3
CHANGE_COST, COST_OF_A_PAGE, HIGHEST_COST = 0.3, 0.02, 0.9
CHAINS_KEPT = 24


class Placed(NamedTuple):
    given: OutlineEntry
    entry: OutlineEntry  # its page is None when nothing could be made of it
    is_found: bool


class Chain(NamedTuple):
    """Headings for some of the entries so far, in the order of their pages."""

    score: float = 0.0
    offset: int = 0
    entry_index: int = -1
    heading: FoundHeading = FoundHeading(1, 0.0, 0.0, False)
    before: "Chain | None" = None


def place_entries(entries: list[OutlineEntry], finder: Finder) -> list[Placed]:
    keys = [title_key(entry.title) for entry in entries]
    in_place = [_on_page(entry, key, entry.page or 0, finder) for key, entry in zip(keys, entries, strict=True)]
    checkable = sum(entry.page in finder.pages or entry.page is None for entry in entries)
    is_doubtful = sum(map(bool, in_place)) < SOUND_SHARE * checkable
    chains = [Chain()]
    for index, (entry, key, heading) in enumerate(zip(entries, keys, in_place, strict=True)):
        found = [heading] if heading and not is_doubtful else _search(entry, key, chains[0], finder, is_doubtful)
        chains += filter(None, [_extend(chains, index, entry, heading) for heading in found])
        chains = sorted(chains, key=lambda chain: -chain.score)[:CHAINS_KEPT]
    chosen, link = {}, chains[0]
    while link.before:
        chosen[link.entry_index], link = link, link.before

    placed, offset = [], 0
    page: int | None
    top: float | None
    for index, (entry, heading) in enumerate(zip(entries, in_place, strict=True)):
        if index in chosen:
            heading, offset = chosen[index].heading, chosen[index].offset if is_doubtful else 0
        if heading and (index in chosen or not offset):  # also out of order, as bookmarks to figures are
            page, top = heading.page, heading.top
        elif entry.page and 1 <= entry.page + offset <= finder.last_page:
            heading = None
            page, top = entry.page + offset, None if offset else entry.top
        else:
            page, top = None, None
        placed.append(Placed(entry, OutlineEntry(entry.title, entry.level, page, top), bool(heading)))
    return placed


def _search(entry: OutlineEntry, key: str, best: Chain, finder: Finder, is_doubtful: bool) -> list[FoundHeading]:
    if entry.page is None:
        pages = range(best.heading.page, best.heading.page + REACH_WITHOUT_PAGE)
    # In a sound outline, a title that its page has anywhere is a heading that runs into its paragraph.
    elif is_doubtful or (entry.page in finder.pages and not finder.mentions(key, entry.page)):
        pages = range(entry.page + best.offset - REACH, entry.page + best.offset + REACH + 1)
    else:
        return []
    found = (_on_page(entry, key, page, finder) for page in finder.pages_with(key, pages))
    return [heading for heading in found if heading and (heading.is_prominent or is_doubtful)]


def _extend(chains: list[Chain], index: int, entry: OutlineEntry, heading: FoundHeading) -> Chain | None:
    best = None
    for chain in chains:
        goes_back = entry.page and entry.page + chain.offset == heading.page  # as the outline itself may
        if chain.heading.page <= heading.page or goes_back:
            offset = chain.offset if entry.page is None else heading.page - entry.page
            pages = abs(offset - chain.offset) if entry.page else (heading.page - chain.heading.page) / 10
            cost = min(HIGHEST_COST, CHANGE_COST * (offset != chain.offset) + COST_OF_A_PAGE * pages)
            score = chain.score + 1 + PROMINENCE_BONUS * heading.is_prominent - cost
            if not best or score > best.score:
                best = Chain(score, offset, index, heading, chain)
            if not cost:  # the chains that follow score less
                break
    return best


def _on_page(entry: OutlineEntry, key: str, page: int, finder: Finder) -> FoundHeading | None:
    headings = finder.headings(key, page)
    if (top := entry.top) is not None and entry.page == page:
        return min(headings, key=lambda heading: (not heading.is_prominent, abs(heading.top - top)), default=None)
    return max(headings, key=lambda heading: (heading.size, heading.is_prominent, -heading.top), default=None)
