"""Turns lines into blocks. Pure: pages in, blocks out."""

from collections import Counter

from inspector.language.joining import join_lines
from inspector.layout.tables import continue_table, find_tables
from inspector.model.document import Block, Kind, Removal
from inspector.model.outline import Outline
from inspector.model.page import Page

Measures = Counter[float]
BookStyle = float
Draft = list[Block]


def measure(pages: list[Page]) -> Measures:
    return Counter(line.main.size for page in pages for line in page.lines)


def learn(measures: list[Measures]) -> BookStyle:
    sizes = sum(measures, Counter[float]())
    return sizes.most_common(1)[0][0] if sizes else 10.0


def lay_out(pages: list[Page], style: BookStyle, outline: Outline, clean: bool) -> Draft:
    blocks = []
    open_table = None
    for page in pages:
        if page.problem:
            blocks.append(Block(Kind.NOTE, f"[Page {page.number} was not recovered: {page.problem}.]", page.number))
        order = None
        tables, lines = find_tables(page, [line for line in page.lines if line.direction[0] > 0.99], style, join_lines)
        for index, table in enumerate(tables):
            if index or not open_table or not continue_table(open_table, table):
                blocks.append(table.block)
                open_table = table
        if not tables:
            open_table = None
        for line in lines + [line for line in page.lines if line.direction[0] <= 0.99]:
            if line.order == order:
                blocks[-1].text = join_lines([blocks[-1].text, line.text])
            elif line.main.size > 1.15 * style:
                blocks.append(Block(Kind.HEADING, line.text.strip(), page.number, line.box, level=1))
            else:
                blocks.append(Block(Kind.PARAGRAPH, line.text.strip(), page.number, line.box))
            order = line.order
    return blocks


def assemble(drafts: list[Draft], style: BookStyle, outline: Outline) -> tuple[list[Block], list[Removal]]:
    return [block for draft in drafts for block in draft], []
