"""Joins the parts of a table that runs over a page turn."""

from inspector.document.model import Cell, Omission, Removal
from inspector.layout.tables.cell_text import NUMBER
from inspector.layout.tables.grid import Table
from inspector.text.hyphens import join_undecided
from inspector.text.sentences import ends_sentence

# In points. Columns found from their text alone shift a little from page to page.
SAME_WIDTH = 12.0
# In bytes, which count Chinese fairly: a shorter text has not filled a line of its cell.
SHORTEST_WRAPPED = 24


def continue_table(first: Table, second: Table) -> bool:
    """If `second`, which opens a page, goes on from `first`, add its rows to `first` and say so."""
    rows, more, page = first.block.rows, second.block.rows, second.block.page
    if len(first.column_edges) != len(second.column_edges) or page is None or second.block.box is None:
        return False
    repeated = _repeated_header(rows, more)
    header, more = more[:repeated], more[repeated:]
    is_cut = bool(more) and _is_rest_of_row(rows[-1], more[0])
    if header:
        if not second.may_lose_header:
            return False
        words = " ".join([cell.text for row in header for cell in row])
        first.removed.append(Removal(page, Omission.REPEATED_HEADER, second.block.box, words))
    elif (second.has_header and not is_cut) or not _has_same_columns(first.column_edges, second.column_edges):
        return False
    if is_cut:
        for cell, rest in zip(rows[-1], more.pop(0), strict=True):
            cell.text = join_undecided([cell.text, rest.text])
    if more:
        first.block.turns = [*first.block.turns, (len(rows), page)]
        first.block.rows = rows + more
    first.last_page = page
    return True


def _repeated_header(rows: list[list[Cell]], more: list[list[Cell]]) -> int:
    """How many rows of the header come again. A row of data that happens to recur is not one of them."""
    depth = max((cell.row_span for cell in rows[0]), default=1)
    if depth == 1 and any(cell.column_span > 1 for cell in rows[0]) and rows[:2] == more[:2]:
        depth = 2
    return depth if rows[:depth] == more[:depth] else 0


def _is_rest_of_row(upper: list[Cell], lower: list[Cell]) -> bool:
    """Only cells that had filled a line go on, so the short ones, such as a number or a name, are empty below."""
    if [cell.column_span for cell in upper] != [cell.column_span for cell in lower]:
        return False
    pairs = [(above.text, below.text) for above, below in zip(upper, lower, strict=True) if below.text]
    if len(pairs) >= sum([bool(cell.text) for cell in upper]) or any(cell.row_span > 1 for cell in lower):
        return False
    if any(len(above.encode()) < SHORTEST_WRAPPED or NUMBER.fullmatch(below) for above, below in pairs):
        return False
    if lower[0].text:  # it may as well be the heading of the rows below
        return lower[0].text[0].islower() and not upper[0].text[0].islower()
    return len(pairs) < len(lower) - 1 or not all(ends_sentence(above) for above, _ in pairs)


def _has_same_columns(edges: list[float], others: list[float]) -> bool:
    """Facing pages have different margins, so only the inner edges' places within the table count."""
    return all(abs(a - edges[0] - b + others[0]) < SAME_WIDTH for a, b in zip(edges[:-1], others, strict=False))
