"""Tells apart the signs that share most of their shape and mean different numbers, such as ¼ and ½."""

from functools import lru_cache

from inspector.fonts.repair.references import match_each
from inspector.fonts.repair.shapes import Ink, describe
from inspector.text.numerals import SUPERSCRIPT_DIGITS

RAISED, LOWERED = SUPERSCRIPT_DIGITS, "₀₁₂₃₄₅₆₇₈₉"
SISTERS = {sign: family for family in ("¼½¾", "‰%", RAISED, LOWERED, "℃℉") for sign in family}
# Small digits have few designs of their own, and are drawn like the large ones.
AS_DIGITS = str.maketrans(RAISED + LOWERED, 2 * "0123456789")
# In edges alone. Of 3,273 true signs in 239 faces, only a slanted ¹ passed for a sister, ⁷.
LIKENESS, LEAD = 0.75, 0.06
TALLEST_SCRIPT = 0.58  # ems


@lru_cache(maxsize=1024)
def read_sister_sign(ink: Ink, claim: str) -> str:
    """The sister that a glyph plainly is, or else its claim."""
    family = SISTERS[claim]
    top, bottom, _ = ink.box
    if family in (RAISED, LOWERED) and top - bottom > TALLEST_SCRIPT:
        return claim
    texts = family + family.translate(AS_DIGITS)
    shapes = describe([ink])
    many = shapes._replace(edges=shapes.edges.repeat(len(texts), 0), boxes=shapes.boxes.repeat(len(texts), 0))
    scores = match_each(many, texts)[1].reshape(2, -1).max(axis=0)
    is_plain = scores.max() >= max(LIKENESS, scores[family.index(claim)] + LEAD)
    sister = family[scores.argmax()]
    return sister if is_plain and (claim + sister).translate(AS_DIGITS) != "17" else claim
