"""Reads the style sheets that were saved with a web page."""

import posixpath
import zipfile
import zlib

from inspector.model.settings import MEGABYTE
from inspector.model.source import Source

# Several times the largest that sites use.
LARGEST_SHEET = 8 * MEGABYTE


def read_style_sheet(page: Source, path: str) -> bytes | None:
    """`path` starts from the page's folder. Outside that folder, only a file named `.css` is opened."""
    if page.url or page.data is not None or path.startswith("/"):
        return None
    try:
        return _from_zip(page, path) if page.member else _from_folder(page, path)
    except (OSError, ValueError, RuntimeError, KeyError, EOFError, zipfile.BadZipFile, zlib.error):
        return None


def _from_folder(page: Source, path: str) -> bytes | None:
    folder = page.path.resolve().parent
    sheet = (folder / path).resolve()
    is_allowed = sheet.suffix.lower() == ".css" or sheet.is_relative_to(folder)
    return sheet.read_bytes() if is_allowed and sheet.is_file() and sheet.stat().st_size <= LARGEST_SHEET else None


def _from_zip(page: Source, path: str) -> bytes | None:
    with zipfile.ZipFile(page.path) as bundle:
        member = bundle.getinfo(posixpath.normpath(posixpath.join(posixpath.dirname(page.member), path)))
        with bundle.open(member) as file:
            return file.read(member.file_size) if member.file_size <= LARGEST_SHEET else None
