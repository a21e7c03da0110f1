"""Finds the spaces in Latin text that Founder's typesetters set in overlapping squares.

Each letter is centred in a square as wide as an ideograph and kerned back, so no gap ever opens between two of them.
"""

import re
import unicodedata
from functools import cache
from itertools import pairwise
from statistics import median_low

import pymupdf
from msgspec.structs import replace

from inspector.model.page import Line
from inspector.pdf.visibility.characters import Character

# Longer than nearly any word; or letters in their full-width forms, as a sound font of this kind may map them.
RUN_ON = re.compile("[Ａ-Ｚａ-ｚ]{4}|[A-Za-z]{14}")
NARROW = frozenset("0123456789.,:;()[]/abcdefghijklnopqrstuvxyz")
# In widths of the square: beyond what the two letters need, this is a word space.
WORD_GAP = 0.19
# Letters that lie closer than this share of the square are kerned.
OVERLAPPING = 0.93
# In ems.
NARROWEST_SQUARE = 0.9
# Text in which fewer characters than this are spaces has lost them.
FEWEST_SPACES = 0.04


def find_squared_fonts(lines: list[Line], text: str) -> set[str]:
    """The fonts in which a lone narrow character fills a square, or whose words run on."""
    has_few_spaces = text.count(" ") < FEWEST_SPACES * len(text)
    if text.isascii() and not has_few_spaces:
        return set()
    spans = [span for line in lines for span in line.spans]
    fonts = {span.font for span in spans if span.text in NARROW and span.x1 - span.x0 > NARROWEST_SQUARE * span.size}
    if has_few_spaces and RUN_ON.search(text):
        fonts |= {span.font for span in spans if " " not in span.text.strip() and RUN_ON.search(span.text)}
    return fonts


def space_squared_letters(characters: list[Character]) -> list[Character]:
    steps = {index: step for index, pair in enumerate(pairwise(characters), 1) if (step := _step(*pair))}
    kerned = [step / needed for step, needed in steps.values() if step < OVERLAPPING]
    if 2 * len(kerned) <= len(steps):
        return characters
    scale = min(max(median_low(kerned), 0.9), 1.2)
    gaps = {index for index, (step, needed) in steps.items() if step > scale * needed + WORD_GAP}
    return [new for at, each in enumerate(characters) for new in ([replace(each, text=" ")] * (at in gaps) + [each])]


def _step(before: Character, after: Character) -> tuple[float, float] | None:
    """From one squared letter to the next, and how much of that they need, in widths of the square."""
    square, widths = before.box[2] - before.box[0], (_width(before.text), _width(after.text))
    is_square = (
        square > NARROWEST_SQUARE * before.span.size and abs(after.box[2] - after.box[0] - square) < square / 100
    )
    if is_square and all(widths):
        return (after.box[0] - before.box[0]) / square, sum(widths) / 2
    return None


@cache
def _width(text: str) -> float:
    """In em, as Times has it, which these faces follow. 0 for other scripts, and for punctuation: it is not centred."""
    plain = unicodedata.normalize("NFKC", text)
    return float(pymupdf.get_text_length(plain, "tiro", 1)) if plain.isascii() and plain.isalnum() else 0.0
