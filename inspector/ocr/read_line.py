"""Reads one line."""

from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from inspector.model.page import UNMAPPED
from inspector.ocr.exponents import with_exponents
from inspector.ocr.ink import Strip, cut_out, percentiles, resized, whitened
from inspector.ocr.line_segments import runs
from inspector.ocr.recogniser import STEP_WIDTH, STRIP_HEIGHT, Grey, Recogniser, load_recogniser
from inspector.ocr.word_spaces import with_lost_spaces

# The bundled recogniser also reads a strip this low, and with this share of the steps, at under two thirds of the cost.
# With fewer steps it drops narrow letters, and shows no doubt.
SKIM_HEIGHT, SKIM_STRETCH = 32, 0.87
# A skimmed line stands if the recogniser is this sure of it on average, of each letter, and of each digit.
SURE_OF_LINE, SURE_OF_LETTER, SURE_OF_DIGIT = 0.97, 0.7, 0.9
MOST_MISSED = 0.3
MOST_SKIMMED_OVER = 0.05
# Where more than this share of the lines are in doubt, and a few more, skimming is also sure of wrong letters.
POOR_PRINT, DOUBTS_BY_CHANCE = 0.2, 3
TELLING_LINE = 8  # characters; a shorter one may be a stain or a scrap of a formula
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
    has_guess: bool = False  # it is unsure of some letter or digit
    passed_over: float = 0.0  # the share of the letters' ink that lies far from every character read
    is_sure: bool = False  # of every character, and that there is none between them


def read_lines(image: Grey, strips: list[Strip], models: str) -> list[LineReading]:
    """A page's lines are skimmed, and those in any doubt are read with care. In poor print, all are."""
    skims = _skim(image, strips, load_recogniser(models, quick=True))
    is_poor = len(skims) < len(strips) or _is_poor(skims)
    return [
        skim if skim and skim.is_sure and not is_poor else _read_carefully(image, strip, skim, models)
        for strip, skim in zip_longest(strips, skims)
    ]


def _skim(image: Grey, strips: list[Strip], recogniser: Recogniser) -> list[LineReading]:
    """Stops as soon as the print proves poor."""
    skims: list[LineReading] = []
    for strip in strips:
        if not recogniser.can_skim or _is_poor(skims):
            break
        skims.append(_read(recogniser, whitened(cut_out(image, strip)), SKIM_STRETCH, SKIM_HEIGHT))
    return skims


def _is_poor(skims: list[LineReading]) -> bool:
    doubts = [not each.is_sure for each in skims if len(each.text) >= TELLING_LINE]
    return sum(doubts) >= DOUBTS_BY_CHANCE + POOR_PRINT * len(doubts)


def _read_carefully(image: Grey, strip: Strip, skim: LineReading | None, models: str) -> LineReading:
    """An unsure line is read up to twice more by the exact network. The reading nearest to the other two wins."""
    first = read_line(cut_out(image, strip), models)
    # Among ideographs a guess is between twins, such as 強 and 强, which another reading does not settle.
    has_guess = first.has_guess and max(first.text, default="") < "\u2e80" and not (skim and skim.text == first.text)
    if first.confidence < WORTH_REREADING[0] or not (first.confidence < WORTH_REREADING[1] or has_guess):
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


def _read(recogniser: Recogniser, line: Grey, stretch: float = 1.0, rows: int = STRIP_HEIGHT) -> LineReading:
    height, width = line.shape
    steps = max(LEAST_STEPS, round(stretch * width * STRIP_HEIGHT / height / STEP_WIDTH))
    strip = resized(resized(line, width, min(rows, height)), steps * STEP_WIDTH, rows)
    probabilities = recogniser.probabilities(strip)
    best = probabilities.argmax(axis=1)
    starts = np.flatnonzero(np.diff(best, prepend=-1))  # one character may last for several steps
    likelihoods = probabilities[np.arange(len(best)), best]
    peaks = np.maximum.reduceat(likelihoods, starts)
    characters = [recogniser.characters[index] for index in best[starts]]
    sure = [peak for peak, character in zip(peaks.tolist(), characters, strict=True) if character.strip()]
    has_guess = any(map(_is_guess, characters, peaks.tolist()))
    is_read = (best > 0) & (best < len(recogniser.characters) - 1)  # neither the blank nor the space
    pixels = _ink_of(strip)
    space_chances = np.maximum.reduceat(probabilities[:, -1], starts).tolist()
    places = ((starts + 0.5) * STEP_WIDTH).tolist()
    characters = with_exponents(with_lost_spaces(characters, places, space_chances, pixels), places, pixels)
    ink = _ink_by_step(pixels)
    is_inked = ink > LETTER_INK
    for step in reversed(_skipped_signs(ink, is_read)):
        characters.insert(int(np.searchsorted(starts, step)), f" {UNMAPPED} ")
    text = " ".join("".join(characters).split())
    is_near = np.convolve(is_read, np.ones(2 * REACH + 1))[REACH:-REACH] > 0
    passed_over = float(np.mean(~is_near[is_inked])) if is_inked.any() else 0.0
    confidence = sum(sure) / max(len(sure), 1)
    is_whole = UNMAPPED not in text and passed_over <= MOST_SKIMMED_OVER and not _may_miss(probabilities, is_read)
    is_sure = confidence >= SURE_OF_LINE and is_whole and not has_guess
    return LineReading(text, confidence, has_guess, passed_over, is_sure)


def _is_guess(character: str, likelihood: float) -> bool:
    return character.isalnum() and likelihood < (SURE_OF_DIGIT if character.isdigit() else SURE_OF_LETTER)


def _may_miss(probabilities: NDArray[np.float32], is_read: NDArray[np.bool_]) -> bool:
    """Whether a character nearly won at a step that is not beside one."""
    is_apart = np.convolve(is_read, np.ones(3), "same") == 0
    return bool(np.any(1 - probabilities[is_apart, 0] - probabilities[is_apart, -1] > MOST_MISSED))


def _ink_of(strip: Grey) -> NDArray[np.bool_]:
    contrast = np.abs(strip - np.int16(percentiles(strip, 50)[0]))
    return np.asarray(contrast > contrast.max() / 2)


def _ink_by_step(ink: NDArray[np.bool_]) -> NDArray[np.float64]:
    """The share of the strip's height that is inked, in the fullest column of each step."""
    columns = ink.sum(axis=0).reshape(-1, STEP_WIDTH).max(axis=1)
    return np.asarray(columns / len(ink))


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
