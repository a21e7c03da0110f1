"""Paragraphs, tables and notes as blocks, as Word shows them with every change accepted."""

import re
from collections.abc import Callable

from lxml.etree import _Element as Element

from inspector.document.edit import MarkedText, join
from inspector.document.model import Block, Kind, MarkKind, Omission
from inspector.formats.readers.docx.covers import Covers
from inspector.formats.readers.docx.embedded import embedded_blocks
from inspector.formats.readers.docx.inline import NOTE_KINDS, InlineReader, shown_form
from inspector.formats.readers.docx.numbering import TICKS, Numbering
from inspector.formats.readers.docx.package import Package, W, child, switch, value
from inspector.formats.readers.docx.styles import Style, Styles
from inspector.formats.readers.docx.tables import cells_of, read_rows
from inspector.formats.readers.extras import Extras
from inspector.formats.readers.markup import attribute, local_name
from inspector.formats.readers.runs import run_together, stripped
from inspector.model.messages import Message
from inspector.text.join_lines import is_unspaced

PLAIN_NUMBER = re.compile(r"(\d{1,9})[.)]?")
MAYBE_COVERED = Message.of(
    "docx-maybe-covered", "a shape lies in front of the text, and words that it hides may have been read"
)


class Body:
    def __init__(
        self, package: Package, document: Element, extras: Extras, read_docx: Callable[[bytes], list[Block]] | None
    ) -> None:
        """`read_docx` reads a whole document that is embedded in this one."""
        self._package, self._extras, self._read_docx = package, extras, read_docx
        self._styles = Styles(package.part(r"word/styles\d*\.xml"), document)
        self._numbering = Numbering(package.part(r"word/numbering\d*\.xml"), extras)
        self._notes = {
            (kind, attribute(note, "id")): note
            for kind in NOTE_KINDS.values()
            for note in package.part(rf"word/{kind}s\d*\.xml")
        }
        self.inline = InlineReader(package, self._styles, extras, self._blocks_of, self._cite)
        self._numbers: dict[tuple[str, str], str] = {}  # of the notes cited so far
        self._waiting_notes: list[Block] = []
        self._is_in_note = False
        self._maybe_covered: set[Element] = set()

    def read(self, body: Element) -> list[Block]:
        """Notes come at the end of their section, so that they stay in their chapter."""
        _join_paragraphs(body)
        covers = Covers(body, self._package)
        self._styles.covered, self._maybe_covered = covers.hidden, covers.doubtful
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
        return run_together(self._blocks_of(element)).text.strip()

    def _blocks_of(self, element: Element) -> list[Block]:
        blocks = self._blocks_within(element)
        if element in self._maybe_covered:
            self._extras.warn(MAYBE_COVERED)
            blocks.append(Block(Kind.NOTE, f"[Doubtful: {MAYBE_COVERED}.]"))
        return blocks

    def _blocks_within(self, element: Element) -> list[Block]:
        match local_name(element):
            case "p":
                return self._paragraph(element)
            case "tbl":
                return self._table(element)
            case "altChunk":
                key = attribute(element, "id")
                data, name = self._package.related(element, key), self._package.address(element, key)
                return embedded_blocks(data, name, self._extras, self._read_docx)
            case "AlternateContent":
                return [block for inner in shown_form(element) for block in self._blocks_of(inner)]
            case "commentRangeStart" | "commentRangeEnd":
                self.inline.comments.mark(element)
            case "del" | "moveFrom":
                self._extras.leave_out(Omission.DELETED)
            case tag if not tag.endswith("Pr"):
                return [block for inner in element for block in self._blocks_of(inner)]
        return []

    def _table(self, table: Element) -> list[Block]:
        cells = [cell for _, row in cells_of(table) for cell in row]
        if len(cells) == 1:  # only a frame
            return self._blocks_of(cells[0])
        figures: list[Block] = []

        def text_of(cell: Element) -> MarkedText:
            blocks = self._blocks_of(cell)
            figures.extend(block for block in blocks if block.kind is Kind.FIGURE)
            return run_together(blocks)

        rows = read_rows(table, text_of)
        return [Block(Kind.TABLE, rows=rows)] * any(cell.text for row in rows for cell in row) + figures

    def _paragraph(self, paragraph: Element) -> list[Block]:
        style = self._styles.of_paragraph(paragraph)
        first, *rest = self.inline.read(paragraph, style)
        assert isinstance(first, MarkedText)
        is_gone = not first.text and not rest and (style.look.vanishes or _loses_its_end(paragraph))
        label = None if is_gone else self._numbering.next_label(style)
        is_labelled = bool(label and rest)  # a numbered equation or picture
        blocks = [_block(first, style, label)] if first.text.strip() or is_labelled or style.kind is Kind.CODE else []
        for part in rest:
            if isinstance(part, Block):
                blocks.append(part)
            elif part.text.strip():
                blocks.append(_block(part, Style(), None))
        return blocks

    def _cite(self, kind: str, key: str) -> str:
        """Word has no notes within notes."""
        if not self._is_in_note and (note := self._notes.pop((kind, key), None)) is not None:
            number = self._numbers[kind, key] = str(len(self._numbers) + 1)
            self._is_in_note = True
            _join_paragraphs(note)
            text, marks = join([MarkedText(f"[{number}]"), stripped(run_together(self._blocks_of(note)))], " ")
            self._is_in_note = False
            self._waiting_notes.append(Block(Kind.FOOTNOTE, text, marks=marks, note_id=number))
        return self._numbers.get((kind, key), "")


