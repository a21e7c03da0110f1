"""Draws a font's glyphs at a true em on a true baseline. Founder's fonts, for one, are half size and float."""

from collections.abc import Sequence
from statistics import median

import numpy as np

from inspector.fonts.repair.references import designs_of
from inspector.fonts.repair.repertoire import SOME_IDEOGRAPHS
from inspector.fonts.repair.shapes import MOST_KEPT, Ink, describe, ink_of
from inspector.pdf.fonts.drawn_glyphs import DrawnFont, Glyph

# Their shapes alone say how tall they are, which those of o, s and l do not.
YARDSTICKS = [*"abdefghkmnrtABDEFGHKLMNRT234578", *SOME_IDEOGRAPHS[2:]]
SAMPLE = 32  # of the commonest glyphs
ALIKE = 0.8  # in edges alone: surely the same character
USUAL_HEIGHTS = 0.58, 1.15  # ems, of a font's tallest glyph
USUAL_BOTTOMS = -0.16, 0.06  # of most of its glyphs
SQUARE, FEW = 0.82, 2  # ems each way that only ideographs fill, and how many capitals may
HIGHEST_IDEOGRAPH = -0.025  # ems; they reach below the baseline
USUAL_SCALES = 0.75, 1.3  # faces differ this much anyway

_kept: dict[tuple[str, int, float, float], Ink | None] = {}


def draw_inks(font: DrawnFont, glyphs: Sequence[Glyph]) -> dict[Glyph, Ink]:
    """Blank glyphs are left out. The commonest should come first."""
    inks = _draw(glyphs)
    return _draw(glyphs) if inks and _resize(font, list(inks.values())[:SAMPLE]) else inks


def _draw(glyphs: Sequence[Glyph]) -> dict[Glyph, Ink]:
    if len(_kept) > MOST_KEPT:
        _kept.clear()
    inks = {}
    for glyph in glyphs:
        face = glyph.font.face
        if (key := (glyph.font.identity, glyph.number, face.scale, face.rise)) not in _kept:
            _kept[key] = ink_of(face.draw(glyph.number))
        if ink := _kept[key]:
            inks[glyph] = ink
    return inks


def _resize(font: DrawnFont, inks: list[Ink]) -> bool:
    tallest, bottom = max(ink.box[0] - ink.box[1] for ink in inks), median(ink.box[1] for ink in inks)
    is_usual_size = USUAL_HEIGHTS[0] < tallest < USUAL_HEIGHTS[1]
    squares = [ink.box[1] for ink in inks if min(ink.box[0] - ink.box[1], ink.box[2]) > SQUARE]
    is_afloat = len(squares) > FEW and median(squares) > HIGHEST_IDEOGRAPH
    if is_usual_size and USUAL_BOTTOMS[0] < bottom < USUAL_BOTTOMS[1] and not is_afloat:
        return False
    own, known = describe(inks), designs_of(YARDSTICKS)
    alike = own.edges @ known.edges.T
    matched = alike.max(axis=1) >= ALIKE
    if 5 * matched.sum() < len(inks):
        return False
    seen, wanted = own.boxes[matched], known.boxes[alike.argmax(axis=1)[matched]]
    scale = float(np.median((wanted[:, 0] - wanted[:, 1]) / (seen[:, 0] - seen[:, 1])))
    if is_usual_size or USUAL_SCALES[0] < scale < USUAL_SCALES[1]:
        scale = 1
    font.face.scale *= scale
    font.face.rise = scale * font.face.rise + float(np.median(wanted[:, 1] - scale * seen[:, 1]))
    return True
