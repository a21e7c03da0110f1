"""The words of the tabs of one document."""

from typing import Final

from inspector.document.model import CommentKind, Kind
from inspector.model.diagnosis import Verdict
from inspector.model.dossier import Extractable
from inspector.model.fonts import FontHealth
from inspector.model.options import Method
from inspector.model.page import Route


class Findings:
    CHECKING = "Checking…"
    NONE = "No findings."
    COLUMNS = ("Rule", "Pages", "What was seen")
    LOOK_FURTHER = "No findings. Press 2 to see its pages, 4 for its chapters, or a to archive it."
    MEANING = "What it means"
    EVIDENCE = "Evidence"
    SEE_MARKED = "Enter shows the page, with a frame round each place."
    WHOLE_FILE = "This finding is about the whole file."
    ON_PAGES = "  p. {}"
    UNJUDGED = "The triage does not say. Press R in the list to check the file here."
    REVIEWED = "° Reviewed"
    OVERRULED = "* Overruled as {}"
    NEXT_STEPS: Final = {
        Verdict.PARTIAL: "Archiving (a) reads those pages by OCR.",
        Verdict.OCR_REQUIRED: "Archiving (a) reads it by OCR, at some seconds a page.",
        Verdict.GARBLED: "Archiving (a) repairs the fonts, or else uses OCR.",
        Verdict.LOCKED: "Press p to enter its password, or K to archive it as it is.",
        Verdict.CORRUPT: "Find another copy of this file. K archives this one as it is.",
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
    NOTES = "Notes"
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
    PICTURES: Final = {Kind.FIGURE: "Figure", Kind.FORMULA: "Formula, as a picture"}
    PICTURE = "picture {} of {}"
    NUMBER = "The printed number of page {:,}"
    NUMBER_INTRO = "The count goes on from here. “none” ends it, and no answer drops your setting."
    NUMBERS_SET = "\nSet so far: {}"
    NUMBERED = "Numbered"
    NUMBER_HINT = "such as 167, xii, A-1 or none"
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
    HEALTH: Final = {
        FontHealth.SOUND: "sound",
        FontHealth.UNMAPPED: "unmapped",
        FontHealth.FALSE_MAP: "false map",
        FontHealth.DAMAGED: "damaged",
    }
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
    FIELDS: Final = {
        "doc_id": "ID",
        "title_en": "English title",
        "title_zh": "Chinese title",
        "author": "Author",
        "year": "Year",
        "journal": "Journal",
        "publisher": "Publisher",
        "volume": "Volume",
        "issue": "Issue",
        "page_range": "Pages",
        "doi": "DOI",
        "isbn": "ISBN",
    }
    EDIT = "Describe the book"
    EDIT_INTRO = "This goes into the archive's meta. The file itself is never changed."


class History:
    COLUMNS = ("What", "When or where", "Detail")
    NOT_A_PDF = "Only a PDF has a history."
    NOTHING = "No revision, signature, hidden text, active content or attachment was found."
    HIDDEN = "Hidden text"
    ASK_FOR_WORDS = "w shows the words"
    REDACTED_LATER = "revision {} still holds words that were blacked out later"
    LAYER = "Layer"
    LAYER_STATES: Final = {True: "shown", False: "hidden"}
    XMP = "XMP: {}"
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
    CHAPTERS_PENDING = "Seeing whether the chapters change…"
    CHAPTERS_CHANGE = "The chapters change:"
    CHAPTERS_STAY = "The chapters stay as they are."
    FAILED = "It could not be extracted."


class Notes:
    COLUMNS = ("Page", "Kind", "By", "Note")
    KINDS: Final = {
        CommentKind.NOTE: "note",
        CommentKind.HIGHLIGHT: "highlight",
        CommentKind.UNDERLINE: "underline",
        CommentKind.STRIKE_OUT: "strike-out",
    }
    NONE = "No reader has left a highlight or a comment."
    ON_THIS_PAGE = "Readers' notes"
    QUOTED = "“{}”"
