"""Draws a page's pictures alone, and tells whether there is print where the page shows only a cover."""

from typing import TYPE_CHECKING, Any

import cv2
import numpy as np
from numpy.typing import NDArray

from inspector.model.geometry import Box, area, enclosing, intersection
from inspector.model.page import Page, Picture, Shape
from inspector.pdf.nodes import mupdf
from inspector.pdf.visibility import notes
from inspector.pdf.visibility.characters import GlyphReader
from inspector.pdf.visibility.colours import DARK
from inspector.pdf.visibility.render_diff import SCALE, Canvas, Drawing

if TYPE_CHECKING:
    from inspector.pdf.visibility.covered_print import Cover

# In points: how far around a cover its letters may reach, and a patch of one colour that no letter's stroke fills.
AROUND, SOLID = 12, 4
# In points: the least height of a letter, and the least length of a rule.
SMALLEST_LETTER, SHORTEST_RULE = 3, 36
# Grey levels: within which a cover is of one colour, paper is paper, and beyond which ink is ink.
FLAT, PAPER_SPREAD, INK = 12, 32, 64
# Shares of a cover: that a bar fills, as a disc or a logo does not, also with a label on it; and that paper has.
FILLED, FILLED_AROUND_LABEL, LEAST_PAPER = 0.85, 0.3, 0.5
# Of a letter's ink. One that shows more belongs to the next line, and can be read.
COVERED = 0.7
# A line through a word meets this many strokes.
FEWEST_STROKES = 4

Pixels = NDArray[Any]


def print_beneath(document: Any, page: Page, covers: "list[Cover]") -> list[Box]:
    """The boxes of those covers that hide print, each place once."""
    reader, sheet = GlyphReader(document, page.number), (0, 0, page.width, page.height)
    if not area(region := intersection(_widened(enclosing(cover.box for cover in covers)), sheet)):
        return []
    flat = {id(cover.paint) for cover in covers}
    beneath = _draw_pictures(reader, [each for each in page.pictures if id(each) not in flat], region)
    canvas = Canvas(region, SCALE, "L")
    with notes.moved_aside([each for each in notes.annotations_of(reader.page) if not notes.may_conceal(each)]):
        mupdf.fz_run_page(reader.page, canvas.device, mupdf.FzMatrix(), mupdf.FzCookie())
    shown = canvas.finish()
    found: list[Box] = []
    for cover in covers:
        if any(2 * area(intersection(cover.box, box)) > area(cover.box) for box in found):
            continue
        hidden = _hidden_area(cover, part := shown.part(_widened(cover.box)))
        if hidden.any() and _has_print(np.asarray(beneath.crop(_widened(cover.box))), hidden, shown.scale):
            left, top, width, height = cv2.boundingRect(hidden)
            x0, y0 = (part.left + left) / part.scale, (part.top + top) / part.scale
            found.append((x0, y0, x0 + width / part.scale, y0 + height / part.scale))
    return found


def _widened(box: Box) -> Box:
    return box[0] - AROUND, box[1] - AROUND, box[2] + AROUND, box[3] + AROUND


def _draw_pictures(reader: GlyphReader, pictures: list[Picture], region: Box) -> Drawing:
    canvas, rendering = Canvas(region, SCALE, "L"), mupdf.FzColorParams()
    dot = mupdf.fz_new_pixmap(mupdf.fz_device_gray(), 1, 1, mupdf.FzSeparations(), 0)
    mupdf.fz_clear_pixmap_with_value(dot, 0)
    black = mupdf.fz_new_image_from_pixmap(dot, mupdf.FzImage())
    for picture in pictures:
        if not area(intersection(picture.box, region)):
            continue
        block = reader.block(picture.order)
        own, matrix = block.i_image(), block.i_transform()
        image, mask = (black, own.m_internal) if own.m_internal.imagemask else (own, own.m_internal.mask)
        if mask:
            mupdf.ll_fz_clip_image_mask(canvas.device.m_internal, mask, matrix.internal(), mupdf.fz_infinite_rect)
        mupdf.fz_fill_image(canvas.device, image, matrix, 1, rendering)
        if mask:
            mupdf.fz_pop_clip(canvas.device)
    return canvas.finish()


def _square(points: float, scale: float) -> Pixels:
    return np.ones((round(points * scale) | 1,) * 2, np.uint8)


def _filled_by(mask: Pixels, patch: Pixels) -> Pixels:
    """The parts of the mask that the patch fits into."""
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, patch)


def _hidden_area(cover: "Cover", shown: Drawing) -> Pixels:
    """Where within its box the page is of one colour. Nowhere, if that does not make a bar."""
    levels = np.asarray(shown.image)
    left, top, right, bottom = shown.pixels(cover.box)
    within = np.zeros(levels.shape, np.uint8)
    within[top:bottom, left:right] = 1
    if cover.paint is None or not within.any():
        return within
    is_stroke = isinstance(cover.paint, Shape) and cover.paint.is_stroked
    level = int(np.bincount(levels[within > 0]).argmax())
    if cover.must_be_black and level > DARK and not is_stroke:
        return 0 * within
    is_alike = levels <= DARK if is_stroke else np.abs(levels.astype(np.int16) - level) <= FLAT
    solid: Pixels = _filled_by(is_alike.astype(np.uint8), _square(SOLID, shown.scale)) & within
    if is_stroke:
        return solid
    if cover.is_labelled:
        return within * bool(is_alike[within > 0].mean() >= FILLED_AROUND_LABEL)
    inner = cv2.erode(within, _square(1, shown.scale)) > 0  # clear of its own border
    return solid * bool(inner.any() and solid[inner].mean() >= FILLED)


def _has_print(levels: Pixels, hidden: Pixels, scale: float) -> bool:
    """Whether strokes of the size of letters stand there in a row, on a plain ground."""
    there = levels[hidden > 0].astype(np.int16)
    ground = int(np.median(there))
    if (np.abs(there - ground) <= PAPER_SPREAD).mean() < LEAST_PAPER:
        return False
    ink = (np.abs(levels.astype(np.int16) - ground) > INK).astype(np.uint8)
    rule = np.ones((1, round(SHORTEST_RULE * scale) | 1), np.uint8)
    across, down, blots = (_filled_by(ink, each) for each in (rule, rule.T, _square(SOLID, scale)))
    others: Pixels = across | down | np.asarray(cv2.dilate(blots, _square(1, scale)), np.uint8)
    count, labels, sizes, _ = cv2.connectedComponentsWithStats(ink & ~others)
    covered = np.bincount(labels[hidden > 0], minlength=count) >= COVERED * sizes[:, cv2.CC_STAT_AREA]
    is_letter = covered & (sizes[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]].max(axis=1) >= SMALLEST_LETTER * scale)
    is_letter[0] = False
    letters = is_letter[labels]
    for rows in letters, letters.T:
        strokes = (rows[:, 1:] & ~rows[:, :-1]).sum(axis=1)
        if (strokes >= FEWEST_STROKES).sum() >= SMALLEST_LETTER * scale / 2:
            return True
    return False
