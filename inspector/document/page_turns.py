"""Which page a place in a block's plain text is on."""

from itertools import accumulate

from inspector.document.model import Block

Turns = list[tuple[int, int]]


def plain_turns(block: Block) -> Turns:
    """The block's turns as offsets in its `plain_text`."""
    if not block.turns:
        return []
    if not block.rows:
        number = len(block.plain_text) - len(block.text)
        return [(offset + number, page) for offset, page in block.turns]
    lengths = [sum(len(cell.text) + 1 for cell in row) or 1 for row in block.rows]
    starts = list(accumulate(lengths, initial=0))
    return [(starts[row], page) for row, page in block.turns]


def page_at(offset: int, first_page: int | None, turns: Turns) -> int | None:
    return next((page for start, page in reversed(turns) if start <= offset), first_page)
