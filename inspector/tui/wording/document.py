"""The words of the tabs of one document."""

from typing import Final

from inspector.document.model import CommentKind, Kind
from inspector.model.diagnosis import Verdict
from inspector.model.dossier import Extractable
from inspector.model.fonts import FontHealth
from inspector.model.options import Method
from inspector.model.page import Route
from inspector.translation import phrase


class Findings:
    CHECKING = phrase("Checking…")
    NONE = phrase("No findings.")
    COLUMNS = (phrase("Rule"), phrase("Pages"), phrase("What was seen"))
    LOOK_FURTHER = phrase("No findings. Press 2 to see its pages, 4 for its chapters, or a to archive it.")
    MEANING = phrase("What it means")
    EVIDENCE = phrase("Evidence")
    SEE_MARKED = phrase("Enter shows the page, with a frame round each place.")
    WHOLE_FILE = phrase("This finding is about the whole file.")
    ON_PAGES = phrase("  p. {pages}")
    UNJUDGED = phrase("The triage does not say. Press R in the list to check the file here.")
    REVIEWED = phrase("° Reviewed")
    OVERRULED = phrase("* Overruled as {verdict}")
    MENDABLE = phrase("F writes a copy that a reader can search.")
    NEXT_STEPS: Final = {
        Verdict.PARTIAL: phrase("Archiving (a) reads those pages by OCR."),
        Verdict.OCR_REQUIRED: phrase("Archiving (a) reads it by OCR, at some seconds a page."),
        Verdict.GARBLED: phrase("Archiving (a) repairs the fonts, or else uses OCR."),
        Verdict.LOCKED: phrase("Press p to enter its password, or K to archive it as it is."),
        Verdict.CORRUPT: phrase("Find another copy of this file. K archives this one as it is."),
        Verdict.FAILED: phrase("Press R in the list to try again."),
    }


class Tabs:
    FINDINGS = phrase("Findings")
    PAGES = phrase("Pages", "tab")
    FONTS = phrase("Fonts")
    CHAPTERS = phrase("Chapters")
    METADATA = phrase("Metadata")
    HISTORY = phrase("History")
    WORDS = phrase("Words")
    NOTES = phrase("Notes", "tab")
    CHECKING = phrase("Checking…")
    READING = phrase("Reading…")
    REBUILT = phrase("The book has been rebuilt. u undoes this.")
    KEPT = phrase("Kept for when the file is archived (a). u undoes this.")
    UNDONE = phrase("Undone.")


class Pages:
    POSITION = phrase("Page {page:,} of {count:,}")
    PART = phrase("Part {part:,} of {count:,} (this format has no pages)")
    PRINTED = phrase("printed {number}")
    ROUTES: Final = {
        Route.TEXT: phrase("text layer"),
        Route.REPAIR: phrase("font repair"),
        Route.OCR: "OCR",
        Route.PDFMINER: "pdfminer",
        Route.UNREAD: phrase("could not be read"),
    }
    LEGEND: Final = {
        "blank": phrase("no text"),
        "trouble": phrase("finding"),
        Route.TEXT: phrase("text"),
        Route.REPAIR: phrase("repair"),
        Route.OCR: "OCR",
        Route.PDFMINER: "pdfminer",
        Route.UNREAD: phrase("unread"),
    }
    PICTURES: Final = {Kind.FIGURE: phrase("Figure"), Kind.FORMULA: phrase("Formula, as a picture")}
    # How our notes in a stored text begin, which is always in English. # stands for the page.
    NOTES: Final = {
        "Page # was not recovered": phrase("[Page {page} was not recovered: {cause}.]"),
        "Page # was not fully recovered": phrase("[Page {page} was not fully recovered: {cause}.]"),
        "This document was not read": phrase("[This document was not read: {cause}.]"),
        "Not read": phrase("[Not read: {cause}.]"),
        "Not fully read": phrase("[Not fully read: {cause}.]"),
        "Doubtful": phrase("[Doubtful: {cause}.]"),
    }
    STRUCK_OUT = phrase("[struck out: ")
    PICTURE = phrase("picture {number} of {count}")
    NUMBER = phrase("The printed number of page {page:,}")
    NUMBER_INTRO = phrase("The count goes on from here. “none” ends it, and no answer drops your setting.")
    NUMBERS_SET = phrase("\nSet so far: {numbering}")
    NUMBERED = phrase("Numbered")
    NUMBER_HINT = phrase("such as 167, xii, A-1 or none")
    GO_TO = phrase("Go to a page")
    PAGE = phrase("Page")
    NO_TEXT = phrase("(no text)")
    AWAITS_OCR = phrase("Press r to read it now, or a to archive the whole file.")
    NO_TROUBLE = phrase("No page needs attention.")
    LEFT_OUT = phrase("Left out of the text")
    NOTHING_LEFT_OUT = phrase("Nothing is left out of this page's text.")
    WORDS_IN_HISTORY = phrase("(History shows the words)")


