"""Groups of rules that touch each other: the outlines of ruled tables, but also of boxes and charts."""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

from inspector.layout.tables.rulings import CLEARANCE, REACH, Ruling, Rulings
from inspector.model.geometry import Box, area

# More upright rules than this make a drawing, and meeting them all would take quadratic time.
MOST_VERTICALS = 600
# In points. A rule nearer than this to a frame's side is part of its border.
NARROWEST_CELL = 6.0


class RuledFrame(NamedTuple):
    box: Box
    horizontal: list[Ruling]
    vertical: list[Ruling]

    @property
    def is_open(self) -> bool:
        """Whether it has no sides, as when a few upright rules only set off groups of columns."""
        return self.vertical[0].at > self.box[0] + NARROWEST_CELL


def find_frames(rulings: Rulings) -> list[RuledFrame]:
    """Those that a vertical rule divides, smallest first, so that a table comes before a box around it."""
    if len(rulings.vertical) > MOST_VERTICALS:
        return []
    frames = []
    for horizontal, vertical in _touching(rulings):
        left = min(vertical[0].at, *(rule.start for rule in horizontal))
        right = max(vertical[-1].at, *(rule.end for rule in horizontal))
        top = min(horizontal[0].at, *(rule.start for rule in vertical))
        bottom = max(horizontal[-1].at, *(rule.end for rule in vertical))
        if any(left + NARROWEST_CELL < rule.at < right - NARROWEST_CELL for rule in vertical):
            frames.append(RuledFrame((left, top, right, bottom), horizontal, vertical))
    return sorted(frames, key=lambda frame: area(frame.box))


def _touching(rulings: Rulings) -> list[Rulings]:
    levels = [rule.at for rule in rulings.horizontal]
    groups: list[tuple[set[Ruling], list[Ruling]]] = []
    for upright in rulings.vertical:
        near = rulings.horizontal[
            bisect_left(levels, upright.start - CLEARANCE) : bisect_right(levels, upright.end + CLEARANCE)
        ]
        met = {rule for rule in near if rule.start - REACH <= upright.at <= rule.end + REACH}
        if not met:
            continue
        uprights, apart = [upright], []
        for group in groups:
            if met.isdisjoint(group[0]):
                apart.append(group)
            else:
                met |= group[0]
                uprights += group[1]
        groups = [*apart, (met, uprights)]
    return [Rulings(sorted(horizontal), sorted(vertical)) for horizontal, vertical in groups]
