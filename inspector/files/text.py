"""Turns bytes into text, in whatever encoding they were saved."""

from pathlib import Path

from inspector.model.errors import UsageError
from inspector.model.messages import Message
from inspector.model.source import display_name


def decode(data: bytes) -> str:
    import chardet

    return data.decode(chardet.detect(data, max_bytes=len(data) or 1)["encoding"] or "utf-8", errors="replace")


def read_text(path: Path) -> str:
    """A file that a command needs in order to run, such as settings or a word list."""
    try:
        return decode(path.read_bytes())
    except OSError as problem:
        template = "cannot read {path}: {cause}"
        raise UsageError(
            Message.of("cannot-read", template, path=display_name(path), cause=problem.strerror or "")
        ) from None
