"""What the rows around a line break show of how their passage is set, where that differs from the column."""

from itertools import pairwise

from inspector.layout.blocks.line_wraps import FLUSH, INDENT, same_size, spare_room
from inspector.model.page import Line
from inspector.text.join_lines import is_unspaced
from inspector.text.sentences import ends_sentence

# Rows on each side of a break that are heard.
REACH = 6
# One line may wrap by chance, as an entry of a list or a line of verse does.
FEWEST_WRAPS, FEWEST_HANGING = 3, 2
# In ems: the narrowest passage, the most that its rows differ in where they begin, and the widest step between them.
NARROWEST, SAME_START, WIDEST_STEP = 10, 2.5, 2.2
# In ems: how much ragged text is evened out by breaking a line early.
RAGGED = 2.5


def narrow_margin(rows: list[Line], index: int, right: float) -> float | None:
    """Where the lines end, if the row before `index` is in prose that keeps short of `right`, as beside a picture."""
    upper = rows[index - 1]
    size = upper.main.size

    def is_alike(row: Line, neighbour: Line) -> bool:
        is_near = abs(row.main.baseline - neighbour.main.baseline) < WIDEST_STEP * size
        is_short = row.x1 < right - 2 * FLUSH * size
        return is_near and is_short and abs(row.x0 - upper.x0) < SAME_START * size and same_size(row.main.size, size)

    if upper.x1 - upper.x0 < NARROWEST * size / 2:
        return None
    start, end = index - 1, index
    while start > max(0, index - REACH) and is_alike(rows[start - 1], rows[start]):
        start -= 1
    while end < min(len(rows), index + REACH) and is_alike(rows[end], rows[end - 1]):
        end += 1
    margin = max([row.x1 for row in rows[start:end]])
    if end - start <= FEWEST_WRAPS or margin - upper.x0 < NARROWEST * size:
        return None
    breaks = [pair for pair in pairwise(rows[start:end]) if not ends_sentence(pair[0].text)]
    wrapped = sum([_reads_on(above, below) and _is_filled(above, below, margin) for above, below in breaks])
    has_clauses = any(mark in row.text[:-1] + " " for row in rows[start:end] for mark in (", ", ". ", "，", "。"))
    is_verse = all(below.text[0].isupper() for _, below in breaks)
    return margin if has_clauses and not is_verse and wrapped >= max(FEWEST_WRAPS, len(breaks) / 2) else None


def hangs_at(rows: list[Line], index: int, x: float, right: float) -> bool:
    """Whether the rows nearby that begin at `x` are the later lines of entries, and not the first of paragraphs."""
    size, hanging = rows[index].main.size, 0
    for upper, lower in pairwise(rows[max(0, index - 2 * REACH) : index + 2 * REACH]):
        if abs(lower.x0 - x) < 1:
            if upper.x0 < x - INDENT * size and lower.main.baseline - upper.main.baseline < WIDEST_STEP * size:
                hanging += not ends_sentence(upper.text) and _is_filled(upper, lower, right)
        elif abs(upper.x0 - x) < 1 and lower.x0 < x - INDENT * size and _reads_on(upper, lower):
            return False
    return hanging >= FEWEST_HANGING


def _reads_on(upper: Line, lower: Line) -> bool:
    last, first = upper.text[-1], lower.text[0]
    if is_unspaced(last):
        return (last.isalpha() or last in "，、") and is_unspaced(first)
    return last == "," or (first.islower() and not ends_sentence(upper.text))


def _is_filled(upper: Line, lower: Line, margin: float) -> bool:
    size = upper.main.size
    return spare_room(lower.text, margin - upper.x1, size) < (0 if is_unspaced(upper.text[-1]) else RAGGED * size)
