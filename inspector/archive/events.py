"""What happened to a book, and how each of its originals came in."""

import uuid
from enum import StrEnum
from typing import Self

from msgspec import Struct

from inspector import __version__
from inspector.model.review import now


class EventKind(StrEnum):
    TAKEN_IN = "taken in"  # also a duplicate, under another name
    FOUND = "found"  # its folder was copied in, or is older than the record
    CHECKED = "checked"
    REBUILT = "rebuilt"
    MENDED = "mended"  # a mended copy was made
    RESTORED = "restored"
    EDITED = "edited"
    REVIEWED = "reviewed"
    RENAMED = "renamed"  # `former` is the old ID
    REPLACED = "replaced"  # `former` is the old original's SHA-256
    VERIFIED = "verified"
    EXPORTED = "exported"
    REMOVED = "removed"


class EventOutcome(StrEnum):
    SUCCESS = "success"
    WARNING = "warning"
    FAILURE = "failure"


class Event(Struct, frozen=True, omit_defaults=True, gc=False):
    """It holds no title, name or path, so it may travel anywhere and outlive its book."""

    id: str
    at: str
    kind: EventKind
    outcome: EventOutcome
    version: str  # of this program; empty where format version 1 did not record it
    doc_ids: list[str]  # several only for one run of verify or export
    edition: str = ""
    sha256: str = ""  # of the original; empty where it concerns whole books
    former: str = ""
    details: dict[str, str] = {}

    @classmethod
    def of(
        cls,
        kind: EventKind,
        doc_ids: list[str],
        edition: str = "",
        sha256: str = "",
        /,
        *,
        outcome: EventOutcome = EventOutcome.SUCCESS,
        former: str = "",
        **details: str,
    ) -> Self:
        return cls(str(uuid.uuid4()), now(), kind, outcome, __version__, doc_ids, edition, sha256, former, details)


class Accession(Struct, frozen=True):
    """One arrival of an original."""

    path: str  # below the folder that was given, and ending in the name that it came under
    modified: str  # ISO 8601, or empty where it is not known
    taken_in: str
    version: str  # of this program
    source_path: str  # on this computer; empty in an export

    def repeats(self, other: "Accession") -> bool:
        """Whether it is the same file again: in the same place, or moved with its folder."""
        return self.source_path == other.source_path or (self.path, self.modified) == (other.path, other.modified)
