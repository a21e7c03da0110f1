"""The SQLite file that holds a triage. Every result is committed as it arrives."""

import hashlib
import heapq
import os
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Self

import msgspec

from inspector.files.databases import choose_journal
from inspector.model.diagnosis import Verdict
from inspector.model.errors import InspectorError, UsageError
from inspector.model.messages import Message
from inspector.model.report import Finding, Report
from inspector.model.review import Review, now
from inspector.model.sketch import Sketch
from inspector.model.source import display_name
from inspector.model.versions import EXTRACTOR_VERSION
from inspector.triage.migrations import upgrade
from inspector.triage.near_duplicates import FIRST_NEAR_DUPLICATE, enter_sketch
from inspector.triage.ocr_plan import with_review
from inspector.triage.records import Result, TriageReview
from inspector.triage.result_rows import unpack_findings

STORE_NAME = "triage.sqlite"
SECONDS_TO_WAIT_FOR_A_WRITER = 30
_decode = msgspec.json.Decoder(Result).decode


class Known(NamedTuple):
    row: int
    stamp: str | None
    check_key: str
    rules_key: str
    file_id: str | None
    verdict: str


def is_store(path: str | os.PathLike[str]) -> bool:
    """Whether it is a triage's `--out` folder, or the store in one."""
    return (Path(path) / STORE_NAME).is_file() or (Path(path).name == STORE_NAME and Path(path).is_file())


def store_folder(path: str | os.PathLike[str]) -> Path:
    return (Path(path).parent if Path(path).name == STORE_NAME else Path(path)).absolute()


