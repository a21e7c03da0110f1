"""Levels 1 and 2: measures one page's text, images and paths."""

from itertools import pairwise

from inspector.model.diagnosis import PageFacts, Thresholds
from inspector.model.geometry import Box, area, intersection
from inspector.model.page import Line, Page, Shape
from inspector.text.misreadings import MISREADING

# Shares of the page. Stamps, running heads and page numbers lie within them.
HEAD_MARGIN = 0.1
SIDE_MARGIN = 0.06
# Overlapping images are united on a grid of this many cells a side.
GRID = 200
# An image smaller than this share of the page's largest says nothing of how sharp the scan is.
LARGE_IMAGE = 0.1
# In points: the heights of letters, from a footnote's to a title's.
LETTER_HEIGHT = (2.5, 72)
LETTERS_IN_ROW = 4
MISFITS_KEPT = 3


def measure_page(page: Page, thresholds: Thresholds) -> PageFacts:
    facts = PageFacts(page.number, page.width, page.height, page.rotation, problem=page.problem)
    visible = page.lines
    if page.pictures:
        facts.image_ratio = _coverage([picture.box for picture in page.pictures], page.width, page.height)
        large = LARGE_IMAGE * max([area(picture.box) for picture in page.pictures])
        facts.image_ppi = max([picture.ppi for picture in page.pictures if area(picture.box) >= large])
        visible, layer = split_layer(page, thresholds)
        facts.invisible_characters = sum([len(line.text) for line in layer])
        facts.misreadings = len(MISREADING.findall("\n".join([line.text for line in layer])))
        if layer and (misfits := page.misfit_lines):
            facts.misfit_share = round(len(misfits) / len(layer), 2)
            longest = sorted(misfits, key=area, reverse=True)[:MISFITS_KEPT]
            facts.misfits = tuple((round((x0 + x1) / 2), round((y0 + y1) / 2)) for x0, y0, x1, y1 in longest)
    facts.visible_characters = sum([len(line.text) for line in visible])
    top, left = HEAD_MARGIN * page.height, SIDE_MARGIN * page.width
    bottom, right = page.height - top, page.width - left
    facts.body_characters = sum(
        [
            len(line.text)
            for line in visible
            if line.y1 > top and line.y0 < bottom and line.x1 > left and line.x0 < right
        ]
    )
    if len(page.shapes) > facts.body_characters or facts.body_characters < thresholds.no_characters:
        curves = [shape for shape in page.shapes if not shape.is_rectangle and not shape.is_stroked]
        facts.curves, facts.outlined_letters = len(curves), _letters_in_rows(curves)
    return facts


def split_layer(page: Page, thresholds: Thresholds) -> tuple[list[Line], list[Line]]:
    """The visible lines, and those of an OCR layer: invisible, or painted before the scan that covers them."""
    whole = thresholds.scan_coverage * page.width * page.height
    scan = max([each.order for each in page.pictures if not each.has_mask and area(each.box) > whole], default=-1)
    layer = [line for line in page.lines if not line.main.alpha or line.order < scan]
    return [line for line in page.lines if line.main.alpha and line.order >= scan], layer


def _coverage(boxes: list[Box], width: float, height: float) -> float:
    rows = [0] * GRID  # each a set of cells, as bits
    for box in boxes:
        left, top, right, bottom = intersection(box, (0, 0, width, height))
        if left < right and top < bottom:
            cells = (1 << round(GRID * right / width)) - (1 << round(GRID * left / width))
            span = slice(round(GRID * top / height), round(GRID * bottom / height))
            rows[span] = [row | cells for row in rows[span]]
    return round(sum(map(int.bit_count, rows)) / GRID**2, 3)


def _letters_in_rows(curves: list[Shape]) -> int:
    """Letters are painted one after another along a line, as the parts of a drawing seldom are."""
    letters, run = 0, 1
    sized = [shape for shape in curves if LETTER_HEIGHT[0] < shape.y1 - shape.y0 < LETTER_HEIGHT[1]]
    for before, after in pairwise(sized):
        size = max(before.y1 - before.y0, after.y1 - after.y0, after.x1 - after.x0)
        across = abs(after.x0 + after.x1 - before.x0 - before.x1) / 2
        down = abs(after.y0 + after.y1 - before.y0 - before.y1) / 2
        run = run + 1 if min(across, down) < 0.5 * size and 0.2 * size < max(across, down) < 2.5 * size else 1
        letters += LETTERS_IN_ROW if run == LETTERS_IN_ROW else run > LETTERS_IN_ROW
    return letters
