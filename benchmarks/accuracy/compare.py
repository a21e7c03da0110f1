"""What the scorers share: Markdown as a tree, text as a comparable key, tables as neighbour pairs."""

import unicodedata
import warnings
from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import pairwise
from typing import NamedTuple

from bs4 import BeautifulSoup, Tag, XMLParsedAsHTMLWarning
from markdown_it import MarkdownIt
from mdit_py_plugins.front_matter import front_matter_plugin

warnings.filterwarnings("ignore", category=XMLParsedAsHTMLWarning)
HAN = "\u3040-\u30ff\u4e00-\u9fff"
MARKDOWN = MarkdownIt("commonmark").enable("table").use(front_matter_plugin)


class Cell(NamedTuple):
    rows: range
    columns: range
    text: str


def parse_markdown(text: str) -> BeautifulSoup:
    return BeautifulSoup(MARKDOWN.render(text), "lxml")


def key(text: str) -> str:
    """Letters and digits only, so that quotes, bullets and spacing do not decide a match."""
    return "".join(c for c in unicodedata.normalize("NFKC", text).lower() if c.isalnum())


def f1(truth: Counter[Hashable], found: Counter[Hashable]) -> float:
    total = truth.total() + found.total()
    return 2 * (truth & found).total() / total if total else 1.0


def html_cells(table: Tag) -> list[Cell]:
    cells, taken = [], set()
    for row, tr in enumerate(table.find_all("tr")):
        column = 0
        for td in tr.find_all(["td", "th"], recursive=False):
            while (row, column) in taken:
                column += 1
            rows = range(row, row + int(td.get("rowspan", 1)))
            columns = range(column, column + int(td.get("colspan", 1)))
            taken |= {(r, c) for r in rows for c in columns}
            cells.append(Cell(rows, columns, key(td.get_text())))
    return cells


def neighbours(tables: Iterable[list[Cell]]) -> Counter[Hashable]:
    """The ICDAR 2013 measure: each filled cell paired with the next one to its right and below."""
    pairs: Counter[Hashable] = Counter()
    for cells in tables:
        grid = {(r, c): i for i, cell in enumerate(cells) if cell.text for r in cell.rows for c in cell.columns}
        for axis in (0, 1):
            order = sorted(grid, key=lambda at: (at[axis], at[1 - axis]))
            links = {(grid[a], grid[b]) for a, b in pairwise(order) if a[axis] == b[axis] and grid[a] != grid[b]}
            pairs.update((cells[i].text, cells[j].text, axis) for i, j in links)
    return pairs
