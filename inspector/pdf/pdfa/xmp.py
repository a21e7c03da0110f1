"""The requirements on XMP metadata."""

import re
from contextlib import suppress
from datetime import UTC, datetime

from inspector.model.messages import Message
from inspector.pdf.metadata import iso_date
from inspector.pdf.pdfa.entries import Entry
from inspector.pdf.pdfa.review import Clauses, Review
from inspector.pdf.pdfa.xmp_schemas import EXTENSIONS, ExtensionReader, Schemas, predefined_schemas
from inspector.pdf.pdfa.xmp_values import SerialisationError, Value, read_packet

IDENTIFICATION: Clauses = ("6.7.11", "6.6.4")
PROPERTIES: Clauses = ("6.7.9", "6.6.2.3.1")
ID = "{http://www.aiim.org/pdfa/ns/id/}"
HEADER_ATTRIBUTE = re.compile(rb"<\?xpacket\b[^>]*?\s(bytes|encoding)\s*=")
INFO_IN_XMP = {
    "Title": "{http://purl.org/dc/elements/1.1/}title",
    "Author": "{http://purl.org/dc/elements/1.1/}creator",
    "Subject": "{http://purl.org/dc/elements/1.1/}description",
    "Keywords": "{http://ns.adobe.com/pdf/1.3/}Keywords",
    "Producer": "{http://ns.adobe.com/pdf/1.3/}Producer",
    "Creator": "{http://ns.adobe.com/xap/1.0/}CreatorTool",
    "CreationDate": "{http://ns.adobe.com/xap/1.0/}CreateDate",
    "ModDate": "{http://ns.adobe.com/xap/1.0/}ModifyDate",
}


def check_metadata(review: Review, streams: list[Entry]) -> None:
    """`streams` are those of every object that has metadata."""
    main, predefined = review.catalog["Metadata"], predefined_schemas(review.part)
    review.forbid(("6.7.2", ""), main, "Filter")
    extended = predefined.copy()
    if properties := _check_packet(review, main, extended):
        _check_identification(review, main, properties)
        _check_info(review, properties)
    for number, stream in {each.number: each for each in streams if each.is_stream}.items():
        if number != main.number:
            _check_packet(review, stream, (extended if review.part > 1 else predefined).copy())


def conforms_alone(review: Review, stream: Entry) -> bool:
    """Whether a packet does, with only the schemas that it declares itself. Give it a review of its own."""
    _check_packet(review, stream, predefined_schemas(review.part).copy())
    return not review.result.violations


def _check_packet(review: Review, stream: Entry, schemas: Schemas) -> dict[str, Value]:
    packet = stream.data()
    if attribute := HEADER_ATTRIBUTE.search(packet[:1024].replace(b"\0", b"")):
        message = Message.of("pdfa-xmp-header", "an XMP header has the attribute {name}", name=attribute[1].decode())
        review.fail(("6.7.5", "6.6.2.1"), stream, message)
    if b"\0" in packet[:8]:
        review.fail(("", "6.6.2.1"), stream, Message.of("pdfa-xmp-encoding", "an XMP packet is not in UTF-8"))
    try:
        properties = read_packet(packet)
    except SerialisationError as problem:
        message = Message.of("pdfa-xmp-malformed", "an XMP packet is malformed: {error}", error=str(problem))
        review.fail(("6.7.9", "6.6.2.1"), stream, message)
        return {}
    if extensions := properties.pop(EXTENSIONS, None):
        ExtensionReader(review, stream, schemas).read(extensions)
    for key, value in properties.items():
        name = f"{value.prefix}:{key.rpartition('}')[2]}"
        if (kind := schemas.properties.get(key)) is None:
            template = "the XMP property {name} is neither predefined nor declared"
            review.fail(PROPERTIES, stream, Message.of("pdfa-xmp-undefined", template, name=name))
        elif not schemas.fits(value, kind):
            template = "the XMP property {name} is not of its type, {kind}"
            review.fail(PROPERTIES, stream, Message.of("pdfa-xmp-type", template, name=name, kind=kind))
    return properties


def _check_identification(review: Review, stream: Entry, properties: dict[str, Value]) -> None:
    given = {key.removeprefix(ID): value for key, value in properties.items() if key.startswith(ID)}
    part, level = (given.get(key, Value()).text for key in ("part", "conformance"))
    levels = ("A", "B", "U") if review.part > 1 else ("A", "B")
    if (
        part.strip() != str(review.part)
        or level not in levels
        or any(each.prefix != "pdfaid" for each in given.values())
    ):
        message = Message.of("pdfa-identification", "the claim itself lacks a valid part, level or prefix")
        review.fail(IDENTIFICATION, stream, message)


def _check_info(review: Review, properties: dict[str, Value]) -> None:
    info = review.trailer["Info"]
    for key, name in INFO_IN_XMP.items():
        if not (written := (info[key].text or "").rstrip("\0")):
            continue
        value = properties.get(name, Value())
        texts = [item.text for item in value.items if item.language in (None, "x-default")]
        texts = texts or [item.text for item in value.items[:1] or [value]]
        if not (_is_same_time(iso_date(written), texts[0]) if key.endswith("Date") else texts == [written]):
            review.fail(("6.7.3", ""), info, Message.of("pdfa-info", "/{key} differs between Info and XMP", key=key))


def _is_same_time(one: str, other: str) -> bool:
    """A time with no zone is compared as it reads."""
    with suppress(ValueError):
        times = [datetime.fromisoformat(_whole_date(each)).replace(microsecond=0) for each in (one, other)]
        if not all(time.tzinfo for time in times):
            times = [time.replace(tzinfo=UTC) for time in times]
        return times[0] == times[1]
    return False


def _whole_date(date: str) -> str:
    return date + "0000-01-01"[len(date) :]
