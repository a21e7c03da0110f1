"""A document's text as blocks in reading order, whatever its format."""

from enum import StrEnum

from msgspec import Struct, field

from inspector.model.fonts import DoubtfulGlyph
from inspector.model.forensics import Concealment
from inspector.model.geometry import Box
from inspector.model.messages import Message
from inspector.model.outline import Outline
from inspector.model.page import Route
from inspector.model.record import Record


class Kind(StrEnum):
    PARAGRAPH = "paragraph"
    HEADING = "heading"
    LIST_ITEM = "list_item"
    CODE = "code"
    TABLE = "table"
    CAPTION = "caption"
    FOOTNOTE = "footnote"
    QUOTE = "quote"
    FIGURE = "figure"  # its text is the labels within it
    FORMULA = "formula"  # displayed; a formula mark has its LaTeX, or else `asset` has its picture
    NOTE = "note"  # our own words, in place of text that could not be recovered


class MarkKind(StrEnum):
    """Where marks overlap, the earlier kind encloses the later."""

    LINK = "link"  # the value is its address
    NOTE_REFERENCE = "note_reference"  # the value is the footnote's `note_id`
    STRUCK_OUT = "struck_out"
    STRONG = "strong"
    EMPHASIS = "emphasis"
    SUPERSCRIPT = "superscript"  # only on characters that have no raised form of their own, as ² is
    SUBSCRIPT = "subscript"
    FORMULA = "formula"  # the value is its LaTeX, and the text its plain form, such as 3/4
    CODE = "code"
    DRAWN_SIGN = "drawn_sign"  # our own word, for a sign that is a path or a picture


class Mark(Struct, frozen=True, gc=False, omit_defaults=True):
    """Says something of `text[start:end]`."""

    start: int
    end: int
    kind: MarkKind
    value: str = ""


class Cell(Struct, gc=False, omit_defaults=True):
    text: str
    row_span: int = 1
    column_span: int = 1
    marks: tuple[Mark, ...] = ()


class Block(Struct, gc=False, omit_defaults=True):
    """Plain text with no markup. Only code holds line breaks; a table holds `rows` and no text."""

    kind: Kind
    text: str = ""
    page: int | None = None  # where it begins; None in a format without pages
    box: Box | None = None  # on that page
    level: int = 0  # a heading's level or a list item's depth, from 1
    number: int | None = None  # of an item in a numbered list
    rows: list[list[Cell]] = []  # as in HTML, a merged cell appears once; the first row is the header
    turns: list[tuple[int, int]] = []  # (offset in `text` or index in `rows`, the page that begins there)
    marks: tuple[Mark, ...] = ()  # change `text` only through `document.edit`, which moves them
    asset: str = ""  # the name of its picture among the document's assets
    description: str = ""  # of a figure, as the document gives it
    note_id: str = ""  # of a footnote that the text refers to

    @property
    def last_page(self) -> int | None:
        return self.turns[-1][1] if self.turns else self.page

    @property
    def is_empty(self) -> bool:
        return not (self.text or self.rows or self.asset or self.kind in (Kind.FIGURE, Kind.FORMULA))

    @property
    def plain_text(self) -> str:
        """The words of any kind of block, with a table's cells between tabs."""
        if self.rows:
            return "\n".join("\t".join([cell.text for cell in row]) for row in self.rows)
        return self.text if self.number is None else f"{self.number}. {self.text}"


class Omission(StrEnum):
    """Why visible text is left out. The values are stored, so they never change."""

    RUNNING_HEAD = "running head"
    RUNNING_FOOT = "running foot"
    PAGE_NUMBER = "page number"
    WATERMARK = "watermark"
    LINE_NUMBER = "line number"
    REPEATED_HEADER = "repeated table header"
    RUBY = "ruby"
    UNMAPPED = "symbols with no text"
    BOILERPLATE = "boilerplate"  # of a web page: navigation, advertising and the like
    DELETED = "deleted"  # by a tracked change; the words are not recorded


class Removal(Struct, gc=False, omit_defaults=True):
    """Something that the text leaves out. For hidden text the words are never recorded."""

    page: int | None  # None in a format without pages, and so is the box
    reason: str  # an Omission, or the Concealment of hidden text
    box: Box | None
    text: str = ""


class Asset(Struct, gc=False):
    """The image file of a figure, or of a formula that could not be rebuilt."""

    name: str  # safe as a file name, such as p12-1.png
    data: bytes


class CommentKind(StrEnum):
    NOTE = "note"
    HIGHLIGHT = "highlight"
    UNDERLINE = "underline"
    STRIKE_OUT = "strike_out"


class Comment(Struct, omit_defaults=True):
    """What a reader added. It is no part of the text."""

    kind: CommentKind
    text: str = ""
    quoted: str = ""  # the document's words that it is attached to
    author: str = ""
    date: str = ""  # ISO 8601
    page: int | None = None
    box: Box | None = None
    replies: "list[Comment]" = []


class Document(Struct):
    source: str
    format: str  # its name in the registry of formats
    blocks: list[Block]
    sha256: str = ""
    title: str = ""  # as the file declares it
    author: str = ""
    page_count: int | None = None
    routes: list[Route] = []  # one for each page
    outline: Outline = field(default_factory=Outline)
    removed: list[Removal] = []
    doubtful_glyphs: list[DoubtfulGlyph] = []
    assets: list[Asset] = []
    comments: list[Comment] = []
    warnings: list[Message] = []  # what could not be read for sure; front ends show each
    notices: list[Message] = []  # why a browser may show it otherwise than it was read; only its report gives them
    style_sheets: dict[str, bytes] = {}  # that lay beside a web page, kept for reading the archive's copy again
    record: Record = field(default_factory=Record)  # from its pages, weighed against what it declares and its name

    @property
    def hides_words(self) -> bool:
        """A PDF's report says that. Most web pages hide a menu, so in them only a redaction counts."""
        is_strict = self.format in ("docx", "epub")
        reasons = [each for each in Concealment if is_strict or each.is_redaction] if self.format != "pdf" else []
        return any(each.reason in reasons for each in self.removed)
