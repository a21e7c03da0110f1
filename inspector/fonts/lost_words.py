"""Are a font's unmapped glyphs words? Leaders and bullets repeat one glyph, and words have different ones."""

import re
from collections import defaultdict
from itertools import groupby, pairwise

from inspector.fonts.tally import FLUENT, MEANINGLESS, STRAY_SHARE, SYMBOLIC, FontTally
from inspector.model.fonts import FontFacts, FontUsage
from inspector.pdf.fonts.drawn_glyphs import Glyph, GlyphInventory

GLYPHS_IN_WORD = 4  # different ones in a row; a brace or a logo has fewer
GLYPHS_IN_ALPHABET = 16  # different ones anywhere, however they are spaced
MOSTLY = 0.5
SIDE_BY_SIDE = re.compile(f"{MEANINGLESS.pattern}{{2}}")
NARROWEST_LETTER = 0.3  # ems; the dots of a leader are narrower


def may_lose_words(font: FontFacts, usage: FontUsage) -> bool:
    most = max(usage.unmapped.values(), default=0)
    is_stray = most < GLYPHS_IN_WORD and font.fluency > FLUENT and 1 - font.coverage < STRAY_SHARE
    return most > 0 and not is_stray and not SYMBOLIC.search(font.name)


def pages_to_trace(fonts: list[FontFacts], tally: FontTally) -> set[int]:
    """For each font, its first page with unmapped characters, and one that has about the most."""
    pages = {min(tally[font.name].unmapped) for font in fonts}
    for font in fonts:
        unmapped = tally[font.name].unmapped
        worst = max(unmapped, key=unmapped.__getitem__)
        if all(4 * unmapped.get(page, 0) < unmapped[worst] for page in pages):
            pages.add(worst)
    return pages


class LostGlyphs:
    """The drawn glyphs that have no meaning, by font name."""

    def __init__(self, inventory: GlyphInventory) -> None:
        self.of_font: dict[str, list[Glyph]] = defaultdict(list)
        self._drawn: dict[str, int] = defaultdict(int)
        for font in inventory.fonts:
            self.of_font[font.name] += [glyph for glyph in font.commonest if MEANINGLESS.search(glyph.claim)]
            self._drawn[font.name] += sum(glyph.count for glyph in font.glyphs.values())
        lost = {glyph for glyphs in self.of_font.values() for glyph in glyphs}
        self.in_words: set[Glyph] = set()  # beside a letter, or beside another of them
        self._spelling: set[str] = set()
        for run in inventory.runs:
            if not lost.isdisjoint(run):
                for name, glyphs in groupby(run, lambda glyph: glyph.font.name if glyph in lost else None):
                    if name is not None and len(set(glyphs)) >= GLYPHS_IN_WORD:
                        self._spelling.add(name)
                for pair in pairwise(run):
                    if pair[0] is not pair[1] and all(glyph in lost or glyph.claim.isalnum() for glyph in pair):
                        self.in_words.update(pair)

    def are_words(self, font: FontFacts) -> bool:
        if not font.is_embedded and font.coverage < MOSTLY and SIDE_BY_SIDE.search(font.sample):
            return True  # a substitute draws all that it lacks as one glyph
        numbers = {glyph.number for glyph in self.of_font[font.name]}
        return font.name in self._spelling or len(numbers) >= GLYPHS_IN_ALPHABET

    def may_be_words(self, font: FontFacts) -> bool:
        """A very short title, or a few letters that a map leaves out: only their shapes can tell."""
        lost = self.of_font[font.name]
        if font.fluency <= FLUENT:
            return len(lost) > 1 and 1 - font.coverage > STRAY_SHARE
        letters = sum(glyph.count for glyph in lost if glyph in self.in_words and glyph.advance > NARROWEST_LETTER)
        return letters > STRAY_SHARE * self._drawn[font.name]
