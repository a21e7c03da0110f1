"""The Info dictionary and the XMP packet, under one set of names."""

import re
from contextlib import suppress
from xml.etree import ElementTree

import pymupdf

from inspector.model.facts import Metadata
from inspector.pdf.handle import handle_of
from inspector.pdf.open import MUPDF_ERRORS, OpenPdf

mupdf = pymupdf.mupdf

INFO_NAMES = {"CreationDate": "created", "ModDate": "modified"}
RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
XMP_NAMES = {
    "{http://purl.org/dc/elements/1.1/}title": "title",
    "{http://purl.org/dc/elements/1.1/}creator": "author",
    "{http://purl.org/dc/elements/1.1/}description": "subject",
    "{http://purl.org/dc/elements/1.1/}language": "language",
    "{http://purl.org/dc/elements/1.1/}publisher": "publisher",
    "{http://purl.org/dc/elements/1.1/}rights": "rights",
    "{http://ns.adobe.com/pdf/1.3/}Keywords": "keywords",
    "{http://ns.adobe.com/pdf/1.3/}Producer": "producer",
    "{http://ns.adobe.com/xap/1.0/}CreatorTool": "creator",
    "{http://ns.adobe.com/xap/1.0/}CreateDate": "created",
    "{http://ns.adobe.com/xap/1.0/}ModifyDate": "modified",
    "{http://ns.adobe.com/xap/1.0/mm/}DocumentID": "document_id",
    "{http://www.aiim.org/pdfa/ns/id/}part": "pdfa",
    "{http://www.aiim.org/pdfa/ns/id/}conformance": "pdfa_conformance",
    "{http://www.aiim.org/pdfua/ns/id/}part": "pdfua",
}
PDF_DATE = re.compile(r"(?:D:)?(\d{4})(\d\d)?(\d\d)?(\d\d)?(\d\d)?(\d\d)?(?:(Z)[0']*|([+-]\d\d)'?(\d\d)?'?)?")
PDFA_ID = re.compile(rb"""pdfaid:(part|conformance)\s*(?:>|=\s*["'])\s*(\w+)""")
LONGEST_VALUE = 2000


def read_metadata(pdf: OpenPdf) -> Metadata:
    trailer = mupdf.pdf_trailer(handle_of(pdf.document))
    metadata = Metadata()
    # Metadata that cannot be read is missing metadata, and no reason to give up on the pages.
    with suppress(*MUPDF_ERRORS):
        metadata.info = _read_info(mupdf.pdf_dict_gets(trailer, "Info"))
    with suppress(*MUPDF_ERRORS):
        if mupdf.pdf_is_stream(stream := mupdf.pdf_dict_getp(trailer, "Root/Metadata")):
            metadata.xmp = read_xmp(mupdf.fz_buffer_extract_copy(mupdf.pdf_load_stream(stream)))
    return metadata


def tidy(text: str) -> str:
    """One line of valid Unicode, from a string that a PDF holds."""
    valid = text[:LONGEST_VALUE].encode("utf-8", "replace").decode()
    return " ".join(valid.replace("\0", "").replace("\ufeff", "").split())


def iso_date(text: str) -> str:
    """A PDF date in ISO 8601. Anything else stays as it is."""
    if not (match := PDF_DATE.fullmatch(text)):
        return text
    year, month, day, hour, minute, second, utc, zone_hour, zone_minute = match.groups()
    date = f"{year}-{month or '01'}-{day or '01'}"
    zone = utc or (f"{zone_hour}:{zone_minute or '00'}" if zone_hour else "")
    return f"{date}T{hour}:{minute or '00'}:{second or '00'}{zone}" if hour else date


def read_xmp(packet: bytes) -> dict[str, str]:
    """Of a malformed packet, only the claim to PDF/A, which its being malformed makes false."""
    try:
        values = parse_xmp(packet)
    except (ElementTree.ParseError, LookupError, ValueError):
        values = {}
    if "pdfa" not in values and (found := dict(PDFA_ID.findall(packet.replace(b"\0", b"")))):
        values["pdfa"] = (found.get(b"part", b"?") + found.get(b"conformance", b"")).decode().lower()
    return values


def parse_xmp(packet: bytes) -> dict[str, str]:
    values = {}
    root = ElementTree.fromstring(packet.strip(b"\0 \t\r\n"))
    # Only the document's own descriptions: those nested deeper describe its ingredients.
    for description in (child for rdf in root.iter(f"{RDF}RDF") for child in rdf):
        for tag, text in [*description.items(), *((child.tag, _text_of(child)) for child in description)]:
            if tag in XMP_NAMES and (value := tidy(text)):
                values[XMP_NAMES[tag]] = value
    if (conformance := values.pop("pdfa_conformance", "")) and "pdfa" in values:
        values["pdfa"] += conformance.lower()
    return values


def _text_of(element: ElementTree.Element) -> str:
    items = [item for item in element.iter(f"{RDF}li") if item.text]
    if items and element.find(f"{RDF}Alt") is not None:
        items = [max(items, key=lambda item: item.get(LANGUAGE) == "x-default")]
    return "; ".join(item.text or "" for item in items) or element.text or ""


def _read_info(info: "pymupdf.mupdf.PdfObj") -> dict[str, str]:
    values = {}
    for index in range(mupdf.pdf_dict_len(info)):
        key = tidy(mupdf.pdf_to_name(mupdf.pdf_dict_get_key(info, index)))
        if value := tidy(mupdf.pdf_to_text_string(mupdf.pdf_dict_get_val(info, index))):
            values[INFO_NAMES.get(key, key.lower())] = iso_date(value) if key in INFO_NAMES else value
    return values
