"""Headings that only their words give away, as in plain text."""

import re

from inspector.document.model import Block, Kind
from inspector.text.unwrap import NUMERAL, columns

PART, CHAPTER, SECTION = 1, 2, 3
SPELLED = r"one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty(?:-\w+)?"
COUNTED = rf"(?:\d+|[IVXLC]+|[A-Z]|(?i:{SPELLED}))"
TITLED = r"(?:[.:]?$|\s*[.:–—-]+\s*\S|\s+[^a-z\s])"
NAMED = {
    PART: re.compile(
        rf"第\s*{NUMERAL}\s*(?:部分|[卷部篇编編])(?:$|[\s：:])|(?:Part|PART|Book|BOOK)\s+{COUNTED}{TITLED}"
    ),
    CHAPTER: re.compile(
        rf"第\s*{NUMERAL}\s*(?:章|[回話话](?:$|[\s：:]))|(?:Chapter|CHAPTER|Appendix|APPENDIX)\s+{COUNTED}{TITLED}"
        r"|(?:序[言章]?|前言|引言|楔子|尾[声聲]|[后後][记記]|附[录錄]\s*[A-Z一二三四五六七八九十]?)(?:$|[\s：:])"
        r"|(?i:preface|foreword|prologue|introduction|epilogue|afterword)$"
    ),
    SECTION: re.compile(rf"第\s*{NUMERAL}\s*[节節](?:$|[\s：:])"),
}
NUMBERED = re.compile(r"(\d{1,2}(?:\.\d{1,2})*)\.?\s+[^\sa-z\d]|[一二三四五六七八九十]+、")
SENTENCE = re.compile(r"[。；，：,;:.]$")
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
    return next((level for level, name in NAMED.items() if name.match(line) and columns(line) <= WIDEST_HEADING), 0)


def numbered_level(text: str) -> int:
    """The rank of a paragraph such as 2.1 Methods, and 0 for any other."""
    number = NUMBERED.match(text)
    if not number or SENTENCE.search(text) or CONTENTS_LINE.search(text):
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
