"""Reads pages with pdfminer.six, a parser that shares no code with MuPDF."""

import io
import logging
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from math import hypot
from typing import BinaryIO

import pymupdf
from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar, LTContainer, LTItem, LTPage
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage

from inspector.model.messages import Message
from inspector.model.page import BOLD, MONOSPACE, UNMAPPED, Line, Page, Route, Span
from inspector.pdf.open import MUPDF_ERRORS, OpenPdf

logging.getLogger("pdfminer").setLevel(logging.CRITICAL)

# In units of the font size; the same as MuPDF's, so that layout sees lines of one kind.
SPACE_GAP = 0.15
LINE_GAP = 0.8
SUBSET_PREFIX = re.compile(r"^[A-Z]{6}\+")
STYLE_NAMES = {BOLD: re.compile("bold|black|heavy", re.I), MONOSPACE: re.compile("mono|courier|cmtt", re.I)}


def read_with_pdfminer(pdf: OpenPdf, numbers: Collection[int]) -> list[Page]:
    """Every character that the pages draw, hidden or not. A page that pdfminer fails on has a `problem`."""
    password = pdf.password.decode("latin-1") if isinstance(pdf.password, bytes) else pdf.password
    pages = _read(pdf.stream(), password, numbers)
    # pdfminer gives up on damage that opening repairs, and passes over form fields and annotations.
    if again := [number for number, page in pages.items() if not page.lines or _has_annotations(pdf, number)]:
        with suppress(*MUPDF_ERRORS), pdf.open_copy() as copy:
            copy.bake()
            pages |= _read(io.BytesIO(copy.tobytes()), "", again)
    return list(pages.values())


def _has_annotations(pdf: OpenPdf, number: int) -> bool:
    return any(kind != pymupdf.PDF_ANNOT_LINK for _, kind, _ in pdf.document.page_annot_xrefs(number - 1))


def _read(file: BinaryIO, password: str, numbers: Collection[int]) -> dict[int, Page]:
    failure = Message.of("pdfminer-failed", "pdfminer could not read it")
    pages = {number: Page(number, 0, 0, problem=failure) for number in numbers}
    resources = PDFResourceManager()
    for number, page in _pages(file, password, pages.keys()):
        device = PDFPageAggregator(resources)
        try:
            PDFPageInterpreter(resources, device).process_page(page)
        except Exception:  # bad input makes pdfminer raise errors of every built-in type
            continue
        pages[number] = _page(number, device.get_result(), page)
    return pages


def _pages(file: BinaryIO, password: str, numbers: Collection[int]) -> Iterator[tuple[int, PDFPage]]:
    try:
        every_page = PDFPage.get_pages(file, maxpages=max(numbers, default=1), password=password)
        yield from ((number, page) for number, page in enumerate(every_page, 1) if number in numbers)
    except Exception:  # as above
        return


def _page(number: int, drawn: LTPage, page: PDFPage) -> Page:
    """pdfminer measures upwards from the media box's corner; we measure downwards from the crop box's."""
    media, crop = page.mediabox, page.cropbox
    insets = [
        crop[0] - media[0],
        media[3] - crop[3],
        media[2] - crop[2],
        crop[1] - media[1],
    ]  # clockwise from left
    left, top, right, bottom = (max(0.0, insets[(side - page.rotate // 90) % 4]) for side in range(4))
    lines = _lines(_characters(drawn), left, drawn.height - top)
    width, height = drawn.width - left - right, drawn.height - top - bottom
    return Page(number, width, height, lines, rotation=page.rotate, route=Route.PDFMINER)


def _characters(item: LTItem) -> Iterator[LTChar]:
    if isinstance(item, LTChar):
        yield item
    elif isinstance(item, LTContainer):
        for child in item:
            yield from _characters(child)


def _lines(characters: Iterable[LTChar], left: float, top: float) -> list[Line]:
    """Joins characters that follow one another, in the order in which they are drawn."""
    lines: list[Line] = []
    pen = (0.0, 0.0)
    for character in characters:
        a, b, _, _, x, y = character.matrix
        scale = hypot(a, b) or 1.0
        dx, dy = round(a / scale, 2), round(-b / scale, 2) + 0.0
        size = (character.height if abs(dx) > abs(dy) else character.width) or 1.0
        x, y = x - left, top - y
        along, across = (x - pen[0]) * dx + (y - pen[1]) * dy, (y - pen[1]) * dx - (x - pen[0]) * dy
        pen = x + character.adv * scale * dx, y + character.adv * scale * dy
        x0, y0, x1, y1 = character.x0 - left, top - character.y1, character.x1 - left, top - character.y0
        text = UNMAPPED if character.get_text().startswith("(cid:") else character.get_text()
        font = SUBSET_PREFIX.sub("", str(character.fontname))
        line = lines[-1] if lines else None
        if not line or line.direction != (dx, dy) or max(abs(along), abs(across)) > LINE_GAP * size:
            span = _span(text, x0, x1, y, size, font)
            lines.append(Line("", x0, y0, x1, y1, [span], span, (dx, dy), len(lines)))
            continue
        last = line.spans[-1]
        if along > SPACE_GAP * size and text != " " and not last.text.endswith(" "):
            last.text += " "
        if last.font == font and abs(last.size - size) < 0.1:
            last.text, last.x1 = last.text + text, x1
        else:
            line.spans.append(_span(text, x0, x1, y, size, font))
        line.x0, line.y0, line.x1, line.y1 = (
            min(line.x0, x0),
            min(line.y0, y0),
            max(line.x1, x1),
            max(line.y1, y1),
        )
    for line in lines:
        line.text = "".join(span.text for span in line.spans)
        line.main = max(line.spans, key=lambda span: len(span.text))
    return [line for line in lines if line.text.strip()]


def _span(text: str, x0: float, x1: float, baseline: float, size: float, font: str) -> Span:
    style = sum(bit for bit, name in STYLE_NAMES.items() if name.search(font))
    return Span(text, x0, x1, baseline, round(size, 2), font, style)
