"""What a person has said about a file. It follows the content, so a renamed or copied file keeps it."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime

from msgspec import Struct, field

from inspector.files.folders import data_folder
from inspector.model.diagnosis import Verdict
from inspector.model.errors import InspectorError
from inspector.model.messages import Message

SCHEMA = "CREATE TABLE IF NOT EXISTS reviews (sha256 TEXT PRIMARY KEY, verdict TEXT, note TEXT, at TEXT)"


class Review(Struct, frozen=True, gc=False):
    verdict: Verdict | None = None  # in place of the check's; None where the person agrees
    note: str = ""
    at: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))


def load_reviews() -> dict[str, Review]:
    """By the SHA-256 of the file."""
    with _database() as database:
        rows = database.execute("SELECT sha256, verdict, note, at FROM reviews")
        return {sha256: Review(verdict and Verdict(verdict), note, at) for sha256, verdict, note, at in rows}


def save_review(hashes: Iterable[str], review: Review | None) -> None:
    """None withdraws the review."""
    with _database() as database:
        if review:
            rows = ((sha256, review.verdict, review.note, review.at) for sha256 in hashes)
            database.executemany("REPLACE INTO reviews VALUES (?, ?, ?, ?)", rows)
        else:
            database.executemany("DELETE FROM reviews WHERE sha256 = ?", zip(hashes))


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(data_folder() / "reviews.sqlite")) as database, database:
            database.execute(SCHEMA)
            yield database
    except (sqlite3.Error, OSError) as problem:
        raise InspectorError(
            Message.of(
                "reviews-unusable",
                "cannot use reviews.sqlite in the data folder (INSPECTOR_DATA): {cause}",
                cause=str(problem),
            )
        ) from None
