"""Sets paragraphs of Latin and Chinese text as a PDF, in any size."""

import re
from collections.abc import Iterator
from functools import cache

import pymupdf

FONT = pymupdf.Font("cjk")
LEFT, TOP, WIDTH, BOTTOM = 60, 80, 475, 770
# A line may end after a space, or after any Chinese character and its punctuation.
PIECE = re.compile(r"[^\s\u2e80-\uffff]{1,40} ?|\S[，。、；：）]? ?")


def set_text(paragraphs: list[str], size: int, head: str = "") -> pymupdf.Document:
    """With a head, the pages get it and a number. Long words are hyphenated, wherever they fall."""
    pages, top = [], float(BOTTOM)
    for paragraph in paragraphs:
        for line in _lines("".join(filter(_width, " ".join(paragraph.split()))), WIDTH / size):
            if top >= BOTTOM:
                pages.append(pymupdf.TextWriter(pymupdf.paper_rect("a4")))
                top = TOP
            pages[-1].append((LEFT, top), line, FONT, size)
            top += 1.35 * size
        top += 0.7 * size
    document = pymupdf.open()
    for number, writer in enumerate(pages, 1):
        if head:
            writer.append((LEFT, 45), head, FONT, 9)
            writer.append((270, 805), f"Page {number} of {len(pages)}", FONT, 9)
        writer.write_text(document.new_page())
    return document


@cache
def _width(text: str) -> float:
    """In ems. A character that the font lacks has none."""
    return sum(FONT.glyph_advance(ord(letter)) for letter in text if FONT.has_glyph(ord(letter)))


def _lines(paragraph: str, ems: float) -> Iterator[str]:
    line, used = "", 0.0
    for piece in PIECE.findall(paragraph):
        if used + _width(piece) > ems:
            cut = 3 if len(piece) > 7 and piece[:7].isalpha() else 0
            yield line + piece[:cut] + "-" * bool(cut)
            line, used, piece = "", 0, piece[cut:]
        line, used = line + piece, used + _width(piece)
    yield line
