"""What the caller wants of one extraction."""

from enum import StrEnum

from msgspec import Struct

from inspector.model.fonts import GlyphCorrections
from inspector.model.ocr import OcrSettings


class Method(StrEnum):
    AUTO = "auto"
    TEXT = "text"
    REPAIR = "repair"
    OCR = "ocr"
    PDFMINER = "pdfminer"


class PageMethod(Struct, frozen=True):
    """A way to read a page."""

    method: Method = Method.AUTO
    ocr: OcrSettings | None = None  # in place of the settings' engine and language


class ExtractOptions(Struct, frozen=True):
    pages: tuple[range, ...] | None = None  # None for all
    method: Method = Method.AUTO
    readings: dict[int, PageMethod] = {}  # for single pages, in place of `method`
    glyphs: GlyphCorrections = {}
    ocr: bool = True
    clean: bool = True
    figures: bool = True  # make their image files; without them a figure is still a block
