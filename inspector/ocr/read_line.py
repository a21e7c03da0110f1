"""Reads one line."""

from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from inspector.model.page import UNMAPPED
from inspector.ocr.ink import Strip, cut_out, resized
from inspector.ocr.line_segments import runs
from inspector.ocr.recogniser import STEP_WIDTH, STRIP_HEIGHT, Grey, Recogniser, load_recogniser

# Above these confidences a line is right; below them it is a stain or another script.
WORTH_REREADING = (0.4, 0.9)
# The share of the detected thickness that is kept, and the stretch. Handwriting reads better wide.
OTHER_VIEWS = (1.0, 1.1), (0.85, 1.3)
LEAST_STEPS = 4
SAMPLED_LINES = 3
SAMPLE_LENGTH = 7  # in thicknesses
CERTAIN = 0.97
# Digits read as digits either way up, so it takes letters to be certain.
LEAST_LETTERS = 5
LEGIBLE = 0.6  # below this, neither way up is better
LEAST_LEAD = 0.1
# In steps: a character is reported no further than this from any of its ink, even if it is an ideograph.
REACH = 4
NARROWEST_SIGN = 3  # steps; a table's rule or a speck has fewer
LETTER_INK = 0.25  # of the strip's height; dots and dashes, as in a leader, have less


class LineReading(NamedTuple):
    text: str
    confidence: float
    has_guess: bool = False  # at some step, the likeliest letter or digit was less likely than not
    passed_over: float = 0.0  # the share of the letters' ink that lies far from every character read


def read_carefully(image: Grey, strip: Strip, models: str) -> LineReading:
    """An unsure line is read up to twice more by the exact network. The reading nearest to the other two wins."""
    first = read_line(cut_out(image, strip), models)
    # Among ideographs a guess is between twins, such as 強 and 强, which another reading does not settle.
    is_unsure = first.confidence < WORTH_REREADING[1] or (first.has_guess and max(first.text, default="") < "\u2e80")
    if first.confidence < WORTH_REREADING[0] or not is_unsure:
        return first
    recogniser = load_recogniser(models)
    readings = [first]
    for height, stretch in OTHER_VIEWS:
        readings.append(_read(recogniser, cut_out(image, strip._replace(thickness=height * strip.thickness)), stretch))
        if readings[-1].text == first.text:
            break

    def support(reading: LineReading) -> float:
        return reading.confidence / 2 + sum(SequenceMatcher(None, reading.text, each.text).ratio() for each in readings)

    return max(readings, key=support)


def read_line(line: Grey, models: str) -> LineReading:
    return _read(load_recogniser(models, quick=True), line)


def _read(recogniser: Recogniser, line: Grey, stretch: float = 1.0) -> LineReading:
    height, width = line.shape
    steps = max(LEAST_STEPS, round(stretch * width * STRIP_HEIGHT / height / STEP_WIDTH))
    strip = resized(line, steps * STEP_WIDTH, STRIP_HEIGHT)
    probabilities = recogniser.probabilities(strip)
    best = probabilities.argmax(axis=1)
    starts = np.flatnonzero(np.diff(best, prepend=-1))  # one character may last for several steps
    likelihoods = probabilities[np.arange(len(best)), best]
    peaks = np.maximum.reduceat(likelihoods, starts)
    characters = [recogniser.characters[index] for index in best[starts]]
    sure = [peak for peak, character in zip(peaks.tolist(), characters, strict=True) if character.strip()]
    guesses = (recogniser.characters[index] for index in best[likelihoods < 0.5])
    is_read = (best > 0) & (best < len(recogniser.characters) - 1)  # neither the blank nor the space
    ink = _ink_by_step(strip)
    is_inked = ink > LETTER_INK
    for step in reversed(_skipped_signs(ink, is_read)):
        characters.insert(int(np.searchsorted(starts, step)), f" {UNMAPPED} ")
    text = " ".join("".join(characters).split())
    is_near = np.convolve(is_read, np.ones(2 * REACH + 1))[REACH:-REACH] > 0
    passed_over = float(np.mean(~is_near[is_inked])) if is_inked.any() else 0.0
    return LineReading(text, sum(sure) / max(len(sure), 1), any(map(str.isalnum, guesses)), passed_over)


def _ink_by_step(strip: Grey) -> NDArray[np.float64]:
    """The share of the strip's height that is inked, in the fullest column of each step."""
    contrast = np.abs(strip - np.median(strip))
    columns = (contrast > contrast.max() / 2).sum(axis=0).reshape(-1, STEP_WIDTH).max(axis=1)
    return np.asarray(columns / STRIP_HEIGHT)


def _skipped_signs(ink: NDArray[np.float64], is_read: NDArray[np.bool_]) -> list[int]:
    """The steps at which a sign or a word that the recogniser lacks stands apart, between others that it read."""
    return [
        start
        for start, end in runs(ink > 0, least_gap=2)
        if end - start >= NARROWEST_SIGN
        and ink[start:end].max() > LETTER_INK
        and not is_read[max(0, start - 1) : end + 1].any()
        and is_read[:start].any()
        and is_read[end:].any()
    ]


def is_upside_down(image: Grey, strips: list[Strip], models: str) -> bool:
    """Whether the longest of these lines read better the other way up."""
    lead = 0.0
    for strip in sorted(strips, key=lambda each: -each.length / each.thickness)[:SAMPLED_LINES]:
        sample = cut_out(image, strip._replace(length=min(strip.length, SAMPLE_LENGTH * strip.thickness)))
        as_it_is = read_line(sample, models)
        if as_it_is.confidence > CERTAIN and sum(map(str.isalpha, as_it_is.text)) >= LEAST_LETTERS:
            return False
        turned = read_line(np.ascontiguousarray(sample[::-1, ::-1]), models)
        lead += max(turned.confidence, LEGIBLE) - max(as_it_is.confidence, LEGIBLE)
    return lead > LEAST_LEAD
