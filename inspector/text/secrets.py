"""Recognises a document's hidden words in other text, such as its title or a bookmark."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import pairwise
from urllib.parse import unquote

from msgspec import Struct

from inspector.text.file_titles import CJK

MASK = "███"
# Chinese has no spaces, so each character counts as a word. Digits part from letters, as in witness2.
WORD = re.compile(rf"[{CJK}]|\d+|(?:[^\W\d_{CJK}][\u0300-\u036f]*)+")
# A shorter word tells nothing, unless it is all that was hidden there.
SHORTEST_TELLING = 3
# A word of this length is not found inside another by chance, as a name is inside an address.
SHORTEST_EMBEDDED, LONGEST_EMBEDDED = 5, 40
# These give nothing away. A list of stop words would not do, since it holds names such as Bill and Li.
FUNCTION_WORDS = frozenset(
    re.findall(
        r"\w+", "a all and are as at be by for from has in is it its not of on or our that the them this to was with"
    )
)


class Secrets(Struct, frozen=True):
    """Words, and pairs of neighbouring words, that are hidden and are visible nowhere."""

    words: frozenset[str] = frozenset()
    pairs: frozenset[tuple[str, str]] = frozenset()
    innocent: frozenset[str] = frozenset()  # visible words that happen to hold a secret one

    @classmethod
    def of(cls, hidden: Iterable[str], visible: Iterable[str]) -> "Secrets":
        words: set[str] = set()
        pairs: set[tuple[str, str]] = set()
        for passage in map(_keys, hidden):
            words.update(key for key in passage if len(key) >= SHORTEST_TELLING and key not in FUNCTION_WORDS)
            words.update(key for key in passage[:1] if len(passage) == 1 and len(key) > 1)
            pairs.update(pair for pair in pairwise(passage) if not FUNCTION_WORDS.issuperset(pair))
        seen = _keys(" ".join(visible))
        secrets = cls(frozenset(words.difference(seen)), frozenset(pairs.difference(pairwise(seen))))
        return cls(secrets.words, secrets.pairs, frozenset(filter(secrets._tells, set(seen))))

    def __bool__(self) -> bool:
        return bool(self.words or self.pairs)

    def are_in(self, address: str) -> bool:
        """Whether a web address, or any other text, holds a secret."""
        return self.masked(text := unquote(address)) != text

    def masked(self, text: str) -> str:
        """The text with a bar in place of each run of secret words. The bar's length tells nothing."""
        found = list(WORD.finditer(text)) if self else []
        keys = [_key(word[0]) for word in found]
        secret = {index for index, key in enumerate(keys) if self._tells(key)}
        secret.update(i + side for i, pair in enumerate(pairwise(keys)) if pair in self.pairs for side in (0, 1))
        parts: list[str] = []
        end = 0
        for index in sorted(secret):
            if index - 1 not in secret:
                parts += text[end : found[index].start()], MASK
            end = found[index].end()
        return "".join(parts) + text[end:]

    def _tells(self, key: str) -> bool:
        if key in self.words:
            return True
        return key not in self.innocent and any(
            key[start:end] in self.words
            for start in range(len(key))
            for end in range(start + SHORTEST_EMBEDDED, min(len(key), start + LONGEST_EMBEDDED) + 1)
        )


def _keys(text: str) -> list[str]:
    return list(map(_key, WORD.findall(text)))


def _key(word: str) -> str:
    """Blind to case, accents and width."""
    if word.isascii():
        return word.lower()
    letters = "".join([c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c)])
    return unicodedata.normalize("NFC", letters).casefold()
