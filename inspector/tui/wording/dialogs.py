"""The words of the dialogs."""

from typing import Final, NamedTuple

from inspector.api.workbench.tasks import State
from inspector.archive.manifest import ConsentError, HiddenTextError, ProtectedTextError, UnrelatedTitlesError
from inspector.model.diagnosis import Verdict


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


class Question(NamedTuple):
    heading: str
    answers: dict[str, str]  # besides no


class Consent:
    ANSWER = "Answer"
    NO = "No, leave it"
    TO_ARCHIVE: Final = {
        ProtectedTextError: Question("Store protected text?", {"clear": "Yes, store it in the clear"}),
        UnrelatedTitlesError: Question(
            "Another edition?",
            {"edition": "Yes, file it as an edition", "replace": "Replace the book; its original moves to kept/"},
        ),
    }
    TO_EXPORT: Final[dict[type[ConsentError], Question]] = {
        HiddenTextError: Question("Export hidden text?", {"yes": "Yes, export it"}),
        ProtectedTextError: Question("Export protected text?", {"yes": "Yes, export it in the clear"}),
    }


class Searching:
    TITLE = "Search the library"
    WITHIN = "Search: {}"
    HINT = 'words, a question, "a phrase", id:R213'
    COLUMNS = ("Book", "Page", "Passage")
    COLUMNS_WITHIN = ("Chapter", "Page", "Passage")
    PARTIAL = "≈ Partial matches: no passage has all of those words."
    INTRO = "Only archived books are searched: a archives a file."
    NONE = "Nothing matches."
    INDEXING = "Indexing… {:,}/{:,}"
    PAGE = " · p. {}"
    PRINTED = " (printed {})"
    IN_A_NOTE = " · in a reader's note"
    UNSEARCHABLE = "Not searchable in {}: {}"
    GAP_PAGES = "p. {}"


class Triaging:
    TITLE = "Agreement with the reviews"
    COLUMNS = ("Thresholds", "Agree", "Rate", "Wrong SKIP", "False alarms")
    EXPLANATION = "Each row after the first changes one threshold of inspector.toml."
    NO_REVIEWS = "Nothing is reviewed yet: press m on a file in the list."
    SAMPLE = "{:,} files are sampled for review: n goes to the next, and m reviews it."


class Repairing:
    TITLE = "Repair: {}"
    INTRO = "A copy that looks the same, and can be searched. The original is not changed."
    PURPOSE = "Copy"
    PURPOSES: Final = {"mend": "Mended", "sanitise": "Mended, and sanitised to share"}
    STANDARD = "As"
    STANDARDS: Final = {"pdf": "PDF", "pdfa": "PDF/A-2b"}
    LOCK = "Any lock"
    LOCKS: Final = {"keep": "Stays", "unlock": "Is removed"}
    FOLDER = "mended"
    DONE = "{}: done"
    RESULTS = "What was mended"
    SHORT = "Not wholly mended: {:,}"


class Jobs:
    TITLE = "Jobs"
    COLUMNS = ("Job", "Progress", "State")
    TITLES: Final = {
        "archive": "Archive {}",
        "export": "Export {}",
        "repair": "Repair {}",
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
    ARCHIVED = "Archived as {ids}, in {1}. L shows the books."
    FAILED = "{}: {}"
    KEEP_UNREADABLE = "K keeps a file that cannot be read as it is, with its report."
    LINE_HINT = "J jobs"
    LINE_HINT_QUEUED = "{} queued · J jobs"
    LINE_FAILED = "✗ {:,} failed · J says why"
    QUITTING = "Quitting when the jobs are done. Press q again to stop them now."


class Help:
    TITLE = "Help"
    INTRO = (
        "Each file gets a verdict on its text, and a condition. Go through the troubled ones with n, "
        "look inside with Enter, and archive with a. Ctrl+P finds any command by name."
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
    CONDITIONS_TITLE = "Conditions"
    FILTERS_TITLE = "Filter terms (all must hold)"
    FILTERS: Final = {
        'harbour "a b"': "In the ID, the title or the path",
        "verdict:garbled": "A verdict, or several: verdict:ocr,partial",
        "condition:damaged": "A condition, or several: condition:altered,at-risk",
        "rule:xref-damaged": "A rule, or how it begins: rule:font",
        "is:reviewed": "Or overruled, archived, stale, attention, sampled…",
        "-verdict:skip": "The opposite of any term",
    }
