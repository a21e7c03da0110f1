"""The words of the list of books, and of the reader."""

from typing import Final

from inspector.api.workbench.filters import SortOrder
from inspector.archive.manifest import CitationStyle
from inspector.model.page import Route
from inspector.translation import phrase, tr_count
from inspector.tui.wording.file_list import Files


class Books:
    COLUMNS: Final = {
        SortOrder.TITLE: Files.COLUMNS[SortOrder.TITLE],
        SortOrder.AUTHOR: phrase("Author"),
        SortOrder.YEAR: phrase("Year"),
        SortOrder.PAGES: Files.COLUMNS[SortOrder.PAGES],
        SortOrder.VERDICT: Files.COLUMNS[SortOrder.VERDICT],
        SortOrder.CONDITION: Files.COLUMNS[SortOrder.CONDITION],
        SortOrder.ARCHIVE: phrase("Stale", "column"),
    }
    NARROW_COLUMNS: Final = {SortOrder.PAGES: Files.NARROW_COLUMNS[SortOrder.PAGES], SortOrder.ARCHIVE: ""}
    ORDERS: Final = COLUMNS | {SortOrder.ID: Files.COLUMNS[SortOrder.ID]}
    HELP = phrase("These are the library's books. Enter reads one, s searches them all, and L goes to the files.")
    PLACE = phrase("Library: {folder}")
    FILTER_HINT = phrase("title, author or year, condition:damaged, is:stale")
    EMPTY = phrase("The library has no books yet.\n\nPress L for the list of files, and archive some with a.")
    STALE = phrase("↻ An older version made its text. A rebuilds it.")
    NO_TEXT = phrase("It has no text to read. i inspects the original.")
    RECOVERED: Final = {
        Route.REPAIR: phrase("Pages read by repairing their fonts: {count:,}"),
        Route.OCR: phrase("Pages read by OCR: {count:,}"),
    }
    UNREAD = phrase("Pages that could not be read: {pages}")

    @staticmethod
    def total(count: int) -> str:
        return tr_count("{count:,} book", "{count:,} books", count)


class Reading:
    COLUMNS = (phrase("Contents"), phrase("Page"))
    HELP = phrase("The bar at the left marks a passage. y copies it with its citation and printed page.")
    END = phrase("This is the end of the book.")
    PAGE_INTRO = phrase("The number printed on the page, or # and its place in the file.")
    PAGE_HINT = phrase("such as 167, xii or #{last}")


class Citing:
    TITLE = phrase("Copy the citation: {subject}")
    STYLE = phrase("Style")
    STYLES: Final = {
        CitationStyle.GBT7714: "GB/T 7714",
        CitationStyle.BIBTEX: "BibTeX",
        CitationStyle.RIS: "RIS",
        CitationStyle.CSL_JSON: "CSL-JSON",
    }
    INTRO = phrase("It is made from the library's record, which i and then 5 corrects.")
    FILE_PAGES = phrase("(page {pages} of the file)")
    CHAPTER = phrase("(in “{chapter}”)")
    COPIED = phrase("Copied")
    SENT = phrase("Sent to the terminal's clipboard")
    IF_IGNORED = phrase(
        "If nothing pastes, your terminal or tmux refused it: select the text above with Shift and the mouse."
    )
    FROM_OCR = phrase("This passage was read by OCR: check it against the page (i).")
