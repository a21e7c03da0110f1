"""Checks signatures with pyHanko, offline. Importing it takes half a second, so only signed files do."""

import io
import logging
from datetime import datetime
from functools import cached_property
from typing import Any

from pyhanko.keys import load_certs_from_pemder
from pyhanko.pdf_utils.reader import PdfFileReader
from pyhanko.sign.diff_analysis import DEFAULT_DIFF_POLICY, DiffResult
from pyhanko.sign.fields import enumerate_sig_fields
from pyhanko.sign.validation import (
    EmbeddedPdfSignature,
    validate_pdf_signature,
    validate_pdf_timestamp,
)
from pyhanko.sign.validation.settings import KeyUsageConstraints
from pyhanko.sign.validation.status import SignatureCoverageLevel
from pyhanko_certvalidator import ValidationContext
from pyhanko_certvalidator.policy_decl import AcceptAllAlgorithms

from inspector.model.errors import UsageError
from inspector.model.forensics import ForensicSettings, Signature, SignatureKind, SignatureStatus
from inspector.model.messages import Message
from inspector.pdf.metadata import tidy
from inspector.pdf.open import OpenPdf

# It would log a traceback for every unknown signer.
for _logger in ("pyhanko", "pyhanko_certvalidator"):
    logging.getLogger(_logger).setLevel(logging.CRITICAL)

SUPPORTED_FORMATS = ("/adbe.pkcs7.detached", "/ETSI.CAdES.detached", "/ETSI.RFC3161")
# pyHanko would insist on the first, which many signers' certificates lack.
SIGNING = KeyUsageConstraints(key_usage={"non_repudiation", "digital_signature"})
WEAK_DIGESTS = ("md2", "md5", "sha1")
LONGEST_PROBLEM = 160


class Validator:
    """On bad input pyHanko raises errors of every built-in type, hence the broad handlers."""

    def __init__(self, pdf: OpenPdf, settings: ForensicSettings) -> None:
        self._pdf = pdf
        self._roots = [certificate for path in settings.trust_roots for certificate in _certificates(path)]
        self._parsed: dict[int, EmbeddedPdfSignature] = {}

    def validate(self, signature: Signature, stamped_by: datetime | None) -> None:
        """Fill in the status and the evidence. `stamped_by` is the time of a trusted timestamp that came later."""
        try:
            field, value = self._fields[signature.object]
            format = str(value.get("/SubFilter", "unknown"))
        except Exception:
            signature.problem = Message.of("signature-unreachable", "the file's structure is too damaged to check it")
            return
        if format not in SUPPORTED_FORMATS:
            template = "its format, {format}, is not supported"
            signature.problem = Message.of("signature-format", template, format=tidy(format).lstrip("/"))
            return
        try:
            embedded = EmbeddedPdfSignature(self._reader, field, signature.field)
            _describe(signature, embedded)
            self._parsed[signature.object] = embedded
            self._judge(signature, embedded, stamped_by)
        except Exception as problem:
            signature.status = SignatureStatus.UNCHECKED
            signature.problem = Message.of("signature-unparsed", "it cannot be parsed: {why}", why=_brief(problem))

    def objection(self, signature: Signature) -> str:
        """Why pyHanko, comparing every object, finds the later revisions suspicious. "" if it does not."""
        if not (embedded := self._parsed.get(signature.object)):
            return ""
        try:
            result = embedded.evaluate_modifications(DEFAULT_DIFF_POLICY)
        except Exception as problem:
            return _brief(problem)
        return "" if isinstance(result, DiffResult) else _brief(result)

    def locks(self, signature: Signature, fields: list[str]) -> bool:
        """Whether the signer locked any of these form fields."""
        try:
            locked = self._parsed[signature.object].fieldmdp
        except Exception:
            return False
        return locked is not None and any(map(locked.is_locked, fields))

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

    def _judge(self, signature: Signature, embedded: EmbeddedPdfSignature, stamped_by: datetime | None) -> None:
        status = self._status(embedded, None)
        if problem := _breakage(status):
            signature.status, signature.problem = SignatureStatus.BROKEN, problem
            return
        if (stamp := _stamp_of(status, signature)) and stamp.intact and stamp.valid:
            signature.timestamp, signature.timestamp_authority = (
                _iso(stamp.timestamp),
                _name(stamp.signing_cert.subject),
            )
            # An authority's certificate expires too, so it is judged at the time that it vouches for.
            if stamp.trusted or _stamp_of(self._status(embedded, stamp.timestamp), signature).trusted:
                stamped_by = stamp.timestamp
        signature.trusted_time = _iso(stamped_by)
        if stamped_by and not _is_trusted(status):
            status = self._status(embedded, stamped_by)
        signature.status = SignatureStatus.TRUSTED if _is_trusted(status) else SignatureStatus.NOT_VERIFIED
        signature.problem = None if _is_trusted(status) else self._why_not_verified(status, signature)

    def _status(self, embedded: EmbeddedPdfSignature, moment: datetime | None) -> Any:
        # With no list of roots at all, pyHanko would take the system's, and results would differ between machines.
        context = ValidationContext(
            trust_roots=self._roots, allow_fetching=False, moment=moment, algorithm_usage_policy=AcceptAllAlgorithms()
        )
        if embedded.sig_object_type == "/DocTimeStamp":
            return validate_pdf_timestamp(embedded, context, skip_diff=True)
        return validate_pdf_signature(embedded, context, context, key_usage_settings=SIGNING, skip_diff=True)

    def _why_not_verified(self, status: Any, signature: Signature) -> Message:
        indication = getattr(status.trust_problem_indic, "name", "")
        if not self._roots:
            return Message.of("no-trust-roots", "no trusted root was supplied")
        if status.md_algorithm in WEAK_DIGESTS:
            return Message.of("weak-digest", "its digest, {name}, can be forged", name=status.md_algorithm)
        is_self_signed = indication == "CHAIN_CONSTRAINTS_FAILURE" and signature.issuer == signature.signer
        if is_self_signed or indication == "NO_CERTIFICATE_CHAIN_FOUND":
            return Message.of("no-chain", "its issuer, {name}, leads to no trusted root", name=signature.issuer)
        if not ("OUT_OF_BOUNDS" in indication or "EXPIRED" in indication or "NOT_YET" in indication):
            return Message.of("chain-refused", "its certificates are refused: {why}", why=indication.lower())
        if signature.trusted_time:
            return Message.of("invalid-then", "a certificate was not valid at the trusted time")
        return Message.of("invalid-now", "a certificate is not valid now, and no trusted time says when it was signed")


