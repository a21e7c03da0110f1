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
    labels = _with_stacked_labels(fields, labels, free)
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


def _with_stacked_labels(fields: list[Field], labels: list[Line | None], free: list[Line]) -> list[Line | None]:
    """A line between two fields could label either, so the lines that touch only one say which way the form has it."""
    overs, unders = ([_label_stacked(field, free, is_over) for field in fields] for is_over in (True, False))
    over_ids, under_ids = (set(map(id, filter(None, lines))) for lines in (overs, unders))
    usual, other = (unders, overs) if len(under_ids) > len(over_ids) else (overs, unders)
    taken = set(map(id, usual))
    return [
        label or first or (None if id(second) in taken else second)
        for label, first, second in zip(labels, usual, other, strict=True)
    ]


def _label_stacked(field: Field, lines: list[Line], is_over: bool) -> Line | None:
    """The nearest line under the field, or else over it or in its upper corner."""
    x0, y0, x1, y1 = field.box
    near = []
    for line in lines:
        size, gap = line.main.size, y0 - line.y1 if is_over else line.y0 - y1
        is_in_line = x0 - OUTDENT * size < line.x0 < x1 and line.x1 > x0 - OUTDENT * size / 2
        if is_in_line and (-2 * size if is_over else -size / 2) < gap < STACKED_GAP * size:
            near.append((round(abs(gap) / size), abs(line.x0 - x0), line))
    return min(near, key=lambda found: found[:2])[-1] if near else None


def _is_same_column(one: Field, other: Field) -> bool:
    """Whether they are as wide, and one is close under the other."""
    a, b = one.box, other.box
    is_near = max(a[1] - b[3], b[1] - a[3]) < 2 * (a[3] - a[1])
    return one is not other and is_near and abs(a[0] - b[0]) < OVERLAP and abs(a[2] - b[2]) < OVERLAP
