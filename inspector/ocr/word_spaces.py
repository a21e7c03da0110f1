"""Finds the spaces between words that the recogniser left out, as it does in bold or large print and before a digit."""

import re
from itertools import pairwise
from statistics import median

import numpy as np
from numpy.typing import NDArray

from inspector.ocr.line_segments import runs

# Never between digits, since a 1 stands as far from its neighbours as a word does.
LATIN = "A-Za-zÀ-ÖØ-öø-ɏ"
MAY_PART = re.compile(f"[{LATIN}][{LATIN}0-9]|[0-9,;][{LATIN}]")
# Shares of the gap at the line's other spaces, and of the strip's height.
LIKE_A_SPACE, NARROWEST = 0.8, 0.15
# Times the usual gap between the line's letters.
WIDER_THAN_LETTERS = 2.5
# The recogniser must have given a space this chance. It gives a broken or narrow letter's gap far less.
HINT = 0.02


def with_lost_spaces(
    characters: list[str], places: list[float], chances: list[float], ink: NDArray[np.bool_]
) -> list[str]:
    """Each character has the column of `ink` where it was read, and the chance of a space there. Some are empty."""
    printed = [index for index, each in enumerate(characters) if each.strip()]
    middles, widths = np.array([((a + b) / 2, b - a) for a, b in runs(ink.sum(axis=0) == 0)]).reshape(-1, 2).T
    spaces, joints = [], {}
    for left, right in pairwise(printed):
        gap = float(widths[slice(*np.searchsorted(middles, (places[left], places[right])))].max(initial=0))
        if " " in characters[left:right]:
            spaces.append(gap)
        elif MAY_PART.fullmatch(characters[left] + characters[right]):
            joints[left, right] = gap
    if not spaces or not joints:
        return characters
    least = max(LIKE_A_SPACE * median(spaces), NARROWEST * len(ink), WIDER_THAN_LETTERS * median(joints.values()))
    lost = {right for (left, right), gap in joints.items() if gap >= least and max(chances[left : right + 1]) > HINT}
    return [f" {each}" if index in lost else each for index, each in enumerate(characters)]
