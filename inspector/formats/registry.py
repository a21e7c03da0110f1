"""The one table of the formats that we read."""

import mmap
from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from inspector.document.model import Document
    from inspector.model.settings import Limits

Bytes = bytes | mmap.mmap


class FileFormat(NamedTuple):
    name: str  # the code in reports and documents
    label: str
    suffixes: tuple[str, ...]  # looked for in folders; the usual one is first
    reader: str = ""  # imported on first use; a PDF or an image goes through the pipeline instead
    is_binary: bool = False  # it is compressed already, and other programs open it only under its own suffixes
    related_suffixes: tuple[str, ...] = ()  # of other types that are stored in the same way

    def read(self, data: Bytes, limits: "Limits") -> "Document":
        """The document with no source or checksum. Until they are cleaned, its blocks may hold line breaks."""
        document: Document = resolve_name(f"inspector.formats.readers.{self.reader}")(data, limits)
        return document


PDF = FileFormat("pdf", "PDF", (".pdf",), is_binary=True, related_suffixes=(".ai",))
DOCX = FileFormat("docx", "docx", (".docx",), "docx:read_docx", is_binary=True, related_suffixes=(".docm", ".dotx"))
HTML = FileFormat("html", "HTML", (".html", ".htm", ".xhtml", ".shtml"), "html:read_html")
MARKDOWN = FileFormat("markdown", "Markdown", (".md", ".markdown"), "markdown:read_markdown")
TEXT = FileFormat("text", "text", (".txt",), "plain_text:read_plain_text")
EPUB = FileFormat("epub", "EPUB", (".epub",), "epub:read_epub", is_binary=True, related_suffixes=(".kepub",))
JPEG = FileFormat("jpeg", "JPEG", (".jpg", ".jpeg"), is_binary=True, related_suffixes=(".jpe", ".jfif"))
PNG = FileFormat("png", "PNG", (".png",), is_binary=True)
TIFF = FileFormat("tiff", "TIFF", (".tif", ".tiff"), is_binary=True)
FORMATS = {format.name: format for format in (PDF, DOCX, EPUB, HTML, MARKDOWN, TEXT, JPEG, PNG, TIFF)}
# Those whose pages are drawn, and so can be shown and read by OCR.
DRAWN_FORMATS = frozenset(name for name, format in FORMATS.items() if not format.reader)
PICTURE_SUFFIXES = (*JPEG.suffixes, *PNG.suffixes)

# Books and papers that we cannot read. In a folder they are reported, since passing over them would hide a gap.
UNREAD_SUFFIXES = (".doc", ".wps", ".rtf", ".odt", ".ofd", ".mobi", ".azw3", ".djvu", ".chm", ".caj")
DOCUMENT_SUFFIXES = frozenset(UNREAD_SUFFIXES).union(*(format.suffixes for format in FORMATS.values()))
