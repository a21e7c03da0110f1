"""Notices lines in a script that RapidOCR cannot read. It skips the letters that it lacks, with no sign of doubt."""

import re

from inspector.ocr.line_metrics import Found, mean_by_length
from inspector.text.languages import UNKNOWN_SCRIPT, language_of

# The share of a line's ink that lies far from every character read.
MOST_PASSED_OVER = 0.3
# In thicknesses. A shorter line that reads as nothing may be a stain or a symbol.
SHORTEST_LINE = 5
# With this share of its text in another script, a page's other lines are likely to be lookalikes: MOCKBA.
FOREIGN_PAGE = 0.3
# It has Greek for formulas, but no accented vowels and no final sigma.
GREEK_WORD = re.compile("[Α-ω]{2,}")
LEAST_GREEK_LETTERS = 8
# What is left of Vietnamese: the horned vowels, đ with an accent, or accents among words that have lost their vowels.
HORNED = re.compile("[ươƯƠồẠ]|[đĐ][àáâãèéêìíòóôõùúă]")
VOWELLESS = re.compile(r"\b(?:[bcdđhklmnrstvx]|[cknpt]h|ngh?|tr)(?:[cmnpt]|n[gh]|ch)\b")
ACCENTED = re.compile("[đĐàáâãèéêìíòóôõùúăĩũ]")
LEAST_VOWELLESS = 2
ENGLISH_WORD = re.compile(r"\b(?:the|and|of|is|that|with|for|was|are|this)\b")


def script_of(text: str, passed_over: float) -> str:
    """Empty for a line that was read well. Otherwise Tesseract's name for its language, or UNKNOWN_SCRIPT."""
    if len("".join(GREEK_WORD.findall(text))) >= LEAST_GREEK_LETTERS:
        return "ell"
    if HORNED.search(text) or (ACCENTED.search(text) and len(VOWELLESS.findall(text)) >= LEAST_VOWELLESS):
        return "vie"
    return UNKNOWN_SCRIPT if passed_over > MOST_PASSED_OVER else ""


def find_foreign(found: list[Found]) -> tuple[list[bool], str]:
    """Which lines are in such a script, and its language where their reading shows that."""
    scripts = [script_of(each.text, each.passed_over if is_long(each) else 0) for each in found]
    foreign = list(map(bool, scripts))
    if any(foreign) and mean_by_length(found, foreign) >= FOREIGN_PAGE:
        foreign = [is_foreign or not _is_plain(each) for each, is_foreign in zip(found, foreign, strict=True)]
    named = [script for script in scripts if script not in ("", UNKNOWN_SCRIPT)]
    return foreign, max(named, key=named.count, default="")


def is_long(found: Found) -> bool:
    return found.strip.length >= SHORTEST_LINE * found.strip.thickness


def _is_plain(found: Found) -> bool:
    """Whether it is a whole reading of digits, of English, or of Chinese or Japanese."""
    if found.passed_over > MOST_PASSED_OVER / 3 or not found.text:
        return False
    if not any(map(str.isalpha, found.text)) or language_of(found.text) in ("chi_sim", "chi_tra", "jpn"):
        return True
    return found.text.isascii() and bool(ENGLISH_WORD.search(found.text.lower()))
