"""Finds text that is stamped over or under the page, and is no part of what it says."""

from collections import Counter

from inspector.layout.frames import Frame
from inspector.model.geometry import area, intersection
from inspector.model.page import Line

# Of 255. Paler or more transparent than anyone would set text that is meant to be read.
PALE = 140
TRANSLUCENT = 200
WHITE = 0xFFFFFF
# Against the body's size. A chart's slanted labels are smaller.
LARGE = 1.5
# One text slanted so often on a page is tiled across it.
TILES = 3
# Points within which a stamp counts as being in the same place.
GRID = 20
# Pale display type on a poster is not compared with every other line.
MOST_STAMPS = 8

Stamp = tuple[str, int, int]


def stamps(frame: Frame) -> set[Stamp]:
    return set(map(_stamp, _suspects(frame)))


def find_watermarks(frame: Frame, whole_page: list[Line], repeated: frozenset[Stamp], body_size: float) -> list[Line]:
    suspects = _suspects(frame)
    if not suspects:
        return []
    large = {id(line) for line in suspects if line.main.size >= LARGE * body_size}
    if frame.is_slanted:
        copies = Counter(line.text for line in suspects)
        return [
            line for line in suspects if id(line) in large or copies[line.text] >= TILES or _stamp(line) in repeated
        ]
    return [
        line
        for line in suspects
        if _stamp(line) in repeated
        or (id(line) in large and len(large) <= MOST_STAMPS and _lies_over_text(frame, line, whole_page))
    ]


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
    box = frame.displayed(stamp.box)
    smaller = (line for line in lines if LARGE * line.main.size <= stamp.main.size)
    return sum(area(intersection(box, line.box)) > line.main.size**2 for line in smaller) > 1
