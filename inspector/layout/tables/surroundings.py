"""What the rest of the page says about a would-be table."""

from collections import Counter

from inspector.layout.tables.captions import is_table_caption
from inspector.layout.tables.cell_text import middle
from inspector.layout.tables.grid import Grid
from inspector.layout.tables.rulings import THICKEST_BAR, Ruling
from inspector.layout.tables.strokes import thickness
from inspector.model.geometry import Box, area, intersection
from inspector.model.page import WHITE, Line, Shape

# In ems: how far from its table a caption stands.
CAPTION_DISTANCE = 3.5
# In ems: how far from its text the rule over or under a table lies.
PADDING = 1.2
# In points: a curve or a slanting line this large both ways is a plot or an arrow, not a tick or a corner.
SMALLEST_CURVE = 24.0
# Merged cells give a table's shading a few lengths, but not this many.
FEWEST_BARS = 4
# In characters: a chart's labels average fewer.
LONGEST_LABEL = 30
# So few rows can be full by chance.
FEW_ROWS = 3
# Of a table's rows or cells, this share is typical.
MOST = 0.7


def has_caption(grid: Grid, lines: list[Line]) -> bool:
    left, top, right, bottom = grid.box
    return any(
        line.x0 < right
        and line.x1 > left
        and min(abs(top - line.y1), abs(line.y0 - bottom)) < CAPTION_DISTANCE * line.main.size
        for line in lines
        if is_table_caption(line.text)
    )


def is_between_rules(grid: Grid, rules: list[Ruling]) -> bool:
    """Whether a rule of its own width lies close above it, and another below."""
    left, top, right, bottom = grid.box
    reach = PADDING * grid.slots[0].runs[0].size
    levels = [rule.at for rule in rules if abs(rule.start - left) < reach and abs(rule.end - right) < reach]
    return all(any(abs(at - edge) < reach for at in levels) for edge in (top, bottom))


def is_over_drawing(grid: Grid, shapes: list[Shape]) -> bool:
    """Whether sparse text has curves or bars among it. A chart's labels never fill their grid as a table's cells do."""
    is_full = len(grid.slots) > MOST * grid.height * grid.width
    if is_full and (grid.height > FEW_ROWS or _has_header_of_words(grid)):
        return False
    if sum(len(run.text) for slot in grid.slots for run in slot.runs) > LONGEST_LABEL * len(grid.slots):
        return False
    near = [shape for shape in shapes if area(intersection(shape.box, grid.box))]
    return _has_bars(near) or any(_is_curve_within(shape, grid.box) for shape in near if not shape.is_rectangle)


def _has_header_of_words(grid: Grid) -> bool:
    header = grid.first_row
    has_figures = 2 * sum(slot.runs[0].is_measure for slot in grid.slots) > len(grid.slots) - len(header)
    return len(header) > FEW_ROWS and not any(run.is_number for run in header) and has_figures


def _is_curve_within(shape: Shape, box: Box) -> bool:
    """One that goes round all the text is a border with rounded corners."""
    left, top, right, bottom = intersection(shape.box, box)
    goes_round = right - left > box[2] - box[0] - SMALLEST_CURVE and bottom - top > box[3] - box[1] - SMALLEST_CURVE
    return min(right - left, bottom - top) > SMALLEST_CURVE and not goes_round


def _has_bars(shapes: list[Shape]) -> bool:
    """Bars stand on one axis and are equally wide, but differ in length."""
    bars = [shape for shape in shapes if not shape.is_stroked and thickness(shape) > THICKEST_BAR]
    upright = {("upright", round(bar.y1), round(bar.x1 - bar.x0), round(bar.y0)) for bar in bars}
    lying = {("lying", round(bar.x0), round(bar.y1 - bar.y0), round(bar.x1)) for bar in bars if bar.color != WHITE}
    return any(count >= FEWEST_BARS for count in Counter(bar[:-1] for bar in upright | lying).values())


def is_part_of_wider_table(grid: Grid, lines: list[Line]) -> bool:
    """Accounts often rule only their figures, which then have their labels outside, to the left."""
    firsts = [slot.runs[0] for slot in grid.slots if slot.first == 0]
    figures = [run for run in firsts if run.is_number]
    if len(figures) < len(firsts) / 2:
        return False
    levels = {round(middle(line)) + step for line in lines if line.x1 < grid.box[0] for step in (-1, 0, 1)}
    return sum(round(run.y) in levels for run in figures) > MOST * len(figures)
