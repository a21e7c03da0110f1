"""What became of a document that was written out."""

from pathlib import Path

from msgspec import Struct

from inspector.model.messages import Message


class Export(Struct):
    path: Path | None  # None when it went to a stream
    unread_pages: list[int]
    is_empty: bool = False
    in_place_of: Path | None = None  # its usual name, where another file has that
    warnings: list[Message] = []  # what could not be read for sure
