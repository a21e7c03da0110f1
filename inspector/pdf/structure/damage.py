"""Tells a page that is blank from one whose content is lost."""

import re
from typing import Any

from inspector.pdf.open import MUPDF_ERRORS, take_warnings
from inspector.pdf.pages import read_page

# MuPDF draws what it can and complains of the rest. Other complaints, such as of a colour profile, lose nothing.
LOSS = re.compile("not a stream|cannot (find|load) (XObject|image|object)|(read|zlib|syntax|format) error", re.I)


def is_content_lost(document: Any, number: int) -> bool:
    """For a page that shows nothing."""
    try:
        if document.xref_get_key(document.page_xref(number - 1), "Type")[1] != "/Page" and document.is_repaired:
            return True
    except MUPDF_ERRORS:
        return True
    take_warnings()
    read_page(document, number)
    return any(map(LOSS.search, take_warnings()))
