"""The words of the list of files."""

from typing import Final

from inspector.api.workbench.entries import Shelf
from inspector.api.workbench.filters import SortOrder


class Files:
    COLUMNS: Final = {
        SortOrder.ID: "ID",
        SortOrder.TITLE: "Title",
        SortOrder.PAGES: "Pages",
        SortOrder.SIZE: "Size",
        SortOrder.VERDICT: "Verdict",
        SortOrder.CONDITION: "Condition",
        SortOrder.FINDING: "Worst finding",
        SortOrder.ARCHIVE: "Archive",
    }
    NARROW_COLUMNS: Final = {SortOrder.PAGES: "Pp.", SortOrder.ARCHIVE: "Arc"}
    SHELVES: Final = {
        Shelf.NO: "",
        Shelf.QUEUED: "queued",
        Shelf.FAILED: "failed",
        Shelf.STALE: "stale",
        Shelf.ARCHIVED: "archived",
    }
    WAITING = "… waiting"
    REVIEWED_SIGN = "°"
    OVERRULED_SIGN = "*"
    SELECTED = "{:,} selected · "
    STALE = "↻ {:,} stale: A refreshes · "
    PASSED_OVER = "{:,} passed over (P) · "
    PASSED_OVER_TITLE = "Not on the list"
    CHECKED = "checked {:,}/{:,} "
    LISTING = "listing… {:,}"
    ONE = "1 file"
    TOTAL = "{:,} files"
    MATCHES = "{:,} of {:,}"
    FILTER_HINT = "text, verdict:garbled, condition:damaged, is:reviewed"
    NO_MATCH = "No file matches the filter. Esc clears it, and ? explains its terms."
    NOTHING_TO_ATTEND = "No file in the list needs attention."
    REMOVED = "{:,} taken off the list. Nothing was deleted."
    EMPTY = (
        "No documents here yet.\n\n"
        "Press o to choose files or a folder,\nor drop them on this window.\n\n"
        "PDF, docx, HTML and text files are read, and never changed."
    )


class Sorting:
    TITLE = "Sort the list"
    INTRO = "Choosing the present order again reverses it."
    BY = "By"
    ORDERS: Final = {SortOrder.FOUND: "As found", **Files.COLUMNS}


class Picking:
    TITLE = "Add files or a folder"
    HINT = "Press Tab to type or paste a path"
    THIS_FOLDER = "(all of this folder)"
