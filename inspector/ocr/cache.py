"""Keeps finished pages on disk, so that an interrupted book resumes."""

import hashlib
from contextlib import suppress
from pathlib import Path

import msgspec

from inspector.files.folders import cache_folder
from inspector.files.writing import write_whole
from inspector.model.errors import InspectorError
from inspector.model.page import Page
from inspector.model.versions import EXTRACTOR_VERSION


def load_page(sha256: str, key: object) -> Page | None:
    """`key` is everything but the file's content that the result depends on."""
    try:
        page = msgspec.msgpack.decode(_path(sha256, key).read_bytes(), type=Page)
    except (OSError, msgspec.DecodeError):
        return None
    for line in page.lines:
        line.spans = [line.main]  # one object again, as OCR made it
    return page


def store_page(sha256: str, key: object, page: Page) -> None:
    with suppress(OSError, InspectorError):  # a full or read-only disk costs only time
        write_whole(_path(sha256, key), msgspec.msgpack.encode(page))


def _path(sha256: str, key: object) -> Path:
    digest = hashlib.sha256(msgspec.json.encode([EXTRACTOR_VERSION, key])).hexdigest()
    return cache_folder() / "ocr" / sha256 / digest[:32]
