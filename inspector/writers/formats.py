"""A Document in each export format."""

from enum import StrEnum

from inspector.model.document import Document
from inspector.writers.markdown import to_markdown


class Format(StrEnum):
    MD = "md"
    TXT = "txt"


def render(document: Document, format: Format) -> bytes:
    if format is Format.MD:
        return to_markdown(document.blocks).encode()
    return "".join(f"{block.plain_text}\n\n" for block in document.blocks).encode()
