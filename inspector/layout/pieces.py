"""A block while it is being made: what one column of one page holds of it."""

from msgspec import Struct

from inspector.layout.tables import Table
from inspector.model.document import Kind
from inspector.model.geometry import Box


class Piece(Struct, gc=False, array_like=True):
    """Distances are in points. Those across the page count from the edges of the piece's own column."""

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
    is_aside: bool = False  # outside the flow of the text, as a chart's turned labels are
    table: Table | None = None
    number: int | None = None
    level: int = 0
    sequels: list[tuple[int, str]] = []  # the page and text of each piece that went on from this one

    @property
    def last_page(self) -> int:
        return self.sequels[-1][0] if self.sequels else self.page

    @property
    def last_text(self) -> str:
        return self.sequels[-1][1] if self.sequels else self.text
