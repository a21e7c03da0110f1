"""Signs PDFs for tests, with a key that is made on the spot."""

import io
from datetime import UTC, datetime, timedelta
from functools import cache

import pymupdf
from asn1crypto import keys
from asn1crypto import x509 as asn1_x509
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
from pyhanko.sign import signers
from pyhanko_certvalidator.registry import SimpleCertificateStore

SIGNER = "Test Signer"
DER = serialization.Encoding.DER


@cache
def identity(name=SIGNER, days_ago=0, is_authority=False, issuer=None):
    """A certificate and its key in DER, valid for a day either side of `days_ago`. `issuer` is another such pair."""
    key = rsa.generate_private_key(65537, 2048) if is_authority else ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    then = datetime.now(UTC) - timedelta(days_ago)
    issuer_name = x509.load_der_x509_certificate(issuer[0]).subject if issuer else name
    issuer_key = serialization.load_der_private_key(issuer[1], None) if issuer else key
    builder = x509.CertificateBuilder(issuer_name, name, key.public_key(), 1, then - timedelta(1), then + timedelta(1))
    builder = builder.add_extension(x509.KeyUsage(True, False, False, False, False, True, False, False, False), True)
    if is_authority:
        builder = builder.add_extension(x509.ExtendedKeyUsage([x509.ExtendedKeyUsageOID.TIME_STAMPING]), True)
    private = key.private_bytes(DER, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return builder.sign(issuer_key, hashes.SHA256()).public_bytes(DER), private


def loaded(pair):
    return asn1_x509.Certificate.load(pair[0]), keys.PrivateKeyInfo.load(pair[1])


def sign(path, field="Signature", password=None, pair=None, timestamper=None, **options):
    certificate, key = loaded(pair or identity())
    signer = signers.SimpleSigner(certificate, key, SimpleCertificateStore())
    writer = IncrementalPdfFileWriter(io.BytesIO(path.read_bytes()), strict=False)
    if password:
        writer.encrypt(password)
    metadata = signers.PdfSignatureMetadata(field, signer_key_usage=set(), **options)
    path.write_bytes(signers.sign_pdf(writer, metadata, signer, timestamper).getvalue())
    return path


def revise(path, change):
    """Saves `change(document)` as a new revision."""
    with pymupdf.open(path) as document:
        change(document)
        document.saveIncr()
    return path
