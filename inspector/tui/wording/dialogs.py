"""The words of the dialogs."""

from typing import Final, NamedTuple

from inspector.api.workbench.tasks import State
from inspector.archive.manifest import ConsentError, HiddenTextError, ProtectedTextError, UnrelatedTitlesError
from inspector.model.diagnosis import Verdict
from inspector.translation import phrase


class Reviewing:
    TITLE = phrase("Review: {subject}")
    INTRO = phrase("Your verdict stands for any copy of this content: here, in a triage and in the library.")
    VERDICT = phrase("Verdict")
    AGREE = phrase("Agree")
    WITHDRAW = phrase("Withdraw the review")
    NOTE = phrase("Note", "of a review")
    NOTE_HINT = phrase("optional")
    NOT_CHECKED = phrase("Only a file that has been read can be reviewed.")


class Unlocking:
    TITLE = phrase("Enter a password")
    INTRO = phrase("It is tried on every locked file, and kept only until you quit.")
    PASSWORD = phrase("Password")


class Exporting:
    TITLE = phrase("Export: {subject}")
    INTRO = phrase("An archive goes into a new folder, or into one file if you end it in .zip.")
    FORMAT = phrase("As")
    TREE = "tree"
    FORMATS: Final = {
        "md": "Markdown",
        "txt": phrase("Text"),
        "json": "JSON",
        "csv": "CSV",
        TREE: phrase("Archive tree"),
    }
    INTO = phrase("Into")
    FOLDER = "export"
    TREE_FOLDER = "exported_books"
    HINT = phrase("{folder}, or {tree} for an archive tree").format(folder=FOLDER, tree=TREE_FOLDER)
    CORPUS_TITLE = phrase("Make a corpus: {subject}")
    CORPUS_INTRO = phrase("Each file's text, the merged text, its words one a line, and their counts.")
    CORPUS_FOLDER = "corpus"


class Question(NamedTuple):
    heading: str
    answers: dict[str, str]  # besides no


class Consent:
    ANSWER = phrase("Answer")
    NO = phrase("No, leave it")
    TO_ARCHIVE: Final = {
        ProtectedTextError: Question(phrase("Store protected text?"), {"clear": phrase("Yes, store it in the clear")}),
        UnrelatedTitlesError: Question(
            phrase("Another edition?"),
            {
                "edition": phrase("Yes, file it as an edition"),
                "replace": phrase("Replace the book; its original moves to kept/"),
            },
        ),
    }
    TO_EXPORT: Final[dict[type[ConsentError], Question]] = {
        HiddenTextError: Question(phrase("Export hidden text?"), {"yes": phrase("Yes, export it")}),
        ProtectedTextError: Question(phrase("Export protected text?"), {"yes": phrase("Yes, export it in the clear")}),
    }


class Searching:
    TITLE = phrase("Search the library")
    WITHIN = phrase("Search: {title}")
    HINT = phrase('words, a question, "a phrase", id:R213')
    COLUMNS = (phrase("Book"), phrase("Page"), phrase("Passage"))
    COLUMNS_WITHIN = (phrase("Chapter"), phrase("Page"), phrase("Passage"))
    PARTIAL = phrase("≈ Partial matches: no passage has all that you typed.")
    INTRO = phrase("Only archived books are searched: a archives a file.")
    NONE = phrase("Nothing matches.")
    INDEXING = phrase("Indexing… {done:,}/{total:,}")
    PAGE = phrase(" · p. {page}")
    PRINTED = phrase(" (printed {number})")
    IN_A_NOTE = phrase(" · in a reader's note")
    UNSEARCHABLE = phrase("Not searchable in {title}: {what}")
    GAP_PAGES = phrase("p. {pages}")


class Triaging:
    TITLE = phrase("Agreement with the reviews")
    COLUMNS = (
        phrase("Thresholds"),
        phrase("Agree", "how many"),
        phrase("Rate"),
        phrase("Wrong SKIP"),
        phrase("False alarms"),
    )
    EXPLANATION = phrase("Each row after the first changes one threshold of inspector.toml.")
    NO_REVIEWS = phrase("Nothing is reviewed yet: press m on a file in the list.")
    SAMPLE = phrase("{count:,} files are sampled for review: n goes to the next, and m reviews it.")


class Repairing:
    TITLE = phrase("Repair: {subject}")
    INTRO = phrase("A copy that looks the same, and can be searched. The original is not changed.")
    PURPOSE = phrase("Copy", "noun")
    PURPOSES: Final = {
        "mend": phrase("Mended"),
        "sanitise": phrase("Sanitised, to share"),
        "archive": phrase("Kept in the library"),
    }
    STANDARD = phrase("As")
    STANDARDS: Final = {"pdf": "PDF", "pdfa": "PDF/A-2b"}
    LOCK = phrase("Any lock")
    LOCKS: Final = {"keep": phrase("Stays"), "unlock": phrase("Is removed")}
    FOLDER = "mended"
    DONE = phrase("{job}: done")
    ONLY_PLAIN = phrase("The library keeps only a plain mended copy, beside the original.")
    RESULTS = phrase("What was mended")
    SHORT = phrase("Not wholly mended: {count:,}")


