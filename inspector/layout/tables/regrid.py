"""Lays a table with merged cells on a finer set of columns."""

from collections.abc import Iterator

from inspector.document.model import Cell
from inspector.layout.tables.grid import Table


def cell_edges(table: Table) -> list[list[float]]:
    """For each row, where its own cells begin, and where the table ends."""
    edges = table.column_edges
    return [[*(edges[first] for first, _ in row), edges[-1]] for row in _placed(table)]


def regrid(table: Table, edges: list[float]) -> None:
    """`edges` has one at, or very near, each of the table's own."""
    places = [min(range(len(edges)), key=lambda at: abs(edges[at] - x)) for x in table.column_edges]
    for first, cell in [place for row in _placed(table) for place in row]:
        cell.column_span = max(1, places[first + cell.column_span] - places[first])
    table.column_edges = edges


def _placed(table: Table) -> Iterator[list[tuple[int, Cell]]]:
    """Each row's cells with their first columns, which cells from the rows above push to the right."""
    taken_until = [0] * len(table.column_edges)
    for number, row in enumerate(table.block.rows):
        column, placed = 0, []
        for cell in row:
            while taken_until[column] > number:
                column += 1
            placed.append((column, cell))
            taken_until[column : column + cell.column_span] = [number + cell.row_span] * cell.column_span
            column += cell.column_span
        yield placed
