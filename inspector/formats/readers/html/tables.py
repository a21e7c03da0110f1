"""Tells a table of data from one that only lays a page out."""

from lxml.etree import _Element as Element

from inspector.formats.readers.html.elements import text_of
from inspector.formats.readers.html.tags import HEADINGS
from inspector.formats.readers.markup import WIDEST_SPAN, whole_number

# Characters. A cell that holds more is a column of the page.
LONGEST_CELL = 600


def holds_data(table: Element) -> bool:
    rows = rows_of(table)
    if table.get("role") == "presentation" or max(map(len, rows), default=0) < 2:
        return False
    if next(table.iterdescendants(*HEADINGS), None) is not None:
        return False
    if (all(cell.tag == "th" for cell in rows[0]) and len(rows[0]) > 1) or table.find("thead") is not None:
        return True
    if next(table.iterdescendants("table", "pre"), None) is not None:
        return False
    texts = [[text_of(cell) for cell in row] for row in rows]
    is_grid = len(rows) > 1 and any(sum(map(bool, row)) > 1 for row in texts)
    return is_grid and max(len(text) for row in texts for text in row) <= LONGEST_CELL


def rows_of(table: Element) -> list[list[Element]]:
    """Without those of a table inside it. A foot comes last, wherever it was written."""
    rows = [row for row in table.iter("tr") if next(row.iterancestors("table")) is table]
    rows.sort(key=lambda row: next(row.iterancestors()).tag == "tfoot")
    return [cells for row in rows if (cells := list(row.iterchildren("td", "th")))]


def span_of(cell: Element, attribute: str) -> int:
    return min(max(whole_number(cell.get(attribute), 1), 1), WIDEST_SPAN)
