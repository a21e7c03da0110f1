"""Finds tables that are set between horizontal rules, or in shaded stripes, of one length."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from inspector.layout.tables.captions import is_caption_or_note
from inspector.layout.tables.cell_text import INTERLOCKED, Row, middle, rows_of, split, standing_apart, step_between
from inspector.layout.tables.column_headings import STEP_TO_HEADER, has_figures, header_over
from inspector.layout.tables.frames import RuledFrame
from inspector.layout.tables.quick_tests import neighbours
from inspector.layout.tables.rulings import Ruling
from inspector.model.page import Line

# In points: how much the ends of one table's rules differ, and the least that a table measures across.
SAME_END, NARROWEST_TABLE = 6.0, 70.0
# A page with more lengths of rule than this is a drawing.
MOST_LENGTHS = 40
# In ems: the most white space between a rule and the table's text, and between a row and one beyond the rules.
PADDING, NEXT_ROW = 2.4, 2.2
# In ems: a longer step between two lines of a band passes from one table to something else.
WIDEST_STEP = 4.5
# In points: a taller empty band parts two tables. A stripe with a blank row has few others.
TALLEST_BLANK_ROW = 24.0
MOST_LOOSE_ROWS = 2
# No header has more runs of text.
MOST_HEADER_RUNS = 120
# In ems a line: a heading within a table has less room than one between two tables.
LEADING = 1.3
# A line this much larger than the cells is a heading between two tables.
HEADING_SIZE = 1.2
# In characters: a longer text after a short mark is a note.
LONGEST_HEADING = 20
# A line over this share of the width, alone in its row, is prose; a table has few of those.
PROSE_WIDTH, PROSE_SHARE = 0.7, 0.12
# Wrapped lines and headings are alone in their rows, but at least this share of rows has several cells.
SEVERAL_CELLS = 0.2
# Where this share of the rows has several, a full line is cells that ran together.
MOSTLY_CELLS = 0.75


def rule_sets(rules: list[Ruling]) -> list[list[Ruling]]:
    """Rules of one length and position, three or more of them, the longest first."""
    sets: list[list[Ruling]] = []
    for rule in rules:
        if rule.end - rule.start < NARROWEST_TABLE:
            continue
        for members in sets:
            if abs(members[0].start - rule.start) < SAME_END and abs(members[0].end - rule.end) < SAME_END:
                members.append(rule)
                break
        else:
            if len(sets) == MOST_LENGTHS:
                return []
            sets.append([rule])
    return sorted([members for members in sets if len(members) > 2], key=lambda rules: rules[0].start - rules[0].end)


def banded_regions(rules: list[Ruling], lines: list[Line]) -> Iterator[list[Row]]:
    """Each stretch of two or more bands that hold only what a table would."""
    left, right = rules[0].start, rules[0].end
    lines = sorted([line for line in lines if line.x0 < right and line.x1 > left], key=middle)
    levels = [middle(line) for line in lines]
    cuts = [bisect_left(levels, rule.at) for rule in rules]
    stretches: list[list[tuple[int, list[Row]]]] = [[]]
    is_after_blank = False
    loose: set[int] = set()
    for index, (upper, lower) in enumerate(pairwise(rules)):
        inside = lines[cuts[index] : cuts[index + 1]]
        if not inside and lower.at - upper.at < TALLEST_BLANK_ROW:
            is_after_blank |= lower.at - upper.at > 2 * SAME_END
            continue
        rows = _band_rows(inside, upper, lower)
        is_in_doubt = not rows or is_after_blank
        earlier = (row for _, band in reversed(stretches[-1]) for row in reversed(band))
        model = next(filter(has_figures, earlier), None) if is_in_doubt else None
        is_loose = False
        if not rows and model and inside and lower.at - upper.at < (len(inside) + 1) * TALLEST_BLANK_ROW:
            rows, is_loose = _loose_rows(inside, model), True
            loose.add(index)
        if stretches[-1] and (not rows or (is_after_blank and not (model and _resumes(rows[0], model)))):
            stretches.append([])
        if rows:
            stretches[-1].append((index, rows))
        is_after_blank = is_loose
    for bands in stretches:
        while bands and max(map(len, bands[-1][1])) == 1:
            bands.pop()
        while bands and max(map(len, bands[0][1])) == 1 and bands[0][1][0][0].x0 < left + 2 * SAME_END:
            del bands[0]
        if bands:
            rows = [row for _, band in bands for row in band]
            while len(rows[-1]) == 1 and len(rows) > 1 and bands[-1][0] in loose:
                rows.pop()  # a title with no rows under it is a note, over some other rule of the page
            over, under = lines[: cuts[bands[0][0]]][::-1], lines[cuts[bands[-1][0] + 1] :]
            above, below = _adjoining(rows[0], over, rules[0])[::-1], _adjoining(rows[-1], under, rules[0])
            if (
                above or len(standing_apart(rows[0])) == 1 or has_figures(rows[0])
            ):  # or else the first rule is over the header
                nearby = _next_rows(over, above)
                more = _more_figures(above + rows, nearby[::-1])[::-1]
                above = header_over(more + above + rows + below, nearby[: len(nearby) - len(more)]) + more + above
                below += _more_figures((rows + below)[::-1], _next_rows(under, below))
            if len(bands) > 1 or (above and has_figures(rows[-1])):
                yield above + rows + below


def _next_rows(beyond: list[Line], taken: list[Row]) -> list[Row]:
    """The rows of the nearest lines that are left, from the top."""
    used = {id(run.line) for row in taken for run in row}
    return rows_of([run for line in beyond[:MOST_HEADER_RUNS] if id(line) not in used for run in split(line)])


def _more_figures(table: list[Row], beyond: list[Row]) -> list[Row]:
    """Rows of accounts beyond the first or last stripe. Both lists begin at the table's edge."""
    model, y, taken = next(filter(has_figures, table), None), table[0][0].y, 0
    for count, row in enumerate(beyond, 1):
        if not model or abs(row[0].y - y) > STEP_TO_HEADER * row[0].size or not _resumes(row, model):
            break
        y, taken = row[0].y, count if has_figures(row) else taken
    return beyond[:taken]