class Fonts:
    BEFORE_REPAIR = phrase("Before repair: ")
    COLUMNS = (phrase("Font"), phrase("Embedded"), phrase("Drawn"), phrase("Mapped"), phrase("Health"), phrase("Pages"))
    GLYPHS = (phrase("Reads as"), phrase("Or perhaps"), phrase("Times"), phrase("Page"), phrase("Font"))
    HEALTH: Final = {
        FontHealth.SOUND: phrase("sound"),
        FontHealth.UNMAPPED: phrase("unmapped"),
        FontHealth.FALSE_MAP: phrase("false map"),
        FontHealth.DAMAGED: phrase("damaged"),
    }
    SUBSET, WHOLE, STANDARD, MISSING = phrase("subset"), phrase("yes"), phrase("standard"), phrase("no")
    NONE = phrase("No text is drawn with a font.")
    DOUBTS = phrase("Glyphs that repair is unsure of")
    NO_DOUBTS = phrase("Repair has no glyph in doubt.")
    CORRECT = phrase("Correct a glyph")
    CORRECT_INTRO = phrase("This changes all {count:,} places where it is drawn.")
    READS_AS = phrase("Reads as")


class Chapters:
    COLUMNS = (phrase("Chapter"), phrase("Pages"), phrase("Characters"))
    NONE = phrase("There is no text to divide.")
    CHUNK = phrase("── chunk {number} of {count} · {characters:,} characters")
    CHUNK_PAGES = phrase(" · p. {pages}")
    MORE = phrase("and {count:,} more chunks")
    RENAME = phrase("Rename the chapter")
    SPLIT = phrase("Begin a new chapter")
    MOVE = phrase("Move the chapter's start")
    NAME = phrase("Title", "of a chapter")
    PAGE = phrase("At page")
    PLACE_INTRO = phrase("Give a page to begin at its top, or a few words to begin at their paragraph.")
    WORDS = phrase("At the words")
    WORDS_HINT = phrase("on that page, or else from here on")


class Metadata:
    COLUMNS = ("", phrase("Archive", "its record"), phrase("File name"), "Info", "XMP")
    FIELDS: Final = {
        "doc_id": phrase("ID"),
        "title_en": phrase("English title"),
        "title_zh": phrase("Chinese title"),
        "author": phrase("Author"),
        "year": phrase("Year"),
        "journal": phrase("Journal"),
        "publisher": phrase("Publisher"),
        "volume": phrase("Volume"),
        "issue": phrase("Issue"),
        "page_range": phrase("Pages"),
        "doi": "DOI",
        "isbn": "ISBN",
    }
    EDIT = phrase("Describe the book")
    EDIT_INTRO = phrase("This goes into the archive's meta. The file itself is never changed.")


