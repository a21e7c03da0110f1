"""Gives a term a row of its own where its definition begins beside it."""

from inspector.layout.style.book_style import DISPLAY_SIZE, BookStyle
from inspector.model.page import Line
from inspector.text.markers import is_marker

# In ems: the least gap between a term and its definition.
TERM_GAP = 0.9


def split_terms(rows: list[list[Line]], style: BookStyle) -> list[list[Line]]:
    """A definition is known by the next row, which hangs under it, or by lining up with others on the page."""
    pairs = [index for index, row in enumerate(rows) if len(row) == 2 and _may_be_term(row[0], row[1], style)]
    if not pairs:
        return rows
    starts = {round(row[0].x0) for row in rows}
    terms = set()
    for index in pairs:
        term, text = rows[index]
        hangs = any(abs(below[0].x0 - text.x0) < 1 for below in rows[index + 1 : index + 2])
        if hangs or (term.main.font in style.code_fonts and round(text.x0) in starts):
            terms.add(index)
    return [part for index, row in enumerate(rows) for part in ([row[:1], row[1:]] if index in terms else [row])]


def _may_be_term(term: Line, text: Line, style: BookStyle) -> bool:
    size, word = text.main.size, term.text.strip()
    is_apart = text.x0 - term.x1 > TERM_GAP * size
    is_prose = size < DISPLAY_SIZE * style.size and text.main.font not in style.code_fonts and text.text[0] != "#"
    is_label = word[-1] in ":：" or word.isdigit() or is_marker(word) or (len(word) == 1 and not word.isalpha())
    return is_apart and is_prose and not is_label and (len(word) > 1 or term.main.font in style.code_fonts)
