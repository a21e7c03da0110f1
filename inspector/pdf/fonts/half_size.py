"""Finds the fonts that fill only half of their em and are set twice as large, as some of Founder's are."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING
from unicodedata import east_asian_width

from inspector.model.page import RIGHTWARD, Page
from inspector.pdf.fonts.faces import EM

if TYPE_CHECKING:
    from inspector.pdf.fonts.drawn_glyphs import DrawnFont

HALF = 0.44, 0.56  # ems: the advance of all their glyphs, which none is taller than
ASCENT, DESCENT = 0.9, 0.22  # of a line, in its size


def find_half_size(fonts: Sequence["DrawnFont"]) -> dict["DrawnFont", float]:
    """Each such font's true em. Full-width characters show it, and then so does the very same advance."""
    steps = {font: step for font in fonts if font.subtype == "Type0" and (step := _half_step(font))}
    proven = {step for font, step in steps.items() if _is_full_width(font)}
    return {font: step for font, step in steps.items() if step in proven and (step != 0.5 or _is_full_width(font))}


def resize_spans(page: Page, ems: Mapping[str, float]) -> None:
    """Give the spans in these fonts the size at which they show, and their lines the height."""
    for line in page.lines if ems else ():
        if resized := [span for span in line.spans if span.font in ems]:
            for span in resized:
                span.size *= ems[span.font]
            if line.direction == RIGHTWARD:
                line.y0 = min(span.baseline - ASCENT * span.size for span in line.spans)
                line.y1 = max(span.baseline + DESCENT * span.size for span in line.spans)


def _half_step(font: "DrawnFont") -> float:
    glyphs = font.glyphs.values()
    step, *others = {round(glyph.step, 3) for glyph in glyphs}
    if others or not font.is_embedded or not HALF[0] < step < HALF[1]:
        return 0
    return step if all(-font.face.draw(glyph.number).top < HALF[1] * EM for glyph in glyphs) else 0


def _is_full_width(font: "DrawnFont") -> bool:
    wide = sum(east_asian_width(glyph.claim[0]) in ("W", "F") for glyph in font.glyphs.values())
    return 2 * wide > len(font.glyphs)
