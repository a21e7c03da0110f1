"""Parts a column's rows into paragraphs and listings."""

from msgspec.structs import replace

from inspector.language.characters import close_up
from inspector.language.hyphens import glued
from inspector.layout.code import listing_text, mark_code, parts_listings
from inspector.layout.columns import Column
from inspector.layout.marks import (
    ADMONITION,
    CAPTION,
    DIVISION,
    ITEM,
    SECTION_NUMBER,
    ends_sentence,
    is_entry,
    is_marker,
)
from inspector.layout.pieces import Piece
from inspector.layout.rows import group_rows, merge_row, shorten_leader
from inspector.layout.style import DISPLAY_SIZE, HANGUL_END, WIDEST_PITCH, BookStyle
from inspector.layout.wrapping import FLUSH, INDENT, differ_in_script, opens_item, same_size, wraps
from inspector.model.document import Kind
from inspector.model.page import BOLD, Line

# Against the pitch: the least space between paragraphs, in print and on a scan.
SPACED, SPACED_ON_SCAN = 1.13, 1.3
# In ems: the widest pitch that display type is set with.
DISPLAY_PITCH = 1.75
# In ems: the deepest hanging indent, and the least gap between a term and its definition.
DEEPEST_HANG = 12
TERM_GAP = 0.9


class ColumnReader:
    """Reads one column of one page."""

    def __init__(self, column: Column, page: int, style: BookStyle, is_noisy: bool) -> None:
        self._column, self._page, self._style = column, page, style
        self._spaced = SPACED_ON_SCAN if is_noisy else SPACED
        self._slack = style.size if is_noisy else style.slack
        self._parts = _split_terms(group_rows(column.lines), style)
        self._rows = [_tidy(parts) for parts in self._parts]

    def pieces(self) -> list[Piece]:
        rows = self._rows
        is_code = mark_code(rows, self._column.right, self._style)
        pieces = []
        start = 0
        for index in range(1, len(rows) + 1):
            if index == len(rows) or is_code[index] != is_code[start]:
                ends = True
            elif is_code[start]:
                ends = parts_listings(rows[index - 1], rows[index], self._style)
            else:
                ends = not self._goes_on(start, index)
            if ends:
                pieces.append(self._piece(start, index, is_code[start]))
                start = index
        return pieces

    def _goes_on(self, start: int, index: int) -> bool:
        """Whether the row at `index` belongs to the paragraph that began at `start`."""
        upper, lower = self._rows[index - 1], self._rows[index]
        size, step = upper.main.size, lower.main.baseline - upper.main.baseline
        if size != lower.main.size and not _share_size(upper, lower):
            return False
        if step > WIDEST_PITCH * size or step <= 0 or lower.x0 > upper.x1 or is_entry(upper.text):
            return False
        if size > DISPLAY_SIZE * self._style.size and index - start < 3 and step < DISPLAY_PITCH * size:
            return _continues_title(upper, lower) and (not ends_sentence(upper.text) or self._is_full(start, index))
        if step > self._spaced * self._style.pitch(size) and not self._is_loosely_set(start, index):
            return False
        if self._changes_language(start, index):
            return False
        shift = (lower.x0 - upper.x0) / (size or 1)
        if opens_item(upper.text, lower.text, shift < -INDENT):
            return False
        if -INDENT < shift < INDENT:
            return self._is_full(start, index) and not self._is_indented_too(start, index)
        if abs(upper.x0 + upper.x1 - lower.x0 - lower.x1) < size and self._column.right - lower.x1 > FLUSH * size:
            return (
                not ends_sentence(upper.text) and self._is_bold(upper) == self._is_bold(lower) and self._is_wide(upper)
            )
        if not self._is_full(start, index):
            return False
        if index - start > 1:  # text that flows round a picture also shifts
            return not ends_sentence(upper.text) and (lower.text[0].islower() or upper.text[-1] in "-,，、")
        return shift < 0 or (shift < DEEPEST_HANG and (not ends_sentence(upper.text) or self._hangs(index)))

    def _is_full(self, start: int, index: int) -> bool:
        upper, lower, column = self._rows[index - 1], self._rows[index], self._column
        size, room = upper.main.size, column.right - upper.x1
        if room < FLUSH * size:
            return True
        if self._is_bold(upper) != self._is_bold(lower) and index - start == 1 and not lower.text[0].islower():
            return False
        # Quotations and boxes have a narrower measure, which their other lines show.
        if self._is_wide(upper):
            if index - start > 1 and abs(self._rows[index - 2].x1 - upper.x1) < size / 2:
                return True
            if abs(lower.x1 - upper.x1) < size / 2 and not ends_sentence(upper.text):
                return True
        return wraps(upper.text, lower.text, room, column.right - column.left, size, self._slack)

    def _changes_language(self, start: int, index: int) -> bool:
        """In a bilingual book, a sentence and its translation may follow each other with no space or indent."""
        upper, lower = self._rows[index - 1].text, self._rows[index].text
        if upper.isascii() == lower.isascii() or not ends_sentence(upper):
            return False
        first = self._rows[start].text
        return (first if upper.isascii() else lower).count(" ") > 3 and differ_in_script(first, lower)

    def _is_wide(self, row: Line) -> bool:
        return 2 * (row.x1 - row.x0) > self._column.right - self._column.left

    def _is_loosely_set(self, start: int, index: int) -> bool:
        """A sentence runs on over a wide step if a tall formula forced it, or if this passage has its own pitch."""
        upper, lower = self._rows[index - 1], self._rows[index]
        step = lower.main.baseline - upper.main.baseline
        if index - start > 1 and abs(upper.main.baseline - self._rows[index - 2].main.baseline - step) < 1:
            return True
        is_flush = self._column.right - upper.x1 < 2 * FLUSH * upper.main.size
        return is_flush and not ends_sentence(upper.text) and (lower.text[0].islower() or not upper.text[-1].isascii())

    def _is_indented_too(self, start: int, index: int) -> bool:
        """After a paragraph of one full line, the next one's indent shows only against its own second line."""
        if index - start > 1 or index + 1 == len(self._rows) or not ends_sentence(self._rows[start].text):
            return False
        row, below = self._rows[index], self._rows[index + 1]
        size = row.main.size
        is_next_line = below.main.baseline - row.main.baseline < self._spaced * self._style.pitch(size)
        return is_next_line and row.x0 - below.x0 > INDENT * size and self._column.right - row.x1 < FLUSH * size

    def _hangs(self, index: int) -> bool:
        """Whether an indented second row hangs under the first, and does not open a paragraph."""
        upper, lower = self._rows[index - 1], self._rows[index]
        is_level = any(abs(below.x0 - lower.x0) < 1 for below in self._rows[index + 1 : index + 2])
        return is_level or bool(ITEM.match(upper.text)) or lower.text[0].islower()

    def _is_bold(self, row: Line) -> bool:
        fonts, main = self._style.bold_fonts, row.main
        if not (main.style & BOLD or main.font in fonts):
            return False
        return all(
            span.style & BOLD
            or span.font in fonts
            or not any(map(str.isalnum, span.text))
            or span.font in self._style.code_fonts
            for span in row.spans
        )

    def _piece(self, start: int, end: int, is_code: bool) -> Piece:
        rows, column = self._rows[start:end], self._column
        first, last = rows[0], rows[-1]
        if len(rows) == 1:
            box, text = first.box, first.text
        else:
            box = min([row.x0 for row in rows]), first.y0, max([row.x1 for row in rows]), last.y1
            texts = [] if is_code else [row.text for row in rows]
            texts = [*map(glued, texts, texts[1:]), last.text]
            if self._style.spells_out_spaces and not is_code:
                texts = _with_typed_spaces(texts, self._parts[start:end])
            text = "".join(texts)
        if is_code:
            text = listing_text(self._parts[start:end], column.left, self._style)
        elif "  " in text:
            text = " ".join(filter(None, text.split(" ")))
        return Piece(
            Kind.CODE if is_code else Kind.CAPTION if CAPTION.match(text) else Kind.PARAGRAPH,
            text if is_code else close_up(text),
            self._page,
            box,
            first.main.size if len(rows) < 3 else rows[1].main.size,
            first.main.font,
            self._is_bold(first) and self._is_bold(last),
            len(rows),
            first.x0 - column.left,
            last.x0 - column.left,
            column.right - last.x1,
            column.right - column.left,
            first.main.baseline - self._rows[start - 1].main.baseline if start else None,
            has_own_face=len(rows) <= 2
            and not any(span.font in self._style.body_fonts for span in (first.main, last.spans[-1])),
        )


