"""Reads one line."""

from typing import NamedTuple

import numpy as np

from inspector.recovery.ocr.ink import Strip, cut_out, resized
from inspector.recovery.ocr.recogniser import STEP_WIDTH, STRIP_HEIGHT, Grey, load_recogniser

# Time goes by width. The network reads narrowed print as well as any, until doubled letters run together.
NARROWING = 0.95
LEAST_STEPS = 4
SAMPLED_LINES = 3
SAMPLE_LENGTH = 7  # in thicknesses
CERTAIN = 0.97
# Digits read as digits either way up, so it takes letters to be certain.
LEAST_LETTERS = 5
LEAST_LEAD = 0.1


class Reading(NamedTuple):
    text: str
    confidence: float


def read_line(line: Grey, models: str) -> Reading:
    recogniser = load_recogniser(models, quick=True)
    height, width = line.shape
    steps = max(LEAST_STEPS, round(NARROWING * width * STRIP_HEIGHT / height / STEP_WIDTH))
    probabilities = recogniser.probabilities(resized(line, steps * STEP_WIDTH, STRIP_HEIGHT))
    best = probabilities.argmax(axis=1)
    starts = np.flatnonzero(np.diff(best, prepend=-1))  # one character may last for several steps
    peaks = np.maximum.reduceat(probabilities[np.arange(len(best)), best], starts)
    characters = [recogniser.characters[index] for index in best[starts]]
    sure = [peak for peak, character in zip(peaks.tolist(), characters, strict=True) if character.strip()]
    return Reading(" ".join("".join(characters).split()), sum(sure) / max(len(sure), 1))


def is_upside_down(image: Grey, strips: list[Strip], models: str) -> bool:
    """Whether the longest of these lines read better the other way up."""
    lead = 0.0
    for strip in sorted(strips, key=lambda each: -each.length / each.thickness)[:SAMPLED_LINES]:
        sample = cut_out(image, strip._replace(length=min(strip.length, SAMPLE_LENGTH * strip.thickness)))
        as_it_is = read_line(sample, models)
        if as_it_is.confidence > CERTAIN and sum(map(str.isalpha, as_it_is.text)) >= LEAST_LETTERS:
            return False
        lead += read_line(np.ascontiguousarray(sample[::-1, ::-1]), models).confidence - as_it_is.confidence
    return lead > LEAST_LEAD
