"""The commands that give each file the text that it lacks: ours, and OCRmyPDF's."""

import os
import shlex
from pathlib import Path, PurePath

from msgspec.structs import replace

from inspector.files.names import safe_stem
from inspector.model.diagnosis import Verdict
from inspector.model.page_ranges import format_page_ranges
from inspector.model.review import Review
from inspector.model.source import is_url
from inspector.triage.records import Result

SCRIPT_HEAD = b"""#!/bin/sh
# Each command writes a new file into ocr/ beside this script. No original is changed.
# OCRmyPDF runs only where `inspector repair` is missing, fails or leaves text unread.
"""
# unzip would read the brackets in a name as a pattern.
UNZIP = "import sys, zipfile; sys.stdout.buffer.write(zipfile.ZipFile(sys.argv[1]).read(sys.argv[2]))"


def with_review(result: Result, review: Review) -> Result:
    """The result with a person's review, and with the OCR that their verdict calls for."""
    result = replace(result, review_verdict=review.verdict, review_note=review.note, reviewed_at=review.at)
    every_page = list(range(1, (result.pages or 0) + 1))
    if review.verdict in (None, result.verdict):
        return result
    if review.verdict in (Verdict.OCR_REQUIRED, Verdict.GARBLED):
        return replace(result, ocr_pages=every_page, ocr_mode="force-ocr")
    if review.verdict is Verdict.PARTIAL:  # they did not say which pages, and this mode keeps the text that is there
        return replace(result, ocr_pages=every_page, ocr_mode="redo-ocr")
    return replace(result, ocr_pages=[], ocr_mode="")


def repair_command(path: str, result: Result, folder: Path) -> list[str]:
    """Empty where a reviewer overruled us, since `repair` would go by our own verdict."""
    if result.review_verdict not in (None, result.verdict):
        return []
    return ["inspector", "repair", path, "--out", str(folder), f"--name={_copy_name(result)}"]


def ocr_command(path: str, result: Result, folder: Path, default_language: str) -> list[str]:
    """Both paths are absolute, so neither can be taken for an option. What is not a file comes on stdin."""
    pages = [] if len(result.ocr_pages) == (result.pages or 0) else ["--pages", format_page_ranges(result.ocr_pages)]
    language = result.language or default_language or "eng"
    source = "-" if _fetch_command(path) else path
    return [
        "ocrmypdf",
        f"--{result.ocr_mode}",
        "--language",
        language,
        *pages,
        source,
        str(folder / _copy_name(result)),
    ]


def script_line(path: str, repair: list[str], command: list[str]) -> bytes:
    line = " | ".join(shlex.join(each) for each in (_fetch_command(path), command) if each)
    line = f"{shlex.join(repair)} ||\n  {line}" if repair else line
    return f"{line}\n".encode("utf-8", "surrogateescape")


def script_start(folder: Path) -> bytes:
    return SCRIPT_HEAD + f"mkdir -p {shlex.quote(str(folder))}\n".encode("utf-8", "surrogateescape")


def _copy_name(result: Result) -> str:
    return f"{safe_stem(PurePath(result.path).stem)}_{(result.file_id or '')[:12]}.pdf"


def _fetch_command(path: str) -> list[str]:
    """For an object in a bucket or a member of a ZIP file, the command that prints it."""
    if is_url(path):
        return ["aws", "s3", "cp", path, "-"]
    for bundle in filter(os.path.isfile, Path(path).parents):
        return ["python3", "-I", "-c", UNZIP, str(bundle), path[len(str(bundle)) + 1 :]]
    return []
