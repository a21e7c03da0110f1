"""Reads Greek, Cyrillic and accented Latin letters by their shapes alone, since the recogniser lacks most of them."""

from collections import Counter
from statistics import median

from inspector.fonts.repair.accents import LOWEST_CAPITAL, read_accented
from inspector.fonts.repair.references import match
from inspector.fonts.repair.repertoire import ACCENTED, ALPHABETS, EVERYDAY, UNCOMMON_LETTERS
from inspector.fonts.repair.scores import HINT_BONUS, MOST_WEIGHT, choose
from inspector.fonts.repair.scripts import find_companions
from inspector.fonts.repair.shapes import describe
from inspector.fonts.repair.specimens import Specimen, Word, by_font
from inspector.fonts.tally import DOUBTFUL, SYMBOLIC
from inspector.text.fluency import fluency

LEGIBLE_FACE = 0.78  # the mean likeness of its letters; a stranger face goes to OCR
UNCOMMON_COST = 0.03  # in likeness
SIGN_LEAD = 0.05  # a mark that is this much more like a sign than like a letter is that sign
ACCENT_SLACK = 0.08  # how far the whole glyph may be more like something else
WIDEST_LETTER = 0.98  # ems of advance
CAPITAL_RISE = 1.2  # times the height of most letters; Courier's capitals are as low as other faces' small letters
MOST_OF_A_FONT = 0.75
SAMPLED_WORDS = 200


def read_alphabet(
    language: str, letters: set[Specimen], specimens: list[Specimen], settled: list[Specimen], words: Counter[Word]
) -> set[Specimen]:
    """Read the `letters` of this alphabet, and the specimens that stand in words with them or with settled ones.

    Returns those that were read: none if the face is too unlike the references, or the result is no language.
    """
    alphabet = ALPHABETS[language]
    known = {
        each for each in settled if each.text in alphabet and not any(SYMBOLIC.search(font.name) for font in each.fonts)
    }
    company = find_companions(find_companions(letters | known, specimens), specimens)
    # A word of one letter has no company, and goes with the most of its font.
    for fellows in by_font(specimens).values():
        if sum(each.count for each in fellows if each in company) > MOST_OF_A_FONT * sum(
            each.count for each in fellows
        ):
            company.update(each for each in fellows if each.nearest.isalpha() and _stands_alone(each))
    if not (members := [each for each in specimens if each in company]):
        return set()
    x_height = median(each.ink.box[0] for each in members for _ in range(len(each.contexts) + 1))
    found: dict[Specimen, dict[str, float]] = {}
    for specimen, row in zip(members, match(describe([each.ink for each in members]), [*alphabet]), strict=True):
        is_short = specimen.ink.box[0] < min(LOWEST_CAPITAL, CAPITAL_RISE * x_height)
        likeness = {a: b for a, b in zip(alphabet, row.tolist(), strict=True) if a.islower() or not is_short}
        if accented := read_accented(specimen, alphabet):
            lift = max(max(likeness.values()) + UNCOMMON_COST - max(accented.values()), 0)
            likeness |= {letter: value + lift for letter, value in accented.items()}
        likeness = {letter: value - UNCOMMON_COST * (letter in UNCOMMON_LETTERS) for letter, value in likeness.items()}
        may_be_sign = specimen.nearest in EVERYDAY and not specimen.nearest.isalpha()
        if (
            not may_be_sign
            or (is_short and specimen.nearest.isdigit())
            or specimen.best_likeness < max(likeness.values()) + SIGN_LEAD
        ):
            found[specimen] = likeness
    total = sum(each.count for each in found)
    if not found or sum(each.count * max(found[each].values()) for each in found) < LEGIBLE_FACE * total:
        return set()
    before = {each: each.likeness for each in found}
    _choose(found, settled)
    sample = " ".join(
        "".join(each.text for each in word) for word, _ in words.most_common(SAMPLED_WORDS) if found.keys() & word
    )
    if fluency(sample) >= DOUBTFUL:
        return set(found)
    for specimen, likeness in before.items():
        specimen.likeness, specimen.scores, specimen.text = likeness, {}, ""
    return set()


def read_accented_latin(specimens: list[Specimen], settled: list[Specimen]) -> set[Specimen]:
    """Read those that are Latin letters with separate marks, and return them."""
    found = {}
    for specimen in specimens:
        likeness = read_accented(specimen, ACCENTED) if specimen.advance < WIDEST_LETTER else {}
        best = max(likeness, key=likeness.__getitem__, default="i")
        if best != "i" and likeness[best] > specimen.best_likeness - ACCENT_SLACK:
            costs = {letter: value - UNCOMMON_COST * (letter in UNCOMMON_LETTERS) for letter, value in likeness.items()}
            found[specimen] = {specimen.nearest: specimen.best_likeness - 2 * ACCENT_SLACK} | costs
    _choose(found, settled)
    return set(found)


def _stands_alone(specimen: Specimen) -> bool:
    return all(sum(each.nearest.isalnum() for each in word) == 1 for word, _ in specimen.contexts)


def _choose(found: dict[Specimen, dict[str, float]], settled: list[Specimen]) -> None:
    for specimen, likeness in found.items():
        specimen.likeness = {specimen.hint: likeness.get(specimen.hint, 0)} if specimen.hint else {}
        specimen.likeness |= likeness
        specimen.scores = {
            text: MOST_WEIGHT * value + HINT_BONUS * (text == specimen.hint)
            for text, value in specimen.likeness.items()
        }
    choose([*found], settled)
