"""Finds the numbers down the margin of a pleading, a transcript or a bill."""

from inspector.model.geometry import enclosing
from inspector.model.page import Line

# Such paper has 24 to 32 lines. A shorter run may number a list.
FEWEST_LINES = 20
# In ems above the first number, where a table would have its header.
HEADER_REACH = 2


def find_line_numbers(lines: list[Line]) -> list[Line]:
    """Unlike a list's or a table's numbers, they are drawn in one run and have the margin to themselves."""
    if len(lines) <= FEWEST_LINES or not any(line.text.strip().isdecimal() for line in lines[::FEWEST_LINES]):
        return []
    texts = [line.text.strip() for line in lines]
    for start in [index for index, text in enumerate(texts) if text == "1"]:
        end = start
        while end < len(texts) and texts[end] == str(end - start + 1):
            end += 1
        if end - start >= FEWEST_LINES:
            _, top, edge, bottom = enclosing([line.box for line in lines[start:end]])
            top -= HEADER_REACH * lines[start].main.size
            if all(line.x0 > edge for line in lines[:start] + lines[end:] if line.y1 > top and line.y0 < bottom):
                return lines[start:end]
    return []
