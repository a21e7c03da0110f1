"""Originals and their events as a PREMIS 3 document."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from inspector.archive.events import Accession, Event, EventKind
from inspector.archive.manifest import Manifest
from inspector.formats.writers.terminal import printable

ROOT_ATTRIBUTES = {
    "xmlns": "http://www.loc.gov/premis/v3",
    "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
    "version": "3.0",
}
PROGRAM = "archive-inspector"
# The terms of the Library of Congress for the types of event.
EVENT_TYPES = {
    EventKind.TAKEN_IN: "ingestion",
    EventKind.FOUND: "transfer",
    EventKind.CHECKED: "validation",
    EventKind.REBUILT: "creation",
    EventKind.MENDED: "normalization",
    EventKind.RESTORED: "recovery",
    EventKind.EDITED: "metadata modification",
    EventKind.REVIEWED: "appraisal",
    EventKind.RENAMED: "filename change",
    EventKind.REPLACED: "modification",
    EventKind.VERIFIED: "fixity check",
    EventKind.EXPORTED: "dissemination",
    EventKind.REMOVED: "deletion",
}


def premis_file(manifests: Iterable[Manifest], events: list[Event]) -> bytes:
    root = Element("premis", ROOT_ATTRIBUTES)
    for manifest in manifests:
        _identifier(SubElement(root, "object", {"xsi:type": "intellectualEntity"}), "object", "local", manifest.doc_id)
        for edition in manifest.editions:
            _original(root, manifest.doc_id, edition.sha256, edition.size, edition.format, edition.accessions)
        for former in manifest.replaced:
            _original(root, manifest.doc_id, former.sha256, former.size, "", former.accessions)
    for event in events:
        _event(root, event)
    for version in sorted({event.version for event in events}):
        _identifier(agent := SubElement(root, "agent"), "agent", "local", _agent_id(version))
        _add(agent, agentName=PROGRAM, agentType="software", agentVersion=version)
    indent(root)
    return bytes(tostring(root, "utf-8", xml_declaration=True)) + b"\n"


def _original(root: Element, doc_id: str, sha256: str, size: int, format: str, accessions: list[Accession]) -> None:
    file = SubElement(root, "object", {"xsi:type": "file"})
    _identifier(file, "object", "SHA-256", sha256)
    for accession in accessions:
        value = (
            f"{accession.path} (modified {accession.modified or 'at an unknown time'}, taken in {accession.taken_in})"
        )
        properties = SubElement(file, "significantProperties")
        _add(properties, significantPropertiesType="accession", significantPropertiesValue=value)
    characteristics = SubElement(file, "objectCharacteristics")
    _add(SubElement(characteristics, "fixity"), messageDigestAlgorithm="SHA-256", messageDigest=sha256)
    _add(characteristics, size=str(size))
    _add(SubElement(SubElement(characteristics, "format"), "formatDesignation"), formatName=format or "unknown")
    _add(file, originalName=accessions[0].path if accessions else "")
    _add(
        relationship := SubElement(file, "relationship"),
        relationshipType="structural",
        relationshipSubType="represents",
    )
    _identifier(relationship, "relatedObject", "local", doc_id)


def _event(root: Element, event: Event) -> None:
    _identifier(element := SubElement(root, "event"), "event", "UUID", event.id)
    _add(element, eventType=EVENT_TYPES[event.kind], eventDateTime=event.at)
    details = {"edition": event.edition, "former": event.former} | event.details
    detail = "; ".join([event.kind, *(f"{name}: {value}" for name, value in details.items() if value)])
    _add(SubElement(element, "eventDetailInformation"), eventDetail=detail)
    _add(SubElement(element, "eventOutcomeInformation"), eventOutcome=event.outcome)
    _identifier(element, "linkingAgent", "local", _agent_id(event.version))
    for doc_id in event.doc_ids:
        _identifier(element, "linkingObject", "local", doc_id)
    if event.sha256:
        _identifier(element, "linkingObject", "SHA-256", event.sha256)


def _agent_id(version: str) -> str:
    return f"{PROGRAM} {version}".strip()


def _identifier(parent: Element, of: str, kind: str, value: str) -> None:
    _add(SubElement(parent, f"{of}Identifier"), **{f"{of}IdentifierType": kind, f"{of}IdentifierValue": value})


def _add(parent: Element, **children: str) -> None:
    """XML cannot hold control characters, so they are written as escapes."""
    for tag, text in children.items():
        if text:
            SubElement(parent, tag).text = printable(text).translate({0xFFFE: None, 0xFFFF: None})
