"""Reads MuPDF's glyphs and characters straight from its memory, since its bindings make an object for each field.

The layouts are those of the PyMuPDF versions that `pyproject.toml` allows.
"""

import ctypes
import sys
from collections.abc import Iterator
from struct import Struct
from typing import Any

import msgspec

from inspector.model.geometry import Box
from inspector.model.page import UNMAPPED

# fz_text_item: x, y, advance, glyph number, Unicode, CID. A further letter of a ligature has the number -1.
ITEM = Struct("3f3i")
FIELDS, NUMBER, UNICODE, CID = 6, 3, 4, 5
# fz_stext_char, of which we take its Unicode, its origin, the four corners of its box, and the next one's address.
CHARACTER = Struct("i8x10f4xPP")
# fz_text: its first span.
TEXT = Struct("4xP")
# fz_text_span, of which we take its font, one em along its baseline, its flags, its items and the next one's address.
SPAN = Struct("P2f16xIi4xPP")
IS_VERTICAL = 1
# fz_font: its name.
FONT = Struct("4x32s")
# Indexed by address. Slicing it takes a third of the time of `ctypes.string_at`.
MEMORY = memoryview((ctypes.c_char * sys.maxsize).from_address(0)).toreadonly()

PlacedCharacter = tuple[str, Box, float, float]  # with its origin


class TextSpan(msgspec.Struct, gc=False):
    """Glyphs of one font, drawn at one size."""

    font: int  # the address of MuPDF's font
    items: bytes
    em: tuple[float, float]  # one em along the baseline, before the text's matrix
    is_vertical: int


def text_spans(text: Any) -> list[TextSpan]:
    """Copies of the spans of the text that a device is handed."""
    spans, (address,) = [], TEXT.unpack_from(MEMORY, int(text.this))
    while address:
        font, across, down, flags, length, items, address = SPAN.unpack_from(MEMORY, address)
        spans.append(
            TextSpan(font, MEMORY[items : items + length * ITEM.size].tobytes(), (across, down), flags & IS_VERTICAL)
        )
    return spans


def drawn_text(text: Any) -> str:
    """What the glyphs that a device is handed claim to say."""
    codes = [code for span in text_spans(text) for code in memoryview(span.items).cast("i")[UNICODE::FIELDS]]
    return "".join([character_of(code) for code in codes if code >= 0])


def font_name(address: int) -> bytes:
    return bytes(FONT.unpack_from(MEMORY, address)[0].partition(b"\0")[0])


def characters(raw_line: Any) -> list[tuple[str, Box]]:
    """Those of a line of structured text."""
    return [(text, box) for text, box, _, _ in placed_characters(raw_line)]


def placed_characters(raw_line: Any) -> Iterator[PlacedCharacter]:
    address = int(first.this) if (first := raw_line.first_char) else 0
    while address:
        code, x, y, x0, y0, x1, y1, x2, y2, x3, y3, _, address = CHARACTER.unpack_from(MEMORY, address)
        if x0 == x2 <= x1 == x3 and y0 == y1 <= y2 == y3:
            yield character_of(code), (x0, y0, x3, y3), x, y
        else:
            across, down = (x0, x1, x2, x3), (y0, y1, y2, y3)
            yield character_of(code), (min(across), min(down), max(across), max(down)), x, y


def character_of(code: int) -> str:
    return chr(code) if 0 <= code < 0xD800 or 0xDFFF < code < 0x110000 else UNMAPPED
