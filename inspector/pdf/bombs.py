"""Refuses a PDF with a stream that unpacks past the limit, before anything tries to read it."""

import re
from collections.abc import Iterator
from contextlib import suppress

import pymupdf

from inspector.model.errors import LimitError
from inspector.model.settings import MEGABYTE
from inspector.pdf.opening import MUPDF_ERRORS, OpenPdf

mupdf = pymupdf.mupdf

# No single filter does better than LZW's 2,700 to 1 or so; only a chain of them can.
HIGHEST_RATIO = 3000
CHAIN = re.compile(rb"/Filter\s*\[[^\]]{0,100}?/(?:Fl|LZW|R)[^\]]{0,100}?/(?:Fl|LZW|R)")
OBJECT = re.compile(rb"(\d{1,10})\s+\d{1,5}\s+obj")
LONGEST_DICTIONARY = 4096


def refuse_bombs(pdf: OpenPdf) -> None:
    """Images are left to `limits.image_megapixels`, since only as much is unpacked as their size calls for."""
    limit = pdf.limits.decompressed_mb * MEGABYTE
    document = mupdf.pdf_specifics(pdf.document.this)
    for number in _suspects(pdf, limit // HIGHEST_RATIO):
        with suppress(*MUPDF_ERRORS):
            is_image = pdf.document.xref_get_key(number, "Subtype")[1] == "/Image"
            is_attachment = pdf.document.xref_get_key(number, "Type")[1] == "/EmbeddedFile"
            if (
                not (is_image or is_attachment)
                and mupdf.pdf_open_stream_number(document, number).fz_skip(limit + 1) > limit
            ):
                raise LimitError(f"object {number} unpacks to over {pdf.limits.decompressed_mb} MB", "decompressed_mb")
    pdf.content.page_out()


def _suspects(pdf: OpenPdf, least_bytes: int) -> Iterator[int]:
    """The objects whose streams are long enough, or have enough filters. Searching bytes costs next to nothing."""
    data, position = pdf.content.data, 0
    while (start := data.find(b"stream", position)) >= 0:
        end = data.find(b"endstream", start)
        end = len(data) if end < 0 else end
        head = max(position, start - LONGEST_DICTIONARY)
        if end - start > least_bytes or CHAIN.search(data, head, start):
            yield from map(int, OBJECT.findall(data, head, start)[-1:])
            pdf.content.page_out()
        position = end + len(b"endstream")
