"""Identifies each drawn glyph: by exact clues, then by shape, the recogniser and the words around it."""

from collections import Counter
from typing import NamedTuple

from inspector.fonts.repair.alphabets import read_accented_latin, read_alphabet
from inspector.fonts.repair.clues import follow_clues
from inspector.fonts.repair.em_size import draw_inks
from inspector.fonts.repair.punctuation import settle_marks
from inspector.fonts.repair.repertoire import ALPHABETS, is_ideograph, unlikeliness
from inspector.fonts.repair.scores import choose, compare_shapes, variety_of, weigh
from inspector.fonts.repair.scripts import find_companions, find_foreign, find_unknown
from inspector.fonts.repair.specimens import Specimen, Word, find_words, gather
from inspector.fonts.repair.spelling import weigh_spelling
from inspector.fonts.repair.strips import collect_votes, in_context
from inspector.fonts.tally import DOUBTFUL, MEANINGLESS
from inspector.model.fonts import GlyphCorrections
from inspector.model.page import UNMAPPED
from inspector.ocr.recogniser import load_recogniser
from inspector.pdf.fonts.drawn_glyphs import DrawnFont, Glyph, GlyphInventory
from inspector.text.fluency import fluency

# Shape alone settles a specimen that is this like one reference, and this much less like the next.
SURE_LIKENESS, SURE_LEAD = 0.93, 0.1
SURE_IDEOGRAPH = 0.8  # there are thousands, so only the frequent ones are held to the higher standard
FREQUENT = 20  # occurrences
UNLIKE_ANYTHING = 0.62  # a likeness under which a mark that nothing vouches for is left unread
HOPELESS = 0.35  # and under which it is a piece of a drawing or of a large formula
SECOND_LOOK = 2.5  # a lead in log-odds, under which the recogniser is asked again
LOOKS = 3  # in all; more change next to nothing
FEW_SPACES = 4  # blank glyphs that any font may have
MOSTLY_BLANK = 0.5  # share of a font's glyphs: its program is missing or empty, and these are no spaces


class Identification(NamedTuple):
    texts: dict[Glyph, str]  # U+FFFD for what could not be identified
    lost: set[Glyph]  # those of them that spell words
    doubtful: list[Specimen]
    language: str


def identify(inventory: GlyphInventory, corrections: GlyphCorrections, models: str) -> Identification:
    inks = {glyph: ink for font in inventory.fonts for glyph, ink in draw_inks(font, _real_glyphs(font)).items()}
    texts: dict[Glyph, str] = {}
    hints: dict[Glyph, str] = {}
    lost: set[Glyph] = set()
    for font in inventory.fonts:
        clues = follow_clues(font, inks)
        texts |= clues.settled
        hints |= clues.hints
        blank = [glyph for glyph in font.glyphs.values() if glyph not in inks]
        if font.is_embedded and len(blank) <= max(MOSTLY_BLANK * len(font.glyphs), FEW_SPACES):
            texts |= {glyph: " " for glyph in blank if glyph.number or MEANINGLESS.search(glyph.claim)}
        else:
            lost |= _without_shapes(font, blank, inventory) - clues.settled.keys()
    specimen_of = gather(inks)
    specimens = list(dict.fromkeys(specimen_of.values()))
    words = find_words(inventory.runs, specimen_of)
    for specimen in specimens:
        specimen.hint = next((hints[glyph] for glyph in specimen.glyphs if glyph in hints), "")
        if known := next((texts[glyph] for glyph in specimen.glyphs if glyph in texts), ""):
            specimen.settle(known)
    unsettled = [each for each in specimens if not each.is_settled]
    unreadable, language = read_specimens(unsettled, specimens, words, models) if unsettled else (set(), "")
    lost.update(glyph for specimen in unreadable for glyph in specimen.glyphs)
    texts = {glyph: specimen.text for glyph, specimen in specimen_of.items()} | texts | dict.fromkeys(lost, UNMAPPED)
    corrected = _corrected(inventory, specimen_of, corrections)
    doubtful = [
        each for each in unsettled if each not in unreadable and each.glyphs[0] not in corrected and each.is_doubtful
    ]
    return Identification(texts | corrected, lost - corrected.keys(), doubtful, language)


def _real_glyphs(font: DrawnFont) -> list[Glyph]:
    """A substitute's first glyph stands for everything that it lacks."""
    return [] if font.shows_chance_glyphs else [glyph for glyph in font.commonest if glyph.number or font.is_embedded]


