"""Creates a triage's tables, or brings those of an earlier format version up to date."""

import sqlite3
from pathlib import Path

from inspector.model.errors import UsageError
from inspector.model.messages import Message

FORMAT_VERSION = 2
# The statements that lead from each version to the next. Stored facts are upgraded as they are read.
MIGRATIONS = {
    1: """
        ALTER TABLE files RENAME COLUMN reading TO check_key;
        ALTER TABLE files RENAME COLUMN ruling TO rules_key;
        ALTER TABLE files ADD COLUMN extractor_version INTEGER NOT NULL DEFAULT 1;
        ALTER TABLE files ADD COLUMN findings BLOB;
        ALTER TABLE contents RENAME COLUMN reading TO check_key;
        ALTER TABLE reviews ADD COLUMN at TEXT NOT NULL DEFAULT '';
        CREATE TABLE sketches (number INTEGER PRIMARY KEY, file_id TEXT NOT NULL UNIQUE, sketch BLOB NOT NULL);
        CREATE TABLE unlinked (number INTEGER PRIMARY KEY);
        CREATE TABLE bands (band INTEGER, number INTEGER, PRIMARY KEY (band, number)) WITHOUT ROWID;
        CREATE TABLE resemblances (file_id TEXT, other TEXT, PRIMARY KEY (file_id, other)) WITHOUT ROWID;
    """,
}


def upgrade(db: sqlite3.Connection, name: str) -> None:
    """Make the database one of the present format version, wholly or not at all."""
    if (version := _version_of(db)) > FORMAT_VERSION:
        template = (
            "the triage in {folder} has format version {version}, and this program reads up to {latest}: "
            "upgrade Archive Inspector"
        )
        raise UsageError(Message.of("triage-too-new", template, folder=name, version=version, latest=FORMAT_VERSION))
    if version < FORMAT_VERSION:
        with db:
            db.execute("BEGIN IMMEDIATE")
            for statement in _script_from(_version_of(db)).split(";\n"):  # another program may have come first
                db.execute(statement)
            db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def _version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _script_from(version: int) -> str:
    if not version:
        return Path(__file__).with_name("schema.sql").read_text("utf-8")
    return "".join(MIGRATIONS[each] for each in range(version, FORMAT_VERSION))
