"""Headings that are turned on their side, or slanted, to fit a table's narrow columns."""

from msgspec.structs import replace

from inspector.layout.tables.cell_text import MIDDLE
from inspector.layout.tables.find import find_tables
from inspector.model.geometry import Box, enclosing
from inspector.model.page import RIGHTWARD, Line, Page
from inspector.text.hyphens import join_undecided

# The sine of the least angle that is no mere skew.
TURNED = 0.4
# In ems: how far over a table, or to its left, its turned headings may end.
REACH = 3.0
# In ems: lines of one heading are closer than this, and the headings of two columns are not.
LEADING = 1.3
# Against the table's type: larger text is a stamp or a watermark.
LARGEST = 1.5


def stand_up_headings(page: Page, body_size: float) -> Page:
    """The page with an upright line in place of each turned heading of a table, so that the table takes it in."""
    turned = [line for line in page.lines if abs(line.direction[1]) > TURNED]
    if not turned or 2 * len(turned) > len(page.lines):
        return page
    upright = [line for line in page.lines if line.direction[0] > 0 and abs(line.direction[1]) <= TURNED]
    stand_ins: dict[int, Line | None] = {}
    for table in find_tables(page, upright, body_size, join_undecided)[0]:
        assert table.block.box
        own = [line for line in turned if line.main.size < LARGEST * body_size and _belongs(line, table.block.box)]
        headings = _group_wrapped(own)
        boxes = [enclosing([line.box for line in lines]) for lines in headings]
        for lines, box in zip(headings, boxes, strict=True):
            is_in_row = sum(other[1] < box[3] and box[1] < other[3] for other in boxes) > 1
            stand_ins |= dict.fromkeys(map(id, lines), None)
            stand_ins[id(lines[0])] = _upright(lines, box, is_in_row or box[3] < table.block.box[1] + body_size)
    kept = [stand_ins.get(id(line), line) for line in page.lines]
    return replace(page, lines=list(filter(None, kept))) if stand_ins else page


def _belongs(line: Line, table: Box) -> bool:
    left, top, right, bottom = table
    reach = REACH * line.main.size
    if left < line.x0 + line.main.size and line.x0 < right and top - reach < line.y1 < bottom + line.main.size / 2:
        return True
    return left - reach < line.x1 < right and top < (line.y0 + line.y1) / 2 < bottom


def _group_wrapped(lines: list[Line]) -> list[list[Line]]:
    groups: list[list[Line]] = []
    for line in lines:
        last = groups[-1][-1] if groups else None
        if last and abs(line.x0 - last.x0) < LEADING * line.main.size and line.y0 < last.y1 and last.y0 < line.y1:
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


def _upright(lines: list[Line], box: Box, heads_column: bool) -> Line:
    """A column's heading stands at its foot, and the label of some rows at its middle."""
    first, (left, top, right, bottom) = lines[0], box
    size, (across, down) = first.main.size, first.direction
    if abs(across) > TURNED:  # slanted: its lower end is over its column
        left = left if across * down < 0 else right - size
        right = left + size
    middle = bottom - size / 2 if heads_column else (top + bottom) / 2
    text = join_undecided([line.text.strip() for line in lines])
    span = replace(first.main, text=text, x0=left, x1=right, baseline=middle + MIDDLE * size)
    return replace(
        first, text=text, x0=left, y0=middle - size / 2, x1=right, y1=middle + size / 2, spans=[span], main=span,
        direction=RIGHTWARD,
    )  # fmt: skip