class Store:
    """Use it in the thread that opened it."""

    def __init__(self, path: str | os.PathLike[str], create: bool = False) -> None:
        self.folder = store_folder(path)
        if not create and not is_store(self.folder):
            raise UsageError(Message.of("no-triage", "there is no triage in {folder}", folder=display_name(path)))
        with self.guarded():
            self.db = sqlite3.connect(self.folder / STORE_NAME, timeout=SECONDS_TO_WAIT_FOR_A_WRITER)
            try:
                choose_journal(self.db, self.folder / STORE_NAME)
                upgrade(self.db, display_name(path))
            except BaseException:
                self.db.close()
                raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.db.close()

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """A full disk or a damaged file becomes an error of ours."""
        try:
            yield
        except sqlite3.DatabaseError as problem:
            raise UsageError(
                Message.of(
                    "triage-unusable",
                    "cannot use {path}: {cause}",
                    path=display_name(self.folder / STORE_NAME),
                    cause=str(problem),
                )
            ) from None

    def known(self, key: str) -> Known | None:
        query = "SELECT rowid, stamp, check_key, rules_key, file_id, verdict FROM files WHERE key = ?"
        row = self.db.execute(query, [_key(key)]).fetchone()
        return row and Known(*row)

    def put(
        self,
        key: str,
        stamp: str | None,
        check_key: str,
        rules_key: str,
        result: Result,
        facts: bytes | None,
        findings: bytes | None,
        sketch: Sketch | None = None,
    ) -> int:
        """Returns the file's row number."""
        values = (
            _key(key),
            stamp,
            check_key,
            rules_key,
            result.file_id,
            result.verdict,
            msgspec.json.encode(result).decode(),
        )
        with self.db:
            if facts:
                content = result.file_id, result.size, check_key, facts
                self.db.execute("INSERT OR REPLACE INTO contents VALUES (?, ?, ?, ?)", content)
            if sketch and result.file_id:
                enter_sketch(self.db, result.file_id, sketch)
            added = self.db.execute(
                "INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, 0, ?, ?, ?, ?, ?)",
                (*values, EXTRACTOR_VERSION, findings),
            )
        return added.lastrowid or 0

    def contents_of_size(self, size: int | None, check_key: str, most: int) -> list[str]:
        query = "SELECT file_id FROM contents WHERE size = ? AND check_key = ? LIMIT ?"
        return [file_id for (file_id,) in self.db.execute(query, (size, check_key, most))]

    def packed_facts(self, file_id: str | None, check_key: str | None = None) -> tuple[bytes, int] | None:
        """With the content's size."""
        query = "SELECT facts, size FROM contents WHERE file_id = ? AND check_key = coalesce(?, check_key)"
        row: tuple[bytes, int] | None = self.db.execute(query, (file_id, check_key)).fetchone()
        return row

    def report(self, key: str, result: Result) -> Report:
        """The result as a report with no facts. Format version 1 kept only the names of the rules."""
        [packed] = self.db.execute("SELECT findings FROM files WHERE key = ?", [_key(key)]).fetchone()
        findings = unpack_findings(packed) if packed else [Finding("", rule=rule) for rule in result.rules]
        fields = result.path, result.file_id, result.size, result.pages, result.verdict, result.reason
        return Report(*fields, findings, condition=result.condition)

    def results(self, verdict: Verdict | None = None) -> Iterator[Result]:
        """One for each path that is not gone, in the order of the paths."""
        return (result for _, result in self.keyed_results(verdict))

    def keyed_results(self, verdict: Verdict | None = None) -> Iterator[tuple[str, Result]]:
        """With each path as the system knows it, which differs from `Result.path` where it is not UTF-8."""
        query = f"""
            SELECT key, result, (SELECT min(key) FROM files AS o WHERE o.file_id = files.file_id AND o.gone = 0),
                ({FIRST_NEAR_DUPLICATE})
            FROM files WHERE NOT gone AND verdict = coalesce(?, verdict) ORDER BY key"""
        reviews = self.reviews_by_content()
        for key, text, first, near in self.db.execute(query, [verdict]):
            result = _result(text, reviews)
            if first and first != key:
                result.duplicate_of = display_name(_path(first))
            elif near and near < key:
                result.near_duplicate_of = display_name(_path(near))
            yield _path(key), result

    def count_stale(self) -> int:
        """How many results an older extractor made. A run that lists their files checks them again."""
        query = "SELECT count(*) FROM files WHERE NOT gone AND extractor_version < ?"
        return int(self.db.execute(query, [EXTRACTOR_VERSION]).fetchone()[0])

    def draw_sample(self, size: int, verdict: Verdict | None = None, seed: int = 0) -> list[Result]:
        """Replaces the last sample. The same seed draws the same files, whatever order they were checked in."""
        query = (
            "SELECT DISTINCT file_id FROM files WHERE NOT gone AND file_id NOTNULL AND verdict = coalesce(?, verdict)"
        )
        rows = self.db.execute(query, [verdict])
        drawn = heapq.nsmallest(size, rows, key=lambda row: hashlib.sha256(f"{seed}:{row[0]}".encode()).digest())
        with self.db:
            self.db.execute("DELETE FROM sample")
            self.db.executemany("INSERT INTO sample VALUES (?)", drawn)
        return self.sample()

    def sample(self) -> list[Result]:
        query = "SELECT result, min(key) FROM sample JOIN files USING (file_id) WHERE NOT gone GROUP BY file_id"
        reviews = self.reviews_by_content()
        return sorted((_result(text, reviews) for text, _ in self.db.execute(query)), key=lambda result: result.path)

    def review(self, file_id: str, verdict: Verdict | None = None, note: str = "", at: str | None = None) -> None:
        """Record a person's verdict on a file. Without one, they agree with ours."""
        with self.guarded(), self.db:
            said = self.require_content(file_id)
            review = file_id, said, verdict or said, note, at or now()
            self.db.execute("INSERT OR REPLACE INTO reviews VALUES (?, ?, ?, ?, ?)", review)

    def require_content(self, file_id: str) -> str:
        """Our verdict on a content, which must be in the store."""
        if not (verdict := self._verdict_of(file_id)):
            raise InspectorError(Message.of("not-in-triage", "this file is not in the triage"))
        return verdict

    def adopt_reviews(self, reviews: Mapping[str, Review], withdrawals: Mapping[str, str]) -> None:
        """Take in what the user has said elsewhere of the same contents. Of two reviews, the later one stands."""
        held = self.reviews_by_content()
        for file_id, review in reviews.items():
            old = held.get(file_id)
            is_news = not old or (old.at <= review.at and (old.verdict, old.note) != (review.verdict, review.note))
            if is_news and self._verdict_of(file_id):
                self.review(file_id, review.verdict, review.note, review.at)
        for file_id in held.keys() & withdrawals.keys():
            if held[file_id].at <= withdrawals[file_id]:
                self.forget_review(file_id)

    def reviews_by_content(self) -> dict[str, Review]:
        """A person who agreed has overruled nothing, even if a later check gave another verdict."""
        rows = self.db.execute("SELECT file_id, nullif(verdict, said), note, at FROM reviews")
        return {file_id: Review(verdict and Verdict(verdict), note, at) for file_id, verdict, note, at in rows}

    def forget_review(self, file_id: str) -> None:
        with self.guarded(), self.db:
            self.db.execute("DELETE FROM reviews WHERE file_id = ?", [file_id])

    def reviews(self) -> list[TriageReview]:
        """`said` is the file's present verdict, if it is still there."""
        query = """
            SELECT file_id, coalesce((SELECT verdict FROM files WHERE file_id = reviews.file_id), said), verdict, note
            FROM reviews"""
        rows = self.db.execute(query)
        return [TriageReview(file_id, Verdict(said), Verdict(verdict), note) for file_id, said, verdict, note in rows]

    def settle_presence(self, seen: bytearray, listed_prefixes: list[str], has_gone: Callable[[str], bool]) -> int:
        """`seen` is set at each row that this run met. Returns how many of the others have newly gone."""
        seen.extend(bytes(1 + (self.db.execute("SELECT max(rowid) FROM files").fetchone()[0] or 0)))
        back = [row for row in self.db.execute("SELECT rowid FROM files WHERE gone") if seen[row[0]]]
        query = "SELECT rowid, key FROM files WHERE key >= ? AND key < ? AND NOT gone"
        gone = {
            (row,)
            for prefix in map(_key, listed_prefixes)
            for row, key in self.db.execute(query, (prefix, prefix[:-1] + bytes([prefix[-1] + 1])))
            if not seen[row] and has_gone(_path(key))
        }
        with self.db:
            self.db.executemany("UPDATE files SET gone = 0 WHERE rowid = ?", back)
            self.db.executemany("UPDATE files SET gone = 1 WHERE rowid = ?", gone)
        return len(gone)

    def _verdict_of(self, file_id: str) -> str | None:
        row = self.db.execute("SELECT verdict FROM files WHERE file_id = ?", [file_id]).fetchone()
        return row[0] if row else None


def _result(text: str, reviews: Mapping[str, Review]) -> Result:
    result = _decode(text)
    return with_review(result, review) if (review := reviews.get(result.file_id or "")) else result


def _key(path: str) -> bytes:
    return path.encode("utf-8", "surrogateescape")


def _path(key: bytes) -> str:
    return key.decode("utf-8", "surrogateescape")
