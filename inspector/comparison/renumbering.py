"""Joins the changes that only renumber clauses, which would otherwise bury the others."""

import re
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from inspector.comparison.results import Span, WordChange
from inspector.text.numerals import COUNT, value_of

LABEL = re.compile(
    rf"(?P<word>(?:[^\W\d_]+ |[第§(（] ?)?)(?P<count>{COUNT})"
    r"(?P<below>(?:\.\d{1,2})*)(?P<unit>[条條章节節款]?)(?![\d,])"
)
FEWEST_JOINED = 3


class Label(NamedTuple):
    text: str
    span: Span
    form: tuple[str, str]  # what stands before and after its numbers
    numbers: tuple[int, ...]


class Renumbered(NamedTuple):
    change: WordChange
    old: Label
    new: Label

    @property
    def shift(self) -> tuple[object, ...]:
        """The same for all the labels that one added or removed clause has moved on."""
        level, step = next((at, b - a) for at, (a, b) in enumerate(self._pairs) if a != b)
        return self.old.form, self.old.numbers[:level], step

    @property
    def is_one_step(self) -> bool:
        is_alike = self.old.form == self.new.form and len(self.old.numbers) == len(self.new.numbers)
        return is_alike and sum(a != b for a, b in self._pairs) == 1

    @property
    def _pairs(self) -> list[tuple[int, int]]:
        return list(zip(self.old.numbers, self.new.numbers, strict=True))


def joining_renumbered(changes: list[WordChange], old: str, new: str) -> list[WordChange]:
    """Labels that count on, and have all shifted alike, become one change at the first: 38 … 90 → 37 … 89."""
    found = []
    for change in changes:
        if not change.is_moved and (ours := _label(old, change.old_span)) and (theirs := _label(new, change.new_span)):
            found.append(Renumbered(change, ours, theirs))
    joined: dict[int, WordChange | None] = {}
    for _, shifted in groupby((each for each in found if each.is_one_step), lambda each: each.shift):
        for run in _counting_on(list(shifted)):
            if len(run) >= FEWEST_JOINED:
                first, last = run[0], run[-1]
                ranges = f"{first.old.text} … {last.old.text}", f"{first.new.text} … {last.new.text}"
                joined |= {id(each.change): None for each in run}
                joined[id(first.change)] = replace(
                    first.change, old=ranges[0], new=ranges[1], old_span=first.old.span, new_span=first.new.span
                )
    return [kept for change in changes if (kept := joined.get(id(change), change))]


def _label(text: str, span: Span) -> Label | None:
    """The label that begins a line outside a table, if the span lies within it."""
    start = text.rfind("\n", 0, span[0]) + 1
    match = LABEL.match(text, start)
    if not match or span[1] > match.end() or "\t" in text[start : text.find("\n", start)]:
        return None
    numbers = value_of(match["count"]), *map(int, match["below"].split(".")[1:])
    return Label(match[0], match.span(), (match["word"], match["unit"]), numbers)


def _counting_on(labels: list[Renumbered]) -> list[list[Renumbered]]:
    runs: list[list[Renumbered]] = []
    for each in labels:
        if not runs or not _follows(runs[-1][-1].old.numbers, each.old.numbers):
            runs.append([])
        runs[-1].append(each)
    return runs


def _follows(earlier: tuple[int, ...], later: tuple[int, ...]) -> bool:
    """After 4.2 come 4.2.1, 4.3, 5 and 5.1."""
    heads = [(*earlier[:level], number + 1) for level, number in enumerate((*earlier, 0))]
    return any(later[: len(head)] == head and set(later[len(head) :]) <= {1} for head in heads)
