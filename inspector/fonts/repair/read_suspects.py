"""Identifies the few glyphs that screening flagged in fonts that are otherwise sound."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple
from zlib import crc32

from inspector.fonts.look_alikes import look_alike
from inspector.fonts.repair.em_size import draw_inks
from inspector.fonts.repair.identify_glyphs import read_specimens
from inspector.fonts.repair.repertoire import is_cjk, plain
from inspector.fonts.repair.shapes import Ink
from inspector.fonts.repair.specimens import FIRM_VOTE, LISTED, Specimen, find_words, gather
from inspector.fonts.screening import (
    FAR_LEAD,
    NEAR_LIKENESS,
    PLAIN_LIKENESS,
    SAMPLE,
    UNLIKE,
    is_deliberate,
    sets_other_script,
)
from inspector.fonts.tally import MEANINGLESS
from inspector.model.page import UNMAPPED
from inspector.pdf.fonts.drawn_glyphs import Glyph, GlyphInventory

FAIR_LIKENESS = 0.72  # a sign that is less like its reading may be any icon
CJK_MARGIN = 0.02  # in likeness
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
    # Where a map is caught out, a claim that merely survives a challenge is in doubt.
    caught = {glyph.font for glyph, reading in readings.items() if has_claim(glyph) and reading.text != glyph.claim}
    for glyph, specimen in flagged.items():
        is_challenged = readings[glyph].text == glyph.claim and not look_alike(glyph.claim, specimen.nearest)
        if glyph.font in caught and is_challenged and specimen.vote_for(plain(glyph.claim)) < FIRM_VOTE:
            readings[glyph] = readings[glyph]._replace(is_doubtful=True)
    return readings


def _decide(glyph: Glyph, specimen: Specimen, is_lost: bool) -> Reading:
    text = UNMAPPED if is_lost or not _is_identified(glyph, specimen) else specimen.text
    is_doubtful = text == UNMAPPED or specimen.is_doubtful
    if has_claim(glyph):
        claim = plain(glyph.claim)
        own = specimen.likeness.get(claim, 0)
        is_claim_hopeless = (
            own < UNLIKE and specimen.vote_for(claim) < FAINT_VOTE and not (is_cjk(claim) or is_deliberate(claim))
        )
        if text == UNMAPPED or look_alike(claim, text, among_letters=False) or not _outweighs(specimen, claim):
            text, is_doubtful = glyph.claim, is_claim_hopeless and not look_alike(claim, specimen.nearest)
    return Reading(text, is_doubtful, specimen.ranking, crc32(specimen.ink.key[0]))


def _is_identified(glyph: Glyph, specimen: Specimen) -> bool:
    if specimen.text == UNMAPPED:
        return False
    likeness = specimen.likeness.get(specimen.text, specimen.best_likeness)
    if sets_other_script(glyph.font):
        return likeness >= NEAR_LIKENESS and not specimen.text.isalpha()  # or a conjunct would become a Latin letter
    least = PLAIN_LIKENESS if specimen.text.isalnum() else FAIR_LIKENESS
    return likeness >= least or specimen.vote_for(specimen.text) > FIRM_VOTE or specimen.is_settled


def _outweighs(specimen: Specimen, claim: str) -> bool:
    """Whether the reading is far enough ahead of the claim, which has had a head start as the hint."""
    if claim not in specimen.scores:
        return True
    is_heard = specimen.vote_for(specimen.ranking[0]) > FIRM_VOTE
    if is_cjk(claim) and is_cjk(specimen.text):  # each witness errs on fine strokes, so both must speak
        return is_heard and specimen.likeness[specimen.ranking[0]] > specimen.likeness[claim] + CJK_MARGIN
    is_far = specimen.best_likeness - specimen.likeness[claim] >= FAR_LEAD and specimen.vote_for(claim) < FIRM_VOTE
    if is_deliberate(claim):
        return (is_far and specimen.best_likeness >= NEAR_LIKENESS) or (is_heard and len(specimen.text) > 1)
    return is_far or max(specimen.scores.values()) - specimen.scores[claim] >= LISTED


def has_claim(glyph: Glyph) -> bool:
    return not (MEANINGLESS.search(glyph.claim) or glyph.claim.isspace())
