"""Refuses a PDF with a stream or a nest of forms that unpacks past the limit, before anything tries to read it."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import pymupdf

from inspector.model.errors import LimitError
from inspector.model.messages import Message
from inspector.model.settings import MEGABYTE
from inspector.pdf.handle import handle_of
from inspector.pdf.open import MUPDF_ERRORS, OpenPdf
from inspector.pdf.structure.envelope import Data
from inspector.pdf.structure.nested_forms import NestedForms

mupdf = pymupdf.mupdf

# No single filter does better than LZW's 2,700 to 1 or so; only a chain of them can.
HIGHEST_RATIO = 3000
# Filters that are named in another object may be a chain too.
CHAIN = re.compile(rb"/Filter\s*(?:\d|\[[^\]]{0,100}?(?:\d R|/(?:Fl|LZW|R)[^\]]{0,100}?/(?:Fl|LZW|R)))")
FORM = re.compile(rb"/Subtype\s*/Form")
OBJECT = re.compile(rb"(\d{1,10})\s+\d{1,5}\s+obj")
LONGEST_DICTIONARY = 4096


def refuse_bombs(pdf: OpenPdf) -> None:
    """Raise LimitError if a stream unpacks past the limit. Images are left to `limits.image_megapixels`."""
    limit, data = pdf.limits.decompressed_mb * MEGABYTE, pdf.content.data
    forms = []
    for head, start, end in _streams(data):
        if FORM.search(data, head, start):
            forms.append(_object_in(data, head, start))
        if end - start > limit // HIGHEST_RATIO or CHAIN.search(data, head, start):
            _refuse(pdf, _object_in(data, head, start), partial(_unpacked_size, pdf, limit))
            pdf.content.page_out()
    nested = NestedForms(pdf)
    for number in forms:  # last, since weighing them unpacks some
        _refuse(pdf, number, nested.weight)
    pdf.content.page_out()


def _refuse(pdf: OpenPdf, number: int, size_of: Callable[[int], int]) -> None:
    with suppress(*MUPDF_ERRORS):
        if size_of(number) > pdf.limits.decompressed_mb * MEGABYTE:
            raise LimitError(
                Message.of(
                    "object-too-large",
                    "object {number} unpacks to over {mb} MB",
                    number=number,
                    mb=pdf.limits.decompressed_mb,
                ),
                "decompressed_mb",
            )


def _unpacked_size(pdf: OpenPdf, limit: int, number: int) -> int:
    is_image = pdf.document.xref_get_key(number, "Subtype")[1] == "/Image"
    if is_image or pdf.document.xref_get_key(number, "Type")[1] == "/EmbeddedFile":
        return 0
    return int(mupdf.pdf_open_stream_number(handle_of(pdf.document), number).fz_skip(limit + 1))


def _streams(data: Data) -> Iterator[tuple[int, int, int]]:
    """Where each one's dictionary may begin, and its data starts and ends. Searching bytes costs next to nothing."""
    position = 0
    while (start := data.find(b"stream", position)) >= 0:
        end = data.find(b"endstream", start)
        end = len(data) if end < 0 else end
        yield max(position, start - LONGEST_DICTIONARY), start, end
        position = end + len(b"endstream")


def _object_in(data: Data, start: int, end: int) -> int:
    """The number of the last object that begins in this range, or 0."""
    return int([b"0", *OBJECT.findall(data, start, end)][-1])
