"""Joins the parts of a table that runs over a page turn."""

from inspector.layout.tables.grid import Table
from inspector.model.document import Cell

# In points. Columns found from their text alone shift a little from page to page.
SAME_WIDTH = 12.0


def continue_table(first: Table, second: Table) -> bool:
    """If `second`, which opens a page, goes on from `first`, add its rows to `first` and say so."""
    rows, more = first.block.rows, second.block.rows
    if len(first.column_edges) != len(second.column_edges) or second.block.page is None:
        return False
    repeated = _repeated_header(rows, more)
    if not repeated and (second.has_header or not _has_same_columns(first.column_edges, second.column_edges)):
        return False
    if more[repeated:]:
        first.block.turns = [*first.block.turns, (len(rows), second.block.page)]
        first.block.rows = rows + more[repeated:]
    return True


def _repeated_header(rows: list[list[Cell]], more: list[list[Cell]]) -> int:
    """How many rows of the header come again. A row of data that happens to recur is not one of them."""
    depth = max(cell.row_span for cell in rows[0])
    if depth == 1 and any(cell.column_span > 1 for cell in rows[0]) and rows[:2] == more[:2]:
        depth = 2
    return depth if rows[:depth] == more[:depth] else 0


def _has_same_columns(edges: list[float], others: list[float]) -> bool:
    """Facing pages have different margins, so only the inner edges' places within the table count."""
    return all(abs(a - edges[0] - b + others[0]) < SAME_WIDTH for a, b in zip(edges[:-1], others, strict=False))
