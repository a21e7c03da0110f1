"""Finds the fields of a form that was flattened or drawn: nothing marks them but their boxes."""

from collections import defaultdict
from itertools import pairwise

from msgspec.structs import replace

from inspector.layout.forms.drawn_ticks import find_drawn_ticks, without_ticks
from inspector.layout.forms.labels import MOST_FIELDS, is_level
from inspector.model.fields import Field
from inspector.model.geometry import Box, area, enclosing, intersection
from inspector.model.page import Line, Page, Shape

# In points: the sizes of a comb's cells, and how much their widths differ.
COMB_CELL, UNEVEN = (7.0, 32.0), 1.0
FEWEST_COMB_CELLS = 4
# In cells' widths: how high a comb is, and the gap that shows an empty cell.
COMB_HEIGHT, EMPTY_CELL = 1.4, 1.1
# In points: the least that a box or a line to write on measures across, and the most that such a line is thick.
NARROWEST_FIELD, THICKEST_LINE = 40.0, 2.5
# In points: how far the writing stands over its line.
WRITING_HEIGHT = 14.0
# In points: how far from its box's upper corner a label over it begins. One with more words is a sentence.
LABEL_REACH, MOST_WORDS_OVER = 6.0, 6
# In lines.
LONGEST_LABEL = 2
# A form has far fewer shapes than this; a map or a plot has more.
MOST_SHAPES = 5 * MOST_FIELDS

Found = tuple[Field, list[Line]]


def take_drawn_fields(page: Page, live: list[Field]) -> tuple[Page, list[Field]]:
    """The page without the lines that are in such fields, and the fields."""
    if not 0 < len(page.shapes) <= MOST_SHAPES or not page.lines:
        return page, []
    shapes = [shape for shape in page.shapes if shape.alpha]
    ticks = find_drawn_ticks(shapes, page.lines)
    found = ticks + _combs(shapes, page.lines) + _filled_in(shapes, page.lines)
    fields: list[Field] = []
    taken: set[int] = set()
    for field, lines in found[:MOST_FIELDS]:
        is_known = any(2 * area(intersection(field.box, other.box)) > area(field.box) for other in live + fields)
        if not is_known and taken.isdisjoint(map(id, lines)):
            fields.append(field)
            taken.update(map(id, lines))
    if ticks:  # or their curves would pass for a drawing
        page = replace(page, shapes=without_ticks(page.shapes, ticks))
    return replace(page, lines=[line for line in page.lines if id(line) not in taken]) if taken else page, fields


def _combs(shapes: list[Shape], lines: list[Line]) -> list[Found]:
    """Rows of equal cells with at most one character in each. Rows that touch are a table's."""
    low, high = COMB_CELL
    sides: defaultdict[int, set[int]] = defaultdict(set)  # by the level of their feet
    for shape in shapes:
        width, height = shape.x1 - shape.x0, shape.y1 - shape.y0
        if width < high and height < high and (height > low if width > THICKEST_LINE else height > 2 * width):
            edges = (shape.x0, shape.x1) if width > low else ((shape.x0 + shape.x1) / 2,)
            sides[round(shape.y1 / 2)].update(map(round, edges))
    boxes = [
        (xs[0] - pitch, 2.0 * foot - COMB_HEIGHT * pitch, xs[-1] + pitch, 2.0 * foot)
        for foot, edges in sides.items()
        if len(edges) >= FEWEST_COMB_CELLS - 1
        for xs, pitch in _even_series(sorted(edges))
    ]
    found = []
    for box in boxes[:MOST_FIELDS]:
        if any(other is not box and area(intersection(box, _taller(other))) for other in boxes):
            continue
        inside = [line for line in _lines_in(box, lines) if all(len(word) == 1 for word in line.text.split())]
        text = _comb_text(sorted(inside, key=lambda line: line.x0), (box[3] - box[1]) / COMB_HEIGHT)
        if len(text) >= FEWEST_COMB_CELLS and _are_parted(inside, shapes):
            found.append((Field(enclosing([line.box for line in inside]), text), inside))
    return found