def _tidy(parts: list[Line]) -> Line:
    row = parts[0] if len(parts) == 1 else merge_row(parts)
    if len(row.spans) > 1 and row.text.isupper():  # small capitals count as the size of their initials
        row = replace(row, main=max(row.spans, key=lambda span: span.size * span.text.isupper()))
    text = shorten_leader(row.text.strip())
    if text is row.text:
        return row
    blank = row.text[: row.text.index(text[0])] if row.text[0].isspace() else ""
    indent = row.main.size * (len(blank) + 3 * blank.count("\u3000")) / 4  # typed spaces indent too
    return Line(text, row.x0 + indent, row.y0, row.x1, row.y1, row.spans, row.main, row.direction, row.order)


def _with_typed_spaces(texts: list[str], rows: list[list[Line]]) -> list[str]:
    """Korean may wrap within a word. Where the file keeps the space at a line's end, its absence shows that."""
    return [
        text.rstrip() if HANGUL_END.search(row[-1].text[-1]) else text for text, row in zip(texts, rows, strict=True)
    ]


def _split_terms(rows: list[list[Line]], style: BookStyle) -> list[list[Line]]:
    """Gives a term its own row where its definition begins beside it and hangs below."""
    split = []
    for row, below in zip(rows, [*rows[1:], []], strict=True):
        if len(row) == 2 and below and _is_term(row[0], row[1], below[0], style):
            split += [row[:1], row[1:]]
        else:
            split.append(row)
    return split


def _is_term(term: Line, text: Line, below: Line, style: BookStyle) -> bool:
    size = text.main.size
    return (
        abs(below.x0 - text.x0) < 1
        and text.x0 - term.x1 > TERM_GAP * size
        and size < DISPLAY_SIZE * style.size
        and text.main.font not in style.code_fonts
        and len(term.text.strip()) > 1
        and not is_marker(term.text)
        and not term.text.strip().isdigit()
    )


def _share_size(upper: Line, lower: Line) -> bool:
    """Code, capitals or a formula may fill most of a line in another size."""
    if same_size(upper.main.size, lower.main.size):
        return True
    return any(span.size == lower.main.size and len(span.text) > 1 for span in upper.spans) or any(
        span.size == upper.main.size for span in lower.spans
    )


def _continues_title(upper: Line, lower: Line) -> bool:
    return not (
        SECTION_NUMBER.match(lower.text)
        or ITEM.match(lower.text)
        or DIVISION.match(lower.text)
        or ADMONITION.fullmatch(upper.text)
        or ((upper.main.style ^ lower.main.style) & BOLD
        and upper.text.isascii())
    )
