"""What a PDF hides, and what happened to it. These facts are stored, so they never hold hidden words."""

from collections import Counter
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import force_setattr

from inspector.model.codes import Code
from inspector.model.hidden import Concealment as Concealment
from inspector.model.hidden import HiddenText as HiddenText
from inspector.model.inventory import CommentFacts, Layer, XmpEvent
from inspector.model.messages import Message

# On one page. Fewer are stray marks: they are left out of the text, and raise no finding.
FEWEST_HIDDEN_LETTERS = 3


class ForensicSettings(Struct, frozen=True, forbid_unknown_fields=True):
    trust_roots: tuple[str, ...] = ()  # certificate files, PEM or DER

    def __post_init__(self) -> None:
        # Workers have a working directory of their own.
        force_setattr(self, "trust_roots", tuple(str(Path(path).expanduser().absolute()) for path in self.trust_roots))


class Revision(Struct):
    """One saving of the file. Its date and software are what the file then said of itself."""

    number: int  # from 1, the oldest
    size: int  # the file's first bytes, up to here, open as this revision
    date: str = ""
    software: str = ""


class ChangeKind(Code):
    PAGE = Message.of("page content", "page content")
    COMMENT = Message.of("comments", "comments")
    FORM = Message.of("form values", "form values")
    SIGNATURE = Message.of("signatures", "signatures")
    VALIDATION = Message.of("validation data", "validation data")
    METADATA = Message.of("metadata", "metadata")
    OTHER = Message.of("other objects", "other objects")


class SignatureStatus(Code):
    TRUSTED = Message.of("trusted", "intact, signer trusted")
    NOT_VERIFIED = Message.of("not verified", "intact, signer not verified")
    UNCHECKED = Message.of("not checked", "not checked")
    BROKEN = Message.of("broken", "broken")


class SignatureKind(Code):
    SIGNATURE = Message.of("signature", "signature")
    CERTIFICATION = Message.of("certification", "certification")
    TIMESTAMP = Message.of("timestamp", "timestamp")


class Certification(Code):
    """What a signer allowed to follow. Validation data and timestamps always may."""

    NO_CHANGES = Message.of("no changes", "no changes")
    FORMS = Message.of("forms", "form filling and signing")
    COMMENTS = Message.of("forms and comments", "form filling, signing and comments")

    def permits(self, kinds: set[ChangeKind]) -> bool:
        if self is Certification.NO_CHANGES:  # a program that adds validation data also notes the date
            return kinds <= {ChangeKind.VALIDATION, ChangeKind.METADATA} and kinds != {ChangeKind.METADATA}
        allowed = {ChangeKind.VALIDATION, ChangeKind.METADATA, ChangeKind.FORM, ChangeKind.SIGNATURE}
        return kinds <= (allowed | {ChangeKind.COMMENT} if self is Certification.COMMENTS else allowed)


class Signature(Struct):
    field: str
    object: int
    status: SignatureStatus
    problem: Message | None = None  # why it is broken, not checked or not verified
    signer: str = ""
    time: str = ""  # as the signer claims it
    kind: SignatureKind = SignatureKind.SIGNATURE
    revision: int | None = None  # the one that it covers
    later: list[ChangeKind] = []
    later_pages: list[int] = []
    forbids_later: bool = False  # the signer ruled out what followed
    changes: list[Message] = []  # each later change, without its words
    objection: str = ""  # pyHanko's, to the later revisions
    allows: Certification | None = None
    issuer: str = ""
    valid_from: str = ""  # of the signer's certificate
    valid_until: str = ""
    algorithm: str = ""
    byte_range: list[int] = []
    timestamp: str = ""  # as an authority states it
    timestamp_authority: str = ""
    trusted_time: str = ""  # when it is proved to have existed, by an authority that leads to a trusted root

    @property
    def name(self) -> Message:
        if self.signer:
            return Message.of("signature-by", "{kind} by {signer}", kind=self.kind.message, signer=self.signer)
        return Message.of("signature-in", "{kind} in the field {field}", kind=self.kind.message, field=self.field)

    @property
    def title(self) -> str:
        return str(self.name)

    @property
    def evidence(self) -> dict[str, Any]:
        """For a finding. What is unknown is left out."""
        known = {
            "why": str(self.problem or ""),
            "issuer": self.issuer,
            "valid_from": self.valid_from,
            "valid_until": self.valid_until,
            "algorithm": self.algorithm,
            "byte_range": self.byte_range,
            "allows": self.allows and str(self.allows.message),
            "claimed_time": self.time,
            "timestamp": self.timestamp,
            "timestamp_authority": self.timestamp_authority,
            "trusted_time": self.trusted_time,
            "changes": list(map(str, self.changes)),
            "objection": self.objection,
        }
        always = {"field": self.field, "revision": self.revision, "later": [kind.value for kind in self.later]}
        return always | {key: value for key, value in known.items() if value} | {"objects": [self.object]}


class ActionKind(Code):
    JAVASCRIPT = Message.of("JavaScript", "JavaScript")
    LAUNCH = Message.of("launch action", "launch action")
    SUBMIT = Message.of("submit action", "submit action")
    IMPORT = Message.of("import action", "import action")
    MEDIA = Message.of("rich media", "rich media")
    LINK = Message.of("automatic link", "automatic link")
    XFA = Message.of("XFA form", "XFA form")


class RedactedLater(Struct):
    """A page with words that an earlier revision still holds."""

    page: int
    revision: int


class Action(Struct):
    kind: ActionKind
    trigger: Message
    object: int
    page: int | None = None
    target: str = ""  # the file or address, or how a script begins
    field: str = ""  # the form field whose event it is

    @property
    def occasion(self) -> Message:
        """The trigger, with its field."""
        if not self.field:
            return self.trigger
        return Message.of("trigger-in-field", "{trigger} ({field})", trigger=self.trigger, field=self.field)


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
    faults: list[Message] = []  # what could not be examined
    redacted_later: list[RedactedLater] = []
    comments: list[CommentFacts] = []
    layers: list[Layer] = []
    xmp_history: list[XmpEvent] = []
    concealing_members: list[int] = []  # of a portfolio: the numbers of the attachments that hide words

    @property
    def failed_redactions(self) -> list[HiddenText]:
        return [text for text in self.hidden if text.letters and text.reason.is_redaction]

    @property
    def other_hidden_text(self) -> list[HiddenText]:
        others = [text for text in self.hidden if not (text.reason.is_redaction or text.reason.is_leftover)]
        return _without_stray_letters(others)

    @property
    def leftover_text(self) -> list[HiddenText]:
        return _without_stray_letters([text for text in self.hidden if text.reason.is_leftover])

    @property
    def hides_words(self) -> bool:
        # Damage is not held against anybody, but it may lie on top of a redaction.
        is_in_doubt = any(text.letters and text.reason is Concealment.DAMAGE for text in self.hidden)
        return (
            bool(self.failed_redactions or self.other_hidden_text or self.redacted_later or self.concealing_members)
            or is_in_doubt
        )


def _without_stray_letters(texts: list[HiddenText]) -> list[HiddenText]:
    letters: Counter[int] = Counter()
    for text in texts:
        letters[text.page] += text.letters
    return [text for text in texts if text.letters and letters[text.page] >= FEWEST_HIDDEN_LETTERS]
