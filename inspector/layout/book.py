"""The passes that need the whole book, in their order."""

from inspector.document.edit import substitute
from inspector.document.model import Block, Kind, Removal
from inspector.layout.blocks.draft_block import DraftBlock
from inspector.layout.blocks.inline_marks import with_marks
from inspector.layout.blocks.list_items import mark_lists
from inspector.layout.blocks.note_references import tie_footnotes
from inspector.layout.order.join_blocks import join_interrupted
from inspector.layout.outline.heading_levels import set_levels
from inspector.layout.outline.headings import mark_headings
from inspector.layout.page import LaidOutPart
from inspector.layout.style.book_style import BookStyle
from inspector.model.geometry import transformed
from inspector.model.outline import Outline
from inspector.text.hyphens import UNDECIDED, BookWords, glued
from inspector.text.markers import ENTRY_GAP


def assemble(parts: list[LaidOutPart], style: BookStyle, outline: Outline) -> tuple[list[Block], list[Removal]]:
    drafts = [draft for part in parts for draft in part.drafts]
    drafts = mark_headings(drafts, outline.entries, style)
    set_levels([draft for draft in drafts if draft.kind is Kind.HEADING], style.page_count)
    drafts = join_interrupted(drafts, style)
    mark_lists(drafts)
    blocks = list(map(_block, drafts))
    _settle_hyphens(blocks)
    blocks = [
        with_marks(block, draft.marked) if draft.marked else block for block, draft in zip(blocks, drafts, strict=True)
    ]
    tie_footnotes(blocks)
    removed = [removal for part in parts for removal in part.removed]
    removed += [removal for draft in drafts if draft.table for removal in draft.table.removed]
    _move_to_displayed([*blocks, *removed], parts)
    return blocks, sorted(removed, key=lambda removal: removal.page or 0)


def _move_to_displayed(items: list[Block | Removal], parts: list[LaidOutPart]) -> None:
    """Moves the boxes on pages that OCR turned to where they lie on the displayed page."""
    matrices = {number: matrix for part in parts for number, matrix in part.to_displayed.items()}
    for item in items if matrices else ():
        if item.box and item.page in matrices:
            item.box = transformed(item.box, matrices[item.page])


def _block(draft: DraftBlock) -> Block:
    if draft.table:
        draft.table.block.box = draft.box
        return draft.table.block
    block = Block(draft.kind, draft.text.replace(ENTRY_GAP, " "), draft.page, draft.box, draft.level, draft.number)
    block.asset, block.description = draft.asset, draft.description
    if draft.kind is Kind.CODE or draft.sequels:
        pages, texts = [draft.page, *(page for page, _ in draft.sequels)], [draft.text, *(t for _, t in draft.sequels)]
        texts = _dedented(texts) if draft.kind is Kind.CODE else [*map(glued, texts, texts[1:]), texts[-1]]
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
            settled = substitute(cell, vocabulary.settle(cell.text))
            cell.text, cell.marks = settled.text, settled.marks
    for index, block in enumerate(blocks):
        if UNDECIDED in block.text:
            blocks[index] = substitute(block, vocabulary.settle(block.text))
