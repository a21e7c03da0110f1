"""Decides from their likenesses which glyphs may not be the characters that their map claims."""

import unicodedata
from collections import Counter
from collections.abc import Container, Mapping
from functools import cached_property
from statistics import median

from inspector.fonts.likenesses import Likeness, compare_with_claims
from inspector.fonts.look_alikes import look_alike
from inspector.fonts.repair.repertoire import is_cjk, is_other_script, plain, unlikeliness
from inspector.fonts.repair.shapes import Ink
from inspector.fonts.tally import MATHEMATICAL
from inspector.pdf.fonts.drawn_glyphs import DrawnFont, Glyph

PLAIN_LIKENESS = 0.8  # from which a glyph is plainly some character
NEAR_LIKENESS = 0.93  # and from which its face is nearly a reference's, so that a small lead tells
# How far such a character must lead the claim. Digits differ little between faces, and signs a great deal.
DIGIT_LEAD, CJK_LEAD, LETTER_LEAD, SIGN_LEAD = 0.05, 0.1, 0.12, 0.25
FAR_LEAD = 0.35  # no face puts a true claim so far behind
SLIGHT_LEAD = 0.03  # enough where something else already speaks against the claim
# A glyph this like a reference is the same drawing, so that the least lead tells.
SAME_DRAWING, LEAST_LEAD = 0.995, 0.012
# These are so like another character that only the same drawing parts them.
NEAR_TWINS = frozenset("lIO己已巳未末土士日曰人入千干于天夭戊戌戍")
# A glyph that is this like its claim is compared with nothing else, which saves most of the time.
SURELY_ITSELF = 0.88
SURELY_THAT_IDEOGRAPH = 0.94, 0.97  # an everyday one and a rarer one: 大 and 太 differ by a dot
SURELY_IF_IN_WORDS = 0.5  # one that makes known words needs only a rough likeness, as 上 lacks to 下
UNLIKE = 0.3  # no face draws a letter this unlike the references, but for blackletter and script
UNLIKE_IF_ODD = 0.55  # the same for a claim that is unlikely to begin with
WIDE = 0.9  # ems of advance, which few Latin letters have
LETTERS_IN_TEXT_FONT = 6  # different small ones; a font of symbols has the same codes for other things
LIKE_DIGITS = ("o", "O", "l", "I", "i")  # where other digits claim to be letters, only their words can clear these
SYMBOLS = "\u2032", "\u2bff"  # from primes and arrows to mathematical operators and shapes
CJK_MARKS = "\u3003", "\u303f"  # which turn and move in upright lines
HALF_WIDTH = "\uff61", "\uffdc"  # kana that stand where Latin-1 has its signs
AFRICAN_LATIN = "\u0180", "\u024f"  # where the glyph numbers of ligatures land when they are taken for characters


