"""Carries what screening finds on each part of a file through to the facts about its fonts."""

from collections import Counter
from collections.abc import Iterator, Mapping

from inspector.fonts.tally import MATHEMATICAL, MEANINGLESS, FontTally
from inspector.model.fonts import FontFacts, FontHealth, MisreadGlyph
from inspector.model.page import UNMAPPED, Page
from inspector.pdf.fonts.drawn_glyphs import DrawnFont, GlyphInventory
from inspector.pdf.fonts.text_runs import PageText
from inspector.pdf.open import OpenPdf
from inspector.text.fluency import ideographs_in_words
from inspector.text.ligatures import TEX_CODES
from inspector.text.symbol_fonts import symbol_table

ALTERNATIVES = 4
# A wrong character for one of these changes no meaning: they are bullets, rules and other ornaments.
ORNAMENTS = "•·●○◦▪■□◆◇♦❖★☆✦➢➤▶►▲▼☞✉☎✆❑—_─"
TICKS = "✓✔✗✘☐☑☒"
FEWEST_FALSE_SIGNS = 3  # in a font; a stray one or two are reported and mended, but leave the text fit for use


def flag_glyphs(pdf: OpenPdf, pages: list[Page], tally: FontTally, recorded: Mapping[int, PageText]) -> None:
    """Screen every glyph that these pages draw. Sets the tally's `flagged`, `false_pages` and `em`."""
    names = {name for name, usage in tally.items() if usage.is_visible}
    numbers = {number for name in names for number in tally[name].pages}
    inventory = GlyphInventory(
        pdf, names, numbers, with_runs=False, is_wanted=lambda font: _may_misread(font, tally), recorded=recorded
    )
    if not (fonts := inventory.fonts):
        return
    from inspector.fonts.screening import screen_fonts

    by_number = {page.number: page for page in pages}
    in_words = ideographs_in_words("".join([line.text for page in pages for line in page.lines]))
    for font, found in zip(fonts, screen_fonts(fonts, in_words), strict=True):
        usage = tally[font.name]
        usage.em = min(usage.em, font.em)
        if found.is_false:
            usage.false_pages += {page for glyph in font.glyphs.values() for page in glyph.pages}
            continue
        texts = dict.fromkeys(found.suspects, "") | found.known
        flags = []
        for code, glyph in font.by_code({glyph: glyph for glyph in texts}).items():
            flag = MisreadGlyph(font.key, code, glyph.number, glyph.claim, texts[glyph], glyph.count, glyph.pages)
            flag.changes_meaning = glyph in found.contradicted and flag.text not in ORNAMENTS
            usage.flagged[font.key, code] = flag
            flags.append(flag)
        _mend_in_place(font, flags, by_number)


def _may_misread(font: DrawnFont, tally: FontTally) -> bool:
    """Whether screening could find anything. A substitute's shapes prove nothing."""
    return font.is_embedded or font.is_mapped_substitute or bool(symbol_table(font.title) or tally[font.name].unmapped)


def _mend_in_place(font: DrawnFont, flags: list[MisreadGlyph], pages: dict[int, Page]) -> None:
    """Put bullets and ticks right in the spans, which spares their pages a second reading. Sets `is_mended`.

    That needs a private-use code that no other glyph has. Reading has restored TeX's ligatures already.
    """
    claims = Counter(glyph.claim for glyph in font.glyphs.values())
    for flag in flags:
        if flag.claim == UNMAPPED or not MEANINGLESS.fullmatch(flag.claim) or claims[flag.claim] > 1:
            continue
        lines = [line for page in flag.pages for line in pages[page].lines if flag.claim in line.text]
        spans = [span for line in lines for span in line.spans if span.font == font.name and flag.claim in span.text]
        if not spans:
            flag.is_mended = flag.text == flag.claim.translate(TEX_CODES)
        elif flag.text in (*ORNAMENTS, *TICKS) and flag.claim > "ÿ":
            for span in spans:
                span.text = span.text.replace(flag.claim, flag.text)
            for line in lines:
                line.text = "".join([span.text for span in line.spans])
            flag.is_mended = True


def settle_flags(pdf: OpenPdf, fonts: list[FontFacts], tally: FontTally, models: str) -> None:
    """Identify the flagged glyphs of the fonts that are sound so far. Sets their `misread`, and maybe their health."""
    for font in fonts:
        if font.needs_repair:
            flagged = {page for flag in _flags([font], tally) for page in flag.pages}
            font.garbled_pages = sorted(flagged.union(font.garbled_pages))
    fonts = [font for font in fonts if not font.needs_repair]
    if suspects := [flag for flag in _flags(fonts, tally) if not flag.text]:
        _identify(pdf, suspects, set(tally), models)
    for font in fonts:
        font.misread = [flag for flag in _flags([font], tally) if flag.text != flag.claim or flag.is_doubtful]
        for glyph in font.misread if MATHEMATICAL.search(font.name) else ():
            glyph.changes_meaning = False  # no text layer gives formulas, so they do not decide the verdict
        false = [glyph for glyph in font.misread if glyph.changes_meaning]
        if any(glyph.text.isalnum() for glyph in false) or sum(glyph.count for glyph in false) >= FEWEST_FALSE_SIGNS:
            font.health, font.level = FontHealth.FALSE_MAP, 3
            font.garbled_pages = sorted({page for glyph in false for page in glyph.pages})


def _flags(fonts: list[FontFacts], tally: FontTally) -> Iterator[MisreadGlyph]:
    return (flag for font in fonts for flag in tally[font.name].flagged.values())


def _identify(pdf: OpenPdf, suspects: list[MisreadGlyph], names: set[str], models: str) -> None:
    from inspector.fonts.repair.read_suspects import has_claim, read_suspects

    pages: set[int] = set()
    for flag in sorted(suspects, key=lambda flag: len(flag.pages)):
        if pages.isdisjoint(flag.pages):
            pages.add(flag.pages[0])
    inventory = GlyphInventory(pdf, names, pages)
    drawn = {(font.key, glyph.number, glyph.claim): glyph for font in inventory.fonts for glyph in font.glyphs.values()}
    glyphs = [drawn.get((flag.font, flag.number, flag.claim)) for flag in suspects]
    readings = read_suspects(inventory, set(filter(None, glyphs)), models)
    for flag, glyph in zip(suspects, glyphs, strict=True):
        if not glyph or not (reading := readings.get(glyph)):
            flag.text = flag.claim
            continue
        flag.text, flag.is_doubtful, flag.shape = reading.text, reading.is_doubtful, reading.shape
        flag.alternatives = [text for text in reading.ranking if text != flag.text][: ALTERNATIVES * flag.is_doubtful]
        flag.changes_meaning = has_claim(glyph) and flag.text not in (flag.claim, UNMAPPED, *ORNAMENTS)
