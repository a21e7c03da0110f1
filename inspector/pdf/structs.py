"""Reads MuPDF's glyphs and characters straight from its memory, since its bindings make an object for each field.

The layouts are those of the PyMuPDF versions that `pyproject.toml` allows.
"""

import ctypes
from collections.abc import Iterator
from struct import Struct
from typing import Any

from inspector.model.geometry import Box
from inspector.model.page import UNMAPPED

# fz_text_item: x, y, advance, glyph number, Unicode, CID. A further letter of a ligature has the number -1.
ITEM = Struct("3f3i")
FIELDS, NUMBER, UNICODE, CID = 6, 3, 4, 5
# fz_stext_char, of which we take its Unicode, the four corners of its box, and the next one's address.
CHARACTER = Struct("i16x8f4xPP")


class TextSpan(ctypes.Structure):
    """fz_text_span: glyphs of one font, drawn at one size."""

    _fields_ = (
        ("font", ctypes.c_void_p),
        ("matrix", ctypes.c_float * 6),
        ("is_vertical", ctypes.c_uint, 1),
        ("length", ctypes.c_int),
        ("capacity", ctypes.c_int),
        ("items", ctypes.c_void_p),
        ("next", ctypes.c_void_p),
    )


class _Text(ctypes.Structure):
    """fz_text."""

    _fields_ = (("references", ctypes.c_int), ("head", ctypes.c_void_p))


def text_spans(text: Any) -> Iterator[tuple[TextSpan, bytes]]:
    """Each span of the text that a device is handed, with a copy of its items."""
    address = _Text.from_address(int(text.this)).head
    while address:
        span = TextSpan.from_address(address)
        yield span, ctypes.string_at(span.items, length * ITEM.size) if (length := span.length) else b""
        address = span.next


def drawn_text(text: Any) -> str:
    """What the glyphs that a device is handed claim to say."""
    codes = [code for _, items in text_spans(text) for code in memoryview(items).cast("i")[UNICODE::FIELDS]]
    return "".join([character_of(code) for code in codes if code >= 0])


def characters(raw_line: Any) -> Iterator[tuple[str, Box]]:
    """Those of a line of structured text."""
    address = int(first.this) if (first := raw_line.first_char) else 0
    while address:
        code, x0, y0, x1, y1, x2, y2, x3, y3, _, address = CHARACTER.unpack(ctypes.string_at(address, CHARACTER.size))
        if x0 == x2 <= x1 == x3 and y0 == y1 <= y2 == y3:
            yield character_of(code), (x0, y0, x3, y3)
        else:
            across, down = (x0, x1, x2, x3), (y0, y1, y2, y3)
            yield character_of(code), (min(across), min(down), max(across), max(down))


def character_of(code: int) -> str:
    return chr(code) if 0 <= code < 0xD800 or 0xDFFF < code < 0x110000 else UNMAPPED
