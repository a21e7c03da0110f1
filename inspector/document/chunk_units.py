"""The smallest units that chunks are made of: short blocks, sentences, lines of code and table rows."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from inspector.document.edit import marks_within, slice_block
from inspector.document.inline_markdown import anchor, markup_size, note_target
from inspector.document.markdown import escape, to_markdown
from inspector.document.model import Block, Cell, Kind, MarkKind
from inspector.text.sentences import CLAUSE_BREAK, SENTENCE_BREAK


class Break(IntEnum):
    """What it costs to begin a chunk at such a place. Missing the target size by a quarter costs 1."""

    SECTION = -1
    PARAGRAPH = 0
    LIST = 1
    SENTENCE = 3
    CLAUSE = 40
    WORD = 200
    ANYWHERE = 400
    UNDER_HEADING = 5000


TEXT_BREAKS = (
    (SENTENCE_BREAK, Break.SENTENCE),
    (CLAUSE_BREAK, Break.CLAUSE),
    (re.compile(r"\s+"), Break.WORD),
    (re.compile(r".{1,16}", re.DOTALL), Break.ANYWHERE),
)
CODE_BREAKS = ((re.compile(r"\n+"), Break.SENTENCE), *TEXT_BREAKS[2:])
PAGE_ANCHOR = len(anchor(99_999)) + 2
BLANK_LINE = 2
LIST_INDENT = 4
NOTE_TARGET = len(note_target(""))
# Where a book keeps its pictures, as seen from its chapters and chunks.
FIGURE_FOLDER = "../figures"


class ChunkUnit(NamedTuple):
    block: int
    start: int  # in the block's text or rows
    end: int
    size: int  # at most this many characters of Markdown
    opening: int  # more, if it begins a chunk: a repeated header or fence
    cost: Break


def by_page(blocks: list[Block]) -> list[Block]:
    """No anchor can stand within a table or code, so one that runs over pages comes in a part for each."""
    parts = []
    for block in blocks:
        cuts = {offset for offset, _ in block.turns} if block.kind in (Kind.CODE, Kind.TABLE) else set()
        if cuts and block.rows:
            cuts &= set(list(_group_ends(block.rows))[1:])
        spans = pairwise([0, *sorted(cuts), len(block.rows or block.text)])
        parts += [part for span in spans if not (part := _part_of(block, *span)).is_empty or not cuts]
    return parts


def fit_tables(blocks: list[Block], most: int) -> list[Block]:
    """A row that no chunk could hold becomes paragraphs, which break at sentences."""
    return [part for block in blocks for part in (_fit_table(block, most) if block.rows else [block])]


def units_of(blocks: list[Block], longest: int) -> Iterator[ChunkUnit]:
    """Only a block of more than `longest` characters comes in several units."""
    page = None
    for index, block in enumerate(blocks):
        cost = _cost_before(block, blocks[index - 1] if index else None)
        frame, parts = _table_parts(block) if block.rows else _text_parts(block, longest)
        turn = PAGE_ANCHOR * (block.page != page)
        for start, end, size, inner_cost in parts:
            if start:
                yield ChunkUnit(index, start, end, size, frame + PAGE_ANCHOR, inner_cost)
            else:
                yield ChunkUnit(index, 0, end, size + frame + turn, PAGE_ANCHOR - turn, cost)
        page = block.page if block.kind in (Kind.CODE, Kind.TABLE) else block.last_page


def join_units(blocks: list[Block], units: list[ChunkUnit]) -> list[Block]:
    spans: dict[int, tuple[int, int]] = {}
    for unit in units:
        spans[unit.block] = spans.get(unit.block, (unit.start,))[0], unit.end
    return [_part_of(blocks[index], start, end) for index, (start, end) in spans.items()]


def _cost_before(block: Block, previous: Block | None) -> Break:
    if previous and previous.kind is Kind.HEADING:
        return Break.UNDER_HEADING
    if block.kind is Kind.HEADING:
        return Break.SECTION
    if previous and previous.kind is Kind.FIGURE and block.kind is Kind.CAPTION:
        return Break.CLAUSE
    is_announced = previous is not None and (previous.kind is Kind.CAPTION or previous.text.endswith((":", "：")))
    return Break.LIST if is_announced or block.kind is Kind.LIST_ITEM else Break.PARAGRAPH


Parts = tuple[int, list[tuple[int, int, int, Break]]]  # the markup around any run of them; start, end, size, cost


def _text_parts(block: Block, longest: int) -> Parts:
    text, is_code = block.text, block.kind is Kind.CODE
    if block.kind in (Kind.FIGURE, Kind.FORMULA):
        return BLANK_LINE, [(0, len(text), _rendered_size(block), Break.PARAGRAPH)]
    offsets = [offset for offset, _ in block.turns]
    formulas = [mark for mark in block.marks if mark.kind is MarkKind.FORMULA]
    within_formulas = {offset for mark in formulas for offset in range(mark.start + 1, mark.end)}

    def size(start: int, end: int) -> int:
        if is_code:
            return end - start
        part = text[start:end]
        turns = bisect_left(offsets, end) - bisect_left(offsets, start)
        marks = marks_within(block.marks, start, end)
        return (
            (markup_size(part, marks) if marks else len(escape(part)))
            + len(part)
            - len(part.strip())
            + turns * PAGE_ANCHOR
        )

    def split(start: int, end: int, cost: Break, depth: int) -> Iterator[tuple[int, int, int, Break]]:
        breaks = CODE_BREAKS if is_code else TEXT_BREAKS
        if depth == len(breaks) or (end - start <= longest and size(start, end) <= longest):
            yield start, end, size(start, end), cost
            return
        pattern, inner_cost = breaks[depth]
        cuts = sorted({start, end, *(match.end() for match in pattern.finditer(text, start, end))} - within_formulas)
        for first, last in pairwise(cuts):
            yield from split(first, last, cost if first == start else inner_cost, depth + 1)

    marker = LIST_INDENT * (block.level or block.kind is Kind.QUOTE) + len(str(block.number or block.note_id))
    marker += NOTE_TARGET * bool(block.note_id)
    frame = _rendered_size(block) - len(text) if is_code else marker
    return frame + BLANK_LINE, list(split(0, len(text), Break.PARAGRAPH, 0))


def _table_parts(table: Block) -> Parts:
    """Rows that share a merged cell stay together, and the header with the first of the others."""
    starts = [0, *_group_ends(table.rows)]
    has_spans = any(cell.row_span > 1 or cell.column_span > 1 for row in table.rows for cell in row)
    # Stands in for the other rows, so that each is measured in the whole table's width and syntax.
    model = [Cell("", column_span=1 + has_spans)] * (1 if has_spans else max(map(len, table.rows)))
    empty = _rendered_size(Block(Kind.TABLE, rows=[model]))
    sizes = [_rendered_size(Block(Kind.TABLE, rows=[model, *table.rows[a:b]])) - empty for a, b in pairwise(starts)]
    stand_in = _rendered_size(Block(Kind.TABLE, rows=[model, model])) - empty
    frame = empty - stand_in + sizes[0] + BLANK_LINE
    if len(sizes) == 1:
        return frame, [(0, len(table.rows), 0, Break.SENTENCE)]
    spans = pairwise([0, *starts[2:]])
    return frame, [(start, end, size, Break.SENTENCE) for (start, end), size in zip(spans, sizes[1:], strict=True)]


def _group_ends(rows: list[list[Cell]]) -> Iterator[int]:
    reach = 0
    for index, row in enumerate(rows):
        reach = max([reach, *(index + cell.row_span for cell in row)])
        if reach <= index + 1 or index + 1 == len(rows):
            yield index + 1


def _part_of(block: Block, start: int, end: int) -> Block:
    if not start and end == len(block.rows or block.text):
        return block
    part = slice_block(block, start, end)
    if start and block.rows:
        part.rows[:1] = block.rows[: next(_group_ends(block.rows))]
    elif start and block.kind is Kind.LIST_ITEM:
        part.kind = Kind.PARAGRAPH
    return part


def _fit_table(table: Block, most: int) -> Iterator[Block]:
    if _rendered_size(table) > most:
        table = _in_one_syntax(table)
    frame, parts = _table_parts(table)
    rest = 0
    for start, end, size, _ in parts:
        if frame + size + PAGE_ANCHOR > most:
            if rest < start:
                yield _part_of(table, rest, start)
            for number in range(start, end):
                page = slice_block(table, number, number + 1).page
                cells = [cell for cell in table.rows[number] if cell.text.strip()]
                yield from (Block(Kind.PARAGRAPH, cell.text, page, marks=cell.marks) for cell in cells)
            rest = end
    if rest < len(table.rows):
        yield _part_of(table, rest, len(table.rows))


def _in_one_syntax(table: Block) -> Block:
    """A few wide cells below a plain header would turn some parts of the table into HTML, and leave the rest."""
    is_header_plain = all(cell.column_span == 1 for cell in table.rows[0])
    if not is_header_plain or any(cell.row_span > 1 for row in table.rows for cell in row):
        return table
    rows = [
        [Cell("") if n else replace(cell, column_span=1) for cell in row for n in range(cell.column_span)]
        for row in table.rows
    ]
    return replace(table, rows=rows)


def _rendered_size(block: Block) -> int:
    return len(to_markdown([replace(block, page=None)], FIGURE_FOLDER))
