"""Turns elements into blocks, in the order in which they stand."""

import re

from lxml import etree
from lxml.etree import _Element as Element

from inspector.document.edit import MarkedText, join
from inspector.document.model import Block, Cell, Kind, MarkKind
from inspector.formats.readers.html.equations import formula_of
from inspector.formats.readers.html.images import figure_of, stand_in
from inspector.formats.readers.html.lists import OpenList
from inspector.formats.readers.html.places import Place, Places, places_within
from inspector.formats.readers.html.tables import holds_data, rows_of, span_of
from inspector.formats.readers.html.tags import (
    BLOCKS,
    HEADINGS,
    LISTS,
    LOOKS,
    MARKS,
    NOTE,
    NOTE_LABEL,
    NOTE_REFERENCE,
    PLACE,
    PREFORMATTED,
)
from inspector.formats.readers.pictures import Pictures
from inspector.formats.readers.runs import (
    SCRIPTS,
    Looks,
    Runs,
    formula_block,
    link_to,
    note_reference,
    run_together,
    stripped,
)
from inspector.text.join_lines import is_unspaced

KINDS = {"caption": Kind.CAPTION, "figcaption": Kind.CAPTION, "li": Kind.LIST_ITEM} | dict.fromkeys(
    HEADINGS, Kind.HEADING
)
SPACES = re.compile(r"[ \t\f\r\n]+")


