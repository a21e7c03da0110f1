"""Finds the numbers down the margin of a pleading, a transcript, a bill or a manuscript."""

from inspector.model.geometry import enclosing
from inspector.model.page import Line

# Such paper has 24 to 32 lines. A shorter run may number a list.
FEWEST_LINES = 20
# In ems above the first number, where a table would have its header.
HEADER_REACH = 2
# The share of the numbers that must stand beside no line, or beside one that goes on from the line before.
RUNNING_SHARE = 0.2
# In ems. A shorter line has not wrapped.
WRAPPED_LINE = 15


def find_line_numbers(lines: list[Line]) -> list[Line]:
    """Unlike a list's or a table's numbers, they are drawn in one run, have the margin to themselves, and count
    the lines of a text that takes no notice of them."""
    if len(lines) <= FEWEST_LINES or not any(line.text.strip().isdecimal() for line in lines[::FEWEST_LINES]):
        return []
    texts = [line.text.strip() for line in lines]
    for start in [index for index, text in enumerate(texts) if text == "1"]:
        end = start
        while end < len(texts) and texts[end] == str(end - start + 1):
            end += 1
        if end - start >= FEWEST_LINES:
            numbers = lines[start:end]
            _, top, edge, bottom = enclosing([line.box for line in numbers])
            top -= HEADER_REACH * lines[start].main.size
            beside = [line for line in lines[:start] + lines[end:] if line.y1 > top and line.y0 < bottom]
            if all(line.x0 > edge for line in beside) and _runs_past(numbers, beside):
                return numbers
    return []


def _runs_past(numbers: list[Line], text: list[Line]) -> bool:
    """In a ranking each number has an entry of its own."""
    unowned, above = 0, None
    for number in numbers:
        level = [line for line in text if abs(line.main.baseline - number.main.baseline) < number.main.size / 2]
        unowned += not level or (above is not None and _goes_on(above, level[0]))
        above = level[0] if len(level) == 1 else None
    return unowned >= RUNNING_SHARE * len(numbers)


def _goes_on(upper: Line, lower: Line) -> bool:
    is_full = upper.x1 - upper.x0 > WRAPPED_LINE * upper.main.size
    is_level = abs(upper.x1 - lower.x1) < upper.main.size / 4
    return is_full and (lower.text.lstrip()[:1].islower() or (is_level and not lower.text.isascii()))
