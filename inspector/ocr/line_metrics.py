"""Gives recognised lines the sizes and baselines that a text layer would have, so that one layout serves both."""

import re
import unicodedata
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from inspector.model.page import BOLD, RIGHTWARD, Line, Span
from inspector.ocr.ink import Strip

FONT = "OCR"
# In ems, as most typefaces have them.
IDEOGRAPH_HEIGHT = 0.92
IDEOGRAPH_DEPTH = 0.1
ASCENDER = 0.7
X_HEIGHT = 0.47
ASCENT, DESCENT = 0.85, 0.2
# A row belongs to the body of the letters while it has this share of the fullest row's ink.
BODY_FILL = 0.4
# A line's top is where this share of its ink lies above, which leaves out accents and superscripts.
STRAY_INK = 0.012
# Sizes within this ratio of the page's commonest are that size, measured badly. A short line is measured worse.
SAME_SIZE = 1.13
SAME_SIZE_IF_SHORT = 1.4
SHORT_LINE = 6
BOLD_STROKE = 1.22  # times the page's usual stroke, for its size
LONGEST_STACK = 12  # ideographs; a longer column is vertical writing
LEAST_TEXT = 15  # thicknesses of line; less in all is no text to miss
TALL_LETTER = re.compile(r"[^\W_acegmnopqrsuvwxyz]")
# What the recogniser makes of a list's bullets.
BULLET = re.compile(r"^[·•。●○◦■▪]\s*(?=\w)")


class Found(NamedTuple):
    """A recognised line, in pixels of the upright page."""

    text: str
    confidence: float
    strip: Strip  # around its ink
    ink: NDArray[np.bool_]
    passed_over: float = 0.0  # the share of that ink which was read as nothing


class Measure(NamedTuple):
    size: float
    baseline: float  # from the top of the ink
    stroke: float
    is_wide: bool  # set in ideographs


def mean_by_length(found: list[Found], values: Sequence[float]) -> float:
    """Each line counts for as much as it shows, even if it was read as nothing. 1 if there is next to nothing."""
    lengths = [each.strip.length / max(each.strip.thickness, 1) for each in found]
    return fmean(values, lengths) if sum(lengths) >= LEAST_TEXT else 1.0


def typeset(found: list[Found], scale: float) -> list[Line]:
    """`scale` is pixels to a point."""
    measured = [(each, _measure(each)) for line in found for each in _unstacked(line) if each.text and each.ink.any()]
    weights = [len(each.text) for each, _ in measured]
    if not measured:
        return []
    usual_size = _weighted_median([measure.size for _, measure in measured], weights)
    usual_stroke = {
        is_wide: _weighted_median(
            [measure.stroke / measure.size for _, measure in measured],
            [weight * (measure.is_wide == is_wide) for weight, (_, measure) in zip(weights, measured, strict=True)],
        )
        for is_wide in (False, True)
    }
    lines = []
    for each, measure in measured:
        is_short = len(each.text) < SHORT_LINE and not measure.is_wide
        ratio = max(measure.size / usual_size, usual_size / measure.size)
        size = usual_size if ratio < (SAME_SIZE_IF_SHORT if is_short else SAME_SIZE) else measure.size
        if not any(map(str.isalnum, each.text)):  # a bullet or a dash hangs at half the height of small letters
            size = usual_size
            measure = measure._replace(baseline=(each.strip.thickness + X_HEIGHT * size) / 2)
        is_bold = (
            len(each.text) > 2 and not is_short and measure.stroke / size > BOLD_STROKE * usual_stroke[measure.is_wide]
        )
        lines.append(_line(each, size / scale, measure.baseline / scale, BOLD if is_bold else 0, scale))
    return _in_rows(lines)


def _unstacked(found: Found) -> list[Found]:
    """Ideographs stacked in a narrow cell are detected as one column. A text layer would have a line for each."""
    text, (x, y, length, thickness, angle) = found.text, found.strip
    if angle < 45 or not 0 < _ideographs(text) == len(text) <= LONGEST_STACK:
        return [found]
    pitch = (length - thickness) / max(len(text) - 1, 1)
    square = np.ones((round(thickness), round(thickness)), np.bool_)
    top = y - (length - thickness) / 2
    return [
        Found(each, found.confidence, Strip(x, top + index * pitch, thickness, thickness), square)
        for index, each in enumerate(text)
    ]


def _ideographs(text: str) -> int:
    return sum(character.isalpha() and unicodedata.east_asian_width(character) == "W" for character in text)


def _measure(found: Found) -> Measure:
    ink = found.ink
    counts = ink.sum(axis=1)
    shares = np.cumsum(counts) / counts.sum()
    edges = np.count_nonzero(ink[1:] != ink[:-1]) + np.count_nonzero(ink[:, 1:] != ink[:, :-1])
    stroke = 2 * float(counts.sum()) / max(int(edges), 1)
    if 5 * _ideographs(found.text) >= len(found.text):
        inked = np.flatnonzero(counts >= 0.08 * counts.max())
        size = float(inked[-1] + 1 - inked[0]) / IDEOGRAPH_HEIGHT
        if len(found.text) <= 2:  # 一 and 二 are flat
            size = max(size, ink.shape[1] / len(found.text))
        return Measure(size, float(inked[-1] + 1) - IDEOGRAPH_DEPTH * size, stroke, is_wide=True)
    baseline = float(np.flatnonzero(counts >= BODY_FILL * counts.max())[-1] + 1)
    if len(found.text) < SHORT_LINE and not re.search("[gjpqyQ,;()]", found.text):  # too few for a profile
        baseline = float(np.flatnonzero(counts)[-1] + 1)
    top = float(np.interp(STRAY_INK, [0, *shares], range(len(shares) + 1))) - 0.5
    height = ASCENDER if TALL_LETTER.search(found.text) else X_HEIGHT
    return Measure(max(baseline - top, 1) / height, baseline, stroke, is_wide=False)


def _line(found: Found, size: float, baseline: float, style: int, scale: float) -> Line:
    x, y, length, thickness, angle = found.strip.scaled(1 / scale)
    text, size = BULLET.sub("• ", found.text), round(size, 1)
    if abs(angle) > 45:
        box = x - thickness / 2, y - length / 2, x + thickness / 2, y + length / 2
        span = Span(text, box[0], box[2], box[1] if angle > 0 else box[3], size, FONT, style)
        return Line(text, *box, [span], span, (0.0, 1.0 if angle > 0 else -1.0))
    baseline += y - thickness / 2
    span = Span(text, x - length / 2, x + length / 2, baseline, size, FONT, style)
    return Line(text, span.x0, baseline - ASCENT * size, span.x1, baseline + DESCENT * size, [span], span, RIGHTWARD)


def _in_rows(lines: list[Line]) -> list[Line]:
    """Top to bottom and left to right. Neighbours on about one baseline are put on exactly one."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.main.baseline):
        first = rows[-1][0].main if rows else None
        if first and line.main.baseline - first.baseline < 0.25 * min(first.size, line.main.size):
            rows[-1].append(line)
        else:
            rows.append([line])
    ordered: list[Line] = []
    for row in rows:
        baseline = max(row, key=lambda line: len(line.text)).main.baseline
        for line in sorted(row, key=lambda line: line.x0):
            shift = baseline - line.main.baseline
            line.main.baseline, line.y0, line.y1, line.order = baseline, line.y0 + shift, line.y1 + shift, len(ordered)
            ordered.append(line)
    return ordered


def _weighted_median(values: list[float], weights: list[int]) -> float:
    return float(np.median(np.repeat(values, weights))) if any(weights) else 0.0
