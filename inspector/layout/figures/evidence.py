"""Tells a figure from a table, a box of text, a logo or an ornament."""

import re
from collections import Counter

from inspector.layout.figures.clusters import Cluster, gap_between, is_rule
from inspector.layout.style.book_style import BookStyle
from inspector.layout.tables import find_tables
from inspector.model.geometry import Box, area
from inspector.model.page import Line, Page, Shape
from inspector.text.join_lines import is_unspaced
from inspector.text.markers import CAPTION

# In ems: the least that a figure measures each way, and the side of the smallest square that it fills.
NARROWEST, SMALLEST = 2.5, 5.5
# Shares of the page's height: the bands that hold logos, and the tallest logo.
MARGIN, TALLEST_LOGO = 0.17, 0.12
# In ems: a line of running text is longer than this, and a caption nearer.
PROSE_WIDTH, CAPTION_GAP = 14, 4.5
# Against the body's size.
PROSE_SIZE = 0.85
# The share of a cluster's box that text covers: in a box of text, and at most in a table that has icons.
TEXT_BOX, DIAGRAM = 0.33, 0.22
FEWEST_CURVES, FEWEST_BARS, FEWEST_CELLS = 3, 4, 6
# Against the body's size, and as a share of the page.
TITLE_SIZE, EMBLEM = 1.3, 0.025
# In characters.
LONGEST_AXIS_TITLE = 40
TABLE_WORD = re.compile("(?i:tab)|таблица|表|표|(?i:listing)")


def is_prose(line: Line, style: BookStyle) -> bool:
    size = line.main.size
    if line.x1 - line.x0 < PROSE_WIDTH * size or size < PROSE_SIZE * style.size:
        return False
    return 2 * sum(map(str.isalpha, line.text)) > len(line.text)


def is_sentence(line: Line) -> bool:
    """More words than a label has."""
    is_panel_title = "(" in line.text[:2] and ")" in line.text[:6]
    is_axis_title = line.direction[1] != 0 and len(line.text) < LONGEST_AXIS_TITLE
    words = line.text.count(" ") + sum(map(is_unspaced, line.text)) / 2
    return words >= 3.5 and not (is_panel_title or is_axis_title)


def lies_in(line: Line, box: Box) -> bool:
    return box[0] < (line.x0 + line.x1) / 2 < box[2] and box[1] < (line.y0 + line.y1) / 2 < box[3]


def is_figure_caption(line: Line) -> bool:
    return not TABLE_WORD.match(line.text.lstrip())


def find_captions(lines: list[Line]) -> list[Line]:
    return [line for line in lines if CAPTION.match(line.text.lstrip())]


def caption_of(box: Box, captions: list[Line], em: float) -> Line | None:
    """The nearest under or over it."""
    level = [line for line in captions if line.x0 < box[2] and box[0] - 6 * em < line.x1]
    near = [line for line in level if gap_between(line.box, (line.x0, box[1], line.x1, box[3])) < CAPTION_GAP * em]
    # A figure's caption is mostly beneath it, and a table's over it.
    return min(
        near,
        key=lambda line: gap_between(line.box, box) + em * ((line.y0 < box[1]) == is_figure_caption(line)),
        default=None,
    )


