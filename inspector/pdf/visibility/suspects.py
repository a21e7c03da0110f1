"""Names the lines that paint may hide, from boxes and colours alone. On an ordinary page it names none."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from inspector.model.geometry import Box
from inspector.model.page import RIGHTWARD, Line, Page, Picture, Shape, Span
from inspector.pdf.visibility.colours import WHITE, look_alike

Paint = Shape | Picture

# Out of 255: fainter text may not show, and thinner paint hides nothing.
FAINT = 32
OPAQUE = 200
# In em: paint must cover this much of a line's length, which is a narrow letter.
LEAST_COVER = 0.3
# The band of a line that every letter has ink in, in em above the baseline.
CORE_TOP, CORE_BOTTOM = 0.5, 0.1
# Lines up to this high, in points, are found by bisection; taller ones are tried one by one.
USUAL_CORE = 12


class Suspect(NamedTuple):
    line: Line
    over: list[Paint]
    under: list[Paint]  # lowest first


def core_of(line: Line) -> Box:
    main, height = line.main, line.y1 - line.y0
    if line.direction == RIGHTWARD and main.size > height / 3:
        return line.x0, main.baseline - CORE_TOP * main.size, line.x1, main.baseline - CORE_BOTTOM * main.size
    inset = 0.3 * min(height, line.x1 - line.x0)
    return line.x0 + inset, line.y0 + inset, line.x1 - inset, line.y1 - inset


def paint_by_line(lines: Sequence[Line], paints: Sequence[Paint]) -> dict[int, list[Paint]]:
    """What meets each line's core, by the line's index."""
    met: dict[int, list[Paint]] = defaultdict(list)
    if not paints:
        return met
    cores = sorted([(*core_of(line), index) for index, line in enumerate(lines)], key=lambda core: core[1])
    tall = [core for core in cores if core[3] - core[1] > USUAL_CORE]
    usual = [core for core in cores if core[3] - core[1] <= USUAL_CORE]
    tops = [core[1] for core in usual]
    for paint in paints:
        x0, y0, x1, y1 = paint.box
        for left, top, right, bottom, index in (
            usual[bisect_left(tops, y0 - USUAL_CORE) : bisect_right(tops, y1)] + tall
        ):
            if left < x1 and right > x0 and bottom > y0 and top < y1:
                met[index].append(paint)
    return met


def telling_paint(page: Page, colours: set[int]) -> list[Paint]:
    """Leaves out the shapes that can neither cover text nor make a difference beneath it."""
    if not page.shapes:
        return list(page.pictures)
    grounds = {shape.color for shape in page.shapes} | {WHITE}
    may_match = any(look_alike(colour, ground) for colour in colours for ground in grounds)
    first = page.lines[0].order
    # A rule is too thin to reach a core from outside it, but hatching is made of the same.
    return [*page.pictures, *(s for s in page.shapes if s.order > first or (may_match and not s.is_stroked))]


def find_suspects(page: Page, veils: Sequence[Paint]) -> tuple[list[Suspect], list[Suspect]]:
    """Lines that may be hidden; then those that only a stroke lies over, which is most often a frame."""
    lines = page.lines
    colours = {span.color for line in lines for span in line.spans}
    pale = {colour for colour in colours if look_alike(colour, WHITE)}
    odd = {i for i, line in enumerate(lines) for span in line.spans if span.alpha < FAINT or span.color in pale}
    met = paint_by_line(lines, [*telling_paint(page, colours), *veils])
    suspects, framed = [], []
    for index in sorted(odd.union(met)):
        line = lines[index]
        order, paints = line.order, met.get(index, [])
        over = [
            paint for paint in paints if paint.order > order and (type(paint) is not Shape or paint.alpha >= OPAQUE)
        ]
        under = [paint for paint in paints if paint.order < order and not _is_stroke(paint)]
        under.sort(key=lambda paint: paint.order)
        if (over and _may_cover(line, over)) or any(_may_vanish(span, line, under) for span in line.spans):
            suspects.append(Suspect(line, over, under))
        elif any(map(_is_stroke, over)):
            framed.append(Suspect(line, over, under))
    return suspects, framed


def _is_stroke(paint: Paint) -> bool:
    return type(paint) is Shape and paint.is_stroked


def _may_cover(line: Line, over: list[Paint]) -> bool:
    left, top, right, bottom = core_of(line)
    thickness = min(right - left, bottom - top)
    covered = 0.0
    for paint in over:
        x0, y0, x1, y1 = paint.box
        if not _is_stroke(paint):
            covered += (min(x1, right) - max(x0, left)) * (min(y1, bottom) - max(y0, top))
    return covered > min(LEAST_COVER * line.main.size * thickness, (right - left) * (bottom - top) / 2)


def _may_vanish(span: Span, line: Line, under: list[Paint]) -> bool:
    """Goes down from the text until a plain rectangle shuts out the rest, or to the paper."""
    if span.alpha < FAINT:
        return not span.text.isspace()
    slack = LEAST_COVER * span.size
    for paint in reversed(under):
        x0, y0, x1, y1 = paint.box
        if min(x1, span.x1) - max(x0, span.x0) < min(slack, (span.x1 - span.x0) / 2) or y1 - y0 < slack:
            continue
        if isinstance(paint, Picture) or look_alike(paint.color, span.color):
            return True
        if paint.is_rectangle and not paint.continues and paint.alpha >= OPAQUE:
            _, top, _, bottom = core_of(line)
            if x0 - slack <= span.x0 and span.x1 <= x1 + slack and y0 <= top and bottom <= y1:
                return False
    return look_alike(span.color, WHITE) and not span.text.isspace()
