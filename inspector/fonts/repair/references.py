"""What each character looks like in the fonts that MuPDF bundles. Shapes are drawn when first asked for."""

import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from inspector.fonts.repair.shapes import BATCH, Floats, Ink, Shapes, describe, ink_of, likeness
from inspector.pdf.fonts.faces import EM, NOTO, find_bundled_glyph
from inspector.text.characters import UPRIGHT_PUNCTUATION

LIGATURES = {"ff": "ﬀ", "fi": "ﬁ", "fl": "ﬂ", "ffi": "ﬃ", "ffl": "ﬄ"}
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


class Design(NamedTuple):
    face: str
    character: str
    scale: float = 1.0
    drop: float = 0.0


# Designs that no bundled face has, and what looks like them: Futura's a, TeX's italic v, the Chinese ellipsis.
OTHER_DESIGNS = {
    "a": [Design(NOTO, "ɑ"), Design("cjk", "ɑ")],
    "v": [Design("tiit", "υ")],
    "0": [Design("tiro", "o", 1.1)],
    "1": [Design("tiro", "I", SMALL_CAPITAL)],
    "⟨": [Design("symb", "\u2329"), Design("cjk", "〈")],
    "⟩": [Design("symb", "\u232a"), Design("cjk", "〉")],
    "…": [Design(NOTO, "⋯"), Design("cjk", "⋯")],
}
# Taiwan centres these marks in their square, and upright lines have forms of their own.
OTHER_DESIGNS |= {mark: [Design("cjk", mark, drop=-0.28)] for mark in "，。、"}
for _upright, _mark in UPRIGHT_PUNCTUATION.items():
    OTHER_DESIGNS.setdefault(chr(_mark), []).append(Design("cjk", chr(_upright)))

_drawn: dict[str, Shapes] = {}


def designs_of(texts: Sequence[str]) -> Shapes:
    """Every design of the first text, then of the second, and so on."""
    _draw([text for text in dict.fromkeys(texts) if text not in _drawn])
    return Shapes(*map(np.concatenate, zip(*(_drawn[text] for text in texts), strict=True)))


def match(shapes: Shapes, texts: Sequence[str]) -> Floats:
    """A row for each shape and a column for each text: its likeness to the nearest design of that text."""
    known = designs_of(texts)
    scores = np.full((len(shapes.edges), len(texts)), NO_LIKENESS, np.float32)
    sizes = np.array([len(_drawn[text].edges) for text in texts])
    columns = np.flatnonzero(sizes)
    starts = (np.cumsum(sizes) - sizes)[columns]
    if len(columns):
        for first in range(0, len(scores), BATCH):
            rows = slice(first, first + BATCH)
            alike = likeness(Shapes(shapes.edges[rows], shapes.boxes[rows]), known)
            scores[rows, columns] = np.maximum.reduceat(alike, starts, axis=1)
    return scores


def _draw(texts: list[str]) -> None:
    for first in range(0, len(texts), BATCH):
        inks = {text: list(_inks(LIGATURES.get(text, text))) for text in texts[first : first + BATCH]}
        shapes, start = describe([ink for designs in inks.values() for ink in designs]), 0
        for text, designs in inks.items():
            rows = slice(start, start := start + len(designs))
            _drawn[text] = Shapes(shapes.edges[rows], shapes.boxes[rows])


def _inks(text: str) -> Iterator[Ink]:
    for name, character, scale, drop in _designs(text) if len(text) == 1 else ():
        face, glyph = find_bundled_glyph(character, name)
        if glyph and (ink := ink_of(face.draw(glyph, round(scale * EM)))):
            yield ink._replace(top=ink.top + round(drop * EM))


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
