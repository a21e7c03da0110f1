"""What the rest of the page says about a would-be table."""

from inspector.layout.tables.captions import TABLE_CAPTION
from inspector.layout.tables.grid import Grid
from inspector.layout.tables.pieces import middle
from inspector.model.page import Line, Shape

# In ems: how far from its table a caption stands.
CAPTION_DISTANCE = 3.5
# In points: a curve or a slanting line this large both ways is a plot or an arrow, not a tick or a corner.
SMALLEST_CURVE = 24.0
# Of a table's rows, this share agrees.
MOST = 0.7


def has_caption(grid: Grid, lines: list[Line]) -> bool:
    left, top, right, bottom = grid.box
    return any(
        line.x0 < right
        and line.x1 > left
        and min(abs(top - line.y1), abs(line.y0 - bottom)) < CAPTION_DISTANCE * line.main.size
        for line in lines
        if TABLE_CAPTION.match(line.text)
    )


def is_over_drawing(grid: Grid, shapes: list[Shape]) -> bool:
    """Whether curves run among the text. One that goes round it all is a border with rounded corners."""
    left, top, right, bottom = grid.box
    return any(
        min(shape.x1, right) - max(shape.x0, left) > SMALLEST_CURVE
        and min(shape.y1, bottom) - max(shape.y0, top) > SMALLEST_CURVE
        and (shape.x0 > left + SMALLEST_CURVE or shape.x1 < right - SMALLEST_CURVE)
        and shape.y0 > top
        for shape in shapes
        if not shape.is_rectangle
    )


def is_part_of_wider_table(grid: Grid, lines: list[Line]) -> bool:
    """Accounts often rule only their figures, which then have their labels outside, to the left."""
    firsts = [slot.pieces[0] for slot in grid.slots if slot.first == 0]
    figures = [piece for piece in firsts if piece.is_number]
    if len(figures) < len(firsts) / 2:
        return False
    levels = {round(middle(line)) + step for line in lines if line.x1 < grid.box[0] for step in (-1, 0, 1)}
    return sum(round(piece.y) in levels for piece in figures) > MOST * len(figures)
