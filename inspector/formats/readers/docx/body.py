"""Paragraphs, tables, text boxes and notes as blocks, as Word shows them with every change accepted."""

import re

from lxml import etree
from lxml.etree import _Element as Element

from inspector.document.model import Block, Kind, Omission, Removal
from inspector.formats.readers.docx.numbering import Numbering
from inspector.formats.readers.docx.package import Package, W, child, value
from inspector.formats.readers.docx.styles import Style, Styles
from inspector.formats.readers.docx.tables import cells_of, read_rows
from inspector.formats.readers.markup import raised
from inspector.text.join_lines import is_unspaced

RUN, TEXT, TEXT_BOX = f"{W}r", f"{W}t", f"{W}txbxContent"
TEXTS = {TEXT, "{http://schemas.openxmlformats.org/officeDocument/2006/math}t"}
CHARACTERS = {f"{W}tab": "\t", f"{W}ptab": "\t", f"{W}br": "\n", f"{W}cr": "\n", f"{W}noBreakHyphen": "-"}
NOTE_REFERENCES = {f"{W}footnoteReference": "footnote", f"{W}endnoteReference": "endnote"}
# A fallback repeats a text box for older programs, and rt is the pronunciation above a word.
NOT_SHOWN = {
    *(W + name for name in ("del", "moveFrom", "pPr", "rPr", "sdtPr", "sectPr", "rt")),
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
}
PLAIN_NUMBER = re.compile(r"(\d+)[.)]?")
FOREIGN_PART = "[Part of this document is in another format, and was not read. Open it in Word and save it again.]"


class Body:
    def __init__(self, package: Package, document: Element) -> None:
        self._styles = Styles(package.part(r"word/styles\d*\.xml"), document)
        self._numbering = Numbering(package.part(r"word/numbering\d*\.xml"))
        self._notes = {
            (kind, note.get(f"{W}id")): note
            for kind in NOTE_REFERENCES.values()
            for note in package.part(rf"word/{kind}s\d*\.xml")
        }
        self.removed: list[Removal] = []
        self._notes_cited = 0
        self._waiting_notes: list[Block] = []

    def read(self, body: Element) -> list[Block]:
        """Notes come at the end of their section, so that they stay in their chapter."""
        blocks: list[Block] = []
        for element in body:
            earlier_notes = len(self._waiting_notes)
            found = self._blocks_of(element)
            if found and found[0].kind is Kind.HEADING:
                blocks += self._waiting_notes[:earlier_notes]
                del self._waiting_notes[:earlier_notes]
            blocks += found
        return blocks + self._waiting_notes

    def text_of(self, element: Element) -> str:
        return " ".join([block.plain_text.strip() for block in self._blocks_of(element)])

    def _blocks_of(self, element: Element) -> list[Block]:
        if element.tag == f"{W}p":
            return self._paragraph(element)
        if element.tag == f"{W}tbl":
            return self._table(element)
        if element.tag == f"{W}altChunk":
            return [Block(Kind.NOTE, FOREIGN_PART)]
        if element.tag in NOT_SHOWN:
            return []
        return [block for inner in element for block in self._blocks_of(inner)]

    def _table(self, table: Element) -> list[Block]:
        cells = [cell for _, row in cells_of(table) for cell in row]
        if len(cells) == 1:  # only a frame
            return self._blocks_of(cells[0])
        rows = read_rows(table, self._blocks_of)
        return [Block(Kind.TABLE, rows=rows)] if any(cell.text for row in rows for cell in row) else []

    def _paragraph(self, paragraph: Element) -> list[Block]:
        style = self._styles.of_paragraph(paragraph)
        text, boxes = self._contents(paragraph, style)
        is_gone = not text and (style.look.vanishes or child(paragraph, "pPr", "rPr", "del") is not None)
        label = None if is_gone else self._numbering.next_label(style.list_id, style.list_level)
        blocks = [_block(text, style, label)] if text.strip() or style.kind is Kind.CODE else []
        return blocks + [block for box in boxes for block in self._blocks_of(box)]

    def _contents(self, paragraph: Element, style: Style) -> tuple[str, list[Element]]:
        texts, boxes, is_raised, is_unseen = [], [], False, False
        walk = etree.iterwalk(paragraph, events=("start",))
        for _, element in walk:
            tag, is_skipped = element.tag, False
            if tag == RUN:
                look = self._styles.of_run(element, style)
                is_skipped, is_unseen = bool(look.vanishes), bool(look.concealment)
                if (reason := look.concealment) and any(map(str.isalnum, element.findtext(TEXT) or "")):
                    self.removed.append(Removal(None, reason, None))
                is_raised = value(element, "rPr", "vertAlign") == "superscript"
            elif tag == TEXT and is_unseen:  # it still takes up room
                texts.append(" ")
            elif tag in TEXTS:
                texts.append(raised(element.text or "") if is_raised else element.text or "")
            elif tag in CHARACTERS:
                texts.append(CHARACTERS[tag])
            elif tag in NOTE_REFERENCES:
                texts.append(self._cite(NOTE_REFERENCES[tag], element.get(f"{W}id")))
            elif tag == TEXT_BOX:
                boxes.append(element)
            elif tag == f"{W}del":
                self.removed.append(Removal(None, Omission.DELETED, None))
            if is_skipped or tag in NOT_SHOWN or tag == TEXT_BOX:
                walk.skip_subtree()
        return "".join(texts), boxes

    def _cite(self, kind: str, note_id: str | None) -> str:
        if (note := self._notes.pop((kind, note_id), None)) is None:
            return ""
        self._notes_cited += 1
        mark = f"[{self._notes_cited}]"
        text = self.text_of(note)
        self._waiting_notes.append(Block(Kind.FOOTNOTE, f"{mark} {text}"))
        return mark


def _block(text: str, style: Style, label: str | None) -> Block:
    """A label that no list can show, such as 第三条 or 4.2(a), becomes part of the text."""
    if style.kind is Kind.CODE:
        return Block(Kind.CODE, text)
    text = text.strip("\n")
    if label is not None and style.kind is Kind.PARAGRAPH:
        number = PLAIN_NUMBER.fullmatch(label)
        if number or not label:
            level = (style.list_level or style.list_indent) + 1
            return Block(Kind.LIST_ITEM, text, level=level, number=int(number[1]) if number else None)
    if label:
        has_own_gap = is_unspaced(label[-1]) and not label[-1].isalnum()
        text = f"{label}{text}" if has_own_gap else f"{label} {text}"
    return Block(style.kind, text, level=style.level)
