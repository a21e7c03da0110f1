"""Finds the files that a PDF carries. They are measured and copied, never opened."""

import hashlib
from collections.abc import Iterator
from typing import Any

from inspector.model.errors import CorruptError, InspectorError, LimitError
from inspector.model.forensics import Attachment
from inspector.model.messages import Message
from inspector.model.settings import MEGABYTE, Limits
from inspector.pdf.forms import page_nodes
from inspector.pdf.nodes import Node, descend, named_entries, trailer_of
from inspector.pdf.open import MUPDF_ERRORS

NAME_KEYS = ("UF", "F", "Unix", "DOS", "Mac")


def find_attachments(document: Any, limits: Limits) -> Iterator[Attachment]:
    for attachment, stream in embedded_files(document):
        digest, size = hashlib.sha256(), 0
        try:
            for chunk in attachment_chunks(stream, limits):
                digest.update(chunk)
                size += len(chunk)
            attachment.size, attachment.sha256 = size, digest.hexdigest()
        except InspectorError:
            pass  # it is listed with no size and no hash
        yield attachment


def embedded_files(document: Any) -> Iterator[tuple[Attachment, Node]]:
    """List each attachment with its stream. It is listed once, however many places refer to it."""
    seen: set[int] = set()
    for specification, label, page in _specifications(document):
        for key in NAME_KEYS:
            stream = specification["EF"][key]
            if stream.is_stream and stream.number not in seen:
                seen.add(stream.number)
                name = file_name(specification) or label or "(unnamed)"
                yield Attachment(len(seen), name, stream.number, page=page), stream


def attachment_chunks(stream: Node, limits: Limits) -> Iterator[bytes]:
    size = 0
    try:
        for chunk in stream.chunks():
            if (size := size + len(chunk)) > limits.decompressed_mb * MEGABYTE:
                raise LimitError(
                    Message.of(
                        "attachment-too-large", "the attachment unpacks to over {mb} MB", mb=limits.decompressed_mb
                    ),
                    "decompressed_mb",
                )
            yield chunk
    except MUPDF_ERRORS:
        raise CorruptError(
            Message.of("attachment-damaged", "the attachment is damaged, and cannot be decoded")
        ) from None


def is_portfolio(document: Any) -> bool:
    return trailer_of(document)["Root/Collection"].is_dictionary


def file_name(specification: Node) -> str:
    names = [specification[key] for key in NAME_KEYS] if specification.is_dictionary else [specification]
    return next((text for name in names if (text := name.text)), "")


def _specifications(document: Any) -> Iterator[tuple[Node, str, int | None]]:
    catalog = trailer_of(document)["Root"]
    yield from ((each, label, None) for label, each in named_entries(catalog["Names/EmbeddedFiles"]))
    yield from ((each, "", None) for each in descend([catalog["AF"]]))
    for number, page in page_nodes(document):
        if associated := page["AF"]:
            yield from ((each, "", number) for each in descend([associated]))
        yield from ((each, "", number) for annotation in page["Annots"].elements() if (each := annotation["FS"]))
