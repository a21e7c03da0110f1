"""What a person has said about a file."""

from datetime import UTC, datetime

from msgspec import Struct, field

from inspector.model.diagnosis import Verdict


def now() -> str:
    """As ISO 8601 in UTC, so that times compare as strings."""
    return datetime.now(UTC).isoformat(timespec="seconds")


class Review(Struct, frozen=True, gc=False):
    verdict: Verdict | None = None  # in place of the check's; None where the person agrees
    note: str = ""
    at: str = field(default_factory=now)
