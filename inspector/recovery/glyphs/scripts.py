"""Finds the words that are in a script which repair cannot read, so that they never come out as Latin rubbish."""

from collections import Counter

from inspector.recovery.glyphs.references import match
from inspector.recovery.glyphs.repertoire import FOREIGN_SCRIPTS
from inspector.recovery.glyphs.shapes import describe
from inspector.recovery.glyphs.specimens import Specimen, Word, by_font

FOREIGN_LEAD = 0.04  # in likeness, over everything that repair can read
FOREIGN_LIKENESS = 0.62
FEWEST_LETTERS = 3  # of one script in one font; a symbol or two may resemble anything
SHORTEST_WORD = 3
GREEK_WORD = 4  # letters, which mathematics seldom has in a row
FEWEST_GREEK_WORDS = 4
UNRECOGNISED = 0.66  # a likeness that no letter of a readable script falls under, unless the recogniser knows it
HOPELESS = 0.35  # and one that only a piece of a drawing or of a large formula does
FIRM_VOTE = 0.6
STRANGE_SHARE = 0.25  # of the letters in a font's words


def find_foreign(specimens: list[Specimen]) -> tuple[set[Specimen], str]:
    """Specimens of a script that the references know, and Tesseract's name for the commonest such script."""
    letters = [(script, letter) for script, alphabet in FOREIGN_SCRIPTS.items() for letter in alphabet]
    in_words = [each for each in specimens if any(len(set(word)) >= SHORTEST_WORD for word, _ in each.contexts)]
    strangers = [each for each in in_words if each.best_likeness < 1 - 2 * FOREIGN_LEAD]
    if not strangers:
        return set(), ""
    scores = match(describe([each.ink for each in strangers]), [letter for _, letter in letters])
    scripts = {
        specimen: letters[row.argmax()][0]
        for specimen, row in zip(strangers, scores, strict=True)
        if row.max() >= max(FOREIGN_LIKENESS, specimen.best_likeness + FOREIGN_LEAD)
    }
    greek = {word for each in in_words if _is_greek(each) for word, _ in each.contexts if _is_greek_word(word)}
    if len(greek) >= FEWEST_GREEK_WORDS:
        scripts |= {each: "ell" for word in greek for each in word if _is_greek(each)}
    foreign: set[Specimen] = set()
    for members in by_font(list(scripts)).values():
        for script, count in Counter(scripts[each] for each in members).items():
            own = {each for each in members if scripts[each] == script}
            together = {each for each in own if any(len(own.intersection(word)) > 1 for word, _ in each.contexts)}
            if count >= FEWEST_LETTERS and len(together) >= FEWEST_LETTERS:
                foreign |= own
    languages: Counter[str] = Counter()
    for specimen in foreign:
        languages[scripts[specimen]] += specimen.count
    return with_companions(foreign, specimens), max(sorted(languages), key=languages.__getitem__, default="")


def find_unknown(specimens: list[Specimen], everything: list[Specimen]) -> set[Specimen]:
    """Specimens of words that neither the references nor the recogniser know."""
    unknown = {each for each in specimens if is_unrecognised(each)}
    lost: set[Specimen] = set()
    for members in by_font(everything).values():
        in_words = [each for each in members if any(len(set(word)) >= SHORTEST_WORD for word, _ in each.contexts)]
        strange = unknown.intersection(in_words)
        share = sum(each.count for each in strange) / max(sum(each.count for each in in_words), 1)
        if len(strange) >= FEWEST_LETTERS and share > STRANGE_SHARE:
            lost |= strange
    return with_companions(lost, specimens)


def is_unrecognised(specimen: Specimen) -> bool:
    chances = [vote.get(specimen.text, 0) for vote in specimen.votes]
    return specimen.best_likeness < UNRECOGNISED and sum(chances) <= FIRM_VOTE * len(chances) and not specimen.hint


def with_companions(foreign: set[Specimen], specimens: list[Specimen]) -> set[Specimen]:
    """Cyrillic о looks Latin, but keeps Cyrillic company. Marks and digits are the same in any script."""
    return foreign | {
        each
        for each in specimens
        if foreign
        and (each.nearest.isalpha() or each.best_likeness < UNRECOGNISED + 0.1)
        and 3 * sum(not foreign.isdisjoint(word) for word, _ in each.contexts) > len(each.contexts)
    }


def _is_greek(specimen: Specimen) -> bool:
    return "α" <= specimen.nearest <= "ω"


def _is_greek_word(word: Word) -> bool:
    return len(set(filter(_is_greek, word))) >= GREEK_WORD
