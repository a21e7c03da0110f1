"""Checks the streams that no page draws: those of objects, the metadata and the attachments."""

from collections.abc import Iterator
from contextlib import suppress

from inspector.model.damage import Damage, DamagedPart
from inspector.pdf.damage.finder import DamageFinder
from inspector.pdf.nodes import Node, object_node, trailer_of, xref_entries
from inspector.pdf.open import MUPDF_ERRORS, OpenPdf
from inspector.pdf.structure.attachments import embedded_files


def damage_off_the_pages(pdf: OpenPdf) -> list[Damage]:
    finder, found = DamageFinder(pdf), []
    with suppress(*MUPDF_ERRORS):  # the search for attachments reports that itself
        for part, stream, name in _streams(pdf):
            if stream.is_stream and (fault := finder.fault_of(stream)):
                found.append(Damage(part, stream.number, fault, name=name))
    return found


def _streams(pdf: OpenPdf) -> Iterator[tuple[DamagedPart, Node, str]]:
    for number in sorted({entry.ofs for _, entry in xref_entries(pdf.document) if entry.type == "o"}):
        yield DamagedPart.OBJECTS, object_node(pdf.document, number), ""
    yield DamagedPart.METADATA, trailer_of(pdf.document)["Root/Metadata"], ""
    yield from ((DamagedPart.ATTACHMENT, stream, file.name) for file, stream in embedded_files(pdf.document))
