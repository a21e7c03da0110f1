"""Cuts a text into the words and signs that are compared. Each Chinese character is one."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate

from inspector.comparison.flat_text import BULLET, FlatText
from inspector.comparison.results import Span
from inspector.text.characters import normalize_characters
from inspector.text.file_titles import CJK
from inspector.text.numerals import SUPERSCRIPT_DIGITS

_LETTER = rf"[^\W\d_{CJK}{SUPERSCRIPT_DIGITS}①-⒛]"
_PART = rf"[^\W_{CJK}{SUPERSCRIPT_DIGITS}①-⒛]+"
# The last are accents and vowel signs, which are not letters to `\w`.
_JOINER = rf"[-‐‑'’](?<={_LETTER}.)(?={_LETTER})|[-–.,:/](?<=\d.)(?=\d)|[\u0300-\u036f\u064b-\u065f\u0900-\u0dff]"
_WORD = rf"{_PART}(?:(?:{_JOINER})(?:{_PART})?)*"
TOKEN = re.compile(rf"({_WORD}|[{SUPERSCRIPT_DIGITS}]+|[.·…](?: ?[.·…]){{2,}}|…+|_+|[^\s{BULLET}])")
HYPHEN_IN_A_WORD = re.compile(rf"-(?<={_LETTER}-)\s*(?={_LETTER})")
ELLIPSIS = re.compile(r"[.·…][ .·…]{2,}|…+")
SHAPES: dict[int, str | int] = {
    **{code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFF01, 0xFF5F)},
    **str.maketrans("‘’‚‛“”„‟‐‑‒–—―−￥µ", "''''\"\"\"\"-------¥μ"),
}


def folded(text: str, keep_hyphens: bool = False) -> str:
    """Without what depends on the typesetter: hyphens within words, and the shapes of quotes, dashes and dots."""
    if text.isascii() and text.isalnum():
        return text
    text = ELLIPSIS.sub("…", normalize_characters(text).translate(SHAPES))
    if text and not text.strip("_"):
        return "_"
    return text if keep_hyphens else HYPHEN_IN_A_WORD.sub("", text)


class Vocabulary(dict[str, int]):
    """Gives tokens that count as the same one even number. A struck-out token gets the odd number after it."""

    def __init__(self, exact: bool, keep_hyphens: bool) -> None:
        self._exact, self._keep_hyphens = exact, keep_hyphens
        self._numbers: dict[str, int] = {}

    def __missing__(self, token: str) -> int:
        form = token if self._exact else folded(token, self._keep_hyphens)
        self[token] = self._numbers.setdefault(form, 2 * len(self._numbers))
        return self[token]


class Tokens:
    def __init__(self, flat: FlatText, vocabulary: Vocabulary) -> None:
        self.flat, self.text = flat, flat.side.text
        parts = TOKEN.split(self.text)
        offsets = list(accumulate(map(len, parts)))
        self.words, self.starts, self.ends = parts[1::2], offsets[0:-1:2], offsets[1::2]
        self.keys = list(map(vocabulary.__getitem__, self.words))
        for span in flat.struck:
            for index in self.within(span):
                self.keys[index] |= 1

    def within(self, span: Span) -> range:
        """The tokens that lie wholly in the span."""
        return range(bisect_left(self.starts, span[0]), bisect_right(self.ends, span[1]))

    def flags(self, spans: Iterable[Span]) -> bytearray:
        """1 for each token in any of the spans."""
        flags = bytearray(len(self.keys))
        for run in map(self.within, spans):
            flags[run.start : run.start + len(run)] = b"\1" * len(run)
        return flags

    def span(self, run: range) -> Span:
        """An empty run is placed at the end of the token before it."""
        if run:
            return self.starts[run.start], self.ends[run.stop - 1]
        return (self.ends[run.start - 1],) * 2 if run.start else (0, 0)

    def text_of(self, run: range) -> str:
        return self.text[slice(*self.span(run))]

    def size(self, run: range) -> int:
        """In bytes, so that a Chinese character weighs about as much as it says."""
        return len(self.text_of(run).encode("utf-8", "replace"))

    def gap(self, index: int) -> str:
        """The white space before a token. The text is taken to begin and end with a line break."""
        if 0 < index < len(self.keys):
            return self.text[self.ends[index - 1] : self.starts[index]]
        return "\n" + self.text[: self.starts[0]] if self.keys and not index else "\n"

    def begins_line(self, index: int) -> bool:
        return "\n" in self.gap(index)
