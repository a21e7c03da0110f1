"""Tells the differences that come of setting one text twice from those that someone made."""

import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from functools import cached_property

from inspector.comparison.align import Hunk
from inspector.comparison.flat_text import BULLET
from inspector.comparison.furniture import left_in, squeezed, taken_out
from inspector.comparison.moves import Move
from inspector.comparison.tokens import Tokens, folded
from inspector.text.markers import PAGE_NUMBER
from inspector.text.numerals import SUPERSCRIPT_DIGITS

# A hunk that only spaces and hyphens explain is a word or two, or a line of an address or of code.
LONGEST_RESPACED = 200
BULLET_SHAPES = frozenset("-*◦▪‣⁃∙·●○◆◇▶►▸➢・")
ITEM_NUMBER_ENDS = frozenset(".)、")
NOTE_MARK = re.compile(rf"[\[(]?(?:[\d{SUPERSCRIPT_DIGITS}]{{1,3}}|[*∗†‡§①-⒛]+)[\]).]?|[\]).]")
DIGITS_APART = re.compile(r"(?<=\d)\s+(?=\d)")
# Of a moved passage: the rest may be a table's note, or a word that has changed.
LEAST_FLOATING = 0.9


class Setting:
    """What is known of how one side's tokens were laid out."""

    def __init__(self, tokens: Tokens, known: set[str]) -> None:
        self.tokens, flat = tokens, tokens.flat
        self.note_marks, self.item_numbers = tokens.flags(flat.note_marks), tokens.flags(flat.item_numbers)
        self.asides, self.page_references = tokens.flags(flat.asides), tokens.flags(flat.page_references)
        self.floats = [run for run in map(tokens.within, flat.floats) if run]
        self.heads = {run: words for span, words in left_in(flat, known).items() if (run := tokens.within(span))}
        self.head_at = {index: run for run in self.heads for index in run}
        self._turns = {0, len(tokens.keys), *(bisect_left(tokens.starts, offset) for offset, _ in flat.side.pages)}
        self._turns.add(bisect_left(tokens.starts, flat.body_end))

    def without_heads(self, run: range) -> range:
        """Without the running heads that it begins or ends with."""
        while run and (head := self.head_at.get(run.start)) and head.start == run.start and head.stop <= run.stop:
            run = range(head.stop, run.stop)
        while run and (head := self.head_at.get(run.stop - 1)) and head.start >= run.start and head.stop == run.stop:
            run = range(run.start, head.start)
        return run

    def without_leader(self, run: range) -> range:
        """Without the dots that lead to a number at the line's end."""
        words, after = self.tokens.words, run.start + 1
        is_leader = (
            run and after < len(words) and folded(words[run.start]) == "…" and PAGE_NUMBER.fullmatch(words[after])
        )
        return run[1:] if is_leader and self.tokens.begins_line(after + 1) else run

    def head_around(self, run: range) -> str | None:
        head = self.head_at.get(run.start)
        return self.heads[head] if head and run.stop <= head.stop else None

    def took_out(self, text: str, index: int) -> bool:
        """Whether extraction left out just this text as furniture, at the page turn before that token."""
        if index not in self._turns or not self.tokens.keys:
            return False
        page = self.tokens.flat.side.page_at(self.tokens.starts[min(index, len(self.tokens.keys) - 1)]) or 0
        rest = squeezed(text)
        for words in sorted(self._furniture[page - 1] + self._furniture[page], key=len, reverse=True):
            rest = rest.replace(words, "", 1)
        return not rest

    def is_floating(self, run: range) -> bool:
        flags = self.asides[run.start : run.stop]
        for inner in self.floats[bisect_left(self.floats, run.start, key=lambda each: each.start) :]:
            if inner.start >= run.stop:
                break
            if inner.stop <= run.stop:
                flags[inner.start - run.start : inner.stop - run.start] = b"\1" * len(inner)
        return flags.count(1) >= LEAST_FLOATING * len(run)

    @cached_property
    def _furniture(self) -> defaultdict[int | None, list[str]]:
        by_page = defaultdict(list)
        for removal in self.tokens.flat.furniture:
            by_page[removal.page].append(squeezed(removal.text))
        return by_page


