"""What is shown to the person who asks about one file. It holds hidden and deleted words, so it is never stored."""

from enum import StrEnum

from msgspec import Struct

from inspector.model.condition import Condition
from inspector.model.forensics import ChangeKind, Forensics
from inspector.model.geometry import Box
from inspector.model.hidden import Concealment
from inspector.model.inventory import CommentFacts
from inspector.model.messages import Message
from inspector.model.report import Finding

# A Change's value for something that has no words to show.
PRESENT = "present"


class HiddenWords(Struct):
    page: int
    box: Box
    reason: Concealment
    text: str


class Change(Struct):
    """One difference from the revision before. `before` is empty for an addition, and `after` for a removal."""

    kind: ChangeKind
    subject: Message  # such as the text, a field, a metadata key or a kind of comment
    before: str = ""
    after: str = ""
    page: int | None = None

    @property
    def place(self) -> Message:
        if not self.page:
            return self.subject
        return Message.of("on-page", "p. {page}, {subject}", page=self.page, subject=self.subject)

    @property
    def summary(self) -> Message:
        """What happened, without the words, so that it can be stored."""
        if self.before and self.after:
            return Message.of("changed", "{subject}: changed", subject=self.place)
        if self.before:
            return Message.of("removed", "{subject}: removed", subject=self.place)
        return Message.of("added", "{subject}: added", subject=self.place) if self.after else self.place


class Event(Struct):
    """A line of the timeline: a revision, or a signature over it."""

    revision: int | None
    date: str
    title: str
    detail: str = ""
    changes: list[Change] = []
    title_wording: Message | None = None
    detail_wording: Message | None = None  # None where the detail is the name of a program
    object: int | None = None  # of a signature


class PagePicture(Struct):
    page: int
    width: float  # in points, as boxes are
    height: float
    png: bytes


class Dossier(Struct):
    path: str
    sha256: str
    size: int
    pages: int
    findings: list[Finding]
    forensics: Forensics
    timeline: list[Event]
    hidden_words: list[HiddenWords] = []
    pictures: list[PagePicture] = []
    condition: Condition = Condition.UNKNOWN
    comments: list[CommentFacts] = []  # with their text


class Extractable(StrEnum):
    """What can be saved out of a file."""

    REVISION = "revision"
    ATTACHMENT = "attachment"
    WORKING_COPY = "working copy"


class Reference(Struct):
    path: str  # where it stands in the object, such as /Kids[2]
    number: int


class PdfObject(Struct):
    number: int  # 0 for the trailer
    source: str  # in PDF syntax
    references: list[Reference]
    stream: bytes | None = None  # decoded
    is_cut: bool = False  # the stream is longer than what is given
    problem: str = ""
    problem_wording: Message | None = None
