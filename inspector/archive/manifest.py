"""The manifest, a person's choices, and what a change to the library reports."""

from enum import StrEnum
from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from inspector.archive.events import Accession, Event
from inspector.document.model import Removal
from inspector.document.page_numbers import PageNumbering
from inspector.model.condition import Condition
from inspector.model.diagnosis import Verdict
from inspector.model.errors import InspectorError
from inspector.model.fonts import DoubtfulGlyph, GlyphCorrections
from inspector.model.messages import Message
from inspector.model.options import ExtractOptions, Method, PageMethod
from inspector.model.outline import ChapterStart
from inspector.model.page import Route
from inspector.model.record import AUTHOR_SEPARATOR
from inspector.model.review import Review
from inspector.model.sketch import Sketch
from inspector.model.versions import EXTRACTOR_VERSION
from inspector.text.titles import plain_line

FORMAT_VERSION = 2
# A manifest may come from someone else, so it cannot name a file outside its book.
BookPath = Annotated[
    str, Meta(pattern=r"^((raw|mended|text|chapters|chunks|figures|notes|index|meta)/[^./\\:][^/\\:]*)?$")
]
KeptPath = Annotated[str, Meta(pattern=r"^(kept/raw/[^./\\:][^/\\:]*)?$")]


class ConsentError(InspectorError):
    """Nothing was done, because a person has to agree first. Its arguments are the reason and the remedy."""

    @property
    def reason(self) -> str:
        return str(self.args[0])

    @property
    def message(self) -> Message:
        return Message.of("needs-consent", "{reason}: {remedy}", reason=self.args[0], remedy=self.args[1])

    def __str__(self) -> str:
        return str(self.message)


class UnrelatedTitlesError(ConsentError):
    """Agree with `Request.new_edition`."""


class UnrelatedReplacementError(ConsentError):
    """Agree with `Request.allow_unrelated`."""


class ProtectedTextError(ConsentError):
    """Agree with `Request.allow_clear_text`, or for an export with `allow_clear_text`."""


class HiddenTextError(ConsentError):
    """Agree with `allow_hidden_text`."""


class Rereading(Struct, frozen=True):
    pages: list[int]
    reading: PageMethod


class Choices(Struct, frozen=True, omit_defaults=True):
    """What a person decided about one edition. None leaves a thing to the program."""

    doc_id: str | None = None
    title_en: str | None = None
    title_zh: str | None = None
    author: str | None = None
    method: Method = Method.AUTO
    rereadings: list[Rereading] = []  # oldest first; the last that names a page counts
    glyphs: GlyphCorrections = {}
    chapters: list[ChapterStart] | None = None
    page_numbers: PageNumbering = {}
    figures: bool = True
    mended: bool = False  # keep a mended copy beside the original
    year: str | None = None
    journal: str | None = None
    publisher: str | None = None
    volume: str | None = None
    issue: str | None = None
    page_range: str | None = None
    doi: str | None = None
    isbn: str | None = None

    def reread(self, pages: list[int], reading: PageMethod) -> Self:
        return replace(self, rereadings=[*self.rereadings, Rereading(sorted(pages), reading)])

    def undo_rereading(self, page: int | None = None) -> Self:
        """Take back the latest rereading, or the latest that covers `page`."""
        covering = [index for index, done in enumerate(self.rereadings) if page is None or page in done.pages]
        return replace(self, rereadings=[done for i, done in enumerate(self.rereadings) if i not in covering[-1:]])

    def correct_glyph(self, font: str, code: int, text: str) -> Self:
        return replace(self, glyphs=self.glyphs | {font: self.glyphs.get(font, {}) | {code: text}})

    def for_another_file(self) -> Self:
        """Without the choices that name one file's pages and fonts."""
        return replace(self, rereadings=[], glyphs={}, page_numbers={})

    def extract_options(self, ocr: bool = True) -> ExtractOptions:
        readings = {page: done.reading for done in self.rereadings for page in done.pages}
        return ExtractOptions(method=self.method, readings=readings, glyphs=self.glyphs, ocr=ocr, figures=self.figures)


