"""Which tokens of a text count as words, and in what form."""

import re
from collections.abc import Iterator
from functools import lru_cache

from inspector.model.settings import WordSettings
from inspector.text.characters import normalize_characters
from inspector.text.segment import Segmenter, locate
from inspector.text.simplify import simplified
from inspector.words.lists import built_in_stop_words, dictionary_words, own_stop_words
from inspector.words.results import Context

HAS_LETTER = re.compile(r"[^\W\d_]")
CHINESE_NUMBER = re.compile("[零〇一二三四五六七八九十两][零〇一二三四五六七八九十百千万亿两]*")
CONTEXT_CHARACTERS = 40


class Vocabulary:
    """Reads the lists as they are now."""

    def __init__(self, settings: WordSettings) -> None:
        own_words = tuple(dictionary_words(settings))
        self._settings = settings
        self._segmenter = _segmenter(own_words)
        self._wanted = set(map(_key, own_words))
        built_in = set(map(_key, built_in_stop_words())) if settings.built_in_stop_words else set()
        # What the user asked to keep is not for a built-in list to take away.
        built_in = {word for word in built_in - self._wanted if HAS_LETTER.search(word)}
        self._stop_words = built_in | set(map(_key, own_stop_words(settings)))
        self._forms: dict[str, str] = {}  # of each token met so far; empty for one that does not count

    def words(self, text: str) -> list[str]:
        return list(filter(None, self._forms_of(self._segmenter.cut(normalize_characters(text)))))

    def uses(self, word: str, text: str) -> Iterator[tuple[int, Context]]:
        """Each place where `word` is counted, with its offset."""
        word, text = _form(word), normalize_characters(text)
        if word not in _form(text):
            return
        tokens = self._segmenter.cut(text)
        for token, (start, end) in zip(tokens, locate(tokens, text), strict=True):
            if _form(token) == word:
                before, after = text[max(0, start - CONTEXT_CHARACTERS) : start], text[end : end + CONTEXT_CHARACTERS]
                yield start, Context(re.sub(r"\s+", " ", before), token, re.sub(r"\s+", " ", after))

    def _forms_of(self, tokens: list[str]) -> Iterator[str]:
        for token in set(tokens).difference(self._forms):
            self._forms[token] = _form(token) if self._counts(_key(token)) else ""
        return map(self._forms.__getitem__, tokens)

    def _counts(self, key: str) -> bool:
        if key in self._stop_words or key.startswith(("http://", "https://")):
            return False
        if key in self._wanted:
            return True
        if not any(map(str.isalnum, key)):
            return self._settings.keep_punctuation
        if not HAS_LETTER.search(key) or CHINESE_NUMBER.fullmatch(key):
            return self._settings.keep_numbers
        return len(key) > 1 or self._settings.keep_single_characters


@lru_cache(maxsize=1)
def _segmenter(own_words: tuple[str, ...]) -> Segmenter:
    return Segmenter(own_words)


def _form(token: str) -> str:
    return token.lower().replace("’", "'")


def _key(word: str) -> str:
    """One list serves simplified and traditional text."""
    return simplified(_form(normalize_characters(word)))
