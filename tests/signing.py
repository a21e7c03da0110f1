"""Signs PDFs for tests, with a key that is made on the spot."""

import io
from datetime import UTC, datetime, timedelta
from functools import cache

import pymupdf
from asn1crypto import keys
from asn1crypto import x509 as asn1_x509
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
from pyhanko.sign import signers
from pyhanko_certvalidator.registry import SimpleCertificateStore

SIGNER = "Test Signer"
DER = serialization.Encoding.DER


@cache
def identity():
    """A self-signed certificate and its key, both in DER."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, SIGNER)])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    usage = x509.KeyUsage(True, True, False, False, False, True, False, False, False)
    certificate = builder.add_extension(usage, critical=True).sign(key, hashes.SHA256())
    private = key.private_bytes(DER, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(DER), private


def sign(path, field="Signature", password=None, **options):
    certificate, key = identity()
    signer = signers.SimpleSigner(
        asn1_x509.Certificate.load(certificate), keys.PrivateKeyInfo.load(key), SimpleCertificateStore()
    )
    writer = IncrementalPdfFileWriter(io.BytesIO(path.read_bytes()), strict=False)
    if password:
        writer.encrypt(password)
    path.write_bytes(signers.sign_pdf(writer, signers.PdfSignatureMetadata(field, **options), signer).getvalue())
    return path


def revise(path, change):
    """Saves `change(document)` as a new revision."""
    with pymupdf.open(path) as document:
        change(document)
        document.saveIncr()
    return path
