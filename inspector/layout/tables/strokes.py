"""Tells a stroked line from a stroked box, when their bounds look alike.

MuPDF widens a stroke's bounds by its width before scaling. On a page drawn at ten times its size, as Ghostscript
draws, a one-point line has bounds 20 points thick.
"""

from collections import defaultdict

from inspector.layout.tables.cell_text import middle
from inspector.model.page import Line, Shape

# In points: a two-point line, drawn at ten times its size.
THICKEST_LINE = 40.5
# One pen draws all the strokes of a thickness, so a few speak for the rest. A table uses few pens.
SAMPLE, MOST_PENS = 12, 12
# In ems from the middle of a line: a rule here would strike its letters.
STRIKE = 0.5


def thickness(shape: Shape) -> float:
    return round(min(shape.x1 - shape.x0, shape.y1 - shape.y0), 1)


def swollen_lines(strokes: list[Shape], lines: list[Line]) -> set[float]:
    """The thicknesses at which strokes are lines: their sides would strike more text than their middles do."""
    pens: defaultdict[float, list[Shape]] = defaultdict(list)
    for stroke in strokes:
        if (width := thickness(stroke)) <= THICKEST_LINE:
            pens[width].append(stroke)
    return {
        width
        for width in sorted(pens, key=lambda width: -len(pens[width]))[:MOST_PENS]
        if _overlap_end_to_end(pens[width], width)
        or sum(_evidence(stroke, lines) for stroke in pens[width][:: len(pens[width]) // SAMPLE + 1]) > 0
    }


def _overlap_end_to_end(strokes: list[Shape], width: float) -> bool:
    """Segments of one line overlap by their whole thickness, which neighbouring boxes do not."""
    starts = {(round(stroke.x0), round(stroke.y0)) for stroke in strokes}
    return any(
        (round(stroke.x1 - width), round(stroke.y1 - width)) in starts
        for stroke in strokes
        if max(stroke.x1 - stroke.x0, stroke.y1 - stroke.y0) > width + 2
    )


def _evidence(stroke: Shape, lines: list[Line]) -> int:
    x0, y0, x1, y1 = stroke.box
    near = [line for line in lines if line.y0 < y1 and line.y1 > y0 and line.x0 < x1 and line.x1 > x0]
    if x1 - x0 > y1 - y0:
        side, other, axis = (
            sum(abs(middle(line) - y) < STRIKE * line.main.size for line in near) for y in (y0, y1, (y0 + y1) / 2)
        )
    else:
        side, other, axis = (sum(line.x0 < x < line.x1 for line in near) for x in (x0, x1, (x0 + x1) / 2))
    return side + other - 2 * axis
