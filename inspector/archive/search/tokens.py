"""Text as the index sees it.

Chinese has no spaces, so each character is indexed with the one after it. A two-character word is then one token,
a longer one a phrase of tokens, and a single character a prefix.
"""

import re
import unicodedata

from inspector.text.characters import normalize_characters
from inspector.text.simplify import simplified

# Chinese, Japanese, Korean and Thai, whose words cannot be told by the spaces around them.
UNSPACED = "\u0e01-\u0e4e\u3005-\u3007\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7a3\U00020000-\U0003ffff"
LETTER = f"[^\\W_{UNSPACED}]"
WORD = rf"{LETTER}+(?:\+\+|(?<=\b[cf])#)?"
TOKEN = re.compile(f"(?=([{UNSPACED}]{{1,2}}|{WORD}))(?:[{UNSPACED}]|{WORD})")
PIECE = re.compile(f"[{UNSPACED}]+|{WORD}")
# As in a spaced-out title, or where a line was broken.
LOOSE_SPACE = re.compile(f" (?=[{UNSPACED}])(?<=[{UNSPACED}] )")
# Beyond Latin, Greek and Cyrillic, a mark makes another letter.
LAST_WITH_ACCENTS = "\u1fff"
# Forms that OpenCC leaves alone when it sees one character, because they are also simplified ones.
SHARED_FORMS = {"著": "着"}


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        plain = normalize_characters(character)
        if character <= LAST_WITH_ACCENTS and character.isalpha():
            plain = unicodedata.normalize("NFD", character)[0]
        plain = plain.upper().lower() if len(plain.upper().lower()) == 1 else plain.lower()
        self[code] = SHARED_FORMS.get(plain) or simplified(plain) if len(plain) == 1 else character
        return self[code]


FOLDING = _Folding()


def fold(text: str) -> str:
    """Blind to case, accents, width and traditional forms. Character for character, so that offsets hold."""
    return text.lower() if text.isascii() else text.translate(FOLDING)


def closed_up(text: str) -> str:
    return LOOSE_SPACE.sub("", fold(text))


def tokens(text: str) -> list[str]:
    return TOKEN.findall(closed_up(text))
