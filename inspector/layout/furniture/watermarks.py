"""Tells a watermark, which says the same on every page, from a stamp that says something of one."""

from collections import Counter

from inspector.layout.furniture.wording import STATUS
from inspector.layout.lines.direction import Frame
from inspector.model.geometry import area, intersection
from inspector.model.page import WHITE, Line

# Of 255. Paler or more transparent than anyone would set text that is meant to be read.
PALE = 140
TRANSLUCENT = 200
# Against the body's size: large enough to lie over several lines.
HUGE = 2.2
# In ems.
CAP_HEIGHT = 0.7
# One text slanted so often on a page is tiled across it.
TILES = 3
# Points within which pale text counts as being in the same place.
GRID = 20
# Display type on a poster is not compared with every other line.
MOST_STAMPS = 8

Stamp = tuple[str, int, int]


def stamps(frame: Frame, whole_page: list[Line]) -> set[Stamp]:
    """What would be a watermark if most pages had it."""
    usual_size = whole_page[len(whole_page) // 2].main.size
    return {_stamp(frame, line) for line in _suspects(frame, whole_page, usual_size)}


def find_watermarks(frame: Frame, whole_page: list[Line], repeated: frozenset[Stamp], body_size: float) -> list[Line]:
    suspects = _suspects(frame, whole_page, body_size) if repeated or frame.is_slanted else []
    copies = Counter([line.text for line in suspects if frame.is_slanted and any(map(str.isalpha, line.text))])
    found = [line for line in suspects if _stamp(frame, line) in repeated or copies[line.text] >= TILES]
    return [line for line in found if not STATUS.search(line.text)]


def find_overlays(frame: Frame, lines: list[Line], whole_page: list[Line], body_size: float) -> list[Line]:
    """Huge upright text that lies over the body."""
    huge_size = HUGE * body_size
    huge = [line for line in lines if line.main.size >= huge_size]
    if frame.is_noisy or frame.is_slanted or len(huge) > MOST_STAMPS:
        return []
    return [line for line in huge if _lies_over_text(frame, line, whole_page)]


def _suspects(frame: Frame, whole_page: list[Line], body_size: float) -> list[Line]:
    lines = frame.page.lines
    if frame.is_slanted:
        return lines
    faint = [
        line for line in lines if (line.main.color > PALE << 16 or line.main.alpha < TRANSLUCENT) and _is_faint(line)
    ]
    return faint + [line for line in find_overlays(frame, lines, whole_page, body_size) if line not in faint]


def _is_faint(line: Line) -> bool:
    color = line.main.color
    return 0 < line.main.alpha < TRANSLUCENT or (color != WHITE and min(color.to_bytes(3)) > PALE)


def _stamp(frame: Frame, line: Line) -> Stamp:
    """Slanted text is the same wherever it stands, since pages differ in size."""
    return (
        (line.text.strip(), 0, 0)
        if frame.is_slanted
        else (line.text.strip(), round(line.x0 / GRID), round(line.y0 / GRID))
    )


def _lies_over_text(frame: Frame, stamp: Line, lines: list[Line]) -> bool:
    """Its letters, and not only the box around them, cover lines of much smaller text."""
    size, baseline = stamp.main.size, stamp.main.baseline
    box = frame.displayed((stamp.x0, baseline - CAP_HEIGHT * size, stamp.x1, baseline))
    smaller = (line for line in lines if HUGE * line.main.size <= size)
    return sum(area(intersection(box, line.box)) > 2 * line.main.size**2 for line in smaller) > 1
