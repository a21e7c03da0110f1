"""Finds listings, and keeps their lines and indentation."""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low

from inspector.layout.blocks.line_wraps import same_size
from inspector.layout.style.book_style import BookStyle
from inspector.model.page import ITALIC, Line
from inspector.text.markers import BULLETS, is_entry
from inspector.text.numerals import SUPERSCRIPT_DIGITS

# In ems: the advance of most code fonts.
USUAL_ADVANCE = 0.6
# In lines of the listing. A wider gap parts two listings.
WIDEST_GAP = 3.3
# Against the pitch: a gap that is this much wider is not the next line of the same paragraph.
LOOSE = 1.15
# In ems. A line of prose that leaves less room has wrapped.
FULL = 3
DEEPEST_INDENT = 120

COMMENT = re.compile(r"#(?:\s|$)|(?<!:)//|/\*|(?:^|\s)(?:#|%|--\s|;)")
LATIN_WORD = re.compile(r"[A-Za-z]{2}")
# For listings that are set in the text's own font.
STATEMENT = re.compile(
    r"[{}][ );]*(?://.*)?|.*[\w)] ?\{|(?:[\w.<>\[\],]+ )*[\w.\[\]]+(?:\(.*\)| [-+]?= .+);(?: *//.*)?|// .*"
)
STATEMENT_PART = re.compile(r"[ -~].*(?:[;{(]|\*/|; *//.*)|(?:@\w|/?\*[*/ ]|case |default:).*|[A-Za-z_.]{2,}\([ -~]*")
WRAP_MARK = re.compile(r" *(?: ←[-↩]?|↩|⏎)\n *|\n *(?:˓→|,→|↪) ?")


def mark_code(rows: list[Line], right: float, style: BookStyle) -> list[bool]:
    """For each row, whether it is a line of a listing."""
    fonts = style.code_fonts
    marks = [(row.main.font in fonts or row.spans[0].font in fonts) and _is_set_as_code(row, fonts) for row in rows]
    if any(marks):
        _unmark_inline(rows, marks, right, style)
        _mark_neighbours(rows, marks, style)
    elif sum([row.text[-1] in ";{}" for row in rows]) > 1:
        marks = [row.text[:2].isascii() and bool(STATEMENT.fullmatch(row.text[:200])) for row in rows]
        for known, other in _neighbours(len(rows)):
            marks[other] |= marks[known] and bool(STATEMENT_PART.fullmatch(rows[other].text))
    return marks


def parts_listings(upper: Line, lower: Line, style: BookStyle) -> bool:
    size = upper.main.size
    return lower.main.baseline - upper.main.baseline > WIDEST_GAP * style.pitch(size)


def listing_text(rows: list[list[Line]], left: float, style: BookStyle) -> str:
    """Indented from the column's edge, so that the next page's part of the listing lines up."""
    advance = _advance(rows)
    steps = [lower[0].main.baseline - upper[0].main.baseline for upper, lower in pairwise(rows)]
    size = rows[0][0].main.size
    pitch = max(min([*steps, style.pitch(size)]), size) or 1
    start = min([row[0].x0 for row in rows])
    margin = max(0, round((start - left) / advance))
    lines = []
    for row, step in zip(rows, [0.0, *steps], strict=True):
        text = ""
        for part in row:
            column = min(margin + round((part.x0 - start) / advance), len(text) + DEEPEST_INDENT)
            text = text.ljust(max(column, len(text) + bool(text))) + part.text.rstrip()
        lines.append("\n" + text if step > 1.6 * pitch else text)
    text = "\n".join(lines)
    return text if text.isascii() else WRAP_MARK.sub(" ", text)


def _advance(rows: list[list[Line]]) -> float:
    spans = [row[0].main for row in rows[:9]]
    widths = [(span.x1 - span.x0) / len(text) for span in spans if (text := span.text.rstrip()) and text.isascii()]
    return max(median_low(widths) if widths else USUAL_ADVANCE * spans[0].size, 1.0)


def _is_set_as_code(row: Line, fonts: frozenset[str]) -> bool:
    """Other fonts may supply a comment, a symbol, a placeholder in italics or Chinese, but no English prose."""
    if row.text[0] in BULLETS + SUPERSCRIPT_DIGITS or is_entry(row.text):
        return False
    code = ""
    for span in row.spans:
        if span.font in fonts:
            code += span.text
        elif code and (COMMENT.search(code) or COMMENT.match(span.text)):
            return True
        elif LATIN_WORD.search(span.text):
            if not (span.style & ITALIC and code):
                return False
        elif any(mark in span.text for mark in "，。、") or (not code and span.text.strip()[:1].isalnum()):
            return False
    return True


def _unmark_inline(rows: list[Line], marks: list[bool], right: float, style: BookStyle) -> None:
    """A line that holds only a long command or address, in the midst of a paragraph, is prose."""
    for index in range(1, len(rows)):
        upper, lower = rows[index - 1], rows[index]
        if marks[index] and not marks[index - 1] and _runs_on(upper, lower, right, style):
            marks[index] = False
    for index in range(len(rows) - 1):
        is_first = marks[index] and not marks[index + 1] and not (index and marks[index - 1])
        if (
            is_first
            and right - rows[index].x1 < FULL * style.size
            and _runs_on(rows[index], rows[index + 1], right, style)
        ):
            marks[index] = False


def _runs_on(upper: Line, lower: Line, right: float, style: BookStyle) -> bool:
    size = upper.main.size
    word = (lower.x1 - lower.x0) * len(lower.text.partition(" ")[0]) / len(lower.text)
    return (
        lower.main.baseline - upper.main.baseline < LOOSE * style.pitch(max(size, lower.main.size))
        and right - upper.x1 < word + FULL * size
        and lower.x0 < upper.x0 + FULL * size
        and (same_size(size, lower.main.size) or upper.text[-1] not in ":：")
    )


def _mark_neighbours(rows: list[Line], marks: list[bool], style: BookStyle) -> None:
    """A line in another font, such as Chinese, belongs to the listing beside it if it is not set as the body is."""
    for known, other in _neighbours(len(rows)):
        if marks[known] and not marks[other]:
            code, row = rows[known], rows[other]
            size = row.main.size
            is_body = same_size(size, style.size) and (
                row.main.font in style.body_fonts or row.text.isascii() or row.x0 < code.x0 - 1
            )
            marks[other] = (
                not is_body
                and abs(code.main.size - size) < 0.1
                and abs(code.main.baseline - row.main.baseline) < (1 + (size < style.size)) * LOOSE * style.pitch(size)
                and row.text[0] not in SUPERSCRIPT_DIGITS
                and not any(span.font in style.body_fonts and LATIN_WORD.search(span.text) for span in row.spans)
            )


def _neighbours(count: int) -> Iterator[tuple[int, int]]:
    """Each index with the next on the way down, then with the one before on the way up."""
    yield from pairwise(range(count))
    yield from pairwise(reversed(range(count)))
