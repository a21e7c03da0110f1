"""Finds the passages that were removed in one place and added in another."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from inspector.comparison.align import Hunk
from inspector.comparison.tokens import Tokens

# Tokens in a row that start a match, and how many places with the same start are tried.
SEED_TOKENS, MOST_CANDIDATES = 5, 16
# Tokens that may have changed between two matches of one passage, or between a match and its line's end.
LONGEST_GAP = 12
# In bytes: about eight words. A shorter phrase recurs by chance, unless it is a whole line.
SHORTEST_MOVE, SHORTEST_LINE = 48, 8


class Move(NamedTuple):
    old: range
    new: range
    origin: int  # the index of the hunk that lost it
    target: int  # and of the one that gained it


def find_moves(old: Tokens, new: Tokens, hunks: list[Hunk]) -> list[Move]:
    """In the old text's order. No two share a token."""
    taken = bytearray(len(old.keys)), bytearray(len(new.keys))
    moves = []
    for move in _whole_hunks(old, new, hunks):
        moves.append(_take(move, taken))
    for passage in _passages(old, new, hunks, taken):
        if sum(old.size(match.old) for match in passage) >= SHORTEST_MOVE:
            first, last = passage[0], passage[-1]
            move = Move(*Hunk(first.old, first.new).through(Hunk(last.old, last.new)), first.origin, first.target)
            if 1 not in taken[1][move.new.start : move.new.stop]:
                moves.append(_take(move, taken))
    moves = [_take(_to_line_ends(old, new, move, hunks, taken), taken) for move in moves]
    return sorted(moves, key=lambda move: move.old.start)


def leftovers(hunks: list[Hunk], moves: list[Move]) -> Iterator[Hunk]:
    """What remains of the hunks without the moves. The pieces of a hunk's two sides are paired in order."""
    lost, gained = defaultdict(list), defaultdict(list)
    for move in moves:
        lost[move.origin].append(move.old)
        gained[move.target].append(move.new)
    for index, hunk in enumerate(hunks):
        for ours, theirs in zip_longest(_without(hunk.old, lost[index]), _without(hunk.new, gained[index])):
            yield Hunk(ours or range(hunk.old.stop, hunk.old.stop), theirs or range(hunk.new.stop, hunk.new.stop))


def _without(run: range, holes: list[range]) -> list[range]:
    edges = sorted([run.start, run.stop, *(edge for hole in holes for edge in (hole.start, hole.stop))])
    return list(filter(None, map(range, edges[::2], edges[1::2])))


def _take(move: Move, taken: tuple[bytearray, bytearray]) -> Move:
    for flags, run in zip(taken, (move.old, move.new), strict=True):
        flags[run.start : run.stop] = b"\1" * len(run)
    return move


def _whole_hunks(old: Tokens, new: Tokens, hunks: list[Hunk]) -> Iterator[Move]:
    """These may be too short to be found otherwise: a heading, a caption, a footnote."""
    gained = defaultdict(list)
    for index, hunk in reversed(list(enumerate(hunks))):
        gained[tuple(new.keys[hunk.new.start : hunk.new.stop])].append(index)
    for index, (run, _) in enumerate(hunks):
        if old.size(run) >= SHORTEST_LINE and (targets := gained.get(tuple(old.keys[run.start : run.stop]))):
            there = hunks[targets[-1]].new
            if _is_lines(old, run) and _is_lines(new, there):
                yield Move(run, there, index, targets.pop())


def _is_lines(tokens: Tokens, run: range) -> bool:
    return tokens.begins_line(run.start) and tokens.begins_line(run.stop)


def _passages(old: Tokens, new: Tokens, hunks: list[Hunk], taken: tuple[bytearray, bytearray]) -> Iterator[list[Move]]:
    """Matches that follow one another closely on both sides."""
    passage: list[Move] = []
    for match in _matches(old, new, hunks, taken):
        if passage and not _continues(passage[-1], match):
            yield passage
            passage = []
        passage.append(match)
    yield from [passage] * bool(passage)


def _continues(last: Move, match: Move) -> bool:
    gaps = match.old.start - last.old.stop, match.new.start - last.new.stop
    return last[2:] == match[2:] and all(0 <= gap <= LONGEST_GAP for gap in gaps)


def _matches(old: Tokens, new: Tokens, hunks: list[Hunk], taken: tuple[bytearray, bytearray]) -> Iterator[Move]:
    """From each place on, the longest run of the old side that the new side has in any hunk."""
    wanted = {seed for run, _ in hunks for _, seed in _seeds(old, run)}
    places: defaultdict[tuple[int, ...], list[tuple[int, int]]] = defaultdict(list)
    for index, (_, run) in enumerate(hunks):
        for place, seed in _seeds(new, run):
            if seed in wanted and len(places[seed]) < MOST_CANDIDATES:
                places[seed].append((place, index))

    def length(start: int, stop: int, there: int, target: int) -> int:
        most, count = min(stop - start, hunks[target].new.stop - there), 0
        while count < most and old.keys[start + count] == new.keys[there + count] and not taken[1][there + count]:
            count += 1
        return count

    for index, (run, _) in enumerate(hunks if places else []):
        done = 0
        for start, seed in _seeds(old, run):
            if start >= done and seed in places and not taken[0][start]:
                found = [(length(start, run.stop, *place), *place) for place in places[seed]]
                count, there, target = max(found, key=lambda each: each[0])
                if count >= SEED_TOKENS:
                    done = start + count
                    yield Move(range(start, done), range(there, there + count), index, target)


def _seeds(tokens: Tokens, run: range) -> Iterator[tuple[int, tuple[int, ...]]]:
    keys = tokens.keys[run.start : run.stop]
    return enumerate(zip(*(keys[skip:] for skip in range(SEED_TOKENS)), strict=False), run.start)


def _to_line_ends(old: Tokens, new: Tokens, move: Move, hunks: list[Hunk], taken: tuple[bytearray, bytearray]) -> Move:
    """So that a change at the very start or end of a moved passage is found within it."""
    sides = (old, move.old, hunks[move.origin].old, taken[0]), (new, move.new, hunks[move.target].new, taken[1])
    starts = [_line_end(tokens, run.start, -1, bounds, flags) for tokens, run, bounds, flags in sides]
    stops = [_line_end(tokens, run.stop, 1, bounds, flags) for tokens, run, bounds, flags in sides]
    if -1 in starts:
        starts = [move.old.start, move.new.start]
    if -1 in stops:
        stops = [move.old.stop, move.new.stop]
    return move._replace(old=range(starts[0], stops[0]), new=range(starts[1], stops[1]))


def _line_end(tokens: Tokens, index: int, step: int, bounds: range, taken: bytearray) -> int:
    """The nearest line break in that direction, or -1 if it is too far or other tokens stand in the way."""
    for place in range(index, index + step * LONGEST_GAP, step):
        if tokens.begins_line(place):
            return place
        if (passed := min(place, place + step)) not in bounds or taken[passed]:
            break
    return -1