def _describe(signature: Signature, embedded: EmbeddedPdfSignature) -> None:
    certificate = embedded.signer_cert
    signature.signer, signature.issuer = _name(certificate.subject), _name(certificate.issuer)
    signature.valid_from, signature.valid_until = _iso(certificate.not_valid_before), _iso(certificate.not_valid_after)
    signature.time = _iso(embedded.self_reported_timestamp) or signature.time
    signature.algorithm = f"{embedded.md_algorithm}, {certificate.public_key.algorithm}".upper()


def _breakage(status: Any) -> Message | None:
    if not status.intact:
        return Message.of("signed-bytes-altered", "the signed bytes have been altered")
    if not status.valid:
        return Message.of("signature-wrong-key", "it does not match its certificate's key")
    if status.coverage is SignatureCoverageLevel.UNCLEAR:
        return Message.of("signature-partial", "it leaves out parts of the revision that it signs")
    return None


def _stamp_of(status: Any, signature: Signature) -> Any:
    return status if signature.kind is SignatureKind.TIMESTAMP else status.timestamp_validity


def _is_trusted(status: Any) -> bool:
    return bool(status.trusted) and status.md_algorithm not in WEAK_DIGESTS


def _certificates(path: str) -> list[Any]:
    try:
        certificates = list(load_certs_from_pemder([path]))  # type: ignore[no-untyped-call]
        if certificates and all(certificate.subject for certificate in certificates):
            return certificates
    except OSError as problem:
        template = "cannot read the trust root {path}: {why}"
        raise UsageError(Message.of("trust-root-unreadable", template, path=path, why=str(problem.strerror))) from None
    except (ValueError, TypeError):
        pass
    template = "the trust root {path} is not a certificate in PEM or DER form"
    raise UsageError(Message.of("trust-root-invalid", template, path=path))


def _name(name: Any) -> str:
    return tidy(str(name.native.get("common_name") or name.human_friendly))


def _iso(time: datetime | None) -> str:
    return time.isoformat(timespec="seconds") if time else ""


def _brief(problem: Exception) -> str:
    return tidy(str(problem) or type(problem).__name__)[:LONGEST_PROBLEM]
