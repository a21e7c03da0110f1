"""The words of the list of books, and of the reader."""

from typing import Final

from inspector.api.workbench.filters import SortOrder
from inspector.archive.manifest import CitationStyle
from inspector.tui.wording.file_list import Files


class Books:
    COLUMNS: Final = {
        SortOrder.TITLE: Files.COLUMNS[SortOrder.TITLE],
        SortOrder.AUTHOR: "Author",
        SortOrder.YEAR: "Year",
        SortOrder.PAGES: Files.COLUMNS[SortOrder.PAGES],
        SortOrder.VERDICT: Files.COLUMNS[SortOrder.VERDICT],
        SortOrder.CONDITION: Files.COLUMNS[SortOrder.CONDITION],
        SortOrder.ARCHIVE: "Stale",
    }
    NARROW_COLUMNS: Final = {SortOrder.PAGES: Files.NARROW_COLUMNS[SortOrder.PAGES], SortOrder.ARCHIVE: ""}
    ORDERS: Final = COLUMNS | {SortOrder.ID: Files.COLUMNS[SortOrder.ID]}
    PLACE = "Library: {}"
    FILTER_HINT = "title, author or year, condition:damaged, is:stale"
    EMPTY = "The library has no books yet.\n\nPress L for the list of files, and archive some with a."
    STALE = "↻ An older version made its text. A rebuilds it."
    NO_TEXT = "It has no text to read. i inspects the original."
    UNREAD = "Pages that could not be read: {}"

    @staticmethod
    def total(count: int) -> str:
        return ("{:,} book" if count == 1 else "{:,} books").format(count)


class Reading:
    COLUMNS = ("Contents", "Page")
    END = "This is the end of the book."
    PAGE_INTRO = "The number printed on the page, or # and its place in the file."
    PAGE_HINT = "such as 167, xii or #{}"


class Citing:
    TITLE = "Copy the citation: {}"
    STYLE = "Style"
    STYLES: Final = {
        CitationStyle.GBT7714: "GB/T 7714",
        CitationStyle.BIBTEX: "BibTeX",
        CitationStyle.RIS: "RIS",
        CitationStyle.CSL_JSON: "CSL-JSON",
    }
    INTRO = "It is made from the library's record, which i and then 5 corrects."
    FILE_PAGES = "(page {} of the file)"
    CHAPTER = "(in “{}”)"
    COPIED = "Copied"
    SENT = "Sent to the terminal's clipboard"
    IF_IGNORED = "If nothing pastes, your terminal or tmux refused it: select the text above with Shift and the mouse."
    FROM_OCR = "This passage was read by OCR: check it against the page (i)."