class Request(Struct, frozen=True, kw_only=True):
    """How to archive a file."""

    doc_id: str | None = None  # in place of the one in its name
    edition: str | None = None  # the label to give it, or of the edition to replace
    new_edition: bool = False  # it may join a book with an unrelated title
    replace: bool = False
    allow_clear_text: bool = False  # the text of a password-protected file may be stored
    method: Method | None = None  # None keeps the one chosen before
    ocr: bool = True
    choices: Choices | None = None  # None keeps those made before
    dry_run: bool = False
    figures: bool | None = None  # None keeps what was chosen before
    mended: bool | None = None  # likewise
    allow_unrelated: bool = False  # it may replace an original with an unrelated title
    keep_unreadable: bool = False  # a locked, corrupt or unsupported file is kept as bytes, with its report


class Description(Struct, frozen=True):
    title_en: str = ""
    title_zh: str = ""
    author: str = ""
    year: str = ""
    journal: str = ""
    publisher: str = ""
    volume: str = ""
    issue: str = ""
    page_range: str = ""  # within its journal
    doi: str = ""
    isbn: str = ""

    @property
    def title(self) -> str:
        return f"{self.title_en} {self.title_zh}".strip()

    def with_choices(self, choices: Choices) -> Self:
        chosen = {name: getattr(choices, name) for name in self.__struct_fields__}
        return replace(self, **{name: plain_line(value) for name, value in chosen.items() if value is not None})


class ChapterRecord(Struct):
    file: str  # its name in chapters/
    title: str
    start_page: int | None
    end_page: int | None
    printed_pages: str
    first_block: int  # in the edition's stored blocks
    characters: int
    chunks: int


class Edition(Struct, kw_only=True):
    """One original file and all that was made from it."""

    label: str  # empty for the first
    sha256: str
    size: int
    file_name: str
    source_path: str
    archived_at: str
    found_id: str  # before any choice
    found: Description  # from the file's name and metadata
    choices: Choices = Choices()
    raw: BookPath = ""  # empty in an export without originals
    format: str = ""
    pages: int | None = None
    verdict: Verdict = Verdict.SKIP
    condition: Condition | None = None  # format version 1 recorded none
    review: Review | None = None
    accessions: list[Accession] = []
    is_bytes_only: bool = False  # it could not be read, and has no text
    is_protected: bool = False  # the original needs a password
    hides_text: bool = False  # the original has a failed redaction or hidden text
    ocr_allowed: bool = True
    extractor_version: int = 1  # format version 1 recorded none
    read_with: str = ""  # a digest of the settings that shaped the text
    chunk_size: int = 0
    chapter_source: str = ""
    chapters: list[ChapterRecord] = []
    routes: list[Route] = []  # one for each page
    doubtful_glyphs: list[DoubtfulGlyph] = []
    warnings: list[Message] = []
    left_out: list[Removal] = []
    sketch: Sketch | None = None  # of its text, for finding near-duplicates
    files: dict[BookPath, str] = {}  # to its SHA-256

    @property
    def description(self) -> Description:
        return self.found.with_choices(self.choices)

    @property
    def title(self) -> str:
        return self.description.title or plain_line(self.file_name)

    @property
    def is_stale(self) -> bool:
        """Whether an older extractor made its text."""
        return self.extractor_version < EXTRACTOR_VERSION

    @property
    def may_leak(self) -> bool:
        """Whether hidden words may be in its titles or report, which the first extractor did not mask."""
        return self.extractor_version == 1 and self.hides_text

    @property
    def unread_pages(self) -> list[int]:
        return [number for number, route in enumerate(self.routes, 1) if route is Route.UNREAD]


class FormerOriginal(Struct):
    """An original that another has replaced."""

    edition: str
    sha256: str
    size: int
    accessions: list[Accession]
    kept: KeptPath  # empty where the file was lost, and in an export


