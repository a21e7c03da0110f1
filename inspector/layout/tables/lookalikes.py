"""Tells tables from what else has rows and columns: listings, lists, contents, indexes, equations, charts."""

import re
from itertools import pairwise

from inspector.layout.style.typefaces import MATH_FONT
from inspector.layout.tables.cell_text import LEADER, CellText, Row, is_typewritten
from inspector.layout.tables.grid import Grid
from inspector.text.join_lines import is_unspaced
from inspector.text.markers import LONE_MARKER, PAGE_NUMBER

# What this share of the runs or rows has in common marks the whole.
MOST = 0.8
# A listing has comments, and a column of figures has headings and gaps.
MAJORITY = 0.6
# Page references and mathematical type are rare in tables, so this share gives them away.
TELLING = 0.35
# Columns whose lines average more bytes than this are all prose.
PROSE_BYTES = 28
# A line of running text has this share of its column's width, and even in a newspaper so many words or characters.
FULL_LINE, FEWEST_WORDS, FEWEST_IDEOGRAPHS = 0.7, 3, 8
# In ems: no wider than a space between words.
NARROWEST_GUTTER = 0.4
# A table whose rows are numbered downwards fills more of its places than this.
AXIS_FILL = 0.85
# So many rows show what kind of thing the rest are.
SAMPLE = 12
AXIS_VALUE = re.compile(r"[$€£]?([-−]?\d{1,3}(?:,\d{3})*(?:\.\d+)?) ?%?")
INDEX_ENTRY = re.compile(rf"(\D, ?|{LEADER}\s*)\d+([-–]\d+|, \d+)*$")


def share_of(flags: list[bool]) -> float:
    return sum(flags) / len(flags) if flags else 0.0


def is_scattered_figures(grid: Grid) -> bool:
    """The values that label a chart's bars or points."""
    return len(grid.slots) < grid.height * grid.width and all(s.runs[0].is_number for s in grid.slots)


def has_axis(grid: Grid) -> bool:
    """Whether sparse text has a scale down its left side: figures that fall by equal steps."""
    firsts = [AXIS_VALUE.fullmatch(slot.runs[0].text) for slot in grid.slots if slot.first == 0]
    values = [float(match[1].replace(",", "").replace("−", "-")) for match in firsts if match]
    steps = {round(upper - lower, 6) for upper, lower in pairwise(values)}
    is_sparse = len(grid.slots) < AXIS_FILL * grid.height * grid.width
    return len(values) > 2 and len(steps) == 1 and min(steps) > 0 and is_sparse


def may_be_table(rows: list[Row]) -> bool:
    """What can be told before the columns are found."""
    return not (_is_list(rows) or _is_contents(rows) or is_crowded(rows))


def _is_contents(rows: list[Row]) -> bool:
    """Titles, then page numbers that never fall."""
    entries = [row for row in rows if len(row) > 1]
    titled = [row for row in entries if len(row[-2].text) > 1 and not row[-2].is_measure]
    numbered = [row for row in titled if PAGE_NUMBER.fullmatch(row[-1].text)]
    pages = [int(row[-1].text) for row in numbered if row[-1].text.isdecimal()]
    in_order = [before <= page for before, page in pairwise(pages)]
    return len(numbered) > MOST * len(entries) - 1 and len(numbered) > 1 and sum(in_order) >= MOST * len(in_order)


def _is_list(rows: list[Row]) -> bool:
    """Numbers or letters, each before one text, with no header over them. A formula may break a few texts up."""
    items = [row for row in rows if len(row) > 1]
    broken = [row for row in items if len(row) > 2]
    return (
        all(LONE_MARKER.fullmatch(row[0].text) for row in items)
        and len(broken) <= TELLING * len(items)
        and not any(row[0].text[-1].isalnum() or row[-1].is_measure for row in broken)
    )


def is_crowded(rows: list[Row]) -> bool:
    """Text that was drawn letter by letter, or twice over, is in runs with no gutters between them."""
    gaps = [after.x0 - run.x1 > NARROWEST_GUTTER * run.size for row in rows[:SAMPLE] for run, after in pairwise(row)]
    return share_of(gaps) < 0.5


def is_index(columns: list[list[CellText]]) -> bool:
    texts = [run.line.text for column in columns for run in column[:SAMPLE]]
    return share_of([bool(INDEX_ENTRY.search(text)) for text in texts]) > TELLING


def is_listing(grid: Grid, columns: list[list[CellText]]) -> bool:
    """In the typewriter's font, but for line numbers, and with no header in another."""
    header = [slot.runs[0] for slot in grid.slots if slot.top == 0]
    if len(header) >= max(2, len(columns) - 1) and not any(is_typewritten(run.line) for run in header):
        return False
    if all(is_typewritten(run.line) for run in columns[0][:SAMPLE]) and _is_long(columns[0]):
        return True  # source beside its result
    code = columns[1:] if len(columns) > 1 and all(run.text.isdecimal() for run in columns[0]) else columns
    return share_of([is_typewritten(run.line) for column in code for run in column[:SAMPLE]]) > MAJORITY


def is_mathematics(columns: list[list[CellText]]) -> bool:
    words = [run for column in columns for run in column[:SAMPLE] if not run.is_measure]
    return share_of([bool(MATH_FONT.search(span.font)) for run in words for span in run.line.spans]) > TELLING


def is_prose(columns: list[list[CellText]]) -> bool:
    """Columns of running text, or a text beside its translation. Each may have numbers that hang in its margin."""
    long = [_is_long(column) or _runs_on(column) for column in columns]
    if len(columns) > 2 and len(columns) % 2 == 0 and all(map(_hangs, columns[::2], columns[1::2])):
        return any(long)
    return sum(long) > 1 and sum(long) >= len(columns) - 1


def _hangs(markers: list[CellText], text: list[CellText]) -> bool:
    return 2 * len(markers) < len(text) and all(LONE_MARKER.fullmatch(run.text) for run in markers[:SAMPLE])


def _runs_on(column: list[CellText]) -> bool:
    """However narrow the column, its lines are phrases that fill it."""
    lines = column[:SAMPLE]
    full = FULL_LINE * max(run.x1 - run.x0 for run in lines)
    return share_of([run.x1 - run.x0 > full and _is_phrase(run.text) for run in lines]) > MAJORITY


def _is_phrase(text: str) -> bool:
    if is_unspaced(text[0]):
        return len(text) >= FEWEST_IDEOGRAPHS
    return text[0].isalpha() and not text.istitle() and text.count(" ") + 1 >= FEWEST_WORDS


def _is_long(column: list[CellText]) -> bool:
    return sum(len(run.text.encode()) for run in column[:SAMPLE]) > PROSE_BYTES * len(column[:SAMPLE])