def _without_shapes(font: DrawnFont, blank: list[Glyph], inventory: GlyphInventory) -> set[Glyph]:
    """What is lost of a font whose program is missing or empty: all, if even its mapped part is no language."""
    unmapped = {glyph for glyph in blank if MEANINGLESS.search(glyph.claim)}
    if not unmapped and not font.shows_chance_glyphs:
        return unmapped
    text = " ".join("".join(glyph.claim for glyph in run) for run in inventory.runs if run[0].font is font)
    is_rubbish = fluency(text) < DOUBTFUL or 2 * len(MEANINGLESS.findall(text)) > len(text)
    return {glyph for glyph in font.glyphs.values() if not glyph.claim.isspace()} if is_rubbish else unmapped


def read_specimens(
    unsettled: list[Specimen], everything: list[Specimen], words: Counter[Word], models: str
) -> tuple[set[Specimen], str]:
    """Sets each specimen's `text`. Returns those that spell unreadable words, and their language."""
    settled = [each for each in everything if each.is_settled]
    compare_shapes(unsettled)
    readable, foreign, language = _read_other_scripts(unsettled, settled, words)
    accented = read_accented_latin(readable, settled)
    readable = [each for each in readable if each not in accented]
    settled += accented
    variety = variety_of(readable)
    unsure = [each for each in readable if not _is_sure(each, variety) and not _is_hopeless(each)]
    if unsure:
        recogniser = load_recogniser(models, quick=True)
        ideographs = {each: None for each in unsure if is_ideograph(each.nearest)}
        collect_votes(recogniser, [(each,) for each in ideographs], space=0)
        collect_votes(recogniser, in_context([each for each in unsure if each not in ideographs], times=1))
        _decide(readable, settled, words)
        collect_votes(recogniser, in_context([each for each in unsure if _needs_second_look(each)], LOOKS - 1))
    _decide(readable, settled, words)
    unknown = find_unknown(readable, everything)
    guesses = [each for each in readable if _is_guess(each)]
    settle_marks([each for each in readable if each.text != each.hint], everything)
    for specimen in guesses:
        if not specimen.is_settled:
            specimen.text = specimen.hint or UNMAPPED
    return foreign | unknown, language


def _read_other_scripts(
    specimens: list[Specimen], settled: list[Specimen], words: Counter[Word]
) -> tuple[list[Specimen], set[Specimen], str]:
    """Read Greek and Cyrillic. Returns what is left for the recogniser, what is left for OCR, and its language."""
    scripts = find_foreign(specimens)
    for language in ALPHABETS:
        if done := read_alphabet(language, scripts.get(language, set()), specimens, settled, words):
            specimens = [each for each in specimens if each not in done]
            scripts = {name: letters - done for name, letters in scripts.items() if name != language}
    counts = {name: sum(each.count for each in letters) for name, letters in sorted(scripts.items()) if letters}
    foreign = find_companions(set().union(*scripts.values()), specimens)
    return [each for each in specimens if each not in foreign], foreign, max(counts, key=counts.__getitem__, default="")


def _decide(specimens: list[Specimen], settled: list[Specimen], words: Counter[Word]) -> None:
    weigh(specimens)
    choose(specimens, settled)
    weigh_spelling([each for each in specimens if each.votes], words)
    choose(specimens, settled)


def _is_sure(specimen: Specimen, variety: str) -> bool:
    if specimen.hint not in ("", specimen.nearest):
        return False
    (first, text), (second, _) = sorted(((value, text) for text, value in specimen.likeness.items()), reverse=True)[:2]
    if is_ideograph(text):
        is_routine = specimen.count < FREQUENT and text.encode(variety, "ignore")
        return first >= (SURE_IDEOGRAPH if is_routine else SURE_LIKENESS) and first - second >= SURE_LEAD
    return first >= SURE_LIKENESS and first - second >= SURE_LEAD and not unlikeliness(text)


def _is_hopeless(specimen: Specimen) -> bool:
    return specimen.best_likeness < HOPELESS and not is_ideograph(specimen.nearest)


def _is_guess(specimen: Specimen) -> bool:
    is_unlike = specimen.best_likeness < UNLIKE_ANYTHING and not is_ideograph(specimen.text)
    return _is_hopeless(specimen) or (is_unlike and not specimen.is_vouched_for)


def _needs_second_look(specimen: Specimen) -> bool:
    """Only a word can show the recogniser something new, and a symbol that occurs once is not worth the time."""
    in_words = any(len(word) > 1 for word, _ in specimen.contexts)
    return specimen.lead < SECOND_LOOK and in_words and (specimen.count > 1 or specimen.text.isalnum())


def _corrected(
    inventory: GlyphInventory, specimen_of: dict[Glyph, Specimen], corrections: GlyphCorrections
) -> dict[Glyph, str]:
    texts: dict[Glyph, str] = {}
    for font in inventory.fonts:
        for glyph in font.glyphs.values() if font.key in corrections else ():
            if text := corrections[font.key].get(glyph.number):
                texts |= dict.fromkeys(specimen_of[glyph].glyphs if glyph in specimen_of else [glyph], text)
    return texts