def is_figure(cluster: Cluster, page: Page, captions: list[Line], style: BookStyle) -> bool:
    box, em = cluster.box, style.size
    width, height = box[2] - box[0], box[3] - box[1]
    caption = caption_of(box, captions, em)
    is_named = caption is not None and is_figure_caption(caption)
    if min(width, height) < NARROWEST * em * (0.6 if is_named else 1) or (
        area(box) < (SMALLEST * em) ** 2 and not is_named
    ):
        return False
    if is_in_margin(box, page) and not is_named:
        return False
    inside = [line for line in page.lines if lies_in(line, box)]
    text = sum([area(line.box) for line in inside]) / area(box)
    prose = sum(
        [area(line.box) for line in inside if is_prose(line, style) or line.main.font in style.code_fonts]
    ) / area(box)
    pictured = sum([area(picture.box) for picture in cluster.pictures]) / area(box)
    if text > TEXT_BOX or prose > (0.2 if is_named else 0.1):
        return False
    if not is_named and (_is_table(page, inside, box, em) or _is_title_art(cluster, page, inside, em)):
        return False
    if pictured > 0.4:
        return (
            is_named
            or any(max(p.box[2] - p.box[0], p.box[3] - p.box[1]) > SMALLEST * em for p in cluster.pictures)
            or pictured > 0.9
        )
    if caption and not is_named:
        return False
    curves = _count_curves(cluster.shapes, box, em)
    is_ruled = _is_grid(cluster.shapes, inside, box)
    if is_named:
        return (curves > 0 or bool(cluster.pictures) or len(cluster.shapes) > 2) and not (is_ruled and text > 0.1)
    is_chart = style.slide_height and curves > max(len(inside), 2 * FEWEST_CURVES)  # its labels are large
    if is_ruled or (text > DIAGRAM and not is_chart):
        return False
    return (curves + len(cluster.pictures) >= FEWEST_CURVES and (bool(inside) or curves > 12)) or has_bars(
        cluster.shapes, inside
    )


def is_in_margin(box: Box, page: Page) -> bool:
    """As a logo is, or the box around a running head."""
    is_outside = box[3] < MARGIN * page.height or box[1] > (1 - MARGIN) * page.height
    return is_outside and box[3] - box[1] < TALLEST_LOGO * page.height


def _is_table(page: Page, inside: list[Line], box: Box, em: float) -> bool:
    """Whether most of it is a table, whose cells may hold icons, photographs or little charts."""
    if len(inside) < FEWEST_CELLS:
        return False
    tables, rest = find_tables(page, inside, em, " ".join)
    covered = sum([area(table.block.box) for table in tables if table.block.box])
    return 2 * len(rest) < len(inside) and covered > 0.3 * area(box)


def _is_title_art(cluster: Cluster, page: Page, inside: list[Line], em: float) -> bool:
    """A masthead, or an emblem on a title page."""
    is_masthead = cluster.box[3] < 2 * MARGIN * page.height and any(line.main.size > TITLE_SIZE * em for line in inside)
    is_emblem = page.number <= 2 and area(cluster.box) < EMBLEM * page.width * page.height and not inside
    return page.width < page.height and (is_masthead or is_emblem)


def _count_curves(shapes: list[Shape], box: Box, em: float) -> int:
    """Shapes that are neither level nor upright, less a frame around it all and the corners of one."""

    def is_frame(shape: Shape) -> bool:
        is_corner = min(shape.x0 - box[0], box[2] - shape.x1) < 1 and min(shape.y0 - box[1], box[3] - shape.y1) < 1
        return area(shape.box) > 0.9 * area(box) or (is_corner and area(shape.box) < em * em)

    return sum([not (shape.is_rectangle or is_rule(shape) or is_frame(shape)) for shape in shapes])


def _is_grid(shapes: list[Shape], inside: list[Line], box: Box) -> bool:
    """Rules or shaded rows that cross it, with rows of cells between them."""
    width = box[2] - box[0]
    level = Counter[int]()
    for shape in shapes:
        if shape.is_rectangle or is_rule(shape):
            level[round(shape.y0)] += round(shape.x1 - shape.x0)
    rows = Counter(round(line.main.baseline) for line in inside)
    full_rows = sum([count > 1 for count in rows.values()])
    crossing = sum([length > 0.85 * width for length in level.values()])
    return crossing > 2 and full_rows > 1 and 2 * full_rows >= len(rows)


def has_bars(shapes: list[Shape], inside: list[Line]) -> bool:
    """Boxes of one breadth and different lengths that rise from one line, and hold no words."""
    boxes = [shape for shape in shapes if shape.is_rectangle and not is_rule(shape)][:200]
    words = [line for line in inside if any(map(str.isalpha, line.text))]
    empty = [shape for shape in boxes if not any(lies_in(line, shape.box) for line in words)]
    upright = {(round(s.y1), round(s.x1 - s.x0), round(s.y0)) for s in empty}
    lying = {(round(s.x0), round(s.y1 - s.y0), round(s.x1)) for s in empty}
    return any(max(Counter(bar[:2] for bar in bars).values(), default=0) >= FEWEST_BARS for bars in (upright, lying))
