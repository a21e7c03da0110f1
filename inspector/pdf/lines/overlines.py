"""Keeps the rule over the digits of a recurring decimal."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from inspector.model.page import Line, Page, Shape
from inspector.pdf.visibility.characters import Character

OVERLINE = "\u0305"
DECIMALS = re.compile(r"(?:(?<=\d\.)|(?<=\d,)(?!\d{3}\b))\d+")
FORMULA_FONT = re.compile("Math|KaTeX")  # TeX sets the point in a font of its own, which parts the span
# In points.
THICKEST, LONGEST = 1.5, 80
# In ems: how far over the baseline it lies, and how near its ends are to those of the digits.
LOWEST, HIGHEST, FIT = 0.65, 1.15, 0.2


def short_rules(page: Page) -> list[Shape]:
    return [shape for shape in page.shapes if shape.y1 - shape.y0 < THICKEST < shape.x1 - shape.x0 < LONGEST]


def rules_over(line: Line, rules: Sequence[Shape], page: Page) -> list[Shape]:
    """Those that begin within a line of text that has decimals. A formula keeps its own bars."""
    baseline, size = line.main.baseline, line.main.size
    if not DECIMALS.search(line.text):
        return []
    if not any(DECIMALS.search(span.text) and not FORMULA_FONT.search(span.font) for span in line.spans):
        return []
    return [
        rule
        for rule in rules
        if line.x0 + size / 2 < rule.x0 < line.x1
        and LOWEST * size < baseline - rule.y1 < HIGHEST * size
        and not any(_underlines(rule, other) for other in page.lines)
    ]


def _underlines(rule: Shape, line: Line) -> bool:
    """As a rule under the last figure of a sum does, which ends where the figure ends."""
    size = line.main.size
    is_beneath = -FIT * size < rule.y0 - line.main.baseline < LOWEST * size and line.x0 < rule.x1 and rule.x0 < line.x1
    return is_beneath and (abs(line.x1 - rule.x1) < size or rule.y0 - line.main.baseline < FIT * size)


def overline_decimals(characters: list[Character], rules: Sequence[Shape]) -> list[Character]:
    """A rule counts if it begins at a decimal place and ends with the number."""
    marked = characters.copy()
    for decimals in DECIMALS.finditer("".join([each.text[:1] for each in characters])):
        last = characters[decimals.end() - 1]
        reach = FIT * last.span.size
        for start in range(*decimals.span()):
            left = characters[start].box[0]
            if any(abs(rule.x0 - left) < reach and abs(rule.x1 - last.box[2]) < reach for rule in rules):
                for at in range(start, decimals.end()):
                    marked[at] = replace(characters[at], text=characters[at].text + OVERLINE)
    return marked
