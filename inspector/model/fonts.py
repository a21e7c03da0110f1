"""What is known about fonts, and what font repair makes of them."""

from enum import StrEnum

from msgspec import Struct


class FontHealth(StrEnum):
    SOUND = "sound"
    UNMAPPED = "unmapped"  # words are lost because its codes have no meaning
    FALSE_MAP = "false map"  # its codes have the wrong meaning


class FontUsage(Struct):
    """What one font draws on some pages."""

    characters: int = 0
    unmapped: int = 0
    pages: list[int] = []
    sample: str = ""


class FontFacts(Struct):
    name: str  # as `Span.font` has it
    type: str = ""
    encoding: str = ""
    is_embedded: bool = False
    is_subset: bool = False
    is_standard: bool = False  # one of the 14 that every reader has
    has_to_unicode: bool = False
    characters: int = 0  # drawn
    coverage: float = 1.0  # share of those that have a meaning
    pages: list[int] = []
    sample: str = ""
    health: FontHealth = FontHealth.SOUND
    level: int = 1  # the level of testing that decided `health`


class DoubtfulGlyph(Struct):
    font: str
    code: int
    reading: str
    alternatives: list[str] = []
    count: int = 0
    page: int = 1


GlyphCorrections = dict[str, dict[int, str]]  # font, code, text


class FontRepair(Struct):
    """The outcome of identifying a book's glyphs."""

    doubtful: list[DoubtfulGlyph] = []
    beyond_repair: list[str] = []  # fonts whose pages need OCR
