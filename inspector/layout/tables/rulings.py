"""The straight lines that a page's shapes draw, however they were painted."""

from collections import defaultdict
from typing import NamedTuple

from inspector.layout.tables.strokes import swollen_lines, thickness
from inspector.model.page import WHITE, Line, Shape

# In points. A filled bar thicker than this is shading.
THICKEST_BAR = 3.5
# Browsers mitre a border's ends, so it is no rectangle. A filled shape this thin is a rule all the same.
THICKEST_BEVEL = 1.6
# The bounds of a stroke overstate its width, and no box this flat could hold text.
THICKEST_STROKE = 10.5
# Rules this close are one rule: a double line, or the borders of neighbouring cells.
SAME_PLACE = 2.0
# Segments of one rule may stop this far short of each other, and of the rules that they meet.
REACH = 3.0
# Upright rules stop short by this much where LaTeX pads a horizontal rule.
CLEARANCE = 4.0
# Anything shorter is a dot, a tick or a corner.
SHORTEST_RULE = 7.0
# No channel of a background that text is read on is darker.
PALE = 0xD0
# Word shades each line of text again, straight after its cell.
RECENT_FILLS = 4


class Ruling(NamedTuple):
    at: float  # y of a horizontal rule, x of a vertical one
    start: float
    end: float


class Rulings(NamedTuple):
    """Each list is sorted by `at`."""

    horizontal: list[Ruling]
    vertical: list[Ruling]


Segment = tuple[float, float, float]


def find_rulings(shapes: list[Shape], lines: list[Line]) -> Rulings:
    """Drawn rules, with the upper and lower edges of shaded areas among the horizontal ones."""
    across: list[Segment] = []
    down: list[Segment] = []
    uprights: list[Shape] = []
    fills: list[Shape] = []
    boxes: list[Shape] = []
    for shape in shapes:
        x0, y0, x1, y1 = shape.x0, shape.y0, shape.x1, shape.y1
        width, height = x1 - x0, y1 - y0
        if not shape.alpha or (not shape.is_rectangle and (shape.is_stroked or min(width, height) > THICKEST_BEVEL)):
            continue
        thickest = THICKEST_STROKE if shape.is_stroked else THICKEST_BAR
        if height <= thickest and height <= width:
            margin = height / 2 if shape.is_stroked else 0
            across.append(((y0 + y1) / 2, x0 + margin, x1 - margin))
        elif width <= thickest:
            uprights.append(shape)
        elif shape.is_stroked:
            boxes.append(shape)
        elif shape.color != WHITE and not any(_repaints(shape, fill) for fill in fills[-RECENT_FILLS:]):
            fills.append(shape)
    stripes = {(fill.color, round(fill.y0), round(fill.y1)) for fill in fills}
    for bar in uprights:
        if bar.is_stroked:
            margin = (bar.x1 - bar.x0) / 2
            down.append((bar.x0 + margin, bar.y0 + margin, bar.y1 - margin))
        elif not is_pale(bar.color) or (bar.color, round(bar.y0), round(bar.y1)) not in stripes:
            down.append(((bar.x0 + bar.x1) / 2, bar.y0, bar.y1))  # and not a narrow cell of a shaded row
    swollen = swollen_lines(boxes, lines) if boxes else set()
    for box in boxes:
        x0, y0, x1, y1 = box.box
        margin = thickness(box) / 2
        if thickness(box) not in swollen:
            across += (y0, x0, x1), (y1, x0, x1)
            down += (x0, y0, y1), (x1, y0, y1)
        elif x1 - x0 > y1 - y0:
            across.append((y0 + margin, x0 + margin, x1 - margin))
        else:
            down.append((x0 + margin, y0 + margin, y1 - margin))
    return Rulings(_merged(across + _shading_edges(fills), REACH), _merged(down, 2 * CLEARANCE))


def is_pale(color: int) -> bool:
    return min(color.to_bytes(3)) >= PALE


def _repaints(shape: Shape, fill: Shape) -> bool:
    return (
        shape.color == fill.color
        and fill.y0 - 1 <= shape.y0
        and shape.y1 <= fill.y1 + 1
        and fill.x0 - 1 <= shape.x0
        and shape.x1 <= fill.x1 + 1
    )


def _shading_edges(fills: list[Shape]) -> list[Segment]:
    """Where one colour goes on across an edge, there is no edge to see."""
    tops: defaultdict[tuple[int, int], list[Shape]] = defaultdict(list)
    bottoms: defaultdict[tuple[int, int], list[Shape]] = defaultdict(list)
    for fill in fills:
        tops[fill.color, round(fill.y0)].append(fill)
        bottoms[fill.color, round(fill.y1)].append(fill)
    return [
        (y, fill.x0, fill.x1)
        for edges, opposite in ((tops, bottoms), (bottoms, tops))
        for (color, y), group in edges.items()
        if (color, y) not in opposite
        for fill in group
    ]


def _merged(segments: list[Segment], reach: float) -> list[Ruling]:
    levels: list[tuple[float, list[tuple[float, float]]]] = []
    for at, start, end in sorted(segments):
        if not levels or at - levels[-1][0] > SAME_PLACE:
            levels.append((at, []))
        levels[-1][1].append((start, end))
    rules = []
    for at, extents in levels:
        extents.sort()
        low, high = extents[0]
        for start, end in [*extents, (float("inf"), float("inf"))]:
            if start > high + reach:
                if high - low >= SHORTEST_RULE:
                    rules.append(Ruling(at, low, high))
                low, high = start, end
            elif end > high:
                high = end
    return rules
