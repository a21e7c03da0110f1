"""Finds signatures, and tells what was done to the file after each."""

import warnings
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache

from inspector.model.dossier import Change
from inspector.model.errors import InspectorError
from inspector.model.forensics import ChangeKind, ForensicSettings, Signature, SignatureKind, SignatureStatus
from inspector.model.messages import Message
from inspector.pdf.forms import field_name, fields_of, is_signature_field
from inspector.pdf.history.changes import Snapshot, compare
from inspector.pdf.history.revisions import open_revision, revision_sizes
from inspector.pdf.metadata import iso_date
from inspector.pdf.nodes import Node, mupdf, trailer_of
from inspector.pdf.open import OpenPdf

# A signer may or may not count the line end after %%EOF.
LINE_END_BYTES = 2


def find_signatures(pdf: OpenPdf, settings: ForensicSettings) -> Iterator[Signature]:
    signed = {
        field["V"].holder: field
        for field in fields_of(pdf.document)
        if field["V"].is_dictionary and is_signature_field(field)
    }
    if not signed:
        return
    # pyHanko's notices of deprecated algorithms are for its developers.
    with warnings.catch_warnings(action="ignore"):
        from inspector.pdf.history.signature_validation import Validator

    validator, sizes = Validator(pdf, settings), revision_sizes(pdf.content.data)
    latest = cache(lambda: Snapshot(pdf))
    for field in sorted(signed.values(), key=lambda field: _signed_size(field["V"])):
        signature, size = _declared(pdf, field), _signed_size(field["V"])
        if not 0 < size <= len(pdf.content.data):
            signature.status = SignatureStatus.BROKEN
            signature.problem = Message.of(
                "signature-past-end",
                "it covers {covered:,} bytes, and the file has {size:,}",
                covered=size,
                size=len(pdf.content.data),
            )
            yield signature
            continue
        validator.validate(signature)
        if signature.status is not SignatureStatus.BROKEN:
            signature.revision = bisect_left(sizes, size - LINE_END_BYTES) + 1
            if pdf.content.data[size:].strip(b"\0\t\n\f\r "):
                changes = _changes_since(pdf, size, latest())
                signature.later = [kind for kind in ChangeKind if any(change.kind is kind for change in changes)]
                signature.later_pages = sorted({change.page for change in changes if change.page})
                validator.review_later_changes(
                    signature, [str(c.subject) for c in changes if c.kind is ChangeKind.FORM]
                )
        yield signature


def _signed_size(value: Node) -> int:
    return sum(int(mupdf.ll_pdf_to_int64(number.raw)) for number in value["ByteRange"].elements()[-2:])


def _declared(pdf: OpenPdf, field: Node) -> Signature:
    """What the signature says of itself, before any of it is checked."""
    value = field["V"]
    signature = Signature(field_name(field), value.holder, SignatureStatus.UNCHECKED)
    signature.signer, signature.time = value["Name"].text, iso_date(value["M"].text)
    if value["Type"].name == "DocTimeStamp":
        signature.kind = SignatureKind.TIMESTAMP
    elif trailer_of(pdf.document)["Root/Perms/DocMDP"].holder == value.holder:
        signature.kind = SignatureKind.CERTIFICATION
    return signature


def _changes_since(pdf: OpenPdf, size: int, latest: Snapshot) -> list[Change]:
    try:
        return list(compare(Snapshot(open_revision(pdf, size)), latest, with_text=False))
    except InspectorError:
        return [Change(ChangeKind.OTHER, Message.of("signed-revision-damaged", "the signed revision cannot be opened"))]
