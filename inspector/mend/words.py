"""Parts recognised lines into words, and finds where each stands by the gaps in the print."""

import unicodedata
from collections.abc import Iterator
from itertools import accumulate
from math import dist

import cv2
import numpy as np

from inspector.model.geometry import Matrix, transformed
from inspector.model.page import UNMAPPED, Line, Page
from inspector.model.repair import Word
from inspector.ocr.ink import grey_of
from inspector.ocr.line_metrics import ASCENT, DESCENT, FONT
from inspector.ocr.recogniser import Grey
from inspector.pdf.render import Raster
from inspector.pdf.rewrite.text_layer import is_wide
from inspector.pdf.visibility.characters import holds

PIXELS_IN_EM = 24
# In ems, as most typefaces have them.
WIDTHS = dict.fromkeys(" iljtfrI.,:;'!|()[]-", 0.3) | dict.fromkeys("mwMW", 0.85)
CAPITAL, SMALL = 0.68, 0.5
# In ems: how far a space may lie from where those widths put it.
REACH = 1.5
# A gap must be wider by this share of its distance from that place to win over a nearer one.
DISTANCE_COST = 0.15
# In ems. Poppler joins words that stand closer, even across a space.
LEAST_SPACE = 0.2
UNMOVED: Matrix = 1, 0, 0, 1, 0, 0

Point = tuple[float, float]


def place_words(page: Page, raster: Raster, printed: list[Line]) -> list[Word]:
    """The recognised words and the spaces between them, except those that a `printed` line has as real text."""
    image, words = grey_of(raster), list[Word]()
    for line in page.lines:
        if line.main.font == FONT and line.text.strip(UNMAPPED + " "):
            start, end = (transformed(point * 2, page.to_displayed or UNMOVED)[:2] for point in _baseline(line))
            words += _words_of(line, start, end, image, raster.scale) if start != end and line.main.size else ()
    return [word for word in words if not any(_repeats(word, line) for line in printed)]


def _baseline(line: Line) -> tuple[Point, Point]:
    if not (down := line.direction[1]):
        ends = (line.x0, line.main.baseline), (line.x1, line.main.baseline)
        return ends if line.direction[0] > 0 else ends[::-1]
    if down > 0:
        return (x := line.x0 + DESCENT * (line.x1 - line.x0), line.y0), (x, line.y1)
    return (x := line.x1 - DESCENT * (line.x1 - line.x0), line.y1), (x, line.y0)


def _words_of(line: Line, start: Point, end: Point, image: Grey, scale: float) -> Iterator[Word]:
    size, length, texts = line.main.size, dist(start, end), _as_drawn(line.text.split())
    across, down = (end[0] - start[0]) / length, (end[1] - start[1]) / length

    def at(ems: float) -> Point:
        return start[0] + across * ems * size, start[1] + down * ems * size

    gaps = _gaps(image, scale, start, (across, down), size, length) if len(texts) > 1 else []
    space, left, last = WIDTHS[" "], 0.0, length / size
    widths = [sum(map(_width, text)) for text in texts]
    remaining = list(accumulate(width + space for width in reversed(widths)))[::-1]
    for text, width, rest in zip(texts[:-1], widths, remaining, strict=False):
        stretch = (last - left) / (rest - space)
        guess = left + stretch * width, left + stretch * (width + space)
        near = [gap for gap in gaps if left < gap[0] and abs(sum(gap) - sum(guess)) / 2 < REACH]
        right, following = max(
            near, key=lambda gap: gap[1] - gap[0] - DISTANCE_COST * abs(sum(gap) - sum(guess)) / 2, default=guess
        )
        widening = min(max(0, LEAST_SPACE - (following - right)) / 2, (right - left) / 2, (last - following) / 2)
        right, following = right - widening, following + widening
        yield Word(text, at(left), at(right), size)
        yield Word(" ", at(right), at(following), size)
        left = following
    yield Word(texts[-1], at(left), end, size)


def _gaps(image: Grey, scale: float, start: Point, way: Point, size: float, length: float) -> list[Point]:
    """Where the line has no ink, in ems from its start."""
    (across, down), step = way, size * scale / PIXELS_IN_EM
    left, top = (start[0] + down * ASCENT * size) * scale, (start[1] - across * ASCENT * size) * scale
    warp = np.array([[across * step, -down * step, left], [down * step, across * step, top]])
    shape = max(1, round(length / size * PIXELS_IN_EM)), round(ASCENT * PIXELS_IN_EM)
    flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
    strip = cv2.warpAffine(image, warp, shape, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    is_light = cv2.threshold(strip, 0, 1, cv2.THRESH_OTSU)[1] > 0
    is_blank = np.count_nonzero(~is_light if is_light.mean() >= 0.5 else is_light, axis=0) == 0
    is_blank[[0, -1]] = False
    edges = ((np.flatnonzero(np.diff(is_blank)) + 1) / PIXELS_IN_EM).tolist()
    return [gap for gap in zip(edges[::2], edges[1::2], strict=True) if gap[1] < length / size]


def _width(character: str) -> float:
    return 1 if is_wide(character) else WIDTHS.get(character, CAPITAL if character.isupper() else SMALL)


def _as_drawn(texts: list[str]) -> list[str]:
    """A PDF holds Arabic and Hebrew from left to right, and readers turn them round."""
    is_leftward = [any(unicodedata.bidirectional(each) in ("R", "AL") for each in text) for text in texts]
    drawn = [text[::-1] if leftward else text for text, leftward in zip(texts, is_leftward, strict=True)]
    return drawn[::-1] if 2 * sum(is_leftward) > len(texts) else drawn


def _repeats(word: Word, line: Line) -> bool:
    middle = (word.start[0] + word.end[0]) / 2, (word.start[1] + word.end[1]) / 2
    return holds(line.box, middle) and word.text in line.text
