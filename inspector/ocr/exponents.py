"""Finds the digits that are printed raised, which the recogniser often reads level: 10⁴ as 104."""

import re
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from inspector.ocr.line_segments import runs
from inspector.text.scripts import in_script

# The recogniser takes a raised 0 for º.
NUMBER = re.compile(r"[-−+]?[0-9⁰¹²³⁴-⁹º](?:[-−+]?[0-9⁰¹²³⁴-⁹º])*")
CITATION = re.compile(r"[\[［〔][-–,，\d]*$")  # which is raised with its brackets, and reads well without
END_OF_PHRASE = re.compile(r"\D[.,]$")
SIGNS = "-−+"
# In heights of the tall letters nearby. A hyphen stands at about 0.35, and a digit among ideographs at 0.1.
LEAST_RISE, LEAST_RISE_OF_SIGN, TALLEST, SHORTEST = 0.28, 0.55, 0.85, 0.35
WIDEST = 1.0  # a wider blot is several characters that touch
NEIGHBOURS = 6  # blots on each side, which give the baseline of a line that may bend
ON_BASELINE = 0.1  # of the strip's height


class Blot(NamedTuple):
    """Ink between two blank columns."""

    left: int
    right: int
    top: int
    bottom: int


def with_exponents(characters: list[str], places: list[float], ink: NDArray[np.bool_]) -> list[str]:
    """Each character has the column of `ink` where it was read. A number is changed only if each digit has a blot."""
    printed = [index for index, each in enumerate(characters) if each.strip()]
    text = "".join([characters[index].strip()[0] for index in printed])
    if len(text) < 2 or not (numbers := list(NUMBER.finditer(text))):
        return characters
    blots, found = _blots(ink), characters.copy()
    middles = [(blot.left + blot.right) / 2 for blot in blots]
    centres = np.array([places[index] for index in printed])
    bounds = np.searchsorted(middles, [0, *(centres[1:] + centres[:-1]) / 2, ink.shape[1]]).tolist()
    for number in numbers:
        first, end = bounds[number.start()], bounds[number.end()]
        if end - first == len(number[0]) and not CITATION.search(text, 0, number.start()):
            near = blots[max(0, first - NEIGHBOURS) : end + NEIGHBOURS]
            raised = _raised(number[0], blots[first:end], near, len(ink))
            is_level = 1 in raised and abs(blots[first].top - blots[first + 1].top) <= 1
            if is_level and END_OF_PHRASE.search(text, 0, number.start()):
                raised.append(0)  # a note's first digit, which shares a blot with the stop beneath it
            for at in raised:
                index = printed[number.start() + at]
                found[index] = in_script(found[index].replace("º", "0"), True) or found[index]
    return found


def _blots(ink: NDArray[np.bool_]) -> list[Blot]:
    tops, bottoms = ink.argmax(axis=0).tolist(), (len(ink) - ink[::-1].argmax(axis=0)).tolist()
    return [Blot(a, b, min(tops[a:b]), max(bottoms[a:b])) for a, b in runs(ink.sum(axis=0) > 0)]


def _raised(number: str, own: list[Blot], near: list[Blot], rows: int) -> list[int]:
    baseline = median(blot.bottom for blot in near)
    heights = [baseline - blot.top for blot in near if abs(blot.bottom - baseline) < ON_BASELINE * rows]
    if (tall := max(heights, default=0)) <= 0 or any(blot.right - blot.left > WIDEST * tall for blot in own):
        return []
    raised: list[int] = []
    for at in reversed(range(len(number))):
        rise, height = (baseline - own[at].bottom) / tall, (own[at].bottom - own[at].top) / tall
        if number[at] in SIGNS:
            is_raised = at + 1 in raised and rise > LEAST_RISE_OF_SIGN
        else:
            is_raised = rise > LEAST_RISE and SHORTEST < height < TALLEST
        if is_raised:
            raised.append(at)
    # An º that follows no raised digit is an ordinal's.
    return [at for at in raised if number[at] != "º" or at - 1 in raised]
