"""Finds running heads and feet, by judging each margin as a band through the whole document.

A row *recurs* if it holds the page number, or a nearby page has some of its words in the same place. A height at
which most rows recur is a *band*. A row in a band goes, unless it tells something new: words that neither run through
the document nor repeat a title of the body stay where they first appear.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from itertools import groupby
from typing import NamedTuple

from inspector.document.model import Omission
from inspector.layout.furniture.edge_rows import EdgeRow, Side
from inspector.layout.furniture.repeats import WANDER, Repeats
from inspector.layout.furniture.wording import CITATION, FIELD, IMPRINT, RECORD_FIELD
from inspector.layout.lines.direction import Frame
from inspector.model.page import Line
from inspector.text.markers import NOTE_MARK

# Against the body's size. Larger text that repeats is a slide's title, unless half the pages have it,
# or the page number beside it changes sides.
LARGEST = 1.25
# Two pages may agree by chance, so it takes this many to make a band, in a document with twice as many.
FEWEST_REPEATS = 3
# A band is within the body if this many times as many pages have their text, or their only head, further out.
RIVALS = 6
# A publisher's notice may take so many rows.
IMPRINT_ROWS = 3

Band = tuple[Side, int, int]  # and the size and the depth, rounded


class Strip(NamedTuple):
    """A row that is furniture, or only has a page number in it."""

    side: Side
    depth: float
    size: float
    folio: tuple[float, float] | None  # from where to where the page number stands
    is_whole: bool


Strips = dict[int, list[Strip]]  # by page
Furniture = list[tuple[Omission, Line]]


def find_furniture(rows: list[EdgeRow], body_size: float, page_count: int) -> Strips:
    repeats = Repeats(rows, page_count)
    margins = _Margins(rows, repeats, body_size, page_count)
    strips: Strips = defaultdict(list)
    for (page, side), group in groupby(rows, lambda row: (row.page, row.side)):
        on_side = list(group)
        count = margins.count_furniture(on_side)
        for index, row in enumerate(on_side):
            folio = repeats.bare_folio(row)
            if index < count or folio:
                span = (folio.left, folio.right) if folio else None
                strips[page].append(Strip(side, row.depth, row.size, span, index < count))
    return dict(strips)


def split_furniture(frame: Frame, lines: list[Line], strips: Strips) -> tuple[list[Line], Furniture]:
    """The body, and the lines in the page's strips with the reason for each."""
    reasons: dict[int, Omission] = {}
    for strip in [strip for strip in strips.get(frame.page.number, ()) if strip.side[0] == frame.angle]:
        is_top, reach = strip.side[1], strip.size / 2
        baseline = strip.depth if is_top else frame.page.height - strip.depth
        for line in [line for line in lines if -reach <= line.main.baseline - baseline <= reach]:
            if strip.folio and strip.folio[0] <= line.x0 and line.x1 <= strip.folio[1]:
                reasons[id(line)] = Omission.PAGE_NUMBER
            elif strip.is_whole:
                reasons[id(line)] = Omission.RUNNING_HEAD if is_top else Omission.RUNNING_FOOT
    furniture = [(reasons[id(line)], line) for line in lines if id(line) in reasons]
    return [line for line in lines if id(line) not in reasons], furniture


