"""The words of the list of files."""

from typing import Final

from inspector.api.workbench.entries import Shelf
from inspector.api.workbench.filters import SortOrder
from inspector.translation import phrase


class Files:
    COLUMNS: Final = {
        SortOrder.ID: phrase("ID"),
        SortOrder.TITLE: phrase("Title"),
        SortOrder.PAGES: phrase("Pages", "how many"),
        SortOrder.SIZE: phrase("Size"),
        SortOrder.VERDICT: phrase("Verdict"),
        SortOrder.CONDITION: phrase("Condition"),
        SortOrder.FINDING: phrase("Worst finding"),
        SortOrder.ARCHIVE: phrase("Archive"),
    }
    NARROW_COLUMNS: Final = {SortOrder.PAGES: phrase("Pp."), SortOrder.ARCHIVE: phrase("Arc")}
    SHELVES: Final = {
        Shelf.NO: "",
        Shelf.QUEUED: phrase("queued"),
        Shelf.FAILED: phrase("failed"),
        Shelf.STALE: phrase("stale"),
        Shelf.ARCHIVED: phrase("archived"),
    }
    WAITING = phrase("… waiting")
    REVIEWED_SIGN = "°"
    OVERRULED_SIGN = "*"
    SELECTED = phrase("{count:,} selected · ")
    STALE = phrase("↻ {count:,} stale: A refreshes · ")
    PASSED_OVER = phrase("{count:,} passed over (P) · ")
    PASSED_OVER_TITLE = phrase("Not on the list")
    CHECKED = phrase("checked {done:,}/{total:,} ")
    LISTING = phrase("listing… {count:,}")
    ONE = phrase("1 file")
    TOTAL = phrase("{count:,} files")
    MATCHES = phrase("{shown:,} of {total:,}")
    FILTER_HINT = phrase("text, verdict:garbled, condition:damaged, is:reviewed")
    NO_MATCH = phrase("No file matches the filter. Esc clears it, and ? explains its terms.")
    NOTHING_TO_ATTEND = phrase("No file in the list needs attention.")
    REMOVED = phrase("{count:,} taken off the list. Nothing was deleted.")
    EMPTY = phrase(
        "No documents here yet.\n\n"
        "Press o to choose files or a folder,\nor drop them on this window.\n\n"
        "PDF, docx, EPUB, HTML, text and scanned images are read, and never changed."
    )


class Sorting:
    TITLE = phrase("Sort the list")
    INTRO = phrase("Choosing the present order again reverses it.")
    BY = phrase("By", "an order")
    ORDERS: Final = {SortOrder.FOUND: phrase("As found"), **Files.COLUMNS}


class Picking:
    TITLE = phrase("Add files or a folder")
    HINT = phrase("Press Tab to type or paste a path")
    THIS_FOLDER = phrase("(all of this folder)")
