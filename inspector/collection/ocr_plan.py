"""The OCRmyPDF command that each file needs."""

import shlex
from pathlib import Path, PurePath

from inspector.files.names import safe_stem
from inspector.model.page_ranges import format_page_ranges
from inspector.model.source import is_url
from inspector.model.triage import Result

SCRIPT_HEAD = b"""#!/bin/sh
# Each command writes a new file into ocr/ beside this script. No original is changed.
"""


def ocr_command(path: str, result: Result, folder: Path, default_language: str) -> list[str]:
    """Both paths are absolute, so neither can be taken for an option. An object in a bucket comes on stdin."""
    name = f"{safe_stem(PurePath(result.path).stem)}_{(result.file_id or '')[:12]}.pdf"
    pages = [] if len(result.ocr_pages) == result.pages else ["--pages", format_page_ranges(result.ocr_pages)]
    language = result.language or default_language or "eng"
    source = "-" if is_url(path) else path
    return ["ocrmypdf", f"--{result.ocr_mode}", "--language", language, *pages, source, str(folder / name)]


def script_line(path: str, command: list[str]) -> bytes:
    fetch = f"aws s3 cp {shlex.quote(path)} - | " if is_url(path) else ""
    return f"{fetch}{shlex.join(command)}\n".encode("utf-8", "surrogateescape")


def script_start(folder: Path) -> bytes:
    return SCRIPT_HEAD + f"mkdir -p {shlex.quote(str(folder))}\n".encode("utf-8", "surrogateescape")