class History:
    COLUMNS = (phrase("What", "event"), phrase("When or where"), phrase("Detail"))
    NOT_A_PDF = phrase("Only a PDF has a history.")
    NOTHING = phrase("No revision, signature, hidden text, active content or attachment was found.")
    HIDDEN = phrase("Hidden text")
    ASK_FOR_WORDS = phrase("w shows the words")
    REDACTED_LATER = phrase("revision {revision} still holds words that were blacked out later")
    LAYER = phrase("Layer")
    LAYER_STATES: Final = {True: phrase("shown"), False: phrase("hidden")}
    XMP = phrase("XMP: {action}")
    ATTACHMENT = phrase("Attachment")
    UNREADABLE = phrase("unreadable")
    NO_DATE = phrase("no date")
    UNEXAMINED = phrase("Not examined")
    ON_PAGE = phrase("p. {page}")
    SAVE = phrase("Save as a new file")
    SAVE_INTRO = phrase("A working copy is decrypted and has its xref rebuilt. Nothing is opened.")
    WHAT = phrase("Save")
    PARTS: Final = {
        Extractable.REVISION: phrase("Revision {number}"),
        Extractable.ATTACHMENT: phrase("This attachment"),
        Extractable.WORKING_COPY: phrase("A working copy"),
    }
    FOLDER = phrase("Into")
    DEFAULT_FOLDER = "saved"
    SAVED = phrase("Saved as {path}")


class Objects:
    TITLE = phrase("Objects")
    COLUMNS = (phrase("Reference"), phrase("Object"))
    TRAILER = "trailer"
    NAME = "{number} 0 R"
    EVIDENCE = phrase("(evidence)")
    STREAM = phrase("Stream, decoded")
    STREAM_START = phrase("Stream, decoded (its start)")


class Words:
    COLUMNS = (phrase("Word"), phrase("Count"), "")
    CONTEXTS = (phrase("Page"), phrase("In context"))
    NONE = phrase("There are no words to count.")
    CORPUS = phrase("Words of the corpus in {folder}")
    STOPPED = phrase("“{word}” is a stop word now. X restores it.")
    UNSTOPPED = phrase("“{word}” is counted again.")


class Rereading:
    TITLE = phrase("Extract again")
    NO_PAGES = phrase("Only a PDF or a scan whose pages have been read can be extracted again.")
    SCOPE = phrase("What")
    SCOPES: Final = {"page": phrase("Page {page}"), "chapter": phrase("Its chapter"), "book": phrase("The whole book")}
    PAGES = phrase("Or the pages")
    PAGES_HINT = phrase("such as 1,5-9")
    METHOD = phrase("Method")
    METHODS: Final = {
        Method.AUTO: phrase("Auto"),
        Method.TEXT: phrase("Text layer"),
        Method.REPAIR: phrase("Font repair"),
        Method.OCR: "OCR",
        Method.PDFMINER: "pdfminer",
    }
    ENGINE = phrase("OCR engine")
    ENGINES: Final = {"rapidocr": phrase("RapidOCR (Chinese, English)"), "tesseract": "Tesseract"}
    LANGUAGE = phrase("Language")
    LANGUAGE_HINT = phrase("for Tesseract, such as chi_sim+eng")
    COMPARISON = phrase("Extracted again: {method}")
    OLD = phrase("Now")
    NEW = phrase("New")
    SAME = phrase("Page {page:,} reads the same")
    DIFFERS = phrase("Page {page:,} differs")
    TALLY = phrase(" · {differing:,} of {count:,} pages differ")
    CHAPTERS_PENDING = phrase("Seeing whether the chapters change…")
    CHAPTERS_CHANGE = phrase("The chapters change:")
    CHAPTERS_STAY = phrase("The chapters stay as they are.")
    FAILED = phrase("It could not be extracted.")


class Notes:
    COLUMNS = (phrase("Page"), phrase("Kind"), phrase("By"), phrase("Note", "its words"))
    KINDS: Final = {
        CommentKind.NOTE: phrase("note"),
        CommentKind.HIGHLIGHT: phrase("highlight"),
        CommentKind.UNDERLINE: phrase("underline"),
        CommentKind.STRIKE_OUT: phrase("strike-out"),
    }
    NONE = phrase("No reader has left a highlight or a comment.")
    ON_THIS_PAGE = phrase("Readers' notes")
    QUOTED = phrase("“{words}”")
