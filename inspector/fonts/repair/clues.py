"""Reads glyphs from the font's own data: its map, names and cmap. Each counts only where the shapes confirm it."""

from collections.abc import Callable, Mapping
from itertools import chain
from typing import NamedTuple

from inspector.fonts.repair.shapes import Ink
from inspector.fonts.screening import screen_fonts
from inspector.fonts.shape_probe import PROBED_GLYPHS, SOUND_AGREEMENT, try_texts
from inspector.fonts.tally import MEANINGLESS
from inspector.model.page import UNMAPPED
from inspector.pdf.fonts.drawn_glyphs import DrawnFont, Glyph

Texts = dict[Glyph, str]

CONVINCING = 0.85  # share of glyphs borne out; from here on, only a glyph that refutes its text is read anew
FEWEST_GLYPHS = 4  # fewer may agree by chance
# A TrueType font that was never reordered has ASCII from its fourth glyph on.
USUAL_ORDER = dict(enumerate(map(chr, range(32, 127)), 3))
# A program that has a cmap has at least one of these, and spares the search through all of Unicode.
TELLTALES = "aeinost01AES的一是、。，のоαاי이"
UNICODE_RANGES = range(0xFB00, 0xFFF0), range(0xD7FF, 0x1F, -1)  # the lowest code of a glyph comes last, and wins


class Clues(NamedTuple):
    settled: Texts
    hints: Texts


def follow_clues(font: DrawnFont, inks: Mapping[Glyph, Ink]) -> Clues:
    [screening] = screen_fonts([font])
    signs = {glyph: text for glyph, text in screening.known.items() if text.strip(UNMAPPED + " ")}
    # In a garbled font, plain names are weighed below with the other sources.
    clues = Clues(
        {
            glyph: text
            for glyph, text in signs.items()
            if glyph not in inks or text != font.face.text_by_name(glyph.number)
        },
        {},
    )
    inked = [glyph for glyph in font.commonest if glyph in inks and glyph not in clues.settled]
    believed: list[tuple[float, Texts]] = []
    for source in SOURCES:
        texts = {glyph: text for glyph, text in source(font, inked).items() if text and not MEANINGLESS.search(text)}
        if not texts or any(texts == earlier for _, earlier in believed):
            continue
        agreement = try_texts(inks, dict(list(texts.items())[:PROBED_GLYPHS])).agreement
        if agreement >= SOUND_AGREEMENT:
            believed.append((agreement, texts))
        if agreement == 1 and len(texts) == len(inked):
            break
    for agreement, texts in sorted(believed, key=lambda pair: -pair[0]):
        open_texts = {glyph: text for glyph, text in texts.items() if glyph not in clues.settled}
        trial = try_texts(inks, open_texts)
        if len(texts) >= FEWEST_GLYPHS:
            trusted = open_texts.keys() - trial.refuted if agreement >= CONVINCING else trial.borne_out
            doubted = {glyph for glyph in screening.suspects if texts.get(glyph) == glyph.claim}
            clues.settled.update({glyph: texts[glyph] for glyph in trusted if glyph not in doubted})
        for glyph in open_texts.keys() - trial.refuted:
            clues.hints.setdefault(glyph, texts[glyph])
    return clues


def _claimed(font: DrawnFont, glyphs: list[Glyph]) -> Texts:
    return {glyph: glyph.claim for glyph in glyphs if not glyph.claim.isspace()}


def _named(font: DrawnFont, glyphs: list[Glyph]) -> Texts:
    return {glyph: font.face.text_by_name(glyph.number) for glyph in glyphs}


def _in_own_cmap(font: DrawnFont, glyphs: list[Glyph]) -> Texts:
    if font.subtype not in ("Type0", "TrueType") or not any(map(font.face.glyph_for, TELLTALES)):
        return {}
    characters = {font.face.glyph_for(character): character for character in map(chr, chain(*UNICODE_RANGES))}
    return {glyph: characters.get(glyph.number, "") for glyph in glyphs if glyph.number}


def _in_usual_order(font: DrawnFont, glyphs: list[Glyph]) -> Texts:
    return {glyph: USUAL_ORDER.get(glyph.number, "") for glyph in glyphs if font.subtype == "Type0"}


def _as_cyrillic(font: DrawnFont, glyphs: list[Glyph]) -> Texts:
    """Old Russian fonts, and TeX's, keep their letters where Latin-1 has its accented ones."""
    if not any("À" <= glyph.claim <= "ÿ" for glyph in glyphs):
        return {}
    return {glyph: glyph.claim.encode("latin-1", "ignore").decode("cp1251", "ignore") for glyph in glyphs}


SOURCES: tuple[Callable[[DrawnFont, list[Glyph]], Texts], ...] = (
    _claimed,
    _named,
    _in_own_cmap,
    _in_usual_order,
    _as_cyrillic,
)
