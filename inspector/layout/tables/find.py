"""Looks for tables in order of evidence: in frames, then between rules, then in alignment alone."""

from collections.abc import Iterator
from functools import partial, reduce
from itertools import islice, pairwise

from inspector.layout.tables.aligned import aligned_grid
from inspector.layout.tables.banded import SAME_END, banded_regions, extended, rule_sets
from inspector.layout.tables.cell_text import Row, middle
from inspector.layout.tables.column_headings import has_figures
from inspector.layout.tables.framed import framed_grids
from inspector.layout.tables.frames import RuledFrame, find_frames
from inspector.layout.tables.grid import Grid, Join, ReadMarks, Table, to_table
from inspector.layout.tables.lookalikes import has_axis, is_crowded, may_be_table
from inspector.layout.tables.plausibility import is_banded_table, is_tagged_table, is_unruled_table
from inspector.layout.tables.quick_tests import busy_stretches, has_rows, is_typed_report, neighbours, opens_with_row
from inspector.layout.tables.rulings import Ruling, Rulings, find_rulings
from inspector.layout.tables.surroundings import has_caption, is_between_rules, is_over_drawing, is_part_of_wider_table
from inspector.layout.tables.tagged import tagged_grid
from inspector.layout.tables.unruled import typed_rules, unruled_grids
from inspector.layout.tables.whole_lines import whole_lines
from inspector.layout.tables.zones import zones
from inspector.model.geometry import area, intersection
from inspector.model.page import Line, Page
from inspector.model.tags import Role

# Each table costs a pass over its page's lines, so on a page with more the rest stay as text.
MOST_TABLES = 100
# In points: a rule further from a frame than this is another table's.
NEXT_BAND = 60.0


def find_tables(
    page: Page, lines: list[Line], body_size: float, join: Join, read_marks: ReadMarks | None = None
) -> tuple[list[Table], list[Line]]:
    """The tables among upright `lines`, and the lines outside them. `join` makes one text of wrapped lines."""
    is_typed = bool(lines) and is_typed_report(lines, body_size)
    pairs = neighbours(lines)
    if not (is_typed or has_rows(pairs) or (page.shapes and opens_with_row(pairs, lines))):
        return [], lines
    lines, sources = whole_lines(lines)
    search = Search(page, lines)
    rules = search.by_rules(find_rulings(page.shapes, lines), is_typed)
    if is_typed or busy_stretches(search.lines):
        search.by_alignment(rules, is_typed)
    search.by_tags(lines)
    grids = sorted(search.grids, key=lambda grid: grid.box[1])
    rest = [source for line in search.lines for source in sources[line.order]]
    return [to_table(grid, page.number, join, read_marks) for grid in grids], rest


