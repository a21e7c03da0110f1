"""What each character looks like in the fonts that MuPDF bundles. Shapes are drawn when first asked for."""

import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from inspector.fonts.repair.reference_cache import Table, cached_table
from inspector.fonts.repair.shapes import (
    BATCH,
    Floats,
    Ink,
    Shapes,
    coarse,
    describe,
    ink_of,
    likeness,
    misplacement,
    nearest,
)
from inspector.pdf.fonts.faces import EM, NOTO, Bitmap, find_bundled_glyph
from inspector.text.characters import UPRIGHT_PUNCTUATION

LIGATURES = {"ff": "ﬀ", "fi": "ﬁ", "fl": "ﬂ", "ffi": "ﬃ", "ffl": "ﬄ"}
# Ligatures that Unicode lacks. Calibri joins ti and tt, and most of Adobe's faces join Th.
JOINED = ("ti", "tt", "tti", "tf", "ft", "fft", "fb", "fh", "fj", "fk", "Th")
JOINED_FACES, LIGATURE_KERN = ("tiro", "helv", "tiit", "hebo", "cjk"), 0.03  # ems
# Times, Helvetica and Courier. Their bold and slanted forms are drawn only for ASCII, which is most of any text.
PLAIN_FACES = "tiro", "helv", "cour", "tiit", "hebo"
FURTHER_FACES = "tibo", "tibi", "heit", "cobo", "coit"
# Unicode's mathematical alphabets lend further designs of the letters and digits.
ALPHABETS = "ITALIC", "SANS-SERIF", "MONOSPACE"
SMALL_CAPITAL = 0.76  # of a capital's size
# Old-style figures are as short as small capitals, or hang this many ems below the baseline.
SHORT_FIGURES, HANGING_FIGURES, HANG = "012", "34579", 0.2
FIRST_CJK, FIRST_PRESENTATION_FORM = "\u2e80", "\ufb00"
NO_LIKENESS = -1.0
SHORTLIST = 24  # designs; an ideograph's own is nearly always among them


class Design(NamedTuple):
    face: str
    character: str
    scale: float = 1.0
    drop: float = 0.0


# Designs that no bundled face has, and what looks like them: Futura's a, TeX's v and prime, a square bullet.
OTHER_DESIGNS = {
    "a": [Design(NOTO, "ɑ"), Design("cjk", "ɑ")],
    "v": [Design("tiit", "υ")],
    "а": [Design(NOTO, "ɑ"), Design("cjk", "ɑ")],
    "α": [Design(NOTO, "ɑ"), Design("cjk", "ɑ")],
    "Л": [Design("helv", "Λ")],
    "л": [Design("helv", "Λ", SMALL_CAPITAL)],
    "д": [Design("symb", "∂"), Design("heit", "g")],
    "0": [Design("tiro", "o", 1.1)],
    "1": [Design("tiro", "I", SMALL_CAPITAL)],
    "⟨": [Design("symb", "\u2329"), Design("cjk", "〈")],
    "⟩": [Design("symb", "\u232a"), Design("cjk", "〉")],
    "′": [Design("symb", "′", 1.9, 0.85)],
    "•": [Design("zadb", "■", 0.4, -0.12)],
    "…": [Design(NOTO, "⋯"), Design("cjk", "⋯")],
}
# Taiwan centres these marks in their square, and upright lines have forms of their own.
OTHER_DESIGNS |= {mark: [Design("cjk", mark, drop=-0.28)] for mark in "，。、"}
for _upright, _mark in UPRIGHT_PUNCTUATION.items():
    OTHER_DESIGNS.setdefault(chr(_mark), []).append(Design("cjk", chr(_upright)))

_drawn: dict[str, Shapes] = {}


def designs_of(texts: Sequence[str]) -> Shapes:
    """Every design of the first text, then of the second, and so on."""
    return _table(texts)[0]


def match(shapes: Shapes, texts: Sequence[str]) -> Floats:
    """A row for each shape and a column for each text: its likeness to the nearest design of that text."""
    known, sizes = _large_table(texts) if isinstance(texts, tuple) else _table(texts)
    scores = np.full((len(shapes.edges), len(texts)), NO_LIKENESS, np.float32)
    columns = np.flatnonzero(sizes)
    starts = (np.cumsum(sizes) - sizes)[columns]
    if len(columns):
        for first in range(0, len(scores), BATCH):
            rows = slice(first, first + BATCH)
            alike = likeness(Shapes(shapes.edges[rows], shapes.boxes[rows]), known)
            scores[rows, columns] = np.maximum.reduceat(alike, starts, axis=1)
    return scores


def find_nearest(shapes: Shapes, texts: tuple[str, ...]) -> list[tuple[str, float]]:
    """The likest text for each shape, and its likeness."""
    known, sizes = _large_table(texts)
    places, scores = nearest(shapes, known)
    owners = np.searchsorted(np.cumsum(sizes), places, side="right")
    return [(texts[index], score) for index, score in zip(owners.tolist(), scores.tolist(), strict=True)]


