"""Where each object lies among the file's bytes. No reader notices a bad offset or length until it needs that one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from inspector.pdf.nodes import mupdf, object_node, pdf_of, xref_entries
from inspector.pdf.open import OpenPdf
from inspector.pdf.structure.envelope import OBJECT_START

BODY_END = re.compile(rb"endobj|>>[\s\0]*+(?:%[^\r\n]*+\s*+)?(stream)[ \t]*(?:\r\n|\r|\n)?")
DIRECT_LENGTH = re.compile(rb"/Length\s+(\d{1,15})\s*[/>]")
DATA_END = re.compile(rb"[\s\0]{0,4}endstream")


class RawObject(NamedTuple):
    number: int
    start: int = 0  # of its number
    body_end: int = 0  # at the keyword endobj or stream
    data_start: int = 0  # 0 for an object that is no stream
    length: int = 0  # as declared
    has_right_length: bool = True

    @property
    def is_misplaced(self) -> bool:
        """Whether it is not where the table says."""
        return not self.body_end


def raw_objects(pdf: OpenPdf) -> Iterator[RawObject]:
    """The latest revision's objects, but for those inside object streams."""
    data = pdf.content.data
    shift = max(0, data.find(b"%PDF-"))
    document = pdf_of(pdf.document)
    # An object that was corrected in memory, as a layer's rule may be, has lost its place.
    is_edited = document.num_incremental_sections > 0
    offsets = [
        (number, entry.ofs)
        for number, entry in xref_entries(pdf.document)
        if entry.type == "n" and entry.ofs > 0
        if not (is_edited and mupdf.ll_pdf_xref_is_incremental(document, number))
    ]
    last_end = data.rfind(b"endobj")  # or each object of a file that has none would search to its end
    for number, offset in offsets:
        headers = (OBJECT_START.match(data, start) for start in (offset + shift, offset))
        if not (header := next((each for each in headers if each and int(each[1]) == number), None)):
            yield RawObject(number)
        elif not (end := BODY_END.search(data, header.end(), last_end + len(b"endobj"))):
            yield RawObject(number, header.start(1), header.end())
        elif not end[1]:
            yield RawObject(number, header.start(1), end.start())
        else:
            stated = DIRECT_LENGTH.search(data, header.end(), end.start(1))  # asking MuPDF costs five times as much
            length = int(stated[1]) if stated else object_node(pdf.document, number)["Length"].integer
            is_right = 0 <= length < len(data) and bool(DATA_END.match(data, end.end() + length))
            yield RawObject(number, header.start(1), end.start(1), end.end(), length, is_right)
