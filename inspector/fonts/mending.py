"""Turns the glyphs that a sound font misreads into maps for reading its pages again, and into what users are told."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from inspector.model.fonts import DoubtfulGlyph, FontFacts, FontHealth, GlyphCorrections, MisreadGlyph
from inspector.model.messages import Message
from inspector.model.page import UNMAPPED
from inspector.model.page_ranges import MOST_PAGE_RANGES, format_page_ranges
from inspector.pdf.fonts.font_objects import to_unicode_cmap


def pages_to_mend(fonts: list[FontFacts]) -> set[int]:
    """A font that is caught in a false claim is read again everywhere: one part of a file may show too little of it."""
    return {page for font in fonts if font.em != 1 for page in font.pages} | {
        page
        for font in fonts
        for glyph in font.misread
        if not glyph.is_mended
        for page in (font.pages if glyph.changes_meaning and font.health is FontHealth.FALSE_MAP else glyph.pages)
    }


def mend(fonts: list[FontFacts], corrections: GlyphCorrections) -> tuple[dict[str, bytes], list[MisreadGlyph]]:
    """A ToUnicode map for each font object, and the glyphs that are still in doubt after a person's corrections."""
    glyphs = [glyph for font in fonts for glyph in font.misread]
    by_shape = {
        glyph.shape: text
        for glyph in glyphs
        if glyph.shape and (text := corrections.get(glyph.font, {}).get(glyph.number))
    }
    texts: dict[str, dict[int, str]] = defaultdict(dict)
    doubtful = []
    for glyph in glyphs:
        corrected = corrections.get(glyph.font, {}).get(glyph.number) or by_shape.get(glyph.shape)
        texts[glyph.font][glyph.code] = corrected or glyph.text
        if not corrected and (glyph.is_doubtful or glyph.text == UNMAPPED):
            doubtful.append(glyph)
    return {font: to_unicode_cmap(meanings) for font, meanings in texts.items()}, doubtful


def list_doubts(glyphs: list[MisreadGlyph], most: int) -> list[DoubtfulGlyph]:
    """For review, the commonest first, and identical glyphs as one."""
    doubts: dict[object, DoubtfulGlyph] = {}
    for glyph in sorted(glyphs, key=lambda glyph: glyph.pages[0]):
        doubt = DoubtfulGlyph(glyph.font, glyph.number, glyph.text, glyph.alternatives, 0, glyph.pages[0])
        doubts.setdefault(glyph.shape or (glyph.font, glyph.number), doubt).count += glyph.count
    return sorted(doubts.values(), key=lambda doubt: -doubt.count)[:most]


def warn_of_doubts(glyphs: list[MisreadGlyph], wanted: Collection[int]) -> Iterator[Message]:
    if pages := _pages([glyph for glyph in glyphs if glyph.text == UNMAPPED], wanted):
        template = "some glyphs could not be identified, and each stands as \ufffd (pages: {pages})"
        yield Message.of("glyphs-unidentified", template, pages=pages)
    guessed = [glyph for glyph in glyphs if glyph.text != UNMAPPED and any(page in wanted for page in glyph.pages)]
    if guessed:
        texts = [*dict.fromkeys(glyph.text for glyph in sorted(guessed, key=lambda glyph: -glyph.count))]
        shown = " ".join(texts[:MOST_PAGE_RANGES]) + " …" * (len(texts) > MOST_PAGE_RANGES)
        template = "the glyphs read as {texts} are doubtful (pages: {pages}); the app's Fonts tab takes corrections"
        yield Message.of("glyphs-doubtful", template, texts=shown, pages=_pages(guessed, wanted))


def _pages(glyphs: list[MisreadGlyph], wanted: Collection[int]) -> str:
    return format_page_ranges((page for glyph in glyphs for page in glyph.pages if page in wanted), MOST_PAGE_RANGES)
