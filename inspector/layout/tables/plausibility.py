"""Whether a grid is a table. The fewer its rules, the more it must look like one."""

from collections import Counter
from itertools import pairwise

from inspector.layout.tables.cell_text import CellText
from inspector.layout.tables.grid import Grid, Slot
from inspector.layout.tables.lookalikes import (
    MAJORITY,
    MOST,
    SAMPLE,
    is_index,
    is_listing,
    is_mathematics,
    is_prose,
    is_scattered_figures,
    share_of,
)
from inspector.model.page import BOLD
from inspector.text.markers import LONE_MARKER

# Of the places in a table, at least this share holds text. Without rules, the bar is higher.
FILLED, FILLED_UNRULED = 0.3, 0.55
# Where more than this share of the cells runs across columns, the columns are an accident.
SPANNING = 0.25
# Without rules, fewer rows than this line up by chance; with no figures either, so do authors' addresses.
FEWEST_ROWS, FEWEST_ROWS_OF_WORDS = 3, 4


def is_framed_table(grid: Grid, opens_page: bool) -> bool:
    """The grid lines of a chart and the boxes of a diagram hold little text, and not in rows."""
    per_row, per_column = Counter([slot.top for slot in grid.slots]), Counter([slot.first for slot in grid.slots])
    if len(per_row) == 1:  # the end of a table from the page before
        return len(grid.slots) > 2 and (opens_page or sum(len(slot.runs) > 1 for slot in grid.slots) > 1)
    if not per_row or max(per_column.values()) < 2 or max(per_row.values()) < 2:
        return False
    height = max(slot.bottom for slot in grid.slots) - grid.slots[0].top + 1
    covered = sum([(slot.bottom - slot.top + 1) * (slot.last - slot.first + 1) for slot in grid.slots])
    if is_scattered_figures(grid):
        return False
    is_blank_form = len(per_column) > MOST * grid.width and per_column[0] > MOST * len(per_row)
    is_header_and_rest = len(per_row) == 2 and per_row[grid.slots[0].top] == grid.width > 2  # of a row that was cut
    if is_blank_form or is_header_and_rest:
        return True
    return covered >= FILLED * height * grid.width and sum(count > 1 for count in per_row.values()) > 1


def is_banded_table(grid: Grid) -> bool:
    columns = _columns(grid)
    return _is_filled(grid, FILLED) and not is_listing(grid, columns) and not is_scattered_figures(grid)


def is_tagged_table(grid: Grid) -> bool:
    """Tables also lay out lists, numbered equations and listings."""
    columns = _columns(grid)
    is_list = len(columns) == 2 and any(all(LONE_MARKER.fullmatch(run.text) for run in column) for column in columns)
    return not is_list and not is_mathematics(columns) and is_banded_table(grid)


def is_unruled_table(grid: Grid, is_set_off: bool, is_typed: bool) -> bool:
    """`is_set_off` says that it has a caption, or a rule above and below."""
    height, columns = grid.height, _columns(grid)
    is_announced = is_set_off or grid.has_header_rule
    if height < FEWEST_ROWS and not (grid.has_header_rule and len(columns) > 2):
        return False
    least = FILLED if is_announced and height > FEWEST_ROWS else FILLED_UNRULED
    if not _is_filled(grid, least) or is_scattered_figures(grid):
        return False
    if is_index(columns) or is_mathematics(columns) or is_prose(columns):
        return False
    has_figures = any(map(_holds_figures, columns[1:]))
    if is_typed:
        return has_figures and len(columns) > 2
    if is_listing(grid, columns):
        return False
    if len(columns) == 2 and share_of([bool(LONE_MARKER.fullmatch(run.text)) for run in columns[0]]) > MOST:
        return grid.has_header_rule
    if is_announced or _has_bold_header(grid.slots) or (has_figures and len(columns) > 2):
        return True
    if height < FEWEST_ROWS_OF_WORDS:
        return False
    if len(columns) == 2:
        return has_figures and not LONE_MARKER.fullmatch(columns[1][0].text)
    return all(map(_is_flush_left, columns)) and _is_written_by_rows(grid)


def _holds_figures(column: list[CellText]) -> bool:
    return len(column) > 2 and share_of([run.is_measure for run in column[-SAMPLE:]]) > MAJORITY


def _columns(grid: Grid) -> list[list[CellText]]:
    columns: list[list[CellText]] = [[] for _ in grid.edges[1:]]
    for slot in grid.slots:
        columns[slot.first] += slot.runs
    return [column for column in columns if column]


def _is_filled(grid: Grid, share: float) -> bool:
    """Headings within the table, alone in their rows, are not held against it."""
    counts = [count for count in Counter([slot.top for slot in grid.slots]).values() if count > 1]
    if share_of([slot.last > slot.first for slot in grid.slots if slot.top and slot.first]) > SPANNING:
        return False
    return len(counts) > 1 and sum(counts) >= share * len(counts) * grid.width


def _has_bold_header(slots: list[Slot]) -> bool:
    header = [bool(slot.runs[0].line.main.style & BOLD) for slot in slots if slot.top == 0]
    body = [bool(slot.runs[0].line.main.style & BOLD) for slot in slots if slot.top and slot.first]
    is_section_title = slots[0].runs[0].text[-1].isdecimal() and len(header) == 2
    return len(header) > 1 and not is_section_title and all(header) and share_of(body) < 0.5


def _is_written_by_rows(grid: Grid) -> bool:
    """A list that is set in columns, such as one of names, is written down one and then down the next."""
    orders = [slot.runs[0].line.order for slot in grid.slots]
    return sum(before > order for before, order in pairwise(orders)) <= (1 - MOST) * grid.slots[-1].top


def _is_flush_left(column: list[CellText]) -> bool:
    left = min(run.x0 for run in column)
    return len(column) > 2 and share_of([run.x0 - left < run.size / 2 for run in column]) > MOST
