"""Weighs a specimen's likeness to the references against the recogniser's votes."""

from collections import defaultdict
from math import log

import numpy as np

from inspector.fonts.repair.references import FIRST_CJK, NO_LIKENESS, match
from inspector.fonts.repair.repertoire import (
    KANA,
    SIGNS,
    ideographs,
    is_ideograph,
    plain,
    unlikeliness,
)
from inspector.fonts.repair.shapes import BATCH, describe
from inspector.fonts.repair.specimens import Specimen

CANDIDATES = 8
SQUARE = 0.7  # ems of advance, from which a glyph may be an ideograph
CLEARLY_NO_IDEOGRAPH = 0.8  # likeness to a letter or symbol
RARITY_IN_LIKENESS = 0.02  # for each step of unlikeliness
# Shape counts for more the better the face resembles a reference: log-odds for each unit of likeness.
UNLIKE_FACE, LIKE_FACE = 0.65, 0.9
LEAST_WEIGHT, MOST_WEIGHT = 4.0, 30.0
IDEOGRAPH_WEIGHT = 10.0  # the one bundled face is a poor guide to fine strokes, and the recogniser a good one
SAME_FACE = 0.95  # unless the book is set in much the same face
# Within words, a t that looks like † is still a t: the most that such a likeness counts against the recogniser.
UNUSUAL_LEAD, WORD_LENGTH = 2.0, 4
NO_VOTE = 0.02  # the chance that the recogniser overlooks the right reading altogether
RARITY_COST = 0.5  # for each step of unlikeliness
HINT_BONUS = 3.0  # shape and the recogniser must both be against a clue to overturn it
TAKEN_COST = 3.0  # a font seldom has two glyphs for one letter
TAKEN_CJK_COST = 6.0  # and next to never for one ideograph
OTHER_VARIETY_COST = 1.5  # for 狀 in a book that writes 状
VARIETIES = "gb2312", "big5", "shift_jis"
# The recogniser cannot tell these apart, so a vote for one is a vote for all.
SOUND_ALIKE = '"“”″', "'‘’′`", "-–—−一ー─", "·•●・▪■", "*∗", "~∼", "lI|│", "O0", "<〈⟨", ">〉⟩"


def compare_shapes(specimens: list[Specimen]) -> None:
    """Sets their `likeness`. The ideographs, which take a second or two to draw, are tried only if needed."""
    _compare(specimens, SIGNS)
    squares = [each for each in specimens if each.advance > SQUARE or each.ink.box[2] > SQUARE]
    strangers = [each for each in squares if each.best_likeness < CLEARLY_NO_IDEOGRAPH and _is_em_wide(each)]
    fonts = {font for each in strangers for font in each.fonts}
    if squares := [each for each in squares if not fonts.isdisjoint(each.fonts)]:
        _compare(squares, (*KANA, *ideographs()))


def weigh(specimens: list[Specimen]) -> None:
    """Sets their `scores` afresh."""
    variety = variety_of(specimens)
    for specimen in specimens:
        votes = _mean_votes(specimen)
        if strangers := [text for text in (*votes, specimen.hint) if text and text not in specimen.likeness]:
            scores = match(describe([specimen.ink]), [plain(text) for text in strangers])[0]
            usual = specimen.best_likeness - 0.15
            specimen.likeness |= {
                t: usual if s == NO_LIKENESS else float(s) for t, s in zip(strangers, scores, strict=True)
            }
        weight = float(np.interp(specimen.best_likeness, (UNLIKE_FACE, LIKE_FACE), (LEAST_WEIGHT, MOST_WEIGHT)))
        if votes and max(votes, key=votes.__getitem__) >= FIRST_CJK and specimen.best_likeness < SAME_FACE:
            weight = min(weight, IDEOGRAPH_WEIGHT)
        evidence = {text: weight * likeness for text, likeness in specimen.likeness.items()}
        is_unusual = unlikeliness(specimen.nearest) and len(specimen.nearest) == 1
        if is_unusual and specimen.share_of(lambda word, _: len(word) >= WORD_LENGTH) > 0.5:
            least = evidence[specimen.nearest] - UNUSUAL_LEAD
            evidence |= {text: max(evidence[text], least) for text in votes if text.isascii() and text.isalnum()}
        specimen.scores = {
            text: likeness
            + log(votes.get(text, 0) + NO_VOTE)
            - RARITY_COST * unlikeliness(text)
            - OTHER_VARIETY_COST * (is_ideograph(text) and not text.encode(variety, "ignore"))
            + HINT_BONUS * (text == specimen.hint)
            for text, likeness in evidence.items()
        }


def choose(specimens: list[Specimen], settled: list[Specimen]) -> None:
    """Sets their `text`, the surest first, since each takes a character from the rest of its font."""
    taken = {(font, each.text) for each in settled for font in each.fonts}
    for specimen in sorted(specimens, key=lambda each: -each.lead):
        first, *others = specimen.ranking
        # Some fonts hold upright and italic letters, so a second glyph for a letter is likelier than a rare sign.
        options = [first, *(text for text in others if unlikeliness(text) < 2 or unlikeliness(first) == 2)]
        specimen.text = max(
            options,
            key=lambda text: (
                specimen.scores[text] - _taken_cost(text) * any((font, text) in taken for font in specimen.fonts)
            ),
        )
        taken.update((font, specimen.text) for font in specimen.fonts)


def _taken_cost(text: str) -> float:
    return TAKEN_CJK_COST if text >= FIRST_CJK and text.isalpha() else TAKEN_COST


def variety_of(specimens: list[Specimen]) -> str:
    """The encoding that has the most of the book's ideographs."""
    seen = "".join(text for each in specimens if is_ideograph(text := each.nearest))
    return max(VARIETIES, key=lambda encoding: len(seen.encode(encoding, "ignore")))


def _is_em_wide(specimen: Specimen) -> bool:
    top, bottom, width = specimen.ink.box
    return 0.55 < width < 1.1 and 0.55 < top - bottom < 1.1 and not 0.1 < specimen.advance < 0.9


def _compare(specimens: list[Specimen], texts: tuple[str, ...]) -> None:
    handicaps = RARITY_IN_LIKENESS * np.array([unlikeliness(text) for text in texts], np.float32)
    for start in range(0, len(specimens), 4 * BATCH):
        batch = specimens[start : start + 4 * BATCH]
        scores = match(describe([each.ink for each in batch]), texts) - handicaps
        for specimen, row in zip(batch, scores, strict=True):
            nearest = np.argpartition(-row, CANDIDATES)[:CANDIDATES]
            specimen.likeness |= {texts[column]: float(row[column]) for column in nearest}


def _mean_votes(specimen: Specimen) -> dict[str, float]:
    votes: dict[str, float] = defaultdict(float)
    for vote in specimen.votes:
        for text, chance in vote.items():
            votes[text] += chance / len(specimen.votes)
    if len(ligature := specimen.nearest) > 1:  # its other letters may have been counted to its neighbours
        votes[ligature] += sum(chance for text, chance in votes.items() if text != ligature and text in ligature) / 2
    for group in SOUND_ALIKE:
        if total := sum(votes.get(text, 0) for text in group):
            votes.update({text: (total + votes[text]) / 2 for text in group})
    return votes
