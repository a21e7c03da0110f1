"""Fonts that are missing, and fonts whose text is not what they show."""

from collections.abc import Iterator

from inspector import Facts, Finding, Severity, rule
from inspector.model.fonts import FontFacts, FontHealth

NAMED_FONTS = 3  # in a message; the evidence lists them all


@rule("font-not-embedded", Severity.WARNING)
def font_not_embedded(facts: Facts) -> Iterator[Finding]:
    """A font is named but not included, so the pages may look different, or be unreadable, on another machine.
    Times, Helvetica, Courier and their like do not count, since every PDF reader has them.

    For keeping, get or export a copy with embedded fonts.
    """
    if fonts := [font for font in facts.fonts if font.is_visible and not font.is_embedded and not font.is_standard]:
        pages = sorted({page for font in fonts for page in font.pages})
        evidence = {"fonts": {font.title: {"type": font.type, "encoding": font.encoding} for font in fonts}}
        yield Finding(f"{_names(fonts)} {'is' if len(fonts) == 1 else 'are'} not embedded", pages, evidence)


@rule("font-unmapped", Severity.ERROR)
def font_unmapped(facts: Facts) -> Iterator[Finding]:
    """A font does not say which characters its glyphs are, so words that the page shows cannot be copied or
    searched. Coverage is measured on the characters drawn; an encoding or a predefined CMap serves as well as
    ToUnicode. Unmapped leaders, bullets and mathematical symbols do not count.

    `extract` and `archive` identify the glyphs by their shapes. Do not use text from other tools.
    """
    if fonts := [font for font in facts.fonts if font.health is FontHealth.UNMAPPED]:
        lost = sum(round(font.characters * (1 - font.coverage)) for font in fonts)
        evidence = {font.title: {"characters": font.characters, "coverage": font.coverage} for font in fonts}
        yield Finding(f"{lost:,} characters in {_names(fonts)} have no meaning", _pages(fonts), {"fonts": evidence})


@rule("font-false-map", Severity.ERROR)
def font_false_map(facts: Facts) -> Iterator[Finding]:
    """A font gives its glyphs the wrong characters: its text does not read as language, and the glyphs do not
    look like what they claim to be. Copied text is rubbish, and nothing else warns of it.

    `extract` and `archive` identify the glyphs by their shapes. Do not use text from other tools.
    """
    if fonts := [font for font in facts.fonts if font.health is FontHealth.FALSE_MAP]:
        evidence = {font.title: {"sample": font.sample, "shape_agreement": font.shape_agreement} for font in fonts}
        sample = max(fonts, key=lambda font: font.characters).sample[:24]
        message = f"the text of {_names(fonts)} is not what the page shows: it reads “{sample}”"
        yield Finding(message, _pages(fonts), {"fonts": evidence})


def _names(fonts: list[FontFacts]) -> str:
    names = [font.title or "a nameless font" for font in sorted(fonts, key=lambda font: -font.characters)]
    if len(names) > NAMED_FONTS + 1:
        names[NAMED_FONTS:] = [f"{len(names) - NAMED_FONTS} more fonts"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _pages(fonts: list[FontFacts]) -> list[int]:
    return sorted({page for font in fonts for page in font.garbled_pages})
