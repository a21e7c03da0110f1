"""Takes the outermost rows of a page, among which its furniture may be."""

import re
from collections.abc import Iterator
from unicodedata import normalize

from msgspec import Struct

from inspector.layout.lines.direction import Frame
from inspector.layout.lines.rows import BASELINE, LEFT_EDGE
from inspector.model.page import Line, Page
from inspector.model.tags import Role, tag_at
from inspector.text.characters import normalize_characters
from inspector.text.markers import CAPTION

# Shares of the page's height: LaTeX's foot is a fifth of the way up, and most margins are much narrower.
MARGIN, NARROW_MARGIN = 0.25, 0.12
# A head in a box has cells on several baselines.
MOST_ROWS = 5
# In ems from baseline to baseline: more than the lines of a paragraph, single-spaced.
APART = 1.7
# In ems: the gaps that part two words, and two parts of a row.
WORD_GAP, PART_GAP = 0.2, 1.5
# Close over a row of so many parts, a row of several is a table's header.
TABLE_CELLS = 3
# Sizes that differ by this factor are different kinds of text.
SIZE_STEP = 1.08
# The share of the page's width that a rule under a head crosses.
LONG_RULE = 0.5
TYPED_GAP = re.compile(r"\s{3,}")
SPACED_DIGITS = re.compile(r"\d(?: \d){1,3}")
Side = tuple[int, bool]  # the frame's angle, and whether it is the top


class EdgePart(Struct, gc=False):
    """Words of a row that stand together: a head may name the book on its left and the chapter on its right."""

    text: str
    left: float
    right: float  # no more than `left` where only typed spaces set the part off, so that it cannot go alone
    is_echoed: bool = False  # the body has these words as a line of their own


class EdgeRow(Struct, gc=False):
    """One of a page's outermost rows."""

    page: int
    side: Side
    rank: int  # 0 for the outermost
    depth: float  # of its baseline, from its edge of the page
    size: float
    parts: list[EdgePart]
    middle: float  # of the page, across it
    is_noisy: bool
    is_in_margin: bool = True  # a foot may instead follow the text up a short page
    is_in_narrow_margin: bool = False
    is_small: bool = False  # against the text further in
    is_apart: bool = False  # a gap, a rule or its tag parts it, perhaps with its neighbours, from the body
    is_alone: bool = False  # there is no body near it
    heads_table: bool = False
    follows_label: bool = False  # the row above ends in a colon

    @property
    def text(self) -> str:
        return "\t".join([part.text for part in self.parts])


def edge_rows(frames: list[Frame]) -> list[EdgeRow]:
    """Of each frame, from the outside in, for the top and then the bottom."""
    rows: list[EdgeRow] = []
    for frame in frames:
        if not frame.is_slanted:
            lines = sorted(frame.page.lines, key=BASELINE)
            for row in (*_side_rows(frame, lines, True), *_side_rows(frame, lines[::-1], False)):
                row.is_alone &= frame is frames[0]  # a vertical page's heads are in a frame of their own
                rows.append(row)
    return rows


def _side_rows(frame: Frame, lines: list[Line], is_top: bool) -> Iterator[EdgeRow]:
    """Those that stand apart, the first of the body, and any in the narrow margin that may hold a page number."""
    page, rows = frame.page, _first_rows(lines)
    depths = [row[0].main.baseline if is_top else page.height - row[0].main.baseline for row in rows] + [page.height]
    count = sum([depth < MARGIN * page.height for depth in depths[:MOST_ROWS]]) or int(not is_top and len(rows) > 1)
    sizes = [max([line.main.size for line in row]) for row in rows]
    gaps = [depths[index + 1] - depths[index] > APART * size for index, size in enumerate(sizes[:count])]
    if is_top and count and not gaps[0] and len(rows) > 1:
        gaps[0] = _has_rule(page, depths[0], depths[1] - sizes[1] / 2)
    for index in range(min(count, len(rows) - 1) if page.tags and not frame.angle else 0):
        gaps[index] |= _is_artifact(rows[index], page) and not _is_artifact(rows[index + 1], page)
    inner_size = max(lines[len(lines) // 2].main.size, lines[len(lines) // 3].main.size)
    is_in_body = False
    for index, row in enumerate(rows[:count]):
        is_narrow = depths[index] < NARROW_MARGIN * page.height
        if is_in_body and not (is_narrow and any(line.text.strip().isdecimal() for line in row)):
            continue
        side, parts, inner = (frame.angle, is_top), _parts(row), rows[index + 1 :]
        edge = EdgeRow(page.number, side, index, depths[index], sizes[index], parts, page.width / 2, frame.is_noisy)
        edge.is_in_margin, edge.is_in_narrow_margin = edge.depth < MARGIN * page.height, is_narrow
        edge.is_small = SIZE_STEP * edge.size < inner_size
        edge.is_apart = not is_in_body and any(gaps[index:]) and not CAPTION.match(parts[0].text)
        if edge.is_apart:
            edge.is_alone = depths[gaps.index(True, index) + 1] > (1 - MARGIN) * page.height
        if inner and depths[index + 1] - edge.depth < 2 * APART * edge.size:
            if parts[1:] and sizes[index + 1] < SIZE_STEP * edge.size:
                edge.heads_table = len(_parts(inner[0])) >= (TABLE_CELLS if gaps[index] else 2)
            edge.follows_label = not is_top and inner[0][-1].text.rstrip().endswith((":", "："))
        is_in_body = not edge.is_apart
        yield edge


def _first_rows(lines: list[Line]) -> list[list[Line]]:
    """One more than may be furniture, to show the gap."""
    rows = [[lines[0]]]
    for line in lines[1:]:
        first = rows[-1][0].main
        if abs(line.main.baseline - first.baseline) < max(line.main.size, first.size) / 2:
            rows[-1].append(line)
        elif len(rows) > MOST_ROWS:
            break
        else:
            rows.append([line])
    return rows


def _parts(row: list[Line]) -> list[EdgePart]:
    """Some typesetters draw each digit as a line of its own, and some put a number over another line's spaces."""
    parts: list[EdgePart] = []
    size = max([line.main.size for line in row])
    for line in sorted(row, key=LEFT_EDGE):
        gap = line.x0 - parts[-1].right if parts else 0.0
        is_in_blanks = gap < -size and TYPED_GAP.search(parts[-1].text)
        if parts and gap < PART_GAP * size and not is_in_blanks:
            parts[-1].text += " " * (gap > WORD_GAP * size) + line.text
            parts[-1].right = max(parts[-1].right, line.x1)
        else:
            parts.append(EdgePart(line.text, line.x0, line.x1))
    split = []
    for part in parts:
        texts = TYPED_GAP.split(normalize("NFKC", normalize_characters(part.text)).strip())
        for place, text in enumerate(texts):
            left = part.right if place and place == len(texts) - 1 else part.left
            closed = text.replace(" ", "") if SPACED_DIGITS.fullmatch(text) else " ".join(text.split())
            split.append(EdgePart(closed, left, left if texts[1:] else part.right))
    return split


def _is_artifact(row: list[Line], page: Page) -> bool:
    return tag_at(page.tags, Role.ARTIFACT, row[0].box) is not None


def _has_rule(page: Page, top: float, bottom: float) -> bool:
    shortest = LONG_RULE * page.width
    return any(top < shape.y0 and shape.y1 < bottom and shape.x1 - shape.x0 > shortest for shape in page.shapes)
