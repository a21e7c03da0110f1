"""Cuts some pages out of a whole book's blocks."""

from collections.abc import Collection, Iterator
from itertools import groupby

from msgspec.structs import replace

from inspector.document.model import Block, Kind


def select_pages(blocks: list[Block], pages: Collection[int]) -> list[Block]:
    return [piece for block in blocks for piece in _pieces(block, pages)]


def slice_block(block: Block, start: int, end: int) -> Block:
    """Part of its text or rows, with the right pages. A later part of a table repeats the header."""
    page = next((page for offset, page in reversed(block.turns) if offset <= start), block.page)
    piece = replace(block, page=page, box=None, number=None) if start else replace(block)
    if block.rows:
        header = block.rows[:1] if start else []
        piece.rows = header + block.rows[start:end]
        shift = start - len(header)
    else:
        text = block.text[start:end].lstrip("\n" if block.kind is Kind.CODE else None)
        piece.text = text.rstrip()
        shift = min(end, len(block.text)) - len(text)
    piece.turns = [(max(0, offset - shift), page) for offset, page in block.turns if start < offset < end]
    return piece


def _pieces(block: Block, pages: Collection[int]) -> Iterator[Block]:
    starts = [(0, block.page), *block.turns]
    ends = [offset for offset, _ in block.turns] + [len(block.rows or block.text)]
    for is_wanted, run in groupby(zip(starts, ends, strict=True), key=lambda part: part[0][1] in pages):
        if is_wanted:
            parts = list(run)
            yield slice_block(block, parts[0][0][0], parts[-1][1])
