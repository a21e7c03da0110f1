"""The `PdfDocument` behind a PyMuPDF document."""

from typing import Any
from weakref import WeakKeyDictionary

import pymupdf

_handles: WeakKeyDictionary[Any, Any] = WeakKeyDictionary()


def handle_of(document: Any) -> Any:
    """One is kept for each document: whenever one is dropped, MuPDF searches all that it has cached."""
    if (handle := _handles.get(document.this)) is None:
        handle = _handles[document.this] = pymupdf.mupdf.pdf_specifics(document.this)
    return handle
