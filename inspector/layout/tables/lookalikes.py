"""Tells tables from what else has rows and columns: listings, lists, contents, indexes, equations, charts."""

import re
from collections import Counter
from itertools import pairwise

from inspector.layout.tables.grid import Grid, Slot
from inspector.layout.tables.pieces import LEADER, Piece, Row, is_typewritten
from inspector.model.page import BOLD

# Of the places in a table, at least this share holds text. Without rules, the bar is higher.
FILLED, FILLED_UNRULED = 0.3, 0.55
# Where more than this share of the cells runs across columns, the columns are an accident.
SPANNING = 0.25
# What this share of the pieces or rows has in common marks the whole.
MOST = 0.8
# Columns whose lines average more bytes than this are all prose.
PROSE_BYTES = 28
# Without rules, fewer rows than this line up by chance; with no figures either, so do authors' addresses.
FEWEST_ROWS, FEWEST_ROWS_OF_WORDS = 3, 4
# In ems: no wider than a space between words.
NARROWEST_GUTTER = 0.4
# So many rows show what kind of thing the rest are.
SAMPLE = 12
MARKER = re.compile(r"\W|o|[(\[]?(\d{1,3}|[a-zA-Z]|[ivx]+)[.)\]、]|\[.+\]|\d+(\.\d+)*\.?")
PAGE_NUMBER = re.compile(r"\d{1,4}|[ivxlc]+")
INDEX_ENTRY = re.compile(rf"(\D, ?|{LEADER}\s*)\d+([-–]\d+|, \d+)*$")
MATH_FONT = re.compile(r"CM(MI|SY|EX)|Math|MT(MI|SY|Extra)|tx(mi|sy)|Symbol")


def is_framed_table(grid: Grid) -> bool:
    """The grid lines of a chart and the boxes of a diagram hold little text, and not in rows."""
    per_row, per_column = Counter([slot.top for slot in grid.slots]), Counter([slot.first for slot in grid.slots])
    if len(per_row) == 1:  # the end of a table from the page before
        return len(grid.slots) > 2 and sum(len(slot.pieces) > 1 for slot in grid.slots) > 1
    if not per_row or max(per_column.values()) < 2 or max(per_row.values()) < 2:
        return False
    height = max(slot.bottom for slot in grid.slots) - grid.slots[0].top + 1
    covered = sum([(slot.bottom - slot.top + 1) * (slot.last - slot.first + 1) for slot in grid.slots])
    if _is_scattered_figures(grid):
        return False
    is_blank_form = per_row[grid.slots[0].top] == len(grid.edges) - 1 and per_column[0] == len(per_row)
    if is_blank_form:
        return True
    return covered >= FILLED * height * (len(grid.edges) - 1) and sum(count > 1 for count in per_row.values()) > 1


def is_banded_table(grid: Grid) -> bool:
    columns = _columns(grid)
    return _is_filled(grid, FILLED) and not _is_listing(grid, columns) and not _is_scattered_figures(grid)


def is_unruled_table(grid: Grid, has_caption: bool, is_typed: bool) -> bool:
    height = len({slot.top for slot in grid.slots})
    is_announced = has_caption or grid.has_header_rule
    if height < FEWEST_ROWS and not (grid.has_header_rule and len(grid.edges) > FEWEST_ROWS):
        return False
    columns = _columns(grid)
    if not _is_filled(
        grid, FILLED if is_announced and height > FEWEST_ROWS else FILLED_UNRULED
    ) or _is_scattered_figures(grid):
        return False
    if _is_index(columns) or _is_mathematics(columns) or _is_prose(columns):
        return False
    has_figures = any(
        len(column) > 2 and _share([p.is_number for p in column[-SAMPLE:]]) > 0.6 for column in columns[1:]
    )
    if is_typed:
        return has_figures and len(columns) > 2
    if _is_listing(grid, columns):
        return False
    has_header = is_announced or _has_bold_header(grid.slots)
    if len(columns) == 2 and _share([bool(MARKER.fullmatch(piece.text)) for piece in columns[0]]) > MOST:
        return grid.has_header_rule
    if has_header or (has_figures and len(columns) > 2):
        return True
    if height < FEWEST_ROWS_OF_WORDS:
        return False
    if len(columns) == 2:
        return has_figures and not MARKER.fullmatch(columns[1][0].text)
    return all(map(_is_flush_left, columns)) and _is_written_by_rows(grid)


def _columns(grid: Grid) -> list[list[Piece]]:
    columns: list[list[Piece]] = [[] for _ in grid.edges[1:]]
    for slot in grid.slots:
        columns[slot.first] += slot.pieces
    return [column for column in columns if column]


def _share(flags: list[bool]) -> float:
    return sum(flags) / len(flags) if flags else 0.0


