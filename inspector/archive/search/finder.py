"""Answers a query from the index. SQLite ranks every match roughly, and the best of them are scored in full."""

import sqlite3
from collections.abc import Sequence
from functools import cache

import msgspec

from inspector.archive.search.hits import Hit
from inspector.archive.search.passages import Passage, hit_in
from inspector.archive.search.query import Query, Term
from inspector.archive.search.ranking import rarity, score

Range = tuple[int, int]  # of passages' numbers

SHORTLIST = 60
# For a partial match, the rarest terms choose the candidates, until they have this many.
MOST_CANDIDATES = 8000
# A term in more passages than this weighs little, however many more.
MOST_COUNTED = 20_000
# A term in the heading that opens a passage counts as this many in its text.
HEADING_WEIGHT = 4
BEST = (
    f"SELECT bm25(words, 1, {HEADING_WEIGHT}) AS cost, rowid FROM words WHERE words MATCH ? AND rowid BETWEEN ? AND ?"
)


class Finder:
    def __init__(self, database: sqlite3.Connection, ranges: list[Range], passages: int, limit: int) -> None:
        self._db, self._ranges, self._passages, self._limit = database, ranges, passages, limit
        self._count = cache(self._counted)

    def hits(self, query: Query, partial: bool) -> list[Hit]:
        """Passages with every term. Failing that, or beside them for a question, those with the most of its words."""
        whole = self._shortlist(" AND ".join(term.match for term in query.terms))
        words = [] if not partial or (whole and not query.is_question) else query.content_terms()
        if not (words := [term for term in words if term.is_required or self._count(term.match)]):
            return [hit_in(passage, query.terms, value) for value, _, passage in self._scored(whole, query.terms)]
        # A passage that has "how" and "do" by chance is no better for it. One that has the question itself is.
        verbatim = self._shortlist(query.verbatim.match) if whole else []
        rest = [row for row in dict.fromkeys(whole + self._shortlist(self._any_of(words))) if row not in verbatim]
        best = (self._scored(verbatim, words) + self._scored(rest, words))[: self._limit]
        return [hit_in(passage, words, value, is_partial=row not in whole) for value, row, passage in best]

    def _any_of(self, terms: list[Term]) -> str:
        every = " OR ".join(term.match for term in terms)
        if required := [term.match for term in terms if term.is_required]:
            return f"{' AND '.join(required)} AND ({every})"
        rare: list[str] = []
        candidates = 0
        for match in sorted([term.match for term in terms], key=self._count):
            if (candidates := candidates + self._count(match)) > MOST_CANDIDATES and rare:
                return f"({' OR '.join(rare)}) AND ({every})"
            rare.append(match)
        return every

    def _shortlist(self, match: str) -> list[int]:
        size, ranked = max(SHORTLIST, self._limit), []
        for first, last in self._ranges:
            ranked += self._db.execute(f"{BEST} ORDER BY cost, rowid LIMIT ?", (match, first, last, size)).fetchall()
        return [row for _, row in sorted(ranked)[:size]]

    def _scored(self, rows: list[int], terms: Sequence[Term]) -> list[tuple[float, int, Passage]]:
        if not rows:
            return []
        weights = [term.weight * rarity(self._count(term.match), self._passages) for term in terms]
        passages = [(row, stored_passage(self._db, row)) for row in rows]
        scored = [(score(passage, terms, weights), row, passage) for row, passage in passages]
        return sorted(scored, key=lambda each: (-each[0], each[1]))[: self._limit]

    def _counted(self, match: str) -> int:
        query = "SELECT count(*) FROM (SELECT 1 FROM words WHERE words MATCH ? LIMIT ?)"
        return int(self._db.execute(query, (match, MOST_COUNTED)).fetchone()[0])


def stored_passage(database: sqlite3.Connection, row: int) -> Passage:
    found = database.execute("SELECT passage FROM passages WHERE id = ?", (row,)).fetchone()
    return msgspec.msgpack.decode(found[0] if found else b"", type=Passage)
