"""What a PDF hides, and what happened to it. These facts are stored, so they never hold hidden words."""

from collections import Counter
from enum import StrEnum
from pathlib import Path

from msgspec import Struct
from msgspec.structs import force_setattr

from inspector.model.geometry import Box

# On one page. Fewer are stray marks: they are left out of the text, and raise no finding.
FEWEST_HIDDEN_LETTERS = 3


class ForensicSettings(Struct, frozen=True, forbid_unknown_fields=True):
    trust_roots: tuple[str, ...] = ()  # certificate files, PEM or DER

    def __post_init__(self) -> None:
        # Workers have a working directory of their own.
        force_setattr(self, "trust_roots", tuple(str(Path(path).expanduser().absolute()) for path in self.trust_roots))


class Concealment(StrEnum):
    """Why a reader cannot see some text. Each value completes "the text is ..."."""

    COVERED = "under a box, an image or hatching"
    MARKED = "under a redaction that was never applied"
    ON_A_BAR = "on a dark bar of its own colour"
    BLACKED_OUT = "under a blacked-out part of the scan"
    OVERLAID = "behind other artwork"
    SAME_COLOUR = "the colour of its background"
    INVISIBLE = "invisible, with no scan beneath"
    TINY = "too small to read"
    OFF_PAGE = "off the page"
    CLIPPED = "clipped away"
    LAYER = "in a hidden layer"
    SUBSTITUTED = "declared in place of what is drawn"

    @property
    def is_redaction(self) -> bool:
        return self in (self.COVERED, self.MARKED, self.ON_A_BAR, self.BLACKED_OUT)


class HiddenText(Struct):
    page: int
    box: Box
    reason: Concealment
    letters: int = 1  # how many letters and digits


class Revision(Struct):
    """One saving of the file. Its date and software are what the file then said of itself."""

    number: int  # from 1, the oldest
    size: int  # the file's first bytes, up to here, open as this revision
    date: str = ""
    software: str = ""


class ChangeKind(StrEnum):
    PAGE = "page content"
    COMMENT = "comments"
    FORM = "form values"
    SIGNATURE = "signatures"
    VALIDATION = "validation data"
    METADATA = "metadata"
    OTHER = "other objects"


class SignatureStatus(StrEnum):
    TRUSTED = "intact, signer trusted"
    NOT_VERIFIED = "intact, signer not verified"
    UNCHECKED = "not checked"
    BROKEN = "broken"


class Signature(Struct):
    field: str
    object: int
    status: SignatureStatus
    problem: str = ""  # why it is broken or not checked
    signer: str = ""
    time: str = ""
    kind: str = "signature"  # or certification, or timestamp
    revision: int | None = None  # the one that it covers
    later: list[ChangeKind] = []
    later_pages: list[int] = []
    forbids_later: bool = False  # the signer ruled out even the form filling that followed

    @property
    def title(self) -> str:
        return f"{self.kind} by {self.signer}" if self.signer else f"{self.kind} in the field {self.field}"


class Action(Struct):
    kind: str
    trigger: str
    object: int
    page: int | None = None
    target: str = ""  # the file or address, or how a script begins


class Attachment(Struct):
    number: int  # from 1
    name: str
    object: int
    size: int | None = None  # None, like the hash, when it cannot be decoded
    sha256: str | None = None
    page: int | None = None  # where an annotation holds it


class Forensics(Struct):
    hidden: list[HiddenText] = []
    revisions: list[Revision] = []  # empty for a file that was written once
    signatures: list[Signature] = []
    actions: list[Action] = []
    attachments: list[Attachment] = []
    is_portfolio: bool = False
    faults: list[str] = []  # what could not be examined

    @property
    def failed_redactions(self) -> list[HiddenText]:
        return [text for text in self.hidden if text.letters and text.reason.is_redaction]

    @property
    def other_hidden_text(self) -> list[HiddenText]:
        texts = [text for text in self.hidden if text.letters and not text.reason.is_redaction]
        letters: Counter[int] = Counter()
        for text in texts:
            letters[text.page] += text.letters
        return [text for text in texts if letters[text.page] >= FEWEST_HIDDEN_LETTERS]

    @property
    def hides_words(self) -> bool:
        return bool(self.failed_redactions or self.other_hidden_text)
