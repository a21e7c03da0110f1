"""Compares every drawn glyph with the character that its map claims, and flags those that need a closer look."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from inspector.fonts.glyph_names import likely_meaning, private_meaning, tex_meaning
from inspector.fonts.likenesses import Likeness, compare_with_claims
from inspector.fonts.look_alikes import look_alike
from inspector.fonts.repair.em_size import draw_inks
from inspector.fonts.repair.large_signs import read_large_sign
from inspector.fonts.repair.repertoire import is_cjk, is_other_script, plain, unlikeliness
from inspector.fonts.repair.shapes import Ink
from inspector.fonts.tally import MATHEMATICAL, MEANINGLESS
from inspector.model.page import UNMAPPED
from inspector.pdf.fonts.drawn_glyphs import DrawnFont, Glyph
from inspector.text.fluency import common_pairs
from inspector.text.ligatures import TEX_CODES
from inspector.text.symbol_fonts import symbol_table

PLAIN_LIKENESS = 0.8  # from which a glyph is plainly some character
NEAR_LIKENESS = 0.93  # and from which its face is nearly a reference's, so that a small lead tells
# How far such a character must lead the claim. Digits differ little between faces, and signs a great deal.
DIGIT_LEAD, LETTER_LEAD, SIGN_LEAD, CJK_LEAD = 0.05, 0.12, 0.25, 0.1
NEAR_CJK_LIKENESS = 0.88
IN_WORDS, MOST_PLACES = 0.25, 40  # the share of its first places in which a true ideograph makes a known word
FAR_LEAD = 0.35  # no face puts a true claim so far behind
SLIGHT_LEAD = 0.03  # enough where something else already speaks against the claim
UNLIKE = 0.3  # no face draws a letter this unlike the references, but for blackletter and script
UNLIKE_IF_ODD = 0.55  # the same for a claim that is unlikely to begin with
WIDE = 0.9  # ems of advance
LETTERS_IN_TEXT_FONT = 6  # different small ones; a font of symbols has the same codes for other things
FEWEST_OF_A_SCRIPT = 3  # claims in one font; a stray one is a glyph's number taken for a character
SAMPLE = 48  # of the commonest glyphs, which tell whether the whole map is false
FEWEST_IN_FALSE_MAP = 12
SYMBOLS = "\u2032", "\u2bff"  # from primes and arrows to mathematical operators and shapes
HALF_WIDTH = "\uff61", "\uffdc"  # kana that stand where Latin-1 has its signs
ZERO_WIDTH_SPACE = "\u200b"


class Screening(NamedTuple):
    known: dict[Glyph, str]  # what some glyphs are for certain, in place of their claims
    suspects: list[Glyph]  # those that have no meaning, or do not look like it
    contradicted: list[Glyph]  # those of the known ones that claim to be letters, as Symbol's μ claims m
    is_false: bool = False  # most of the font is suspect, so no more of it was tested


def screen_font(font: DrawnFont, text: str = "") -> Screening:
    """`text` is what the pages say as they stand, in any font."""
    glyphs = font.commonest
    known = {glyph: meaning for glyph in glyphs if (meaning := _certain_meaning(glyph))}
    glyphs = [glyph for glyph in glyphs if glyph not in known]
    likely = _likely_meanings(font, glyphs)
    if not font.is_embedded:  # a substitute's shapes prove nothing
        unmapped = [glyph for glyph in glyphs if MEANINGLESS.search(glyph.claim)]
        return Screening(known | {glyph: _without_shape(glyph) for glyph in unmapped} | likely, [], _lettered(likely))
    inks = draw_inks(font, glyphs)
    for glyph in glyphs:
        if MEANINGLESS.search(glyph.claim) and (glyph not in inks or _is_missing(glyph)):
            known[glyph] = _without_shape(glyph)
    claims = {glyph: likely.get(glyph, glyph.claim) for glyph in inks if not _is_missing(glyph)}
    signs = {glyph: sign for glyph, claim in claims.items() if (sign := read_large_sign(inks[glyph], claim))}
    known |= {glyph: sign for glyph, sign in signs.items() if sign != glyph.claim}
    claims = {glyph: claim for glyph, claim in claims.items() if glyph not in signs}
    unmapped = [glyph for glyph, claim in claims.items() if MEANINGLESS.search(claim) or claim.isspace()]
    is_foreign = sets_other_script(font)
    tested = {glyph: claim for glyph, claim in claims.items() if not (is_foreign and is_other_script(claim))}
    # TeX's fonts of symbols are mapped from their glyphs' names, and their designs are their own.
    trusted = [glyph for glyph in tested if _is_symbol(glyph.claim)] if MATHEMATICAL.search(font.name) else []
    for glyph in unmapped + trusted:
        del tested[glyph]
    sample = {glyph: tested[glyph] for glyph in glyphs[:SAMPLE] if glyph in tested}
    refuted = _refuted(font, sample, inks, text)
    astray = {*refuted, *_astray(sample, inks)}
    if len(astray) >= FEWEST_IN_FALSE_MAP and 2 * len(astray) > len(sample):
        return Screening(known, refuted, [], is_false=True)
    if len(tested) > len(sample):
        refuted = _refuted(font, tested, inks, text)
    suspects = {*unmapped, *refuted}
    likely = {glyph: meaning for glyph, meaning in likely.items() if glyph in claims and glyph not in suspects}
    return Screening(known | likely, [glyph for glyph in glyphs if glyph in suspects], _lettered(likely))


def _lettered(meanings: dict[Glyph, str]) -> list[Glyph]:
    return [glyph for glyph, meaning in meanings.items() if glyph.claim.isalnum() and meaning.isalnum()]


def _certain_meaning(glyph: Glyph) -> str:
    has_names = glyph.font.subtype != "Type0"
    text = (has_names and tex_meaning(glyph)) or (glyph.claim >= "\ue000" and private_meaning(glyph))
    return text if text and text != glyph.claim else ""


def _likely_meanings(font: DrawnFont, glyphs: list[Glyph]) -> dict[Glyph, str]:
    doubted = glyphs if symbol_table(font.title) else [glyph for glyph in glyphs if MEANINGLESS.search(glyph.claim)]
    likely = {glyph: text for glyph in doubted if (text := likely_meaning(glyph)) and text != glyph.claim}
    if _sets_words(font):
        likely = {glyph: TEX_CODES[code] for glyph in glyphs if (code := ord(glyph.claim[0])) in TEX_CODES} | likely
    return {glyph: text for glyph, text in likely.items() if not MEANINGLESS.search(text)}


def _is_missing(glyph: Glyph) -> bool:
    """The first glyph of a font program is the box that stands for whatever the font lacks."""
    return not glyph.number and glyph.font.subtype != "Type3"


def _without_shape(glyph: Glyph) -> str:
    """The text of an unmapped glyph that the font does not draw."""
    if glyph.claim < " " or (glyph.font.is_embedded and glyph.number):
        return " " if glyph.advance else ZERO_WIDTH_SPACE
    return UNMAPPED


def sets_other_script(font: DrawnFont) -> bool:
    """Arabic and Indic letters change with their neighbours, and the references have only one form of each."""
    claims = sum(is_other_script(glyph.claim) for glyph in font.glyphs.values())
    return claims >= FEWEST_OF_A_SCRIPT and not MATHEMATICAL.search(font.name)


def _makes_words(character: str, text: str) -> bool:
    """Whether a Chinese or Japanese character often stands in a known word, as a wrong one seldom does."""
    places = [found.start() for found in islice(re.finditer(re.escape(character), text), MOST_PLACES)]
    known = common_pairs()
    in_words = sum(text[place - 1 : place + 1] in known or text[place : place + 2] in known for place in places)
    return in_words > IN_WORDS * len(places)


def _refuted(font: DrawnFont, claims: Mapping[Glyph, str], inks: Mapping[Glyph, Ink], text: str) -> list[Glyph]:
    found = dict(zip(claims, compare_with_claims([(inks[glyph], claims[glyph]) for glyph in claims]), strict=True))
    plainly = {glyph for glyph, claim in claims.items() if _is_plainly_other(claim, found[glyph])}
    plainly -= {glyph for glyph in plainly if _is_vouched_for(glyph, found[glyph], text)}
    leads = [found[glyph].best - found[glyph].anywhere for glyph in plainly if not is_cjk(claims[glyph])]
    is_caught = len(leads) > 1 or any(lead >= FAR_LEAD for lead in leads)
    shared = Counter(claim for claim, _ in {(claim, glyph.number) for glyph, claim in claims.items()})
    has_alphabets = bool(MATHEMATICAL.search(font.name))  # such as Fraktur, under the codes of plain letters
    return [
        glyph
        for glyph, claim in claims.items()
        if glyph in plainly
        or ((is_caught or (shared[claim] > 1 and not has_alphabets)) and _may_be_other(claim, found[glyph]))
        or (
            not (has_alphabets and plain(claim).isascii() and claim.isalpha())
            and _is_unlike(glyph, claim, found[glyph])
        )
    ]


def _astray(claims: Mapping[Glyph, str], inks: Mapping[Glyph, Ink]) -> list[Glyph]:
    """Greek and Cyrillic letters that are more like some other. One such says little, and a majority says a lot."""
    glyphs = [glyph for glyph, claim in claims.items() if is_deliberate(claim)]
    found = compare_with_claims([(inks[glyph], claims[glyph]) for glyph in glyphs])
    return [glyph for glyph, each in zip(glyphs, found, strict=True) if each.best - each.anywhere >= LETTER_LEAD]


def _is_plainly_other(claim: str, found: Likeness) -> bool:
    lead = found.best - found.anywhere
    if not found.rival or look_alike(claim, found.rival):
        return False
    if is_cjk(claim):
        return lead >= (SLIGHT_LEAD if unlikeliness(claim) > unlikeliness(found.rival) else CJK_LEAD)
    if found.best < PLAIN_LIKENESS:
        return False
    if is_deliberate(claim):
        return lead >= FAR_LEAD
    pair = plain(claim) + found.rival
    if pair.isdigit():
        return lead >= DIGIT_LEAD
    is_clear = (pair.isascii() and pair.isalnum()) or (plain(claim).isascii() and found.best >= NEAR_LIKENESS)
    return lead >= (LETTER_LEAD if is_clear else SIGN_LEAD)


def _is_vouched_for(glyph: Glyph, found: Likeness, text: str) -> bool:
    """Whether an unusual design explains the glyph better than a wrong map does."""
    if is_cjk(glyph.claim):
        return found.best < NEAR_CJK_LIKENESS and _makes_words(plain(glyph.claim), text)
    font = glyph.font
    if found.best - found.anywhere >= FAR_LEAD or len(glyph.claim) > 1 or not _sets_words(font):
        return False
    # Fonts of symbols borrow the names of letters, so only a text font's own names count.
    return font.face.text_by_name(glyph.number) == glyph.claim


def is_deliberate(claim: str) -> bool:
    """A letter or symbol beyond the 8-bit codes is seldom claimed by accident, and has few reference designs."""
    is_letter = plain(claim) > "ÿ" and claim.isalpha() and not (is_cjk(claim) or is_other_script(claim))
    return (is_letter and not HALF_WIDTH[0] <= claim <= HALF_WIDTH[1]) or _is_symbol(claim)


def _is_symbol(claim: str) -> bool:
    return SYMBOLS[0] <= claim <= SYMBOLS[1] and claim not in ("€", "™")


def _sets_words(font: DrawnFont) -> bool:
    return sum("a" <= glyph.claim <= "z" for glyph in font.glyphs.values()) >= LETTERS_IN_TEXT_FONT


def _may_be_other(claim: str, found: Likeness) -> bool:
    if found.rival in ("O", "I") and found.best - found.own >= SIGN_LEAD:
        return True  # it may be 0 or 1
    is_ahead = found.rival and found.best - found.own >= SLIGHT_LEAD
    return (
        bool(is_ahead)
        and not is_cjk(claim)
        and not is_deliberate(claim)
        and not look_alike(claim, found.rival, among_letters=False)
    )


def _is_unlike(glyph: Glyph, claim: str, found: Likeness) -> bool:
    """The glyph is nothing that the references have: an ideograph under a letter's code, or a rare ligature."""
    if not found.has_reference:
        return len(claim) == 1 and is_other_script(claim)
    if claim == "&" or (found.best >= PLAIN_LIKENESS and look_alike(claim, found.rival)):  # & has many forms
        return False
    is_odd = (claim.isascii() and glyph.advance > WIDE and claim not in "mwMW@%") or (
        "\u0180" <= claim < "\u0250" and not unicodedata.decomposition(claim[0])
    )
    is_odd |= is_other_script(claim)
    return found.anywhere < (UNLIKE_IF_ODD if is_odd else UNLIKE)
