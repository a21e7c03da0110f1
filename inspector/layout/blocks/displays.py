"""Tells a displayed formula from one that merely fills the last line of its paragraph."""

from collections.abc import Iterator

from inspector.layout.order.gutters import Column
from inspector.layout.style.book_style import BookStyle
from inspector.model.page import DISPLAYED, Line

# In ems: further in than any paragraph's first line, and the room that a wrapped line may leave beyond what follows.
SET_IN, RAGGED = 2.6, 1.5
# Against the pitch: the space that sets a display off.
SET_OFF = 1.2
SHORTEST = 3


def find_displays(rows: list[Line], column: Column, style: BookStyle) -> Iterator[int]:
    for index, row in enumerate(rows):
        if not row.spans[0].latex or any(not span.latex and span.text.strip(" .,;，。") for span in row.spans):
            continue
        if row.spans[0].style & DISPLAYED or (len(row.text) >= SHORTEST and _is_set_off(rows, index, column, style)):
            yield index


def _is_set_off(rows: list[Line], index: int, column: Column, style: BookStyle) -> bool:
    row, size = rows[index], rows[index].main.size
    is_one = sum([bool(span.latex) for span in row.spans]) == 1
    if not index or not is_one:
        return row.x0 - column.left > size or (len(rows) == 1 and is_one)
    above = rows[index - 1]
    has_wrapped = column.right - above.x1 < row.x1 - row.x0 + RAGGED * size and row.x0 < above.x0 + SET_IN * size
    return not has_wrapped or row.main.baseline - above.main.baseline > SET_OFF * style.pitch(size) + max(
        row.y1 - row.y0 - size, 0
    )
