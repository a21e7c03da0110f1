"""Notes on which pages the words of each edge row appear, page numbers aside."""

from collections import defaultdict
from difflib import SequenceMatcher

from inspector.layout.furniture.edge_rows import EdgePart, EdgeRow
from inspector.layout.furniture.numbering import find_runs, is_mirrored

# Heads alternate between left and right pages, and a chapter's opening page has none.
NEARBY = (-4, -2, -1, 1, 2, 4)
# How far a head may wander: in points in print, and in ems on a scan, whose page may be declared any size.
WANDER, SCAN_WANDER = 2, 2.5
# Words run through a document if they span this share of its pages, and are on this share.
SPANNED, COVERED = 0.6, 0.2
# OCR reads one head at least this much alike on two pages. It is compared with so many wordings before it.
ALIKE, COMPARED = 0.75, 24


class Repeats:
    """A row's *keys* are the words of its parts, without the page number and however they are spaced."""

    def __init__(self, rows: list[EdgeRow], page_count: int) -> None:
        self._page_count = page_count
        self._folios: dict[int, EdgePart] = {}  # these three by the id of the row or the part
        self._rests: dict[int, str] = {}
        self._mirrored: set[int] = set()
        for run in find_runs(rows, page_count):
            self._mirrored.update([id(sighting.row) for sighting in run] if is_mirrored(run) else ())
            self._rests |= {id(sighting.part): sighting.rest for sighting in run}
            self._folios |= {id(sighting.row): sighting.part for sighting in run if not sighting.rest}
        self._keys: dict[int, list[str]] = {}
        self._rows: defaultdict[str, dict[int, EdgeRow]] = defaultdict(dict)
        self._echoed: set[str] = set()
        recent: list[str] = []
        for row in rows:
            keys = self._keys[id(row)] = []
            for part in row.parts:
                if key := self._rests.get(id(part), part.text).replace(" ", "").lower():
                    keys.append(_as_read_before(key, recent) if row.is_noisy and row.is_apart else key)
                    self._echoed.update(keys[-1:] if part.is_echoed else ())
            for key in keys if row.is_apart else ():
                self._rows[key].setdefault(row.page, row)
            if row.is_noisy and row.is_apart and row.is_in_narrow_margin:
                recent = [*keys, *recent][:COMPARED]

    def keys(self, row: EdgeRow) -> list[str]:
        return self._keys[id(row)]

    def rows_with(self, key: str) -> dict[int, EdgeRow]:
        """Those that stand apart, by page."""
        return self._rows.get(key, {})

    def bare_folio(self, row: EdgeRow) -> EdgePart | None:
        return self._folios.get(id(row))

    def has_folio(self, row: EdgeRow) -> bool:
        return any(id(part) in self._rests for part in row.parts)

    def has_mirrored_folio(self, row: EdgeRow) -> bool:
        return id(row) in self._mirrored

    def is_echoed(self, key: str) -> bool:
        return key in self._echoed

    def runs_through(self, key: str) -> bool:
        pages = self.rows_with(key)
        if len(pages) < max(2, COVERED * self._page_count):
            return False
        return next(reversed(pages)) - next(iter(pages)) + 1 >= SPANNED * self._page_count

    def is_repeat(self, row: EdgeRow, key: str) -> bool:
        """Whether a page shortly before has these words too."""
        return any(row.page + step in self.rows_with(key) for step in NEARBY if step < 0)

    def has_twin(self, row: EdgeRow, key: str) -> bool:
        """Whether a nearby page has these words in the same place and size."""
        if len(by_page := self.rows_with(key)) <= row.is_apart:
            return False
        wander, size_change = (SCAN_WANDER * row.size, row.size / 2) if row.is_noisy else (WANDER, row.size / 5)
        return any(
            (twin := by_page.get(row.page + step))
            and twin.side == row.side
            and abs(twin.depth - row.depth) <= wander
            and abs(twin.size - row.size) <= size_change
            for step in NEARBY
        )


def _as_read_before(key: str, recent: list[str]) -> str:
    """OCR seldom reads a head twice alike. Numbers that differ make it another, though."""
    if key in recent:
        return key
    digits = list(filter(str.isdigit, key))
    for old in recent:
        matcher = SequenceMatcher(None, old, key)
        if digits == list(filter(str.isdigit, old)) and matcher.quick_ratio() > ALIKE and matcher.ratio() > ALIKE:
            return old
    return key