class _Margins:
    """What the outermost rows of all pages have in common."""

    def __init__(self, rows: list[EdgeRow], repeats: Repeats, body_size: float, page_count: int) -> None:
        self._repeats, self._body_size, self._page_count = repeats, body_size, page_count
        self._recurring = {id(row) for row in rows if self._recurs(row)}
        placed = [row for row in rows if not row.is_alone and row.is_in_margin]
        innermost = {row.page: row for row in rows if row.side[1]}.values()
        # Pages that are all alike and have nothing further in are copies, not heads.
        self._has_no_body = bool(innermost) and all(row.is_alone and id(row) in self._recurring for row in innermost)
        self._everything = Counter(map(_band, placed))
        self._evidence = Counter([_band(row) for row in placed if row.is_apart and id(row) in self._recurring])
        self._body_depths: defaultdict[Side, list[float]] = defaultdict(list)
        for row in sorted([row for row in placed if not row.is_apart], key=lambda row: row.depth):
            self._body_depths[row.side].append(row.depth)
        banded = [row for row in placed if id(row) in self._recurring and self._is_in_band(row, 0)]
        self._running = {key: row for row in banded for key in repeats.keys(row) if repeats.runs_through(key)}
        parities = {key: {page % 2 for page in repeats.rows_with(key)} for key in self._running}
        one_sided = {key for key in parities if len(parities[key]) == 1}
        is_alternating = len({parity for key in one_sided for parity in parities[key]}) > 1
        self._alternating = one_sided if is_alternating else set()
        self._over_tables = Counter[str]()  # how much more often than not each wording heads a table
        for row in banded:
            self._over_tables.update(dict.fromkeys(repeats.keys(row), 1 if row.heads_table else -1))

    def count_furniture(self, rows: list[EdgeRow]) -> int:
        """How many of the rows on one side of a page are furniture, from the outside in."""
        imprint = self._count_imprint(rows)
        count = outer = 0
        for row in rows:
            if row.rank != count or not (count < imprint or self._goes(row, outer)):
                break
            count, outer = count + 1, _near(self._evidence, row)
        while count > imprint and self._is_table_header(rows[count - 1]):
            count -= 1
        return count

    def _count_imprint(self, rows: list[EdgeRow]) -> int:
        count = 0
        for row in rows[:IMPRINT_ROWS]:
            is_small_print = row.is_in_narrow_margin and row.size <= LARGEST * self._body_size
            if not is_small_print or RECORD_FIELD.search(row.text) or self._is_note(row):
                break
            is_citation = row.side[1] and not row.rank and any(map(CITATION.search, self._repeats.keys(row)))
            if (row.is_apart or row.side[1]) and (is_citation or IMPRINT.search(row.text)):
                count = row.rank + 1
            elif not row.is_small and self._repeats.keys(row):
                break
        return count

    def _recurs(self, row: EdgeRow) -> bool:
        keys = self._repeats.keys(row)
        if keys and row.size > LARGEST * self._body_size and not self._repeats.has_mirrored_folio(row):
            keys = [key for key in keys if self._is_on_most_pages(key)]
        elif self._repeats.has_folio(row):
            return True
        return any(self._repeats.has_twin(row, key) for key in keys)

    def _is_on_most_pages(self, key: str) -> bool:
        return len(self._repeats.rows_with(key)) >= max(self._page_count / 2, FEWEST_REPEATS)

    def _is_in_band(self, row: EdgeRow, outer: int) -> bool:
        """`outer` is the evidence for the row outside this one."""
        found, recurs = _near(self._evidence, row), id(row) in self._recurring
        if row.is_noisy:  # a scan's margins wander
            return recurs and row.is_apart
        if not (recurs or row.is_apart) or found < max(2, min(FEWEST_REPEATS, self._page_count // 2)):
            return False
        rivals = max(bisect_left(self._body_depths[row.side], row.depth - row.size), outer)
        return 2 * found >= _near(self._everything, row) and RIVALS * found >= rivals

    def _goes(self, row: EdgeRow, outer: int) -> bool:
        keys = self._repeats.keys(row)
        if not keys:
            return True
        if self._has_no_body and row.side[1]:
            return False
        if self._is_note(row) and not all(map(self._is_on_most_pages, keys)):
            return False
        is_numbered = self._repeats.has_folio(row) and id(row) in self._recurring
        is_furniture = is_numbered or self._is_in_band(row, outer) or self._is_strayed(row, keys)
        return is_furniture and not any(self._is_news(row, key) for key in keys)

    def _is_strayed(self, row: EdgeRow, keys: list[str]) -> bool:
        """A head may stand at another height on a first page or a turned one. A title with its words is larger."""
        return row.is_apart and all(
            (usual := self._running.get(key))
            and usual.side[1] == row.side[1]
            and (round(usual.size) == round(row.size) or (not row.side[1] and row.size < usual.size))
            for key in keys
        )

    def _is_news(self, row: EdgeRow, key: str) -> bool:
        repeats = self._repeats
        is_chance = not row.side[1] and len(repeats.rows_with(key)) < FEWEST_REPEATS  # two slides with one footnote
        if repeats.is_repeat(row, key) and not is_chance:
            return False
        if RECORD_FIELD.search(row.text) or (row.page == 1 and FIELD.search(row.text) and "//" not in row.text):
            return True
        is_publishers = repeats.has_mirrored_folio(row) or not self._alternating.isdisjoint(repeats.keys(row))
        return not (is_publishers or repeats.is_echoed(key) or repeats.runs_through(key))

    def _is_note(self, row: EdgeRow) -> bool:
        return not row.side[1] and not self._repeats.has_folio(row) and bool(NOTE_MARK.match(row.text))

    def _is_table_header(self, row: EdgeRow) -> bool:
        is_usually = any(self._over_tables[key] >= 0 for key in self._repeats.keys(row))
        return row.heads_table and is_usually and not self._repeats.has_folio(row)


def _band(row: EdgeRow) -> Band:
    return row.side, round(row.size), round(row.depth / WANDER)


def _near(counts: Counter[Band], row: EdgeRow) -> int:
    side, size, depth = _band(row)
    return counts[side, size, depth - 1] + counts[side, size, depth] + counts[side, size, depth + 1]
