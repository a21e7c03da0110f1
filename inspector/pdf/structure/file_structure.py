"""The file around the pages: its header, end mark, cross-reference table and encryption."""

from collections.abc import Iterator
from contextlib import suppress

import pymupdf

from inspector.files.content import content_of
from inspector.model.facts import Permission, Structure
from inspector.model.messages import Message
from inspector.model.settings import Limits
from inspector.model.source import Source
from inspector.pdf.forms import page_nodes
from inspector.pdf.handle import handle_of
from inspector.pdf.nodes import trailer_of
from inspector.pdf.open import MUPDF_ERRORS, OpenPdf, open_pdf
from inspector.pdf.structure.envelope import find_envelope
from inspector.pdf.structure.raw_objects import raw_objects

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
    document = handle_of(pdf.document)
    catalog = mupdf.pdf_dict_gets(mupdf.pdf_trailer(document), "Root")
    structure.version = max(structure.version, mupdf.pdf_to_name(mupdf.pdf_dict_gets(catalog, "Version"))[:3])
    structure.is_tagged = bool(mupdf.pdf_to_bool(mupdf.pdf_dict_getp(catalog, "MarkInfo/Marked")))
    structure.is_linearized = b"/Linearized" in pdf.content.data[: structure.bytes_before + 1024]
    structure.encryption = (pdf.document.metadata or {}).get("encryption") or ""
    structure.needs_password = pdf.needs_password
    if pdf.is_decrypted_copy:
        lock = pdf.objects.encryption
        structure.encryption = f"Standard V{lock.V} R{lock.R} {lock.bits}-bit {lock.stream_method.name.upper()}"
        return structure
    if structure.encryption:
        allowed = mupdf.pdf_document_permissions(document)
        structure.forbidden = [action for action, bit in PERMISSIONS.items() if not allowed & bit]
        # The first security handler had no separate permission for them.
        is_first = trailer_of(pdf.document)["Encrypt/R"].integer < 3
        if not allowed & (pymupdf.PDF_PERM_COPY if is_first else pymupdf.PDF_PERM_ACCESSIBILITY):
            structure.forbidden.append(Permission.SCREEN_READERS)
    if was_repaired or pdf.is_salvaged or pdf.document.is_repaired:
        structure.xref_faults = [
            Message.of("xref-rebuilt", "the table is missing or wrong, and was rebuilt by scanning the file")
        ]
        return structure
    unsound = [each for each in raw_objects(pdf) if each.is_misplaced or not each.has_right_length]
    structure.xref_faults = _xref_faults(pdf, [each.number for each in unsound if each.is_misplaced])
    structure.faults = list(_format_faults(pdf, [each.number for each in unsound if not each.is_misplaced]))
    return structure


def _xref_faults(pdf: OpenPdf, misplaced: list[int]) -> list[Message]:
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
    if misplaced:
        faults.append(
            Message.of(
                "xref-misplaced",
                "{count} of its entries miss their objects, first that of object {object}",
                count=len(misplaced),
                object=misplaced[0],
            )
        )
    return faults


def _format_faults(pdf: OpenPdf, wrong_lengths: list[int]) -> Iterator[Message]:
    if wrong_lengths:
        template = "the length of {count} of its streams is wrong, first that of object {object}"
        yield Message.of("stream-lengths-wrong", template, count=len(wrong_lengths), object=wrong_lengths[0])
    catalog = trailer_of(pdf.document)["Root"]
    pages = [page for _, page in page_nodes(pdf.document) if page.is_dictionary]
    for kind, nodes in ("Catalog", [catalog]), ("Pages", [catalog["Pages"]]), ("Page", pages):
        if wrong := next((node for node in nodes if node["Type"].name != kind), None):
            yield Message.of("type-wrong", "object {object} lacks the type /{kind}", object=wrong.holder, kind=kind)
    with suppress(*MUPDF_ERRORS):  # a page's parents may loop
        if wrong := next((page for page in pages if len(page.inherited("MediaBox").elements()) < 4), None):
            yield Message.of("size-missing", "object {object}, a page, states no size", object=wrong.holder)
