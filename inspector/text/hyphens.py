"""Decides from a book's own words whether a hyphen at the end of a line belongs to the word."""

import re
from bisect import bisect_left
from itertools import pairwise

from inspector.text.characters import SOFT_HYPHEN
from inspector.text.join_lines import HYPHENS, separator

# Stands for a hyphen at a line's end until the whole book has been seen.
UNDECIDED = SOFT_HYPHEN
LETTER = "[A-Za-zÀ-ÖØ-öø-ɏΆ-ӿḀ-ỿ]"  # of the alphabets that are hyphenated
WORD = re.compile(rf"{LETTER}+(?:[-{UNDECIDED}]{LETTER}+)*")
# No language's typesetters leave less of a word on a line.
SHORTEST_SYLLABLE = 2
# Shorter words are too often a syllable of another: in-formation, for-mat, read-able.
SHORTEST_COMPOUND_PART = 4
# Letters after the break that show two words to share a stem, as informa-tions and information do.
STEM_LETTERS = 3
LONGEST_WORD = 40
# Words that must agree before they are taken for the book's habit.
WITNESSES = 4
# Distinct words.
LONG_TEXT = 500
ENDINGS = frozenset({"able", "less", "ness", "ship", "ment", "ward", "wise", "hood", "tion", "ally", "ably"})
# English joins these to another word only with a hyphen.
COMPOUND_OPENERS = frozenset({"self", "well", "most", "least", "best", "worst"})
BEGINNINGS = frozenset({"over", "under", "inter", "with", "some", "there", "where", "here", "counter", "super"})


def glued(before: str, after: str) -> str:
    """`before`, ready for the next line to be added: with its space, or with its hyphen left undecided."""
    between = separator(before, after)
    if not between and before[-1] in HYPHENS and WORD.fullmatch(before[-2:-1] + after[0]):
        return before[:-1] + UNDECIDED
    return before + between


def join_undecided(lines: list[str]) -> str:
    texts = [text for line in lines if (text := line.strip())]
    return "".join([*map(glued, texts, texts[1:]), *texts[-1:]])


class BookWords:
    """The words of a text in which some hyphens are undecided."""

    def __init__(self, text: str) -> None:
        words = set(WORD.findall(" ".join(set(text.split())).lower()))
        broken = [word for word in words if UNDECIDED in word]
        self._words = words.difference(broken)
        compounds = [word.split("-") for word in self._words if "-" in word]
        self._pairs = {pair for parts in compounds for pair in pairwise(parts)}
        self._words.update(part for parts in compounds for part in parts)
        self._sorted = sorted(self._words)
        mended = sum(word.replace(UNDECIDED, "") in self._words for word in broken)
        kept = sum(word.replace(UNDECIDED, "-") in self._words for word in broken)
        # A word processor breaks lines only at hyphens that were typed.
        self._splits_words = mended > 0 or kept < WITNESSES
        # A long text that mends no word of its own breaks few or none.
        self._rarely_splits = not mended and len(self._words) > LONG_TEXT
        # German writes its compounds as one word.
        halves = [word.split(UNDECIDED) for word in broken if word.count(UNDECIDED) == 1]
        closed = sum(left + right in self._words for left, right in halves if self._are_words(left, right))
        self._hyphenates_compounds = closed < WITNESSES * max(kept, 1)

    def settle(self, text: str) -> str:
        """The text with every hyphen decided."""
        pieces = text.split(UNDECIDED)
        return "".join([*map(self._ended, pieces, pieces[1:]), pieces[-1]])

    def _ended(self, before: str, after: str) -> str:
        left, right = WORD.match(before[: -LONGEST_WORD - 1 : -1]), WORD.match(after)
        return before + "-" if not (left and right) or self._keeps_hyphen(left[0][::-1], right[0]) else before

    def _keeps_hyphen(self, before: str, after: str) -> bool:
        left, right = before.rpartition("-")[2].lower(), after.partition("-")[0].lower()
        if left + right in self._words:
            return False
        if (left, right) in self._pairs or min(len(left), len(right)) < SHORTEST_SYLLABLE:
            return True
        if after[0].isupper() != before.isupper() or (after.istitle() and before.isupper()) or not self._splits_words:
            return True
        if self._knows_stem(left + right[:STEM_LETTERS]) or left in BEGINNINGS or right in ENDINGS:
            return False
        if left in COMPOUND_OPENERS and len(right) >= SHORTEST_COMPOUND_PART:
            return True
        if self._rarely_splits and len(left) >= SHORTEST_COMPOUND_PART and self._words & {left, right}:
            return True
        if "-" in before + after:  # typesetters avoid a second hyphen in a compound
            return left in self._words or right in self._words
        return self._hyphenates_compounds and self._are_words(left, right)

    def _are_words(self, left: str, right: str) -> bool:
        return min(len(left), len(right)) >= SHORTEST_COMPOUND_PART and left in self._words and right in self._words

    def _knows_stem(self, stem: str) -> bool:
        index = bisect_left(self._sorted, stem)
        return index < len(self._sorted) and self._sorted[index].startswith(stem)
