"""Everything that is seen in a file. Rules turn these facts into findings."""

from msgspec import Struct, field

from inspector.model.codes import Code
from inspector.model.conformance import Conformance
from inspector.model.damage import Damage
from inspector.model.diagnosis import Diagnosis, PageFacts, Thresholds
from inspector.model.fonts import FontFacts
from inspector.model.forensics import Forensics
from inspector.model.hidden import Concealment
from inspector.model.messages import Message
from inspector.model.outline import Outline

# Two sound readings still differ in ligatures, symbols and annotations.
LEAST_AGREEMENT = 0.8


class FileName(Struct):
    """What a file's name says about the book."""

    text: str
    doc_id: str = ""
    title: str = ""  # all of it, in both languages
    title_en: str = ""
    title_zh: str = ""
    author: str = ""


class Permission(Code):
    PRINTING = Message.of("printing", "printing")
    COPYING = Message.of("copying", "copying")
    EDITING = Message.of("editing", "editing")
    COMMENTING = Message.of("commenting", "commenting")
    SCREEN_READERS = Message.of("screen readers", "screen readers")


class Structure(Struct):
    version: str = ""
    is_tagged: bool = False
    is_linearized: bool = False
    encryption: str = ""  # the cipher, when there is one
    needs_password: bool = False
    forbidden: list[Permission] = []  # what the permissions rule out
    bytes_before: int = 0  # outside the PDF proper
    bytes_after: int = 0
    is_truncated: bool = False
    xref_faults: list[Message] = []
    faults: list[Message] = []  # other rules of the format that it breaks, and that readers pass over
    first_bytes: str = ""  # in hexadecimal, of a file that does not open
    opening_errors: dict[str, str] = {}  # what each library said of it


class Metadata(Struct):
    """Both sets use Info's names: title, author, subject, keywords, creator, producer, created, modified."""

    info: dict[str, str] = {}
    xmp: dict[str, str] = {}  # also pdfa, such as "1b"

    def get(self, key: str) -> str:
        return self.info.get(key) or self.xmp.get(key, "")


class ImageFacts(Struct):
    """An image, with all the pages that show it at one resolution."""

    width: int
    height: int
    codec: str
    colorspace: str
    bits: int
    stored_bytes: int
    ppi: int
    page_share: float  # the most of a page that it covers
    pages: list[int]


class DeepFacts(Struct):
    exiftool: dict[str, str] | None = None  # None when it is not installed
    stream_faults: list[str] = []
    stream_pages: list[int] = []
    agreement: dict[int, float] = {}  # page to the share of text that pdfminer.six reads alike

    @property
    def disputed_pages(self) -> list[int]:
        return [page for page, share in self.agreement.items() if share < LEAST_AGREEMENT]


class Facts(Struct):
    name: FileName
    format: str  # what the content is: pdf, docx, html, or a name such as "JPEG image"
    diagnosis: Diagnosis
    structure: Structure = field(default_factory=Structure)
    metadata: Metadata = field(default_factory=Metadata)
    fonts: list[FontFacts] = []
    images: list[ImageFacts] = []
    outline: Outline = field(default_factory=Outline)
    forensics: Forensics = field(default_factory=Forensics)
    deep: DeepFacts | None = None
    thresholds: Thresholds = Thresholds()
    damage: list[Damage] = []
    unread: list[Message] = []  # in a file that is not a PDF, what cannot be read for sure
    notices: list[Message] = []  # why a browser may show a web page otherwise than it was read
    concealments: list[Concealment] = []  # the ways in which a docx file or an EPUB hides words
    conformance: dict[str, Conformance] = {}  # under "pdfa" and "pdfua", for a file that claims them

    @property
    def pages(self) -> list[PageFacts]:
        return self.diagnosis.pages
