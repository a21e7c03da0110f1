"""Follows the chain of cross-reference sections back through a file's savings."""

import mmap
import re
from typing import cast

from inspector.files.content import Content
from inspector.model.errors import CorruptError, InspectorError
from inspector.model.forensics import Revision
from inspector.model.messages import Message
from inspector.pdf.metadata import read_metadata
from inspector.pdf.open import OpenPdf

Data = bytes | mmap.mmap

POINTER = re.compile(rb"startxref\s*(\d{1,12})")
ENDING = re.compile(rb"startxref\s*\d{1,12}\s*(?:%[^%\r\n][^\r\n]{0,200}\s+)?%%EOF(?:\r\n|\r|\n)?")
SECTION = re.compile(rb"\s{0,64}(?:(xref)|\d{1,10}\s+\d{1,5}\s*obj)")
# Word ends a file with an empty table that only points at its xref stream.
EMPTY_TABLE = re.compile(rb"\s*xref\s+(?:0\s+0\s+)?trailer")
PREVIOUS = re.compile(rb"/Prev\s+(\d{1,12})")
LONGEST_TRAILER = 1 << 16
# Each revision is opened as a document to read its date, which costs more the later it is.
MOST_DESCRIBED = 50


def find_revisions(pdf: OpenPdf) -> list[Revision]:
    """List the revisions, oldest first. Empty for a file that was written once."""
    sizes = revision_sizes(pdf.content.data)
    if len(sizes) < 2:
        return []
    revisions = [Revision(number, size) for number, size in enumerate(sizes, 1)]
    for revision in [revisions[0], *revisions[1:][-MOST_DESCRIBED:]]:
        try:
            metadata = read_metadata(pdf if revision is revisions[-1] else open_revision(pdf, revision.size))
        except InspectorError:
            continue
        revision.date = metadata.get("modified") or metadata.get("created")
        revision.software = metadata.get("producer") or metadata.get("creator")
    return revisions


def open_revision(pdf: OpenPdf, size: int) -> OpenPdf:
    """The file as it was when it had `size` bytes."""
    earlier = OpenPdf(pdf.source, Content(cast(bytes, memoryview(pdf.content.data)[:size])), pdf.limits)
    if earlier.is_salvaged:
        raise CorruptError(Message.of("revision-damaged", "that revision is damaged"))
    return earlier


def revision_sizes(data: Data) -> list[int]:
    """Where each revision ends, oldest first.

    A linearized file's first section points forwards, so it lies within the revision of the section before it.
    """
    sizes: list[int] = []
    for offset in reversed(section_offsets(data)):
        if sizes and offset < sizes[-1]:
            continue
        if not (ending := ENDING.search(data, offset)):
            break
        if sizes and EMPTY_TABLE.match(data, offset):
            sizes.pop()
        sizes.append(ending.end())
    return sizes


def section_offsets(data: Data) -> list[int]:
    """Where the cross-reference sections begin, newest first, as far as the chain holds."""
    offsets: dict[int, None] = {}
    shift = max(0, data.find(b"%PDF-"))  # after leading junk, offsets may count from the header
    pointer = POINTER.match(data, max(0, data.rfind(b"startxref")))
    while pointer:
        stated = int(pointer[1])
        section = SECTION.match(data, stated + shift) or SECTION.match(data, stated)
        if not section or section.start() in offsets:
            break
        offsets[section.start()] = None
        start = data.find(b"trailer", section.end()) if section[1] else section.end()
        end = data.find(b"startxref" if section[1] else b"stream", start, start + LONGEST_TRAILER)
        pointer = PREVIOUS.search(data, start, end) if 0 <= start < end else None
        if pointer and not int(pointer[1]):
            break
    return list(offsets)
