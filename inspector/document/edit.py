"""The only ways to slice, join and rewrite text. Each moves the marks and page turns with it."""

from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from inspector.document.model import Block, Cell, Kind, Mark, MarkKind

Texted = TypeVar("Texted", Block, Cell)


class MarkedText(NamedTuple):
    """Text on its way into a block or a cell."""

    text: str
    marks: tuple[Mark, ...] = ()

    def marked(self, kind: MarkKind, value: str = "") -> "MarkedText":
        """The same, with one more mark over all of it."""
        return MarkedText(self.text, (*self.marks, Mark(0, len(self.text), kind, value))) if self.text else self

    def rewritten(self, text: str) -> "MarkedText":
        if not self.marks or text == self.text:
            return MarkedText(text, self.marks)
        return MarkedText(text, _moved(self.marks, _offset_map(self.text, text)))


def join(parts: Iterable[MarkedText], separator: str = "") -> MarkedText:
    texts: list[str] = []
    marks: list[Mark] = []
    offset = 0
    for part in parts:
        texts.append(part.text)
        marks += [Mark(mark.start + offset, mark.end + offset, mark.kind, mark.value) for mark in part.marks]
        offset += len(part.text) + len(separator)
    text = separator.join(texts)
    return MarkedText(text, tidy_marks(text, marks) if marks else ())


def tidy_marks(text: str, marks: Iterable[Mark]) -> tuple[Mark, ...]:
    """Marks in order, with no space at their ends. Like ones that only space parts become one, except formulas."""
    tidy: list[Mark] = []
    latest: dict[tuple[MarkKind, str], int] = {}
    for mark in sorted(marks, key=lambda mark: (mark.start, -mark.end)):
        words = text[mark.start : mark.end]
        start, end = mark.start + len(words) - len(words.lstrip()), mark.start + len(words.rstrip())
        if start >= end:
            continue
        index = latest.get((mark.kind, mark.value))
        if index is not None and mark.kind is not MarkKind.FORMULA and not text[tidy[index].end : start].strip():
            tidy[index] = replace(tidy[index], start=min(start, tidy[index].start), end=max(end, tidy[index].end))
        else:
            latest[mark.kind, mark.value] = len(tidy)
            tidy.append(Mark(start, end, mark.kind, mark.value))
    return tuple(tidy)


def substitute(holder: Texted, text: str) -> Texted:
    """The block or cell with new text. Marks and turns keep to the characters that the two texts share."""
    turns = holder.turns if isinstance(holder, Block) else []
    if text == holder.text or not (holder.marks or turns):
        return replace(holder, text=text)
    move = _offset_map(holder.text, text)
    changed = replace(holder, text=text, marks=_moved(holder.marks, move))
    return replace(changed, turns=[(move(offset, False), page) for offset, page in turns]) if turns else changed


def marks_within(marks: tuple[Mark, ...], start: int, end: int) -> tuple[Mark, ...]:
    """The marks of `text[start:end]`. A formula that is cut loses its LaTeX, which is only true of the whole."""
    return tuple(
        Mark(max(mark.start, start) - start, min(mark.end, end) - start, mark.kind, mark.value)
        for mark in marks
        if max(mark.start, start) < min(mark.end, end)
        and (mark.kind is not MarkKind.FORMULA or (start <= mark.start and mark.end <= end))
    )


def slice_block(block: Block, start: int, end: int) -> Block:
    """Part of its text or rows, with the right pages. A later part of a table repeats the header."""
    page = next((page for offset, page in reversed(block.turns) if offset <= start), block.page)
    piece = replace(block, page=page, box=None, number=None, note_id="") if start else replace(block)
    if block.rows:
        header = block.rows[:1] if start else []
        piece.rows = header + block.rows[start:end]
        shift = start - len(header)
    else:
        text = block.text[start:end].lstrip("\n" if block.kind is Kind.CODE else None)
        piece.text = text.rstrip()
        shift = min(end, len(block.text)) - len(text)
        piece.marks = block.marks and marks_within(block.marks, shift, shift + len(piece.text))
    piece.turns = [(max(0, offset - shift), page) for offset, page in block.turns if start < offset < end]
    return piece


def split_block(block: Block, separator: str) -> Iterator[Block]:
    """A block on one page, in a part for each stretch between separators."""
    start = 0
    for text in block.text.split(separator):
        marks = block.marks and marks_within(block.marks, start, start + len(text))
        yield replace(block, text=text, marks=marks, note_id="" if start else block.note_id)
        start += len(text) + len(separator)


def select_pages(blocks: list[Block], pages: Collection[int]) -> list[Block]:
    return [piece for block in blocks for piece in _parts_on(block, pages)]


def _parts_on(block: Block, pages: Collection[int]) -> Iterator[Block]:
    starts = [(0, block.page), *block.turns]
    ends = [offset for offset, _ in block.turns] + [len(block.rows or block.text)]
    for is_wanted, run in groupby(zip(starts, ends, strict=True), key=lambda part: part[0][1] in pages):
        if is_wanted:
            parts = list(run)
            yield slice_block(block, parts[0][0][0], parts[-1][1])


def _moved(marks: tuple[Mark, ...], move: Callable[[int, bool], int]) -> tuple[Mark, ...]:
    moved = [Mark(move(mark.start, False), move(mark.end, True), mark.kind, mark.value) for mark in marks]
    return tuple(mark for mark in moved if mark.start < mark.end)


def _offset_map(old: str, new: str) -> Callable[[int, bool], int]:
    """Gives the place in `new` of an offset in `old`. Text put in just there falls outside a range that ends there."""
    from rapidfuzz.distance import Levenshtein

    # The hint keeps the time linear in a long text with few changes.
    edits = Levenshtein.opcodes(old, new, score_hint=abs(len(old) - len(new))).as_list()
    stretches = [edit[1:] for edit in edits if edit[1] < edit[2]]
    starts = [stretch[0] for stretch in stretches]

    def move(offset: int, is_end: bool) -> int:
        if not (index := bisect_right(starts, offset - is_end)):
            return 0
        old_start, _, new_start, new_end = stretches[index - 1]
        return min(new_start + offset - old_start, new_end)

    return move
