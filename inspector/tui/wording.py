"""Every word that the app itself puts on the screen. A translation replaces this file.

Findings, advice and errors are worded by the core, as they are on the command line.
"""

from typing import Final, NamedTuple

from inspector.api.workbench.entries import Shelf
from inspector.api.workbench.filters import Order
from inspector.api.workbench.tasks import State
from inspector.model.diagnosis import Verdict

APP_NAME = "Archive Inspector"


class Label(NamedTuple):
    short: str  # for the footer
    long: str = ""  # for the help and the palette


class Keys:
    DOWN = Label("Down", "Next row")
    UP = Label("Up", "Previous row")
    FIRST = Label("First", "First row")
    LAST = Label("Last", "Last row")
    OPEN = Label("Open", "Open the file: findings, pages, fonts, chapters…")
    NEXT = Label("Next", "Jump to the next file that needs attention")
    SELECT = Label("Select", "Select the file, or unselect it")
    SELECT_ALL = Label("Select all", "Select every file that is shown, or none")
    FILTER = Label("Filter", "Filter the list as you type")
    KEEP_FILTER = Label("Keep the filter", "Keep the filter and go back to the list")
    DROP_FILTER = Label("Clear it", "Clear the filter")
    CLEAR = Label("Clear", "Clear the filter, or else the selection")
    SORT = Label("Sort", "Sort the list (or click a column's title)")
    ADD = Label("Add files", "Add files or a folder (or drop them on the terminal)")
    REMOVE = Label("Remove", "Take off the list; the files stay where they are")
    RECHECK = Label("Check again", "Check again, as after a failure")
    ARCHIVE = Label("Archive", "Archive into the library")
    EXPORT = Label("Export", "Export as an archive, Markdown, text, JSON or CSV")
    CORPUS = Label("Corpus", "Make a corpus: merged text and word counts")
    REREAD = Label("Re-extract", "Extract pages again by another method, and compare")
    SEARCH = Label("Search", "Search the text of the library")
    REVIEW = Label("Review", "Mark as reviewed, or overrule the verdict")
    PASSWORD = Label("Password", "Enter a password for the locked files")
    VIEW = Label("View", "Open the original in the system's viewer")
    JOBS = Label("Jobs", "Show the jobs and their failures, or cancel one")
    CANCEL_JOB = Label("Cancel the job")
    THEME = Label("Theme", "Switch between the light and the dark theme")
    HELP = Label("Help", "Show this help")
    QUIT = Label("Quit", "Quit")
    CLOSE = Label("Close")
    CONFIRM = Label("OK")
    CHOOSE = Label("Choose")
    NEXT_FIELD = Label("Next field")
    PICK = Label("Add")
    ENTER_FOLDER = Label("Go in")
    LEAVE_FOLDER = Label("Go up")
    TYPE_PATH = Label("Type a path")


class Files:
    COLUMNS: Final = {
        Order.ID: "ID",
        Order.TITLE: "Title",
        Order.PAGES: "Pages",
        Order.SIZE: "Size",
        Order.VERDICT: "Verdict",
        Order.FINDING: "Worst finding",
        Order.ARCHIVE: "Archive",
    }
    NARROW_COLUMNS: Final = {Order.PAGES: "Pp.", Order.ARCHIVE: "Arc"}
    SHELVES: Final = {Shelf.NO: "", Shelf.QUEUED: "queued", Shelf.FAILED: "failed", Shelf.ARCHIVED: "archived"}
    WAITING = "… waiting"
    REVIEWED_SIGN = "°"
    OVERRULED_SIGN = "*"
    PLACES = "{} → {}"
    SELECTED = "{:,} selected · "
    CHECKED = "checked {:,}/{:,} "
    LISTING = "listing… {:,}"
    ONE = "1 file"
    TOTAL = "{:,} files"
    MATCHES = "{:,} of {:,}"
    FILTER_HINT = "text, verdict:garbled, rule:xref-damaged, is:reviewed"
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
    ORDERS: Final = {Order.FOUND: "As found", **Files.COLUMNS}


class Picking:
    TITLE = "Add files or a folder"
    HINT = "Type or paste a path, or choose below"
    THIS_FOLDER = "(all of this folder)"


class Reviewing:
    TITLE = "Review: {}"
    INTRO = "Your verdict stands in the list from now on, for any copy of this content."
    VERDICT = "Verdict"
    AGREE = "Agree"
    WITHDRAW = "Withdraw the review"
    NOTE = "Note"
    NOTE_HINT = "optional"
    NOT_CHECKED = "Only a file that has been read can be reviewed."


class Unlocking:
    TITLE = "Enter a password"
    INTRO = "It is tried on every locked file, and kept only until you quit."
    PASSWORD = "Password"


class Findings:
    CHECKING = "Checking…"
    NONE = "No findings."
    ON_PAGES = "  p. {}"
    REVIEWED = "° Reviewed"
    OVERRULED = "* Overruled as {}"
    NEXT_STEPS: Final = {
        Verdict.PARTIAL: "Archiving (a) reads those pages by OCR.",
        Verdict.OCR_REQUIRED: "Archiving (a) reads it by OCR, at some seconds a page.",
        Verdict.GARBLED: "Archiving (a) repairs the fonts, or else uses OCR.",
        Verdict.LOCKED: "Press p to enter its password.",
        Verdict.CORRUPT: "Find another copy of this file.",
        Verdict.FAILED: "Press R in the list to try again.",
    }


class Jobs:
    TITLE = "Jobs"
    COLUMNS = ("Job", "Progress", "State")
    TITLES: Final = {"archive": "Archive {}", "export": "Export {}", "corpus": "Corpus of {}", "edit": "Rebuild {}"}
    FILES = "{:,} files"
    STATES: Final = {
        State.QUEUED: "queued",
        State.RUNNING: "running",
        State.DONE: "✓ done",
        State.FAILED: "✗ failed",
        State.CANCELLED: "cancelled",
    }
    NONE = "No jobs yet. Archiving (a), exporting (e) and making a corpus (c) run here."
    TARGET = "Into {}"
    DONE = "{}: done, in {}"
    FAILED = "{}: {}"
    LINE_HINT = "J jobs"
    LINE_HINT_QUEUED = "{} queued · J jobs"
    LINE_FAILED = "✗ {:,} failed · J says why"
    QUITTING = "Quitting when the jobs are done. Press q again to stop them now."


class Help:
    TITLE = "Help"
    INTRO = (
        "Each file gets a verdict. Go through the troubled ones with n, look inside with Enter, "
        "and archive with a. Ctrl+P finds any command by name."
    )
    KEYS = "Keys"
    VERDICTS_TITLE = "Verdicts (° reviewed, * overruled)"
    VERDICTS: Final = {
        Verdict.SKIP: "Its text can be used as it is: OCR can be skipped",
        Verdict.PARTIAL: "Some pages need OCR",
        Verdict.OCR_REQUIRED: "It has no usable text",
        Verdict.GARBLED: "Its text is not what its pages show",
        Verdict.LOCKED: "It needs a password",
        Verdict.CORRUPT: "No page can be recovered",
        Verdict.FAILED: "The check crashed, ran out of time or was refused",
    }
    FILTERS_TITLE = "Filter terms (all must hold)"
    FILTERS: Final = {
        'harbour "a b"': "In the ID, the title or the path",
        "verdict:garbled": "A verdict, or several: verdict:ocr,partial",
        "rule:xref-damaged": "A rule, or how it begins: rule:font",
        "is:reviewed": "Or overruled, archived, attention, sampled, unchecked",
        "-verdict:skip": "The opposite of any term",
    }
