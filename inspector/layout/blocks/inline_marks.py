"""Reads bold, italics, code, links, scripts and formulas from the spans that a block or a cell was made of."""

import re
from collections.abc import Sequence
from functools import lru_cache

from inspector.document.edit import MarkedText, marks_within, substitute, tidy_marks
from inspector.document.model import Block, Kind, Mark, MarkKind
from inspector.layout.style.book_style import BookStyle
from inspector.layout.style.typefaces import CODE_FONT
from inspector.model.page import BOLD, DRAWN_SIGN, ITALIC, LOWERED, RAISED, STROKED, STRUCK_OUT, UNMAPPED, Line
from inspector.text import latex

FLAGS = {
    STRUCK_OUT: MarkKind.STRUCK_OUT,
    RAISED: MarkKind.SUPERSCRIPT,
    LOWERED: MarkKind.SUBSCRIPT,
    DRAWN_SIGN: MarkKind.DRAWN_SIGN,
}
FACES = (MarkKind.STRONG, MarkKind.EMPHASIS)
ITALIC_FONT = re.compile(r"ital|obliq|[-.,]B?It?$|cm(?:bx)?(?:ti|sl)\d", re.IGNORECASE)
# Chinese has no bold of its usual face, and sets what it stresses in a gothic one.
GOTHIC_FONT = re.compile(r"simhei|heiti|黑体|FZHTK|HTJW|HTK--", re.IGNORECASE)
# A line may break within a formula after one of these.
BROKEN_FORMULA = re.compile(f"[{re.escape(''.join([*latex.RELATIONS, *latex.OPERATORS]))},;:(\\[{{]$")
LAST_NUMBER = re.compile(r"\d+(?:\.\d+)?(?![\dA-Za-z%]|[.,]\d)")
STRUCTURE = re.compile(r"\\(?:frac|sqrt|binom|begin|sum|prod|int(?![a-z])|overline)")
WORDY = re.compile(r"[^\W_]")


def _with_last_number(mark: Mark, before: str, after: str) -> Mark:
    """A formula that breaks after its relation may leave only a number, in the text's font, on the next line."""
    if mark.kind is MarkKind.FORMULA and before[-1:] in latex.RELATIONS and (number := LAST_NUMBER.match(after)):
        return Mark(mark.start, mark.end + 1 + number.end(), mark.kind, latex.joined([mark.value, number[0]]))
    return mark


def read_marks(rows: Sequence[Line], style: BookStyle) -> MarkedText | None:
    """The spans' text with its marks, to be fitted to the finished text. None if it has no marks."""
    texts, marks, offset, has_plain_words = list[str](), list[Mark](), 0, False
    for row in rows:
        for span in row.spans:
            end = offset + len(span.text)
            if span.latex:
                is_sequel = (
                    span is row.spans[0]
                    and marks
                    and marks[-1].kind is MarkKind.FORMULA
                    and marks[-1].end + 1 == offset
                )
                if is_sequel and (BROKEN_FORMULA.search(texts[-2]) or span.text[0] in "=+−<>≤≥"):
                    marks[-1] = Mark(
                        marks[-1].start, end, MarkKind.FORMULA, latex.joined([marks[-1].value, span.latex])
                    )
                else:
                    marks.append(Mark(offset, end, MarkKind.FORMULA, span.latex))
            elif kinds := _kinds(span.font, span.style, style.code_fonts, style.bold_fonts, style.body_fonts):
                marks += [Mark(offset, end, kind) for kind in kinds]
            elif not has_plain_words:
                has_plain_words = bool(WORDY.search(span.text))
            if marks and marks[-1].end + 1 == offset and not span.latex and span is row.spans[0]:
                marks[-1] = _with_last_number(marks[-1], texts[-2], span.text)
            if span.link:
                marks.append(Mark(offset, end, MarkKind.LINK, span.link))
            texts.append(span.text)
            offset = end
        texts.append(" ")
        offset += 1
    if not marks:
        return None
    text, main = "".join(texts), rows[0].main
    is_body_face = not has_plain_words and main.font in style.body_fonts and not main.style & STROKED
    kept = [
        mark
        for mark in tidy_marks(text, marks)
        if mark.kind not in FACES or (not is_body_face and WORDY.search(text, mark.start, mark.end))
    ]
    return MarkedText(text, tuple(kept)) if kept else None


def marks_of_part(line: Line, text: str, style: BookStyle) -> MarkedText:
    """Some of a line's text, as a table's cell holds it, with its marks."""
    marked = read_marks([line], style)
    if not marked or (start := line.text.find(text)) < 0:
        return MarkedText(text)
    marks = marks_within(marked.rewritten(line.text).marks, start, start + len(text))
    # A symbol with scripts reads as well in plain characters, which a spreadsheet can take too.
    return MarkedText(text, tuple(m for m in marks if m.kind is not MarkKind.FORMULA or STRUCTURE.search(m.value)))


def with_marks(block: Block, marked: MarkedText) -> Block:
    """The finished block with the marks of its spans. A heading's own face is no emphasis."""
    if block.kind is Kind.FORMULA:
        written = "\\quad ".join([mark.value for mark in marked.marks if mark.kind is MarkKind.FORMULA])
        # Without its LaTeX it is written as a picture.
        block.marks = () if UNMAPPED in written else (Mark(0, len(block.text), MarkKind.FORMULA, written),)
        return block
    marks = tidy_marks(block.text, [mark for mark in marked.rewritten(block.text).marks if UNMAPPED not in mark.value])
    if block.kind is Kind.HEADING:
        marks = tuple(mark for mark in marks if not _is_face_of_heading(mark, block.text))
    block.marks = marks
    for mark in reversed(marks):
        # A line break within an address that is spelled out is no space.
        if mark.kind is MarkKind.LINK and " " in (words := block.text[mark.start : mark.end]):
            closed = words.replace(" ", "")
            if closed.rstrip(".,;)") in mark.value and "." in closed:
                block = substitute(block, block.text[: mark.start] + closed + block.text[mark.end :])
    return block


def _is_face_of_heading(mark: Mark, text: str) -> bool:
    return mark.kind is MarkKind.STRONG or (mark.kind is MarkKind.EMPHASIS and 2 * (mark.end - mark.start) > len(text))


@lru_cache(maxsize=1024)
def _kinds(font: str, flags: int, code: frozenset[str], bold: frozenset[str], body: frozenset[str]) -> list[MarkKind]:
    kinds = [kind for flag, kind in FLAGS.items() if flags & flag]
    if font in code or (font not in body and CODE_FONT.search(font)):
        return [*kinds, MarkKind.CODE]
    if flags & BOLD or font in bold or (GOTHIC_FONT.search(font) and not any(map(GOTHIC_FONT.search, body))):
        kinds.append(MarkKind.STRONG)
    if flags & ITALIC or ITALIC_FONT.search(font):
        kinds.append(MarkKind.EMPHASIS)
    return kinds
