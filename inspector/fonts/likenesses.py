"""Measures how like its claim a glyph is, and finds the character that it is most like."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from inspector.fonts.repair.references import NO_LIKENESS, find_nearest, find_nearest_of_many, match_each, preload
from inspector.fonts.repair.repertoire import (
    ALPHABETS,
    EVERYDAY,
    KANA,
    LETTERS_AND_DIGITS,
    SIGNS,
    everyday_ideographs,
    is_cjk,
    plain,
)
from inspector.fonts.repair.shapes import Ink, Shapes, describe

DISPLACED = 0.1  # what it costs to be like the claim only at another size or height
MOST_REMEMBERED = 200_000  # glyphs, at about 200 bytes each


class Likeness(NamedTuple):
    own: float
    anywhere: float  # the same, or better if size and place on the line are set aside
    rival: str = ""  # the likest character, which may be the claim; "" where none was looked for
    best: float = 0.0

    @property
    def lead(self) -> float:
        """Of the rival over the claim."""
        return self.best - self.anywhere

    @property
    def has_reference(self) -> bool:
        return self.anywhere > NO_LIKENESS


# By the glyph's pixels and not by its font program, since every file has its own subset of the same few fonts.
_remembered: dict[int, Likeness] = {}


def compare_with_claims(glyphs: Sequence[tuple[Ink, str, float]]) -> list[Likeness]:
    """Each glyph comes with its claim, and the likeness to that from which no rival need be looked for."""
    if len(_remembered) > MOST_REMEMBERED:
        _remembered.clear()
    keys = [hash(glyph) for glyph in glyphs]
    if new := {key: glyph for key, glyph in zip(keys, glyphs, strict=True) if key not in _remembered}:
        inks, claims, enough = zip(*new.values(), strict=True)
        _remembered.update(zip(new, _compare(describe(inks), [plain(claim) for claim in claims], enough), strict=True))
    return [_remembered[key] for key in keys]


def _compare(shapes: Shapes, claims: list[str], enough: Sequence[float]) -> list[Likeness]:
    preload(SIGNS)
    own, by_edges = match_each(shapes, claims)
    anywhere = np.maximum(own, by_edges - DISPLACED)
    found = [Likeness(*pair) for pair in zip(own.tolist(), anywhere.tolist(), strict=True)]
    by_script = defaultdict(list)
    for row in np.flatnonzero(own < np.array(enough)):
        by_script["cjk" if is_cjk(claims[row]) else "alphabets" if "Ά" <= claims[row] < "\u0530" else ""].append(row)
    for script, rows in by_script.items():
        for row, (rival, best) in zip(
            rows, _nearest(Shapes(shapes.edges[rows], shapes.boxes[rows]), script), strict=True
        ):
            found[row] = found[row]._replace(rival=rival, best=best)
    return found


def _nearest(shapes: Shapes, script: str) -> list[tuple[str, float]]:
    rivals = _rivals(script)
    if script == "cjk":
        return find_nearest_of_many(shapes, rivals)
    # Many signs differ only in size and place, so each is compared in full.
    return find_nearest(shapes, rivals)


@cache
def _rivals(script: str) -> tuple[str, ...]:
    if script == "cjk":
        return (*LETTERS_AND_DIGITS, *KANA, *everyday_ideographs())
    return (*"".join(ALPHABETS.values()), *EVERYDAY) if script else SIGNS
