"""Finds cells that have moved to another column of their row, which leaves the order of the words as it was."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator

from inspector.comparison.align import Hunk
from inspector.comparison.flat_text import PlacedRow
from inspector.comparison.results import WordChange
from inspector.comparison.tokens import Tokens


def moved_cells(old: Tokens, new: Tokens, in_step: list[Hunk]) -> Iterator[WordChange]:
    """Such as a tick that went from Yes to No. Each side's words are given after the heading of their column."""
    stops, starts = [run.old.stop for run in in_step], [row.span[0] for row in new.flat.sparse_rows]
    for row in old.flat.sparse_rows if starts else ():
        tokens, twins = old.within(row.span), {}
        for index in tokens:
            if (at := bisect_right(stops, index)) < len(stops) and index in (run := in_step[at]).old:
                twins[index] = index + run.new.start - run.old.start
        places = Counter(bisect_left(starts, new.ends[twin]) - 1 for twin in twins.values())
        for place, _ in places.most_common(1):
            other = new.flat.sparse_rows[place]
            theirs = new.within(other.span)
            shared = {index: twin for index, twin in twins.items() if twin in theirs}
            if len(row.cells) == len(other.cells) and 2 * len(shared) > max(len(tokens), len(theirs)):
                yield from _moved(_Row(old, row, set(shared)), _Row(new, other, set(shared.values())))


class _Row:
    def __init__(self, tokens: Tokens, row: PlacedRow, in_step: set[int]) -> None:
        self.tokens, self.row = tokens, row
        runs = list(map(tokens.within, row.cells))
        self.keys = [tokens.keys[run.start : run.stop] for run in runs]
        # Any other cell is listed already, as a change of words.
        self.unlisted = [column for column, run in enumerate(runs) if run and in_step.issuperset(run)]

    def words(self, column: int) -> str:
        heading = self.row.headings[column] if self.row.headings else ""
        text = self.tokens.text[slice(*self.row.cells[column])]
        return " ".join(f"{heading or f'#{column + 1}'}: {text}".split())


def _moved(old: _Row, new: _Row) -> Iterator[WordChange]:
    filled = [column for column in new.unlisted if new.keys[column] != old.keys[column]]
    for column in (column for column in old.unlisted if old.keys[column] != new.keys[column]):
        if (target := next((each for each in filled if new.keys[each] == old.keys[column]), None)) is None:
            continue
        filled.remove(target)
        if (ours := old.words(column)) != (theirs := new.words(target)):  # or else its heading has moved with it
            spans = old.row.cells[column], new.row.cells[target]
            pages = old.tokens.flat.side.page_at(spans[0][0]), new.tokens.flat.side.page_at(spans[1][0])
            yield WordChange(ours, theirs, *pages, *spans)
