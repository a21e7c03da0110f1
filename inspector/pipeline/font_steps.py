"""The steps that judge a PDF's fonts and repair them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from inspector.fonts.flags import ALTERNATIVES, flag_glyphs, settle_flags
from inspector.fonts.health import judge_health
from inspector.fonts.tally import FontTally, measure_font, merge_tallies, tally_fonts
from inspector.model.errors import InspectorError
from inspector.model.fonts import DoubtfulGlyph, FontFacts, FontRepair, GlyphCorrections, MisreadGlyph
from inspector.model.messages import Message
from inspector.model.page import Page
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pdf.fonts.drawn_glyphs import GlyphInventory
from inspector.pdf.fonts.faces import to_png
from inspector.pdf.fonts.font_objects import find_fonts, overlay_maps, to_unicode_cmap
from inspector.pdf.fonts.text_runs import PageText
from inspector.pdf.open import OpenPdf, open_pdf

if TYPE_CHECKING:
    from inspector.fonts.repair.specimens import Specimen

PICTURE_EM, PICTURE_MARGIN = 128, 16  # pixels


def survey_fonts(pdf: OpenPdf, pages: list[Page], texts: Mapping[int, PageText]) -> FontTally:
    """What each font draws on these pages, and which of its glyphs are not what they claim."""
    tally = tally_fonts(pages)
    flag_glyphs(pdf, pages, tally, texts)
    return tally


def judge_fonts(source: Source, settings: Settings, tallies: list[FontTally]) -> list[FontFacts]:
    pdf, tally = open_pdf(source, settings.limits), merge_tallies(tallies)
    declared = defaultdict(list)
    pages = {page for usage in tally.values() for page in (usage.pages[0], usage.pages[-1])}
    for font in find_fonts(pdf.document, sorted(pages)):
        if font.name in tally:
            declared[font.name].append(font.facts())
    fonts = [measure_font(declared[name], name, usage) for name, usage in tally.items()]
    judge_health(pdf, fonts, tally)
    settle_flags(pdf, fonts, tally, settings.ocr.models)
    return fonts


def repair_fonts(
    source: Source, settings: Settings, fonts: list[FontFacts], corrections: GlyphCorrections
) -> FontRepair:
    """Identify the glyphs of these fonts. A claim that the shapes bear out is kept, so a sound font is unharmed."""
    from inspector.fonts.repair.identify_glyphs import identify

    pages = {page for font in fonts for page in (font.garbled_pages if font.needs_repair else font.pages)}
    inventory = GlyphInventory(open_pdf(source, settings.limits), {font.name for font in fonts}, pages)
    found = identify(inventory, corrections, settings.ocr.models)
    maps = {}
    for font in inventory.fonts:
        texts = {glyph: found.texts.get(glyph, glyph.claim) for glyph in font.glyphs.values()}
        if changes := {glyph: text for glyph, text in texts.items() if text != glyph.claim}:
            maps[font.key] = to_unicode_cmap(font.by_code(changes))
    return FontRepair(
        maps,
        doubtful=[_doubt(each) for each in found.doubtful],
        unread_pages=sorted({page for glyph in found.lost for page in glyph.pages}),
        substitute_pages=sorted({page for glyph in found.lost if not glyph.font.is_embedded for page in glyph.pages}),
        language=found.language,
    )


def open_repaired(pdf: OpenPdf, repair: FontRepair, numbers: Iterable[int]) -> Any:
    """An in-memory copy of the document, in which the fonts of these pages have the rebuilt maps."""
    document = pdf.open_copy()
    overlay_maps(document, numbers, repair.maps)
    return document


def draw_glyph(source: Source, settings: Settings, glyph: DoubtfulGlyph) -> bytes:
    """A PNG, for a person to say what it is."""
    pdf = open_pdf(source, settings.limits)
    names = {font.name for font in find_fonts(pdf.document, [glyph.page]) if font.key == glyph.font}
    for font in GlyphInventory(pdf, names, [glyph.page]).fonts:
        if font.key == glyph.font:
            return to_png(font.face.draw(glyph.code, PICTURE_EM), PICTURE_MARGIN)
    raise InspectorError(
        Message.of("font-not-drawn", "page {page} draws nothing in the font {font}", page=glyph.page, font=glyph.font)
    )


def _doubt(specimen: "Specimen") -> MisreadGlyph:
    first = min(specimen.glyphs, key=lambda glyph: glyph.pages[0])
    others = [text for text in specimen.ranking if text != specimen.text][:ALTERNATIVES]
    pages = sorted({page for glyph in specimen.glyphs for page in glyph.pages})
    found = first.font.key, first.cid, first.number, first.claim, specimen.text, specimen.count, pages
    return MisreadGlyph(*found, is_doubtful=True, alternatives=others)
