"""A forgiving view of MuPDF's objects: what is missing, or of the wrong type, reads as empty."""

from collections.abc import Iterable, Iterator
from typing import Any

import pymupdf

from inspector.pdf.handle import handle_of
from inspector.pdf.metadata import tidy
from inspector.pdf.open import MUPDF_ERRORS

mupdf = pymupdf.mupdf

# The bindings themselves: these are called for every page, and their wrappers only add a call.
bindings = mupdf._mupdf

CHUNK_BYTES = 1 << 16


class Node:
    """A borrowed pointer, at a fifth of the cost of MuPDF's own wrapper. It is valid while its document is open."""

    __slots__ = ("_kept", "raw")

    def __init__(self, raw: Any, kept: object = None) -> None:
        self.raw = raw
        self._kept = kept  # the wrapper that owns a pointer which the document does not

    def __bool__(self) -> bool:
        return self.raw is not None

    def __getitem__(self, path: str) -> "Node":
        """`path` is one key, or several between slashes."""
        return self if self.raw is None else Node(bindings.ll_pdf_dict_getp(self.raw, path))

    def inherited(self, key: str) -> "Node":
        return Node(bindings.ll_pdf_dict_gets_inheritable(self.raw, key))

    @property
    def number(self) -> int:
        """0 for an object that stands inside another."""
        return int(bindings.ll_pdf_to_num(self.raw))

    @property
    def address(self) -> int:
        """Tells apart objects that have no number."""
        return int(self.raw) if self.raw else 0

    @property
    def holder(self) -> int:
        """The number of this object, or of the one that it stands in."""
        return self.number or int(mupdf.ll_pdf_obj_parent_num(self.raw))

    @property
    def name(self) -> str:
        return "" if self.raw is None else str(bindings.ll_pdf_to_name(self.raw))

    @property
    def text(self) -> str:
        """A string or a text stream, shortened to one line."""
        return tidy(mupdf.ll_pdf_load_stream_or_string_as_utf8(self.raw)) if self else ""

    @property
    def real(self) -> float:
        return float(mupdf.ll_pdf_to_real(self.raw))

    @property
    def integer(self) -> int:
        return int(bindings.ll_pdf_to_int64(self.raw))

    @property
    def is_dictionary(self) -> bool:
        return bool(bindings.ll_pdf_is_dict(self.raw))

    @property
    def is_stream(self) -> bool:
        return bool(mupdf.ll_pdf_is_stream(self.raw))

    @property
    def is_missing(self) -> bool:
        """Whether it refers to an object that the file does not hold."""
        return bool(self.number and bindings.ll_pdf_is_null(self.raw))

    @property
    def is_true(self) -> bool:
        return bool(bindings.ll_pdf_to_bool(self.raw))

    def elements(self) -> list["Node"]:
        raw = self.raw
        count = 0 if raw is None else bindings.ll_pdf_array_len(raw)
        return [Node(bindings.ll_pdf_array_get(raw, index)) for index in range(count)]

    def values(self) -> list["Node"]:
        raw = self.raw
        count = 0 if raw is None else bindings.ll_pdf_dict_len(raw)
        return [Node(bindings.ll_pdf_dict_get_val(raw, index)) for index in range(count)]

    def entries(self) -> list[tuple[str, "Node"]]:
        raw = self.raw
        return [
            (tidy(Node(mupdf.ll_pdf_dict_get_key(raw, index)).name), Node(bindings.ll_pdf_dict_get_val(raw, index)))
            for index in range(bindings.ll_pdf_dict_len(raw))
        ]

    def owned(self) -> Any:
        """As the `PdfObj` that MuPDF's other functions take."""
        return mupdf.PdfObj(mupdf.ll_pdf_keep_obj(self.raw))

    def source(self, is_tight: bool = True) -> str:
        """In PDF syntax, with the references inside it left as they are."""
        resolved = mupdf.pdf_resolve_indirect(self.owned())
        printed = pymupdf.JM_object_to_buffer(resolved, int(is_tight), 1)
        return str(mupdf.fz_buffer_extract_copy(printed).decode("latin-1"))

    def stored_bytes(self) -> bytes:
        return bytes(mupdf.fz_buffer_extract_copy(mupdf.pdf_load_raw_stream(self.owned())))

    def chunks(self) -> Iterator[bytes]:
        """The decoded stream, a little at a time, so that the caller can stop at a limit."""
        stream = mupdf.pdf_open_stream(self.owned())
        chunk = bytearray(CHUNK_BYTES)
        while count := mupdf.fz_read(stream, mupdf.python_mutable_buffer_data(chunk), CHUNK_BYTES):
            yield bytes(chunk[:count])


def pdf_of(document: Any) -> Any:
    """MuPDF's own pointer to a PyMuPDF document."""
    return mupdf.ll_pdf_specifics(document.this.m_internal)


def trailer_of(document: Any) -> Node:
    return Node(mupdf.ll_pdf_trailer(pdf_of(document)))


def page_node(document: Any, number: int) -> Node:
    return Node(mupdf.ll_pdf_lookup_page_obj(pdf_of(document), number - 1))


def object_node(document: Any, number: int) -> Node:
    reference = mupdf.pdf_new_indirect(handle_of(document), number, 0)
    return Node(reference.m_internal, reference)


def all_objects(document: Any) -> Iterator[Node]:
    return (object_node(document, number) for number in range(1, document.xref_length()))


def xref_entries(document: Any) -> Iterator[tuple[int, Any]]:
    """Each object's number and MuPDF's entry for it, which has a `type` and an offset, `ofs`."""
    pdf = pdf_of(document)
    for number in range(1, document.xref_length()):
        try:
            if entry := bindings.ll_pdf_get_xref_entry_no_change(pdf, number):
                yield number, entry
        except MUPDF_ERRORS:
            continue


def descend(roots: Iterable[Node], *keys: str) -> Iterator[Node]:
    """The dictionaries of a tree, in order, whose children stand under `keys`. A loop is followed once."""
    seen: set[int] = set()
    waiting = list(roots)[::-1]
    while waiting:
        node = waiting.pop()
        if number := node.number:
            if number in seen:
                continue
            seen.add(number)
        if node.is_dictionary:
            yield node
            waiting += [child for key in reversed(keys) if (child := node[key])]
        else:
            waiting += node.elements()[::-1]


def named_entries(tree: Node) -> Iterator[tuple[str, Node]]:
    """The pairs of a name tree."""
    for branch in descend([tree], "Kids"):
        pairs = branch["Names"].elements()
        yield from ((name.text, value) for name, value in zip(pairs[::2], pairs[1::2], strict=False))
