"""Names the types that we do not read, so that a refusal can say what the file is."""

import io
import mmap
import re
from typing import IO, TYPE_CHECKING, cast

from inspector.formats.registry import DOCX, Bytes

if TYPE_CHECKING:
    from zipfile import ZipFile

ZIP_HEADER = b"PK\x03\x04"
ZIP_FILE = "ZIP file"
NAME_IS_UTF8 = 0x800
LOCKED_OFFICE_FILE = "password-protected Office file"
COMPOUND_HEADER = b"\xd0\xcf\x11\xe0"
# The streams that an Office file from before 2007, or an encrypted one, lists in UTF-16.
COMPOUND_STREAMS = {
    "EncryptedPackage": LOCKED_OFFICE_FILE,
    "WordDocument": "old Word document (.doc)",
    "Workbook": "old Excel workbook (.xls)",
    "PowerPoint Document": "old PowerPoint presentation (.ppt)",
}
SIGNATURES = {
    rb"\xff\xd8\xff": "JPEG image",
    rb"\x89PNG": "PNG image",
    rb"GIF8[79]a": "GIF image",
    rb"II\*\0|MM\0\*": "TIFF image",
    rb"BM.{4}\0{4}": "BMP image",
    rb"RIFF.{4}WEBP": "WebP image",
    rb"\0{3}\x0cjP  ": "JPEG 2000 image",
    rb"AT&TFORM": "DjVu document",
    rb"\{\\rtf": "RTF document",
    rb"%!PS": "PostScript document",
    rb".{60}BOOKMOBI": "Kindle book (.mobi)",
    rb"ITSF\x03": "compiled help file (.chm)",
    rb"CAJ\0|KDH \d|HN\0\0": "CAJ document",
    rb"From: <Saved by|MIME-Version: 1.0\s+Content-Type: multipart/related": "web archive (.mht)",
    rb"\x1f\x8b\x08": "gzip file",
    rb"Rar!\x1a": "RAR file",
    rb"7z\xbc\xaf": "7-Zip file",
    rb".{257}ustar[\0 ]": "tar file",
    rb"SQLite format 3\0": "SQLite database",
    rb"\x7fELF|MZ.\0": "program",
    rb"\0.{3}ftyp|ID3[\x02-\x04]|OggS\0|RIFF.{4}(WAVE|AVI )": "audio or video file",
}
ZIP_MEMBERS = {
    r"word/document\d*\.xml": DOCX.name,
    r"xl/workbook\.(xml|bin)": "Excel workbook (.xlsx)",
    r"ppt/presentation\.xml": "PowerPoint presentation (.pptx)",
    r"META-INF/container\.xml": "EPUB book",
    r"META-INF/manifest\.xml": "OpenDocument file (.odt, .ods or .odp)",
    r"OFD\.xml": "OFD document",
}


def name_by_signature(data: Bytes) -> str:
    """Empty when no signature fits."""
    head = data[:512]
    if head.startswith(COMPOUND_HEADER):
        names = (name for stream, name in COMPOUND_STREAMS.items() if data.find(stream.encode("utf-16-le"), 0) >= 0)
        return next(names, "old Office file (such as .doc)")
    return next((name for signature, name in SIGNATURES.items() if re.match(signature, head, re.DOTALL)), "")


def name_of_zip(data: Bytes) -> str:
    from zipfile import BadZipFile

    try:
        with open_zip(data) as bundle:
            return name_by_members(bundle)
    except (BadZipFile, ValueError, NotImplementedError):
        return "damaged docx or ZIP file"


def name_by_members(bundle: "ZipFile") -> str:
    listing = "\n".join(bundle.namelist())
    return next((name for member, name in ZIP_MEMBERS.items() if re.search(f"(?m)^{member}$", listing)), ZIP_FILE)


def open_zip(data: Bytes) -> "ZipFile":
    from zipfile import ZipFile

    return ZipFile(io.BytesIO(data) if isinstance(data, bytes) else cast(IO[bytes], _Seekable(data)))


class _Seekable:
    """A mapped file as zipfile wants it: before Python 3.13, a map has no `seekable`."""

    def __init__(self, data: mmap.mmap) -> None:
        self.read, self.seek, self.tell = data.read, data.seek, data.tell

    def seekable(self) -> bool:
        return True
