"""Compares the words of two texts."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from operator import ne

from inspector.comparison.align import Hunk, absorbing, align
from inspector.comparison.boundaries import slid, whole_words
from inspector.comparison.coincidences import without_coincidences
from inspector.comparison.columns import moved_cells
from inspector.comparison.flat_text import FlatText
from inspector.comparison.moves import find_moves, leftovers
from inspector.comparison.reflow import Reflow
from inspector.comparison.renumbering import joining_renumbered
from inspector.comparison.results import WordChange
from inspector.comparison.tokens import Tokens, Vocabulary

# In tokens. Texts whose paragraphs do not agree are still shown side by side in rows of about this length.
LONGEST_ROW = 300


class WordComparison:
    def __init__(self, old: FlatText, new: FlatText, exact: bool = False) -> None:
        vocabulary = Vocabulary(exact, keep_hyphens=not (old.was_in_lines or new.was_in_lines))
        self.old, self.new = Tokens(old, vocabulary), Tokens(new, vocabulary)
        self.reflow, self._exact = Reflow(self.old, self.new), exact
        self._aligned = slid(self.old, self.new, align(self.old.keys, self.new.keys))
        self.ignored = sum(self._respelled(*step) for step in self._in_step())
        hunks = self._hunks = self._without_reflow(self._aligned)
        moves = find_moves(self.old, self.new, hunks)
        unsettled = set(leftovers(hunks, moves))
        found = [hunk for hunk in hunks if hunk in unsettled]
        for part in [*unsettled.difference(hunks), *(Hunk(move.old, move.new) for move in moves)]:
            found += self._without_reflow(align(self.old.keys, self.new.keys, part))
        changes = list(map(self._change, self._worded(hunk for hunk in found if not self._is_unread(hunk))))
        for move in moves:
            if not self.reflow.explains(move, hunks):
                changes.append(self._change(Hunk(move.old, move.new), is_moved=True))
        changes += moved_cells(self.old, self.new, list(self._in_step()))
        changes.sort(key=lambda change: (change.old_span[0], not change.is_moved, change.new_span))
        self.changes = joining_renumbered(changes, self.old.text, self.new.text)

    def matches(self) -> list[tuple[int, int]]:
        """Offsets at which both texts begin a line in step, or else one of them does."""
        old, new, last = self.old, self.new, 0
        breaks = [
            sorted({bisect_left(tokens.starts, offset) for offset in _line_breaks(tokens.text)})
            for tokens in (old, new)
        ]
        found = []
        for ours, theirs in self._in_step():
            shift = theirs.start - ours.start
            here = breaks[0][bisect_left(breaks[0], ours.start) : bisect_right(breaks[0], ours.stop)]
            there = breaks[1][bisect_left(breaks[1], theirs.start) : bisect_right(breaks[1], theirs.stop)]
            both = {index - shift for index in there}.intersection(here)
            for index in sorted({*here, *(index - shift for index in there)}):
                if (index in both or index - last > LONGEST_ROW) and not self._is_changed(index, index + shift):
                    found.append((_line_start(old, index), _line_start(new, index + shift)))
                    last = index
        return found

    def _is_changed(self, ours: int, theirs: int) -> bool:
        """Whether this place is within a hunk that took in what matched by chance."""
        index = bisect_right(self._hunks, (ours, theirs), key=lambda hunk: (hunk.old.stop, hunk.new.stop))
        return index < len(self._hunks) and (self._hunks[index].old.start, self._hunks[index].new.start) < (
            ours,
            theirs,
        )

    def _in_step(self) -> Iterator[Hunk]:
        """The runs between the hunks."""
        ours = theirs = 0
        for hunk in self._aligned:
            yield Hunk(range(ours, hunk.old.start), range(theirs, hunk.new.start))
            ours, theirs = hunk.old.stop, hunk.new.stop
        yield Hunk(range(ours, len(self.old.keys)), range(theirs, len(self.new.keys)))

    def _respelled(self, ours: range, theirs: range) -> int:
        return sum(map(ne, self.old.words[ours.start : ours.stop], self.new.words[theirs.start : theirs.stop]))

    def _without_reflow(self, hunks: list[Hunk]) -> list[Hunk]:
        kept = []
        for hunk in map(self.reflow.without_heads, hunks):
            if self.reflow.is_furniture(hunk):
                continue
            if not self._exact and self.reflow.is_typesetting(hunk):
                self.ignored += 1
            else:
                kept.append(hunk)
        return without_coincidences(self.old, self.new, kept)

    def _is_unread(self, hunk: Hunk) -> bool:
        """Whether one side lacks the words just where some of it could not be read."""
        for tokens, run in (self.old, hunk.old), (self.new, hunk.new):
            if not run and any(bisect_left(tokens.starts, offset) == run.start for offset, _ in tokens.flat.unread):
                return True
        return False

    def _worded(self, hunks: Iterable[Hunk]) -> list[Hunk]:
        """Two changes in one Chinese word become one."""
        widened = sorted(
            (whole_words(self.old, self.new, hunk) for hunk in hunks), key=lambda h: (h.old.start, h.new.start)
        )
        return absorbing(widened, lambda a, b: 0 < a.old.stop - b.old.start == a.new.stop - b.new.start <= len(b.old))

    def _change(self, hunk: Hunk, is_moved: bool = False) -> WordChange:
        (old, old_page, old_span), (new, new_page, new_span) = _place(self.old, hunk.old), _place(self.new, hunk.new)
        return WordChange(old, new, old_page, new_page, old_span, new_span, is_moved)


def _place(tokens: Tokens, run: range) -> tuple[str, int | None, tuple[int, int]]:
    span = tokens.span(run)
    page = tokens.flat.side.page_at(span[0] if run else span[0] - 1)
    return " ".join(tokens.text_of(run).split()), page, span


def _line_breaks(text: str) -> Iterator[int]:
    offset = -1
    while (offset := text.find("\n", offset + 1)) >= 0:
        yield offset


def _line_start(tokens: Tokens, index: int) -> int:
    """With the line's bullet, which is no token."""
    if index >= len(tokens.keys):
        return len(tokens.text)
    return max(0, tokens.starts[index] - len(tokens.gap(index).rpartition("\n")[2]))
