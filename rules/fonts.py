"""Fonts that are missing, and fonts whose text is not what they show."""

from collections.abc import Callable, Iterator
from typing import Any

from inspector import Facts, Finding, Message, Severity, rule
from inspector.model.condition import Condition
from inspector.model.fonts import FontFacts, FontHealth, MisreadGlyph
from inspector.model.page import UNMAPPED
from inspector.model.phrases import listed

NAMED = 4  # fonts or glyphs in a message; the evidence lists them all
NAMELESS = Message.of("nameless-font", "a nameless font")


@rule("font-not-embedded", Severity.WARNING, condition=Condition.AT_RISK)
def font_not_embedded(facts: Facts) -> Iterator[Finding]:
    """A font is named but not included, so the pages may look different, or be unreadable, on another machine.
    Times, Helvetica, Courier and their like are only noted, since today's PDF readers all have them.

    For keeping, get or export a copy with embedded fonts.
    """
    missing = [font for font in facts.fonts if font.is_visible and not font.is_embedded]
    for is_standard, severity in (False, Severity.WARNING), (True, Severity.INFO):
        if fonts := [font for font in missing if font.is_standard is is_standard]:
            pages = sorted({page for font in fonts for page in font.pages})
            evidence = {"fonts": {font.title: {"type": font.type, "encoding": font.encoding} for font in fonts}}
            if len(fonts) == 1:
                message = Message.of("font-not-embedded", "{font} is not embedded", font=_names(fonts))
            else:
                message = Message.of("fonts-not-embedded", "{fonts} are not embedded", fonts=_names(fonts))
            yield Finding.of(message, pages, evidence, severity=severity)


@rule("font-unmapped", Severity.ERROR)
def font_unmapped(facts: Facts) -> Iterator[Finding]:
    """A font does not say which characters its glyphs are, so words that the page shows cannot be copied or
    searched. Coverage is measured on the characters drawn; an encoding or a predefined CMap serves as well as
    ToUnicode. Unmapped leaders, bullets and mathematical symbols come under `glyphs-misread`.

    `extract` and `archive` identify the glyphs by their shapes. For other tools, use a copy from `inspector repair`.
    """
    if fonts := [font for font in facts.fonts if font.health is FontHealth.UNMAPPED]:
        lost = sum(round(font.characters * (1 - font.coverage)) for font in fonts)
        evidence = {font.title: {"characters": font.characters, "coverage": font.coverage} for font in fonts}
        template = "{count:,} characters in {fonts} have no meaning"
        message = Message.of("font-unmapped", template, count=lost, fonts=_names(fonts))
        yield Finding.of(message, _pages(fonts), {"fonts": evidence})


@rule("font-false-map", Severity.ERROR)
def font_false_map(facts: Facts) -> Iterator[Finding]:
    """A font gives its glyphs the wrong characters: all of them, or only its digits, its punctuation or a few
    letters. Copied text is rubbish or, worse, plausible, and nothing else warns of it.

    `extract` and `archive` identify the glyphs by their shapes. For other tools, use a copy from `inspector repair`.
    """
    if fonts := [font for font in facts.fonts if font.health is FontHealth.FALSE_MAP and font.needs_repair]:
        evidence = {font.title: {"sample": font.sample, "shape_agreement": font.shape_agreement} for font in fonts}
        sample = max(fonts, key=lambda font: font.characters).sample[:24]
        template = "the text of {fonts} is not what the page shows: it reads “{sample}”"
        message = Message.of("font-false-map", template, fonts=_names(fonts), sample=sample)
        yield Finding.of(message, _pages(fonts), {"fonts": evidence})
    if found := _misread(facts, lambda glyph: glyph.changes_meaning):
        swaps = [
            Message.of("read-as", "{text} as {claim}", text=text, claim=claim)
            for text, claim in dict.fromkeys((glyph.text, glyph.claim) for _, glyph in found)
        ]
        template = "the text of {fonts} gives {swaps}"
        fonts = [*{font.name: font for font, _ in found}.values()]
        yield _finding(
            Message.of("font-partly-false", template, fonts=_names(fonts), swaps=listed(swaps, NAMED)), found
        )


@rule("glyphs-misread", Severity.INFO)
def glyphs_misread(facts: Facts) -> Iterator[Finding]:
    """The text layer has no character, or a private or wrong one, for some signs, ligatures or bullets. Their names,
    codes or shapes say what they are.

    `extract` and `archive` put them right. Text from other tools will lack them.
    """
    if found := _misread(
        facts, lambda glyph: bool(glyph.text.strip(" \u200b")) and not _is_lost(glyph) and not glyph.changes_meaning
    ):
        signs = listed([*dict.fromkeys(glyph.text for _, glyph in found)], NAMED)
        yield _finding(Message.of("glyphs-misread", "the text layer lacks {signs}", signs=signs), found)


@rule("glyphs-unidentified", Severity.WARNING)
def glyphs_unidentified(facts: Facts) -> Iterator[Finding]:
    """Some glyphs, such as icons or a logo, are like no character that we know. Where the font gives none either,
    the extracted text has U+FFFD in their place.

    Look at the pages. The app's Fonts tab shows each glyph and takes a correction.
    """
    if found := _misread(facts, _is_lost):
        template = "some glyphs could not be identified ({count:,} in all)"
        yield _finding(Message.of("glyphs-unknown", template, count=sum(glyph.count for _, glyph in found)), found)


def _is_lost(glyph: MisreadGlyph) -> bool:
    return glyph.text in (UNMAPPED, glyph.claim)


def _misread(facts: Facts, test: Callable[[MisreadGlyph], bool]) -> list[tuple[FontFacts, MisreadGlyph]]:
    """The commonest first."""
    found = [(font, glyph) for font in facts.fonts for glyph in font.misread if test(glyph)]
    return sorted(found, key=lambda pair: -pair[1].count)


def _finding(message: Message, found: list[tuple[FontFacts, MisreadGlyph]]) -> Finding:
    evidence: dict[str, Any] = {}
    for font, glyph in found:
        counts = evidence.setdefault(font.title, {})
        counts[glyph.text] = counts.get(glyph.text, 0) + glyph.count
    return Finding.of(message, sorted({page for _, glyph in found for page in glyph.pages}), {"fonts": evidence})


def _names(fonts: list[FontFacts]) -> Message:
    return listed([font.title or NAMELESS for font in sorted(fonts, key=lambda font: -font.characters)], NAMED)


def _pages(fonts: list[FontFacts]) -> list[int]:
    return sorted({page for font in fonts for page in font.garbled_pages})
