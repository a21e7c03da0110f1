"""Typical advances, which place a character within a line closely enough to cut there."""

from itertools import repeat

# In ems. Any character that is not listed is as wide as an ideograph.
SPACE_WIDTH = 0.28
WIDTHS = {
    **dict.fromkeys(map(chr, range(0x2100)), 0.52),
    **dict.fromkeys("ABCDEFGHKLNOPQRSTUVXYZw", 0.68),
    **dict.fromkeys("MWm%—", 0.88),
    **dict.fromkeys(" \xa0.,:;'!|()[]/-ijlftrI\ufffd", SPACE_WIDTH),
}


def advances(text: str) -> list[float]:
    return list(map(WIDTHS.get, text, repeat(1.0)))
