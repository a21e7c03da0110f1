"""Finds where two sequences of numbers differ, in about linear time."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein, Opcodes

# The longest common subsequence takes a bit for each pair of tokens: 12 MB, and some milliseconds.
MOST_PAIRS = 100_000_000
# A run of this many tokens that each side has once is the same place in both. Only some are needed to cut at.
ANCHOR_TOKENS, ANCHOR_SPACING = 8, 16
# Where nothing is unique, as in a table of zeros, an alignment is sought within this many edits.
MOST_EDITS = 2000

Keys = list[int]


class Hunk(NamedTuple):
    """Tokens that differ. All between one hunk and the next are the same on both sides."""

    old: range
    new: range

    @property
    def cost(self) -> int:
        return len(self.old) + len(self.new)

    def through(self, later: "Hunk") -> "Hunk":
        return Hunk(range(self.old.start, later.old.stop), range(self.new.start, later.new.stop))

    def widened(self, before: int, after: int) -> "Hunk":
        return Hunk(*(range(run.start - before, run.stop + after) for run in self))


def align(old: Keys, new: Keys, part: Hunk | None = None) -> list[Hunk]:
    """The hunks, in order, of the whole or of a part."""
    hunks: list[Hunk] = []
    for hunk in _differences(old, new, part or Hunk(range(len(old)), range(len(new)))):
        # A subsequence may pick its tokens from all over an added passage. This makes that passage one hunk again.
        while hunks and (both := trimmed(old, new, hunks[-1].through(hunk))).cost <= hunks[-1].cost + hunk.cost:
            hunks.pop()
            hunk = both
        hunks.append(hunk)
    return [hunk for hunk in hunks if hunk.cost]


def absorbing(hunks: list[Hunk], is_chance: Callable[[Hunk, Hunk], bool]) -> list[Hunk]:
    """Joins neighbours where `is_chance` says that what matches between them is a coincidence."""
    joined: list[Hunk] = []
    for hunk in hunks:
        while joined and is_chance(joined[-1], hunk):
            hunk = joined.pop().through(hunk)
        joined.append(hunk)
    return joined


def trimmed(old: Keys, new: Keys, hunk: Hunk) -> Hunk:
    """Without the tokens that its sides begin and end with alike."""
    ours, theirs = hunk
    most, before, after = min(len(ours), len(theirs)), 0, 0
    while before < most and old[ours.start + before] == new[theirs.start + before]:
        before += 1
    while before + after < most and old[ours.stop - after - 1] == new[theirs.stop - after - 1]:
        after += 1
    return hunk.widened(-before, -after)


def _differences(old: Keys, new: Keys, whole: Hunk) -> Iterator[Hunk]:
    waiting = [whole]
    while waiting:
        part = waiting.pop()
        ours, theirs = old[part.old.start : part.old.stop], new[part.new.start : part.new.stop]
        if ours == theirs:
            continue
        if len(ours) * len(theirs) <= MOST_PAIRS:
            yield from _hunks(Indel.opcodes(ours, theirs), part)
        elif not (cuts := _anchors(ours, theirs)) and _edits(ours, theirs) <= MOST_EDITS:
            yield from _hunks(Levenshtein.opcodes(ours, theirs, score_hint=MOST_EDITS), part)
        else:
            cuts = [(0, 0), *(cuts or [(len(ours) // 2, len(theirs) // 2)]), (len(ours), len(theirs))]
            waiting += reversed([Hunk(part.old[a:b], part.new[c:d]) for (a, c), (b, d) in pairwise(cuts)])


def _edits(old: Keys, new: Keys) -> int:
    return Levenshtein.distance(old, new, score_cutoff=MOST_EDITS)


def _hunks(opcodes: Opcodes, part: Hunk) -> Iterator[Hunk]:
    for tag, start, stop, new_start, new_stop in opcodes.as_list():
        if tag != "equal":
            yield Hunk(part.old[start:stop], part.new[new_start:new_stop])


def _anchors(old: Keys, new: Keys) -> list[tuple[int, int]]:
    """Places to cut both sides at: the middles of the longest ordered chain of runs that each has just once."""
    import numpy

    def unique_runs(keys: Keys) -> "tuple[numpy.ndarray, numpy.ndarray]":
        values, count = numpy.array(keys, numpy.uint64), max(0, len(keys) - ANCHOR_TOKENS + 1)
        hashes = numpy.zeros(count, numpy.uint64)
        for index in range(ANCHOR_TOKENS):
            hashes = (hashes + values[index : index + count]) * numpy.uint64(0x9E3779B97F4A7C15)
            hashes ^= hashes >> 32
        distinct, places, counts = numpy.unique(hashes, return_index=True, return_counts=True)
        return distinct[counts == 1], places[counts == 1] + ANCHOR_TOKENS // 2

    (ours, our_places), (theirs, their_places) = unique_runs(old), unique_runs(new)
    _, in_ours, in_theirs = numpy.intersect1d(ours, theirs, assume_unique=True, return_indices=True)
    order = numpy.argsort(our_places[in_ours])[::ANCHOR_SPACING]
    pairs = zip(our_places[in_ours][order].tolist(), their_places[in_theirs][order].tolist(), strict=True)
    return _longest_chain(list(pairs))


def _longest_chain(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The most of these pairs, which rise in their first number, that also rise in their second."""
    tails: list[int] = []
    lengths = []
    for _, second in pairs:
        length = bisect_left(tails, second)
        tails[length : length + 1] = [second]
        lengths.append(length)
    chain: list[tuple[int, int]] = []
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == len(tails) - len(chain) - 1:
            chain.append(pair)
    return chain[::-1]
