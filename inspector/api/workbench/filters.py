"""The filter language, and the orders of the list."""

import re
from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import cache
from operator import attrgetter
from typing import Any

from inspector.api.workbench.entries import Entry, Shelf
from inspector.files.names import folded
from inspector.model.condition import Condition
from inspector.model.diagnosis import Verdict
from inspector.model.report import Severity
from inspector.translation import worded

Test = Callable[[Entry], object]
# A Chinese keyboard types the wide colon and curved quotes.
TERM = re.compile(r'(-(?=\S))?(?:(verdict|condition|rule|is)[:：]\s*)?(?:["“]([^"”]*)["”]?|(\S*))')
SAMPLED = "is:sampled"
STATES: dict[str, Test] = {
    "archived": lambda entry: entry.shelf in (Shelf.ARCHIVED, Shelf.STALE),
    "attention": attrgetter("needs_attention"),
    "overruled": lambda entry: entry.review and entry.review.verdict,
    "reviewed": attrgetter("review"),
    "sampled": attrgetter("is_sampled"),
    "stale": lambda entry: entry.shelf is Shelf.STALE,
    "unchecked": lambda entry: entry.summary is None,
}


class SortOrder(StrEnum):
    FOUND = "found"
    ID = "id"
    TITLE = "title"
    AUTHOR = "author"
    YEAR = "year"
    PAGES = "pages"
    SIZE = "size"
    VERDICT = "verdict"
    CONDITION = "condition"
    FINDING = "finding"
    ARCHIVE = "archive"


VERDICT_RANKS = {verdict: rank for rank, verdict in enumerate([*reversed(Verdict), None])}
SEVERITY_RANKS = {severity: str(rank) for rank, severity in enumerate([*Severity, None])}
SHELF_RANKS = {shelf: rank for rank, shelf in enumerate(reversed(Shelf))}
# Each puts first what a person looks for: the worst, the longest, the largest. Rows with no value go last.
SORT_KEYS: dict[SortOrder, Callable[[Entry], Any]] = {
    SortOrder.ID: lambda entry: f"{len(entry.doc_id):04}{entry.doc_id}" if entry.doc_id else "~",
    SortOrder.TITLE: attrgetter("words"),
    SortOrder.AUTHOR: lambda entry: (not (author := entry.book.author if entry.book else ""), folded(author)),
    SortOrder.YEAR: lambda entry: (not (year := entry.book.year if entry.book else ""), year),
    SortOrder.PAGES: lambda entry: -(entry.summary.pages or 0) if entry.summary else 1,
    SortOrder.SIZE: lambda entry: -(entry.summary.size or 0) if entry.summary else 1,
    SortOrder.VERDICT: lambda entry: VERDICT_RANKS[entry.verdict],
    SortOrder.CONDITION: lambda entry: -entry.summary.condition.rank if entry.summary else 1,
    SortOrder.FINDING: lambda entry: (
        SEVERITY_RANKS[s.severity] + s.rules[0] if (s := entry.summary) and s.rules else "~"
    ),
    SortOrder.ARCHIVE: lambda entry: SHELF_RANKS[entry.shelf],
}


def matching(entries: Iterable[Entry], query: str) -> list[Entry]:
    """Those that pass every term. No query is an error: one that is half typed matches what it may become."""
    found = list(entries)
    for is_negated, field, quoted, bare in TERM.findall(folded(query)):
        if value := quoted or bare:
            test = _test(field, value)
            found = [entry for entry in found if not test(entry)] if is_negated else list(filter(test, found))
    return found


def in_order(entries: list[Entry], order: SortOrder, is_reversed: bool = False) -> list[Entry]:
    if order is SortOrder.FOUND:
        return entries[::-1] if is_reversed else entries[:]
    return sorted(entries, key=SORT_KEYS[order], reverse=is_reversed)


def _test(field: str, value: str) -> Test:
    starts = tuple(filter(None, re.split("[,，]", value)))
    if field in ("verdict", "condition"):
        starts = tuple(re.sub("[- ]", "_", start) for start in starts)
        codes: list[str] = [*Verdict] if field == "verdict" else [*Condition]
        wanted, code_of = (
            {code for code in codes if any(name.lower().startswith(starts) for name in (code, worded(code)))},
            attrgetter(field),
        )
        return lambda entry: code_of(entry) in wanted
    if field == "rule":
        has_rule = cache(lambda rules: any(rule.startswith(starts) for rule in rules))
        return lambda entry: entry.summary and has_rule(entry.summary.rules)
    if field == "is":
        tests = [test for state, test in STATES.items() if state.startswith(starts)]
        return tests[0] if len(tests) == 1 else lambda entry: any(test(entry) for test in tests)
    return lambda entry: value in entry.words