def _loses_its_end(paragraph: Element) -> bool:
    mark = child(paragraph, "pPr", "rPr")
    is_hidden = switch(mark, "vanish") and not switch(mark, "specVanish")  # the latter follows a run-in heading
    return bool(is_hidden) or child(mark, "del") is not None or child(mark, "moveFrom") is not None


def _join_paragraphs(root: Element) -> None:
    """A paragraph whose end is deleted or hidden runs on into the next, and takes that one's number and style."""
    for paragraph in reversed([each for each in root.iter(f"{W}p") if _loses_its_end(each)]):
        following = next(paragraph.itersiblings(f"{W}p", f"{W}tbl", f"{W}sdt"), None)
        parent, own, theirs = paragraph.getparent(), child(paragraph, "pPr"), child(following, "pPr")
        if following is None or following.tag != f"{W}p" or parent is None:
            continue
        if value(own, "pStyle") != value(theirs, "pStyle") and switch(own, "rPr", "vanish"):
            continue  # its own style may be what hides its words
        for element in reversed([each for each in paragraph if each is not own]):
            following.insert(0 if theirs is None else 1, element)
        parent.remove(paragraph)


def _block(marked: MarkedText, style: Style, label: str | None) -> Block:
    """A label that no list can show, such as 第三条 or 4.2(a), becomes part of the text."""
    if style.kind is Kind.CODE and not any(mark.kind is MarkKind.STRUCK_OUT for mark in marked.marks):
        return Block(Kind.CODE, marked.text)
    marked, block = (
        stripped(marked, "\n"),
        Block(Kind.PARAGRAPH if style.kind is Kind.CODE else style.kind, level=style.level),
    )
    number = PLAIN_NUMBER.fullmatch(label or "")
    if label is not None and style.kind is Kind.PARAGRAPH and marked.text and (number or not label or label in TICKS):
        level = (style.list_level or style.list_indent) + 1
        block, label = (
            Block(Kind.LIST_ITEM, level=level, number=int(number[1]) if number else None),
            "" if number else label,
        )
    if label:
        has_own_gap = is_unspaced(label[-1]) and not label[-1].isalnum()
        marked = join([MarkedText(label), marked], "" if has_own_gap else " ")
    block.text, block.marks = marked
    return block
