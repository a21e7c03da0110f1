"""The forms in which a password may have been stored.

Before AES-256 the standard had no encoding for a password beyond Latin letters, so programs took its bytes in UTF-8
or in the computer's code page.
"""

import io
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, BinaryIO

ENCODINGS = ("utf-8", "gb18030", "cp950", "cp932", "cp949", "cp1251", "cp1250", "cp1252", "cp1253", "cp1254")


def authenticate(document: Any, passwords: Sequence[str]) -> str | bytes | None:
    """Unlocks a PyMuPDF document, and gives the password in the form that fitted."""
    for password in passwords:
        if document.authenticate(password):
            return password
    for data in _byte_forms(passwords):
        import pikepdf  # noqa: F401 (it registers the codec)

        with suppress(UnicodeDecodeError):  # MuPDF takes only text, and turns it into bytes by this encoding
            if document.authenticate(data.decode("pdfdoc")):
                return data
    return None


def decrypted_copy(file: BinaryIO, passwords: Sequence[str]) -> tuple[bytes, memoryview] | None:
    """The password's bytes and the PDF without its lock, where those bytes spell no text that MuPDF could take."""
    for data in _byte_forms(passwords):
        import pikepdf

        file.seek(0)
        with suppress(pikepdf.PikepdfError), pikepdf.open(file, password=data) as pdf:
            pdf.save(copy := io.BytesIO(), fix_metadata_version=False, compress_streams=False)
            return data, copy.getbuffer()
    return None


def _byte_forms(passwords: Sequence[str]) -> Iterator[bytes]:
    for password in passwords:
        for encoding in () if password.isascii() else ENCODINGS:
            with suppress(UnicodeEncodeError):
                yield password.encode(encoding)
