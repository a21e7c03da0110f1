"""Finds the tables on a page."""

from collections.abc import Callable

from msgspec import Struct

from inspector.model.document import Block
from inspector.model.page import Line, Page


class Table(Struct):
    block: Block  # with its page, box and rows
    column_edges: list[float]


def find_tables(
    page: Page, lines: list[Line], body_size: float, join: Callable[[list[str]], str]
) -> tuple[list[Table], list[Line]]:
    """The tables among upright `lines`, and the lines outside them. `join` makes one text of wrapped lines."""
    return [], lines


def continue_table(first: Table, second: Table) -> bool:
    """If `second`, which opens a page, goes on from `first`, add its rows to `first` and say so."""
    return False
