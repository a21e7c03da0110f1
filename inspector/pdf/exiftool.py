"""Reads a file's tags with exiftool, when that program is installed."""

import json
import os
import shutil
import tempfile
import warnings
from pathlib import Path

import exiftool
from exiftool.exceptions import ExifToolException

from inspector.files.content import Content
from inspector.pdf.metadata import tidy

# The System group describes our copy, and not the user's file.
ARGUMENTS = ["-json", "-G1", "--System:all", "--ExifToolVersion"]


def read_tags(content: Content) -> dict[str, str] | None:
    """The tags by group and name, or None without exiftool. A failure is told as exiftool tells its own."""
    if not (program := shutil.which("exiftool")):
        return None
    # A newline in a file name would become further arguments, which can write. So exiftool sees a copy that we named.
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder).absolute() / "copy.pdf"
        if "\n" in str(copy):
            return {"ExifTool:Error": "the name of the temporary folder holds a newline"}
        copy.write_bytes(content.data)
        try:
            # Numbers stay text, or the title "1.10" would become 1.1.
            [tags] = json.loads(_run(program, copy).decode(errors="replace"), parse_float=str, parse_int=str)
        except (EOFError, OSError, RuntimeError, ValueError, ExifToolException):
            return {"ExifTool:Error": "exiftool gave no answer"}
    del tags["SourceFile"]
    return {name: tidy("; ".join(map(str, v)) if isinstance(v, list) else str(v)) for name, v in tags.items()}


def _run(program: str, path: Path) -> bytes:
    exiftool.exiftool._read_fd_endswith = _read_until
    with warnings.catch_warnings(action="ignore"):  # pyexiftool warns of a death that we report
        tool = exiftool.ExifTool(program, common_args=[], config_file="", encoding="utf-8")
        try:
            tool.run()
            return bytes(tool.execute(*ARGUMENTS, os.fsencode(path), raw_bytes=True))
        finally:
            tool.terminate()


def _read_until(descriptor: int, ending: bytes, block_size: int) -> bytes:
    """Read up to exiftool's end mark. It replaces pyexiftool's own loop, which spins for ever if exiftool dies."""
    answer = bytearray()
    while not answer[-2 * len(ending) :].rstrip().endswith(ending):
        if not (block := os.read(descriptor, block_size)):
            raise EOFError
        answer += block
    return bytes(answer)
