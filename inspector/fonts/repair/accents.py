"""Reads an accented letter as its base and its marks, each alone. In the whole glyph, ố and ồ hardly differ."""

import unicodedata
from functools import cache
from itertools import permutations
from statistics import fmean
from typing import NamedTuple

import numpy as np

from inspector.fonts.repair.references import match
from inspector.fonts.repair.shapes import Floats, Ink, describe, ink_of
from inspector.fonts.repair.specimens import Specimen
from inspector.pdf.fonts.faces import EM, NOTO, Bitmap, find_bundled_glyph

ZOOM = 3  # marks are too small to tell apart at the usual size
DOT, ACUTE, DOT_BELOW, HORN = "\u0307", "\u0301", "\u0323", "\u031b"
# A letter that shows each mark above it. The breve and the caron differ only in how sharply they bend.
MARKED = "áàâãảăěåēżď"
MARK_FACES = "tiro", "helv", "tiit", "heit", "tibo", "hebo", "cour", "cjk", NOTO
APOSTROPHE, WITH_APOSTROPHE = "’", "ďťľ"  # how print sets the caron on a tall letter
DOUBLED = {"\u0308": DOT * 2, "\u030b": ACUTE * 2}
BASE_LIKENESS, MARK_LIKENESS = 0.66, 0.5  # the least
DOT_LIKENESS = 0.75
MOST_BLOTS = 4
LOWEST_CAPITAL = 0.6  # ems; some faces have small letters nearly as tall as others have capitals
HORN_RISE = 0.04, 0.24  # ems that a horn stands above the rest of its letter
SPECK = 0.0008  # square ems; a smaller blot is no mark
LOWEST_BASE = 0.1  # ems; a letter's foot is no higher, unlike the stroke of ! or ?


class Form(NamedTuple):
    """How a letter is built."""

    base: str
    above: str  # one mark for each separate blot
    has_dot_below: bool
    has_horn: bool


def read_accented(specimen: Specimen, letters: str) -> dict[str, float]:
    """The likeness of those `letters` that have as many marks as the glyph, in the same places. Often none has."""
    glyph = specimen.glyphs[0]
    blots = _split(glyph.font.face.draw(glyph.number, ZOOM * EM))
    if not blots or blots[0].box[1] > ZOOM * LOWEST_BASE or len(blots) > MOST_BLOTS:
        return {}
    base, *marks = blots
    above = [_mark_likenesses(mark) for mark in marks if mark.top < base.top + base.image.height / 4]
    has_dot_below = any(mark.top >= 0 and _mark_likenesses(mark)[DOT] > DOT_LIKENESS for mark in marks)
    hornless = _without_horn(base)
    if len(above) + has_dot_below != len(marks) or not (marks or hornless):
        return {}
    forms = {
        letter: form
        for letter in letters
        if (form := _form_of(letter))
        and (len(form.above), form.has_dot_below, form.has_horn) == (len(above), has_dot_below, bool(hornless))
        and (letter.islower() or (hornless or base).box[0] > ZOOM * LOWEST_CAPITAL)
    }
    of_bases = _base_likenesses(hornless or base, [form.base for form in forms.values()])
    found = {}
    for letter, form in forms.items():
        orders = ([seen[mark] for seen, mark in zip(above, order, strict=True)] for order in permutations(form.above))
        of_base, of_marks = of_bases[form.base], max(orders, key=sum)
        if of_base >= BASE_LIKENESS and min(of_marks, default=1) >= MARK_LIKENESS:
            found[letter] = [of_base, *of_marks]
    # The best has the mean likeness of its parts. Each part in which another falls short counts against it in full.
    best = max(found.values(), key=sum, default=[])
    return {letter: fmean(best) - sum(best) + sum(parts) for letter, parts in found.items()}


@cache
def _form_of(letter: str) -> Form | None:
    """None for a letter with a mark that joins it, such as a cedilla."""
    base, *marks = [*unicodedata.normalize("NFD", letter)]
    above = "".join([DOUBLED.get(mark, mark) for mark in marks if mark not in (DOT_BELOW, HORN)])
    if base == "i":
        base, above = "ı", above or DOT
    elif letter in WITH_APOSTROPHE:
        above = APOSTROPHE
    is_separate = all(mark in _mark_edges() for mark in above)
    return Form(base, above, DOT_BELOW in marks, HORN in marks) if is_separate else None


def _base_likenesses(base: Ink, letters: list[str]) -> dict[str, float]:
    shrunk = Ink.of(base.image.reduce(ZOOM), round(base.left / ZOOM), round(base.top / ZOOM))
    return dict(zip(letters, match(describe([shrunk]), letters)[0].tolist(), strict=True)) if letters else {}


def _split(bitmap: Bitmap) -> list[Ink]:
    """The glyph's separate blots, the largest first."""
    import cv2

    pixels = np.frombuffer(bitmap.samples, np.uint8).reshape(bitmap.height, bitmap.width)
    if not pixels.size:
        return []
    count, labels = cv2.connectedComponents((pixels > 64).astype(np.uint8))
    masks = sorted((labels == label for label in range(1, count)), key=lambda mask: -mask.sum())
    blots = [pixels * mask for mask in masks if mask.sum() > SPECK * (ZOOM * EM) ** 2]
    return [*filter(None, (ink_of(bitmap._replace(samples=blot.tobytes())) for blot in blots))]


def _without_horn(base: Ink) -> Ink | None:
    """The letter up to the height of its left half, if something small stands above that at the right."""
    pixels = np.asarray(base.image)
    rise = int(pixels[:, : round(0.55 * pixels.shape[1])].any(axis=1).argmax())
    if not HORN_RISE[0] < rise / (ZOOM * EM) < HORN_RISE[1] or rise > len(pixels) / 3:
        return None
    right = int(np.flatnonzero(pixels[(rise + len(pixels)) // 2 :].any(axis=0))[-1]) + 1
    hornless = Ink.of(base.image.crop((0, rise, right, len(pixels))), base.left, base.top + rise)
    # The stem of d stands there too.
    as_horned = max(_base_likenesses(hornless, [*"ouOU"]).values())
    return hornless if as_horned > max(BASE_LIKENESS, *_base_likenesses(base, [*"dđ"]).values()) else None


def _mark_likenesses(mark: Ink) -> dict[str, float]:
    edges = describe([mark]).edges[0]
    return {name: float((known @ edges).max()) for name, known in _mark_edges().items()}


@cache
def _mark_edges() -> dict[str, Floats]:
    edges = {}
    for letter in MARKED:
        drawn = [find_bundled_glyph(letter, name) for name in MARK_FACES]
        blots = [_split(face.draw(number, ZOOM * EM)) for face, number in drawn if number]
        marks = [parts[1] for parts in blots if len(parts) == 2]
        # Narrow and slanted faces change a mark's proportions more than its form.
        marks += [Ink.of(mark.image.resize((round(0.7 * mark.image.width), mark.image.height)), 0, 0) for mark in marks]
        edges[APOSTROPHE if letter in WITH_APOSTROPHE else unicodedata.normalize("NFD", letter)[1]] = describe(
            marks
        ).edges
    return edges
