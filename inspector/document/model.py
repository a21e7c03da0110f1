"""A document's text as blocks in reading order, whatever its format."""

from enum import StrEnum

from msgspec import Struct, field

from inspector.model.fonts import DoubtfulGlyph
from inspector.model.geometry import Box
from inspector.model.outline import Outline
from inspector.model.page import Route


class Kind(StrEnum):
    PARAGRAPH = "paragraph"
    HEADING = "heading"
    LIST_ITEM = "list_item"
    CODE = "code"
    TABLE = "table"
    CAPTION = "caption"
    FOOTNOTE = "footnote"
    NOTE = "note"  # our own words, in place of text that could not be recovered


class Cell(Struct, gc=False, omit_defaults=True):
    text: str
    row_span: int = 1
    column_span: int = 1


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

    @property
    def last_page(self) -> int | None:
        return self.turns[-1][1] if self.turns else self.page

    @property
    def plain_text(self) -> str:
        """The words of any kind of block, with a table's cells between tabs."""
        if self.rows:
            return "\n".join("\t".join([cell.text for cell in row]) for row in self.rows)
        return self.text if self.number is None else f"{self.number}. {self.text}"


class Removal(Struct, gc=False, omit_defaults=True):
    """Something on a page that the text leaves out. For hidden text the words are never recorded."""

    page: int
    reason: str
    box: Box
    text: str = ""


class Document(Struct):
    source: str
    format: str  # pdf, docx, html, text or markdown
    blocks: list[Block]
    sha256: str = ""
    title: str = ""  # as the file declares it
    author: str = ""
    page_count: int | None = None
    routes: list[Route] = []  # one for each page
    outline: Outline = field(default_factory=Outline)
    removed: list[Removal] = []
    doubtful_glyphs: list[DoubtfulGlyph] = []
    hides_words: bool = False  # of a docx file, which has no pages for `removed` to name