class Search:
    """The tables found so far on one page, and the lines that are left."""

    def __init__(self, page: Page, lines: list[Line]) -> None:
        self.page, self.lines = page, lines
        self.grids: list[Grid] = []

    def by_rules(self, rulings: Rulings, is_typed: bool = False) -> list[Ruling]:
        """Search frames and then bands. Returns the horizontal rules outside the frames."""
        self.in_frames(rulings)
        rules = [rule for rule in rulings.horizontal if not any(_holds(grid, rule) for grid in self.grids)]
        if is_typed or busy_stretches(self.lines):
            self.between_rules(rules)
        return rules

    def in_frames(self, rulings: Rulings) -> None:
        frames = find_frames(rulings)[:MOST_TABLES]
        framed = {rule for frame in frames for rule in frame.horizontal}
        loose = [rule for rule in rulings.horizontal if rule not in framed] if frames else []
        for frame in frames:
            grids = framed_grids(extended(frame, loose, self.lines), self.lines)
            is_free = not any(area(intersection(frame.box, grid.box)) for grid in self.grids)
            if is_free and (frame.is_open or (len(grids) == 1 and has_figures(grids[0].first_row))):
                grids = self._fuller_between_rules(frame, grids, rulings.horizontal) or grids
            for grid in grids:
                if not is_part_of_wider_table(grid, self.lines):
                    self._take(grid)

    def _fuller_between_rules(self, frame: RuledFrame, framed: list[Grid], rules: list[Ruling]) -> list[Grid]:
        """The table as its horizontal rules and white space give it, if that has more text or else more columns."""
        left, top, right, bottom = frame.box
        members = [rule for rule in rules if abs(rule.start - left) < SAME_END and abs(rule.end - right) < SAME_END]
        if frame.is_open and len(framed) == 1 and _is_whole(framed[0], members):
            return []
        for grid in self._banded_grids(members, rules) if len(members) > 2 else ():
            adds_header = grid.box[1] < top - SAME_END and grid.box[3] < bottom + SAME_END
            if grid.box[1] < bottom and top < grid.box[3] and (frame.is_open or adds_header):
                sizes = [(each.characters, each.used_width) for each in (grid, *framed)]
                return [grid] if all(sizes[0] > size for size in sizes[1:]) else []
        return []

    def between_rules(self, rules: list[Ruling]) -> None:
        for members in rule_sets(rules):
            for grid in self._banded_grids(members, rules):
                self._take(grid)

    def _banded_grids(self, members: list[Ruling], rules: list[Ruling]) -> Iterator[Grid]:
        for rows in banded_regions(members, self.lines):
            grid = aligned_grid(rows, rules) if self._are_left(rows) and not is_crowded(rows) else None
            if grid and is_banded_table(grid) and not is_part_of_wider_table(grid, self.lines):
                yield grid

    def by_alignment(self, rules: list[Ruling], is_typed: bool) -> None:
        if is_typed:
            dashes, lines = typed_rules(self.lines)
            grids = _unruled_grids([lines], sorted(rules + dashes), is_typed)
        else:
            grids = _unruled_grids([part for zone in zones(self.lines) for part in busy_stretches(zone)], rules)
            if any(is_part_of_wider_table(grid, self.lines) for grid in grids):  # long labels passed for prose
                grids = _unruled_grids(busy_stretches(self.lines), rules)
        for grid in grids:
            self._take(grid)

    def by_tags(self, lines: list[Line]) -> None:
        """Tags give no merged cells, so they replace what was found only where that has other rows or less text."""
        for tag in [tag for tag in self.page.tags if tag.role is Role.TABLE][:MOST_TABLES]:
            if not (grid := tagged_grid(tag, lines)):
                continue
            rivals = [other for other in self.grids if area(intersection(other.box, grid.box))]
            if rivals and sum(other.characters for other in rivals) > grid.characters:
                continue
            is_same = len(rivals) == 1 and rivals[0].characters == grid.characters and rivals[0].height <= grid.height
            if not is_same and (rivals or is_tagged_table(grid)):
                self.grids = [*(other for other in self.grids if other not in rivals), grid]
                self.lines = reduce(lambda left, each: _outside(each, left), self.grids, lines)

    def _are_left(self, rows: list[Row]) -> bool:
        return {id(run.line) for row in rows for run in row} <= set(map(id, self.lines))

    def _take(self, grid: Grid) -> None:
        if not has_axis(grid) and not is_over_drawing(grid, self.page.shapes):
            self.grids.append(grid)
            self.lines = _outside(grid, self.lines)


def _unruled_grids(stretches: list[list[Line]], rules: list[Ruling], is_typed: bool = False) -> list[Grid]:
    def build(lines: list[Line], rows: list[Row]) -> Grid | None:
        if not may_be_table(rows) or not (grid := aligned_grid(rows, rules)):
            return None
        return (
            grid
            if is_unruled_table(grid, has_caption(grid, lines) or is_between_rules(grid, rules), is_typed)
            else None
        )

    grids = (grid for lines in stretches for grid in unruled_grids(lines, is_typed, partial(build, lines)))
    return list(islice(grids, MOST_TABLES))


def _is_whole(grid: Grid, rules: list[Ruling]) -> bool:
    """Whether no cell has runs side by side, and no rule of its length lies near its ends."""
    _, top, _, bottom = grid.box
    if any(0 < max(top - rule.at, rule.at - bottom) - SAME_END < NEXT_BAND for rule in rules):
        return False
    return not any(run.x0 > before.x1 for slot in grid.slots for before, run in pairwise(slot.runs))


def _holds(grid: Grid, rule: Ruling) -> bool:
    left, top, right, bottom = grid.box
    return top <= rule.at <= bottom and left <= rule.start and rule.end <= right


def _outside(grid: Grid, lines: list[Line]) -> list[Line]:
    """Leaders and rows of dashes inside a table go with it, though no cell holds them."""
    taken = {id(run.line) for slot in grid.slots for run in slot.runs}
    left, top, right, bottom = grid.box
    return [
        line
        for line in lines
        if id(line) not in taken
        and (line.text.strip(" .·…-=_─━") or not (top < middle(line) < bottom and left <= line.x0 < right))
    ]
