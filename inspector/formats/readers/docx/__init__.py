"""A Word document. Running heads and feet, comments, deleted text and hidden text stay out of its text."""

import re
from collections.abc import Callable
from itertools import groupby

from msgspec.structs import replace

from inspector.document.edit import split_block
from inspector.document.masking import mask_reading
from inspector.document.model import Block, Cell, Document, Kind, Omission
from inspector.formats.readers.docx.body import Body
from inspector.formats.readers.docx.package import Package, child
from inspector.formats.readers.extras import Extras
from inspector.formats.readers.tab_tables import tab_table
from inspector.formats.readers.text_headings import mark_headings, named_level
from inspector.formats.registry import DOCX, Bytes
from inspector.layout.furniture.wording import RECORD_FIELD, STATUS
from inspector.model.errors import CorruptError
from inspector.model.messages import Message
from inspector.model.settings import Limits


def read_docx(data: Bytes, limits: Limits) -> Document:
    extras, package = Extras(limits), Package(data, limits)

    def read_embedded(data: bytes) -> list[Block]:
        _, blocks = _read_body(Package(data, limits), extras, None)
        return [replace(block, note_id="") for block in blocks]

    reader, blocks = _read_body(package, extras, read_embedded)
    if not any(block.kind is Kind.HEADING for block in blocks):  # many authors only make their headings bold
        mark_headings(blocks, [named_level(block.text) if block.kind is Kind.PARAGRAPH else 0 for block in blocks])
    warnings = [*extras.warnings]  # what follows is no part of the text
    comments = reader.inline.comments.read(reader.text_of)
    for kind, reason in ("header", Omission.RUNNING_HEAD), ("footer", Omission.RUNNING_FOOT):
        for name in package.names(rf"word/{kind}\d*\.xml"):
            if not (text := reader.text_of(package.part(re.escape(name)))):
                continue
            if _is_content(text, blocks):
                blocks.insert(0 if kind == "header" else len(blocks), Block(Kind.PARAGRAPH, " ".join(text.split())))
            else:
                extras.leave_out(reason, text)
    properties = package.part(r"docProps/core\.xml")
    title, author = (properties.findtext(name) or "" for name in ("{*}title", "{*}creator"))
    document = replace(extras.document(DOCX.name, blocks, title, author), comments=comments, warnings=warnings)
    return mask_reading(document, extras.hidden)


def _is_content(text: str, blocks: list[Block]) -> bool:
    """Whether a head or foot says whose record this is, or that it is void, and the body does not."""
    told = [found[0] for pattern in (RECORD_FIELD, STATUS) for found in pattern.finditer(text)]
    body = " ".join([block.plain_text for block in blocks]) if told else ""
    return any(words not in body for words in told)


def _read_body(
    package: Package, extras: Extras, read_embedded: Callable[[bytes], list[Block]] | None
) -> tuple[Body, list[Block]]:
    document = package.part(r"word/document\d*\.xml")
    if (body := child(document, "body")) is None:
        raise CorruptError(Message.of("docx-without-body", "the docx file is damaged: its document has no body"))
    reader = Body(package, document, extras, read_embedded)
    return reader, _join_tabbed(_join_code(reader.read(body)))


def _join_tabbed(blocks: list[Block]) -> list[Block]:
    """Makes a table of paragraphs with the same tabs, where cleaning would lose the place of an empty cell."""
    joined: list[Block] = []
    for tabs, group in groupby(blocks, key=lambda block: block.kind is Kind.PARAGRAPH and block.text.count("\t")):
        run = list(group)
        lines = [block.text for block in run]
        has_gap = tabs and any("\t\t" in line for line in lines) and not all("\t\t" in line for line in lines)
        if has_gap and tab_table(lines):
            rows = [[Cell(part.text, marks=part.marks) for part in split_block(block, "\t")] for block in run]
            run = [Block(Kind.TABLE, rows=rows)]
        joined += run
    return joined


def _join_code(blocks: list[Block]) -> list[Block]:
    """Joins neighbouring lines of code, each of which is a paragraph to Word."""
    joined: list[Block] = []
    for is_code, run in groupby(blocks, key=lambda block: block.kind is Kind.CODE):
        if not is_code:
            joined += run
        elif (code := "\n".join([block.text for block in run])).strip():
            joined.append(Block(Kind.CODE, code.strip("\n")))
    return joined