def _comb_text(lines: list[Line], pitch: float) -> str:
    text, end = "", float("inf")
    for line in lines:
        text += " " * (line.x0 - end > EMPTY_CELL * pitch) + "".join(line.text.split())
        end = line.x1
    return text


def _taller(box: Box) -> Box:
    return box[0], box[1] - THICKEST_LINE, box[2], box[3] + THICKEST_LINE


def _are_parted(lines: list[Line], shapes: list[Shape]) -> bool:
    """The ticks on a chart's axis are evenly spaced too, but stand over their figures and not between them."""
    left, right = min(line.x0 for line in lines), max(line.x1 for line in lines)
    beside = [shape for shape in shapes if shape.y0 < lines[0].main.baseline < shape.y1 and left < shape.x1 < right]
    return len(beside) >= FEWEST_COMB_CELLS - 1


def _even_series(edges: list[int]) -> list[tuple[list[int], float]]:
    """Each sequence of edges that are a cell's width apart, with that width. Two cells' borders count as one."""
    xs = [x for before, x in pairwise([-99, *edges]) if x - before >= COMB_CELL[0]]
    series = [xs[:1]]
    for before, x in pairwise(xs):
        last = series[-1]
        if x - before < COMB_CELL[1] and (len(last) < 2 or abs(x - before - last[1] + last[0]) <= 2 * UNEVEN):
            last.append(x)
        else:
            series.append([x])
    return [(xs, (xs[-1] - xs[0]) / (len(xs) - 1)) for xs in series if len(xs) >= FEWEST_COMB_CELLS - 1]


def _filled_in(shapes: list[Shape], lines: list[Line]) -> list[Found]:
    """Text in a box or on a line that was painted after all the labels, as flattening a form does."""
    starts = [index for index, (line, after) in enumerate(pairwise(lines), 1) if after.y1 < line.y0]
    if not starts or len(lines) - starts[-1] > MOST_FIELDS:
        return []
    boxes = [
        shape.box if shape.y1 - shape.y0 > THICKEST_LINE else (shape.x0, shape.y0 - WRITING_HEIGHT, shape.x1, shape.y1)
        for shape in shapes
        if shape.x1 - shape.x0 > NARROWEST_FIELD and (shape.is_stroked or shape.y1 - shape.y0 < THICKEST_LINE)
    ][:MOST_FIELDS]
    holders: dict[Box, list[Line]] = {}
    start = len(lines)
    while start and (box := min([box for box in boxes if _lines_in(box, [lines[start - 1]])], key=area, default=None)):
        start -= 1
        holders.setdefault(box, []).insert(0, lines[start])
    labels = lines[:start]
    if start > starts[-1] or len(holders) < 2 or not all(_is_labelled(box, labels) for box in holders):
        return []
    return [
        (Field(box, " ".join(" ".join([line.text for line in inside]).split())), inside)
        for box, inside in holders.items()
    ]


def _is_labelled(box: Box, labels: list[Line]) -> bool:
    """A box with more text beside it is an example or a figure."""
    beside = {round(line.y0) for line in labels if line.x1 < box[0] + 1 and is_level(line.box, box)}
    over = [line for line in labels if abs(line.x0 - box[0]) < LABEL_REACH > abs(line.y1 - box[1])]
    is_headed = any(len(line.text.split()) <= MOST_WORDS_OVER and line.x1 < box[2] for line in over)
    return len(beside) <= LONGEST_LABEL and bool(beside or is_headed) and not _lines_in(box, labels)


def _lines_in(box: Box, lines: list[Line]) -> list[Line]:
    left, top, right, bottom = box
    return [
        line
        for line in lines
        if top < (line.y0 + line.y1) / 2 < bottom and left - THICKEST_LINE < line.x0 and line.x1 < right + THICKEST_LINE
    ]
