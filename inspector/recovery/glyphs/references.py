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
# Designs that no bundled face has, and what looks like them: Futura's a, TeX's italic v, the Chinese ellipsis.
OTHER_DESIGNS = {
    "a": [("", "ɑ"), ("cjk", "ɑ")],
    "⟨": [("symb", "\u2329"), ("cjk", "〈")],
    "⟩": [("symb", "\u232a"), ("cjk", "〉")],
    "v": [("tiit", "υ")],
    "…": [("", "⋯"), ("cjk", "⋯")],
}
SMALL_CAPITAL = 0.76  # of a capital's size
FIRST_CJK = "\u2e80"
NO_LIKENESS = -1.0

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
    for name, stand_in in OTHER_DESIGNS.get(character, ()):
        face, glyph = (bundled_face(name), bundled_face(name).glyph_for(stand_in)) if name else any_face_with(stand_in)
        yield face, glyph, EM
    if character.isascii() and character.islower():
        for face in map(bundled_face, PLAIN_FACES[:2]):
            yield face, face.glyph_for(character.upper()), round(SMALL_CAPITAL * EM)
