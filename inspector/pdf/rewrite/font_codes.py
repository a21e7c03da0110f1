"""Parts a shown string into its codes, each with the text and the advance that MuPDF gives it."""

import ctypes
from collections.abc import Iterator
from typing import Any, NamedTuple

from inspector.model.page import UNMAPPED
from inspector.pdf.nodes import Node, mupdf, pdf_of
from inspector.pdf.structs import character_of

# Of a thousand units.
EM = 1000


class Code(NamedTuple):
    spelling: bytes
    text: str  # unknown for a ligature
    advance: float  # in ems; negative in vertical writing


class FontCodes:
    def __init__(self, document: Any, font: Node) -> None:
        self._document = document  # a Type 3 font needs it open
        self._loaded = mupdf.ll_pdf_load_font(pdf_of(document), mupdf.pdf_resource_stack(), font.raw)
        self._known: dict[bytes, Code] = {}
        self.is_vertical = bool(self._loaded.wmode)

    def __del__(self) -> None:
        if hasattr(self, "_loaded"):
            mupdf.ll_pdf_drop_font(self._loaded)

    def split(self, string: bytes) -> Iterator[Code]:
        view, at = memoryview(bytearray(string) + b"\0"), 0
        end = mupdf.python_mutable_buffer_data(view[len(string) :])
        while at < len(string):
            length, value = mupdf.ll_pdf_decode_cmap(
                self._loaded.encoding, mupdf.python_mutable_buffer_data(view[at:]), end
            )
            spelling = string[at : (at := at + max(length, 1))]
            if spelling not in self._known:
                self._known[spelling] = self._code(spelling, value)
            yield self._known[spelling]

    def _code(self, spelling: bytes, value: int) -> Code:
        font = self._loaded
        if (cid := mupdf.ll_pdf_lookup_cmap(font.encoding, value)) < 0:
            return Code(spelling, "", 0)
        meaning = mupdf.ll_pdf_lookup_cmap(font.to_unicode, cid) if font.to_unicode else -1
        if meaning <= 0 and cid < font.cid_to_ucs_len:
            meaning = (ctypes.c_ushort * font.cid_to_ucs_len).from_address(int(font.cid_to_ucs))[cid]
        metrics = (mupdf.ll_pdf_lookup_vmtx if self.is_vertical else mupdf.ll_pdf_lookup_hmtx)(font, cid)
        return Code(spelling, character_of(meaning) if meaning > 0 else UNMAPPED, metrics.w / EM)
