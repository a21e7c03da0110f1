"""Marks the stretches of a line that are web links, struck out, or stroked for boldness."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from inspector.model.page import BOLD, RIGHTWARD, STROKED, STRUCK_OUT, WHITE, Line, Page, Picture, Shape, Span
from inspector.pdf.lines.reader import LineReader
from inspector.pdf.lines.strikes import find_freehand_strikes
from inspector.pdf.lines.stroked_text import StrokedRun

# In ems above the baseline: between an underline and the top of the small letters.
LOWEST_STRIKE, HIGHEST_STRIKE = 0.15, 0.48
# In ems: how far from its line's baseline a stroked run may stand.
SAME_LINE = 0.3
# In points, and in ems of large type: a thicker stroke is a highlighter's, or a cover.
THICKEST_STRIKE, THICKEST_IN_EMS = 2.5, 0.12
# In ems: an opaque stroke that is drawn over its words may be this thick.
THICKEST_ON_TOP = 0.33
# In points: a shorter one, or a shorter picture, is a speck.
SHORTEST_HEAVY = 16
# In points: the widest gap in a dashed line.
DASH_GAP = 4.5
# In ems: how far a strike or a link may reach beyond its words.
OVERHANG = 0.45


class Stretch(NamedTuple):
    x0: float
    x1: float
    y: float = 0.0  # of a strike
    link: str = ""
    style: int = 0


def mark_stretches(page: Page, stroked: list[StrokedRun], reader: LineReader) -> None:
    stretches: defaultdict[int, list[Stretch]] = defaultdict(list)
    for index, stretch in _find_stretches(page, stroked):
        stretches[index].append(stretch)
    for index, x0, x1 in find_freehand_strikes(page, reader):
        main = page.lines[index].main
        stretches[index].append(Stretch(x0, x1, main.baseline - LOWEST_STRIKE * main.size, style=STRUCK_OUT))
    for index, found in stretches.items():
        line = page.lines[index]
        if _cuts_a_span(line, found) and (characters := reader.characters(line)):
            marked = [replace(each, span=_marked(each.span, each.centre[0], found)) for each in characters]
            page.lines[index] = reader.rewritten(line, marked)
        else:
            place = next((at for at, span in enumerate(line.spans) if span is line.main), 0)
            line.spans = [_marked(span, (span.x0 + span.x1) / 2, found) for span in line.spans]
            line.main = line.spans[place]


def _find_stretches(page: Page, stroked: list[StrokedRun]) -> Iterator[tuple[int, Stretch]]:
    thin = [shape for shape in page.shapes if shape.y1 - shape.y0 < 4 * THICKEST_STRIKE and shape.alpha]
    # A browser prints a wavy line as a picture.
    flat = [each for each in page.pictures if each.box[3] - each.box[1] < 4 * THICKEST_STRIKE]
    thin += [Shape(*each.box, order=each.order) for each in _apart(flat) if each.box[2] - each.box[0] > SHORTEST_HEAVY]
    strokes = [stroke for stroke in _with_dashes_joined(thin) if stroke.x1 - stroke.x0 > THICKEST_STRIKE]
    if not (strokes or page.links or stroked):
        return
    level = sorted((line.main.baseline, at) for at, line in enumerate(page.lines) if line.direction == RIGHTWARD)
    baselines, largest = [baseline for baseline, _ in level], max([line.main.size for line in page.lines], default=0)

    def lines_through(y: float, x0: float, x1: float, lowest: float, highest: float) -> list[int]:
        near = level[bisect_left(baselines, y) : bisect_right(baselines, y + highest * largest)]
        lines = [(at, page.lines[at]) for _, at in near]
        return [
            at
            for at, line in lines
            if line.x0 < x1 and x0 < line.x1 and lowest <= (line.main.baseline - y) / (line.main.size or 1) <= highest
        ]

    for (x0, y0, x1, y1), address in page.links:
        for y in {(y0 + y1) / 2, *(baseline - 1 for baseline in baselines if y0 + largest / 2 < baseline < y1)}:
            yield from ((at, Stretch(x0, x1, link=address)) for at in lines_through(y, x0, x1, 0, 0.7))
    for x0, x1, baseline, _ in stroked:
        yield from (
            (at, Stretch(x0, x1, style=BOLD | STROKED)) for at in lines_through(baseline - 1, x0, x1, 0, SAME_LINE)
        )
    for stroke in strokes:
        # The bounds of a stroked line are twice as thick as its ink.
        thickness = (stroke.y1 - stroke.y0) / (2 if stroke.is_stroked and stroke.is_rectangle else 1)
        if stroke.color == WHITE or thickness > max(THICKEST_STRIKE, THICKEST_ON_TOP * largest):
            continue
        if crossed := lines_through((stroke.y0 + stroke.y1) / 2, stroke.x0, stroke.x1, LOWEST_STRIKE, HIGHEST_STRIKE):
            lines = [page.lines[at] for at in crossed]
            reach = OVERHANG * lines[0].main.size
            is_on_top = stroke.order > lines[0].order and stroke.alpha == 255 and stroke.x1 - stroke.x0 > SHORTEST_HEAVY
            thickest = max(THICKEST_STRIKE, (THICKEST_ON_TOP if is_on_top else THICKEST_IN_EMS) * lines[0].main.size)
            if thickness >= thickest or thickness > stroke.x1 - stroke.x0:
                continue
            # A grid line or an arrow runs on past the labels that it crosses.
            if (
                min(line.x0 for line in lines) - reach < stroke.x0
                and stroke.x1 < max(line.x1 for line in lines) + reach
            ):
                strike = Stretch(stroke.x0, stroke.x1, (stroke.y0 + stroke.y1) / 2, style=STRUCK_OUT)
                yield from ((at, strike) for at in crossed)


def _apart(pictures: list[Picture]) -> list[Picture]:
    """Without the strips that a larger picture is cut into."""
    tops, bottoms = ({(round(each.box[0]), round(each.box[side], 1)) for each in pictures} for side in (1, 3))
    return [
        each
        for each in pictures
        if (round(each.box[0]), round(each.box[1], 1)) not in bottoms
        and (round(each.box[0]), round(each.box[3], 1)) not in tops
    ]


def _with_dashes_joined(shapes: list[Shape]) -> list[Shape]:
    """A dotted or dashed line may be drawn piece by piece."""
    joined = shapes[:1]
    for before, shape in pairwise(shapes):
        if shape.y0 == before.y0 and 0 < shape.x0 - before.x1 < DASH_GAP and before.x1 - before.x0 < 2 * DASH_GAP:
            joined[-1] = replace(joined[-1], x1=shape.x1)
        else:
            joined.append(shape)
    return joined


def _cuts_a_span(line: Line, stretches: list[Stretch]) -> bool:
    reach = OVERHANG * line.main.size
    return any(span.x0 + reach < x < span.x1 - reach for span in line.spans for each in stretches for x in each[:2])


def _marked(span: Span, x: float, stretches: list[Stretch]) -> Span:
    if not (over := [each for each in stretches if each.x0 <= x <= each.x1 and _reaches(each, span)]):
        return span
    link = next((each.link for each in over if each.link), "")
    return replace(span, link=link, style=span.style | sum({each.style for each in over}))


def _reaches(stretch: Stretch, span: Span) -> bool:
    """A fraction's bar lies at the height of a strike through its line, but over and under its own parts."""
    return stretch.style != STRUCK_OUT or 0 < span.baseline - stretch.y < 1.3 * HIGHEST_STRIKE * span.size
