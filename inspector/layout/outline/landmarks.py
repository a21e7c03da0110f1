"""What the outline needs to know of each page, in a form small enough to keep for a whole book."""

import unicodedata
from array import array
from typing import NamedTuple

from msgspec import Struct

from inspector.layout.furniture.edge_rows import EdgeRow, edge_rows
from inspector.layout.lines.direction import split_frames
from inspector.model.page import BOLD, Page

# Fragments this close in height, in units of their size, stand on one row.
ROW_TOLERANCE = 0.55
# Running heads stand in this share of the page's height, at its top or foot.
MARGIN = 0.13
# Bookmarks and pages spell these differently.
PLAIN = {"’": "'", "‘": "'", "“": '"', "”": '"', "–": "-", "—": "-", "‐": "-"}
# A text without these is mostly in normal form already, and Python sees that ten times faster than it makes it so.
PLAIN |= {sign: unicodedata.normalize("NFKC", sign) for sign in "，：；（）？！…\u3000\xa0ﬁﬂ"}


class Landmark(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    size: float
    is_bold: bool


class PageLandmarks(Struct, gc=False):
    number: int
    height: float
    text: str  # one line of it for each of the page's lines
    figures: "array[float]"  # left, top, right, size and boldness of each line in turn
    edges: list[EdgeRow]

    @property
    def sizes(self) -> "array[float]":
        return self.figures[3::5]

    def line(self, index: int, text: str) -> Landmark:
        left, top, right, size, bold = self.figures[5 * index : 5 * index + 5]
        return Landmark(text, left, top, right, size, bool(bold))

    def is_in_margin(self, line: Landmark) -> bool:
        return not MARGIN < line.top / self.height < 1 - MARGIN

    def lines(self) -> list[Landmark]:
        return [self.line(index, text) for index, text in enumerate(self.text.split("\n")) if text]


def key_of(text: str) -> str:
    """For comparing titles: in lower case, with plain punctuation and no spaces."""
    if not text.isascii():
        for spelling, plain in PLAIN.items():
            text = text.replace(spelling, plain)
        text = unicodedata.normalize("NFKC", text)
    return text.replace("--", "-").replace(" ", "").replace("\t", "").lower()


def rows_of(lines: list[Landmark]) -> list[list[Landmark]]:
    """From the top down, each from left to right."""
    rows: list[list[Landmark]] = []
    for line in sorted(lines, key=lambda line: line.top):
        if rows and line.top - rows[-1][0].top < ROW_TOLERANCE * line.size:
            rows[-1].append(line)
        else:
            rows.append([line])
    return [sorted(row, key=lambda line: line.left) for row in rows]


def find_landmarks(pages: list[Page]) -> list[PageLandmarks]:
    return [_landmarks(page) for page in pages]


def _landmarks(page: Page) -> PageLandmarks:
    figures: list[float] = []
    for line in page.lines:
        figures += line.x0, line.y0, line.x1, line.main.size, line.main.style & BOLD
    text = "\n".join([line.text.replace("\n", " ") for line in page.lines])
    return PageLandmarks(page.number, page.height, text, array("f", figures), edge_rows(split_frames(page)))
