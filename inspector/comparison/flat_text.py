"""A document as one string, with the places in it that a comparison must know."""

import re

from msgspec import Struct

from inspector.comparison.results import Side, Span
from inspector.document.model import Block, Document, Kind, Mark, MarkKind, Omission, Removal
from inspector.document.plain_text import SCRIPT_SIGNS, spelling_signs
from inspector.text.markers import NOTE_MARK, PAGE_NUMBER
from inspector.text.match_keys import title_key
from inspector.text.numerals import SUPERSCRIPT_DIGITS

BULLET = "•"
PAGE_AFTER_LEADER = re.compile(rf"… ?({PAGE_NUMBER.pattern})$", re.MULTILINE)
ILLUSTRATIONS = Kind.TABLE, Kind.FIGURE
FURNITURE = frozenset(Omission) - {Omission.UNMAPPED, Omission.BOILERPLATE, Omission.DELETED}


class PlacedPicture(Struct):
    offset: int
    page: int | None
    caption: str
    data: bytes  # empty where the document only refers to the picture


class PlacedRow(Struct):
    cells: list[Span]
    headings: list[str]  # empty unless the table's header has one for each cell

    @property
    def span(self) -> Span:
        return self.cells[0][0], self.cells[-1][1]


class FlatText(Struct):
    side: Side
    body_end: int = 0  # the footnotes follow
    floats: list[Span] = []  # each caption, alone and with its table or figure: reflow moves them whole
    asides: list[Span] = []  # footnotes, and the labels in figures, which have no fixed place or order
    note_marks: list[Span] = []
    item_numbers: list[Span] = []  # which we spell "1. " however they were written
    page_references: list[Span] = []  # of the contents page
    struck: list[Span] = []
    unread: list[tuple[int, int | None]] = []  # the offset and page of text that could not be read
    links: list[tuple[Span, str]] = []
    pictures: list[PlacedPicture] = []
    sparse_rows: list[PlacedRow] = []  # table rows with an empty cell
    furniture: list[Removal] = []
    printed_pages: dict[int, str] = {}

    @property
    def was_in_lines(self) -> bool:
        """Whether the ends of lines may have left hyphens and spaces in its words."""
        return self.side.page_count is not None or self.side.format == "text"


def flatten(document: Document, revision: int | None = None) -> FlatText:
    side = Side(document.source, revision, document.format, document.sha256, document.page_count)
    flat = FlatText(side, printed_pages=document.outline.printed_pages)
    flat.furniture = [each for each in document.removed if each.text and each.reason in FURNITURE]
    writer, assets = _Writer(flat), {asset.name: asset.data for asset in document.assets}
    body = [block for block in document.blocks if block.kind is not Kind.FOOTNOTE]
    spans = list(map(writer.add, body))
    flat.body_end = writer.length
    flat.asides = [span for span, block in zip(spans, body, strict=True) if block.kind is Kind.FIGURE]
    flat.asides += [writer.add(block) for block in document.blocks if block.kind is Kind.FOOTNOTE]
    side.text = "".join(writer.parts)
    for index, block in enumerate(body):
        near = [other for other in (index + 1, index - 1) if 0 <= other < len(body)]
        if block.kind is Kind.CAPTION:
            shown = [sorted([index, other]) for other in near if body[other].kind in ILLUSTRATIONS]
            flat.floats += [spans[index], *((spans[first][0], spans[last][1]) for first, last in shown)]
        elif block.kind is Kind.FIGURE or block.asset:
            captions = [body[other].text for other in near if body[other].kind is Kind.CAPTION]
            caption = next(iter(captions), block.description)
            flat.pictures.append(PlacedPicture(spans[index][0], block.page, caption, assets.get(block.asset, b"")))
    flat.floats.sort()
    flat.page_references = _page_references(side.text, document)
    return flat


