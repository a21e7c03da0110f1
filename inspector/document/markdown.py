"""Blocks as Markdown with page anchors. A document's own text never acts as markup."""

import html
import re
from collections.abc import Iterable

from inspector.document.model import Block, Cell, Kind

# Only where it would mean something, so that `snake_case`, `[1]` and `a < b` stay readable.
INLINE_MARKUP = re.compile(
    r"[\\`*|]|_(?:(?![^\W_])|(?<![^\W_]_))|<(?![\s=])|&(?=#?\w+;)|\((?<=\]\()|~(?:(?=~)|(?<=~~))|\[(?=[\[^])"
)
LINE_MARKUP = re.compile(r"[#>]|[-+](?=\s|$)|[-=](?=[-=\s]*$)|\[(?=.*\]:|[ xX]\]\s)")
LIST_NUMBER = re.compile(r"\d{1,9}(?=[.)](\s|$))")
DEEPEST_HEADING = 6


def to_markdown(blocks: Iterable[Block]) -> str:
    pieces: list[str] = []
    page = None
    open_items: list[tuple[int, int]] = []  # the level of each, and the column where its text begins
    for block in blocks:
        if block.page != page and block.page is not None:
            pieces += "\n\n", anchor(block.page)
            open_items = []
        if block.kind is Kind.LIST_ITEM:
            pieces += "\n" if open_items else "\n\n", _list_item(block, open_items)
        else:
            pieces += "\n\n", _render(block)
            open_items = []
        page = block.page if block.kind in (Kind.CODE, Kind.TABLE) else block.last_page
    return "".join(pieces[1:]) + "\n" if pieces else ""


def anchor(page: int) -> str:
    return f"<!-- p{page} -->"


def escape(text: str) -> str:
    """One line of text as Markdown that shows just that text."""
    return _escape_start(_escape_inline(text.strip()))


def _render(block: Block) -> str:
    if block.kind is Kind.CODE:
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("```+", block.text))])
        return f"{fence}\n{block.text}\n{fence}"
    if block.kind is Kind.TABLE:
        has_spans = any(cell.row_span > 1 or cell.column_span > 1 for row in block.rows for cell in row)
        return _html_table(block.rows) if has_spans else _pipe_table(block.rows)
    text = _anchored(block)
    if block.kind is Kind.HEADING:
        closed = re.sub(r"(?<!\S)#+$", r"\\\g<0>", text) if text.endswith("#") else text
        return f"{'#' * min(max(block.level, 1), DEEPEST_HEADING)} {closed}"
    return _escape_start(text)


def _list_item(block: Block, open_items: list[tuple[int, int]]) -> str:
    is_first_child = bool(open_items) and open_items[-1][0] < block.level
    while open_items and open_items[-1][0] >= block.level:
        open_items.pop()
    indent = open_items[-1][1] if open_items else 0
    marker = "- " if block.number is None else f"{block.number}. "
    # Only a list that counts from 1 may interrupt its parent's text.
    gap = "\n" if is_first_child and block.number not in (None, 1) else ""
    open_items.append((block.level, indent + len(marker)))
    return f"{gap}{' ' * indent}{marker}{_escape_start(_anchored(block))}"


def _anchored(block: Block) -> str:
    pieces: list[str] = []
    start = 0
    for offset, page in block.turns:
        if block.text[:offset].strip():  # an anchor that opened the line would make it all HTML
            pieces += _escape_inline(block.text[start:offset]), anchor(page)
            start = offset
    return "".join([*pieces, _escape_inline(block.text[start:])]).strip()


def _escape_inline(text: str) -> str:
    return INLINE_MARKUP.sub(_backslashed, text).replace("\n", " ").replace("\r", " ")


def _backslashed(match: re.Match[str]) -> str:
    return "\\" + match[0]


def _escape_start(text: str) -> str:
    if LINE_MARKUP.match(text):
        return "\\" + text
    if number := LIST_NUMBER.match(text):
        return f"{number[0]}\\{text[number.end() :]}"
    return text


def _pipe_table(rows: list[list[Cell]]) -> str:
    width = max(map(len, rows))
    lines = [[_escape_inline(cell.text) for cell in row] + [""] * (width - len(row)) for row in rows]
    lines.insert(1, ["---"] * width)
    return "\n".join([f"| {' | '.join(line)} |" for line in lines])


def _html_table(rows: list[list[Cell]]) -> str:
    lines = ["".join([_html_cell(cell, "td" if index else "th") for cell in row]) for index, row in enumerate(rows)]
    return "\n".join(["<table>", *(f"<tr>{line}</tr>" for line in lines), "</table>"])


def _html_cell(cell: Cell, tag: str) -> str:
    rows = f' rowspan="{cell.row_span}"' if cell.row_span > 1 else ""
    columns = f' colspan="{cell.column_span}"' if cell.column_span > 1 else ""
    return f"<{tag}{rows}{columns}>{html.escape(' '.join(cell.text.split()), quote=False)}</{tag}>"
