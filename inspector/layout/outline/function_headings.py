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


def mark_signatures(pieces: list[DraftBlock], entries: list[OutlineEntry]) -> list[DraftBlock]:
    levels = {
        (entry.page, name[1]): entry.level for entry in entries if (name := BOOKMARKED_NAME.fullmatch(entry.title))
    }
    if len(levels) < WITNESSES:
        return pieces
    calls = {
        id(piece): name[0] for piece in pieces if piece.kind is Kind.CODE and (name := CALLED_NAME.match(piece.text))
    }
    confirmed = Counter(
        (piece.font, piece.size, level)
        for piece in pieces
        if (level := levels.get((piece.page, calls.get(id(piece), ""))))
    )
    looks = {(font, size): level for (font, size, level), count in confirmed.items() if count >= WITNESSES}
    marked = []
    for piece in pieces:
        level = looks.get((piece.font, piece.size), 0) if id(piece) in calls else 0
        signatures = [" ".join(text.split()) for text in UNINDENTED_LINE.split(piece.text)] if level else []
        if signatures and max(map(len, signatures)) <= LONGEST:
            marked += [replace(piece, kind=Kind.HEADING, text=text, level=level) for text in signatures]
        else:
            marked.append(piece)
    return marked
