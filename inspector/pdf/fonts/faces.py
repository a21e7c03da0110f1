"""Draws single glyphs, from a document's fonts or from those that MuPDF bundles."""

from ctypes import string_at
from functools import cache, lru_cache
from typing import Any, NamedTuple

import pymupdf

from inspector.pdf.nodes import bindings
from inspector.pdf.open import MUPDF_ERRORS

mupdf = pymupdf.mupdf

EM = 48  # pixels; enough for the densest ideograph, and the height that the recogniser reads
REACH = 3  # ems from its origin, beyond which a glyph is cut off
SMOOTHING_BITS = 8
BUNDLE_VERSION: str = pymupdf.mupdf_version
UNSCALED = mupdf.ll_fz_make_matrix(1, 0, 0, 1, 0, 0)
NOTO = "noto"  # whichever of the bundled Noto fonts has a character


class Bitmap(NamedTuple):
    """A glyph's ink, 255 where solid. `left` and `top` are measured from its origin, rightward and downward."""

    samples: bytes
    width: int
    height: int
    left: int
    top: int


BLANK = Bitmap(b"", 0, 0, 0, 0)


class Face:
    """The glyphs of one font program, by number."""

    def __init__(self, font: Any) -> None:
        self._font, self._raw = font, font.m_internal
        self.scale = 1.0  # from its units to ems; negative when it is drawn upside down
        self.rise = 0.0  # ems that put it on the baseline

    def draw(self, glyph: int, em: int = EM) -> Bitmap:
        try:
            pixmap = bindings.ll_fz_render_glyph_pixmap(self._raw, glyph, *_view(em, self.scale), SMOOTHING_BITS)
        except MUPDF_ERRORS:
            return BLANK
        if not pixmap:
            return BLANK
        width, height, left = pixmap.w, pixmap.h, pixmap.x
        top = pixmap.y - round(em * self.rise)  # MuPDF ignores whole pixels of a shift in the matrix
        samples = string_at(int(pixmap.samples), width * height) if width * height else b""
        bindings.ll_fz_drop_pixmap(pixmap)
        return Bitmap(samples, width, height, left, top) if samples else BLANK

    def advance(self, glyph: int) -> float:
        """In its own units."""
        return float(bindings.ll_fz_advance_glyph(self._raw, glyph, 0))

    def extent(self, glyph: int) -> tuple[float, float]:
        """Bottom and top, in its own units."""
        box = bindings.ll_fz_bound_glyph(self._raw, glyph, UNSCALED)
        return box.y0, box.y1

    def glyph_for(self, character: str) -> int:
        """By the program's own cmap; 0 when it has none."""
        return int(bindings.ll_fz_encode_character(self._raw, ord(character)))

    def name(self, glyph: int) -> str:
        """Its number, as text, in a program without names."""
        return str(mupdf.fz_get_glyph_name2(self._font, glyph))

    def text_by_name(self, glyph: int) -> str:
        """What the glyph's name means: "f_i" is "fi", and a name such as "g17" means nothing."""
        parts = self.name(glyph).partition(".")[0].split("_")
        codes = [
            mupdf.fz_unicode_from_glyph_name(part)
            if part.startswith("uni")
            else mupdf.fz_unicode_from_glyph_name_strict(part)
            for part in parts
            if part.isascii()
        ]
        return "".join(map(chr, codes)) if all(codes) else ""


@lru_cache(maxsize=64)
def _view(em: int, scale: float) -> tuple[Any, Any]:
    """The matrix and the window for drawing."""
    matrix = mupdf.ll_fz_make_matrix(em * abs(scale), 0, 0, -em * scale, 0, 0)
    return matrix, mupdf.ll_fz_make_irect(-REACH * em, -REACH * em, REACH * em, REACH * em)


def find_bundled_glyph(character: str, name: str) -> tuple[Face, int]:
    """`name` is PyMuPDF's short one, such as "tiro" or "cjk". The glyph is 0 when that face lacks the character."""
    if name != NOTO:
        face = Face(_bundled_font(name))
        return face, face.glyph_for(character)
    glyph, font = mupdf.fz_encode_character_with_fallback(_bundled_font("zadb"), ord(character), 0, 0)
    return Face(font), glyph


@cache
def _bundled_font(name: str) -> Any:
    return pymupdf.Font(name).this


def to_png(bitmap: Bitmap, margin: int) -> bytes:
    """Black on white."""
    paper = b"\xff" * margin
    ink = bitmap.samples.translate(bytes(range(255, -1, -1)))
    rows = [paper + ink[row * bitmap.width : (row + 1) * bitmap.width] + paper for row in range(bitmap.height)]
    width, border = bitmap.width + 2 * margin, paper * (bitmap.width + 2 * margin)
    samples = border + b"".join(rows) + border
    return bytes(pymupdf.Pixmap(pymupdf.csGRAY, width, len(samples) // width, samples, False).tobytes("png"))
