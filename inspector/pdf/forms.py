"""Form fields and annotations."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from inspector.pdf.nodes import Node, descend, page_node, trailer_of
from inspector.pdf.open import MUPDF_ERRORS


def fields_of(document: Any) -> list[Node]:
    return list(descend([trailer_of(document)["Root/AcroForm/Fields"]], "Kids"))


def field_name(field: Node) -> str:
    parts = [part for ancestor in descend([field], "Parent") if (part := ancestor["T"].text)]
    return ".".join(reversed(parts)) or "(unnamed)"


def is_signature_field(field: Node) -> bool:
    with suppress(*MUPDF_ERRORS):  # its parents may loop
        return field.inherited("FT").name == "Sig"
    return False


def page_nodes(document: Any) -> Iterator[tuple[int, Node]]:
    """Every page that the page tree leads to, with its number."""
    for number in range(1, document.page_count + 1):
        try:
            page = page_node(document, number)
        except MUPDF_ERRORS:
            continue
        yield number, page