def blocks_of(root: Element, pictures: Pictures, looks: Looks = (), places: Places | None = None) -> list[Block]:
    """`places` is told where the marked elements come to stand."""
    builder = Builder(pictures, looks, root.tag in ("td", "th"), places or Places())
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
    def __init__(self, pictures: Pictures, looks: Looks, is_cell: bool, places: Places) -> None:
        self.blocks: list[Block] = []
        self._pictures, self._is_cell, self._places = pictures, is_cell, places
        self._runs = Runs()
        self._gap = ""  # the white space that has come since the last text
        self._figures: list[Block] = []  # they wait for the end of their paragraph
        self._looks = [looks]  # of each open element
        self._lists: list[OpenList] = []
        self._roles: list[tuple[Block, str]] = []  # each open heading, item, note or caption, and its label
        self._quotes = 0

    def open(self, element: Element) -> bool:
        """Returns whether its children are still to be read."""
        tag = element.tag
        self._looks.append(_looks_within(element, self._looks[-1]))
        if tag in BLOCKS:
            self._break()
        if tag in LISTS:
            self._lists.append(OpenList(element))
        elif tag in KINDS or NOTE in element.attrib:
            self._roles.append(self._role(element))
        self._quotes += tag == "blockquote"
        if names := element.get(PLACE):
            self._places.waiting += names.split()
        if tag in PREFORMATTED:
            self._add_code(element)
        elif tag == "table" and holds_data(element):
            self._add_table(element)
        elif tag == "math":
            self._add_formula(element)
        else:
            if tag == "br":
                self._runs.add("\n")
                self._gap = ""
            elif tag == "img":
                self._add_image(element)
            self.add("“" * (tag == "q") + (element.text or ""))
            return True
        return False

    def close(self, element: Element) -> None:
        tag = element.tag
        if tag in LISTS:
            self._break()
            self._lists.pop()
        elif tag in KINDS or NOTE in element.attrib:
            self.flush()
            self._roles.pop()
        elif tag in BLOCKS:
            self._break()
        self.add("”" * (tag == "q"))
        self._quotes -= tag == "blockquote"
        self._looks.pop()

    def add(self, text: str | None) -> None:
        """As a browser shows it: white space collapses, and a line's end in the source is nothing within Chinese."""
        if not text:
            return
        self._gap += text[: len(text) - len(text.lstrip(" \t\f\r\n"))]
        if words := text.strip(" \t\f\r\n"):
            self._close_gap(words[0])
            self._runs.add(SPACES.sub(_collapsed, words), self._looks[-1])
            self._gap = text[len(text.rstrip(" \t\f\r\n")) :]

    def flush(self) -> None:
        if self._runs.texts:
            self._add_text(self._runs.finish())
            self._runs = Runs()
        self.blocks += self._figures
        self._figures, self._gap = [], ""

    def _close_gap(self, following: str) -> None:
        before = self._runs.texts[-1][-1] if self._runs.texts else "\n"
        if self._gap and before != "\n":
            self._runs.add(_space(before, self._gap, following))
        self._gap = ""
        if self._places.waiting:
            self._places.reach_text(self._runs.length)

    def _add_block(self, block: Block) -> None:
        self._places.reach_block(len(self.blocks))
        self.blocks.append(block)

    def _add_text(self, gathered: MarkedText) -> None:
        text = stripped(gathered, "\n")
        if not text.text.strip():
            return
        block = Block(Kind.QUOTE if self._quotes else Kind.PARAGRAPH)
        if self._roles and not self._roles[-1][0].text:
            block, label = self._roles[-1]
            if label and not text.text.startswith(label):
                text = join([MarkedText(label), text], " ")
        block.text, block.marks = text
        self._places.end_text(len(self.blocks), len(block.text) - len(gathered.text.rstrip("\n")))
        self.blocks.append(block)

    def _break(self) -> None:
        if self._roles and self._roles[-1][0].kind in (Kind.HEADING, Kind.FOOTNOTE):
            self.add(" ")
        else:
            self.flush()

    def _role(self, element: Element) -> tuple[Block, str]:
        number, label = self._lists[-1].next_item(element) if element.tag == "li" and self._lists else (None, "")
        if note_id := element.get(NOTE):
            return Block(Kind.FOOTNOTE, note_id=note_id), element.get(NOTE_LABEL, "")
        if element.tag != "li":
            return Block(KINDS[element.tag], level=HEADINGS.get(element.tag, 0)), ""
        return Block(Kind.LIST_ITEM, level=len(self._lists) or 1, number=number), label

    def _add_formula(self, element: Element) -> None:
        if not (formula := formula_of(element)).plain:
            return
        is_plain = not self._is_cell and not any(kind is MarkKind.STRUCK_OUT for kind, _ in self._looks[-1])
        if element.get("display") == "block" and is_plain:
            self.flush()
            self._add_block(formula_block(formula))
        else:
            self._close_gap(formula.plain[0])
            self._runs.add_formula(formula, self._looks[-1])

    def _add_image(self, image: Element) -> None:
        is_among_words = bool(self._runs.texts or (image.tail or "").strip())
        if figure := figure_of(image, self._pictures, is_among_words or self._is_cell):
            if not self._runs.texts:
                self._add_block(figure)
            else:
                self._figures.append(figure)
        elif is_among_words or self._is_cell:
            self.add(stand_in(image, bool(self._runs.texts)))

    def _add_code(self, element: Element) -> None:
        texts: list[str] = []
        starts: dict[str, int] = {}  # of the places within it
        for event, part in etree.iterwalk(element, events=("start", "end")):
            is_struck = part.tag in ("s", "del", "strike") or "s" in part.get(LOOKS, "").split()
            if event == "start":
                starts |= {name: sum(map(len, texts)) for name in part.get(PLACE, "").split()}
                texts.append("[struck out: " * is_struck + (part.text or ""))
            else:
                tail = "" if part is element else part.tail or ""
                ends_line = part.tag == "br" or (part.tag in BLOCKS and not tail.startswith("\n"))
                texts.append("]" * is_struck + "\n" * ends_line + tail)
        code = "".join(texts)
        if code.strip():
            self._add_block(Block(Kind.CODE, _code_lines(code).rstrip()))
            for name, start in starts.items():
                self._places.found[name] = Place(len(self.blocks) - 1, len(_code_lines(code[:start])))

    def _add_table(self, table: Element) -> None:
        for caption in table.iterchildren("caption"):
            self._places.waiting += places_within(caption)
            for block in blocks_of(caption, self._pictures):
                self._add_block(block)
        cells = rows_of(table)
        rows = [[self._cell(cell) for cell in row] for row in cells]
        if any(cell.text for row in rows for cell in row):
            for index, row in enumerate(cells):
                self._places.waiting += places_within(next(row[0].iterancestors()))
                self._places.reach_block(len(self.blocks), index)
            self.blocks.append(Block(Kind.TABLE, rows=rows))

    def _cell(self, cell: Element) -> Cell:
        looks = _looks_within(next(cell.iterancestors()), self._looks[-1])
        if len(cell) or looks or LOOKS in cell.attrib:
            blocks = blocks_of(cell, self._pictures, looks)
            self._figures += [block for block in blocks if block.kind is Kind.FIGURE]
            text, marks = run_together(blocks)
        else:
            text, marks = SPACES.sub(_collapsed, (cell.text or "").strip(" \t\f\r\n")), ()
        return Cell(text, span_of(cell, "rowspan"), span_of(cell, "colspan"), marks)


def _looks_within(element: Element, around: Looks) -> Looks:
    if note_id := element.get(NOTE_REFERENCE):
        return (*(look for look in around if look[0] not in SCRIPTS), *note_reference(note_id))
    tags = [element.tag, *element.get(LOOKS, "").split()]
    own = tuple((MARKS[tag], "") for tag in tags if tag in MARKS and (MARKS[tag], "") not in around)
    return around + own + (link_to(element.get("href", "")) if element.tag == "a" else ())


def _code_lines(code: str) -> str:
    return code.replace("\r\n", "\n").lstrip("\n")


def _collapsed(match: re.Match[str]) -> str:
    return _space(match.string[match.start() - 1], match[0], match.string[match.end()])


def _space(before: str, gap: str, after: str) -> str:
    return "" if "\n" in gap and is_unspaced(before) and is_unspaced(after) else " "
