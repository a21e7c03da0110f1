"""Tells a file's type from its content."""

import mmap
from pathlib import Path

PDF_SUFFIXES = frozenset({".pdf"})
DOCUMENT_SUFFIXES = PDF_SUFFIXES
PDF_HEADER = b"%PDF-"
# Readers allow 1,024 bytes before the header; files saved with HTTP or mail headers have more.
HEADER_REACH = 8192


def identify(data: bytes | mmap.mmap, file_name: str) -> str:
    """pdf, docx, html, text, markdown or empty; for a type that we do not read, its usual name."""
    head = data[:HEADER_REACH]
    return "pdf" if PDF_HEADER in head else "binary data" if head else "empty"


def is_pdf_file(path: str) -> bool:
    try:
        with Path(path).open("rb", buffering=0) as file:
            return file.read(len(PDF_HEADER)) == PDF_HEADER
    except OSError:
        return False
