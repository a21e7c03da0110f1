"""Every word that the app itself puts on the screen. A translation replaces this file.

Findings, advice and errors are worded by the core, as they are on the command line.
"""

from typing import Final, NamedTuple

from inspector.api.workbench.entries import Shelf
from inspector.api.workbench.filters import SortOrder
from inspector.api.workbench.tasks import State
from inspector.archive.manifest import HiddenTextError, ProtectedTextError, UnrelatedTitlesError
from inspector.model.diagnosis import Verdict
from inspector.model.dossier import Extractable
from inspector.model.fonts import FontHealth
from inspector.model.options import Method
from inspector.model.page import Route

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
    REFRESH = Label("Refresh", "Rebuild the stale books of the library, keeping every edit")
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
    PALETTE = Label("Commands")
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
    BACK = Label("Back", "Go back")
    NEXT_TAB = Label("Next tab", "Next tab (or its number, 1 to 7)")
    PREVIOUS_TAB = Label("Previous tab", "Previous tab")
    UNDO = Label("Undo", "Undo the last re-extraction or edit")
    GO_TO_PAGE = Label("Go to page", "Show the page of this row")
    PREVIOUS_PAGE = Label("Previous page", "Previous page")
    NEXT_PAGE = Label("Turn", "Next page")
    ASK_PAGE = Label("Go to", "Go to a page by its number")
    NEXT_TROUBLED_PAGE = Label("Next trouble", "Jump to the next page that needs attention")
    REMOVED = Label("Left out", "Show or hide what the text leaves out")
    ZOOM = Label("Zoom", "Give the picture the whole width, or share it again")
    OTHER_TABLE = Label("Fonts or glyphs", "Move between the fonts and the doubtful glyphs")
    CORRECT = Label("Correct", "Say what this glyph reads as")
    RENAME = Label("Name", "Rename the chapter")
    MERGE = Label("Merge", "Merge the chapter into the one before it")
    SPLIT = Label("Split", "Begin a new chapter at a page or a paragraph")
    MOVE = Label("Begin at", "Move the chapter's start")
    RESET = Label("Reset", "Drop every edit of the chapters")
    EDIT = Label("Edit", "Edit the ID, the titles and the author")
    REVEAL = Label("Hidden words", "Show or hide the hidden words themselves")
    SAVE = Label("Save", "Save this revision or attachment, or a working copy")
    OBJECTS = Label("Objects", "Browse the PDF's objects, from this row's if it has one")
    FOLLOW = Label("Follow")
    BACK_UP = Label("Back")
    OTHER_PANE = Label("Other pane")
    CONTEXTS = Label("Contexts", "Move to the places where the word stands")
    STOP_WORD = Label("Stop word", "Make it a stop word, here and in every corpus")
    UNSTOP_WORD = Label("Restore", "Count the last stop word again")
    ACCEPT = Label("Accept")
    REJECT = Label("Reject")
    NEXT_DIFFERENCE = Label("Next that differs")
    AGREEMENT = Label("Agreement", "Show how far the reviews agree with the triage")


