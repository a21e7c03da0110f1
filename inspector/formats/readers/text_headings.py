"""Headings that only their words give away, as in plain text."""

import re

from inspector.document.model import Block, Kind
from inspector.text import divisions
from inspector.text.numerals import HAN_COUNT
from inspector.text.sentences import CLAUSE_ENDS
from inspector.text.unwrap import columns

PART, CHAPTER, SECTION = 1, 2, 3
LABELS = (
    (divisions.PART, PART),
    (divisions.CHAPTER, CHAPTER),
    (divisions.APPENDIX, CHAPTER),
    (divisions.SECTION, SECTION),
)
# What follows a label in a heading, and not in a sentence. Of the Han labels only 章 may touch its title.
TITLED = re.compile(r"[.:：]?$|\s*[.:：–—-]+\s*\S|\s+[^a-z\s]|(?<=[^\x00-\u052f])\s|(?<=章)")
NUMBERED = re.compile(rf"(\d{{1,2}}(?:\.\d{{1,2}})*)\.?\s+[^\sa-z\d]|{HAN_COUNT}、")
CONTENTS_LINE = re.compile(r"(?:\.{3}|…|\t)\s*\d+$")
NO_RANK = 99
WIDEST_HEADING = 80


def named_level(line: str) -> int:
    """The rank of a line such as 第三章 or Chapter 3, and 0 for any other."""
    line = line.strip()
    if (
        len(line) > WIDEST_HEADING
        or "\n" in line
        or line.endswith(("。", "，", "；", ","))
        or CONTENTS_LINE.search(line)
    ):
        return 0
    if columns(line) > WIDEST_HEADING:
        return 0
    for pattern, level in LABELS:
        if (label := pattern.match(line)) and not line[0].islower() and TITLED.match(line, label.end()):
            return level
    return CHAPTER if divisions.NAMED_CHAPTER.match(line) else 0


def numbered_level(text: str) -> int:
    """The rank of a paragraph such as 2.1 Methods, and 0 for any other."""
    number = NUMBERED.match(text)
    if not number or text[-1] in CLAUSE_ENDS or CONTENTS_LINE.search(text):
        return 0
    depth = (number[1] or "").count(".")
    # A question in a FAQ may run over two lines. A lone number is more often a list's, so it gets less room.
    is_short = columns(text) <= (2 * WIDEST_HEADING if depth else WIDEST_HEADING // 2)
    return CHAPTER + depth if is_short and text.count("\n") <= bool(depth) else 0


def mark_headings(blocks: list[Block], ranks: list[int]) -> None:
    """Of the blocks with a rank, those with text under them become headings. The rest are a contents list."""
    headings = []
    nearest = 0  # the highest rank between here and the next text; 0 when no text is under this block
    for block, rank in zip(reversed(blocks), reversed(ranks), strict=True):
        if not rank:
            nearest = NO_RANK
        elif rank < nearest:
            headings.append((block, rank))
            nearest = rank
        else:
            nearest = 0
    levels = {rank: level for level, rank in enumerate(sorted({rank for _, rank in headings}), 1)}
    for block, rank in headings:
        block.kind, block.level = Kind.HEADING, levels[rank]
