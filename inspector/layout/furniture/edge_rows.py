"""Takes the outermost rows of a page, among which its furniture may be."""

import re
from collections.abc import Iterator

from msgspec import Struct

from inspector.layout.lines.direction import Frame
from inspector.layout.lines.rows import BASELINE, LEFT_EDGE
from inspector.model.page import Line
from inspector.text.markers import CAPTION
from inspector.text.numerals import ROMAN

# Shares of the page's height: LaTeX's foot is a fifth of the way up, and a lone number must be nearer the edge.
MARGIN = 0.25
FOLIO_MARGIN = 0.16
MOST_ROWS = 3
# In ems from baseline to baseline: more than the lines of a paragraph, single-spaced.
APART = 1.7
# A row of so many parts over another such row is a table's repeated header.
TABLE_CELLS = 3
# Over text this much larger than itself, it is a running head after all.
SMALL_HEAD = 1.15
FOLIO = re.compile(
    rf"[-–—·•\[(（\s]*(?:page|p\.|seite|第)?\s*(?:\d{{1,4}}|{ROMAN})\s*[页頁]?"
    r"(?:\s*(?:/|of|von|[,，/]?\s*共)\s*\d+\s*[页頁]?)?[-–—·•\])）\s]*",
    re.IGNORECASE,
)
Side = tuple[int, bool]  # the frame's angle, and whether it is the top


class EdgeRow(Struct, gc=False):
    """One of a page's outermost rows."""

    page: int
    side: Side
    depth: float  # of its baseline, from its edge of the page
    size: float
    text: str
    first_part: str  # a head may name the chapter on its left and the section on its right
    is_noisy: bool
    is_apart: bool = False  # a gap parts it, perhaps with its neighbours, from the body
    is_alone: bool = False  # there is no body near it
    is_lone_folio: bool = False  # a bare page number, which goes even where nothing repeats it


def edge_rows(frame: Frame, holds_body: bool) -> list[EdgeRow]:
    """From the outside in, for the top and then the bottom. A vertical page's heads are in a frame of their own."""
    lines = sorted(frame.page.lines, key=BASELINE)
    rows = [*_side_rows(frame, lines, True), *_side_rows(frame, lines[::-1], False)]
    for row in rows:
        row.is_alone &= holds_body
    return rows


def _side_rows(frame: Frame, lines: list[Line], is_top: bool) -> Iterator[EdgeRow]:
    """Up to and including the first row that belongs to the body."""
    height = frame.page.height
    rows = _first_rows(lines)
    depths = [row[0].main.baseline if is_top else height - row[0].main.baseline for row in rows] + [height]
    count = sum([depth < MARGIN * height for depth in depths[:MOST_ROWS]])
    sizes = [max([line.main.size for line in row]) for row in rows[:count]]
    gaps = [depths[index + 1] - depths[index] > APART * size for index, size in enumerate(sizes)]
    for index, row in enumerate(rows[:count]):
        parts = [line.text.strip() for line in sorted(row, key=LEFT_EDGE)]
        text = " ".join(parts)
        edge = EdgeRow(
            frame.page.number, (frame.angle, is_top), depths[index], sizes[index], text, parts[0], frame.is_noisy
        )
        edge.is_lone_folio = (
            not index and gaps[0] and edge.depth < FOLIO_MARGIN * height and bool(FOLIO.fullmatch(text))
        )
        edge.is_apart = any(gaps[index:]) and not CAPTION.match(text) and not _is_table_row(row, rows[index + 1 :])
        edge.is_alone = edge.is_apart and depths[gaps.index(True, index) + 1] > (1 - MARGIN) * height
        yield edge
        if not edge.is_apart:
            break


def _first_rows(lines: list[Line]) -> list[list[Line]]:
    """One more than may be furniture, to show the gap."""
    rows = [[lines[0]]]
    for line in lines[1:]:
        if abs(line.main.baseline - rows[-1][0].main.baseline) < line.main.size / 2:
            rows[-1].append(line)
        elif len(rows) > MOST_ROWS:
            break
        else:
            rows.append([line])
    return rows


def _is_table_row(row: list[Line], inner: list[list[Line]]) -> bool:
    if len(row) < TABLE_CELLS or not inner or len(inner[0]) < TABLE_CELLS:
        return False
    header, cell = row[0].main, inner[0][0].main
    return abs(header.baseline - cell.baseline) < 2 * APART * header.size and cell.size < SMALL_HEAD * header.size
