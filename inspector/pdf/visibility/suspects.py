"""Names the lines that paint may hide, from boxes and colours alone. On an ordinary page it names none."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from math import inf, prod
from typing import NamedTuple

from inspector.model.geometry import Box
from inspector.model.page import RIGHTWARD, Line, Page, Picture, Shape, Span
from inspector.pdf.visibility.colours import BLACK, WHITE, look_alike, on_paper

Paint = Shape | Picture

# Out of 255: fainter text may not show, and thinner paint hides nothing.
FAINT = 32
OPAQUE = 200
# In em: paint must cover this much of a line's length, which is a narrow letter.
LEAST_COVER = 0.3
# In points: anything thinner is a rule, unless rules follow each other as closely as hatching.
RULE, HATCH_PITCH = 2.5, 4
# In em: a stroked box no thicker than this may be one line of a marker pen.
WIDEST_PEN = 5
# In points: a thinner stroke under a line leaves it legible.
THINNEST_BAR = 6
# So many strokes across one line may be hatching.
MANY_STROKES = 12
# The band of a line that every letter has ink in, in em above the baseline.
CORE_TOP, CORE_BOTTOM = 0.5, 0.1
# Lines up to this high, in points, are found by bisection; taller ones are tried one by one.
USUAL_LINE = 24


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
    heights = [line.y1 - line.y0 for line in lines]
    tall = [index for index, height in enumerate(heights) if height > USUAL_LINE]
    usual = sorted([(lines[index].y0, index) for index, height in enumerate(heights) if height <= USUAL_LINE])
    tops, indices = [top for top, _ in usual], [index for _, index in usual]
    cores: dict[int, Box] = {}
    for paint in paints:
        x0, y0, x1, y1 = paint.box
        for index in indices[bisect_left(tops, y0 - USUAL_LINE) : bisect_right(tops, y1)] + tall:
            line = lines[index]
            if line.y1 > y0 and line.x0 < x1 and line.x1 > x0:
                _, top, _, bottom = core = cores.get(index) or cores.setdefault(index, core_of(line))
                if core[0] < x1 and core[2] > x0 and bottom > y0 and top < y1:
                    met[index].append(paint)
    return met


def telling_paint(page: Page, colours: set[int]) -> list[Paint]:
    """Leaves out rules, and the shapes that can neither cover text nor make a difference beneath it."""
    if not (shapes := page.shapes):
        return list(page.pictures)
    broad = [s for s in shapes if s.y1 - s.y0 > RULE and s.x1 - s.x0 > RULE] + [
        b
        for a, b, c in zip(shapes, shapes[1:], shapes[2:], strict=False)
        if (0 < (b.y0 - a.y0) * (c.y0 - b.y0) < HATCH_PITCH**2 and b.y1 - b.y0 <= RULE)
        or (0 < (b.x0 - a.x0) * (c.x0 - b.x0) < HATCH_PITCH**2 and b.x1 - b.x0 <= RULE)
    ]
    if not broad:
        return list(page.pictures)
    grounds = {on_paper(*paint) for paint in {(s.color, s.alpha) for s in broad if not s.is_stroked}} | {WHITE}
    may_match = page.pictures or any(look_alike(colour, ground) for colour in colours for ground in grounds)
    # Shading for text that is yet to come mostly lies below all the text so far.
    orders = [line.order for line in page.lines]
    lowest = [-inf, *accumulate([line.y1 - CORE_BOTTOM * line.main.size for line in page.lines], max)]
    kept = [
        s for s in broad if s.y0 < lowest[bisect_left(orders, s.order)] or (_is_bar(s) if s.is_stroked else may_match)
    ]
    return [*page.pictures, *kept]


def find_suspects(page: Page, veils: Sequence[Paint]) -> tuple[list[Suspect], list[Box]]:
    """Lines that may be hidden; then the cores of those that only a stroke lies over, which is most often a frame."""
    lines = page.lines
    inks = {(s.color, s.alpha) for line in lines for s in line.spans if s.color or s.alpha < 255} | {(BLACK, 255)}
    colours = {colour for colour, _ in inks}
    odd: set[int] = set()
    if weak := {(colour, alpha) for colour, alpha in inks if alpha < FAINT or look_alike(colour, WHITE)}:
        odd = {index for index, line in enumerate(lines) for span in line.spans if (span.color, span.alpha) in weak}
    met = paint_by_line(lines, [*telling_paint(page, colours), *veils])
    suspects, framed = [], []
    for index in sorted(odd.union(met)):
        line = lines[index]
        order, paints = line.order, met.get(index, [])
        over = _opaque([paint for paint in paints if paint.order > order])
        under = [paint for paint in paints if paint.order < order and _may_be_ground(paint, line)]
        under.sort(key=lambda paint: paint.order)
        is_covered = over and _may_cover(line, over)
        if is_covered or ((under or index in odd) and any(_may_vanish(span, line, under) for span in line.spans)):
            suspects.append(Suspect(line, covers_among(line, over), under))
        if over and not is_covered and any(_may_be_heavy(paint, line) for paint in over):
            framed.append(core_of(line))
    return suspects, framed


def may_vanish(suspect: Suspect) -> bool:
    """Whether its colour may hide it, whatever lies over it."""
    return any(_may_vanish(span, suspect.line, suspect.under) for span in suspect.line.spans)


def _opaque(paints: list[Paint]) -> list[Paint]:
    """Translucent coats add up, as when a highlighter is passed over a word many times."""
    if not (thin := [paint.alpha for paint in paints if type(paint) is Shape and paint.alpha < OPAQUE]):
        return paints
    if 255 * (1 - prod(1 - alpha / 255 for alpha in thin)) >= OPAQUE:
        return paints
    return [paint for paint in paints if type(paint) is not Shape or paint.alpha >= OPAQUE]


def covers_among(line: Line, over: list[Paint]) -> list[Paint]:
    """A few strokes across a line leave it legible."""
    return over if _may_cover(line, over) else [paint for paint in over if not is_stroke(paint)]


def is_stroke(paint: Paint) -> bool:
    return type(paint) is Shape and paint.is_stroked


def _is_bar(stroke: Paint) -> bool:
    """Whether it may be one thick straight line. Its box, which is twice the pen's width high, looks like a frame's."""
    x0, y0, x1, y1 = stroke.box
    return 2 * THINNEST_BAR < y1 - y0 < min(2 * USUAL_LINE, x1 - x0)


def _may_be_ground(paint: Paint, line: Line) -> bool:
    """A thick line's box runs half its height past its ends, so text that begins or ends there is in a frame."""
    if not is_stroke(paint):
        return True
    x0, y0, x1, y1 = paint.box
    margin = (y1 - y0) / 2 - line.main.size / 2
    is_framed = 0 <= line.x0 - x0 < margin or 0 <= x1 - line.x1 < margin
    return _is_bar(paint) and not is_framed and margin > line.main.size / 4


