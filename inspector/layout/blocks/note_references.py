"""Ties each footnote to the place on its page that refers to it."""

import re
from collections import defaultdict
from collections.abc import Iterator

from inspector.document.model import Block, Cell, Kind, Mark, MarkKind
from inspector.document.page_turns import page_at
from inspector.text.numerals import SUPERSCRIPT_DIGITS
from inspector.text.scripts import RAISED

LABEL = re.compile(rf"[{SUPERSCRIPT_DIGITS}]+|[*∗]+|[†‡§¶①-⒛]|\d{{1,3}}(?!\d|[.,]\d)")
REFERENCE = re.compile(rf"[{SUPERSCRIPT_DIGITS}]+|(?<=\S)(?:[*∗]+(?!\w)|[†‡§¶①-⒛])")
# A power follows a number, a variable or a short unit, or has a sign.
BEFORE_A_POWER = re.compile(r"(?:(?<![^\W\d])(?:[A-Za-z]|[ckmdµμn]m|ft|in)|(?<!\d{3})\d|[⁻⁺])$")


def tie_footnotes(blocks: list[Block]) -> None:
    notes: defaultdict[int | None, dict[str, Block]] = defaultdict(dict)
    for block in blocks:
        if block.kind is Kind.FOOTNOTE and (label := LABEL.match(block.text)):
            notes[block.page].setdefault(_key(label[0]), block)
    for block in blocks if notes else ():
        if block.kind in (Kind.FOOTNOTE, Kind.CODE, Kind.FORMULA, Kind.FIGURE):
            continue
        if block.page in notes or block.last_page in notes:
            for holder, page in _texts_of(block):
                for found in _references(holder):
                    at = page or page_at(found.start(), block.page, block.turns)
                    if note := notes.get(at, {}).get(_key(found[0])):
                        note.note_id = f"{at}-{list(notes[at]).index(_key(found[0])) + 1}"
                        holder.marks = (*holder.marks, Mark(*found.span(), MarkKind.NOTE_REFERENCE, note.note_id))


def _key(label: str) -> str:
    return label.translate(RAISED).replace("∗", "*")


def _texts_of(block: Block) -> Iterator[tuple[Block | Cell, int | None]]:
    """With the page, where all of the text is on one."""
    yield block, None
    for index, row in enumerate(block.rows):
        yield from ((cell, page_at(index, block.page, block.turns)) for cell in row)


def _references(holder: Block | Cell) -> list[re.Match[str]]:
    taken = [mark for mark in holder.marks if mark.kind in (MarkKind.FORMULA, MarkKind.CODE, MarkKind.LINK)]
    return [
        found
        for found in REFERENCE.finditer(holder.text)
        if not (found[0][0] in SUPERSCRIPT_DIGITS and BEFORE_A_POWER.search(holder.text[: found.start()][-5:]))
        and not any(mark.start <= found.start() < mark.end for mark in taken)
    ]
