"""Digests of what objects mean, whatever their numbers, so that two revisions can be compared."""

import hashlib
from collections.abc import Collection

from inspector.pdf.nodes import Node
from inspector.pdf.open import MUPDF_ERRORS

# They lead up or across the document, or tell how a stream is stored.
PASSED_OVER = frozenset(
    {"Parent", "P", "Popup", "Prev", "Last", "SE", "Count", "Length", "StructParent", "StructParents"}
)
DEEPEST = 64


class Fingerprints:
    """For one document: an object that many pages share is read once."""

    def __init__(self) -> None:
        self._known: dict[int, bytes] = {}

    def of(self, node: Node, without: Collection[str] = (), depth: int = 0) -> bytes:
        number = 0 if without else node.number
        if number in self._known:
            return self._known[number]
        if not node or depth > DEEPEST:
            return b""
        if number:
            self._known[number] = b"loop"
        digest = hashlib.sha256()
        try:
            for part in self._parts(node, without, depth + 1):
                digest.update(part)
        except MUPDF_ERRORS:
            digest.update(b"damaged")
        if number:
            self._known[number] = digest.digest()
        return digest.digest()

    def _parts(self, node: Node, without: Collection[str], depth: int) -> list[bytes]:
        if elements := node.elements():
            return [self.of(element, (), depth) for element in elements]
        if not node.is_dictionary:
            return [node.source().encode()]
        if node["Type"].name == "Page":  # a link's target
            return [b"page %d" % node.number]
        entries = {key: value for key, value in node.entries() if key not in PASSED_OVER and key not in without}
        parts = [key.encode() + self.of(entries[key], (), depth) for key in sorted(entries)]
        return [*parts, node.stored_bytes()] if node.is_stream else parts
