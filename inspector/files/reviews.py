"""This user's reviews, in the data folder. They follow the content, so a renamed or copied file keeps its own."""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from inspector.files.folders import data_folder
from inspector.model.diagnosis import Verdict
from inspector.model.errors import InspectorError
from inspector.model.messages import Message
from inspector.model.review import Review, now

SCHEMA = """
CREATE TABLE IF NOT EXISTS reviews (sha256 TEXT PRIMARY KEY, verdict TEXT, note TEXT, at TEXT);
CREATE TABLE IF NOT EXISTS withdrawals (sha256 TEXT PRIMARY KEY, at TEXT);
"""


def load_reviews() -> dict[str, Review]:
    """By the SHA-256 of the file."""
    return {sha256: _review(*fields) for sha256, *fields in _select("SELECT * FROM reviews")}


def load_withdrawals() -> dict[str, str]:
    """When each review was withdrawn, so that its copies can be withdrawn too."""
    return dict(_select("SELECT * FROM withdrawals"))


def review_of(sha256: str) -> Review | None:
    """None if there is none, or if the reviews cannot be read."""
    with suppress(InspectorError):
        for _, *fields in _select("SELECT * FROM reviews WHERE sha256 = ?", sha256):
            return _review(*fields)
    return None


def save_review(hashes: Iterable[str], review: Review | None) -> None:
    """None withdraws the review."""
    with _database() as database:
        for sha256 in hashes:
            if review:
                values = sha256, review.verdict, review.note, review.at
                database.execute("REPLACE INTO reviews VALUES (?, ?, ?, ?)", values)
                database.execute("DELETE FROM withdrawals WHERE sha256 = ?", [sha256])
            else:
                database.execute("DELETE FROM reviews WHERE sha256 = ?", [sha256])
                database.execute("REPLACE INTO withdrawals VALUES (?, ?)", (sha256, now()))


def _review(verdict: str | None, note: str, at: str) -> Review:
    return Review(Verdict(verdict) if verdict else None, note, at)


def _select(query: str, *values: str) -> list[Any]:
    if not os.path.exists(_file()):  # noqa: PTH110 (pathlib raises where permission is denied)
        return []
    with _database() as database:
        return database.execute(query, values).fetchall()


def _file() -> Path:
    return data_folder() / "reviews.sqlite"


@contextmanager
def _database() -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(_file())) as database, database:
            database.executescript(SCHEMA)
            yield database
    except (sqlite3.Error, OSError) as problem:
        template = "cannot use reviews.sqlite in the data folder (INSPECTOR_DATA): {cause}"
        raise InspectorError(Message.of("reviews-unusable", template, cause=str(problem))) from None
