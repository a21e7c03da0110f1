"""Decides each font's health, going from its text to its glyphs' numbers to their shapes only while in doubt."""

from collections import defaultdict
from itertools import groupby

from inspector.diagnosis.fonts import (
    DOUBTFUL,
    FLUENT,
    MEANINGLESS,
    ODD_PAGE,
    SYMBOLIC,
    FontTally,
    doubt_meaning,
    spread,
)
from inspector.model.fonts import FontFacts, FontHealth
from inspector.pdf.fonts import find_fonts
from inspector.pdf.glyphs import DrawnFont, Glyph, Stock
from inspector.pdf.opening import OpenPdf

PROBED_PAGES = 2  # for each font
# Unmapped glyphs: leaders repeat one, and a brace or a logo has a few. This many different ones in a row are a word.
GLYPHS_IN_WORD = 4
GLYPHS_IN_ALPHABET = 16  # so are this many anywhere, however they are spaced
STRAY_SHARE = 0.015  # of a font's characters: ligatures, hyphens and quotes stay under it
SOUND_AGREEMENT = 0.6  # a true map reaches it even in an unusual face
FALSE_AGREEMENT = 0.3  # a shuffled one stays under it
REFUTED_GLYPHS = 2  # one may be an odd design; a swap makes two


class FontJudge:
    def __init__(self, pdf: OpenPdf, fonts: list[FontFacts], tally: FontTally) -> None:
        self._pdf = pdf
        self._fonts = fonts
        self._tally = tally

    def judge(self) -> None:
        """Sets the fonts' `health`, `level`, `shape_agreement` and `garbled_pages`."""
        self._find_lost_words([f for f in self._fonts if self._tally[f.name].unmapped and not SYMBOLIC.search(f.name)])
        doubted = doubt_meaning(self._fonts, self._tally)
        self._probe([font for font in doubted if font.health is FontHealth.SOUND], needs_words=True)
        if any(font.health is not FontHealth.SOUND for font in self._fonts):
            self._suspect_the_rest()

    def _suspect_the_rest(self) -> None:
        """Whatever spoiled one font has most likely spoiled those of the figures and symbols too."""
        for font in self._sound():
            if 1 - font.coverage > STRAY_SHARE and font.is_embedded and font.is_visible:
                self._mark_unmapped(font, level=1)
        self._probe([font for font in self._sound() if font.fluency <= FLUENT and font.is_embedded], needs_words=False)

    def _find_lost_words(self, fonts: list[FontFacts]) -> None:
        pages: set[int] = set()
        for font in fonts:
            unmapped = self._tally[font.name].unmapped
            pages.update([min(unmapped), max(unmapped, key=unmapped.__getitem__)])
        if not fonts:
            return
        stock = self._stock(fonts, pages)
        drawn = _by_name(stock)
        lost = {glyph for font in stock.fonts for glyph in font.glyphs.values() if MEANINGLESS.search(glyph.claim)}
        longest: dict[str, int] = defaultdict(int)
        in_words: set[Glyph] = set()
        for run in stock.runs:
            if lost.isdisjoint(run):
                continue
            for name, glyphs in groupby(run, lambda glyph: glyph.font.name if glyph in lost else None):
                if name is not None:
                    longest[name] = max(longest[name], len(set(glyphs)))
            for before, after in zip(run, run[1:], strict=False):
                if before is not after and all(each in lost or each.claim.isalnum() for each in (before, after)):
                    in_words.update((before, after))
        for font in fonts:
            glyphs = [glyph for each in drawn[font.name] for glyph in each.glyphs.values() if glyph in lost]
            is_plain = longest[font.name] >= GLYPHS_IN_WORD or len({g.number for g in glyphs}) >= GLYPHS_IN_ALPHABET
            if is_plain or (any(glyph.font.shows_chance_glyphs for glyph in glyphs) and longest[font.name] > 1):
                self._mark_unmapped(font, level=1)
            elif _may_be_letters(font, glyphs, in_words) and _are_letters(glyphs, in_words):
                self._mark_unmapped(font, level=3)

    def _mark_unmapped(self, font: FontFacts, level: int) -> None:
        usage = self._tally[font.name]
        font.health, font.level = FontHealth.UNMAPPED, level
        # Unless the rest reads well, the codes that do have a meaning may have it by chance.
        font.garbled_pages = sorted({*usage.unmapped, *usage.odd_pages}) if font.fluency > FLUENT else font.pages

    def _probe(self, fonts: list[FontFacts], needs_words: bool) -> None:
        if not fonts:
            return
        odd = [page for font in fonts for page in self._tally[font.name].odd_pages]
        stock = self._stock(fonts, {*odd, *(page for font in fonts for page in spread(font.pages, PROBED_PAGES))})
        if not (drawn := _by_name(stock)):
            return  # an OCR layer shows no glyphs
        from inspector.recovery.glyphs.probe import probe_claims

        wordy = {run[0].font for run in stock.runs if len({g for g in run if g.font is run[0].font}) > 2}
        for font in fonts:
            trials = {each: probe_claims(each) for each in drawn[font.name] if not each.shows_chance_glyphs}
            false = {each.key for each in drawn[font.name] if each.shows_chance_glyphs and font.fluency < ODD_PAGE}
            for each, trial in trials.items():
                is_false = trial.agreement < FALSE_AGREEMENT or len(trial.refuted) >= REFUTED_GLYPHS
                is_false |= trial.agreement < SOUND_AGREEMENT and (bool(trial.refuted) or not needs_words)
                if is_false and (not needs_words or _spells(each, each in wordy, font)):
                    false.add(each.key)
            if tried := sum(len(trial.tried) for trial in trials.values()):
                font.level = 3
                font.shape_agreement = round(sum(len(trial.borne_out) for trial in trials.values()) / tried, 2)
            if false:
                font.health = FontHealth.FALSE_MAP
                font.garbled_pages = self._pages_with(false, font) if font.fluency > FLUENT else font.pages

    def _pages_with(self, keys: set[str], font: FontFacts) -> list[int]:
        document = self._pdf.document
        return [page for page in font.pages if any(each.key in keys for each in find_fonts(document, [page]))]

    def _sound(self) -> list[FontFacts]:
        return [font for font in self._fonts if font.health is FontHealth.SOUND]

    def _stock(self, fonts: list[FontFacts], pages: set[int]) -> Stock:
        stock = Stock(self._pdf, {font.name for font in fonts})
        stock.take(pages)
        return stock


