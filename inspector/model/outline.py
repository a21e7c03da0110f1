"""Where a book's sections begin, and what its pages are called."""

from enum import StrEnum

from msgspec import Struct

from inspector.model.messages import Message


class OutlineSource(StrEnum):
    BOOKMARKS = "bookmarks"
    CONTENTS_PAGE = "contents page"
    HEADINGS = "headings"
    CHOSEN = "chosen"  # this and the next are only ever a chapter's source
    WHOLE = "whole document"


class OutlineEntry(Struct, gc=False):
    title: str
    level: int  # from 1
    page: int | None  # physical; None when a bookmark leads nowhere
    top: float | None = None  # how far down the page it begins, where that is known
    block: int | None = None  # its first, in a format that says exactly where it begins


class ChapterStart(Struct, frozen=True, omit_defaults=True):
    """Says where in several ways, so that the place is found again after its page is read anew."""

    title: str
    page: int | None = None
    top: float | None = None
    opening: str = ""  # the first words there
    block: int | None = None


class Bookmarks(Struct):
    """As the file declares them."""

    entries: list[OutlineEntry] = []
    has_loop: bool = False


class Outline(Struct):
    """Checked entries in reading order. With none, chapters come from the heading blocks."""

    entries: list[OutlineEntry] = []
    source: OutlineSource = OutlineSource.HEADINGS
    printed_pages: dict[int, str] = {}  # physical page to the number printed on it
    faults: list[Message] = []  # what was wrong with the bookmarks
    fault_pages: list[int] = []
