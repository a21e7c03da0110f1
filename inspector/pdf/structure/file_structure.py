"""The file around the pages: its header, end mark, cross-reference table and encryption."""

from typing import Any

import pymupdf

from inspector.files.content import content_of
from inspector.model.facts import Permission, Structure
from inspector.model.messages import Message
from inspector.model.settings import Limits
from inspector.model.source import Source
from inspector.pdf.nodes import xref_entries
from inspector.pdf.open import OpenPdf, open_pdf
from inspector.pdf.structure.envelope import OBJECT_START, Data, find_envelope

mupdf = pymupdf.mupdf

PERMISSIONS = {
    Permission.PRINTING: pymupdf.PDF_PERM_PRINT,
    Permission.COPYING: pymupdf.PDF_PERM_COPY,
    Permission.EDITING: pymupdf.PDF_PERM_MODIFY,
    Permission.COMMENTING: pymupdf.PDF_PERM_ANNOTATE,
}


def read_envelope(source: Source, limits: Limits) -> Structure:
    """What the bytes alone show, even of a file that does not open."""
    found = find_envelope(content_of(source, limits).data)
    return Structure(
        found.version, bytes_before=found.bytes_before, bytes_after=found.bytes_after, is_truncated=found.is_truncated
    )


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
    structure.xref_faults = _xref_faults(pdf, structure.bytes_before, was_repaired)
    return structure


def _xref_faults(pdf: OpenPdf, bytes_before: int, was_repaired: bool) -> list[Message]:
    if was_repaired or pdf.is_salvaged or pdf.document.is_repaired:
        return [Message.of("xref-rebuilt", "the table is missing or wrong, and was rebuilt by scanning the file")]
    faults = []
    if pdf.uncounted_pages:
        faults.append(
            Message.of(
                "pages-uncounted",
                "the page tree leaves {count} of its {pages} pages out of its count",
                count=pdf.uncounted_pages,
                pages=pdf.page_count,
            )
        )
    if any("xref section recursion" in warning for warning in pdf.opening_warnings):
        faults.append(Message.of("xref-loop", "the chain of tables loops back on itself"))
    if misplaced := _misplaced_objects(pdf.document, pdf.content.data, bytes_before):
        faults.append(
            Message.of(
                "xref-misplaced",
                "{count} of its entries miss their objects, first that of object {object}",
                count=len(misplaced),
                object=misplaced[0],
            )
        )
    return faults


def _misplaced_objects(document: Any, data: Data, bytes_before: int) -> list[int]:
    """No reader notices a bad offset until it needs that object, so we try them all."""
    misplaced = []
    for number, entry in xref_entries(document):
        if entry.type == "n" and (offset := entry.ofs) > 0:
            for start in (offset + bytes_before, offset):
                if (found := OBJECT_START.match(data, start)) and int(found[1]) == number:
                    break
            else:
                misplaced.append(number)
    return misplaced