def _by_name(stock: Stock) -> dict[str, list[DrawnFont]]:
    fonts = defaultdict(list)
    for font in stock.fonts:
        fonts[font.name].append(font)
    return fonts


def _may_be_letters(font: FontFacts, lost: list[Glyph], in_words: set[Glyph]) -> bool:
    """Bullets and leaders are the same glyph over and over, and stand apart from words."""
    if font.fluency <= FLUENT:
        return len(lost) > 1 and font.coverage < 1 - STRAY_SHARE
    drawn = sum(glyph.count for each in {glyph.font for glyph in lost} for glyph in each.glyphs.values())
    return sum(glyph.count for glyph in lost if glyph in in_words and glyph.advance > 0.3) > STRAY_SHARE * drawn


def _are_letters(lost: list[Glyph], in_words: set[Glyph]) -> bool:
    from inspector.recovery.glyphs.probe import lettering

    letters = lettering(lost)
    return 2 * len(letters) > len(lost) and (len(letters) > 1 or letters[0] in in_words)


def _spells(drawn: DrawnFont, has_words: bool, font: FontFacts) -> bool:
    """A font of symbols under an unknown name has a false map too, but no words are lost by it."""
    from inspector.recovery.glyphs.probe import PROBED_GLYPHS, lettering

    commonest = drawn.commonest[:PROBED_GLYPHS]
    letters = lettering(commonest)
    if has_words and font.fluency < DOUBTFUL:
        return True
    return len(letters) > 1 and 2 * len(letters) > len(commonest) and (has_words or letters[0].advance > 0.8)
