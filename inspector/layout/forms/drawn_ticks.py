"""Finds boxes and circles to tick that are drawn on the page, and tells which are ticked.

The bounds of a stroked curve or slanting line are swollen by up to twenty points, so only their centres are trusted.
"""

from functools import partial
from itertools import takewhile

from inspector.layout.forms.labels import MOST_FIELDS, TICK_GAP, is_level
from inspector.layout.tables.rulings import is_pale
from inspector.model.fields import TICKED, UNTICKED, Field
from inspector.model.geometry import Box, area, centre, enclosing, intersection
from inspector.model.page import WHITE, Line, Shape

# In points: a smaller square is a bullet or a chart's marker, and a larger one is a cell or a diagram's node.
SMALLEST_SIDE, LARGEST_SIDE = 7.0, 21.0
# In points: the largest swollen bounds of a circle or a tick, and the radius that a circle is taken to have.
LARGEST_SWOLLEN, RADIUS = 64.0, 4.5
# In points.
THICKEST_SIDE = 2.5
BLACK = 0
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
    return _browser_ticks(shapes, lines) or _outlined_ticks(shapes + _closed_by_lines(shapes), lines)


def without_ticks(shapes: list[Shape], ticks: list[Tick]) -> list[Shape]:
    """Less the curves and slanting lines that draw them."""
    boxes = [field.box for field, _ in ticks]
    return [shape for shape in shapes if shape.is_rectangle or not any(_is_centred_in(shape, box) for box in boxes)]


def _browser_ticks(shapes: list[Shape], lines: list[Line]) -> list[Tick]:
    """A browser fills a rounded box in white, and then draws its outline, or a colour with a white tick on it."""
    found, has_tick = [], False
    for index, ground in enumerate(shapes):
        if ground.color != WHITE or ground.is_rectangle or ground.is_stroked or not _is_square(ground, LARGEST_SIDE):
            continue
        box = ground.box
        parts = list(takewhile(partial(_is_centred_in, box=box), shapes[index + 1 : index + 4]))
        level = [line for line in lines if is_level(line.box, box)] if parts else []
        gaps = [max(line.x0 - box[2], box[0] - line.x1) / line.main.size for line in level]
        if not gaps or parts[0].color == WHITE or not -SQUARENESS < min(gaps) < TICK_GAP:
            continue
        if len(parts) == 1 and parts[0].is_stroked:
            found.append(Field(box, UNTICKED))
        elif len(parts) == 2 and parts[0].is_stroked != parts[1].is_stroked:
            found.append(Field(box, TICKED))
            has_tick |= _is_white_tick(parts[1])
    is_form = has_tick or len({field.answer for field in found}) > 1
    return [(field, []) for field in found] if is_form else []


def _is_white_tick(shape: Shape) -> bool:
    return shape.color == WHITE and shape.is_stroked and not shape.is_rectangle


def _closed_by_lines(shapes: list[Shape]) -> list[Shape]:
    """The squares that are drawn as four lines, one after another."""
    sides = [
        s for s in shapes if SMALLEST_SIDE < s.x1 - s.x0 + s.y1 - s.y0 < LARGEST_SIDE + THICKEST_SIDE and _is_side(s)
    ]
    squares = []
    for start in range(len(sides) - 3):
        four = sides[start : start + 4]
        square = Shape(*enclosing([side.box for side in four]), is_stroked=True, order=four[0].order)
        if _is_square(square, LARGEST_SIDE) and sum([side.x1 - side.x0 > side.y1 - side.y0 for side in four]) == 2:
            squares.append(square)
    return squares


def _is_side(shape: Shape) -> bool:
    return shape.is_rectangle and min(shape.x1 - shape.x0, shape.y1 - shape.y0) < THICKEST_SIDE


def _is_square(shape: Shape, largest: float) -> bool:
    return (
        SMALLEST_SIDE < (width := shape.x1 - shape.x0) < largest
        and abs(shape.y1 - shape.y0 - width) < SQUARENESS * width
    )


def _is_centred_in(shape: Shape, box: Box) -> bool:
    x, y = centre(shape.box)
    return box[0] < x < box[2] and box[1] < y < box[3] and shape.x1 - shape.x0 < LARGEST_SWOLLEN


def _outlined_ticks(shapes: list[Shape], lines: list[Line]) -> list[Tick]:
    outlines = [
        shape
        for shape in shapes
        if shape.is_stroked and _is_square(shape, LARGEST_SIDE if shape.is_rectangle else LARGEST_SWOLLEN)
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
        x, y = centre(outline.box)
        box = outline.box if outline.is_rectangle else (x - RADIUS, y - RADIUS, x + RADIUS, y + RADIUS)
        level = [line for line in lines if line.y0 < box[3] and line.y1 > box[1] and is_level(line.box, box)]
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
        (x, y), width, height = centre(shape.box), shape.x1 - shape.x0, shape.y1 - shape.y0
        if not (left < x < right and top < y < bottom) or max(width, height) > LARGEST_SWOLLEN:
            is_beneath = shape.x0 < left and shape.x1 > right and shape.y0 < top and shape.y1 > bottom
            if shape.is_rectangle and not is_beneath:
                return None
        elif min(width, height) > BACKGROUND * side and (shape.is_rectangle or _is_backing(shape, outline)):
            if not shape.is_stroked and not is_pale(shape.color):
                ticks = [each for each in shapes if _is_white_tick(each) and _is_centred_in(each, box)]
                return ticks or ([shape] if shape.color == BLACK and _has_no_colours(shapes) else None)
        elif shape.color != WHITE and min(width, height) > SMALLEST_MARK * side:
            marks.append(shape)
    return marks if len(marks) <= MOST_STROKES else None


def _has_no_colours(shapes: list[Shape]) -> bool:
    """Whether a black square is a box that was filled in. A chart's key has other shades, and the chart has bars."""
    fills = [shape for shape in shapes if not shape.is_stroked and shape.color != WHITE and not _is_side(shape)]
    return all(shape.color == BLACK and _is_square(shape, LARGEST_SIDE) for shape in fills)


def _is_backing(shape: Shape, outline: Shape) -> bool:
    """A fill under the outline, where a tick would be painted over it."""
    return not shape.is_stroked and shape.order < outline.order


def _is_mark(line: Line) -> bool:
    text = line.text.strip()
    return text in MARKS or (len(text) == 1 and "ding" in line.main.font.lower())
