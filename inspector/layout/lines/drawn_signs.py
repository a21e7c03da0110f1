"""Gives a place in the text to a sign that is a path or a small picture between the words of a line."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from inspector.layout.lines.rows import BASELINE, group_rows
from inspector.model.page import DRAWN_SIGN, WHITE, Line, Page, Shape, Span

MARK, MINUS = "[symbol]", "−"
# In ems: the sizes of a sign, and the widest gap that it leaves between two words.
SMALLEST, LARGEST, WIDEST_GAP = 0.45, 1.6, 2.4
# In points: the bounds of a stroked curve are swollen by up to so much.
SWELLING = 48.0
# In ems above the baseline: where the middle of a sign lies, and that of a minus.
SIGN_HEIGHTS, MINUS_HEIGHTS = (0.1, 0.65), (0.18, 0.42)
# In ems: a minus is no shorter, thicker or further from its number.
SHORTEST_MINUS, THICKEST_MINUS, MINUS_GAP = 0.28, 0.2, 0.35
# A page with more marks than this holds a plot.
MOST_SIGNS = 400

# The height and the place of its middle, its width, and whether it is a short level stroke.
Sign = tuple[float, float, float, bool]


def add_drawn_signs(lines: list[Line], page: Page, em: float) -> list[Line]:
    if not (page.shapes or page.pictures) or not 0 < len(signs := sorted(_find_signs(page, em))) <= MOST_SIGNS:
        return lines
    marks: list[Line] = []
    for row in group_rows(sorted(lines, key=BASELINE)):
        host = max(row, key=lambda line: len(line.text))
        baseline, size = host.main.baseline, host.main.size
        first, last = (bisect_left(signs, (baseline - height * size,)) for height in reversed(SIGN_HEIGHTS))
        if first < last and host.main.alpha:
            spans = sorted([each for line in row for each in line.spans if each.text.strip()], key=lambda s: s.x0)
            marks += _marks_among(spans, signs[first:last], host)
            marks += _mark_at_end(spans, signs[first:last], page, host)
    return lines + marks


def _find_signs(page: Page, em: float) -> Iterator[Sign]:
    boxes = [(picture.box, False) for picture in page.pictures if fits_in_line(picture.box[3] - picture.box[1], em)]
    for shape in page.shapes:
        if shape.x1 - shape.x0 < LARGEST * em + SWELLING and shape.alpha and shape.color != WHITE:
            if _is_dash(shape, em):
                boxes.append((shape.box, True))
            elif not shape.is_rectangle and fits_in_line(
                max(shape.x1 - shape.x0, shape.y1 - shape.y0), em, shape.is_stroked
            ):
                boxes.append((shape.box, False))
    return (((y0 + y1) / 2, (x0 + x1) / 2, x1 - x0, is_dash) for (x0, y0, x1, y1), is_dash in boxes)


def fits_in_line(side: float, em: float, is_swollen: bool = False) -> bool:
    return SMALLEST * em < side < LARGEST * em + SWELLING * is_swollen


def _is_dash(shape: Shape, em: float) -> bool:
    return shape.y1 - shape.y0 < THICKEST_MINUS * em and SHORTEST_MINUS * em < shape.x1 - shape.x0 < em


def _marks_among(spans: list[Span], signs: list[Sign], host: Line) -> Iterator[Line]:
    """One for each gap that holds a sign. Before the first word a sign is a bullet, unless it is a minus."""
    baseline, size, end = host.main.baseline, host.main.size, float("-inf")
    for before, after in pairwise([None, *spans]):
        end = max(end, before.x1) if before else end
        if not after or not (
            inside := [sign for sign in signs if max(end, after.x0 - WIDEST_GAP * size) < sign[1] < after.x0]
        ):
            continue
        y, x, width, is_dash = inside[0]
        is_minus = is_dash and len(inside) == 1 and MINUS_HEIGHTS[0] < (baseline - y) / size < MINUS_HEIGHTS[1]
        if is_minus and after.text.lstrip()[0].isdigit() and after.x0 - x - width / 2 < MINUS_GAP * size:
            yield _line(MINUS, max(end, x - width / 2), after.x0, host)
        elif SMALLEST * size < after.x0 - end < WIDEST_GAP * size and not all(sign[3] for sign in inside):
            yield _line(MARK, x - SMALLEST * size / 4, x + SMALLEST * size / 4, host)


def _mark_at_end(spans: list[Span], signs: list[Sign], page: Page, host: Line) -> list[Line]:
    """For a tick or a cross after a line's last word. An icon or the end of a proof is filled, or follows a stop."""
    last, size = max(spans, key=lambda span: span.x1, default=host.main), host.main.size
    after = [(x, y) for y, x, _, is_dash in signs if not is_dash and 0 < x - last.x1 < LARGEST * size]
    if not after or not last.text.rstrip()[-1:].isalnum():
        return []
    x, y = after[0]
    there = [
        shape for shape in page.shapes if abs(shape.x0 + shape.x1 - 2 * x) + abs(shape.y0 + shape.y1 - 2 * y) < size
    ]
    is_penned = there and all(shape.is_stroked and not shape.is_rectangle for shape in there)
    return [_line(MARK, x - SMALLEST * size / 4, x + SMALLEST * size / 4, host)] if is_penned else []


def _line(text: str, left: float, right: float, host: Line) -> Line:
    span = Span(text, left, right, host.main.baseline, host.main.size, style=DRAWN_SIGN * (text == MARK))
    return Line(text, left, host.y0, right, host.y1, [span], span, order=host.order)
