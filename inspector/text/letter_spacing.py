"""Tells a letter-spaced word from a row of single letters, such as options, variables or a grid."""

import re
import unicodedata
from itertools import pairwise
from statistics import median_low

FEWEST_LETTERS = 4
# In ems: how much wider than the gap between letters the one between words is.
WORD_GAP = 0.17
VOWEL = re.compile("[aeiouyαεηιουωаеиоуыэюя]")
WORDS = re.compile(r"(?:[^\W\d_]|[\d&'’.,:!?#/-])+")


def word_breaks(letters: str, gaps: list[float]) -> set[int] | None:
    """Before which letters a new word begins, or None if they spell no words. `gaps` lie between them, in ems."""
    plain = [letter for letter in unicodedata.normalize("NFD", letters.lower()) if letter.isalpha()]
    counts_on = sum([ord(after) - ord(before) in (0, 1) for before, after in pairwise(plain)])
    usual = median_low(gaps) if gaps else 0
    breaks = {index for index, gap in enumerate(gaps, 1) if gap > usual + WORD_GAP}
    begins_with_word = min(breaks, default=0) >= FEWEST_LETTERS and letters[: min(breaks)].isalpha()
    if (
        len(plain) < max(FEWEST_LETTERS, 0 if begins_with_word else len(letters) / 2)
        or not WORDS.fullmatch(letters)
        or 2 * counts_on >= len(plain)
        or 6 * len(VOWEL.findall("".join(plain))) < len(plain)
        or 4 * letters.count(",") > len(letters)
    ):
        return None
    return breaks
