"""Identifies the few glyphs that screening flagged in fonts that are otherwise sound."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple
from zlib import crc32

from inspector.fonts.false_claims import (
    FAR_LEAD,
    NEAR_LIKENESS,
    PLAIN_LIKENESS,
    UNLIKE,
    UNLIKE_IF_ODD,
    is_deliberate,
    is_drawing_of_other,
)
from inspector.fonts.look_alikes import look_alike
from inspector.fonts.repair.em_size import draw_inks
from inspector.fonts.repair.identify_glyphs import UNLIKE_ANYTHING, read_specimens
from inspector.fonts.repair.repertoire import is_cjk, plain
from inspector.fonts.repair.shapes import Ink
from inspector.fonts.repair.specimens import FIRM_VOTE, LISTED, Specimen, find_words, gather
from inspector.fonts.screening import SAMPLE, sets_other_script
from inspector.fonts.tally import MEANINGLESS
from inspector.model.page import UNMAPPED
from inspector.pdf.fonts.drawn_glyphs import Glyph, GlyphInventory
from inspector.text.simplify import simplified

FAIR_LIKENESS = 0.72  # a sign that is less like its reading may be any icon
CJK_MARGIN = 0.02  # in likeness
FALSE_SHARE = 1 / 3  # of a font's claims; with so many overturned, the rest count for nothing
WIDE_MARKS = (*"，。、；：？！（）",)  # faces place them anywhere in their square
FAINT_VOTE = 0.05


class Reading(NamedTuple):
    text: str  # the claim where that stands, and U+FFFD where nothing does
    is_doubtful: bool
    ranking: list[str]  # the likeliest texts
    shape: int  # equal for identical glyphs


def read_suspects(inventory: GlyphInventory, suspects: Collection[Glyph], models: str) -> dict[Glyph, Reading]:
    """Each is read among its neighbours, which keep their claims."""
    runs = Counter({run: count for run, count in inventory.runs.items() if any(glyph in suspects for glyph in run)})
    fonts, neighbours = {glyph.font for glyph in suspects}, {glyph for run in runs for glyph in run}
    inks: dict[Glyph, Ink] = {}
    for font in inventory.fonts:
        most = SAMPLE if font in fonts else 0
        inks |= draw_inks(font, [each for rank, each in enumerate(font.commonest) if rank < most or each in neighbours])
    # A suspect must not be settled by a sound twin, nor by one that makes another claim.
    specimen_of = gather({glyph: ink for glyph, ink in inks.items() if glyph not in suspects})
    for specimen in specimen_of.values():
        specimen.settle(specimen.glyphs[0].claim)
    flagged = gather({glyph: ink for glyph, ink in inks.items() if glyph in suspects})
    unsettled = list(dict.fromkeys(flagged.values()))
    for specimen in unsettled:
        claims = {glyph.claim for glyph in specimen.glyphs}
        specimen.hint = "" if len(claims) > 1 or not has_claim(specimen.glyphs[0]) else plain(claims.pop())
    words = find_words(runs, specimen_of | flagged)
    if not unsettled:
        return {}
    lost, _ = read_specimens(unsettled, [*dict.fromkeys(specimen_of.values()), *unsettled], words, models)
    readings = {glyph: _decide(glyph, specimen, specimen in lost) for glyph, specimen in flagged.items()}
    overturned = Counter(
        glyph.font for glyph, each in readings.items() if has_claim(glyph) and each.text != glyph.claim
    )
    return {
        glyph: _reconsidered(glyph, flagged[glyph], each, overturned[glyph.font]) for glyph, each in readings.items()
    }


def _reconsidered(glyph: Glyph, specimen: Specimen, reading: Reading, overturned: int) -> Reading:
    """Once other claims of its font have been `overturned`, one that merely survives a challenge is in doubt."""
    claim = plain(glyph.claim)
    is_upheld = look_alike(claim, specimen.nearest) or specimen.vote_for(claim) > FIRM_VOTE
    if not overturned or reading.text != glyph.claim or is_upheld:
        return reading
    if FALSE_SHARE * len(glyph.font.glyphs) <= overturned and specimen.likeness.get(claim, 0) < UNLIKE_IF_ODD:
        rival = next(text for text in specimen.ranking if text != claim)
        reading = reading._replace(text=rival if specimen.likeness[rival] >= UNLIKE_ANYTHING else UNMAPPED)
    return reading._replace(is_doubtful=True)


def _decide(glyph: Glyph, specimen: Specimen, is_lost: bool) -> Reading:
    text = UNMAPPED if is_lost or not _is_identified(glyph, specimen) else specimen.text
    is_faint = not has_claim(glyph) and specimen.best_likeness < FAIR_LIKENESS and not is_cjk(text)
    is_doubtful = text == UNMAPPED or specimen.is_doubtful or (is_faint and not specimen.is_settled)
    if has_claim(glyph):
        claim = plain(glyph.claim)
        own = specimen.likeness.get(claim, 0)
        is_claim_hopeless = (
            own < UNLIKE and specimen.vote_for(claim) < FAINT_VOTE and not (is_cjk(claim) or is_deliberate(claim))
        )
        if claim in specimen.likeness and is_drawing_of_other(claim, own, specimen.nearest, specimen.best_likeness):
            text, is_doubtful = specimen.nearest, False
        elif text == UNMAPPED or look_alike(claim, text, among_letters=False) or not _outweighs(specimen, claim):
            text, is_doubtful = glyph.claim, is_claim_hopeless and not look_alike(claim, specimen.nearest)
    return Reading(text, is_doubtful, specimen.ranking, crc32(specimen.ink.samples))


def _is_identified(glyph: Glyph, specimen: Specimen) -> bool:
    if specimen.text == UNMAPPED:
        return False
    likeness = specimen.likeness.get(specimen.text, specimen.best_likeness)
    if sets_other_script(glyph.font):
        return likeness >= NEAR_LIKENESS and not specimen.text.isalpha()  # or a conjunct would become a Latin letter
    least = (
        PLAIN_LIKENESS if specimen.text.isalnum() else UNLIKE_ANYTHING if specimen.text in WIDE_MARKS else FAIR_LIKENESS
    )
    # The recogniser has an answer for any blot, but shapes are a poor guide to ideographs and ligatures.
    is_heard = specimen.vote_for(specimen.text) > FIRM_VOTE
    is_complex = is_cjk(specimen.text) or len(specimen.text) > 1
    return likeness >= least or specimen.is_settled or (is_heard and (is_complex or likeness >= UNLIKE_IF_ODD))


def _outweighs(specimen: Specimen, claim: str) -> bool:
    """Whether the reading is far enough ahead of the claim, which has had a head start as the hint."""
    if claim not in specimen.scores:
        return True
    is_heard = specimen.vote_for(specimen.ranking[0]) > FIRM_VOTE
    if is_cjk(claim) and is_cjk(specimen.text):  # each witness errs on fine strokes, so both must speak
        if simplified(claim) == simplified(specimen.text):  # a face may draw 啟 as 啓
            return False
        return is_heard and specimen.likeness[specimen.ranking[0]] > specimen.likeness[claim] + CJK_MARGIN
    is_far = specimen.best_likeness - specimen.likeness[claim] >= FAR_LEAD and specimen.vote_for(claim) < FIRM_VOTE
    if is_deliberate(claim):
        return (is_far and specimen.best_likeness >= NEAR_LIKENESS) or (len(specimen.text) > 1 and (is_heard or is_far))
    return is_far or max(specimen.scores.values()) - specimen.scores[claim] >= LISTED


def has_claim(glyph: Glyph) -> bool:
    return not (MEANINGLESS.search(glyph.claim) or glyph.claim.isspace())
