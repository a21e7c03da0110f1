"""Whether a line of a cell carries on from the line above it."""

import re

from inspector.layout.tables.cell_text import CellText
from inspector.text.join_lines import is_unspaced

# Columns are measured by their text, so a line that wraps may fall this many ems short.
WRAP_ALLOWANCE = 1.0
# In characters: a shorter Chinese text is a word, which did not wrap.
SHORTEST_PHRASE = 5
UNFINISHED = re.compile(r"([-,/&，、]|\b(and|or|of|the|for|in|to|by|with|on|from))$")
FIRST_WORD = re.compile(r"[!-~]+|.")


def wraps(upper: CellText, lower: CellText, rights: list[float], allowance: float = WRAP_ALLOWANCE) -> bool:
    """Whether the lower run's first word had no room on the line above."""
    word = FIRST_WORD.match(lower.text)
    width = (lower.x1 - lower.x0) * (word.end() + 1 if word else 0) / len(lower.text)
    return upper.x1 + width + allowance * upper.size > rights[upper.last]


def is_mid_sentence(upper: CellText, lower: CellText) -> bool:
    return lower.text[0].islower() and upper.text[0].isupper() and " " in upper.text and upper.text[-1] != "."


def carries_on(upper: CellText, lower: CellText, rights: list[float]) -> bool:
    """Whether the two read as one text. A single word fills a narrow column, and so has not shown that it wraps."""
    if UNFINISHED.search(upper.text) and len(upper.text) > 1:
        return True
    is_phrase = len(upper.text) >= SHORTEST_PHRASE if is_unspaced(upper.text[-1]) else " " in upper.text
    if upper.text == lower.text or (upper.is_measure and lower.is_measure and lower.text[0] != "("):
        return False
    opens_in_kind = lower.text[0] == "(" or (lower.text[0].islower() and upper.text[0].isupper())
    return (is_phrase or opens_in_kind) and wraps(upper, lower, rights)


def mostly_wrap(pairs: list[tuple[CellText, CellText]], rights: list[float]) -> bool:
    plain = [(upper, lower) for upper, lower in pairs if not lower.text[0].isupper() and not lower.is_measure]
    return 2 * sum(carries_on(upper, lower, rights) for upper, lower in plain) >= len(pairs)
