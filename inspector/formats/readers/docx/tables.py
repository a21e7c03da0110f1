"""A table's rows, with each merged cell once."""

from collections.abc import Callable, Iterator

from lxml.etree import _Element as Element

from inspector.document.edit import MarkedText
from inspector.document.model import Cell
from inspector.formats.readers.docx.package import W, child, value
from inspector.formats.readers.markup import WIDEST_SPAN, whole_number

WRAPPERS = {f"{W}sdt", f"{W}sdtContent", f"{W}customXml"}
CONTINUED = ("", "continue")


def cells_of(table: Element) -> list[tuple[Element, list[Element]]]:
    rows = [row for row in _children(table, f"{W}tr") if child(row, "trPr", "del") is None]
    return [(row, list(_children(row, f"{W}tc"))) for row in rows]


def read_rows(table: Element, text_of: Callable[[Element], MarkedText]) -> list[list[Cell]]:
    rows = []
    above: dict[int, Cell] = {}  # by the column where each begins
    for row, cells in cells_of(table):
        column = min(whole_number(value(row, "trPr", "gridBefore"), 0), WIDEST_SPAN)
        made, reaching = [Cell("") for _ in range(column)], {}
        for element in cells:
            properties = child(element, "tcPr")
            span = min(whole_number(value(properties, "gridSpan"), 1) or 1, WIDEST_SPAN)
            if value(properties, "vMerge") in CONTINUED and column in above:
                reaching[column] = above[column]
                above[column].row_span += 1
            elif value(properties, "hMerge") in CONTINUED and made:
                made[-1].column_span += span
            else:
                text, marks = text_of(element)
                reaching[column] = Cell(text, column_span=span, marks=marks)
                made.append(reaching[column])
            column += span
        rows.append(made)
        above = reaching
    return rows


def _children(parent: Element, tag: str) -> Iterator[Element]:
    for element in parent:
        if element.tag == tag:
            yield element
        elif element.tag in WRAPPERS:
            yield from _children(element, tag)
