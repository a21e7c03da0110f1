"""Decodes a stream strictly. MuPDF passes over a wrong checksum or a missing end, and returns what it has."""

import re
import zlib
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from inspector.model.messages import Message
from inspector.pdf.damage.faults import BAD_CHECKSUM, CUT_SHORT, UNDECODABLE, StreamError
from inspector.pdf.nodes import Node, mupdf
from inspector.pdf.open import MUPDF_ERRORS, take_warnings

ABBREVIATIONS = {
    "Fl": "FlateDecode", "A85": "ASCII85Decode", "AHx": "ASCIIHexDecode", "DCT": "DCTDecode", "CCF": "CCITTFaxDecode",
}  # fmt: skip
ARMOUR = {"ASCII85Decode": mupdf.fz_open_a85d, "ASCIIHexDecode": mupdf.fz_open_ahxd}
CHUNK_BYTES = 1 << 18
# A writer that flushes and never finishes ends with an empty block, and has lost nothing.
FLUSHED = b"\0\0\xff\xff"
# Written by programs that compute no checksum.
NO_CHECKSUM = (b"\0\0\0\0", b"\0\0\0\1")
# More bytes than this after the checksum mean that the data ended early by accident.
MOST_TRAILING_BYTES = 4
READ_FAILED = re.compile("error|premature|corrupt", re.IGNORECASE)


class Encoded(NamedTuple):
    data: bytes
    filters: list[str]  # those still to undo


def without_armour(stream: Node) -> Encoded:
    """The stream's bytes, decrypted and with ASCII encodings undone."""
    named = stream["Filter"]
    filters = [ABBREVIATIONS.get(name, name) for each in named.elements() or [named] if (name := each.name)]
    filters = [name for name in filters if name != "Crypt"]
    try:
        data = stream.stored_bytes()
        while filters and filters[0] in ARMOUR:
            decoder = ARMOUR[filters.pop(0)](mupdf.fz_open_buffer(mupdf.fz_new_buffer_from_copied_data(data)))
            data = bytes(mupdf.fz_buffer_extract_copy(mupdf.fz_read_all(decoder, len(data))))
    except MUPDF_ERRORS:
        raise StreamError(UNDECODABLE) from None
    return Encoded(data, filters)


def decode(stream: Node, encoded: Encoded, most: int) -> Iterator[bytes]:
    """The decoded bytes, until there are `most`. A Flate stream's predictor is not undone."""
    if not encoded.filters or not encoded.data.strip():
        return iter([encoded.data])
    return inflate(encoded.data, most) if encoded.filters == ["FlateDecode"] else decode_with_mupdf(stream, most)


def stream_fault(stream: Node, most: int) -> Message | None:
    try:
        deque(decode(stream, without_armour(stream), most), maxlen=0)
    except StreamError as problem:
        return problem.fault
    return None


def inflate(data: bytes, most: int) -> Iterator[bytes]:
    is_flushed = data[-8:].rstrip(b"\r\n").endswith(FLUSHED)
    data = data.rstrip(b"\r\n") if is_flushed else data
    inflater, checksum, size = zlib.decompressobj(-zlib.MAX_WBITS), 1, 0
    for start in range(2, len(data), CHUNK_BYTES):
        pending = data[start : start + CHUNK_BYTES]
        while not inflater.eof:
            try:
                chunk = inflater.decompress(pending, CHUNK_BYTES)
            except zlib.error:
                raise StreamError(UNDECODABLE) from None
            pending, checksum, size = inflater.unconsumed_tail, zlib.adler32(chunk, checksum), size + len(chunk)
            yield chunk
            if size >= most:
                return
            if not pending and len(chunk) < CHUNK_BYTES:
                break
        if inflater.eof:
            _compare_checksum(checksum, inflater.unused_data + data[start + CHUNK_BYTES :])
            return
    if not is_flushed:
        raise StreamError(CUT_SHORT)


def decode_with_mupdf(stream: Node, most: int) -> Iterator[bytes]:
    size = 0
    take_warnings()
    try:
        for chunk in stream.chunks():
            yield chunk
            if (size := size + len(chunk)) >= most:
                return
    except MUPDF_ERRORS:
        raise StreamError(UNDECODABLE) from None
    if any(map(READ_FAILED.search, take_warnings())):
        raise StreamError(UNDECODABLE)


def _compare_checksum(checksum: int, rest: bytes) -> None:
    is_absent = len(rest) < 4 or (rest[:4] in NO_CHECKSUM and len(rest) <= 4 + MOST_TRAILING_BYTES)
    if not is_absent and rest[:4] not in (checksum.to_bytes(4, "big"), checksum.to_bytes(4, "little")):
        raise StreamError(BAD_CHECKSUM)
