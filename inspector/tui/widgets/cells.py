"""A table's columns, and text cut to fit them by the cells that it takes on a terminal."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from inspector.tui.styled import StyledText, one_line

Cell = StyledText | list[StyledText]


class Column(NamedTuple):
    title: str
    width: int = 0  # the least, where it has a share
    share: int = 0  # of the room that is left over
    is_number: bool = False


def columns(titles: Sequence[str], *sizes: str) -> list[Column]:
    """A size is a width, followed by `>` for a column of numbers, or by `+` and a share of the spare room."""
    parts = (size.rstrip(">").partition("+") for size in sizes)
    return [
        Column(title, max(int(width), cell_len(title)), int(share or 0), size.endswith(">"))
        for title, size, (width, _, share) in zip(titles, sizes, parts, strict=True)
    ]


def keep_end(text: str, width: int) -> str:
    """The end of the text, exactly that wide."""
    return set_cell_size(one_line(text)[::-1], width)[::-1]


def fitted(cell: Cell, width: int, is_number: bool) -> list[tuple[str, str]]:
    parts = []
    for part in cell if isinstance(cell, list) else [cell]:
        text, style = (part, "") if isinstance(part, str) else part
        text = one_line(text)
        if cell_len(text) > width:
            text = set_cell_size(text, width - 1).rstrip() + "…" if width else ""
        parts.append((text, style))
        width -= cell_len(text)
    padding = [(" " * width, "")]
    return padding + parts if is_number else parts + padding
