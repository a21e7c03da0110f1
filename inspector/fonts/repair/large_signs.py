"""Reads the tall brackets, operators and radicals of formulas, which no reference matches in size or place."""

from functools import lru_cache

import numpy as np
from PIL import Image

from inspector.fonts.repair.references import reference_inks
from inspector.fonts.repair.shapes import Ink, describe

DELIMITERS = "()[]{}⟨⟩⌊⌋⌈⌉/\\"
OPERATORS = "∑∏∐∫∬∮√⋃⋂⋀⋁⨁⨂"
PIECES = "⎛⎝⎞⎠⎧⎨⎩⎫⎬⎭"
BARS = "|‖∥⏐⎢⎥⎜⎟⎪⎮⎡⎣⎤⎦⌠⌡⎷"
TALL = 1.2  # ems; no letter is
HANGING_TOP, HANGING_BOTTOM = 0.2, -0.5  # ems; TeX hangs such signs below the baseline
ALIKE = 0.68  # in edges, once the reference has the glyph's proportions
LEAD = 0.15  # over a claim that is no such sign
WIDEST_DELIMITER = 0.55  # of its height
WIDEST_BAR = 0.15  # ems
BRACKETS = {(True, True): ("[", "]"), (True, False): ("⎡", "⎤"), (False, True): ("⎣", "⎦")}  # by their arms
FAINT, WHOLE = 96, 0.9  # the least ink that counts, and the share of a row that an arm fills
SOLID = 0.5  # share of its box that a bar fills


def is_large(ink: Ink) -> bool:
    """Tall, or hanging below the line."""
    top, bottom, _ = ink.box
    return top - bottom >= TALL or (top < HANGING_TOP and bottom < HANGING_BOTTOM)


@lru_cache(maxsize=1024)
def read_large_sign(ink: Ink, claim: str) -> str:
    """The sign that a large glyph is, or "" if it is not plainly such a sign."""
    top, bottom, width = ink.box
    if len(claim) == 1 and claim in DELIMITERS + OPERATORS + PIECES + BARS:
        return claim
    is_plausible = claim in ("I", "l", "L") or "─" <= claim <= "▟"  # a tall initial, or a line for drawing boxes
    is_narrow = width < WIDEST_DELIMITER * (top - bottom)
    if width < WIDEST_BAR and np.asarray(ink.image).mean() > SOLID * 255:
        return "" if is_plausible else "⏐"
    if is_narrow and (bracket := _square_bracket(ink)) and not is_plausible:
        return bracket
    signs = [*OPERATORS, *(DELIMITERS + PIECES if is_narrow else "/\\"), claim]
    references = [(sign, design) for sign in signs for design in reference_inks(sign)]
    stretched = [Ink.of(design.image.resize(ink.size, Image.Resampling.BILINEAR)) for _, design in references]
    edges = describe([ink, *stretched]).edges
    scores = [
        (score + LEAD * (sign == claim), sign)
        for score, (sign, _) in zip(edges[1:] @ edges[0], references, strict=True)
    ]
    score, sign = max(scores)
    return sign if score >= ALIKE and sign != claim else ""


def _square_bracket(ink: Ink) -> str:
    """A straight stem with an arm at either end. Their strokes are too thin to compare with a reference."""
    painted = np.asarray(ink.image) > FAINT
    rows, columns = painted.mean(axis=1), painted.mean(axis=0)
    arms = bool(rows[:2].max() > WHOLE), bool(rows[-2:].max() > WHOLE)
    if np.median(rows) > SOLID or arms not in BRACKETS:
        return ""
    left, right = BRACKETS[arms]
    return left if columns[:2].max() > WHOLE else right if columns[-2:].max() > WHOLE else ""