def _resumes(row: Row, model: Row) -> bool:
    """After a blank row, accounts go on with a title or with figures like the `model`'s. Another table has a header."""
    if len(cells := standing_apart(row)) == 1:
        return cells[0].x0 < model[1].x0 and cells[0].x1 < model[-1].x0 and row[0].size < HEADING_SIZE * model[0].size
    return has_figures(row) and any(abs(cells[-1].x1 - run.x1) < run.size for run in model)


def _loose_rows(lines: list[Line], model: Row) -> list[Row] | None:
    """The rows of a band that has a blank one among them, as an unshaded stripe of accounts may."""
    rows = rows_of([run for line in lines for run in split(line)])
    is_snug = all(step_between(above, row) < WIDEST_STEP * row[0].size for above, row in pairwise(rows))
    is_alike = all(_resumes(row, model) and not is_caption_or_note(row[0].text) for row in rows)
    return rows if is_snug and is_alike and len(rows) <= MOST_LOOSE_ROWS else None


def extended(frame: RuledFrame, loose: list[Ruling], lines: list[Line]) -> RuledFrame:
    """Some tables have upright rules only in their header. The frame takes in the bands of cells under it."""
    left, top, right, bottom = frame.box
    horizontal = list(frame.horizontal)
    for rule in loose:
        if rule.at > bottom and abs(rule.start - left) < SAME_END and abs(rule.end - right) < SAME_END:
            band = [line for line in lines if bottom < middle(line) < rule.at and line.x0 < right and line.x1 > left]
            if not (rows := _band_rows(sorted(band, key=middle), rule._replace(at=bottom), rule)):
                break
            horizontal.append(rule)
            bottom = rule.at
            if max(map(len, rows)) > 1:
                frame = RuledFrame((left, top, right, bottom), list(horizontal), frame.vertical)
    return frame