class Manifest(Struct, kw_only=True):
    format_version: int = FORMAT_VERSION
    doc_id: str
    editions: list[Edition] = []
    files: dict[BookPath, str] = {}  # those that the editions share
    replaced: list[FormerOriginal] = []
    events: list[Event] = []  # those that changed the book, oldest first

    @property
    def checksums(self) -> dict[str, str]:
        return self.files | {path: digest for edition in self.editions for path, digest in edition.files.items()}

    def edition(self, label: str) -> Edition | None:
        return next((edition for edition in self.editions if edition.label.casefold() == label.casefold()), None)

    def holding(self, sha256: str) -> Edition | None:
        return next((edition for edition in self.editions if edition.sha256 == sha256), None)


class CatalogEntry(Struct, frozen=True, array_like=True, gc=False):
    """One edition: where the library keeps it, and what a list of the books shows."""

    doc_id: str
    edition: str
    sha256: str
    size: int
    source_path: str
    chosen_title: str = ""  # empty unless a person has set one
    extractor_version: int = 1
    title: str = ""
    author: str = ""
    year: str = ""
    pages: int | None = None
    verdict: Verdict = Verdict.SKIP
    condition: Condition | None = None
    raw: str = ""
    first_chapter: str = ""
    is_protected: bool = False  # it has text, though its original needs a password
    may_leak: bool = False
    sketch: Sketch | None = None

    @classmethod
    def of(cls, doc_id: str, edition: Edition) -> Self:
        choices, described = edition.choices, edition.description
        return cls(
            doc_id,
            edition.label,
            edition.sha256,
            edition.size,
            edition.source_path,
            chosen_title="" if choices.title_en is choices.title_zh is None else edition.title,
            extractor_version=edition.extractor_version,
            title=edition.title,
            author=described.author,
            year=described.year,
            pages=edition.pages,
            verdict=edition.verdict,
            condition=edition.condition,
            raw=edition.raw,
            first_chapter=f"chapters/{edition.chapters[0].file}" if edition.chapters else "",
            is_protected=edition.is_protected and not edition.is_bytes_only,
            may_leak=edition.may_leak,
            sketch=edition.sketch,
        )

    @property
    def is_stale(self) -> bool:
        return self.extractor_version < EXTRACTOR_VERSION

    @property
    def short_author(self) -> str:
        """The first of a long line of authors."""
        first, *others = self.author.split(AUTHOR_SEPARATOR)
        return f"{first} …" if len(others) > 1 else self.author

    @property
    def listing(self) -> dict[str, object]:
        """Its public facts, with no local path."""
        names = "doc_id", "edition", "title", "author", "year", "pages", "verdict", "condition", "sha256"
        return {name: getattr(self, name) for name in names} | {"stale": self.is_stale}


class ChunkMetadata(Struct, omit_defaults=True):
    """Flat and without nulls, as vector stores require."""

    chapter: str
    book: str
    doc_id: str
    chapter_title: str
    section: str
    edition: str = ""
    pages: str = ""
    start_page: int | None = None
    end_page: int | None = None
    printed_pages: str = ""
    method: str = ""


class ChunkRecord(Struct):
    id: str  # its file's name, without .md
    text: str
    metadata: ChunkMetadata


class CitationStyle(StrEnum):
    BIBTEX = "bibtex"
    RIS = "ris"
    CSL_JSON = "csl-json"
    GBT7714 = "gbt7714"


class Action(StrEnum):
    ADDED = "added"
    NEW_EDITION = "new edition"
    REPLACED = "replaced"
    UPDATED = "updated"
    UNCHANGED = "unchanged"


class Archived(Struct):
    action: Action
    doc_id: str
    edition: str
    sha256: str
    title: str
    pages: int | None
    chapters: int
    chunks: int
    verdict: Verdict
    notes: list[str] = []  # `messages` in English
    messages: list[Message] = []
    condition: Condition | None = None  # None until a book of format version 1 is read again

    def __post_init__(self) -> None:
        self.notes = list(map(str, self.messages))