def _page_references(text: str, document: Document) -> list[Span]:
    """A price list has leaders too, so an entry must name one of the document's headings."""
    titles = [block.text for block in document.blocks if block.kind in (Kind.HEADING, Kind.CAPTION)]
    keys = {_unnumbered(title) for title in titles + [entry.title for entry in document.outline.entries]} - {""}
    found = []
    for entry in PAGE_AFTER_LEADER.finditer(text) if document.page_count else ():
        if _unnumbered(text[text.rfind("\n", 0, entry.start()) + 1 : entry.start()]) in keys:
            found.append(entry.span(1))
    return found


def _unnumbered(title: str) -> str:
    return title_key(title).lstrip("0123456789")


def _meaningful(text: str, marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
    """Without the scripts that read the same on the line: a note's mark, a citation, or any after punctuation."""
    notes = {mark.start for mark in marks if mark.kind is MarkKind.NOTE_REFERENCE}

    def is_plain(start: int) -> bool:
        return start in notes or text[start : start + 1] == "[" or not text[start - 1 : start].strip(" .,;:。，；")

    return tuple(mark for mark in marks if mark.kind not in SCRIPT_SIGNS or not is_plain(mark.start))


class _Writer:
    def __init__(self, flat: FlatText) -> None:
        self.parts: list[str] = []
        self.length = 0
        self._flat = flat

    def add(self, block: Block) -> Span:
        start = self.length
        if block.kind is Kind.NOTE:
            self._flat.unread.append((start, block.page))
            return start, start
        if not (block.text or block.rows):
            return start, start
        self._turn(start, block.page)
        if block.rows:
            self._add_rows(block)
            return start, self.length
        if block.number is not None:
            self._write(f"{block.number}. ")
            self._flat.item_numbers.append((start, self.length))
        elif block.kind is Kind.LIST_ITEM and block.text[0].isalpha():
            self._write(f"{BULLET} ")
        elif block.kind is Kind.FOOTNOTE and (mark := NOTE_MARK.match(block.text)):
            end = len(block.text) - len(block.text[mark.end() :].lstrip(SUPERSCRIPT_DIGITS))
            self._flat.note_marks.append((start, start + end))
        self._add_text(block.text, block.marks, block.turns)
        self._write("\n")
        return start, self.length

    def _add_rows(self, block: Block) -> None:
        turns, header = dict(block.turns), [cell.text for cell in block.rows[0]]
        for number, row in enumerate(block.rows):
            self._turn(self.length, turns.get(number))
            cells = []
            for column, cell in enumerate(row):
                self._write("\t" * bool(column))
                start = self.length
                self._add_text(cell.text, cell.marks, [])
                cells.append((start, self.length))
            if not all(cell.text for cell in row):
                self._flat.sparse_rows.append(PlacedRow(cells, header if number and len(header) == len(row) else []))
            self._write("\n")

    def _add_text(self, text: str, marks: tuple[Mark, ...], turns: list[tuple[int, int]]) -> None:
        """Struck-out words and scripts are spelled out, since they change the meaning."""
        start, flat = self.length, self._flat
        signs = spelling_signs(text, _meaningful(text, marks)) if marks else {}

        def moved(offset: int, past_signs: bool = False) -> int:
            return start + offset + sum(len(sign) for at, sign in signs.items() if at < offset + past_signs)

        for offset, page in turns:
            self._turn(moved(offset), page)
        for mark in marks:
            if mark.kind is MarkKind.NOTE_REFERENCE:
                flat.note_marks.append((moved(mark.start, True), moved(mark.end)))
            elif mark.kind is MarkKind.STRUCK_OUT:
                flat.struck.append((moved(mark.start), moved(mark.end, True)))
            elif mark.kind is MarkKind.LINK:
                flat.links.append(((moved(mark.start, True), moved(mark.end)), mark.value))
        done = 0
        for offset in sorted(signs):
            self._write(text[done:offset] + signs[offset])
            done = offset
        self._write(text[done:])

    def _turn(self, offset: int, page: int | None) -> None:
        pages = self._flat.side.pages
        if page is not None and (not pages or pages[-1][1] != page):
            pages.append((offset, page))

    def _write(self, text: str) -> None:
        self.parts.append(text)
        self.length += len(text)
