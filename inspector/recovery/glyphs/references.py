"""What each character looks like in the fonts that MuPDF bundles. Shapes are drawn when first asked for."""

import unicodedata
from collections.abc import Iterator, Sequence

import numpy as np

from inspector.pdf.faces import EM, Face, any_face_with, bundled_face
from inspector.recovery.glyphs.shapes import BATCH, Floats, Ink, Shapes, describe, ink_of, likeness

LIGATURES = {"ff": "ﬀ", "fi": "ﬁ", "fl": "ﬂ", "ffi": "ﬃ", "ffl": "ﬄ"}
# Times, Helvetica and Courier. Their bold and slanted forms are drawn only for ASCII, which is most of any text.
PLAIN_FACES = "tiro", "helv", "cour", "tiit", "hebo"
FURTHER_FACES = "tibo", "tibi", "heit", "cobo", "coit"
# Unicode's mathematical alphabets lend further designs of the letters and digits.
ALPHABETS = "ITALIC", "SANS-SERIF", "MONOSPACE"
SMALL_CAPITAL = 0.76  # of a capital's size
FIRST_CJK = "\u2e80"
NO_LIKENESS = -1.0

_drawn: dict[str, Shapes] = {}


def match(shapes: Shapes, texts: Sequence[str]) -> Floats:
    """A row for each shape and a column for each text: its likeness to the nearest design of that text."""
    _draw([text for text in dict.fromkeys(texts) if text not in _drawn])
    scores = np.full((len(shapes.edges), len(texts)), NO_LIKENESS, np.float32)
    if columns := [column for column, text in enumerate(texts) if len(_drawn[text].edges)]:
        designs = [_drawn[texts[column]] for column in columns]
        starts = np.cumsum([0, *(len(each.edges) for each in designs[:-1])])
        known = Shapes(*map(np.concatenate, zip(*designs, strict=True)))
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
    if len(text) == 1:
        for face, glyph, em in _designs(text):
            if glyph and (ink := ink_of(face.draw(glyph, em))):
                yield ink


def _designs(character: str) -> Iterator[tuple[Face, int, int]]:
    if character >= FIRST_CJK and (glyph := bundled_face("cjk").glyph_for(character)) and character not in "ﬀﬁﬂﬃﬄ":
        yield bundled_face("cjk"), glyph, EM
        return
    names = [*PLAIN_FACES, *FURTHER_FACES] if character.isascii() else [*PLAIN_FACES]
    if not character.isalnum() or unicodedata.name(character, "").startswith("GREEK"):
        names += ["symb", "cjk"]
    for face in map(bundled_face, names):
        yield face, face.glyph_for(character), EM
    yield *any_face_with(character), EM
    if character.isascii() and character.isalnum():
        name = unicodedata.name(character).removeprefix("LATIN ").replace("LETTER ", "")
        for alphabet in ALPHABETS:
            try:
                yield *any_face_with(unicodedata.lookup(f"MATHEMATICAL {alphabet} {name}")), EM
            except KeyError:
                continue
    if character.isascii() and character.islower():
        for face in map(bundled_face, PLAIN_FACES[:2]):
            yield face, face.glyph_for(character.upper()), round(SMALL_CAPITAL * EM)
