"""Finds signatures, and tells what was done to the file after each."""

import warnings
from bisect import bisect_left
from collections.abc import Iterator
from datetime import datetime
from functools import cache
from typing import TYPE_CHECKING

from inspector.model.dossier import Change
from inspector.model.errors import InspectorError
from inspector.model.forensics import (
    Certification,
    ChangeKind,
    ForensicSettings,
    Signature,
    SignatureKind,
    SignatureStatus,
)
from inspector.model.messages import Message
from inspector.pdf.forms import field_name, fields_of, is_signature_field
from inspector.pdf.history.changes import Snapshot, compare
from inspector.pdf.history.revisions import open_revision, revision_sizes
from inspector.pdf.metadata import iso_date
from inspector.pdf.nodes import Node, trailer_of
from inspector.pdf.open import OpenPdf

if TYPE_CHECKING:
    from inspector.pdf.history.signature_validation import Validator

# A signer may or may not count the line end after %%EOF.
LINE_END_BYTES = 2
LEVELS = {1: Certification.NO_CHANGES, 2: Certification.FORMS, 3: Certification.COMMENTS}
MOST_CHANGES_KEPT = 50


def find_signatures(pdf: OpenPdf, settings: ForensicSettings) -> Iterator[Signature]:
    """Oldest first."""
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
    signatures = sorted((_declared(pdf, field) for field in signed.values()), key=_signed_size)
    _validate(pdf, validator, signatures)
    latest = cache(lambda: Snapshot(pdf))
    for signature in signatures:
        if signature.status is not SignatureStatus.BROKEN and (size := _signed_size(signature)) > 0:
            signature.revision = bisect_left(sizes, size - LINE_END_BYTES) + 1
            if pdf.content.data[size:].strip(b"\0\t\n\f\r "):
                _explain(signature, _changes_since(pdf, size, latest()), validator)
        yield signature


def _signed_size(signature: Signature) -> int:
    return sum(signature.byte_range[-2:])


def _declared(pdf: OpenPdf, field: Node) -> Signature:
    """What the signature says of itself, before any of it is checked."""
    value = field["V"]
    signature = Signature(field_name(field), value.holder, SignatureStatus.UNCHECKED)
    signature.signer, signature.time = value["Name"].text, iso_date(value["M"].text)
    signature.byte_range = [number.integer for number in value["ByteRange"].elements()[:8]]
    if value["Type"].name == "DocTimeStamp":
        signature.kind = SignatureKind.TIMESTAMP
    elif trailer_of(pdf.document)["Root/Perms/DocMDP"].holder == value.holder:
        signature.kind = SignatureKind.CERTIFICATION
    for reference in value["Reference"].elements():
        if reference["TransformMethod"].name == "DocMDP":
            signature.allows = LEVELS.get(reference["TransformParams/P"].integer, Certification.FORMS)
    signature.allows = LEVELS.get(field["Lock/P"].integer, signature.allows)
    return signature


def _validate(pdf: OpenPdf, validator: "Validator", signatures: list[Signature]) -> None:
    """Newest first, since a trusted timestamp proves that all before it existed by then."""
    stamped_by, length = None, len(pdf.content.data)
    for signature in reversed(signatures):
        if (size := _signed_size(signature)) > length:
            template = "it covers {covered:,} bytes, and the file has {size:,}"
            signature.status = SignatureStatus.BROKEN
            signature.problem = Message.of("signature-past-end", template, covered=size, size=length)
        elif size <= 0:
            signature.problem = Message.of("signature-no-range", "it does not say which bytes it covers")
        else:
            validator.validate(signature, stamped_by)
            stamped_by = datetime.fromisoformat(signature.trusted_time) if signature.trusted_time else stamped_by


def _changes_since(pdf: OpenPdf, size: int, latest: Snapshot) -> list[Change]:
    try:
        return list(compare(Snapshot(open_revision(pdf, size)), latest, with_text=False))
    except InspectorError:
        return [Change(ChangeKind.OTHER, Message.of("signed-revision-damaged", "the signed revision cannot be opened"))]


def _explain(signature: Signature, changes: list[Change], validator: "Validator") -> None:
    signature.objection = validator.objection(signature)
    # pyHanko objects to most programs' way of filling and signing, so our own comparison answers for those.
    if signature.objection and all(each.kind in (ChangeKind.METADATA, ChangeKind.VALIDATION) for each in changes):
        changes.append(Change(ChangeKind.OTHER, Message.of("unexplained", "objects that signing does not explain")))
    kinds = {change.kind for change in changes}
    signature.later = [kind for kind in ChangeKind if kind in kinds]
    signature.later_pages = sorted({change.page for change in changes if change.page})
    signature.changes = [change.summary for change in changes[:MOST_CHANGES_KEPT]]
    filled = [str(change.subject) for change in changes if change.kind is ChangeKind.FORM]
    is_ruled_out = signature.allows is not None and not signature.allows.permits(kinds)
    signature.forbids_later = is_ruled_out or validator.locks(signature, filled)
