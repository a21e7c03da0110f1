"""Adds to a plan the text that was recovered: the fonts' maps, and the layers of the pages that OCR read."""

from functools import partial

from msgspec.structs import replace

from inspector.diagnosis.page_facts import split_layer
from inspector.mend.plan import Plan, page_list
from inspector.model.diagnosis import PageKind
from inspector.model.fonts import FontFacts, FontHealth, GlyphCorrections
from inspector.model.messages import Message
from inspector.model.page import Page, Route
from inspector.model.repair import RADICAL, Word
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pdf.open import open_pdf
from inspector.pdf.render import render
from inspector.pipeline.recovery import Recovery
from inspector.pipeline.runner import Parcel, Runner
from inspector.pipeline.survey import Survey, read_visible

# Enough to see the gaps between the words of small print.
GAP_PPI = 200
# The pages whose invisible text is an OCR layer of the whole page.
LAYERED = (PageKind.POOR_LAYER, PageKind.SCAN_WITH_LAYER, PageKind.SCAN, PageKind.OUTLINED)


def with_maps(plan: Plan, survey: Survey, recovery: Recovery, glyphs: GlyphCorrections, runner: Runner) -> Plan:
    """Bullets and signs that copy wrongly are mended in any copy, but call for none."""
    changes, maps = [], recovery.fonts.maps
    if maps:
        template = "rebuilt the fonts' ToUnicode maps ({count} in all)"
        changes.append(Message.of("mended-maps", template, count=len(maps)))
    if has_radicals := runner.run(_has_radicals, [part.text.pages for part in survey.parts if part.text]):
        changes.append(Message.of("mended-radicals", "mapped to ideographs the glyphs that claimed to be radicals"))
    is_needed = plan.is_needed or has_radicals or bool(maps and (glyphs or any(map(_spoils_words, survey.fonts))))
    return replace(plan, maps=maps, has_radicals=has_radicals, changes=changes + plan.changes, is_needed=is_needed)


def with_layers(plan: Plan, survey: Survey, recovery: Recovery, runner: Runner) -> Plan:
    changes, facts = [], survey.diagnosis.pages
    read = [
        page
        for number, page in sorted(recovery.pages.items())
        if facts[number - 1].route is not Route.REPAIR
        or facts[number - 1].text_pictures
        or number in recovery.fonts.unread_pages
    ]
    found = runner.map(partial(_words, survey.source, survey.settings), read, "placing words") if read else []
    layers = {number: words for number, words in found if words}
    old = [n for n in layers if facts[n - 1].invisible_characters and facts[n - 1].kind in LAYERED]
    if new := [number for number in layers if number not in old]:
        changes.append(Message.of("added-layer", "added a text layer (pages: {pages})", pages=page_list(new)))
    if old:
        changes.append(Message.of("replaced-layer", "replaced the text layer (pages: {pages})", pages=page_list(old)))
    is_needed = plan.is_needed or bool(changes)
    return replace(plan, layers=layers, old_layers=old, changes=changes + plan.changes, is_needed=is_needed)


def _spoils_words(font: FontFacts) -> bool:
    """Whether a search or a copy goes wrong in it: at a ligature that has no meaning, or at a false digit."""
    return font.health is not FontHealth.SOUND or any(
        glyph.changes_meaning or (len(glyph.text) > 1 and glyph.text.isalpha()) for glyph in font.misread
    )


def _has_radicals(parts: list[Parcel[list[Page]]]) -> bool:
    return any(RADICAL.search(line.text) for part in parts for page in part.open() for line in page.lines)


def _words(source: Source, settings: Settings, parcel: Parcel[Page]) -> tuple[int, list[Word]]:
    if (page := parcel.open()).route is not Route.OCR:
        return page.number, []
    from inspector.mend.words import place_words

    pdf = open_pdf(source, settings.limits)
    (own,), _ = read_visible(pdf, pdf.document, [page.number], for_text=False)
    raster = render(pdf.document, page.number, GAP_PPI)
    return page.number, place_words(page, raster, split_layer(own, settings.thresholds)[0])
