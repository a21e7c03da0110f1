"""Tells a file that was damaged from one that a person edited."""

import codecs
import re
from contextlib import suppress
from pathlib import Path

from inspector.archive.file_names import is_editable

CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x19]")
UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def is_blank(file: str) -> bool:
    """Whether it is empty or all zeros, as a power cut leaves a file. Nobody will miss it."""
    with suppress(OSError), Path(file).open("rb") as stream:
        return not any(part.strip(b"\0") for part in iter(lambda: stream.read(1 << 16), b""))
    return False


def is_damaged(path: str, file: str, wanted: object) -> bool:
    """For a book's file that differs from `wanted`. An editor leaves no control bytes, and no line cut short."""
    if not is_editable(path) or not isinstance(wanted, bytes):
        return True
    try:
        data = Path(file).read_bytes() if Path(file).is_file() else b""
    except OSError:
        return True
    is_cut = wanted.startswith(data) and not data.endswith(b"\n") and wanted[len(data)] not in b"\r\n"
    is_binary = bool(CONTROL_BYTE.search(data)) and not CONTROL_BYTE.search(wanted)
    return is_cut or not data or (is_binary and not data.startswith(UTF_16_MARKS))
