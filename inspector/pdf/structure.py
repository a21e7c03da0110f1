"""The file around the pages: its header, end mark, cross-reference table and encryption."""

import mmap
import re
from typing import Any

import pymupdf

from inspector.files.content import content_of
from inspector.model.facts import Structure
from inspector.model.settings import Limits
from inspector.model.source import Source
from inspector.pdf.opening import MUPDF_ERRORS, OpenPdf, open_pdf

mupdf = pymupdf.mupdf

HEADER = re.compile(rb"%PDF-(\d\.\d)?")
END_MARK = b"%%EOF"
OBJECT_START = re.compile(rb"(?:\s|\0|%[^\r\n]{0,200})*+(\d{1,10})\s+\d{1,5}\s*obj")
ANY_OBJECT = re.compile(rb"[\s>]\d{1,10} \d{1,5} obj\b")
# What follows the last end mark in a file that was cut: an update begun, or the rest of a linearized file.
REACH_OF_NEXT_OBJECT = 256
PADDING = b"\0\t\n\f\r \x1a"
PERMISSIONS = {
    "printing": pymupdf.PDF_PERM_PRINT,
    "copying": pymupdf.PDF_PERM_COPY,
    "editing": pymupdf.PDF_PERM_MODIFY,
    "commenting": pymupdf.PDF_PERM_ANNOTATE,
}
Data = bytes | mmap.mmap


def read_envelope(source: Source, limits: Limits) -> Structure:
    """What the bytes alone show, even of a file that does not open."""
    data = content_of(source, limits).data
    structure = Structure()
    if header := HEADER.search(data):
        structure.version, structure.bytes_before = (header[1] or b"").decode(), header.start()
    mark = data.rfind(END_MARK)
    end = mark + len(END_MARK)
    structure.is_truncated = mark < 0 or bool(ANY_OBJECT.search(data[end : end + REACH_OF_NEXT_OBJECT]))
    if not structure.is_truncated:
        tail = data[end:]
        is_padding = len(tail) < REACH_OF_NEXT_OBJECT and not tail.strip(PADDING)
        structure.bytes_after = 0 if is_padding else len(tail.lstrip(b"\r\n"))
    return structure


def read_structure(source: Source, limits: Limits, was_repaired: bool) -> Structure:
    """`was_repaired` tells of the process that read the pages, where damage may have shown only then."""
    pdf, structure = open_pdf(source, limits), read_envelope(source, limits)
    document = mupdf.pdf_specifics(pdf.document.this)
    catalog = mupdf.pdf_dict_gets(mupdf.pdf_trailer(document), "Root")
    structure.version = max(structure.version, mupdf.pdf_to_name(mupdf.pdf_dict_gets(catalog, "Version"))[:3])
    structure.is_tagged = bool(mupdf.pdf_to_bool(mupdf.pdf_dict_getp(catalog, "MarkInfo/Marked")))
    structure.is_linearized = b"/Linearized" in pdf.content.data[: structure.bytes_before + 1024]
    structure.encryption = (pdf.document.metadata or {}).get("encryption") or ""
    structure.needs_password = pdf.needs_password
    if structure.encryption:
        allowed = mupdf.pdf_document_permissions(document)
        structure.forbidden = [action for action, bit in PERMISSIONS.items() if not allowed & bit]
    structure.xref_faults = _xref_faults(pdf, document, structure.bytes_before, was_repaired)
    return structure


def _xref_faults(pdf: OpenPdf, document: Any, bytes_before: int, was_repaired: bool) -> list[str]:
    if was_repaired or pdf.is_salvaged or pdf.document.is_repaired:
        return ["the table is missing or wrong, and was rebuilt by scanning the file"]
    faults = []
    if any("xref section recursion" in warning for warning in pdf.opening_warnings):
        faults.append("the chain of tables loops back on itself")
    if misplaced := _misplaced_objects(document, pdf.content.data, bytes_before):
        faults.append(f"{len(misplaced)} of its entries miss their objects, first that of object {misplaced[0]}")
    return faults


def _misplaced_objects(document: Any, data: Data, bytes_before: int) -> list[int]:
    """No reader notices a bad offset until it needs that object, so we try them all."""
    misplaced = []
    for number in range(1, mupdf.pdf_xref_len(document)):
        try:
            entry = mupdf.ll_pdf_get_xref_entry_no_change(document.m_internal, number)
        except MUPDF_ERRORS:
            continue
        if entry and entry.type == "n" and (offset := entry.ofs) > 0:
            for start in (offset + bytes_before, offset):
                if (found := OBJECT_START.match(data, start)) and int(found[1]) == number:
                    break
            else:
                misplaced.append(number)
    return misplaced