def _is_filled(grid: Grid, share: float) -> bool:
    """Headings within the table, alone in their rows, are not held against it."""
    counts = [count for count in Counter([slot.top for slot in grid.slots]).values() if count > 1]
    if _share([slot.last > slot.first for slot in grid.slots if slot.top and slot.first]) > SPANNING:
        return False
    return len(counts) > 1 and sum(counts) >= share * len(counts) * (len(grid.edges) - 1)


def _is_scattered_figures(grid: Grid) -> bool:
    """The values that label a chart's bars or points."""
    height = len({slot.top for slot in grid.slots})
    return len(grid.slots) < height * (len(grid.edges) - 1) and all(s.pieces[0].is_number for s in grid.slots)


def may_be_table(rows: list[Row]) -> bool:
    """What can be told before the columns are found."""
    return not (_is_list(rows) or _is_contents(rows) or is_crowded(rows))


def _is_contents(rows: list[Row]) -> bool:
    """Titles, then page numbers that never fall."""
    entries = [row for row in rows if len(row) > 1]
    numbered = [row for row in entries if PAGE_NUMBER.fullmatch(row[-1].text) and not row[-2].is_number]
    pages = [int(row[-1].text) for row in numbered if row[-1].text.isdecimal()]
    in_order = [before <= page for before, page in pairwise(pages)]
    return len(numbered) > MOST * len(entries) - 1 and len(numbered) > 1 and sum(in_order) >= MOST * len(in_order)


def _is_list(rows: list[Row]) -> bool:
    """Numbers or letters, each before one text, with no header over them."""
    return all(len(row) == 2 and MARKER.fullmatch(row[0].text) for row in rows if len(row) > 1)


def is_crowded(rows: list[Row]) -> bool:
    """Text that was drawn letter by letter, or twice over, is in pieces with no gutters between them."""
    gaps = [
        after.x0 - piece.x1 > NARROWEST_GUTTER * piece.size for row in rows[:SAMPLE] for piece, after in pairwise(row)
    ]
    return _share(gaps) < 0.5


def _is_index(columns: list[list[Piece]]) -> bool:
    return _share([bool(INDEX_ENTRY.search(piece.line.text)) for column in columns for piece in column[:SAMPLE]]) > 0.4


def _is_listing(grid: Grid, columns: list[list[Piece]]) -> bool:
    """In the typewriter's font, but for line numbers, and with no header in another."""
    header = [slot.pieces[0] for slot in grid.slots if slot.top == 0]
    if len(header) == len(columns) and not any(is_typewritten(piece.line) for piece in header):
        return False
    if all(is_typewritten(piece.line) for piece in columns[0][:SAMPLE]) and _is_long(columns[0]):
        return True  # source beside its result
    code = columns[1:] if len(columns) > 1 and all(piece.text.isdecimal() for piece in columns[0]) else columns
    return _share([is_typewritten(piece.line) for column in code for piece in column[:SAMPLE]]) > 0.6


def _is_mathematics(columns: list[list[Piece]]) -> bool:
    fonts = Counter(
        [
            span.font
            for column in columns
            for piece in column[:SAMPLE]
            if not piece.is_number
            for span in piece.line.spans
        ]
    )
    return sum(count for font, count in fonts.items() if MATH_FONT.search(font)) > 0.3 * fonts.total()


def _is_prose(columns: list[list[Piece]]) -> bool:
    """Two columns of running text, or a text beside its translation."""
    long = [_is_long(column) for column in columns]
    return sum(long) > 1 and sum(long) >= len(columns) - 1


def _is_long(column: list[Piece]) -> bool:
    return sum(len(piece.text.encode()) for piece in column[:SAMPLE]) > PROSE_BYTES * len(column[:SAMPLE])


def _has_bold_header(slots: list[Slot]) -> bool:
    header = [bool(slot.pieces[0].line.main.style & BOLD) for slot in slots if slot.top == 0]
    body = [bool(slot.pieces[0].line.main.style & BOLD) for slot in slots if slot.top and slot.first]
    is_section_title = slots[0].pieces[0].text[-1].isdecimal() and len(header) == 2
    return len(header) > 1 and not is_section_title and all(header) and _share(body) < 0.5


def _is_written_by_rows(grid: Grid) -> bool:
    """A list that is set in columns, such as one of names, is written down one and then down the next."""
    orders = [slot.pieces[0].line.order for slot in grid.slots]
    return sum(before > order for before, order in pairwise(orders)) <= (1 - MOST) * grid.slots[-1].top


def _is_flush_left(column: list[Piece]) -> bool:
    left = min(piece.x0 for piece in column)
    return len(column) > 2 and _share([piece.x0 - left < piece.size / 2 for piece in column]) > MOST