class Reflow:
    def __init__(self, old: Tokens, new: Tokens) -> None:
        known = {*taken_out(old.flat), *taken_out(new.flat)}
        self.old, self.new = Setting(old, known), Setting(new, known)
        self._was_in_lines = old.flat.was_in_lines or new.flat.was_in_lines

    def without_heads(self, hunk: Hunk) -> Hunk:
        return Hunk(self.old.without_heads(hunk.old), self.new.without_heads(hunk.new))

    def is_furniture(self, hunk: Hunk) -> bool:
        """A running head or a page number that is in the text of one side, or of both."""
        if hunk.old and hunk.new:
            words = self.old.head_around(hunk.old)
            return words is not None and words == self.new.head_around(hunk.new)
        (has, run), (lacks, place) = self._fuller_first(hunk)
        return not run or lacks.took_out(has.tokens.text_of(run), place.start)

    def is_typesetting(self, hunk: Hunk) -> bool:
        """Other spaces and hyphens, another bullet, a note under another number, or another page in the contents."""
        tests = self._is_respaced, self._is_marker, self._is_note_mark, self._is_page_reference
        return any(test(hunk) for test in tests)

    def explains(self, move: Move, hunks: list[Hunk]) -> bool:
        """Whether it is a footnote or a captioned table that has moved, or text that has only passed one."""
        passed_old = _between(move.old, hunks[move.target].old)
        passed_new = _between(move.new, hunks[move.origin].new)
        runs = (self.old, move.old), (self.new, move.new), (self.old, passed_old), (self.new, passed_new)
        return any(run and side.is_floating(run) for side, run in runs)

    def _fuller_first(self, hunk: Hunk) -> list[tuple[Setting, range]]:
        return sorted([(self.old, hunk.old), (self.new, hunk.new)], key=lambda pair: -len(pair[1]))

    def _is_respaced(self, hunk: Hunk) -> bool:
        if hunk.cost > LONGEST_RESPACED or not self._was_in_lines:
            return False
        sides = (self.old.tokens, hunk.old), (self.new.tokens, hunk.new)
        if len({_letters(tokens.text_of(run)) for tokens, run in sides}) > 1:
            return False
        if len({key & 1 for tokens, run in sides for key in tokens.keys[run.start : run.stop]}) > 1:
            return False
        # A hyphen at the hunk's edge is within a word only if there are letters beyond it.
        before = min(1, hunk.old.start, hunk.new.start)
        after = min(1, *(len(tokens.keys) - run.stop for tokens, run in sides))
        ours, theirs = (tokens.text_of(range(run.start - before, run.stop + after)) for tokens, run in sides)
        if squeezed(ours.replace(BULLET, "")) != squeezed(theirs.replace(BULLET, "")):
            return False
        # "12 500" is "12500" with a line break in it. "1 23" is not "12 3", and two cells are not one.
        breaks = [_digit_breaks(tokens.text_of(run)) for tokens, run in sides]
        fewer, more = sorted(breaks, key=len)
        return fewer.keys() <= more.keys() and not any("\t" in gap for at, gap in more.items() if at not in fewer)

    def _is_marker(self, hunk: Hunk) -> bool:
        (has, run), (other, place) = self._fuller_first(hunk)
        if len(run) != 1:
            return False
        signs = {folded(side.tokens.words[i]) for side, each in ((has, run), (other, place)) for i in each}
        if place:
            return signs <= ITEM_NUMBER_ENDS and bool(has.item_numbers[run.start] or other.item_numbers[place.start])
        return signs <= BULLET_SHAPES and BULLET in other.tokens.gap(place.start)

    def _is_note_mark(self, hunk: Hunk) -> bool:
        sides = [(side, run) for side, run in ((self.old, hunk.old), (self.new, hunk.new)) if run]
        is_known = [0 not in side.note_marks[run.start : run.stop] for side, run in sides]
        if len(sides) == 1:  # a reference that only one side has leads to a note that only one has, which is listed
            return is_known[0]
        look_alike = all(NOTE_MARK.fullmatch(side.tokens.text_of(run)) for side, run in sides)
        return all(is_known) or (any(is_known) and look_alike)

    def _is_page_reference(self, hunk: Hunk) -> bool:
        sides = [(side, side.without_leader(run)) for side, run in ((self.old, hunk.old), (self.new, hunk.new))]
        if not any(run for _, run in sides):
            return True
        return all(len(run) == 1 for _, run in sides) and any(side.page_references[run.start] for side, run in sides)


def _between(first: range, second: range) -> range:
    return range(min(first.stop, second.stop), max(first.start, second.start))


def _letters(text: str) -> str:
    """Far quicker than `squeezed`, and enough to rule out nearly every hunk."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text)))


def _digit_breaks(text: str) -> dict[int, str]:
    """The white space between digits, by how many digits come before it."""
    return {sum(map(str.isdigit, text[: gap.start()])): gap[0] for gap in DIGITS_APART.finditer(text)}
