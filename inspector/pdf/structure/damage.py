"""Tells a page that is blank from one whose content is lost."""

import re
from contextlib import suppress
from typing import Any

from inspector.pdf.damage.filters import stream_fault
from inspector.pdf.damage.page_objects import content_streams, decoded_content
from inspector.pdf.nodes import Node, page_node
from inspector.pdf.open import MUPDF_ERRORS, take_warnings
from inspector.pdf.pages import read_page

# MuPDF draws what it can and complains of the rest. Other complaints, such as of a colour profile, lose nothing.
LOSS = re.compile("not a stream|cannot (find|load) (XObject|image|object)|(read|zlib|syntax|format) error", re.I)
MOST_BYTES = 1 << 26
SHOWS_TEXT = re.compile(rb"[)>\]]\s*T[jJ]\b")


def is_content_lost(document: Any, number: int) -> bool:
    """Whether a page that shows nothing has lost all its content."""
    try:
        if document.xref_get_key(document.page_xref(number - 1), "Type")[1] != "/Page" and document.is_repaired:
            return True
    except MUPDF_ERRORS:
        return True
    take_warnings()
    read_page(document, number)
    return any(map(LOSS.search, take_warnings())) and not _shows_text_elsewhere(page_node(document, number))


def _shows_text_elsewhere(page: Node) -> bool:
    """Whether a page with undecodable content has fields, or text that another reader may get further with."""
    with suppress(*MUPDF_ERRORS):
        has_fields = any(each["Subtype"].name == "Widget" for each in page["Annots"].elements())
        streams = [stream for stream in content_streams(page) if stream.is_stream]
        return any(stream_fault(stream, MOST_BYTES) for stream in streams) and (
            has_fields or bool(SHOWS_TEXT.search(decoded_content(page)))
        )
    return False
