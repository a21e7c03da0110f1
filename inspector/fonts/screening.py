"""Goes through every glyph that a font draws: reads those whose names or codes tell, and flags those in doubt."""

from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from inspector.fonts.false_claims import ClaimTest, is_symbol, sets_words
from inspector.fonts.glyph_names import likely_meaning, private_meaning, tex_meaning
from inspector.fonts.likenesses import compare_with_claims
from inspector.fonts.look_alikes import look_alike
from inspector.fonts.repair.em_size import draw_inks
from inspector.fonts.repair.large_signs import is_large, read_large_sign
from inspector.fonts.repair.repertoire import is_other_script
from inspector.fonts.repair.shapes import Ink, is_barcode
from inspector.fonts.sister_signs import SISTERS, read_sister_sign
from inspector.fonts.tally import MATHEMATICAL, MEANINGLESS
from inspector.model.page import UNMAPPED
from inspector.pdf.fonts.drawn_glyphs import DrawnFont, Glyph
from inspector.text.ligatures import TEX_CODES
from inspector.text.symbol_fonts import symbol_table

FEWEST_OF_A_SCRIPT = 3  # claims in one font; a stray one is a glyph's number taken for a character
SAMPLE = 48  # of the commonest glyphs, which tell whether the whole map is false
FEWEST_IN_FALSE_MAP = 12  # fewer are as quickly identified one by one
CODE_PAGES = "cp1251", "cp1253"
MOST_LARGE_SIGNS = 128  # TeX's extension font has no more; a font with more is just drawn large
ZERO_WIDTH_SPACE = "\u200b"


class Screening(NamedTuple):
    known: dict[Glyph, str]  # what some glyphs are for certain, in place of their claims
    suspects: list[Glyph]  # those that have no meaning, or do not look like it
    contradicted: list[Glyph]  # those of the known ones that claim to be other letters, as Symbol's μ claims m
    is_false: bool = False  # most of the font is suspect, so no more of it was tested


def screen_fonts(fonts: Sequence[DrawnFont], in_words: Container[str] = ()) -> list[Screening]:
    """`in_words` has the ideographs that make known words in the text as it stands."""
    screeners = [_Screener(font, in_words) for font in fonts]
    # In one batch, since each search reads all the references, however few glyphs it is for.
    compare_with_claims([question for each in screeners for question in each.sample_test.questions])
    return [each.finish() for each in screeners]


