"""Text that its place or size hides, which needs no drawing: off the page, tiny, marked, or under block characters."""

import re
from math import ceil

from inspector.model.geometry import Box, area, intersection
from inspector.model.hidden import Concealment
from inspector.model.page import RIGHTWARD, Line, Page, Shape
from inspector.pdf.nodes import Node, mupdf
from inspector.pdf.visibility.characters import Character, GlyphReader, box_of, count_letters, holds
from inspector.pdf.visibility.colours import look_alike
from inspector.pdf.visibility.leftovers import PROSE, is_in_figure
from inspector.pdf.visibility.suspects import OPAQUE, paint_by_line

# In points, on a page of ordinary size. The smallest print that is meant to be read has 4.
TINY = 2.05
ORDINARY_PAGE = 600
SMALLEST_LABEL = 0.5
# In characters: a word that runs over the page's edge is kept whole.
LONGEST_OVERHANG = 20
# Of the mean width of letters: a run of narrow ones.
NARROW = 0.7
# In em for each character: no script is set so tightly, so such a line says more than it draws.
NARROWEST_ADVANCE = 0.17
SHORTEST_CROWD = 12
# In points: the height of a line, and the width of its letters, below which nobody can read it.
FLAT, THIN = 2, 0.8
BLOCKS = "█▉▇■"
BLOCK_ROW = re.compile(f"[{BLOCKS}]{{2}}")


def misplaced_lines(page: Page) -> list[Line]:
    """A lone tiny character in a line is a typesetter's spacer."""
    width, height, lines = page.width, page.height, page.lines
    beyond = [line for line in lines if line.x0 < 0 or line.y0 < 0 or line.x1 > width or line.y1 > height]
    return [line for line in beyond if _may_lose_words(line, page)] + [
        line
        for line in lines
        for span in line.spans
        if span.size < TINY and (span is line.main or count_letters(span.text) > 1)
    ]


def _may_lose_words(line: Line, page: Page) -> bool:
    """Not if all that runs over the edge is the end of its last word, even were those letters narrow."""
    slack, last = line.main.size / 2, line.spans[-1]
    if max(-line.x0, -line.y0, line.y1 - page.height) > slack:
        return True
    if (overhang := line.x1 - page.width) <= slack:
        return False
    if line.direction != RIGHTWARD or last.x1 <= last.x0:
        return True
    letters = ceil(overhang * len(last.text) / (last.x1 - last.x0) / NARROW)
    return letters >= min(LONGEST_OVERHANG, len(line.text)) or " " in line.text.rstrip()[-letters - 1 :]


def _is_off(box: Box, page: Page) -> bool:
    return box[2] <= 0 or box[3] <= 0 or box[0] >= page.width or box[1] >= page.height


def judge_placement(page: Page, line: Line, reader: GlyphReader, is_layer: bool) -> None:
    """The size of an OCR layer's text means nothing, and a short label in a figure stays however small."""
    tiny = 0 if is_layer else TINY * min(1, max(page.width, page.height) / ORDINARY_PAGE)
    if tiny and line.main.size > SMALLEST_LABEL and not PROSE.search(line.text) and is_in_figure(line.box, page):
        tiny = 0  # a reader zooms in on it
    allowance = 0
    for glyph in reader.whole(line) if _is_off(line.box, page) else reader.of(line):
        is_off = _is_off(glyph.box, page)
        allowance = 0 if glyph.text.isspace() else allowance - 1 if is_off else LONGEST_OVERHANG
        if is_off and allowance <= 0:
            glyph.hidden = Concealment.OFF_PAGE
        elif glyph.span.size < tiny and not _is_scaled_by_its_font(glyph, line, tiny):
            glyph.hidden = Concealment.TINY


def _is_scaled_by_its_font(glyph: Character, line: Line, tiny: float) -> bool:
    """A Type 3 font has a scale of its own, so its size says nothing and its advances do."""
    return glyph.span.font.startswith("Type3") and max(line.x1 - line.x0, line.y1 - line.y0) > tiny / 2 * len(line.text)


def redaction_marks(page: Node, annotations: list[Node]) -> list[Box]:
    """The areas of Redact annotations, which a viewer only outlines."""
    marks = []
    for annotation in annotations:
        if annotation["Subtype"].name != "Redact":
            continue
        matrix = mupdf.FzMatrix()
        mupdf.pdf_page_obj_transform(page.owned(), mupdf.FzRect(), matrix)
        numbers = [number.real for number in annotation["QuadPoints"].elements()]
        quads = [numbers[start : start + 8] for start in range(0, len(numbers) - 7, 8)]
        rects = [mupdf.FzRect(min(q[::2]), min(q[1::2]), max(q[::2]), max(q[1::2])) for q in quads]
        for rect in rects or [mupdf.pdf_to_rect(annotation["Rect"].owned())]:
            marks.append(box_of(mupdf.fz_transform_rect(rect, matrix)))
    return marks


def judge_marks(page: Page, marks: list[Box], reader: GlyphReader) -> None:
    for line in page.lines:
        for mark in marks:
            if area(intersection(mark, line.box)):
                for glyph in reader.of(line):
                    if holds(mark, glyph.centre):
                        glyph.hidden = Concealment.MARKED


def judge_blocks(page: Page, reader: GlyphReader) -> None:
    """A row of block characters hides what it is typed over, and text of its own colour that is typed over it."""
    text = "".join([line.text for line in page.lines])
    if not any(block in text for block in BLOCKS):
        return
    blocks = [
        Shape(*glyph.box, glyph.span.color, order=index)
        for index, line in enumerate(page.lines)
        if BLOCK_ROW.search(line.text)
        for glyph in reader.of(line)
        if glyph.text in BLOCKS and glyph.span.alpha >= OPAQUE
    ]
    for index, met in paint_by_line(page.lines, blocks).items():
        covers = [block for block in met if isinstance(block, Shape) and block.order != index]
        for glyph in reader.of(page.lines[index]) if covers else ():
            hiding = (block for block in covers if block.order > index or look_alike(block.color, glyph.span.color))
            if glyph.text not in BLOCKS and any(holds(block.box, glyph.centre) for block in hiding):
                glyph.hidden = Concealment.COVERED


def crowded_lines(page: Page) -> list[Line]:
    """Lines with more letters than their room could show."""
    return [
        line
        for line in page.lines
        if (
            line.x1 - line.x0 < (room := NARROWEST_ADVANCE * line.main.size * len(line.text))
            or line.y1 - line.y0 < FLAT
        )
        and (max(line.x1 - line.x0, line.y1 - line.y0) < room or is_squeezed(line))
        and count_letters(line.text) >= SHORTEST_CROWD
    ]


def is_squeezed(line: Line) -> bool:
    """Scaled in one direction until it cannot be read. The boxes of a Type 3 font or an OCR layer say nothing."""
    if line.direction != RIGHTWARD or not line.main.alpha:
        return False
    width, height = line.x1 - line.x0, line.y1 - line.y0
    is_flat = height < min(FLAT, line.main.size / 2) and not line.main.font.startswith("Type3")
    return is_flat or width < min(THIN, NARROWEST_ADVANCE * line.main.size) * len(line.text)
