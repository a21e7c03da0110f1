"""Joins the hunks between which two texts agree only by chance, as on "of the" in a rewritten sentence."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from inspector.comparison.align import Hunk, absorbing
from inspector.comparison.tokens import Tokens

# In bytes. More than this in common shows that the texts are in step.
LONGEST_COINCIDENCE = 24
# How many times as long the changes on both sides of a coincidence are.
CHANGE_TO_COINCIDENCE = 2
# A stretch was rewritten if it has so many hunks of more than a word, and less than this share is the same.
FEWEST_HUNKS, MOST_SHARED = 3, 0.35


def without_coincidences(old: Tokens, new: Tokens, hunks: list[Hunk]) -> list[Hunk]:
    joined = []
    for stretch in _stretches(old, new, hunks):
        whole = stretch[0].through(stretch[-1])
        shared = sum(old.size(_between(*pair).old) for pair in pairwise(stretch))
        is_rewritten = shared < MOST_SHARED * max(old.size(whole.old), new.size(whole.new))
        is_ragged = sum(hunk.cost > 2 for hunk in stretch) >= FEWEST_HUNKS
        joined += [whole] if is_ragged and is_rewritten else stretch
    return absorbing(joined, partial(_is_chance, old, new))


def _stretches(old: Tokens, new: Tokens, hunks: list[Hunk]) -> Iterator[list[Hunk]]:
    """Hunks that are close together. A stretch ends where both sides begin a line, so a table's rows stay apart."""
    start = 0
    for index, between in enumerate(map(_between, hunks, hunks[1:]), 1):
        places = zip(*(range(run.start, run.stop + 1) for run in between), strict=False)
        if not _is_short(old, new, between) or any(old.begins_line(a) and new.begins_line(b) for a, b in places):
            yield hunks[start:index]
            start = index
    yield from [hunks[start:]] * bool(hunks)


def _between(first: Hunk, second: Hunk) -> Hunk:
    return Hunk(range(first.old.stop, second.old.start), range(first.new.stop, second.new.start))


def _is_short(old: Tokens, new: Tokens, between: Hunk) -> bool:
    most = LONGEST_COINCIDENCE
    return between.cost <= 2 * most and old.size(between.old) <= most and new.size(between.new) <= most


def _is_chance(old: Tokens, new: Tokens, first: Hunk, second: Hunk) -> bool:
    """Only several words make a match beside them a coincidence: two amounts in a row stay two changes."""
    if not _is_short(old, new, between := _between(first, second)):
        return False
    least = CHANGE_TO_COINCIDENCE * old.size(between.old)
    return all(
        any(
            len(run) > 2 and tokens.size(run[: least + 1]) > least for tokens, run in zip((old, new), hunk, strict=True)
        )
        for hunk in (first, second)
    )
