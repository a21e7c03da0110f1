"""What verifying and exporting a library report."""

from enum import StrEnum

from msgspec import Struct

from inspector.model.messages import Message


class Fault(StrEnum):
    MISSING = "missing"
    CHANGED = "changed"
    UNREADABLE = "unreadable"
    INCONSISTENT = "inconsistent"
    EXTRA = "extra"
    EDITED = "edited"  # titles or an author in the meta CSV, not yet adopted


class Problem(Struct, frozen=True):
    fault: Fault
    path: str  # within the book's folder
    detail: str = ""  # `message` in English
    message: Message | None = None

    @classmethod
    def of(cls, fault: Fault, path: str, message: Message) -> "Problem":
        return cls(fault, path, str(message), message)

    @property
    def is_damage(self) -> bool:
        return self.fault not in (Fault.EXTRA, Fault.EDITED)


class Verification(Struct):
    doc_id: str
    files: int
    problems: list[Problem]
    stale: list[str] = []  # labels of the editions whose text an older extractor made

    @property
    def is_damaged(self) -> bool:
        return any(problem.is_damage for problem in self.problems)


class Exported(Struct):
    books: int
    files: int
    size: int
    notes: list[str] = []  # `messages` in English
    messages: list[Message] = []

    def __post_init__(self) -> None:
        self.notes = list(map(str, self.messages))
