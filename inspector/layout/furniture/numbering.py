"""Decides which numbers in the margins are page numbers, by how they keep step over the whole document."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from inspector.layout.furniture.edge_rows import EdgeRow
from inspector.layout.furniture.folios import WORDED, Form, Series, Sighting, sightings

# Blank pages, plates and chapter openings carry no number.
LONGEST_GAP = 8
# Three numbers among words, or two on their own, keep step too well for chance.
LEAST_EVIDENCE = 3
# So many pages in step need no more proof.
SURE_RUN = 5
# In ems: how far a page number may wander.
WANDER = 1.5
# Numbers that count on like pages, but from this high, are those of invoices or years unless they are set like folios.
HIGH_NUMBER = 1000
# A count such as A-7 that begins higher than this is one of orders.
LONGEST_APPENDIX = 99

Run = list[Sighting]  # of one series, in the order of their pages


def find_runs(rows: list[EdgeRow], page_count: int) -> list[Run]:
    """The best attested first. Runs may overlap, as when a court's stamp counts the pages of a numbered brief."""
    by_series: defaultdict[Series, list[Sighting]] = defaultdict(list)
    for row in rows:
        for sighting in sightings(row):
            by_series[sighting.series].append(sighting)
    runs, singles = [], []
    for found in by_series.values():
        for run in map(_credible, _stretches(found)):
            pages = len({sighting.row.page for sighting in run})
            if pages < 2:
                singles += run
            elif (weight(run) >= LEAST_EVIDENCE or pages >= page_count - 1) and not _counts_other_things(run):
                runs.append(run)
    runs.sort(key=lambda run: (-weight(run), run[0].series))
    in_step = {id(sighting.part) for run in runs for sighting in run}
    singles = [sighting for sighting in singles if id(sighting.part) not in in_step]
    erratic = _erratic_places(runs, singles)
    runs = list(_without_chance([run for run in runs if len(run) >= SURE_RUN or not _is_at(run[0], erratic)]))
    singles = [sighting for sighting in singles if not _is_at(sighting, erratic)]
    numbered = {sighting.row.page for run in runs for sighting in run}
    places = {_place(sighting.row) for run in runs for sighting in run if sighting.form > Form.JOINED}
    return runs + [[one] for one in singles if one.row.page not in numbered and _stands_alone(one, places)]


def weight(run: Run) -> int:
    return sum([sighting.form or Form.JOINED for sighting in run])


def is_mirrored(run: Run) -> bool:
    """Whether the numbers change sides from page to page, as only a publication's do."""
    turns = [
        a.is_left != b.is_left for a, b in pairwise(run) if b.row.page - a.row.page == 1 and a.row.side == b.row.side
    ]
    return 2 * sum(turns) > len(turns)


def _erratic_places(runs: list[Run], singles: list[Sighting]) -> set[object]:
    """Where most bare numbers keep step with none, as totals do."""
    balance = Counter([_place(sighting.row) for sighting in singles if sighting.form is Form.BARE])
    balance.subtract([_place(sighting.row) for run in runs for sighting in run])
    return {place for place, excess in balance.items() if excess > 1}


def _is_at(sighting: Sighting, places: set[object]) -> bool:
    return sighting.form is Form.BARE and _place(sighting.row) in places


def _without_chance(runs: list[Run]) -> Iterator[Run]:
    """On pages that have their numbers already, a chart's or a table's may keep step for a while."""
    numbered: set[int] = set()
    for run in runs:
        pages = {sighting.row.page for sighting in run}
        is_plain = all(sighting.form is Form.EXPLICIT or not sighting.row.rank for sighting in run)
        if is_plain or len(pages) >= SURE_RUN or 2 * len(pages & numbered) < len(pages):
            numbered |= pages
            yield run


def _stretches(found: list[Sighting]) -> Iterator[Run]:
    run = found[:1]
    for before, sighting in pairwise(found):
        if sighting.row.page - before.row.page > LONGEST_GAP:
            yield run
            run = []
        run.append(sighting)
    yield run


def _credible(run: Run) -> Run:
    """A number among words counts where others stand too, and either the words recur or the number changes sides."""
    joined: defaultdict[object, Run] = defaultdict(list)
    for sighting in run:
        if sighting.form <= Form.JOINED:
            joined[sighting.row.side, sighting.row.rank > 1].append(sighting)
    plain = {_place(sighting.row) for sighting in run if sighting.form > Form.JOINED}
    kept = set()
    for group in joined.values():
        words = Counter(map(_words, group))
        recurring = sum([words[_words(sighting)] > 1 for sighting in group if sighting.form is Form.JOINED])
        is_regular = is_mirrored(group) or 2 * recurring >= len(group)
        places = Counter([_place(sighting.row) for sighting in group])
        for sighting in group:
            row, place, own = sighting.row, _place(sighting.row), _words(sighting)
            is_close_to_body = bool(plain) and not row.rank and row.text == sighting.part.text and not sighting.rest
            has_company = places[place] > 1 or (own != "" and words[own] > 1)
            if is_close_to_body or place in plain or (is_regular and has_company):
                kept.add(id(sighting))
    return [sighting for sighting in run if sighting.form > Form.JOINED or id(sighting) in kept]


def _words(sighting: Sighting) -> str:
    return "".join(filter(str.isalpha, sighting.row.text.replace(sighting.part.text, sighting.rest)))


def _place(row: EdgeRow) -> object:
    return row.side, round(row.depth / (WANDER * row.size or 1)), round(row.size)


def _counts_other_things(run: Run) -> bool:
    first = run[0]
    if first.series.prefix and first.value > LONGEST_APPENDIX:
        return True
    if first.value < HIGH_NUMBER or is_mirrored(run) or any(each.form is Form.EXPLICIT for each in run):
        return False
    is_at_top = 2 * sum([each.row.side[1] for each in run]) > len(run)
    return first.value >= 10 * HIGH_NUMBER or (is_at_top and not first.row.is_small)


def _stands_alone(sighting: Sighting, places: set[object]) -> bool:
    """With no others to keep step with, it must say what it is, stand where page numbers do, or be the page's own."""
    row = sighting.row
    if sighting.form <= Form.JOINED or row.follows_label or not row.is_apart or not row.is_in_margin:
        return False
    if WORDED.search(sighting.part.text) or _place(row) in places:
        return True
    if row.rank or sighting.series.prefix:
        return False
    is_dashed = sighting.form is Form.EXPLICIT and not sighting.part.text[-1].isalnum()
    is_own = sighting.series.offset == 0 or (sighting.series.numerals != "1" and sighting.series.offset < 0)
    return is_dashed or (is_own and (row.is_small or not row.side[1] or sighting.form is Form.EXPLICIT))
