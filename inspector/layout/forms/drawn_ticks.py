"""Finds boxes and circles to tick that are drawn on the page, and tells which are ticked.

The bounds of a stroked curve or slanting line are swollen by up to twenty points, so only their centres are trusted.
"""

from inspector.layout.forms.labels import MOST_FIELDS, TICK_GAP, is_level
from inspector.layout.tables.rulings import is_pale
from inspector.model.fields import TICKED, UNTICKED, Field
from inspector.model.geometry import Box, area, intersection
from inspector.model.page import WHITE, Line, Shape

# In points: a smaller square is a bullet or a chart's marker, and a larger one is a cell or a diagram's node.
SMALLEST_SIDE, LARGEST_SIDE = 7.0, 21.0
# In points: the largest swollen bounds of a circle or a tick, and the radius that a circle is taken to have.
LARGEST_SWOLLEN, RADIUS = 64.0, 4.5
# How much a square's sides may differ, as a share.
SQUARENESS = 0.12
# A tick covers this share of its box's side or more; a fill that covers more than the second is the box's colour.
SMALLEST_MARK, BACKGROUND = 0.25, 0.75
# A tick or a cross has no more strokes than this.
MOST_STROKES = 4
# So many boxes with no label near them are a grid of answers.
SMALLEST_GRID = 6
MARKS = frozenset("xX×√✓✔✕✖✗✘●•■◼★◆\ufffd")

Tick = tuple[Field, list[Line]]


def find_drawn_ticks(shapes: list[Shape], lines: list[Line]) -> list[Tick]:
    """Each with the lines that are its tick. One empty square is an ornament, and so are circles that are all alike."""
    outlines = [
        shape
        for shape in shapes
        if shape.is_stroked
        and SMALLEST_SIDE < (width := shape.x1 - shape.x0) < (LARGEST_SIDE if shape.is_rectangle else LARGEST_SWOLLEN)
        and abs(shape.y1 - shape.y0 - width) < SQUARENESS * width
    ]
    if not 0 < len(outlines) <= MOST_FIELDS:
        return []
    squares = _read_all([shape for shape in outlines if shape.is_rectangle], shapes, lines)
    if len(squares) > 1 or any(field.answer == TICKED for field, _ in squares):
        return squares
    curves = [shape for shape in outlines if not shape.is_rectangle]
    for width in {round(shape.x1 - shape.x0) for shape in curves}:
        alike = [shape for shape in curves if round(shape.x1 - shape.x0) == width]
        circles = _read_all(alike, shapes, lines) if len(alike) > 1 else []
        if len(circles) == len(alike) and len({field.answer for field, _ in circles}) > 1:
            return circles
    return []


def _read_all(outlines: list[Shape], shapes: list[Shape], lines: list[Line]) -> list[Tick]:
    """A form may draw a box twice. Boxes in a grid have no label near them."""
    found: list[Tick] = []
    labelled = 0
    for outline in outlines:
        x, y = _centre(outline)
        box = outline.box if outline.is_rectangle else (x - RADIUS, y - RADIUS, x + RADIUS, y + RADIUS)
        level = [line for line in lines if is_level(line.box, box)]
        inside = [line for line in level if box[0] < (line.x0 + line.x1) / 2 < box[2]]
        gaps = [max(line.x0 - x, x - line.x1) / line.main.size for line in level if line not in inside]
        if not gaps or min(gaps) < 0 or not all(map(_is_mark, inside)):
            continue
        marks = _marks(outline, box, shapes)
        if marks is not None and not any(area(intersection(box, field.box)) for field, _ in found):
            found.append((Field(box, TICKED if inside or marks else UNTICKED), inside))
            labelled += min(gaps) < TICK_GAP
    return found if 2 * labelled > len(found) or len(found) >= SMALLEST_GRID else []


def _marks(outline: Shape, box: Box, shapes: list[Shape]) -> list[Shape] | None:
    """What is drawn in the box, or None if that shows it to be part of a chart, a diagram or a grid."""
    left, top, right, bottom = box
    side, marks = right - left, []
    for shape in shapes:
        if shape.x1 <= left or shape.x0 >= right or shape.y1 <= top or shape.y0 >= bottom:
            continue
        if shape.is_stroked and shape.box == outline.box:
            continue
        (x, y), width, height = _centre(shape), shape.x1 - shape.x0, shape.y1 - shape.y0
        if not (left < x < right and top < y < bottom) or max(width, height) > LARGEST_SWOLLEN:
            is_beneath = shape.x0 < left and shape.x1 > right and shape.y0 < top and shape.y1 > bottom
            if shape.is_rectangle and not is_beneath:
                return None
        elif min(width, height) > BACKGROUND * side and (shape.is_rectangle or _is_backing(shape, outline)):
            if not shape.is_stroked and not is_pale(shape.color):
                return None
        elif shape.color != WHITE and min(width, height) > SMALLEST_MARK * side:
            marks.append(shape)
    return marks if len(marks) <= MOST_STROKES else None


def _is_backing(shape: Shape, outline: Shape) -> bool:
    """A fill under the outline, where a tick would be painted over it."""
    return not shape.is_stroked and shape.order < outline.order


def _is_mark(line: Line) -> bool:
    text = line.text.strip()
    return text in MARKS or (len(text) == 1 and "ding" in line.main.font.lower())


def _centre(shape: Shape) -> tuple[float, float]:
    return (shape.x0 + shape.x1) / 2, (shape.y0 + shape.y1) / 2
