"""A PDF's bookmarks and page labels, as it declares them.

MuPDF's own reader gives up on all bookmarks when one link in their chain is wrong, so we walk the objects.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import pymupdf

from inspector.model.outline import Bookmarks, OutlineEntry
from inspector.pdf.handle import handle_of
from inspector.pdf.metadata import tidy
from inspector.pdf.open import MUPDF_ERRORS, OpenPdf
from inspector.text.numerals import to_roman

mupdf = pymupdf.mupdf
# The `ll_` functions skip a wrapper object for each value, which triples the speed.
get = mupdf.ll_pdf_dict_gets
item = mupdf.ll_pdf_array_get

TOP_IN_DESTINATION = {"XYZ": 3, "FitH": 2, "FitBH": 2, "FitR": 5}
# Letters and numerals grow with the number, and a file may start counting anywhere.
LARGEST_SPELT_LABEL = 4000


def read_bookmarks(pdf: OpenPdf) -> Bookmarks:
    document = handle_of(pdf.document).m_internal
    bookmarks, seen = Bookmarks(), set()
    with suppress(*MUPDF_ERRORS):  # keep those read so far
        pending = [(mupdf.ll_pdf_dict_getp(mupdf.ll_pdf_trailer(document), "Root/Outlines/First"), 1)]
        while pending:
            node, level = pending.pop()
            if not mupdf.ll_pdf_is_dict(node):
                continue
            if (number := mupdf.ll_pdf_to_num(node)) and number in seen:
                bookmarks.has_loop = True
                continue
            seen.add(number)
            pending += (get(node, "Next"), level), (get(node, "First"), level + 1)
            action, title = get(node, "A"), tidy(mupdf.ll_pdf_to_text_string(get(node, "Title")))
            leads_outside = action and mupdf.ll_pdf_to_name(get(action, "S")) != "GoTo"
            if title and not leads_outside:
                page, top = _place(document, get(action, "D") if action else get(node, "Dest"), pdf.page_count)
                bookmarks.entries.append(OutlineEntry(title, level, page, top))
    return bookmarks


def read_labels(pdf: OpenPdf) -> dict[int, str]:
    trailer = mupdf.ll_pdf_trailer(handle_of(pdf.document).m_internal)
    labels: dict[int, str] = {}
    with suppress(*MUPDF_ERRORS):
        ranges = dict(_label_ranges(mupdf.ll_pdf_dict_getp(trailer, "Root/PageLabels")))
        starts = sorted(start for start in ranges if 0 <= start < pdf.page_count)
        for start, end in zip(starts, [*starts[1:], pdf.page_count], strict=False):
            style = mupdf.ll_pdf_to_name(get(ranges[start], "S"))
            prefix = tidy(mupdf.ll_pdf_to_text_string(get(ranges[start], "P")))
            first = max(1, mupdf.ll_pdf_to_int(get(ranges[start], "St")))
            labels |= {page + 1: prefix + _numeral(style, first + page - start) for page in range(start, end)}
    return {page: label for page, label in labels.items() if label}


def _place(document: Any, destination: Any, page_count: int) -> tuple[int | None, float | None]:
    try:
        if mupdf.ll_pdf_is_string(destination) or mupdf.ll_pdf_is_name(destination):
            destination = _named_destination(document, destination)
        destination = get(destination, "D") or destination
        if mupdf.ll_pdf_is_int(page := item(destination, 0)):
            index = mupdf.ll_pdf_to_int(page)
            return (index + 1 if 0 <= index < page_count else None), None
        if not page or (index := mupdf.ll_pdf_lookup_page_number(document, page)) < 0:
            return None, None
    except MUPDF_ERRORS:
        return None, None
    height = item(destination, TOP_IN_DESTINATION.get(mupdf.ll_pdf_to_name(item(destination, 1)), -1))
    if not mupdf.ll_pdf_is_number(height):
        return index + 1, None
    box, matrix = mupdf.fz_rect(), mupdf.fz_matrix()
    mupdf.ll_pdf_page_obj_transform(page, box, matrix)
    is_upright = matrix.d < 0
    return index + 1, max(0.0, mupdf.ll_pdf_to_real(height) * matrix.d + matrix.f) if is_upright else None


def _named_destination(document: Any, name: Any) -> Any:
    """A string belongs in /Names/Dests and a name in /Dests. Given both tables, MuPDF would look only in /Dests."""
    in_tree = partial(mupdf.ll_pdf_lookup_name, document, mupdf.PDF_ENUM_NAME_Dests.m_internal)
    if mupdf.ll_pdf_is_string(name):
        return in_tree(name) or mupdf.ll_pdf_lookup_dest(document, name)
    as_string = mupdf.pdf_new_text_string(tidy(mupdf.ll_pdf_to_name(name)))
    return mupdf.ll_pdf_lookup_dest(document, name) or in_tree(as_string.m_internal)


def _label_ranges(root: Any) -> Iterator[tuple[int, Any]]:
    pending, seen = [root], set()
    while pending:
        node = pending.pop()
        if (number := mupdf.ll_pdf_to_num(node)) and number in seen:
            continue
        seen.add(number)
        kids, pairs = get(node, "Kids"), get(node, "Nums")
        pending += (item(kids, index) for index in range(mupdf.ll_pdf_array_len(kids)))
        for index in range(0, mupdf.ll_pdf_array_len(pairs) - 1, 2):
            yield mupdf.ll_pdf_to_int(item(pairs, index)), item(pairs, index + 1)


def _numeral(style: str, number: int) -> str:
    if style == "D" or (style and number > LARGEST_SPELT_LABEL):
        return str(number)
    repeats, letter = divmod(number - 1, 26)
    text = to_roman(number) if style in ("r", "R") else chr(ord("a") + letter) * (repeats + 1) if style else ""
    return text.upper() if style.isupper() else text
