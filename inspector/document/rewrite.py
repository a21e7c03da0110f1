"""Changes a document's blocks while its outline keeps pointing at the right ones."""

from collections.abc import Callable
from itertools import pairwise

from msgspec.structs import replace

from inspector.document.model import Block, Document


def rewrite_blocks(document: Document, change: Callable[[list[Block]], list[Block]]) -> Document:
    """`change` is given the stretches between the outline's entries, one by one."""
    entries = document.outline.entries
    cuts = sorted({0, len(document.blocks), *(entry.block for entry in entries if entry.block is not None)})
    blocks: list[Block] = []
    moved: dict[int | None, int] = {}
    for start, end in pairwise(cuts):
        moved[start] = len(blocks)
        blocks += change(document.blocks[start:end])
    kept = [replace(entry, block=moved.get(entry.block)) for entry in entries if moved.get(entry.block) != len(blocks)]
    return replace(document, blocks=blocks, outline=replace(document.outline, entries=kept))
