"""The third level of testing a font: do its glyphs look like what they claim to be?"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from inspector.fonts.repair.em_size import draw_inks
from inspector.fonts.repair.references import FIRST_CJK, NO_LIKENESS, match
from inspector.fonts.repair.repertoire import LETTERS_AND_DIGITS, SOME_IDEOGRAPHS, is_ideograph, plain
from inspector.fonts.repair.shapes import Ink, describe
from inspector.fonts.tally import DOUBTFUL, MEANINGLESS
from inspector.pdf.fonts.drawn_glyphs import DrawnFont, Glyph

PROBED_GLYPHS = 48  # the commonest of a font
AS_GOOD = 0.08  # a claim that comes this near the best likeness is borne out
LEAST_LIKENESS = 0.5  # below which nothing is borne out
# A glyph refutes its claim when it is plainly some other character.
PLAIN_LIKENESS = 0.82
PLAIN_LEAD = 0.2
SOUND_AGREEMENT = 0.6  # a true map reaches it even in an unusual face
FALSE_AGREEMENT = 0.3  # a shuffled one stays under it
FREQUENT_GLYPH = 0.03  # of a font's text; a single rarer glyph that refutes its claim may be an odd design
FIRST_OTHER_SCRIPT = "\u0530"  # after Latin, Greek and Cyrillic
WIDE = 0.8  # ems of advance; ideographs make words however they are spaced
LETTER_LIKENESS = 0.72  # letters of ordinary faces reach it, and most symbols do not
IDEOGRAPH_LIKENESS = 0.5  # any ideograph is this like one of a few dozen others


class Trial(NamedTuple):
    """Glyphs, sorted by what their shapes say of the texts given to them."""

    tried: list[Glyph]
    borne_out: list[Glyph]
    refuted: list[Glyph]

    @property
    def agreement(self) -> float:
        return len(self.borne_out) / len(self.tried) if self.tried else 1.0

    @property
    def is_false(self) -> bool:
        if not self.refuted:
            return self.agreement < FALSE_AGREEMENT
        wrong = [glyph for glyph in self.refuted if glyph.claim.isalnum()]  # a wrong mark costs no word
        share = sum(glyph.count for glyph in wrong if glyph.claim.isalpha()) / sum(glyph.count for glyph in self.tried)
        return self.agreement < SOUND_AGREEMENT or len(wrong) > 1 or share > FREQUENT_GLYPH


def probe_claims(font: DrawnFont) -> Trial:
    mapped = [glyph for glyph in font.commonest if not MEANINGLESS.search(glyph.claim)]
    inks = draw_inks(font, mapped[:PROBED_GLYPHS])
    return try_texts(inks, {glyph: glyph.claim for glyph in inks})


def try_texts(inks: Mapping[Glyph, Ink], texts: Mapping[Glyph, str]) -> Trial:
    """Each text competes with the others, with the letters and digits, and with some ideographs."""
    glyphs = [glyph for glyph in texts if glyph in inks]
    if not glyphs:
        return Trial([], [], [])
    wanted = [plain(texts[glyph]) for glyph in glyphs]
    rivals = [*dict.fromkeys([*wanted, *LETTERS_AND_DIGITS, *SOME_IDEOGRAPHS])]
    columns = {text: column for column, text in enumerate(rivals)}
    scores = match(describe([inks[glyph] for glyph in glyphs]), rivals)
    trial = Trial([], [], [])
    for glyph, text, row in zip(glyphs, wanted, scores, strict=True):
        # Many display faces draw capitals for small letters.
        own, best = max(row[columns[text]], row[columns.get(text.upper(), columns[text])]), row.max()
        if own == NO_LIKENESS and len(text) > 1:
            continue  # no bundled font has this ligature
        trial.tried.append(glyph)
        if own >= max(best - AS_GOOD, LEAST_LIKENESS):
            trial.borne_out.append(glyph)
        elif best >= PLAIN_LIKENESS and best - own >= PLAIN_LEAD and _can_be_refuted(text):
            trial.refuted.append(glyph)
    return trial


def _can_be_refuted(text: str) -> bool:
    """For other scripts one design is all there is, and a modern Thai น is the image of u."""
    return text.isascii() or (text.isalnum() and not FIRST_OTHER_SCRIPT <= text < FIRST_CJK)


def lettering(glyphs: Sequence[Glyph]) -> list[Glyph]:
    """Those that look like letters, digits or ideographs."""
    inks: dict[Glyph, Ink] = {}
    for font in dict.fromkeys(glyph.font for glyph in glyphs):
        inks |= draw_inks(font, [glyph for glyph in glyphs if glyph.font is font])
    texts = [*LETTERS_AND_DIGITS, *SOME_IDEOGRAPHS]
    least = np.array([IDEOGRAPH_LIKENESS if is_ideograph(text) else LETTER_LIKENESS for text in texts])
    least[texts.index("一")] = 1  # or every dash would be one
    scores = match(describe(list(inks.values())), texts)
    return [glyph for glyph, row in zip(inks, scores, strict=True) if (row >= least).any()]


def sets_words(font: DrawnFont, has_runs: bool, fluency: float) -> bool:
    """`has_runs` says that it draws different glyphs side by side."""
    if has_runs and fluency < DOUBTFUL:
        return True
    commonest = font.commonest[:PROBED_GLYPHS]
    letters = lettering(commonest)
    return len(letters) > 1 and 2 * len(letters) > len(commonest) and (has_runs or letters[0].advance > WIDE)
