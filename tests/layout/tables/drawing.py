"""Draws tables, and reads back what is found."""

import pymupdf

from inspector.layout.tables import find_tables
from inspector.pdf.pages import read_page
from inspector.text.join_lines import join_lines

SIZE, LEADING, PADDING = 10, 12, 4
EDGES = (72, 220, 320, 420)
HARVEST = [
    ["Crop", "Acres", "Tonnes"],
    ["Barley", "120", "1,480"],
    ["Winter wheat", "85", "960"],
    ["Oats", "40", "310"],
    ["Rye", "12", "75"],
]


def new_page():
    return pymupdf.open().new_page()


def put(page, x, y, text, font="helv"):
    page.insert_text((x, y), text, fontsize=SIZE, fontname=font)


def set_rows(page, rows, edges=EDGES, top=100, font="helv", padding=PADDING):
    """A line break in a cell wraps it. Returns the levels between the rows."""
    levels = [top]
    for row in rows:
        for x, cell in zip(edges, row, strict=False):
            for index, line in enumerate(cell.splitlines()):
                put(page, x + PADDING, levels[-1] + SIZE + index * LEADING, line, font)
        levels.append(levels[-1] + LEADING * max(cell.count("\n") + 1 for cell in row) + padding)
    return levels


def rule(page, levels, left=EDGES[0], right=EDGES[-1]):
    for y in levels:
        page.draw_line((left, y), (right, y), width=0.5)


def uprights(page, edges, top, bottom):
    for x in edges:
        page.draw_line((x, top), (x, bottom), width=0.5)


def ruled(page, rows, edges=EDGES, **options):
    levels = set_rows(page, rows, edges, **options)
    rule(page, levels, edges[0], edges[-1])
    uprights(page, edges, levels[0], levels[-1])
    return levels


def found(page, number=1):
    """The tables, and the text of the other lines."""
    read = read_page(page.parent, page.number + 1)
    read.number = number
    tables, lines = find_tables(read, read.lines, SIZE, join_lines)
    return tables, [line.text for line in lines]


def texts(table):
    return [[cell.text for cell in row] for row in table.block.rows]


def only_table(page):
    (table,), _ = found(page)
    return texts(table)
