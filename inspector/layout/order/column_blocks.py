"""Turns the lines of one column into draft blocks of paragraphs and listings."""

from itertools import pairwise

from inspector.document.model import Kind
from inspector.layout.blocks.code import listing_text, mark_code, parts_listings
from inspector.layout.blocks.displays import find_displays
from inspector.layout.blocks.draft_block import DraftBlock
from inspector.layout.blocks.inline_marks import read_marks
from inspector.layout.blocks.paragraphs import Paragraphs
from inspector.layout.blocks.terms import split_terms
from inspector.layout.lines.rows import FOLIO_GAP, group_rows, merge_row
from inspector.layout.math.runs import EQUATION_NUMBER
from inspector.layout.order.gutters import Column
from inspector.layout.style.book_style import BookStyle
from inspector.layout.style.measures import HANGUL_END
from inspector.model.page import Line
from inspector.text.characters import close_up
from inspector.text.hyphens import glued
from inspector.text.markers import CAPTION


def read_column(column: Column, page: int, style: BookStyle, is_noisy: bool) -> list[DraftBlock]:
    parts = split_terms(_split_captions(group_rows(column.lines)), style)
    rows = list(map(merge_row, parts))
    kinds = [Kind.CODE if is_code else Kind.PARAGRAPH for is_code in mark_code(rows, column.right, style)]
    for index in find_displays(rows, column, style):
        kinds[index] = Kind.FORMULA
    paragraphs = Paragraphs(rows, column, style, is_noisy)
    drafts = []
    start = 0
    for end in range(1, len(rows) + 1):
        kind = kinds[start]
        is_same_kind = end < len(rows) and kinds[end] is kind
        goes_on = is_same_kind and kind is Kind.PARAGRAPH and paragraphs.goes_on(start, end)
        if goes_on and (len(parts[end - 1]) == 1 or not _ends_at_tab(parts[end - 1], parts[end])):
            continue
        if is_same_kind and kind is Kind.CODE and not parts_listings(rows[end - 1], rows[end], style):
            continue
        if kind is Kind.CODE:
            text = listing_text(parts[start:end], column.left, style)
        else:
            text = _prose_text(rows[start:end], parts[start:end], style)
            kind = Kind.CAPTION if CAPTION.match(text) else kind
        draft = _draft_block(kind, text, page, rows[start:end], column, style)
        draft.space_above = rows[start].main.baseline - rows[start - 1].main.baseline if start else None
        draft.marked = None if kind is Kind.CODE else read_marks(rows[start:end], style)
        drafts.append(draft)
        start = end
    return drafts


def _split_captions(rows: list[list[Line]]) -> list[list[Line]]:
    """The captions of figures that stand side by side get a row each."""
    for index, row in reversed([(index, row) for index, row in enumerate(rows) if len(row) > 1]):
        if CAPTION.match(row[0].text):
            starts = [at for at in range(1, len(row)) if _is_tabbed(row[: at + 1]) and CAPTION.match(row[at].text)]
            rows[index : index + 1] = [row[start:end] for start, end in pairwise([0, *starts, len(row)])]
    return rows


def _ends_at_tab(row: list[Line], below: list[Line]) -> bool:
    """A label's value or an equation's number that is set flush right fills the row, which has not wrapped."""
    return _is_tabbed(row) and (_is_tabbed(below) or bool(EQUATION_NUMBER.fullmatch(row[-1].text.strip())))


def _is_tabbed(row: list[Line]) -> bool:
    return len(row) > 1 and row[-1].x0 - max([line.x1 for line in row[:-1]]) > FOLIO_GAP * row[-1].main.size


def _prose_text(rows: list[Line], parts: list[list[Line]], style: BookStyle) -> str:
    text = rows[-1].text
    if len(rows) > 1:
        texts = [row.text for row in rows]
        texts = [*map(glued, texts, texts[1:]), text]
        text = "".join(_with_typed_spaces(texts, parts) if style.spells_out_spaces else texts)
    return close_up(" ".join(filter(None, text.split(" "))) if "  " in text else text)


def _with_typed_spaces(texts: list[str], rows: list[list[Line]]) -> list[str]:
    """Korean may wrap within a word. Where the file keeps the space at a line's end, its absence shows that."""
    return [
        text.rstrip() if HANGUL_END.search(row[-1].text[-1]) else text for text, row in zip(texts, rows, strict=True)
    ]


def _draft_block(kind: Kind, text: str, page: int, rows: list[Line], column: Column, style: BookStyle) -> DraftBlock:
    first, last, count = rows[0], rows[-1], len(rows)
    left = min([row.x0 for row in rows]) if count > 1 else first.x0
    right = max([row.x1 for row in rows]) if count > 1 else first.x1
    body = style.body_fonts
    return DraftBlock(
        kind,
        text,
        page,
        (left, first.y0, right, last.y1),
        size=rows[count > 2].main.size,  # a first row may open in another size
        font=first.main.font,
        is_bold=style.is_bold(first) and style.is_bold(last),
        row_count=count,
        indent=first.x0 - column.left,
        last_indent=last.x0 - column.left,
        room=column.right - last.x1,
        measure=column.right - column.left,
        has_own_face=count <= 2 and first.main.font not in body and last.spans[-1].font not in body,
    )
