"""Turns elements into blocks, in the order in which they stand."""

import re

from lxml import etree
from lxml.etree import _Element as Element

from inspector.document.model import Block, Cell, Kind
from inspector.formats.readers.html.tables import holds_data, rows_of, span_of
from inspector.formats.readers.html.tags import BLOCKS, HEADINGS, LISTS, PREFORMATTED
from inspector.formats.readers.markup import raised, whole_number
from inspector.text.join_lines import is_unspaced

KINDS = {"caption": Kind.CAPTION, "figcaption": Kind.CAPTION, "li": Kind.LIST_ITEM} | dict.fromkeys(
    HEADINGS, Kind.HEADING
)
SPACES = re.compile(r"[ \t\f]+")
SOURCE_BREAK = re.compile(r" ?\n[ \n]*")
BREAK = "\0"  # the parser lets none through, so it can stand for <br>


def blocks_of(root: Element) -> list[Block]:
    builder = Builder()
    walk = etree.iterwalk(root, events=("start", "end"))
    for event, element in walk:
        if event == "end":
            builder.close(element)
            if element is not root:
                builder.add(element.tail)
        elif not builder.open(element):
            walk.skip_subtree()
    builder.flush()
    return builder.blocks


class Builder:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._texts: list[str] = []
        self._lists: list[int | None] = []  # for each open list, the next item's number
        self._roles: list[Block] = []  # for each open heading, item or caption, the block that its text will be

    def open(self, element: Element) -> bool:
        """Returns whether its children are still to be read."""
        tag = element.tag
        if tag in BLOCKS:
            self._break()
        if tag in PREFORMATTED:
            self._add_code(element)
            return False
        if tag == "table" and holds_data(element):
            self._add_table(element)
            return False
        if tag in LISTS:
            self._lists.append(whole_number(element.get("start"), 1) if tag == "ol" else None)
        elif tag in KINDS:
            self._roles.append(self._role(element))
        self.add(BREAK if tag == "br" else raised(element.text or "") if tag == "sup" else element.text)
        return True

    def close(self, element: Element) -> None:
        if element.tag in KINDS:
            self.flush()
            self._roles.pop()
        elif element.tag in BLOCKS:
            self._break()
        if element.tag in LISTS:
            self._lists.pop()

    def add(self, text: str | None) -> None:
        if text:
            self._texts.append(text)

    def flush(self) -> None:
        if not self._texts:
            return
        lines = "".join(self._texts).split(BREAK)
        self._texts = []
        text = "\n".join([_collapsed(line) for line in lines]).strip("\n")
        if not text.strip():
            return
        if self._roles and not self._roles[-1].text:
            self._roles[-1].text = text
            self.blocks.append(self._roles[-1])
        else:
            self.blocks.append(Block(Kind.PARAGRAPH, text))

    def _break(self) -> None:
        if self._roles and self._roles[-1].kind is Kind.HEADING:
            self.add(" ")
        else:
            self.flush()

    def _role(self, element: Element) -> Block:
        if element.tag != "li":
            return Block(KINDS[element.tag], level=HEADINGS.get(element.tag, 0))
        number = None
        if self._lists and (expected := self._lists[-1]) is not None:
            number = whole_number(element.get("value"), expected)
            self._lists[-1] = number + 1
        return Block(Kind.LIST_ITEM, level=len(self._lists) or 1, number=number)

    def _add_code(self, element: Element) -> None:
        texts: list[str] = []
        for event, part in etree.iterwalk(element, events=("start", "end")):
            if event == "start":
                texts.append(part.text or "")
            elif part is not element:
                tail = part.tail or ""
                ends_line = part.tag == "br" or (part.tag in BLOCKS and not tail.startswith("\n"))
                texts.append("\n" * ends_line + tail)
        code = "".join(texts)
        if code.strip():
            self.blocks.append(Block(Kind.CODE, code.replace("\r\n", "\n").strip("\n").rstrip()))

    def _add_table(self, table: Element) -> None:
        for caption in table.iterchildren("caption"):
            self.blocks += blocks_of(caption)
        rows = [[_cell(cell) for cell in row] for row in rows_of(table)]
        if any(cell.text for row in rows for cell in row):
            self.blocks.append(Block(Kind.TABLE, rows=rows))


def _cell(cell: Element) -> Cell:
    text = " ".join([block.plain_text for block in blocks_of(cell)]) if len(cell) else _collapsed(cell.text or "")
    return Cell(text, span_of(cell, "rowspan"), span_of(cell, "colspan"))


def _collapsed(text: str) -> str:
    """As a browser shows it: a line's end in the source is a space, but not within Chinese."""
    text = SPACES.sub(" ", text)
    if "\n" not in text:
        return text.strip(" ")
    return SOURCE_BREAK.sub(_gap, text.strip(" \n"))


def _gap(match: re.Match[str]) -> str:
    text = match.string
    return "" if is_unspaced(text[match.start() - 1]) and is_unspaced(text[match.end()]) else " "
