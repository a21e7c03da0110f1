"""Gives the other passes only text that runs from left to right.

A page is split into one frame for each direction of its text. Vertical Chinese is a page turned by a quarter, and
Arabic is a page in a mirror.
"""

from collections import defaultdict
from math import atan2, degrees

from msgspec import Struct
from msgspec.structs import replace

from inspector.layout.lines.vertical import join_stacked, join_tabs
from inspector.model.geometry import Box
from inspector.model.page import RIGHTWARD, Line, Page, Route
from inspector.text.characters import RIGHT_TO_LEFT

# A crooked scan leans less than this many degrees; a watermark leans more.
MOST_SKEW = 10
# The share of a line's height that lies under its baseline.
DESCENT = 0.2


class Frame(Struct, gc=False):
    page: Page  # turned so that its lines are upright
    angle: int = 0  # of the text as displayed, in degrees clockwise
    is_mirrored: bool = False
    is_noisy: bool = False  # sizes and positions are an OCR engine's estimates

    @property
    def is_slanted(self) -> bool:
        return self.angle % 90 != 0

    def displayed(self, box: Box) -> Box:
        """Where a box in this frame lies on the real page."""
        if self.is_mirrored:
            return _mirrored(box, self.page.width)
        if not self.angle or self.is_slanted:
            return box
        return _turned(box, 360 - self.angle, self.page.width, self.page.height)


def split_frames(page: Page) -> list[Frame]:
    """The frame with the most text comes first. A page without text has none."""
    lines = page.lines
    if not lines:
        return []
    is_noisy = page.route is Route.OCR or not lines[len(lines) // 2].main.alpha
    lines = join_tabs(join_stacked(lines), page.width)
    if lines is page.lines and [line.direction for line in lines].count(RIGHTWARD) == len(lines):
        return [_upright(page, is_noisy)]
    by_angle: defaultdict[int, list[Line]] = defaultdict(list)
    for line in lines:
        by_angle[_angle(line)].append(line)
    groups = sorted(by_angle.items(), key=lambda group: -sum([len(line.text) for line in group[1]]))
    return [
        Frame(_turned_page(page, lines, angle), angle, is_noisy=is_noisy)
        if angle
        else _upright(replace(page, lines=lines), is_noisy)
        for angle, lines in groups
    ]


def _angle(line: Line) -> int:
    angle = degrees(atan2(line.direction[1], line.direction[0]))
    square = round(angle / 90) * 90
    return (square if abs(angle - square) <= MOST_SKEW else round(angle)) % 360


def _upright(page: Page, is_noisy: bool) -> Frame:
    sample = page.lines[:: len(page.lines) // 6 + 1]
    if 2 * sum([bool(RIGHT_TO_LEFT.search(line.text, 0, 12)) for line in sample]) <= len(sample):
        return Frame(page, is_noisy=is_noisy)
    width = page.width
    lines = [_mirrored_line(line, width) for line in page.lines]
    shapes = [replace(shape, x0=width - shape.x1, x1=width - shape.x0) for shape in page.shapes]
    return Frame(replace(page, lines=lines, shapes=shapes, pictures=[]), is_mirrored=True, is_noisy=is_noisy)


def _turned_page(page: Page, lines: list[Line], angle: int) -> Page:
    if angle % 90:
        return replace(page, lines=lines, shapes=[], pictures=[])
    placed, shapes = [_turned_line(line, angle, page) for line in lines], []
    if len(lines) > 2:  # a label or a running head makes no table
        for shape in page.shapes:
            x0, y0, x1, y1 = _turned(shape.box, angle, page.width, page.height)
            shapes.append(replace(shape, x0=x0, y0=y0, x1=x1, y1=y1))
    width, height = (page.width, page.height) if angle == 180 else (page.height, page.width)
    return replace(page, width=width, height=height, lines=placed, shapes=shapes, pictures=[])


def _mirrored_line(line: Line, width: float) -> Line:
    spans = [replace(span, x0=width - span.x1, x1=width - span.x0) for span in line.spans]
    main = max(spans, key=lambda span: len(span.text))
    return Line(line.text, *_mirrored(line.box, width), spans, main, RIGHTWARD, line.order)


def _turned_line(line: Line, angle: int, page: Page) -> Line:
    """A sideways span's `baseline` is where it begins along the line, and `x0` and `x1` are its two sides."""
    x0, y0, x1, y1 = _turned(line.box, angle, page.width, page.height)
    baseline = y1 - DESCENT * (y1 - y0)
    if len(line.spans) == 1 or angle == 180:
        spans = [replace(line.main, text=line.text, x0=x0, x1=x1, baseline=baseline)]
    else:
        sides = [_turned((s.x0, s.baseline, s.x1, s.baseline), angle, page.width, page.height) for s in line.spans]
        feet = [bottom - DESCENT * (bottom - top) for _, top, _, bottom in sides]
        ends = [*(side[0] for side in sides[1:]), x1]
        spans = [
            replace(span, x0=side[0], x1=end, baseline=foot)
            for span, side, end, foot in zip(line.spans, sides, ends, feet, strict=True)
        ]
    return Line(line.text, x0, y0, x1, y1, spans, max(spans, key=lambda span: len(span.text)), RIGHTWARD, line.order)


def _turned(box: Box, angle: int, width: float, height: float) -> Box:
    x0, y0, x1, y1 = box
    if angle == 90:
        return y0, width - x1, y1, width - x0
    if angle == 180:
        return width - x1, height - y1, width - x0, height - y0
    return height - y1, x0, height - y0, x1


def _mirrored(box: Box, width: float) -> Box:
    return width - box[2], box[1], width - box[0], box[3]
