"""Cuts mixed Chinese and English into words."""

import re
from collections.abc import Iterable

import rjieba

from inspector.text.simplify import simplified

HAN = "\u3400-\u9fff\U00020000-\U0003ffff"
HAS_HAN = re.compile(f"[{HAN}]")
ALL_HAN = re.compile(f"[{HAN}]+")
# Accents and vowel signs are not letters to `\w`.
LETTER = r"[\w\u0300-\u036f\u064b-\u065f\u0900-\u0963\u0970-\u0dff]"
LATIN_LETTER = rf"[^\W{HAN}]"
# jieba gets only the runs with Chinese in them: it would cut café into three, and Russian into letters.
RUN = rf"https?://[!-~]+|{LETTER}+(?:[-.'’&](?<={LATIN_LETTER}.)(?={LATIN_LETTER}){LETTER}+)*(?:\+\+|(?<=[CcFf])#)?|\S"


class Segmenter:
    """Chinese is cut by jieba's precise mode. Traditional text is cut where its simplified form would be."""

    def __init__(self, own_words: Iterable[str] = ()) -> None:
        words = sorted({simplified(word) for word in own_words}, key=lambda word: (-len(word), word))
        chinese = [word for word in words if ALL_HAN.fullmatch(word)]
        self._jieba = rjieba.Jieba() if chinese else rjieba
        for word in reversed(chinese):
            self._jieba.add_word(word, None, None)  # with a frequency just high enough to keep it whole
        # jieba takes no space or sign within a word, so such terms are found before it sees the text.
        terms = "|".join(_term_pattern(word) for word in words if not ALL_HAN.fullmatch(word))
        self._terms = re.compile(f"({terms})", re.IGNORECASE) if terms else None
        self._runs = re.compile(RUN)

    def cut(self, text: str) -> list[str]:
        """Every piece but white space, in order, as it is written."""
        simple = simplified(text)
        pieces: list[str] = []
        for index, part in enumerate(self._terms.split(simple) if self._terms else [simple]):
            if index % 2:
                pieces.append(part)
                continue
            for run in self._runs.findall(part):
                if run.isascii() or not HAS_HAN.search(run):
                    pieces.append(run)
                else:
                    pieces += self._jieba.cut(run)
        return pieces if simple == text else [text[start:end] for start, end in locate(pieces, simple)]


def locate(pieces: list[str], text: str) -> list[tuple[int, int]]:
    """Where each piece of `text` begins and ends."""
    spans, end = [], 0
    for piece in pieces:
        start = text.index(piece, end)
        end = start + len(piece)
        spans.append((start, end))
    return spans


def _term_pattern(term: str) -> str:
    before = "(?<![A-Za-z0-9])" if term[0].isascii() else ""
    after = "(?![A-Za-z0-9])" if term[-1].isascii() else ""
    return before + " ".join(map(re.escape, term.split())) + after
