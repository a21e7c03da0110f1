"""Finds formulas that are pictures or paths, and would otherwise leave a hole in the text."""

from inspector.layout.figures.clusters import Cluster
from inspector.layout.figures.evidence import MARGIN, lies_in
from inspector.model.geometry import Box
from inspector.model.page import Line, Page
from inspector.model.tags import Role, tag_at

# In ems: the heights of a formula, and the largest of its glyphs.
LOWEST, TALLEST, LARGEST_GLYPH = 0.5, 5.0, 1.5
# Against its height. An icon is square.
SHORTEST = 1.6
FEWEST_GLYPHS = 3
# In ems: the gap to the words on either side of a formula in a sentence.
WORD_GAP = 1.2


def is_drawn_formula(cluster: Cluster, page: Page, em: float) -> bool:
    left, top, right, bottom = box = cluster.box
    if tag_at(page.tags, Role.FORMULA, box) and (
        cluster.pictures or not any(lies_in(line, box) for line in page.lines)
    ):
        return True
    is_in_body = MARGIN * page.height / 2 < top and bottom < (1 - MARGIN / 2) * page.height
    if not (is_in_body and LOWEST * em < bottom - top < TALLEST * em and right - left > SHORTEST * (bottom - top)):
        return False
    if any(lies_in(line, box) for line in page.lines):
        return False
    if not (line_beside(box, page, em) or _is_between_lines(cluster, page, em)):
        return False
    if cluster.pictures:
        return all(picture.colorspace in ("mask", "DeviceGray") or picture.has_mask for picture in cluster.pictures)
    glyphs = [s for s in cluster.shapes if not (s.is_rectangle or s.is_stroked) and s.x1 - s.x0 < LARGEST_GLYPH * em]
    return len(glyphs) >= FEWEST_GLYPHS and len({shape.color for shape in glyphs}) == 1


def line_beside(box: Box, page: Page, em: float) -> Line | None:
    """The line whose sentence a formula stands in."""
    left, top, right, bottom = box
    beside = (
        line
        for line in page.lines
        if top < line.main.baseline - em / 4 < bottom and max(line.x0 - right, left - line.x1) < WORD_GAP * em
    )
    return next(beside, None)


def _is_between_lines(cluster: Cluster, page: Page, em: float) -> bool:
    left, top, right, bottom = cluster.box
    # Word prints lines that have a text effect as pictures, and several may follow each other.
    strips = [each.box for each in page.pictures if LOWEST * em < each.box[3] - each.box[1] < LARGEST_GLYPH * em]
    level = [box for box in [line.box for line in page.lines] + strips if box[0] < right and left < box[2]]
    return any(0 < top - box[3] < 3 * em for box in level) and any(0 < box[1] - bottom < 3 * em for box in level)
