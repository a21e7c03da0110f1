"""Reports by content, rule set and settings. A cache that cannot be read or written only costs time."""

import hashlib
import os
import sqlite3
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from inspector.api.workbench.entries import ReportSummary
from inspector.diagnosis.rules import rules_fingerprint, run_rules
from inspector.files.databases import choose_journal
from inspector.files.folders import cache_folder
from inspector.model.diagnosis import Verdict
from inspector.model.report import Report, condition_of
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.model.versions import EXTRACTOR_VERSION
from inspector.text.file_titles import parse_file_name

SCHEMA = """
CREATE TABLE IF NOT EXISTS files (file BLOB PRIMARY KEY, stamp TEXT, fingerprint TEXT, summary BLOB);
CREATE TABLE IF NOT EXISTS reports (sha256 TEXT PRIMARY KEY, fingerprint TEXT, report BLOB);
"""
SUMMARIES = msgspec.json.Decoder(ReportSummary)


class ReportCache:
    """A file is known by its path and stamp, which needs no reading; a report by its content's hash."""

    def __init__(self, fingerprint: str, folder: Path | None = None) -> None:
        self.fingerprint = fingerprint
        self.folder = folder
        self._lock = threading.Lock()
        self._database: sqlite3.Connection | None = None
        with suppress(OSError, sqlite3.Error):
            self.folder = folder or cache_folder()
            self._database = _connect(self.folder / "reports.sqlite")

    def summary(self, file: str, stamp: str) -> ReportSummary | None:
        query = "SELECT summary FROM files WHERE file = ? AND stamp = ? AND fingerprint = ?"
        row = self._execute(query, os.fsencode(file), stamp, self.fingerprint)
        return SUMMARIES.decode(row[0]) if row else None

    def report(self, sha256: str) -> Report | None:
        row = self._execute("SELECT report FROM reports WHERE sha256 = ? AND fingerprint = ?", sha256, self.fingerprint)
        return msgspec.json.decode(row[0], type=Report) if row else None

    def keep(self, file: str, stamp: str, report: Report) -> None:
        is_encrypted = not report.facts or bool(report.facts.structure.encryption)
        if is_encrypted or report.verdict in (Verdict.LOCKED, Verdict.FAILED):
            return
        with suppress(TypeError, ValueError):  # a rule pack's evidence may not be JSON
            whole, summary = msgspec.json.encode(report), msgspec.json.encode(ReportSummary.of(report))
            self._execute("REPLACE INTO reports VALUES (?, ?, ?)", report.sha256, self.fingerprint, whole)
            self._execute("REPLACE INTO files VALUES (?, ?, ?, ?)", os.fsencode(file), stamp, self.fingerprint, summary)

    def close(self) -> None:
        with self._lock:
            if self._database:
                self._database.close()
            self._database = None

    def _execute(self, statement: str, *values: object) -> Any:
        with self._lock, suppress(sqlite3.Error):
            return self._database and self._database.execute(statement, values).fetchone()
        return None


def fingerprint_of(settings: Settings) -> str:
    """Differs when the settings, the trusted certificates, a rule or the code that gathers facts has changed."""
    digest = hashlib.sha256(msgspec.json.encode([EXTRACTOR_VERSION, settings, rules_fingerprint(settings.rules)]))
    for file in sorted([*map(Path, settings.forensics.trust_roots), *Path(__file__).parents[2].rglob("*.py")]):
        with suppress(OSError):
            digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


def renamed(report: Report, source: Source, settings: Settings) -> Report:
    """Some rules compare the file's name with its content."""
    report.path = source.name
    if report.facts and report.facts.name.text != source.file_name:
        report.facts.name = parse_file_name(source.file_name, settings.names.id_pattern)
        report.findings = run_rules(report.facts, settings.rules)
        report.condition = condition_of(report.findings, report.verdict)
    return report


def _connect(file: Path) -> sqlite3.Connection:
    database = sqlite3.connect(file, isolation_level=None, check_same_thread=False)
    try:
        choose_journal(database, file)
        database.executescript(SCHEMA)
    except sqlite3.DatabaseError as problem:
        database.close()
        if problem.sqlite_errorcode not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            raise
        file.unlink()
        return _connect(file)
    return database
