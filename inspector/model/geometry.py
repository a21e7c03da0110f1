"""Boxes in points, on the page as it is displayed: x grows to the right and y downwards."""

from collections.abc import Iterable

Box = tuple[float, float, float, float]
# As in PDF: (a, b, c, d, e, f) takes the point (x, y) to (a x + c y + e, b x + d y + f).
Matrix = tuple[float, float, float, float, float, float]


def area(box: Box) -> float:
    return max(0.0, box[2] - box[0]) * max(0.0, box[3] - box[1])


def intersection(a: Box, b: Box) -> Box:
    """The common part, which has no area when the boxes are apart."""
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])


def centre(box: Box) -> tuple[float, float]:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def is_within(box: Box, outer: Box) -> bool:
    return intersection(box, outer) == box


def enclosing(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def transformed(box: Box, matrix: Matrix) -> Box:
    """The smallest level box that holds this one after the transform."""
    a, b, c, d, e, f = matrix
    corners = [(a * x + c * y + e, b * x + d * y + f) for x in box[::2] for y in box[1::2]]
    return enclosing(corner * 2 for corner in corners)


def inverse(matrix: Matrix) -> Matrix:
    a, b, c, d, e, f = matrix
    scale = 1 / (a * d - b * c)
    return d * scale, -b * scale, -c * scale, a * scale, (c * f - d * e) * scale, (b * e - a * f) * scale


def united(boxes: Iterable[Box]) -> list[Box]:
    """The boxes with those that overlap made one, from the top down."""
    apart: list[Box] = []
    for box in boxes:
        while met := [other for other in apart if area(intersection(box, other))]:
            apart = [other for other in apart if other not in met]
            box = enclosing([box, *met])
        apart.append(box)
    return sorted(apart, key=lambda box: box[1])
