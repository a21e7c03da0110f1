"""Marks the signs that are drawn in a table's cells, such as ticks, which would leave the cells empty."""

from collections import defaultdict

from msgspec.structs import replace

from inspector.layout.lines.drawn_signs import MARK, MOST_SIGNS, SMALLEST, fits_in_line
from inspector.model.fields import Field
from inspector.model.geometry import centre
from inspector.model.page import DRAWN_SIGN, WHITE, Line, Page, Picture, Shape, Span

FEWEST_ROWS = 3
# In ems: a sign this near to a line is its bullet or part of it, and a column's heading is no further above.
CLEARANCE, HEADING_REACH = 2.0, 9.0
# In points: how much the signs of a column, or its rows' labels, may be out of line.
OUT_OF_LINE = 4

Drawn = Shape | Picture


def with_sign_columns(page: Page, fields: list[Field]) -> Page:
    """A column has a heading, and each of its signs stands alone in a row that has a label."""
    if len(page.shapes) + len(page.pictures) < FEWEST_ROWS or len(page.lines) <= FEWEST_ROWS:
        return page
    em = page.lines[len(page.lines) // 2].main.size
    signs: list[Drawn] = [s for s in page.shapes if not s.is_rectangle and s.color != WHITE and _fits(s, em)]
    signs += [picture for picture in page.pictures if _fits(picture, em)]
    if not FEWEST_ROWS <= len(signs) <= MOST_SIGNS or fields:
        return page
    columns: defaultdict[int, list[Drawn]] = defaultdict(list)
    for sign in signs:
        columns[round(centre(sign.box)[0] / OUT_OF_LINE)].append(sign)
    if max(map(len, columns.values())) < FEWEST_ROWS:
        return page
    found = [(column, labels) for column in columns.values() if (labels := _labels(column, page.lines, em))]
    # A shorter column counts beside a full one, but a plot has many points that are in none.
    if not any(len(set(map(id, labels))) >= FEWEST_ROWS for _, labels in found):
        return page
    taken = {id(sign) for column, _ in found for sign in column}
    if 2 * len(taken) <= len(signs):
        return page
    marks = {(id(label), id(column)): _mark(column[0], label) for column, labels in found for label in labels}
    return replace(
        page,
        lines=[*page.lines, *marks.values()],
        shapes=[shape for shape in page.shapes if id(shape) not in taken],
        pictures=[picture for picture in page.pictures if id(picture) not in taken],
    )


def _labels(column: list[Drawn], lines: list[Line], em: float) -> list[Line]:
    """For each sign the first line of its row, or none at all if they are no column of a table."""
    labels = []
    for x, y in (centre(sign.box) for sign in column):
        row = [line for line in lines if line.y0 < y < line.y1]
        if not row or any(line.x0 - CLEARANCE * em < x < line.x1 + SMALLEST * em for line in row):
            return []
        labels.append(min(row, key=lambda line: line.x0))
    top = min([label.y0 for label in labels])
    is_headed = any(
        0 < top - line.y1 + em / 2 < HEADING_REACH * em and labels[0].x1 < line.x0 < x < line.x1 for line in lines
    )
    return labels if is_headed and all(abs(label.x0 - labels[0].x0) < OUT_OF_LINE for label in labels) else []


def _fits(sign: Drawn, em: float) -> bool:
    x0, y0, x1, y1 = sign.box
    return fits_in_line(max(x1 - x0, y1 - y0), em, isinstance(sign, Shape) and sign.is_stroked)


def _mark(sign: Drawn, label: Line) -> Line:
    x, reach = centre(sign.box)[0], SMALLEST * label.main.size
    span = Span(MARK, x - reach, x + reach, label.main.baseline, label.main.size, style=DRAWN_SIGN)
    return Line(MARK, span.x0, label.y0, span.x1, label.y1, [span], span, order=label.order)
