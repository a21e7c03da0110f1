"""Single objects for the browser."""

from collections.abc import Iterator

from inspector.model.dossier import PdfObject, Reference
from inspector.model.errors import InspectorError
from inspector.model.messages import Message
from inspector.pdf.nodes import Node, object_node, trailer_of
from inspector.pdf.open import MUPDF_ERRORS, OpenPdf

MOST_STREAM_BYTES = 256 << 10


def read_object(pdf: OpenPdf, number: int) -> PdfObject:
    """Read one object, with its references and the start of its stream. Number 0 is the trailer."""
    if not 0 <= number < (count := pdf.document.xref_length()):
        raise InspectorError(
            Message.of(
                "no-such-object", "there is no object {number}: the last is {last}", number=number, last=count - 1
            )
        )
    node = object_node(pdf.document, number) if number else trailer_of(pdf.document)
    found = PdfObject(number, "", [])
    try:
        found.source, found.references = node.source(is_tight=False), list(_references(node, ""))
        if node.is_stream:
            found.stream = b""
            for chunk in node.chunks():
                if len(found.stream) >= MOST_STREAM_BYTES:
                    found.is_cut = True
                    break
                found.stream += chunk
    except MUPDF_ERRORS:
        found.problem_wording = Message.of("object-damaged", "it is damaged, and cannot be read to its end")
        found.problem = str(found.problem_wording)
    return found


def _references(node: Node, path: str) -> Iterator[Reference]:
    children = [(f"{path}/{key}", child) for key, child in node.entries()]
    children += [(f"{path}[{index}]", child) for index, child in enumerate(node.elements())]
    for place, child in children:
        if child.number:
            yield Reference(place, child.number)
        else:
            yield from _references(child, place)
