"""Closes up words that are set with space between their letters, and keeps the spaces between the words."""

import re
from itertools import pairwise

from msgspec.structs import replace

from inspector.pdf.visibility.characters import Character
from inspector.text.letter_spacing import word_breaks

_LETTER = "[A-Za-zÀ-ÖØ-öø-ɏΆ-ӿ]"
SPACED_LETTERS = re.compile(rf" {_LETTER} +{_LETTER} +{_LETTER}\b")
_SHORT = rf"(?:{_LETTER}{{1,2}}|\S)"
# Kerning may close one gap in a few, as in W O RK.
SPACED_RUN = re.compile(rf"(?<!\S){_SHORT}(?: +{_SHORT}){{3,}}(?!\S)")


def close_up_letters(characters: list[Character]) -> list[Character]:
    text = "".join([character.text for character in characters])
    for run in reversed(list(SPACED_RUN.finditer(text))):
        inked = [each for each in characters[run.start() : run.end()] if not each.text.isspace()]
        gaps = [(after.box[0] - before.box[2]) / (before.span.size or 1) for before, after in pairwise(inked)]
        is_one_face = len({(each.span.font, each.span.style) for each in inked}) == 1
        breaks = word_breaks("".join([each.text for each in inked]), gaps) if is_one_face else None
        if breaks is not None and 3 * len(run[0].split()) > 2 * len(inked):
            words = [[replace(each, text=" "), each] if at in breaks else [each] for at, each in enumerate(inked)]
            characters = [
                *characters[: run.start()],
                *(each for word in words for each in word),
                *characters[run.end() :],
            ]
    return characters