class Files:
    COLUMNS: Final = {
        SortOrder.ID: "ID",
        SortOrder.TITLE: "Title",
        SortOrder.PAGES: "Pages",
        SortOrder.SIZE: "Size",
        SortOrder.VERDICT: "Verdict",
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
    PLACES = "{} → {}"
    SELECTED = "{:,} selected · "
    STALE = "↻ {:,} stale: A refreshes · "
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
    ORDERS: Final = {SortOrder.FOUND: "As found", **Files.COLUMNS}


class Picking:
    TITLE = "Add files or a folder"
    HINT = "Press Tab to type or paste a path"
    THIS_FOLDER = "(all of this folder)"


class Reviewing:
    TITLE = "Review: {}"
    INTRO = "Your verdict stands for any copy of this content: here, in a triage and in the library."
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
    COLUMNS = ("Rule", "Pages", "What was seen")
    LOOK_FURTHER = "No findings. Press 2 to see its pages, 4 for its chapters, or a to archive it."
    MEANING = "What it means"
    EVIDENCE = "Evidence"
    WHOLE_FILE = "This finding is about the whole file."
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


class Tabs:
    FINDINGS = "Findings"
    PAGES = "Pages"
    FONTS = "Fonts"
    CHAPTERS = "Chapters"
    METADATA = "Metadata"
    HISTORY = "History"
    WORDS = "Words"
    CHECKING = "Checking…"
    READING = "Reading…"
    REBUILT = "The book has been rebuilt. u undoes this."
    KEPT = "Kept for when the file is archived (a). u undoes this."
    UNDONE = "Undone."


class Pages:
    POSITION = "Page {:,} of {:,}"
    PART = "Part {:,} of {:,} (this format has no pages)"
    PRINTED = "printed {}"
    ROUTES: Final = {
        Route.TEXT: "text layer",
        Route.REPAIR: "font repair",
        Route.OCR: "OCR",
        Route.PDFMINER: "pdfminer",
        Route.UNREAD: "could not be read",
    }
    LEGEND: Final = {
        "blank": "no text",
        "trouble": "finding",
        Route.TEXT: "text",
        Route.REPAIR: "repair",
        Route.OCR: "OCR",
        Route.PDFMINER: "pdfminer",
        Route.UNREAD: "unread",
    }
    GO_TO = "Go to a page"
    PAGE = "Page"
    NO_TEXT = "(no text)"
    AWAITS_OCR = "Press r to read it now, or a to archive the whole file."
    NO_TROUBLE = "No page needs attention."
    LEFT_OUT = "Left out of the text"
    NOTHING_LEFT_OUT = "Nothing is left out of this page's text."
    WORDS_IN_HISTORY = "(History shows the words)"


class Fonts:
    BEFORE_REPAIR = "Before repair: "
    COLUMNS = ("Font", "Embedded", "Drawn", "Mapped", "Health", "Pages")
    GLYPHS = ("Reads as", "Or perhaps", "Times", "Page", "Font")
    HEALTH: Final = {FontHealth.SOUND: "sound", FontHealth.UNMAPPED: "unmapped", FontHealth.FALSE_MAP: "false map"}
    SUBSET, WHOLE, STANDARD, MISSING = "subset", "yes", "standard", "no"
    NONE = "No text is drawn with a font."
    DOUBTS = "Glyphs that repair is unsure of"
    NO_DOUBTS = "Repair has no glyph in doubt."
    CORRECT = "Correct a glyph"
    CORRECT_INTRO = "This changes all {:,} places where it is drawn."
    READS_AS = "Reads as"


class Chapters:
    COLUMNS = ("Chapter", "Pages", "Characters")
    NONE = "There is no text to divide."
    CHUNK = "── chunk {} of {} · {:,} characters"
    CHUNK_PAGES = " · p. {}"
    MORE = "and {:,} more chunks"
    RENAME = "Rename the chapter"
    SPLIT = "Begin a new chapter"
    MOVE = "Move the chapter's start"
    NAME = "Title"
    PAGE = "At page"
    PLACE_INTRO = "Give a page to begin at its top, or a few words to begin at their paragraph."
    WORDS = "At the words"
    WORDS_HINT = "on that page, or else from here on"


class Metadata:
    COLUMNS = ("", "Archive", "File name", "Info", "XMP")
    FIELDS: Final = {"doc_id": "ID", "title_en": "English title", "title_zh": "Chinese title", "author": "Author"}
    EDIT = "Describe the book"
    EDIT_INTRO = "This goes into the archive's meta. The file itself is never changed."


class History:
    COLUMNS = ("What", "When or where", "Detail")
    NOT_A_PDF = "Only a PDF has a history."
    NOTHING = "No revision, signature, hidden text, active content or attachment was found."
    HIDDEN = "Hidden text"
    ASK_FOR_WORDS = "w shows the words"
    ATTACHMENT = "Attachment"
    UNREADABLE = "unreadable"
    NO_DATE = "no date"
    UNEXAMINED = "Not examined"
    ON_PAGE = "p. {}"
    SAVE = "Save as a new file"
    SAVE_INTRO = "A working copy is decrypted and has its xref rebuilt. Nothing is opened."
    WHAT = "Save"
    PARTS: Final = {
        Extractable.REVISION: "Revision {}",
        Extractable.ATTACHMENT: "This attachment",
        Extractable.WORKING_COPY: "A working copy",
    }
    FOLDER = "Into"
    DEFAULT_FOLDER = "saved"
    SAVED = "Saved as {}"


class Objects:
    TITLE = "Objects"
    COLUMNS = ("Reference", "Object")
    TRAILER = "trailer"
    NAME = "{} 0 R"
    EVIDENCE = "(evidence)"
    STREAM = "Stream, decoded"
    STREAM_START = "Stream, decoded (its start)"


class Words:
    COLUMNS = ("Word", "Count", "")
    CONTEXTS = ("Page", "In context")
    NONE = "There are no words to count."
    CORPUS = "Words of the corpus in {}"
    STOPPED = "“{}” is a stop word now. X restores it."
    UNSTOPPED = "“{}” is counted again."


class Rereading:
    TITLE = "Extract again"
    NO_PAGES = "Only a PDF whose pages have been read can be extracted again."
    SCOPE = "What"
    SCOPES: Final = {"page": "Page {}", "chapter": "Its chapter", "book": "The whole book"}
    PAGES = "Or the pages"
    PAGES_HINT = "such as 1,5-9"
    METHOD = "Method"
    METHODS: Final = {
        Method.AUTO: "Auto",
        Method.TEXT: "Text layer",
        Method.REPAIR: "Font repair",
        Method.OCR: "OCR",
        Method.PDFMINER: "pdfminer",
    }
    ENGINE = "OCR engine"
    ENGINES: Final = {"rapidocr": "RapidOCR (Chinese, English)", "tesseract": "Tesseract"}
    LANGUAGE = "Language"
    LANGUAGE_HINT = "for Tesseract, such as chi_sim+eng"
    COMPARISON = "Extracted again: {}"
    OLD = "Now"
    NEW = "New"
    SAME = "Page {:,} reads the same"
    DIFFERS = "Page {:,} differs"
    TALLY = " · {:,} of {:,} pages differ"
    FAILED = "It could not be extracted."


class Exporting:
    TITLE = "Export: {}"
    INTRO = "An archive goes into a new folder, or into one file if you end it in .zip."
    FORMAT = "As"
    TREE = "tree"
    FORMATS: Final = {"md": "Markdown", "txt": "Text", "json": "JSON", "csv": "CSV", TREE: "Archive tree"}
    INTO = "Into"
    FOLDER = "export"
    TREE_FOLDER = "exported_books"
    HINT = f"{FOLDER}, or {TREE_FOLDER} for an archive tree"
    CORPUS_TITLE = "Make a corpus: {}"
    CORPUS_INTRO = "Each file's text, the merged text, its words one a line, and their counts."
    CORPUS_FOLDER = "corpus"


class Consent:
    ANSWER = "Answer"
    NO = "No, leave it"
    QUESTIONS: Final = {
        ProtectedTextError: ("Store protected text?", "Yes, store it in the clear"),
        UnrelatedTitlesError: ("Another edition?", "Yes, file it as an edition"),
        HiddenTextError: ("Export hidden text?", "Yes, export it"),
    }


class Searching:
    TITLE = "Search the library"
    HINT = 'words, "a phrase", id:R213'
    COLUMNS = ("ID", "Page", "Passage")
    INTRO = "Only archived books are searched: a archives a file."
    NONE = "Nothing matches."
    INDEXING = "Indexing… {:,}/{:,}"
    PAGE = " · p. {}"
    PRINTED = " (printed {})"
    UNSEARCHABLE = "Not searchable in {}: {}"
    GAP_PAGES = "p. {}"


class Triaging:
    TITLE = "Agreement with the reviews"
    COLUMNS = ("Thresholds", "Agree", "Rate", "Wrong SKIP", "False alarms")
    EXPLANATION = "Each row after the first changes one threshold of inspector.toml."
    NO_REVIEWS = "Nothing is reviewed yet: press m on a file in the list."
    SAMPLE = "{:,} files are sampled for review: n goes to the next, and m reviews it."


class Jobs:
    TITLE = "Jobs"
    COLUMNS = ("Job", "Progress", "State")
    TITLES: Final = {
        "archive": "Archive {}",
        "export": "Export {}",
        "corpus": "Corpus of {}",
        "edit": "Update {}",
        "review": "Review of {}",
    }
    FILES = "{:,} files"
    STATES: Final = {
        State.QUEUED: "queued",
        State.RUNNING: "running",
        State.DONE: "✓ done",
        State.FAILED: "✗ failed",
        State.WITHHELD: "? asked",
        State.CANCELLED: "cancelled",
    }
    NONE = "No jobs yet. Archiving (a), exporting (e) and making a corpus (c) run here."
    MORE = "and {:,} more"
    STAGE = "{} {:,}/{:,}"
    MINUTES_LEFT = ", {:,} min left"
    TARGET = "Into {}"
    DONE = "{}: done, in {}"
    ARCHIVED = "Archived as {ids}, in {1}"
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
        "is:reviewed": "Or overruled, archived, stale, attention, sampled…",
        "-verdict:skip": "The opposite of any term",
    }
