"""A table in columns, with each cell wrapped in its own."""

from itertools import zip_longest

from textual.content import Content

from inspector.document.model import Block
from inspector.tui.document.block_text import marked_text
from inspector.tui.styled import MUTED, STRONG, styled
from inspector.tui.widgets.wrapped import wrapped

RULE = " │ "
NARROWEST_COLUMN = 6
# Laying out more would hold up the screen.
MOST_CELLS = 2000


def table_text(block: Block, width: int) -> Content | None:
    """None where the columns would mislead, as with merged cells, or have no room."""
    counts = {len(row) for row in block.rows}
    if len(counts) != 1 or any(cell.row_span * cell.column_span > 1 for row in block.rows for cell in row):
        return None
    [count] = counts
    if not 0 < count * len(block.rows) <= MOST_CELLS:
        return None
    rows = [[marked_text(cell.text, cell.marks, shows_addresses=False) for cell in row] for row in block.rows]
    rows[0] = [cell.stylize_before(STRONG) for cell in rows[0]]
    wanted = [max(1, *(cell.cell_length for cell in column)) for column in zip(*rows, strict=True)]
    room = width - len(RULE) * (count - 1)
    caps = (cap for cap in range(room, NARROWEST_COLUMN - 1, -1) if sum(min(cap, each) for each in wanted) <= room)
    if not (cap := next(caps, 0)):
        return None
    widths = [min(cap, each) for each in wanted]
    across = styled(("─┼─".join("─" * each for each in widths), MUTED))
    laid_out = [_row_lines(row, widths) for row in rows]
    is_ruled = any(len(lines) > 1 for lines in laid_out)
    parts = [[*lines, across] if is_ruled or not at else lines for at, lines in enumerate(laid_out[:-1])]
    return Content("\n").join(line for lines in [*parts, laid_out[-1]] for line in lines)


def _row_lines(cells: list[Content], widths: list[int]) -> list[Content]:
    columns = [wrapped(cell, width).wrap(width) for cell, width in zip(cells, widths, strict=True)]
    rule = styled((RULE, MUTED))
    return [
        rule.join(part.rstrip().truncate(width, pad=True) for part, width in zip(line, widths, strict=True))
        for line in zip_longest(*columns, fillvalue=Content())
    ]
