"""Finds the spaces in Latin text that Founder's typesetters set in overlapping squares.

Each letter is centred in a square as wide as an ideograph and kerned back, so no gap ever opens between two of them.
"""

import re
import unicodedata
from functools import cache
from itertools import pairwise
from typing import Any

import pymupdf

from inspector.model.page import RIGHTWARD, Page, Route
from inspector.pdf.visibility.characters import Character, GlyphReader, line_of

# Longer than nearly any word. A sound font maps these letters to their full-width forms; a repaired one, to ASCII.
RUN_ON = {Route.TEXT: re.compile("[ａ-ｚ][ａ-ｚ]{13}"), Route.REPAIR: re.compile("[A-Za-zＡ-Ｚａ-ｚ]{14}")}
# In widths of the square: beyond what the two letters need, this is a word space.
WORD_GAP = 0.2
# Letters that lie closer than this share of the square are kerned.
OVERLAPPING = 0.95


def restore_word_gaps(document: Any, page: Page) -> None:
    run_on = RUN_ON[page.route]
    if not run_on.search("".join([line.text for line in page.lines])):
        return
    fonts = {span.font for line in page.lines for span in line.spans if run_on.search(span.text)}
    reader = GlyphReader(document, page.number)
    for index, line in enumerate(page.lines):
        if line.direction == RIGHTWARD and any(span.font in fonts for span in line.spans):
            glyphs = reader.of(line)
            spaced = glyphs[:1]
            for before, glyph in pairwise(glyphs):
                spaced += [Character(" ", before.box, before.span), glyph] if _has_gap(before, glyph) else [glyph]
            if len(spaced) > len(glyphs) and len(glyphs) == len(line.text):
                page.lines[index] = line_of(spaced, line)


def _has_gap(before: Character, after: Character) -> bool:
    square, step = before.box[2] - before.box[0], after.box[0] - before.box[0]
    widths = _width(before.text), _width(after.text)
    is_squared = abs(after.box[2] - after.box[0] - square) < 0.01 * square and all(widths)
    return is_squared and (sum(widths) / 2 + WORD_GAP) * square < step < OVERLAPPING * square


@cache
def _width(text: str) -> float:
    """In em, as Times has it, which these faces follow. 0 for other scripts, and for punctuation: it is not centred."""
    plain = unicodedata.normalize("NFKC", text)
    return float(pymupdf.get_text_length(plain, "tiro", 1)) if plain.isascii() and plain.isalnum() else 0.0
