"""Reads one line. Time goes by width, so the line is read narrowed, and only its unsure spots at full width."""

from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np

from inspector.recovery.ocr.ink import resized
from inspector.recovery.ocr.recogniser import STEP_WIDTH, STRIP_HEIGHT, Grey, Recogniser, load_recogniser

NARROWING = 0.8
FULL = 1.0
# A line this short, in heights, is cheap at full width, and has no context to help it.
SHORT_LINE = 4
SURE = 0.8
# How much is read again on each side of an unsure spot, in heights.
CONTEXT = 1.5


class Letter(NamedTuple):
    text: str
    x: float  # in the line's own pixels
    confidence: float


class Reading(NamedTuple):
    letters: list[Letter]
    unsure: list[float] = []  # places where the network wavered, whether it read a letter there or none

    @property
    def text(self) -> str:
        return " ".join("".join(letter.text for letter in self.letters).split())

    @property
    def confidence(self) -> float:
        return sum(letter.confidence for letter in self.letters) / max(len(self.letters), 1)


def read_line(line: Grey, models: str) -> Reading:
    quick, exact = load_recogniser(models, quick=True), load_recogniser(models)
    height, width = line.shape
    if width < SHORT_LINE * height:
        return read_once(exact, line, FULL)
    first = read_once(quick, line, NARROWING)
    letters = first.letters
    for left, right in _windows(first.unsure, CONTEXT * height, width):
        again = [each._replace(x=each.x + left) for each in read_once(exact, line[:, left:right], FULL).letters]
        before = [each for each in letters if each.x < left]
        after = [each for each in letters if each.x >= right]
        inside = [each for each in letters if left <= each.x < right]
        letters = before + _revised(inside, again, cut_left=left > 0, cut_right=right < width) + after
    return Reading(letters)


def read_once(recogniser: Recogniser, line: Grey, narrowing: float) -> Reading:
    height, width = line.shape
    steps = max(4, round(narrowing * width * STRIP_HEIGHT / height / STEP_WIDTH))
    probabilities = recogniser.probabilities(resized(line, steps * STEP_WIDTH, STRIP_HEIGHT))
    best = probabilities.argmax(axis=1)
    peaks = probabilities[np.arange(len(best)), best]
    letters: list[Letter] = []
    unsure = []
    for step, (index, peak) in enumerate(zip(best.tolist(), peaks.tolist(), strict=True)):
        x = (step + 0.5) * width / len(best)
        if index and step and index == best[step - 1]:
            letters[-1] = letters[-1]._replace(confidence=max(peak, letters[-1].confidence))
        elif index:
            letters.append(Letter(recogniser.characters[index], x, peak))
        elif peak < SURE and probabilities[step, 1:].argmax() + 1 not in best[max(0, step - 1) : step + 2]:
            unsure.append(x)
    return Reading(letters, sorted(unsure + [each.x for each in letters if each.confidence < SURE and each.text != " "]))


def _windows(places: list[float], reach: float, width: int) -> list[tuple[int, int]]:
    windows: list[tuple[int, int]] = []
    for x in places:
        left, right = max(0, round(x - reach)), min(width, round(x + reach))
        if windows and left <= windows[-1][1]:
            left = windows.pop()[0]
        windows.append((left, right))
    return windows


def _revised(old: list[Letter], new: list[Letter], cut_left: bool, cut_right: bool) -> list[Letter]:
    """The new reading, but for its ends where the window cuts through the line and perhaps through a letter."""
    matcher = SequenceMatcher(None, [each.text for each in old], [each.text for each in new], autojunk=False)
    anchors = matcher.get_matching_blocks()[:-1]
    if not anchors:
        return old if cut_left or cut_right else new
    first, last = anchors[0], anchors[-1]
    head = old[: first.a] if cut_left else new[: first.b]
    tail = old[last.a + last.size :] if cut_right else new[last.b + last.size :]
    return head + new[first.b : last.b + last.size] + tail
