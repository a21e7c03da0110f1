"""Joins a relation and the slash that is drawn through it, as ≠ is made where a font has none."""

import re
import unicodedata

from msgspec.structs import replace

from inspector.pdf.visibility.characters import Character

OVERLAY = "\u0338"
SLASHES = f"/∕⁄{OVERLAY}"
RELATIONS = "=<>≤≥⩽⩾≡≈∼≃≅≍∈∋⊂⊃⊆⊇⊑⊒≺≻≼≽≪≫∣∥⊢⊨∃←→↔⇐⇒⇔"
SLASH_BESIDE_RELATION = re.compile(f"[{SLASHES}](?:(?= ?[{RELATIONS}])|(?<=[{RELATIONS}].)|(?<=[{RELATIONS}] .))")
BARE_NEGATION = re.compile(r"/ ?=|= ?/(?!\w{3})|[<>] ?/ |(?<![\"'])(?<!\w\w) ?/ ?[<>] ?\w")
# Of the narrower of the two.
LEAST_OVERLAP = 0.5
NEIGHBOURS = (1, -1, 2, -2)


def negate_relations(characters: list[Character]) -> list[Character]:
    kept: list[Character | None] = list(characters)
    for index, slash in enumerate(characters):
        for at in [index + step for step in NEIGHBOURS if slash.text in SLASHES and 0 <= index + step < len(kept)]:
            if (sign := kept[at]) and sign.text in RELATIONS and _is_through(slash, sign):
                kept[at], kept[index] = replace(sign, text=unicodedata.normalize("NFC", sign.text + OVERLAY)), None
                break
    return [character for character in kept if character]


def _is_through(slash: Character, sign: Character) -> bool:
    """TeX's own slash has no width, and stands at the left edge of its relation."""
    (left, _, right, _), (x0, _, x1, _) = slash.box, sign.box
    if right - left < (x1 - x0) / 10:
        return slash.text == OVERLAY and x0 - (x1 - x0) / 2 < left < x1 + (x1 - x0) / 10
    return min(right, x1) - max(left, x0) >= LEAST_OVERLAP * min(right - left, x1 - x0)
