"""Makes headings of the function signatures that head the entries of a reference manual."""

import re
from collections import Counter

from msgspec.structs import replace

from inspector.document.model import Kind
from inspector.layout.blocks.draft_block import DraftBlock
from inspector.model.outline import OutlineEntry

BOOKMARKED_NAME = re.compile(r"([\w.:]+)(?:/\d.*|\(.*)")
CALLED_NAME = re.compile(r"[\w.:]+(?= ?\()")
UNINDENTED_LINE = re.compile(r"(?<![=|,\n])\n+(?=[\w.:]+ ?\()")
# So many bookmarked signatures in one look show that the look is a heading's, and not a listing's.
WITNESSES = 5
LONGEST = 400


def mark_signatures(blocks: list[DraftBlock], entries: list[OutlineEntry]) -> list[DraftBlock]:
    levels = {
        (entry.page, name[1]): entry.level for entry in entries if (name := BOOKMARKED_NAME.fullmatch(entry.title))
    }
    if len(levels) < WITNESSES:
        return blocks
    calls = {
        id(block): name[0] for block in blocks if block.kind is Kind.CODE and (name := CALLED_NAME.match(block.text))
    }
    confirmed = Counter(
        (block.font, block.size, level)
        for block in blocks
        if (level := levels.get((block.page, calls.get(id(block), ""))))
    )
    looks = {(font, size): level for (font, size, level), count in confirmed.items() if count >= WITNESSES}
    marked = []
    for block in blocks:
        level = looks.get((block.font, block.size), 0) if id(block) in calls else 0
        signatures = [" ".join(text.split()) for text in UNINDENTED_LINE.split(block.text)] if level else []
        if signatures and max(map(len, signatures)) <= LONGEST:
            marked += [replace(block, kind=Kind.HEADING, text=text, level=level) for text in signatures]
        else:
            marked.append(block)
    return marked