def find_nearest_of_many(shapes: Shapes, texts: tuple[str, ...]) -> list[tuple[str, float]]:
    """As `find_nearest`, but only the designs that are roughly alike are compared."""
    (known, _), (rough, owners) = _large_table(texts), _coarse_table(texts)
    found = []
    for first in range(0, len(shapes.edges), BATCH):
        edges, boxes = shapes.edges[first : first + BATCH], shapes.boxes[first : first + BATCH]
        near = np.argpartition(coarse(edges) @ rough, -SHORTLIST, axis=1)[:, -SHORTLIST:]
        scores = (known.edges[near] @ edges[:, :, None])[:, :, 0] - misplacement(boxes[:, None], known.boxes[near])
        best = owners[near[np.arange(len(near)), scores.argmax(axis=1)]]
        found += [
            (texts[index], score) for index, score in zip(best.tolist(), scores.max(axis=1).tolist(), strict=True)
        ]
    return found


def match_each(shapes: Shapes, texts: Sequence[str]) -> tuple[Floats, Floats]:
    """Each shape's likeness to the text at the same place: in full, and in its edges alone."""
    known, sizes = _table(texts)
    rows = np.repeat(np.arange(len(texts)), sizes)
    by_edges = np.einsum("ij,ij->i", shapes.edges[rows], known.edges)
    best = np.full((2, len(texts)), NO_LIKENESS, np.float32)
    np.maximum.at(best[0], rows, by_edges - misplacement(shapes.boxes[rows], known.boxes))
    np.maximum.at(best[1], rows, by_edges)
    return best[0], best[1]


def preload(texts: tuple[str, ...]) -> None:
    """Have the shapes of a fixed repertoire at hand, from disk if they were ever drawn."""
    _large_table(texts)


def reference_inks(text: str) -> Iterator[Ink]:
    """A picture of each design."""
    if text in JOINED:
        yield from filter(None, [_joined(text, face) for face in JOINED_FACES])
    character = LIGATURES.get(text, text)
    for name, drawn, scale, drop in _designs(character) if len(character) == 1 else ():
        face, glyph = find_bundled_glyph(drawn, name)
        if glyph and (ink := ink_of(face.draw(glyph, round(scale * EM)))):
            yield ink._replace(top=ink.top + round(drop * EM))


@cache
def _large_table(texts: tuple[str, ...]) -> Table:
    """A fixed repertoire is given as a tuple, and is kept."""
    description = repr([texts, [_designs(text) for text in texts if len(text) == 1 and not "一" <= text <= "鿿"]])
    shapes, sizes = cached_table(description, lambda: _table(texts))
    _remember(texts, shapes, sizes.tolist())
    return shapes, sizes


@cache
def _coarse_table(texts: tuple[str, ...]) -> tuple[Floats, NDArray[np.intp]]:
    """A column for each design, and the index of its text."""
    known, sizes = _large_table(texts)
    return np.ascontiguousarray(coarse(known.edges).T), np.repeat(np.arange(len(texts)), sizes)


def _table(texts: Sequence[str]) -> Table:
    new = [text for text in dict.fromkeys(texts) if text not in _drawn]
    for first in range(0, len(new), BATCH):
        inks = [list(reference_inks(text)) for text in new[first : first + BATCH]]
        _remember(new[first : first + BATCH], describe([*chain(*inks)]), [*map(len, inks)])
    shapes = Shapes(*map(np.concatenate, zip(*(_drawn[text] for text in texts), strict=True)))
    return shapes, np.array([len(_drawn[text].edges) for text in texts], np.int64)


def _remember(texts: Sequence[str], shapes: Shapes, sizes: list[int]) -> None:
    start = 0
    for text, size in zip(texts, sizes, strict=True):
        rows = slice(start, start := start + size)
        _drawn[text] = Shapes(shapes.edges[rows], shapes.boxes[rows])


def _joined(letters: str, name: str) -> Ink | None:
    """A ligature that the face lacks: its letters, set so close that they touch."""
    image, pen = Image.new("L", (3 * EM, 2 * EM)), float(EM // 2)
    for letter in letters:
        face, glyph = find_bundled_glyph(letter, name)
        if ink := ink_of(face.draw(glyph)):
            image.paste(255, (round(pen) + ink.left, EM + ink.top), ink.image)
        pen += (face.advance(glyph) - LIGATURE_KERN) * EM
    return ink_of(Bitmap(image.tobytes(), *image.size, -EM // 2, -EM))


def _designs(character: str) -> list[Design]:
    if FIRST_CJK <= character < FIRST_PRESENTATION_FORM or "！" <= character <= "～":
        return [Design("cjk", character), *OTHER_DESIGNS.get(character, [])]
    faces = [*PLAIN_FACES, NOTO, *(FURTHER_FACES if character.isascii() else ())]
    if not character.isalnum() or "Α" <= character <= "ω":
        faces += ["symb", "cjk"]
    designs = [Design(face, character) for face in faces] + OTHER_DESIGNS.get(character, [])
    if character.isascii() and character.isalnum():
        name = unicodedata.name(character).removeprefix("LATIN ").replace("LETTER ", "")
        for alphabet in ALPHABETS:
            with suppress(KeyError):
                designs.append(Design(NOTO, unicodedata.lookup(f"MATHEMATICAL {alphabet} {name}")))
    if "a" <= character <= "z" or character in SHORT_FIGURES:
        designs += [Design(face, character.upper(), SMALL_CAPITAL) for face in PLAIN_FACES[:2]]
    if character in HANGING_FIGURES:
        designs += [Design(face, character, drop=HANG) for face in PLAIN_FACES[:2]]
    return designs