class Comparing:
    TITLE = phrase("Compare: {subject}")
    TOO_MANY = phrase("Select two files to compare, or one to be asked for the other.")
    INTRO = phrase("This file was saved {count:,} times, and holds each of those revisions.")
    WITH = phrase("Compare")
    CHOICES: Final = {"revisions": phrase("Two of its revisions"), "file": phrase("With another file")}
    OLD_REVISION = phrase("Old revision")
    NEW_REVISION = phrase("New revision")
    PICK = phrase("Compare {subject} with…")
    RESULTS = phrase("What differs")
    COLUMNS = (phrase("Old p."), phrase("New p."), phrase("Change"))
    MOVED = phrase("moved")
    IGNORED = phrase("Differences of typesetting, such as hyphens and quotes: {count:,}. E lists them.")
    CUT = phrase(" … {count:,} more characters … ")
    SAVE = phrase("Save as a web page")
    SAVE_INTRO = phrase("One file, with both texts side by side and the changes marked.")
    FILE = phrase("File")
    DEFAULT_FILE = "comparison.html"


class Palette:
    HINT = phrase("Search for commands…")
    NONE = phrase("No command matches.")


class Jobs:
    TITLE = phrase("Jobs")
    COLUMNS = (phrase("Job"), phrase("Progress"), phrase("State"))
    TITLES: Final = {
        "archive": phrase("Archive {subject}"),
        "export": phrase("Export {subject}"),
        "repair": phrase("Repair {subject}"),
        "corpus": phrase("Corpus of {subject}"),
        "edit": phrase("Update {subject}"),
        "review": phrase("Review of {subject}"),
    }
    FILES = phrase("{count:,} files")
    STATES: Final = {
        State.QUEUED: phrase("queued"),
        State.RUNNING: phrase("running"),
        State.DONE: phrase("✓ done"),
        State.FAILED: phrase("✗ failed"),
        State.WITHHELD: phrase("? asked"),
        State.CANCELLED: phrase("cancelled"),
    }
    NONE = phrase("No jobs yet. Archiving (a), exporting (e) and making a corpus (c) run here.")
    MORE = phrase("and {count:,} more")
    STAGE = phrase("{stage} {done:,}/{total:,}")
    MINUTES_LEFT = phrase(", {minutes:,} min left")
    TARGET = phrase("Into {folder}")
    DONE = phrase("{job}: done, in {folder}")
    ARCHIVED = phrase("Archived as {ids}, in {folder}. L shows the books.")
    ARCHIVED_MANY = phrase("Archived {count:,} files, in {folder}. L shows the books.")
    KEEP_UNREADABLE = phrase("K keeps a file that cannot be read as it is, with its report.")
    LINE_HINT = phrase("J jobs")
    LINE_HINT_QUEUED = phrase("{count} queued · J jobs")
    LINE_FAILED = phrase("✗ {count:,} failed · J says why")
    QUITTING = phrase("Quitting when the jobs are done. Press q again to stop them now.")


class Help:
    TITLE = phrase("Help")
    INTRO = phrase(
        "Each file gets a verdict on its text, and a condition. Go through the troubled ones with n, "
        "look inside with Enter, and archive with a. Ctrl+P finds any command by name."
    )
    KEYS = phrase("Keys")
    VERDICTS_TITLE = phrase("Verdicts (° reviewed, * overruled)")
    VERDICTS: Final = {
        Verdict.SKIP: phrase("Its text can be used as it is: OCR can be skipped"),
        Verdict.PARTIAL: phrase("Some pages need OCR"),
        Verdict.OCR_REQUIRED: phrase("It has no usable text"),
        Verdict.GARBLED: phrase("Its text is not what its pages show"),
        Verdict.LOCKED: phrase("It needs a password"),
        Verdict.CORRUPT: phrase("No page can be recovered"),
        Verdict.FAILED: phrase("The check crashed, ran out of time or was refused"),
    }
    CONDITIONS_TITLE = phrase("Conditions")
    FILTERS_TITLE = phrase("Filter terms (all must hold)")
    FILTERS: Final = {
        'harbour "a b"': phrase("In the ID, the title or the path"),
        "verdict:garbled": phrase("A verdict, or several: verdict:ocr,partial"),
        "condition:damaged": phrase("A condition, or several: condition:altered,at-risk"),
        "rule:xref-damaged": phrase("A rule, or how it begins: rule:font"),
        "is:reviewed": phrase("Or overruled, archived, stale, attention, sampled…"),
        "-verdict:skip": phrase("The opposite of any term"),
    }
