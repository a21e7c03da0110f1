"""Finds the label that each field of a form answers."""

from inspector.model.fields import Field
from inspector.model.geometry import Box
from inspector.model.page import Line

# In ems: how far from a box to tick its label stands, and from a field the label over or under it.
TICK_GAP, STACKED_GAP = 2.5, 1.6
# In ems: a label over or under a field starts about where the field does.
OUTDENT = 5.0
# In points: labels and fields may overlap a little.
OVERLAP = 3.0
# Every field is compared with every line and field, so on a page with more the answers stay where they are.
MOST_FIELDS = 600


def find_labels(fields: list[Field], lines: list[Line]) -> list[Line | None]:
    """Fields in a grid get none: they have a heading for the row and one for the column, and are read as a table."""
    if len(fields) > MOST_FIELDS:
        return [None] * len(fields)
    lefts = [_left_neighbour(field, fields, lines) for field in fields]
    labels = [_label_beside(field, left, lines) for field, left in zip(fields, lefts, strict=True)]
    used = set(map(id, labels))
    free = [line for line in lines if id(line) not in used]
    labels = [label or _label_stacked(field, free) for field, label in zip(fields, labels, strict=True)]
    unlabelled = [
        field for field, left, label in zip(fields, lefts, labels, strict=True) if not label and isinstance(left, Field)
    ]
    in_grid = [cell for cell in unlabelled if any(_is_same_column(cell, other) for other in fields)]
    return [
        None if any(is_level(field.box, cell.box) or _is_same_column(field, cell) for cell in in_grid) else label
        for field, label in zip(fields, labels, strict=True)
    ] if in_grid else labels  # fmt: skip


def is_level(one: Box, other: Box) -> bool:
    return min(one[3], other[3]) - max(one[1], other[1]) > min(one[3] - one[1], other[3] - other[1]) / 2


def _left_neighbour(field: Field, fields: list[Field], lines: list[Line]) -> Field | Line | None:
    """Of a label that wraps beside a tall field, the last line."""
    box = field.box
    others: list[Field | Line] = [*fields, *lines]
    left = [other for other in others if other.box[0] < box[0] - OVERLAP and is_level(other.box, box)]
    nearest = max(left, key=lambda other: min(other.box[2], box[0]), default=None)
    if isinstance(nearest, Line):
        return max([line for line in left if abs(line.box[0] - nearest.x0) < OVERLAP], key=lambda line: line.box[1])
    return nearest


def _label_beside(field: Field, left: Field | Line | None, lines: list[Line]) -> Line | None:
    label = left if isinstance(left, Line) else None
    if not field.is_tick:
        return label
    x0, _, x1, _ = field.box
    right = [line for line in lines if -OVERLAP < line.x0 - x1 < TICK_GAP * line.main.size]
    after = min([line for line in right if is_level(line.box, field.box)], key=lambda line: line.x0, default=None)
    if after and (not label or label.text.rstrip().endswith((":", "：", "?", "？")) or after.x0 - x1 <= x0 - label.x1):
        return after
    return label


def _label_stacked(field: Field, lines: list[Line]) -> Line | None:
    """The nearest line in the field's upper corner, over it or under it."""
    x0, y0, x1, y1 = field.box
    near = [
        (gap, line.x0, index)
        for index, line in enumerate(lines)
        if x0 - OUTDENT * line.main.size < line.x0 < x1 and line.x1 > x0 - OUTDENT * line.main.size / 2
        and (gap := max(y0 - line.y1, (line.y0 - y1) * 2 + OVERLAP, 0)) < STACKED_GAP * line.main.size
    ]  # fmt: skip
    return lines[min(near)[-1]] if near else None


def _is_same_column(one: Field, other: Field) -> bool:
    """Whether they are as wide, and one is close under the other."""
    a, b = one.box, other.box
    is_near = max(a[1] - b[3], b[1] - a[3]) < 2 * (a[3] - a[1])
    return one is not other and is_near and abs(a[0] - b[0]) < OVERLAP and abs(a[2] - b[2]) < OVERLAP
