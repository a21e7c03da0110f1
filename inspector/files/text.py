"""Turns bytes into text, in whatever encoding they were saved."""

from pathlib import Path

from inspector.model.errors import UsageError
from inspector.model.source import display_name


def decode(data: bytes) -> str:
    import chardet

    return data.decode(chardet.detect(data, max_bytes=len(data) or 1)["encoding"] or "utf-8", errors="replace")


def read_text(path: Path) -> str:
    """A file that a command needs in order to run, such as settings or a word list."""
    try:
        return decode(path.read_bytes())
    except OSError as problem:
        raise UsageError(f"cannot read {display_name(path)}: {problem.strerror}") from None
