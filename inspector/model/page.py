"""What is drawn on a page. The text layer, font repair and OCR all yield these values."""

from enum import StrEnum

from msgspec import Struct

from inspector.model.fields import Field
from inspector.model.geometry import Box, Matrix
from inspector.model.messages import Message
from inspector.model.tags import Tag

# Bits of `Span.style`.
ITALIC = 2
MONOSPACE = 8
BOLD = 16
RAISED = 32  # a superscript that has no characters of its own, as ² is
LOWERED = 64
STRUCK_OUT = 128
DISPLAYED = 256  # a formula that is surely no part of a line of text
STROKED = 512  # bold, though its font is not
DRAWN_SIGN = 1024  # our own word, for a sign that is a path or a picture

RIGHTWARD = (1.0, 0.0)
WHITE = 0xFFFFFF
UNMAPPED = "\ufffd"


class Route(StrEnum):
    """How a page's text is obtained."""

    TEXT = "text"
    REPAIR = "repair"
    OCR = "ocr"
    PDFMINER = "pdfminer"
    UNREAD = "unread"


class Span(Struct, gc=False):
    """A run of one line in one font, size and colour."""

    text: str
    x0: float
    x1: float
    baseline: float
    size: float
    font: str = ""
    style: int = 0
    color: int = 0  # 0xRRGGBB
    alpha: int = 255  # 0 for text that paints nothing, such as an OCR layer
    link: str = ""  # a web or mail address
    latex: str = ""  # of a whole formula, whose plain form is the text


class PlacedGlyph(Struct, gc=False):
    """One character of a line, with the height of its ink."""

    text: str
    x0: float
    x1: float
    top: float
    bottom: float
    baseline: float
    span: Span
    line: int  # index in the page's lines
    index: int  # in the order of drawing


class Line(Struct, gc=False):
    """Text on one baseline with no gap wider than about a letter: a table row is several Lines."""

    text: str  # the spans' text, joined
    x0: float
    y0: float
    x1: float
    y1: float
    spans: list[Span]
    main: Span  # the span with the most text, which speaks for the line
    direction: tuple[float, float] = RIGHTWARD
    order: int = 0  # place in the painting order that lines, shapes and pictures share

    @property
    def box(self) -> Box:
        return self.x0, self.y0, self.x1, self.y1


class Shape(Struct, gc=False):
    """The bounds of a painted path, or of one part of it."""

    x0: float
    y0: float
    x1: float
    y1: float
    color: int = 0
    alpha: int = 255
    is_stroked: bool = False
    is_rectangle: bool = True
    continues: bool = False  # the next shape belongs to the same path
    order: int = 0

    @property
    def box(self) -> Box:
        return self.x0, self.y0, self.x1, self.y1


class Picture(Struct, gc=False):
    """One placement of an image."""

    box: Box  # what shows after clipping
    width: int  # in pixels
    height: int
    ppi: int
    codec: str
    colorspace: str
    bits: int
    stored_bytes: int
    has_mask: bool = False  # it lets what is beneath show through
    order: int = 0


class Page(Struct, gc=False):
    number: int  # physical, from 1
    width: float
    height: float
    lines: list[Line] = []
    shapes: list[Shape] = []
    pictures: list[Picture] = []
    rotation: int = 0  # already applied to every coordinate
    route: Route = Route.TEXT
    problem: Message | None = None  # why some or all of its text is missing; shown as a note in the output
    links: list[tuple[Box, str]] = []  # areas that lead to a web or mail address
    misfit_lines: list[Box] = []  # of an OCR layer, where the print in its scan ends elsewhere
    picture_regions: list[Box] = []  # of a recognised page: its figures and seals, whose labels are among `lines`
    formula_regions: list[Box] = []  # likewise its displayed formulas, whose scraps are among `lines`
    read_pictures: list[Box] = []  # of a page with text of its own: those whose words OCR has put among `lines`
    to_displayed: Matrix | None = None  # from its boxes to the displayed page, where OCR has turned or deskewed it
    tags: list[Tag] = []  # of a tagged PDF, when it is read for its text
    fields: list[Field] = []  # of a form; what they draw is not among the lines
    redactions: list[Box] = []  # where words are left out for lying under a bar or a redaction mark
    has_stroked_text: bool = False  # perhaps; known once its hidden text has been looked for
