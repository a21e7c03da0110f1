"""Finds the words that are in a script other than Latin, so that they never come out as Latin rubbish."""

from collections import defaultdict

from inspector.fonts.repair.references import match
from inspector.fonts.repair.repertoire import FOREIGN_SCRIPTS, RARE
from inspector.fonts.repair.shapes import describe
from inspector.fonts.repair.specimens import Specimen, Word, by_font
from inspector.fonts.tally import SYMBOLIC

FOREIGN_LEAD = 0.04  # in likeness, over everything that repair can read
FOREIGN_LIKENESS = 0.62  # a letter reaches it even when the one reference is an unlike face
GREEK_LIKENESS = 0.74  # higher, as cursive Latin comes near
FEWEST_LETTERS = 3  # of one script in one font; a symbol or two may resemble anything
SURE_LIKENESS, SURE_LEAD = 0.88, 0.1
FEWEST_GREEK_WORDS = 4  # mathematics has the letters, but seldom side by side
FAMILIAR = 0.82  # a likeness that needs no word from the recogniser
STRANGE_SHARE = 0.25  # of the letters in a font's words
COMPANY = 1 / 3  # of a letter's words


def find_foreign(specimens: list[Specimen]) -> dict[str, set[Specimen]]:
    """The letters of each script that the recogniser cannot read, by Tesseract's name for it."""
    scripts = _scripts_of([each for each in specimens if _is_in_words(each)])
    foreign: dict[str, set[Specimen]] = defaultdict(set)
    for members in by_font(list(scripts)).values():
        for script in {scripts[each] for each in members}:
            own = {each for each in members if scripts[each] == script}
            together = [each for each in own if any(len(own.intersection(word)) > 1 for word, _ in each.contexts)]
            if len(together) >= FEWEST_LETTERS or (script == "rus" and any(map(_is_surely_cyrillic, own))):
                foreign[script] |= own
    return foreign


def find_unknown(specimens: list[Specimen], everything: list[Specimen]) -> set[Specimen]:
    """Specimens of words that neither the references nor the recogniser know."""
    unknown = {each for each in specimens if each.best_likeness < FAMILIAR and not each.is_vouched_for}
    lost: set[Specimen] = set()
    for members in by_font([each for each in everything if _is_in_words(each)]).values():
        strange = unknown.intersection(members)
        share = sum(each.count for each in strange) / sum(each.count for each in members)
        if len(strange) >= FEWEST_LETTERS and share > STRANGE_SHARE:
            lost |= strange
    return find_companions(lost, specimens)


def _scripts_of(specimens: list[Specimen]) -> dict[Specimen, str]:
    letters = [(script, letter) for script, alphabet in FOREIGN_SCRIPTS.items() for letter in alphabet]
    scripts = {}
    if strangers := [each for each in specimens if each.best_likeness < 1 - 2 * FOREIGN_LEAD]:
        scores = match(describe([each.ink for each in strangers]), [letter for _, letter in letters])
        for specimen, row in zip(strangers, scores, strict=True):
            if row.max() >= max(FOREIGN_LIKENESS, specimen.best_likeness + FOREIGN_LEAD):
                scripts[specimen] = letters[row.argmax()][0]
    greek = {word for each in filter(_is_greek, specimens) for word, _ in each.contexts if _is_greek_word(word)}
    if len(greek) >= FEWEST_GREEK_WORDS:
        scripts |= {each: "ell" for word in greek for each in filter(_is_greek, word)}
    return scripts


def find_companions(foreign: set[Specimen], specimens: list[Specimen]) -> set[Specimen]:
    """Cyrillic о looks Latin, but keeps Cyrillic company. Marks are the same in any script."""
    letters = [each for each in specimens if foreign and (_may_be_letter(each) or each.best_likeness < FAMILIAR)]
    return foreign | {each for each in letters if each.share_of(lambda word, _: bool(foreign & set(word))) > COMPANY}


def _may_be_letter(specimen: Specimen) -> bool:
    """An italic д is the image of ∂, and such rare signs do not stand in words."""
    return specimen.nearest.isalnum() or specimen.nearest in RARE


def _is_in_words(specimen: Specimen) -> bool:
    in_text_font = not all(SYMBOLIC.search(font.name) for font in specimen.fonts)
    return in_text_font and specimen.share_of(lambda word, _: len(set(word)) >= FEWEST_LETTERS) > COMPANY


def _is_surely_cyrillic(specimen: Specimen) -> bool:
    """One such letter is enough for a name in a Latin text."""
    likeness = float(match(describe([specimen.ink]), [*FOREIGN_SCRIPTS["rus"]]).max())
    return likeness >= max(SURE_LIKENESS, specimen.best_likeness + SURE_LEAD)


def _is_greek(specimen: Specimen) -> bool:
    """In a cursive face a resembles α, but not closely."""
    return "α" <= specimen.nearest <= "ω" and specimen.best_likeness >= GREEK_LIKENESS


def _is_greek_word(word: Word) -> bool:
    return len(set(filter(_is_greek, word))) >= FEWEST_LETTERS
