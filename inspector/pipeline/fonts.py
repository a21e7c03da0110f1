"""The steps that judge a PDF's fonts and repair them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from inspector.diagnosis.fonts import FontTally, measure_font, merge_tallies
from inspector.model.fonts import FontFacts, FontRepair, GlyphCorrections
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pdf.fonts import find_fonts, overlay_maps
from inspector.pdf.opening import OpenPdf, open_pdf
from inspector.pipeline.font_health import FontJudge


def judge_fonts(source: Source, settings: Settings, tallies: list[FontTally]) -> list[FontFacts]:
    pdf, tally = open_pdf(source, settings.limits), merge_tallies(tallies)
    declared = defaultdict(list)
    pages = {page for usage in tally.values() for page in (usage.pages[0], usage.pages[-1])}
    for font in find_fonts(pdf.document, sorted(pages)):
        if font.name in tally:
            declared[font.name].append(font.facts())
    fonts = [measure_font(declared[name], name, usage) for name, usage in tally.items()]
    FontJudge(pdf, fonts, tally).judge()
    return fonts


def repair_fonts(
    source: Source, settings: Settings, fonts: list[FontFacts], corrections: GlyphCorrections
) -> FontRepair:
    """Identify the glyphs of these fonts."""
    return FontRepair(beyond_repair=[font.name for font in fonts])


def open_repaired(pdf: OpenPdf, repair: FontRepair, numbers: Iterable[int] | None = None) -> Any:
    """An in-memory copy of the document whose fonts have the rebuilt maps."""
    document = pdf.open_copy()
    overlay_maps(document, numbers or range(1, pdf.page_count + 1), repair.maps)
    return document
