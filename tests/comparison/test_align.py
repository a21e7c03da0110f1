import random
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from inspector.comparison import align as aligning
from inspector.comparison.align import Hunk, align

KEYS = st.lists(st.integers(0, 4), max_size=80)


def applied(old, new, hunks):
    result, done = [], 0
    for hunk in hunks:
        assert hunk.cost and hunk.old.start >= done
        result += old[done : hunk.old.start]
        assert len(result) == hunk.new.start
        result += new[hunk.new.start : hunk.new.stop]
        done = hunk.old.stop
    return result + old[done:]


@settings(derandomize=True, max_examples=300)
@given(KEYS, KEYS, st.sampled_from([(10**8, 2000), (30, 2000), (30, 2)]))
def test_the_hunks_turn_the_old_into_the_new(old, new, limits):
    with patch.multiple(aligning, MOST_PAIRS=limits[0], MOST_EDITS=limits[1], ANCHOR_TOKENS=3, ANCHOR_SPACING=1):
        assert applied(old, new, align(old, new)) == new


@settings(derandomize=True)
@given(KEYS, KEYS, KEYS)
def test_an_added_passage_is_one_hunk(before, added, after):
    hunks = align(before + after, before + added + after)
    assert [(len(hunk.old), len(hunk.new)) for hunk in hunks] == [(0, len(added))] * bool(added)


def test_long_texts_give_just_their_edits():
    old = random.Random(0).choices(range(500), k=60_000)
    new = [*old[:100], 999, *old[101:40_000], *old[43_000:]]
    first, second = align(old, new)
    assert first == Hunk(range(100, 101), range(100, 101)) and (len(second.old), len(second.new)) == (3000, 0)


def test_a_long_text_with_nothing_unique_gives_just_its_edits():
    old = [1, 2, 3] * 10_000
    new = [*old[:50], 9, *old[50:29_000], 8, *old[29_001:]]
    assert sum(hunk.cost for hunk in align(old, new)) == 3
