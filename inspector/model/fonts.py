"""What is known about fonts, and what font repair makes of them."""

from enum import StrEnum

from msgspec import Struct


class FontHealth(StrEnum):
    SOUND = "sound"
    UNMAPPED = "unmapped"  # words are lost because its codes have no meaning
    FALSE_MAP = "false map"  # its codes have the wrong meaning
    DAMAGED = "damaged"  # words are lost because its program or its map cannot be decoded


class MisreadGlyph(Struct, omit_defaults=True):
    """A glyph that the text layer leaves out or gets wrong."""

    font: str  # the key of one font object, such as "SimSun #12"
    code: int  # by which pages draw it
    number: int  # in the font program
    claim: str  # what the text layer says
    text: str  # what it is: U+FFFD if nothing could tell, and "" until it has been identified
    count: int
    pages: list[int]
    changes_meaning: bool = False  # the claim passes for text, and the glyph is no mere ornament
    is_mended: bool = False  # in the first reading already
    is_doubtful: bool = False
    alternatives: list[str] = []
    shape: int = 0  # a checksum of its picture, where that identified it


class FontUsage(Struct):
    """What the fonts of one name draw on some pages."""

    characters: int = 0
    pages: list[int] = []
    is_visible: bool = False
    samples: list[str] = []  # one for each page
    unmapped: dict[int, int] = {}  # page to the number of characters without a meaning
    odd_pages: list[int] = []  # where it sets the body, and the body does not read as language
    em: float = 1.0  # the share of its declared size at which it shows
    false_pages: list[int] = []  # where most of a font object's glyphs are not what they claim
    flagged: dict[tuple[str, int], MisreadGlyph] = {}  # by font key and code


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
    em: float = 1.0  # the share of its declared size at which it shows
    misread: list[MisreadGlyph] = []  # where the rest of the map is true

    @property
    def needs_repair(self) -> bool:
        """Whether all of its glyphs have yet to be identified."""
        return self.health is not FontHealth.SOUND and not self.misread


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
    doubtful: list[MisreadGlyph] = []
    ems: dict[str, float] = {}  # by name, for the fonts that show smaller than they are declared
    unread_pages: list[int] = []  # where words stay unread, and come out as U+FFFD
    substitute_pages: list[int] = []  # those of them that show a substitute font's glyphs, which OCR must not read
    language: str = ""  # Tesseract's name for the script that repair could not read