class _Screener:
    """Reads what a font's names, codes and large signs tell. `finish` tests the other glyphs by their shapes."""

    def __init__(self, font: DrawnFont, in_words: Container[str]) -> None:
        self._font, self._in_words = font, in_words
        self._known = known = {glyph: text for glyph in font.glyphs.values() if (text := _certain_meaning(glyph))}
        self._glyphs = glyphs = [glyph for glyph in font.commonest if glyph not in known]
        self._likely = likely = _likely_meanings(font, glyphs)
        self._inks = inks = draw_inks(font, glyphs) if font.is_embedded else {}  # a substitute's shapes prove nothing
        self._is_barcode = is_barcode([*inks.values()][:SAMPLE])  # its map gives the data that the bars stand for
        drawn = () if self._is_barcode else inks
        claims = {glyph: likely.get(glyph, glyph.claim) for glyph in drawn if not _is_missing(glyph)}
        known |= {
            each: _without_shape(each) for each in glyphs if each not in claims and MEANINGLESS.search(each.claim)
        }
        large = [glyph for glyph in claims if is_large(inks[glyph])][:MOST_LARGE_SIGNS]
        signs = {glyph: sign for glyph in large if (sign := read_large_sign(inks[glyph], claims[glyph]))}
        sisters = {glyph: read_sister_sign(inks[glyph], text) for glyph, text in claims.items() if text in SISTERS}
        self._mistaken = {glyph: sign for glyph, sign in sisters.items() if sign != claims[glyph]}
        signs |= self._mistaken
        known |= {glyph: sign for glyph, sign in signs.items() if sign != glyph.claim}
        self._claims = claims = {glyph: claim for glyph, claim in claims.items() if glyph not in signs}
        self._suspects = {glyph for glyph, claim in claims.items() if MEANINGLESS.search(claim) or claim.isspace()}
        self._tested = _testable(font, {glyph: claim for glyph, claim in claims.items() if glyph not in self._suspects})
        sample = {glyph: self._tested[glyph] for glyph in glyphs[:SAMPLE] if glyph in self._tested}
        self.sample_test = ClaimTest(font, sample, inks, in_words)

    def finish(self) -> Screening:
        font, known, likely, inks, tested = self._font, self._known, self._likely, self._inks, self._tested
        if self._is_barcode:
            return Screening({}, [], [])
        if not font.is_embedded:
            named = _named_otherwise(font, [glyph for glyph in self._glyphs if glyph not in likely])
            return Screening(known | likely | named, [], [*_lettered(likely), *named])
        refuted, sampled = self.sample_test.refuted(), len(self.sample_test.questions)
        if len(self.sample_test.astray(refuted)) >= max(FEWEST_IN_FALSE_MAP, sampled // 2 + 1):
            return Screening(known, refuted, [], is_false=True)
        if len(tested) > sampled:
            refuted = ClaimTest(font, tested, inks, self._in_words).refuted()
        if 2 * len(refuted) > len(tested):  # a small font of signs, whose other codes mean no more than these
            refuted += [glyph for glyph, claim in tested.items() if claim.isascii() and glyph not in likely]
            known |= {glyph: " " for glyph in self._glyphs if glyph not in inks and "!" <= glyph.claim <= "~"}
        likely |= _in_other_code_page(font, refuted, inks)
        claims = self._claims
        suspects = self._suspects | {glyph for glyph in refuted if likely.get(glyph, claims[glyph]) == claims[glyph]}
        likely = {glyph: text for glyph, text in likely.items() if glyph in claims and glyph not in suspects}
        contradicted = [*_lettered(likely), *self._mistaken]
        return Screening(known | likely, [glyph for glyph in self._glyphs if glyph in suspects], contradicted)


def sets_other_script(font: DrawnFont) -> bool:
    """Arabic and Indic letters change with their neighbours, and the references have only one form of each."""
    claims = sum(is_other_script(glyph.claim) for glyph in font.glyphs.values())
    return claims >= FEWEST_OF_A_SCRIPT and not MATHEMATICAL.search(font.name)


def _certain_meaning(glyph: Glyph) -> str:
    has_names = glyph.font.subtype != "Type0"
    text = (has_names and tex_meaning(glyph)) or (glyph.claim >= "\ue000" and private_meaning(glyph))
    return text if text and text != glyph.claim else ""


def _likely_meanings(font: DrawnFont, glyphs: list[Glyph]) -> dict[Glyph, str]:
    doubted = glyphs if symbol_table(font.title) else [glyph for glyph in glyphs if MEANINGLESS.search(glyph.claim)]
    likely = {glyph: text for glyph in doubted if (text := likely_meaning(glyph)) and text != glyph.claim}
    if sets_words(font):
        likely = {glyph: TEX_CODES[code] for glyph in glyphs if (code := ord(glyph.claim[0])) in TEX_CODES} | likely
    return {glyph: text for glyph, text in likely.items() if not MEANINGLESS.search(text)}


def _named_otherwise(font: DrawnFont, glyphs: list[Glyph]) -> dict[Glyph, str]:
    """Every reader picks a substitute's glyphs by their names. Beyond ASCII, the real font may have had others."""
    shown = {glyph: font.face.text_by_name(glyph.number) for glyph in glyphs if font.is_mapped_substitute}
    other = {
        glyph: text
        for glyph, text in shown.items()
        if "!" <= text <= "~" and glyph.claim.isascii() and not look_alike(glyph.claim, text, among_letters=False)
    }
    # A font that was stripped from the file shows rubbish, and its map is all that is left. Its language will tell.
    letters = [glyph for glyph in shown if glyph.claim.isalpha()]
    return {} if 2 * sum(glyph in other for glyph in letters) > len(letters) else other


def _testable(font: DrawnFont, claims: Mapping[Glyph, str]) -> dict[Glyph, str]:
    """Without the claims that our references could wrong: other scripts, and the symbols that TeX's fonts name."""
    is_foreign, is_maths = sets_other_script(font), MATHEMATICAL.search(font.name)
    return {
        glyph: claim
        for glyph, claim in claims.items()
        if not (is_foreign and is_other_script(claim)) and not (is_maths and is_symbol(glyph.claim))
    }


def _in_other_code_page(font: DrawnFont, refuted: list[Glyph], inks: Mapping[Glyph, Ink]) -> dict[Glyph, str]:
    """Old Cyrillic and Greek fonts, and TeX's, keep their letters where Latin-1 has its accented ones."""
    accented = [
        glyph for glyph in font.glyphs.values() if glyph in inks and len(glyph.claim) == 1 and "À" <= glyph.claim <= "ÿ"
    ]
    for code_page in CODE_PAGES if len({*accented} & {*refuted}) > max(1, len(accented) / 2) else ():
        texts = {glyph: glyph.claim.encode("latin-1").decode(code_page, "replace") for glyph in accented}
        if ClaimTest(font, texts, inks, ()).is_borne_out():
            return texts
    return {}


def _lettered(meanings: Mapping[Glyph, str]) -> list[Glyph]:
    return [glyph for glyph, text in meanings.items() if glyph.claim.isalnum() and text.isalnum()]


def _is_missing(glyph: Glyph) -> bool:
    """The first glyph of a font program is the box that stands for whatever the font lacks."""
    return not glyph.number and glyph.font.subtype != "Type3"


def _without_shape(glyph: Glyph) -> str:
    """The text of an unmapped glyph that the font does not draw."""
    if glyph.claim < " " or (glyph.font.is_embedded and glyph.number):
        return " " if glyph.advance else ZERO_WIDTH_SPACE
    return UNMAPPED
