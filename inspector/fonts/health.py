"""Decides each font's health, going from its text to its glyphs' numbers to their shapes only while in doubt."""

from collections import defaultdict

from inspector.fonts.lost_words import LostGlyphs, may_lose_words, pages_to_trace
from inspector.fonts.tally import FLUENT, ODD_PAGE, STRAY_SHARE, FontTally, doubt_meaning, spread
from inspector.model.fonts import FontFacts, FontHealth
from inspector.pdf.fonts.drawn_glyphs import GlyphInventory
from inspector.pdf.fonts.font_objects import find_fonts
from inspector.pdf.open import OpenPdf

SPOILED_SHARE = 0.1  # of a file's characters; less may be one pasted figure
PROBED_PAGES = 2  # for each font, besides its odd ones


def judge_health(pdf: OpenPdf, fonts: list[FontFacts], tally: FontTally) -> None:
    """Sets the fonts' `health`, `level`, `shape_agreement` and `garbled_pages`."""
    if gapped := [font for font in fonts if may_lose_words(font, tally[font.name])]:
        _find_lost_words(pdf, gapped, tally)
    _find_false_maps(pdf, _sound(doubt_meaning(fonts, tally)), tally, needs_words=True)
    for font in fonts:
        if pages := tally[font.name].false_pages:
            font.garbled_pages = sorted({*font.garbled_pages, *pages})
            if font.health is FontHealth.SOUND:
                font.health, font.level = FontHealth.FALSE_MAP, 3
    if sum(font.characters for font in _sound(fonts)) >= (1 - SPOILED_SHARE) * sum(font.characters for font in fonts):
        return
    # Whatever spoiled that much text has most likely spoiled those of the figures and symbols too.
    rest = [font for font in _sound(fonts) if font.is_embedded and font.is_visible]
    for font in rest:
        if 1 - font.coverage > STRAY_SHARE:
            _mark_unmapped(font, tally, level=1)
    _find_false_maps(pdf, [font for font in _sound(rest) if font.level == 1], tally, needs_words=False)


def _find_lost_words(pdf: OpenPdf, fonts: list[FontFacts], tally: FontTally) -> None:
    lost = LostGlyphs(GlyphInventory(pdf, {font.name for font in fonts}, pages_to_trace(fonts, tally)))
    for font in fonts:
        if lost.are_words(font):
            _mark_unmapped(font, tally, level=1)
        elif lost.may_be_words(font):
            from inspector.fonts.shape_probe import lettering

            letters = lettering(glyphs := lost.of_font[font.name])
            if 2 * len(letters) > len(glyphs) and (len(letters) > 1 or letters[0] in lost.in_words):
                _mark_unmapped(font, tally, level=3)


def _mark_unmapped(font: FontFacts, tally: FontTally, level: int) -> None:
    usage = tally[font.name]
    font.health, font.level = FontHealth.UNMAPPED, level
    # Unless the rest reads well, the codes that do have a meaning may have it by chance.
    font.garbled_pages = sorted({*usage.unmapped, *usage.odd_pages}) if font.fluency > FLUENT else font.pages


def _find_false_maps(pdf: OpenPdf, fonts: list[FontFacts], tally: FontTally, needs_words: bool) -> None:
    """A font of symbols under an unknown name has a false map too, but no words are lost by it."""
    if (
        not fonts
        or not (inventory := GlyphInventory(pdf, {font.name for font in fonts}, _pages_to_probe(fonts, tally))).fonts
    ):
        return  # an OCR layer shows no glyphs
    from inspector.fonts.shape_probe import probe_claims, sets_words

    drawn = defaultdict(list)
    for each in inventory.fonts:
        drawn[each.name].append(each)
    wordy = {run[0].font for run in inventory.runs if len({glyph for glyph in run if glyph.font is run[0].font}) > 2}
    for font in fonts:
        trials = {each: probe_claims(each) for each in drawn[font.name] if not each.shows_chance_glyphs}
        false = {each.key for each in drawn[font.name] if each.shows_chance_glyphs and font.fluency < ODD_PAGE}
        for each, trial in trials.items():
            if trial.is_false and (not needs_words or sets_words(each, each in wordy, font.fluency)):
                false.add(each.key)
        if tried := sum(len(trial.tried) for trial in trials.values()):
            font.level = 3
            font.shape_agreement = round(sum(len(trial.borne_out) for trial in trials.values()) / tried, 2)
        if false:
            font.health = FontHealth.FALSE_MAP
            font.garbled_pages = font.pages
            if font.fluency > FLUENT and len(false) < len(drawn[font.name]):
                listed = {page: {each.key for each in find_fonts(pdf.document, [page])} for page in font.pages}
                font.garbled_pages = [page for page in font.pages if listed[page] & false]


def _pages_to_probe(fonts: list[FontFacts], tally: FontTally) -> set[int]:
    """The commoner fonts choose first, and a rarer one needs no pages of its own if it is on enough of theirs."""
    pages: set[int] = set()
    for font in sorted(fonts, key=lambda font: -tally[font.name].characters):
        if len(pages.intersection(font.pages)) < PROBED_PAGES:
            pages.update(spread(font.pages, PROBED_PAGES))
    return pages.union(*(tally[font.name].odd_pages for font in fonts))


def _sound(fonts: list[FontFacts]) -> list[FontFacts]:
    return [font for font in fonts if font.health is FontHealth.SOUND]
