"""Lets the words that a specimen occurs in choose among look-alikes: l, I and 1, or 力 and カ."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from operator import add

from inspector.fonts.repair.specimens import Occurrence, Specimen, Word
from inspector.text.fluency import LATIN_PAIRS, common_pairs

WITHIN_REACH = 7.0  # log-odds behind the best reading that the words can make up
OTHERWISE = 3.0  # the most that they count, between readings that shape and the recogniser can tell apart
ALIKE = set("lI1|│O0oカ力ロ口エ工ニ二ト卜タ夕ハ八ヘへリり")
QUOTES = set("\"“”'‘’")
FULL_WEIGHT = 8  # contexts; more of them do not add up further, as they are not independent
KNOWN_WORD = 1.5
ODD_PAIR = -0.8
SHORTEST_KNOWN_WORD = 3
# What spelling seldom has, and the log-odds of each.
MISSPELLINGS = [
    (re.compile(pattern), cost)
    for pattern, cost in (
        (r"[a-z][A-Z]", -1.5),
        (r"[A-Z]{2}[a-z]|[a-z][A-Z]{2}", -1.0),
        (r"[A-Za-z](?=\d)|\d(?=[A-Za-z])", -1.5),
        (r"[A-Za-z\d][|│∣!\]]+(?=[A-Za-z])|\|(?=[a-z]{2})", -2.0),
        (r"(?<![A-Za-z])l(?![aeiouyA-Z'’])", -1.5),
        (r"(?<![A-Za-z])I[aeiuy]", -1.5),
        (r"(?<![A-Za-z])[Oo](?![A-Za-z])", -1.0),
        (r"[A-Za-z.,][“‘]|”[A-Za-z]", -2.0),
        (r'[A-Za-z.,]"|"[A-Za-z]', -0.5),  # a straight quote stands on both sides, or it would be a curly one
        (r"[A-Za-z](?=[α-ωΑ-Ω])|[α-ωΑ-Ω](?=[a-z])", -1.0),
        (r"[ァ-ー](?![ァ-ー])(?=\w)|(?<=\w)(?<![ァ-ー])[ァ-ー]", -1.2),
        (r"(?<![ァ-ー])[ァ-ー](?![ァ-ー])", -1.5),
    )
]
ACCENTS = re.compile("[\u0300-\u036f]")
LETTERS = re.compile("[A-Za-z]{2,}")


def weigh_spelling(specimens: list[Specimen], words: Iterable[Word]) -> None:
    """Adds to their `scores`. Every specimen in the words has a `text` already."""
    spellers = defaultdict(set)  # each word, and the ways in which the book sets it
    for word in words:
        for letters in LETTERS.findall("".join([each.text for each in word])):
            if len(letters) >= SHORTEST_KNOWN_WORD:
                spellers[letters.lower()].add(word)
    for specimen in specimens:
        best, reach = max(specimen.scores.values()), _most_effect(specimen.text)
        rivals = [text for text, score in specimen.scores.items() if best - score < reach and _spells(text)]
        if len(rivals) < 2 or not _spells(specimen.text):
            continue
        weight = min(1, FULL_WEIGHT / len(specimen.contexts))
        gains = {text: sum(_score(context, text, spellers) for context in specimen.contexts) for text in rivals}
        top = max(gains.values())
        for text in specimen.scores:
            gain = gains.get(text, gains.get(specimen.text, top))
            specimen.scores[text] += max(weight * (gain - top), -_most_effect(text))


def _most_effect(text: str) -> float:
    return WITHIN_REACH if text in ALIKE else OTHERWISE if text.isascii() or text in QUOTES else KNOWN_WORD


def _spells(text: str) -> bool:
    """Other marks would win for no better reason than that they break a word up."""
    return text.isalnum() or text in ALIKE or text in QUOTES


def _score(context: Occurrence, text: str, spellers: dict[str, set[Word]]) -> float:
    specimen = context.word[context.place]
    spelled = "".join([text if each is specimen else each.text for each in context.word])
    known = [letters for letters in LETTERS.findall(spelled.lower()) if text.lower() in letters]
    elsewhere = sum(any(specimen not in word for word in spellers.get(letters, ())) for letters in known)
    return _orthography(spelled) + KNOWN_WORD * elsewhere


@lru_cache(maxsize=1 << 16)
def _orthography(spelled: str) -> float:
    bare = ACCENTS.sub("", unicodedata.normalize("NFD", spelled)) if max(spelled, default="") < "\u3000" else spelled
    score = sum([cost * len(pattern.findall(bare)) for pattern, cost in MISSPELLINGS])
    for letters in LETTERS.findall(spelled.lower()):
        score += ODD_PAIR * len(set(map(add, letters, letters[1:])) - LATIN_PAIRS)
    return score + KNOWN_WORD * len(common_pairs().intersection(map(add, spelled, spelled[1:])))
