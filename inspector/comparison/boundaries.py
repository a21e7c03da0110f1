"""Puts the ends of a hunk where a reader would: around whole lines, sentences and words."""

from itertools import accumulate

from inspector.comparison.align import Hunk
from inspector.comparison.tokens import Tokens
from inspector.text.file_titles import HAS_CJK
from inspector.text.numerals import SUPERSCRIPT_DIGITS

SENTENCE_ENDS = frozenset(".!?;。！？；")
# Characters on each side that decide how Chinese is cut, and the most that a word reaches beyond a change.
SEGMENTED_CONTEXT, LONGEST_OVERHANG = 8, 3


def slid(old: Tokens, new: Tokens, hunks: list[Hunk]) -> list[Hunk]:
    """Added or removed words can often be placed in several ways: "The cat. The" and ". The cat" are "The cat."."""
    placed: list[Hunk] = []
    for index, hunk in enumerate(hunks):
        if not (hunk.old and hunk.new):
            tokens, run = (old, hunk.old) if hunk.old else (new, hunk.new)
            back = hunk.old.start - (placed[-1].old.stop if placed else 0)
            ahead = (hunks[index + 1].old.start if index + 1 < len(hunks) else len(old.keys)) - hunk.old.stop
            shift = _best_shift(tokens, run, back, ahead)
            hunk = hunk.widened(-shift, shift)
        placed.append(hunk)
    return placed


def _best_shift(tokens: Tokens, run: range, back: int, ahead: int) -> int:
    keys, first, last = tokens.keys, 0, 0
    while -first < back and keys[run.start + first - 1] == keys[run.stop + first - 1]:
        first -= 1
    while last < ahead and keys[run.start + last] == keys[run.stop + last]:
        last += 1

    def worth(index: int) -> int:
        gap = tokens.gap(index)
        return 4 if "\n" in gap else 2 * (tokens.words[index - 1] in SENTENCE_ENDS) + bool(gap)

    return max(range(last, first - 1, -1), key=lambda shift: worth(run.start + shift) + worth(run.stop + shift))


def whole_words(old: Tokens, new: Tokens, hunk: Hunk) -> Hunk:
    """甲方 for 甲, 10³ for ³, and -5 for a lone minus sign."""
    sides = (old, hunk.old), (new, hunk.new)
    before, after = map(max, zip(*(_overhang(tokens, run) for tokens, run in sides), strict=True))
    while before and not _is_shared(old, new, hunk.old.start - before, hunk.new.start - before, before):
        before -= 1
    while after and not _is_shared(old, new, hunk.old.stop, hunk.new.stop, after):
        after -= 1
    return hunk.widened(before, after)


def _is_shared(old: Tokens, new: Tokens, ours: int, theirs: int, count: int) -> bool:
    keys = old.keys[ours : ours + count]
    return min(ours, theirs) >= 0 and len(keys) == count and keys == new.keys[theirs : theirs + count]


def _overhang(tokens: Tokens, run: range) -> tuple[int, int]:
    """How many tokens before and after the run belong to a word that it cuts."""
    if not run:
        return 0, 0
    is_sign = len(run) == 1 and not tokens.words[run.start].isalnum()
    if is_sign and not tokens.gap(run.stop) and tokens.words[run.stop][0].isdigit():
        return 0, 1
    if tokens.words[run.start][0] in SUPERSCRIPT_DIGITS and not tokens.gap(run.start):
        return 1, 0
    return _word_around(tokens, run.start)[0], _word_around(tokens, run.stop)[1]


def _word_around(tokens: Tokens, index: int) -> tuple[int, int]:
    """The characters, before and from this token on, of the Chinese word that goes on across it."""
    if tokens.gap(index) or not all(map(HAS_CJK.match, tokens.words[index - 1 : index + 1])):
        return 0, 0
    from inspector.text.segment import Segmenter

    before = "".join(tokens.words[max(0, index - SEGMENTED_CONTEXT) : index])
    words = Segmenter().cut(before + "".join(tokens.words[index : index + SEGMENTED_CONTEXT]))
    for word, end in zip(words, accumulate(map(len, words)), strict=True):
        if end - len(word) < len(before) < end:
            return min(len(before) - end + len(word), LONGEST_OVERHANG), min(end - len(before), LONGEST_OVERHANG)
    return 0, 0
