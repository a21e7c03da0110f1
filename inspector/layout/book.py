"""The passes that need the whole book, in their order."""

from itertools import accumulate, pairwise

from inspector.document.model import Block, Kind, Removal
from inspector.layout.blocks.draft_block import DraftBlock
from inspector.layout.blocks.list_items import mark_lists
from inspector.layout.order.join_blocks import join_interrupted
from inspector.layout.outline.heading_levels import set_levels
from inspector.layout.outline.headings import mark_headings
from inspector.layout.page import Draft
from inspector.layout.style.book_style import BookStyle
from inspector.model.outline import Outline
from inspector.text.hyphens import UNDECIDED, BookWords, glued
from inspector.text.markers import ENTRY_GAP


def assemble(drafts: list[Draft], style: BookStyle, outline: Outline) -> tuple[list[Block], list[Removal]]:
    pieces = [piece for draft in drafts for piece in draft.pieces]
    pieces = mark_headings(pieces, outline.entries, style)
    set_levels([piece for piece in pieces if piece.kind is Kind.HEADING], style.page_count)
    pieces = join_interrupted(pieces, style)
    mark_lists(pieces)
    blocks = list(map(_block, pieces))
    _settle_hyphens(blocks)
    removed = [removal for draft in drafts for removal in draft.removed]
    removed += [removal for piece in pieces if piece.table for removal in piece.table.removed]
    return blocks, sorted(removed, key=lambda removal: removal.page or 0)


def _block(piece: DraftBlock) -> Block:
    if piece.table:
        piece.table.block.box = piece.box
        return piece.table.block
    block = Block(piece.kind, piece.text.replace(ENTRY_GAP, " "), piece.page, piece.box, piece.level, piece.number)
    if piece.kind is Kind.CODE or piece.sequels:
        pages, texts = [piece.page, *(page for page, _ in piece.sequels)], [piece.text, *(t for _, t in piece.sequels)]
        texts = _dedented(texts) if piece.kind is Kind.CODE else [*map(glued, texts, texts[1:]), texts[-1]]
        offset = 0
        for page, next_page, text in zip(pages, pages[1:], texts, strict=False):
            offset += len(text)
            if next_page != page:
                block.turns.append((offset, next_page))
        block.text = "".join(texts).replace(ENTRY_GAP, " ")
    return block


def _dedented(texts: list[str]) -> list[str]:
    """The parts of a listing without their common indentation, each but the last with its line break."""
    parts = [text.split("\n") for text in texts]
    margin = min([len(line) - len(line.lstrip(" ")) for lines in parts for line in lines if line])
    texts = ["\n".join([line[margin:] for line in lines]) for lines in parts]
    return [*(text + "\n" for text in texts[:-1]), texts[-1]]


def _settle_hyphens(blocks: list[Block]) -> None:
    cells = [cell for block in blocks for row in block.rows for cell in row]
    text = " ".join([block.text for block in blocks] + [cell.text for cell in cells])
    if UNDECIDED not in text:
        return
    vocabulary = BookWords(text)
    for cell in cells:
        if UNDECIDED in cell.text:
            cell.text = vocabulary.settle(cell.text)
    for block in blocks:
        if UNDECIDED in block.text:
            starts = [0, *(offset for offset, _ in block.turns), len(block.text)]
            texts = [block.text[start:end] for start, end in pairwise(starts)]
            texts = list(map(vocabulary.settle, texts, [*texts[1:], ""]))
            block.turns = [
                (end, page) for end, (_, page) in zip(accumulate(map(len, texts)), block.turns, strict=False)
            ]
            block.text = "".join(texts)