def _band_rows(lines: list[Line], upper: Ruling, lower: Ruling) -> list[Row] | None:
    if not lines:
        return None
    padding = PADDING * lines[0].main.size
    if middle(lines[0]) - upper.at > padding or lower.at - middle(lines[-1]) > padding:
        return None
    if len(lines) > 3 and not neighbours(lines):
        return None
    rows = rows_of([run for line in lines for run in split(line)])
    if any(_overhangs(row, upper) or is_caption_or_note(row[0].text) for row in rows):
        return None
    if any(step_between(above, row) > WIDEST_STEP * row[0].size for above, row in pairwise(rows)):
        return None
    cells = [standing_apart(row) for row in rows]
    if _passes_to_next_table(cells):
        return None
    prose = sum(len(row) == 1 and row[0].x1 - row[0].x0 > PROSE_WIDTH * (upper.end - upper.start) for row in cells)
    several = sum(len(row) > 1 for row in cells)
    if several:
        largest = max(run.size for row in cells if len(row) > 1 for run in row)
        if any(len(row) == 1 and row[0].size > HEADING_SIZE * largest for row in cells):
            return None
        is_indented = all(row[0].x0 > rows[0][0].x1 for row in cells[1:] if len(row) == 1)
        centred = sum(_is_centred_beside(*pair) for pair in pairwise(rows))
        is_tabular = prose <= PROSE_SHARE * len(rows) and several + centred >= SEVERAL_CELLS * len(rows)
        return rows if is_indented or is_tabular or several >= MOSTLY_CELLS * len(rows) else None
    is_snug = lower.at - upper.at < (len(rows) + 1) * LEADING * rows[0][0].size
    return rows if len(rows) <= 2 and is_snug and not prose else None


def _is_centred_beside(above: Row, row: Row) -> bool:
    """A label stands half a line down from the first line of the wrapped cell beside it."""
    return step_between(above, row) < INTERLOCKED * row[0].size and row[-1].x1 < above[0].x0


def _passes_to_next_table(rows: list[Row]) -> bool:
    """Whether a last row of figures has a wide gap under it, and then headings that stand over the figures."""
    for index, (above, row) in enumerate(pairwise(rows), 1):
        if step_between(above, row) > STEP_TO_HEADER * row[0].size and has_figures(above):
            return any(
                len(each) > 1 and each[0].x0 > above[0].x1 and not has_figures([above[0], *each])
                for each in rows[index : index + MOST_LOOSE_ROWS]
            )
    return False


def _overhangs(row: Row, rule: Ruling) -> bool:
    return row[0].x0 < rule.start - 2 * SAME_END or row[-1].x1 > rule.end + 2 * SAME_END


def _adjoining(edge: Row, beyond: list[Line], rule: Ruling) -> list[Row]:
    """Rows beyond the outermost rule: a header with no rule over it, or a last stripe that is white."""
    found: list[Row] = []
    while beyond and abs(middle(beyond[0]) - edge[0].y) < NEXT_ROW * edge[0].size:
        level = [line for line in beyond if abs(middle(line) - middle(beyond[0])) < edge[0].size / 3]
        rows = rows_of([run for line in level for run in split(line)])
        row = standing_apart(rows[0]) if len(rows) == 1 else []
        if len(row) < max(2, len(edge) / 2) or _overhangs(row, rule) or is_caption_or_note(row[0].text):
            break
        if len(row) == 2 and row[0].x1 - row[0].x0 < 2 * row[0].size and len(row[1].text) > LONGEST_HEADING:
            break  # a note after its mark
        found.append(edge := rows[0])
        beyond = beyond[len(level) :]
    return found
