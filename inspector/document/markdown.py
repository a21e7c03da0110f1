"""Blocks as Markdown with page anchors. A document's own text never acts as markup."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from inspector.document.inline_markdown import anchor, escape_inline, inline_html, inline_markdown, note_target
from inspector.document.model import Block, Cell, Kind, MarkKind
from inspector.document.plain_text import picture_mark

LINE_MARKUP = re.compile(
    r"[\\`*|]|_(?:(?![^\W_])|(?<![^\W_]_))|<(?![\s=])|&(?=#?\w+;)|\((?<=\]\()|~(?:(?=~)|(?<=~~))|\[(?=[\[^])"
)
LINE_MARKUP = re.compile(r"[#>]|[-+](?=\s|$)|[-=](?=[-=\s]*$)|\[(?=.*\]:|[ xX]\]\s)")
LIST_NUMBER = re.compile(r"\d{1,9}(?=[.)](\s|$))")
UNSAFE_IN_PATH = re.compile(r"[^\w./-]")
DEEPEST_HEADING = 6


def to_markdown(blocks: Iterable[Block], asset_folder: str | None = None) -> str:
    """`asset_folder` is where the pictures are, as seen from the Markdown. Without it each is a one-line mark."""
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
            pieces += "\n\n", _render(block, asset_folder)
            open_items = []
        page = block.page if block.kind in (Kind.CODE, Kind.TABLE) else block.last_page
    return "".join(pieces[1:]) + "\n" if pieces else ""


def escape(text: str) -> str:
    """One line of text as Markdown that shows just that text."""
    return _escape_start(escape_inline(text.strip()))


def _render(block: Block, asset_folder: str | None) -> str:
    if block.kind is Kind.CODE:
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("```+", block.text))])
        return f"{fence}\n{block.text}\n{fence}"
    if block.kind is Kind.TABLE:
        has_spans = any(cell.row_span > 1 or cell.column_span > 1 for row in block.rows for cell in row)
        return _html_table(block.rows) if has_spans else _pipe_table(block.rows)
    if block.kind is Kind.FORMULA and (latex := [mark.value for mark in block.marks if mark.kind is MarkKind.FORMULA]):
        return f"$${' '.join(' '.join(latex).split())}$$"
    if block.kind in (Kind.FIGURE, Kind.FORMULA):
        return _picture(block, asset_folder)
    text = inline_markdown(block.text, block.marks, block.turns)
    if block.kind is Kind.HEADING:
        closed = re.sub(r"(?<!\S)#+$", r"\\\g<0>", text) if text.endswith("#") else text
        return f"{'#' * min(max(block.level, 1), DEEPEST_HEADING)} {closed}"
    if block.note_id:
        return note_target(block.note_id) + text
    return "> " * (block.kind is Kind.QUOTE) + _escape_start(text)


def _picture(block: Block, asset_folder: str | None) -> str:
    if asset_folder is None or not block.asset:
        return escape(picture_mark(block))
    words = escape_inline(block.description or block.text or block.kind.value.title(), in_brackets=True)
    path = UNSAFE_IN_PATH.sub(lambda sign: quote(sign[0]), f"{asset_folder}/{block.asset}")
    return f"![{words}]({path})"


def _list_item(block: Block, open_items: list[tuple[int, int]]) -> str:
    is_first_child = bool(open_items) and open_items[-1][0] < block.level
    while open_items and open_items[-1][0] >= block.level:
        open_items.pop()
    indent = open_items[-1][1] if open_items else 0
    marker = "- " if block.number is None else f"{block.number}. "
    # Only a list that counts from 1 may interrupt its parent's text.
    gap = "\n" if is_first_child and block.number not in (None, 1) else ""
    open_items.append((block.level, indent + len(marker)))
    return f"{gap}{' ' * indent}{marker}{_escape_start(inline_markdown(block.text, block.marks, block.turns))}"


def _escape_start(text: str) -> str:
    if LINE_MARKUP.match(text):
        return "\\" + text
    if number := LIST_NUMBER.match(text):
        return f"{number[0]}\\{text[number.end() :]}"
    return text


def _pipe_table(rows: list[list[Cell]]) -> str:
    width = max(map(len, rows))
    lines = [
        [inline_markdown(cell.text, cell.marks, is_cell=True) for cell in row] + [""] * (width - len(row))
        for row in rows
    ]
    lines.insert(1, ["---"] * width)
    return "\n".join([f"| {' | '.join(line)} |" for line in lines])


def _html_table(rows: list[list[Cell]]) -> str:
    lines = ["".join([_html_cell(cell, "td" if index else "th") for cell in row]) for index, row in enumerate(rows)]
    return "\n".join(["<table>", *(f"<tr>{line}</tr>" for line in lines), "</table>"])


def _html_cell(cell: Cell, tag: str) -> str:
    rows = f' rowspan="{cell.row_span}"' if cell.row_span > 1 else ""
    columns = f' colspan="{cell.column_span}"' if cell.column_span > 1 else ""
    return f"<{tag}{rows}{columns}>{' '.join(inline_html(cell.text, cell.marks).split())}</{tag}>"