class ClaimTest:
    """The likenesses of some glyphs of one font. `in_words` has the ideographs that make known words in its text."""

    def __init__(
        self, font: DrawnFont, claims: Mapping[Glyph, str], inks: Mapping[Glyph, Ink], in_words: Container[str]
    ) -> None:
        self._claims, self._inks, self._in_words = claims, inks, in_words
        self._is_text = sets_words(font)
        self._is_maths = bool(MATHEMATICAL.search(font.name))
        self._shared = Counter(claim for claim, _ in {(claim, glyph.number) for glyph, claim in claims.items()})
        self.questions = [(inks[glyph], claim, self._enough(plain(claim))) for glyph, claim in claims.items()]

    @cached_property
    def _found(self) -> dict[Glyph, Likeness]:
        return dict(zip(self._claims, compare_with_claims(self.questions), strict=True))

    def refuted(self) -> list[Glyph]:
        """One plain fault, or two glyphs with one claim, makes a small lead count too."""
        claims, found = self._claims, self._found
        if self._is_display_face():
            return []
        plainly = {
            each for each in claims if _is_plainly_other(claims[each], found[each]) and not self._is_excused(each)
        }
        leads = [found[glyph].lead for glyph in plainly if not is_cjk(claims[glyph])]
        is_caught = len(leads) > 1 or any(lead >= FAR_LEAD for lead in leads)
        has_false_digits = sum(found[glyph].rival.isdigit() and not claims[glyph].isdigit() for glyph in plainly) > 1
        shared = self._shared
        return [
            glyph
            for glyph, claim in claims.items()
            if glyph in plainly
            or ((is_caught or (shared[claim] > 1 and not self._is_maths)) and _may_be_other(claim, found[glyph]))
            or (has_false_digits and claim in LIKE_DIGITS)
            or self._is_unlike(glyph)
        ]

    def astray(self, refuted: list[Glyph]) -> list[Glyph]:
        """Those that look like some other character, and not just fanciful. A majority of them makes a map false."""
        found = self._found
        return [
            glyph
            for glyph, claim in self._claims.items()
            if (is_deliberate(claim) and found[glyph].lead >= LETTER_LEAD)
            or (glyph in refuted and (found[glyph].best >= PLAIN_LIKENESS or glyph.advance > WIDE))
        ]

    def is_borne_out(self) -> bool:
        return all(found.own >= max(SURELY_IF_IN_WORDS, found.best - LETTER_LEAD) for found in self._found.values())

    def _is_display_face(self) -> bool:
        """Blackletter or the segments of a clock: most letters are a little like their claims, and no others."""
        letters = [found for glyph, found in self._found.items() if glyph.claim.isascii() and glyph.claim.isalpha()]
        if not self._is_text or not letters:
            return False
        own, best = median(each.anywhere for each in letters), median(max(each.own, each.best) for each in letters)
        return best < PLAIN_LIKENESS and own > UNLIKE and best - own < LETTER_LEAD

    def _enough(self, claim: str) -> float:
        if claim in NEAR_TWINS and (claim not in self._in_words or self._shared[claim] > 1):
            return SAME_DRAWING
        if not is_cjk(claim):
            return SURELY_ITSELF
        return SURELY_IF_IN_WORDS if claim in self._in_words else SURELY_THAT_IDEOGRAPH[unlikeliness(claim) > 0]

    def _is_excused(self, glyph: Glyph) -> bool:
        """Whether an unusual design explains the glyph better than a wrong map does."""
        found = self._found[glyph]
        if is_cjk(glyph.claim):
            return found.best < PLAIN_LIKENESS and plain(glyph.claim) in self._in_words
        # Fonts of symbols borrow the names of letters, so only a text font's own names count.
        return self._is_text and found.lead < FAR_LEAD and glyph.font.face.text_by_name(glyph.number) == glyph.claim

    def _is_unlike(self, glyph: Glyph) -> bool:
        """The glyph is nothing that the references have: an ideograph under a letter's code, or a rare ligature."""
        claim, found = self._claims[glyph], self._found[glyph]
        if not found.has_reference:
            return len(claim) == 1 and is_other_script(claim)
        # Formulas have Fraktur and script under the codes of plain letters, and an ampersand has many forms.
        is_fanciful = plain(claim).isascii() and claim.isalpha() if self._is_maths else claim == "&" and self._is_text
        if (
            is_fanciful
            or CJK_MARKS[0] <= claim <= CJK_MARKS[1]
            or (found.best >= PLAIN_LIKENESS and look_alike(claim, found.rival))
        ):
            return False
        is_odd = (
            (
                claim.isascii()
                and glyph.advance > WIDE
                and (claim not in "mwMW@%" or self._inks[glyph].box[2] < WIDE / 2)
            )
            or (AFRICAN_LATIN[0] <= claim <= AFRICAN_LATIN[1] and not unicodedata.decomposition(claim[0]))
            or is_other_script(claim)
        )
        return found.anywhere < (UNLIKE_IF_ODD if is_odd else UNLIKE)


def is_deliberate(claim: str) -> bool:
    """A letter or symbol beyond the 8-bit codes is seldom claimed by accident, and has few reference designs."""
    is_letter = plain(claim) > "ÿ" and claim.isalpha() and not (is_cjk(claim) or is_other_script(claim))
    return (is_letter and not HALF_WIDTH[0] <= claim <= HALF_WIDTH[1]) or is_symbol(claim)


def is_symbol(claim: str) -> bool:
    """A symbol that no 8-bit text encoding has."""
    return SYMBOLS[0] <= claim <= SYMBOLS[1] and claim not in ("€", "™")


def sets_words(font: DrawnFont) -> bool:
    return sum("a" <= glyph.claim <= "z" for glyph in font.glyphs.values()) >= LETTERS_IN_TEXT_FONT


def is_drawing_of_other(claim: str, own: float, rival: str, best: float) -> bool:
    """Whether a glyph is a reference's very drawing of another letter, digit or ideograph."""
    return (
        best >= SAME_DRAWING
        and best - own >= LEAST_LEAD
        and (plain(claim) + rival).isalnum()
        and not is_deliberate(claim)
        and (not look_alike(claim, rival) or (claim in LIKE_DIGITS and rival in ("0", "1")))
    )


def _is_plainly_other(claim: str, found: Likeness) -> bool:
    if is_drawing_of_other(claim, found.own, found.rival, found.best):
        return True
    if not found.rival or look_alike(claim, found.rival):
        return False
    if is_cjk(claim):
        is_rarer = unlikeliness(plain(claim)) > unlikeliness(found.rival)
        return found.lead >= (SLIGHT_LEAD if is_rarer else DIGIT_LEAD if found.best >= NEAR_LIKENESS else CJK_LEAD)
    if found.best < PLAIN_LIKENESS:
        return False
    if is_deliberate(claim):
        return found.lead >= FAR_LEAD
    pair = plain(claim) + found.rival
    if pair.isdigit():
        return found.lead >= DIGIT_LEAD
    is_clear = (pair.isascii() and pair.isalnum()) or (plain(claim).isascii() and found.best >= NEAR_LIKENESS)
    return found.lead >= (LETTER_LEAD if is_clear else SIGN_LEAD)


def _may_be_other(claim: str, found: Likeness) -> bool:
    lead = found.best - found.own
    if not found.rival or lead < SLIGHT_LEAD or is_cjk(claim) or is_deliberate(claim):
        return False
    may_be_digit = found.rival in ("O", "I") and lead >= SIGN_LEAD
    return may_be_digit or not look_alike(claim, found.rival, among_letters=False)
