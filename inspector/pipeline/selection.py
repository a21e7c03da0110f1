"""Cuts some pages out of a whole book's blocks."""

from collections.abc import Collection, Iterator
from itertools import groupby

from msgspec.structs import replace

from inspector.model.document import Block, Kind


def select_pages(blocks: list[Block], pages: Collection[int]) -> list[Block]:
    return [piece for block in blocks for piece in _pieces(block, pages)]


def _pieces(block: Block, pages: Collection[int]) -> Iterator[Block]:
    if block.page is None:
        return
    starts = [(0, block.page), *block.turns]
    ends = [offset for offset, _ in block.turns] + [len(block.rows or block.text)]
    for is_wanted, run in groupby(zip(starts, ends, strict=True), key=lambda part: part[0][1] in pages):
        if is_wanted:
            parts = list(run)
            yield _cut(block, [start for start, _ in parts], parts[-1][1])


def _cut(block: Block, starts: list[tuple[int, int]], end: int) -> Block:
    (start, page), *turns = starts
    piece = replace(block, page=page, box=None, number=None) if start else replace(block)
    if block.rows:
        header = block.rows[:1] if start else []
        piece.rows = header + block.rows[start:end]
        shift = start - len(header)
    else:
        blank = "\n" if block.kind is Kind.CODE else None
        text = block.text[start:end].lstrip(blank)
        piece.text = text.rstrip()
        shift = end - len(text)
    piece.turns = [(offset - shift, page) for offset, page in turns]
    return piece
