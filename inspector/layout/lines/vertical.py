"""Makes lines of vertical Chinese and Japanese, which is mostly drawn one character at a time."""

from itertools import pairwise
from statistics import median

from msgspec.structs import replace

from inspector.model.geometry import enclosing
from inspector.model.page import Line
from inspector.text.join_lines import is_unspaced

DOWNWARD = (0.0, 1.0)
# In ems: punctuation sits off the centre of its column, and a longer step down is a gap between tiers.
MOST_DRIFT = 0.75
LONGEST_STEP = 2.1
# Fewer characters than this, one under another, may be a column of a table.
SHORTEST_COLUMN = 4
# A number of up to two digits stands upright in a column, in the place of one character.
WIDEST_CELL = 2
# The share of a page's width, on each side, that no table reaches into.
EDGE = 0.06


def join_stacked(lines: list[Line]) -> list[Line]:
    """On a page of stacked characters, one downward line for each stack. On any other, the same list."""
    sample = lines[:: len(lines) // 8 + 1]
    if 2 * sum([len(line.text) <= WIDEST_CELL for line in sample]) < len(sample):
        return lines
    stacks = _stacks(lines) or _stacks_drawn_across(lines)
    return [_joined(stack) if len(stack) > 1 or _is_one_character(stack[0]) else stack[0] for stack in stacks] or lines


def join_tabs(lines: list[Line], page_width: float) -> list[Line]:
    """One downward line for each stack at the very edge of a page, as on a report's spine. Or else the same list."""
    left, right = EDGE * page_width, (1 - EDGE) * page_width
    outer = [line for line in lines if line.x1 < left or line.x0 > right]
    if len(outer) < SHORTEST_COLUMN:
        return lines
    characters = sorted(filter(_is_one_character, outer), key=lambda line: (line.x0 > right, line.y0))
    if len(characters) < SHORTEST_COLUMN or not (stacks := [each for each in _stacks(characters) if each[1:]]):
        return lines
    taken = {id(line) for stack in stacks for line in stack}
    return [line for line in lines if id(line) not in taken] + list(map(_joined, stacks))


def _stacks(lines: list[Line]) -> list[list[Line]]:
    """Runs of lines that are each under the last, or none if most of the page is not Chinese in tall runs."""
    stacks = [[lines[0]]]
    for line in lines[1:]:
        if _is_under(line, stacks[-1][-1]):
            stacks[-1].append(line)
        else:
            stacks.append([line])
    stacked = [line for stack in stacks if len(stack) >= SHORTEST_COLUMN for line in stack]
    return stacks if 2 * sum([is_unspaced(line.text[0]) for line in stacked]) >= len(lines) else []


def _stacks_drawn_across(lines: list[Line]) -> list[list[Line]]:
    """Characters in a grid read in the direction in which they stand closer."""
    stacks = _stacks(sorted(lines, key=lambda line: (-round(line.x0), line.y0)))
    if len(stacks) < 2:
        return stacks
    down = median(lower.y0 - upper.y0 for stack in stacks for upper, lower in pairwise(stack))
    across = median(right[0].x0 - left[0].x0 for right, left in pairwise(stacks))
    return stacks if down < across else []


def _is_one_character(line: Line) -> bool:
    return len(line.text) == 1 and is_unspaced(line.text)


def _is_under(line: Line, above: Line) -> bool:
    size = max(line.main.size, above.main.size)
    return (
        abs(line.x0 + line.x1 - above.x0 - above.x1) < 2 * MOST_DRIFT * size
        and above.y0 < line.y0 < above.y1 + (LONGEST_STEP - 1) * size
        and max(line.x1 - line.x0, above.x1 - above.x0) < WIDEST_CELL * size
    )


def _joined(stack: list[Line]) -> Line:
    middle = stack[len(stack) // 2]
    _, top, _, bottom = enclosing([line.box for line in stack])
    span = replace(middle.main, text="".join([line.text for line in stack]))
    return Line(span.text, middle.x0, top, middle.x0 + span.size, bottom, [span], span, DOWNWARD, middle.order)
