"""The part of a document's text whose words are counted: not its formulas, its figures or our own notes."""

import hashlib
from collections.abc import Iterable
from itertools import zip_longest

from msgspec.structs import replace

from inspector.document.model import Block, Kind, Mark, MarkKind
from inspector.document.plain_text import block_text

UNCOUNTED_KINDS = Kind.NOTE, Kind.FIGURE, Kind.FORMULA
UNCOUNTED_MARKS = MarkKind.FORMULA, MarkKind.NOTE_REFERENCE


def counted_text(block: Block) -> str:
    """The block's `plain_text` with spaces for what does not count, so that each word keeps its offset."""
    if block.kind in UNCOUNTED_KINDS:
        return ""
    if block.rows:
        return "\n".join("\t".join([_blanked(cell.text, cell.marks) for cell in row]) for row in block.rows)
    return replace(block, text=_blanked(block.text, block.marks)).plain_text if block.marks else block.plain_text


def counted_lines(blocks: Iterable[Block]) -> dict[str, str]:
    """What counts of each line of the plain text that does not count as it stands, by `line_key`.

    A corpus counts its text files, which have no marks and may have been corrected by hand.
    """
    lines = {}
    for block in blocks:
        if (written := block_text(block)) != (counted := counted_text(block)):
            for line, words in zip_longest(written.split("\n"), counted.split("\n"), fillvalue=""):
                if line != words:
                    lines[line_key(line)] = " ".join(words.split())
    return lines


def line_key(line: str) -> str:
    return hashlib.blake2b(line.encode(errors="replace"), digest_size=8).hexdigest()


def _blanked(text: str, marks: tuple[Mark, ...]) -> str:
    for mark in marks:
        if mark.kind in UNCOUNTED_MARKS:
            text = text[: mark.start] + " " * (mark.end - mark.start) + text[mark.end :]
    return text
