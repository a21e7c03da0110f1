"""Tells which of a book's fonts are for code and which are bold."""

import re
from collections import Counter, defaultdict
from functools import lru_cache

from inspector.layout.style.measures import Measures
from inspector.model.page import MONOSPACE

# Lines of different lengths that must have one advance: in a font that says it is fixed, and in any other.
FLAGGED_WITNESSES, WITNESSES = 2, 9
# The share of a code font's lines that have one advance.
EVEN_ADVANCE = 0.7
# With this share of the text, a fixed-width font is what the book was typed in.
TYPESCRIPT = 0.85
# In ems. Chinese characters are all one width too, but wider.
WIDEST_LETTER = 0.7
CODE_FONT = re.compile(
    r"mono(?!type)|courier|consol|menlo|typewriter|(?<!uni)code|(?:cm|sf|ec|tx|t1x)[bis]?tt|nimbusmon|monaco", re.I
)
BOLD_FONT = re.compile(r"bold|black|heavy|demi|-medi(?:ital)?$|cmbx|sfbx", re.IGNORECASE)
MATH_FONT = re.compile(r"CM(?:MI|SY|EX|BSY)|Math|KaTeX|MT(?:MI|SY|Extra)|tx(?:mi|sy)|\bSymbol")
# TeX cuts a Chinese font into parts of 256 characters, and a browser's unnamed fonts have only their object's number.
FONT_PART = re.compile(r"(?<=^[a-z]{5})[0-9a-f]{2}$|(?<=^[a-z]{7})[0-9a-f]{2}$|(?<=^Type3).*")


@lru_cache(maxsize=1024)
def family_of(font: str) -> str:
    return FONT_PART.sub("", font)


def is_math_font(font: str) -> bool:
    return bool(MATH_FONT.search(font))


def find_code_fonts(book: Measures) -> frozenset[str]:
    """Known by name or by even advance. A font's own flag is often set on Chinese faces, so it is not enough."""
    shares = Counter[str]()
    for (font, _, _), count in book.letters.items():
        shares[font] += count
    flagged = {font for font, style, _ in book.letters if style & MONOSPACE}
    advances: defaultdict[str, Counter[float]] = defaultdict(Counter)
    for font, advance, _ in book.advances:
        advances[font][advance] += 1
    fonts = {font for font in shares if CODE_FONT.search(font)}
    for font, counts in advances.items():
        advance, count = counts.most_common(1)[0]
        is_even = advance < WIDEST_LETTER and count >= EVEN_ADVANCE * counts.total()
        is_minor = 2 * shares[font] < shares.total()
        if is_even and (count >= FLAGGED_WITNESSES if font in flagged else count >= WITNESSES and is_minor):
            fonts.add(font)
    return frozenset(fonts if sum([shares[font] for font in fonts]) < TYPESCRIPT * shares.total() else ())


def find_bold_fonts(book: Measures) -> frozenset[str]:
    """By name, for fonts that do not flag their weight."""
    return frozenset(font for font, _, _ in book.letters if BOLD_FONT.search(font))
