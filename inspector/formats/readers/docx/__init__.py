"""A Word document. Running heads and feet, comments, deleted text and hidden text stay out."""

import re
from itertools import groupby

from inspector.document.model import Block, Document, Kind, Omission, Removal
from inspector.formats.readers.docx.body import Body
from inspector.formats.readers.docx.package import Package, child
from inspector.formats.readers.text_headings import mark_headings, named_level
from inspector.formats.registry import DOCX, Bytes
from inspector.model.errors import CorruptError
from inspector.model.messages import Message
from inspector.model.settings import Limits


def read_docx(data: Bytes, limits: Limits) -> Document:
    package = Package(data, limits)
    document = package.part(r"word/document\d*\.xml")
    if (body := child(document, "body")) is None:
        raise CorruptError(Message.of("docx-without-body", "the docx file is damaged: its document has no body"))
    reader = Body(package, document)
    blocks = _join_code(reader.read(body))
    if not any(block.kind is Kind.HEADING for block in blocks):  # many authors only make their headings bold
        mark_headings(blocks, [named_level(block.text) if block.kind is Kind.PARAGRAPH else 0 for block in blocks])
    properties = package.part(r"docProps/core\.xml")
    title, author = (properties.findtext(name) or "" for name in ("{*}title", "{*}creator"))
    for kind, reason in ("header", Omission.RUNNING_HEAD), ("footer", Omission.RUNNING_FOOT):
        for name in package.names(rf"word/{kind}\d*\.xml"):
            if text := reader.text_of(package.part(re.escape(name))):
                reader.removed.append(Removal(None, reason, None, text))
    return Document("", DOCX.name, blocks, title=title, author=author, removed=reader.removed)


def _join_code(blocks: list[Block]) -> list[Block]:
    """Joins neighbouring lines of code, each of which is a paragraph to Word."""
    joined: list[Block] = []
    for is_code, run in groupby(blocks, key=lambda block: block.kind is Kind.CODE):
        if not is_code:
            joined += run
        elif (code := "\n".join([block.text for block in run])).strip():
            joined.append(Block(Kind.CODE, code.strip("\n")))
    return joined
