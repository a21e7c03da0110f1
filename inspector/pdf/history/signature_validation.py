"""Checks signatures with pyHanko, offline. Importing it takes half a second, so only signed files do."""

import io
import logging
from functools import cached_property
from typing import Any

from pyhanko.keys import load_certs_from_pemder
from pyhanko.pdf_utils.reader import PdfFileReader
from pyhanko.sign.diff_analysis import DiffResult
from pyhanko.sign.fields import MDPPerm, enumerate_sig_fields
from pyhanko.sign.validation import EmbeddedPdfSignature, validate_pdf_signature, validate_pdf_timestamp
from pyhanko.sign.validation.status import SignatureCoverageLevel
from pyhanko_certvalidator import ValidationContext

from inspector.model.errors import UsageError
from inspector.model.forensics import ChangeKind, ForensicSettings, Signature, SignatureStatus
from inspector.model.messages import Message
from inspector.pdf.metadata import tidy
from inspector.pdf.open import OpenPdf

# It would log a traceback for every unknown signer.
for _name in ("pyhanko", "pyhanko_certvalidator"):
    logging.getLogger(_name).setLevel(logging.CRITICAL)

SUPPORTED_FORMATS = ("/adbe.pkcs7.detached", "/ETSI.CAdES.detached", "/ETSI.RFC3161")
LONGEST_PROBLEM = 120


class Validator:
    """On bad input pyHanko raises errors of every built-in type, hence the broad handlers."""

    def __init__(self, pdf: OpenPdf, settings: ForensicSettings) -> None:
        self._pdf = pdf
        self._roots = [certificate for path in settings.trust_roots for certificate in _certificates(path)]
        self._parsed: dict[int, EmbeddedPdfSignature] = {}

    def validate(self, signature: Signature) -> None:
        """Fills in the status and, where they can be read, the signer and the time."""
        try:
            field, value = self._fields[signature.object]
            format = str(value.get("/SubFilter", "unknown"))
        except Exception:
            signature.problem = Message.of("signature-unreachable", "the file's structure is too damaged to check it")
            return
        if format not in SUPPORTED_FORMATS:
            signature.problem = Message.of(
                "signature-format", "its format, {format}, is not supported", format=tidy(format).lstrip("/")
            )
            return
        try:
            embedded = self._parsed[signature.object] = EmbeddedPdfSignature(self._reader, field, signature.field)
            subject = embedded.signer_cert.subject
            signature.signer = tidy(str(subject.native.get("common_name") or subject.human_friendly))
            if time := embedded.self_reported_timestamp:
                signature.time = time.isoformat(timespec="seconds")
        except Exception as problem:
            signature.status = SignatureStatus.BROKEN
            signature.problem = Message.of("signature-malformed", "it is malformed: {why}", why=_brief(problem))
            return
        try:
            _judge(signature, self._status(embedded))
        except Exception as problem:
            signature.problem = Message.verbatim(_brief(problem))

    def review_later_changes(self, signature: Signature, filled: list[str]) -> None:
        """Applies the signer's own restrictions, and looks at every object when nothing else explains an update."""
        if not (embedded := self._parsed.get(signature.object)):
            return
        try:
            is_frozen = embedded.docmdp_level is MDPPerm.NO_CHANGES
            locks = embedded.fieldmdp
            is_locked = locks is not None and any(map(locks.is_locked, filled))
            signature.forbids_later = is_locked or (is_frozen and bool(filled))
            # pyHanko calls most programs' form filling suspicious, so it decides only where we found no cause.
            if not signature.later:
                embedded.compute_integrity_info()  # type: ignore[no-untyped-call]
                if not isinstance(embedded.diff_result, DiffResult):
                    signature.later.append(ChangeKind.OTHER)
        except Exception:
            signature.later = signature.later or [ChangeKind.OTHER]

    @cached_property
    def _reader(self) -> PdfFileReader:
        reader = PdfFileReader(io.BytesIO(self._pdf.content.data), strict=False)
        if reader.encrypted:
            reader.decrypt(self._pdf.password)
        return reader

    @cached_property
    def _fields(self) -> dict[int, tuple[Any, Any]]:
        """Each signed field and its value, by the number of the object that holds the value."""
        found: list[Any] = list(enumerate_sig_fields(self._reader, filled_status=True))
        return {
            getattr(value, "idnum", 0) or field.idnum: (field.get_object(), value.get_object())
            for _, value, field in found
        }

    def _status(self, embedded: EmbeddedPdfSignature) -> Any:
        # With no list of roots at all, pyHanko would take the system's, and results would differ between machines.
        context = ValidationContext(trust_roots=self._roots, allow_fetching=False)
        if embedded.sig_object_type == "/DocTimeStamp":
            return validate_pdf_timestamp(embedded, context, skip_diff=True)
        return validate_pdf_signature(embedded, context, context, skip_diff=True)


def _judge(signature: Signature, status: Any) -> None:
    signature.status = SignatureStatus.BROKEN
    if not status.intact:
        signature.problem = Message.of("signed-bytes-altered", "the signed bytes have been altered")
    elif not status.valid:
        signature.problem = Message.of("signature-wrong-key", "it does not match its certificate's key")
    elif status.coverage is SignatureCoverageLevel.UNCLEAR:
        signature.problem = Message.of("signature-partial", "it leaves out parts of the revision that it signs")
    else:
        signature.status = SignatureStatus.TRUSTED if status.trusted else SignatureStatus.NOT_VERIFIED


def _certificates(path: str) -> list[Any]:
    try:
        certificates = list(load_certs_from_pemder([path]))  # type: ignore[no-untyped-call]
        if certificates and all(certificate.subject for certificate in certificates):
            return certificates
    except OSError as problem:
        raise UsageError(
            Message.of(
                "trust-root-unreadable",
                "cannot read the trust root {path}: {why}",
                path=path,
                why=str(problem.strerror),
            )
        ) from None
    except (ValueError, TypeError):
        pass
    raise UsageError(
        Message.of("trust-root-invalid", "the trust root {path} is not a certificate in PEM or DER form", path=path)
    )


def _brief(problem: Exception) -> str:
    return tidy(str(problem) or type(problem).__name__)[:LONGEST_PROBLEM]
