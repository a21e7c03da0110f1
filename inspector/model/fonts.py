"""What is known about fonts, and what font repair makes of them."""

from enum import StrEnum

from msgspec import Struct


class FontHealth(StrEnum):
    SOUND = "sound"
    UNMAPPED = "unmapped"  # words are lost because its codes have no meaning
    FALSE_MAP = "false map"  # its codes have the wrong meaning


class FontUsage(Struct):
    """What the fonts of one name draw on some pages."""

    characters: int = 0
    pages: list[int] = []
    is_visible: bool = False
    samples: list[str] = []  # one for each page
    unmapped: dict[int, int] = {}  # page to the number of characters without a meaning
    odd_pages: list[int] = []  # where it sets the body, and the body does not read as language


class FontFacts(Struct):
    """All the fonts of one name. A file often holds several, such as a subset for each page."""

    name: str  # as `Span.font` has it: cut short, and with its bytes read as Latin-1
    title: str = ""  # the whole name, as people write it
    type: str = ""
    encoding: str = ""
    is_embedded: bool = False
    is_subset: bool = False
    is_standard: bool = False  # one of the 14 that every reader has
    has_to_unicode: bool = False
    characters: int = 0  # drawn
    is_visible: bool = True  # false for the font of an OCR layer
    coverage: float = 1.0  # share of the characters drawn that have a meaning
    pages: list[int] = []
    sample: str = ""
    fluency: float = 0.0  # log-odds that its text is language
    shape_agreement: float | None = None  # share of the probed glyphs that look like what they claim to be
    health: FontHealth = FontHealth.SOUND
    level: int = 1  # the level of testing that decided `health`
    garbled_pages: list[int] = []


class DoubtfulGlyph(Struct):
    font: str  # the key of one font object, such as "SimSun #12"
    code: int  # the glyph's number in that font
    reading: str
    alternatives: list[str] = []
    count: int = 0
    page: int = 1  # the first that draws it


GlyphCorrections = dict[str, dict[int, str]]  # font, code, text


class FontRepair(Struct):
    """The outcome of identifying a book's glyphs."""

    maps: dict[str, bytes] = {}  # font key to a ToUnicode CMap of the codes whose meaning changes
    doubtful: list[DoubtfulGlyph] = []
    unread_pages: list[int] = []  # where words stay unread, and come out as U+FFFD
    substitute_pages: list[int] = []  # those of them that show a substitute font's glyphs, which OCR must not read
    language: str = ""  # Tesseract's name for the script that repair could not read
