"""A block while it is being made: what one column of one page holds of it."""

from msgspec import Struct

from inspector.document.edit import MarkedText
from inspector.document.model import Kind
from inspector.layout.tables import Table
from inspector.model.geometry import Box
from inspector.model.page import UNMAPPED

# The most that a heading has, in rows and in characters.
MOST_HEADING_ROWS, LONGEST_HEADING = 4, 220


class DraftBlock(Struct, gc=False, array_like=True):
    """Distances are in points. Those across the page count from the edges of the draft's own column."""

    kind: Kind
    text: str
    page: int
    box: Box
    size: float = 0.0
    font: str = ""
    is_bold: bool = False
    row_count: int = 1
    indent: float = 0.0  # of the first row
    last_indent: float = 0.0
    room: float = 0.0  # left free by the last row
    measure: float = 0.0  # the column's width
    space_above: float | None = None  # from the baseline before; None at the top of a column
    has_own_face: bool = False  # it is short, and in none of the body's fonts
    is_aside: bool = False  # outside the flow of the text, as a chart's turned labels are
    table: Table | None = None
    number: int | None = None
    level: int = 0
    sequels: list[tuple[int, str]] = []  # the page and text of each draft that went on from this one
    marked: MarkedText | None = None  # its spans' text with their marks, which are fitted to the finished text
    description: str = ""  # of a figure
    asset: str = ""

    @property
    def is_picture(self) -> bool:
        """A figure, or a formula that could not be rebuilt."""
        if self.kind is Kind.FORMULA:
            return not self.marked or any(UNMAPPED in mark.value for mark in self.marked.marks)
        return self.kind is Kind.FIGURE

    @property
    def is_title_sized(self) -> bool:
        is_short = self.row_count <= MOST_HEADING_ROWS and len(self.text) <= LONGEST_HEADING
        return is_short and self.kind is Kind.PARAGRAPH and not self.is_aside

    @property
    def is_short_row(self) -> bool:
        """One row that leaves a fair part of the column free."""
        return self.row_count == 1 and 4 * self.room > self.measure

    @property
    def look(self) -> tuple[float, bool]:
        return round(2 * self.size) / 2, self.is_bold

    @property
    def last_page(self) -> int:
        return self.sequels[-1][0] if self.sequels else self.page

    @property
    def last_text(self) -> str:
        return self.sequels[-1][1] if self.sequels else self.text
