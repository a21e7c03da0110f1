"""Blocks as text with no markup. Marks that change the meaning are spelled out, and the others are dropped."""

from collections import defaultdict

from inspector.document.model import Block, Cell, Kind, Mark, MarkKind

SCRIPT_SIGNS = {MarkKind.SUPERSCRIPT: "^", MarkKind.SUBSCRIPT: "_"}
# Raised by custom alone: 1st, 2e and Mme mean the same on the line.
RAISED_ENDINGS = frozenset(
    ["st", "nd", "rd", "th", "er", "re", "ère", "ème", "me", "lle", "TM", "®", "©", "*", "†", "‡"]
)


def to_text(blocks: list[Block]) -> str:
    return "\n\n".join(map(block_text, blocks)) + "\n" if blocks else ""


def block_text(block: Block) -> str:
    if block.rows:
        return "\n".join(["\t".join(map(cell_text, row)) for row in block.rows])
    if block.kind is Kind.FIGURE or (block.kind is Kind.FORMULA and not block.marks):
        return picture_mark(block)
    text = _spelled_out(block.text, block.marks) if block.marks else block.text
    return text if block.number is None else f"{block.number}. {text}"


def cell_text(cell: Cell) -> str:
    return _spelled_out(cell.text, cell.marks) if cell.marks else cell.text


def picture_mark(block: Block) -> str:
    """The line that stands for a picture where no image file is written."""
    words = "; ".join(filter(None, [block.description, block.text]))
    return f"[{block.kind.value.title()}{': ' * bool(words)}{words}]"


def spelling_signs(text: str, marks: tuple[Mark, ...]) -> dict[int, str]:
    """What to put before the character at each offset, for the marks that change the meaning."""
    signs: dict[int, str] = defaultdict(str)
    for mark in marks:
        words = text[mark.start : mark.end]
        if mark.kind is MarkKind.STRUCK_OUT:
            opening, closing = "[struck out: ", "]"
        elif mark.kind in SCRIPT_SIGNS and words not in RAISED_ENDINGS:
            is_one = len(words) == 1 and not text[mark.end : mark.end + 1].isalnum()
            opening, closing = (SCRIPT_SIGNS[mark.kind], "") if is_one else (SCRIPT_SIGNS[mark.kind] + "(", ")")
        else:
            continue
        signs[mark.start] += opening
        signs[mark.end] = closing + signs[mark.end]
    return signs


def _spelled_out(text: str, marks: tuple[Mark, ...]) -> str:
    signs = spelling_signs(text, marks)
    cuts = sorted({0, len(text), *signs})
    return "".join([signs[start] + text[start:end] for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True)])
