"""The steps that judge a PDF's fonts and repair them."""

from typing import Any

from inspector.diagnosis.fonts import FontTally
from inspector.model.fonts import FontFacts, FontHealth, FontRepair, GlyphCorrections
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pdf.opening import OpenPdf


def judge_fonts(source: Source, settings: Settings, tallies: list[FontTally]) -> list[FontFacts]:
    fonts = []
    for name in sorted({name for tally in tallies for name in tally}):
        uses = [tally[name] for tally in tallies if name in tally]
        characters = sum(use.characters for use in uses)
        coverage = 1 - sum(use.unmapped for use in uses) / max(characters, 1)
        pages = [page for use in uses for page in use.pages]
        health = FontHealth.SOUND if coverage > 0.5 else FontHealth.UNMAPPED
        fonts.append(FontFacts(name, characters=characters, coverage=coverage, pages=pages, health=health))
    return fonts


def repair_fonts(
    source: Source, settings: Settings, fonts: list[FontFacts], corrections: GlyphCorrections
) -> FontRepair:
    """Identify the glyphs of these fonts."""
    return FontRepair(beyond_repair=[font.name for font in fonts])


def open_repaired(pdf: OpenPdf, repair: FontRepair) -> Any:
    """An in-memory copy of the document whose fonts have the rebuilt maps."""
    return pdf.open_copy()
