"""Tells a file's type from its content. The name only settles what the content leaves open."""

import re
from pathlib import Path

from inspector.files.text import decode
from inspector.formats.magic_bytes import ZIP_HEADER, name_by_signature, name_of_zip
from inspector.formats.registry import HTML, MARKDOWN, PDF, TEXT, Bytes
from inspector.model.image_types import image_type

BINARY = "binary data"
PDF_HEADER = b"%PDF-"
# Readers allow 1,024 bytes before the header; files saved with HTTP or mail headers have more.
HEADER_REACH = 8192
PDF_OBJECT = re.compile(rb"\d\s+\d+\s+obj\b")
PDF_OPENING = re.compile(rb"%PDF-\d\.\d.{0,1024}?" + PDF_OBJECT.pattern, re.DOTALL)
CONTROL_BYTES = re.compile(rb"[\x00-\x08\x0e-\x1a]")

NOT_TEXT = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f\ufffd]")
# A tenth of random bytes are control characters; a damaged text has a few.
MOST_NOT_TEXT = 0.08
PROLOGUE = r"(?:\s|\ufeff|<\?.*?\?>|<!--.*?-->)*+"
WHOLE_PAGE = re.compile(PROLOGUE + r"<(!doctype\s+html|html|head|body)\b", re.IGNORECASE | re.DOTALL)
PAGE_FRAGMENT = re.compile(
    PROLOGUE + r"<(!--|(meta|title|link|script|style|div|p|h[1-6]|table|article|section|main|center|br|ul)[\s/>])",
    re.IGNORECASE | re.DOTALL,
)
ANY_TAG = re.compile(r"</[a-z]\w*>|<(br|p|meta|html)\b", re.IGNORECASE)
# A heading that stands alone, a fence or a table's rule. A comment in a script has a neighbour.
MARKDOWN_SIGN = re.compile(r"(?:\A|\n\s*\n)#{1,6} \S.*\n\s*\n|^##+ \w|^```|^\| *:?---+:? *\|", re.MULTILINE)


def identify(data: Bytes, file_name: str) -> str:
    """The name of a format in the registry, or "empty"; for a type that we do not read, its usual name."""
    head, suffix = data[:HEADER_REACH], Path(file_name).suffix.lower()
    if not head:
        return "empty"
    if head.startswith(PDF_HEADER) and (suffix in PDF.suffixes or _holds_pdf(data, suffix)):
        return PDF.name
    if head.startswith(ZIP_HEADER):
        return name_of_zip(data)
    if name := image_type(head) or name_by_signature(data):
        return name
    return PDF.name if _holds_pdf(data, suffix) else _kind_of_text(decode(head), suffix)


def _holds_pdf(data: Bytes, suffix: str) -> bool:
    """An article about PDF may quote a header, and even an object, but it is all text and goes on afterwards."""
    start = data.find(PDF_HEADER, 0, HEADER_REACH)
    is_whole = data[-64:].rstrip().endswith(b"%%EOF")
    if start < 0:  # the header is damaged
        return is_whole and suffix in PDF.suffixes and bool(PDF_OBJECT.search(data[:HEADER_REACH]))
    body = data[start : start + HEADER_REACH]
    if CONTROL_BYTES.search(body):
        return True
    return bool(PDF_OPENING.search(body)) and (is_whole or not start or suffix in PDF.suffixes)


def _kind_of_text(head: str, suffix: str) -> str:
    if len(NOT_TEXT.findall(head)) > MOST_NOT_TEXT * len(head) + 1:
        return BINARY
    if WHOLE_PAGE.match(head):
        return HTML.name
    if suffix in MARKDOWN.suffixes:
        return MARKDOWN.name
    if PAGE_FRAGMENT.match(head) or (suffix in HTML.suffixes and ANY_TAG.search(head)):
        return HTML.name
    if head.lstrip().startswith(("<?xml", "<svg")):
        return "XML"
    return MARKDOWN.name if MARKDOWN_SIGN.search(head) else TEXT.name