def _may_be_heavy(paint: Paint, line: Line) -> bool:
    if not isinstance(paint, Shape) or not paint.is_stroked:
        return False
    return not paint.is_rectangle or min(paint.x1 - paint.x0, paint.y1 - paint.y0) < WIDEST_PEN * line.main.size


def _may_cover(line: Line, over: list[Paint]) -> bool:
    left, top, right, bottom = core_of(line)
    thickness = min(right - left, bottom - top)
    covered = 0.0
    for paint in over:
        x0, y0, x1, y1 = paint.box
        if not is_stroke(paint) or min(x1 - x0, y1 - y0) < thickness:
            covered += (min(x1, right) - max(x0, left)) * (min(y1, bottom) - max(y0, top))
    return len({paint.box for paint in over}) >= MANY_STROKES or covered > min(
        LEAST_COVER * line.main.size * thickness, (right - left) * (bottom - top) / 2
    )


def _may_vanish(span: Span, line: Line, under: list[Paint]) -> bool:
    """Goes down from the text until a plain rectangle shuts out the rest, or to the paper."""
    if span.alpha < FAINT:
        return not span.text.isspace()
    slack = LEAST_COVER * span.size
    for paint in reversed(under):
        x0, y0, x1, y1 = paint.box
        if min(x1, span.x1) - max(x0, span.x0) < min(slack, (span.x1 - span.x0) / 2) or y1 - y0 < slack:
            continue
        if isinstance(paint, Picture) or look_alike(on_paper(paint.color, paint.alpha), span.color):
            return True
        is_compound = any(type(p) is Shape and p.continues and 0 <= paint.order - p.order <= 1 for p in under)
        if paint.is_rectangle and not paint.is_stroked and not is_compound and paint.alpha >= OPAQUE:
            _, top, _, bottom = core_of(line)
            if x0 - slack <= span.x0 and span.x1 <= x1 + slack and y0 <= top and bottom <= y1:
                return False
    return look_alike(span.color, WHITE) and not span.text.isspace()
