"""Names the types that we do not read, so that a refusal can say what the file is."""

import io
import mmap
import re
from typing import IO, TYPE_CHECKING, cast

from inspector.formats.registry import DOCX, EPUB, Bytes

if TYPE_CHECKING:
    from zipfile import ZipFile

ZIP_HEADER = b"PK\x03\x04"
ZIP_FILE = "ZIP file"
DAMAGED_ZIP_FILE = "damaged docx or ZIP file"
OFD_FILE = "OFD document"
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
    rb"GIF8[79]a": "GIF image",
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
    rb"\0.{3}ftyp(hei[cx]|mif1|avif)": "HEIC or AVIF image",
    rb"\0.{3}ftyp|ID3[\x02-\x04]|OggS\0|RIFF.{4}(WAVE|AVI )": "audio or video file",
}
ZIP_MEMBERS = {
    r"word/document\d*\.xml": DOCX.name,
    r"xl/workbook\.(xml|bin)": "Excel workbook (.xlsx)",
    r"ppt/presentation\.xml": "PowerPoint presentation (.pptx)",
    r"META-INF/container\.xml": EPUB.name,
    r"META-INF/manifest\.xml": "OpenDocument file (.odt, .ods or .odp)",
    r"OFD\.xml": OFD_FILE,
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
        return DAMAGED_ZIP_FILE


def name_by_members(bundle: "ZipFile") -> str:
    top = book_folder(bundle)
    listing = "\n".join([name.removeprefix(top) for name in bundle.namelist()])
    return next((name for member, name in ZIP_MEMBERS.items() if re.search(f"(?m)^{member}$", listing)), ZIP_FILE)


def book_folder(bundle: "ZipFile") -> str:
    """The folder that holds all of an EPUB which was zipped from outside it, with its slash. Usually there is none."""
    tops = {name.partition("/")[0] for name in bundle.namelist()} - {"__MACOSX"}
    top = f"{tops.pop()}/" if len(tops) == 1 else ""
    return top if f"{top}META-INF/container.xml" in bundle.NameToInfo else ""


def open_zip(data: Bytes) -> "ZipFile":
    from zipfile import ZipFile

    return ZipFile(io.BytesIO(data) if isinstance(data, bytes) else cast(IO[bytes], _Seekable(data)))


class _Seekable:
    """A mapped file as zipfile wants it: before Python 3.13, a map has no `seekable`."""

    def __init__(self, data: mmap.mmap) -> None:
        self.read, self.seek, self.tell = data.read, data.seek, data.tell

    def seekable(self) -> bool:
        return True
