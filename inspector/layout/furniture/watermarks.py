"""Finds text that is stamped over or under the page, and is no part of what it says."""

from collections import Counter

from inspector.layout.lines.direction import Frame
from inspector.model.geometry import area, intersection
from inspector.model.page import WHITE, Line

# Of 255. Paler or more transparent than anyone would set text that is meant to be read.
PALE = 140
TRANSLUCENT = 200
# Against the body's size: larger than a chart's slanted labels, and large enough to lie over several lines.
LARGE, HUGE = 1.5, 2.2
# In ems.
CAP_HEIGHT = 0.7
# One text slanted so often on a page is tiled across it.
TILES = 3
# Points within which a stamp counts as being in the same place.
GRID = 20
# Display type on a poster is not compared with every other line.
MOST_STAMPS = 8

Stamp = tuple[str, int, int]


def stamps(frame: Frame) -> set[Stamp]:
    return set(map(_stamp, _suspects(frame)))


def find_watermarks(frame: Frame, whole_page: list[Line], repeated: frozenset[Stamp], body_size: float) -> list[Line]:
    lines = frame.page.lines
    if frame.is_slanted:
        copies, large = Counter(line.text for line in lines), LARGE * body_size
        return [
            line for line in lines if line.main.size >= large or copies[line.text] >= TILES or _stamp(line) in repeated
        ]
    found = [line for line in _suspects(frame) if _stamp(line) in repeated] if repeated else []
    huge_size = HUGE * body_size
    huge = [line for line in lines if line.main.size >= huge_size and line not in found]
    if frame.is_noisy or len(huge) > MOST_STAMPS:
        return found
    return found + [line for line in huge if _lies_over_text(frame, line, whole_page)]


def _suspects(frame: Frame) -> list[Line]:
    lines = frame.page.lines
    if frame.is_slanted:
        return lines
    return [
        line for line in lines if (line.main.color > PALE << 16 or line.main.alpha < TRANSLUCENT) and _is_faint(line)
    ]


def _is_faint(line: Line) -> bool:
    color = line.main.color
    return 0 < line.main.alpha < TRANSLUCENT or (color != WHITE and min(color.to_bytes(3)) > PALE)


def _stamp(line: Line) -> Stamp:
    return line.text.strip(), round(line.x0 / GRID), round(line.y0 / GRID)


def _lies_over_text(frame: Frame, stamp: Line, lines: list[Line]) -> bool:
    """Its letters, and not only the box around them, cover lines of much smaller text."""
    size, baseline = stamp.main.size, stamp.main.baseline
    box = frame.displayed((stamp.x0, baseline - CAP_HEIGHT * size, stamp.x1, baseline))
    smaller = (line for line in lines if HUGE * line.main.size <= size)
    return sum(area(intersection(box, line.box)) > 2 * line.main.size**2 for line in smaller) > 1
