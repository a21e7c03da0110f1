"""Finds list items and how deeply they are nested."""

from bisect import bisect_left

from msgspec.structs import replace

from inspector.document.model import Kind
from inspector.layout.blocks.draft_block import DraftBlock
from inspector.layout.blocks.line_wraps import INDENT
from inspector.model.page import Line, Page
from inspector.text.markers import ITEM

# In ems: the size of a bullet that is drawn as a shape, and how far left of its text it stands.
SMALLEST_BULLET, LARGEST_BULLET = 0.18, 0.55
FARTHEST_BULLET = 1.8
# A page with more small marks than this holds a plot.
MOST_BULLETS = 200


def add_drawn_bullets(lines: list[Line], page: Page, em: float) -> list[Line]:
    """Browsers draw a bullet as a small shape. The line beside one gets it as text."""
    small, large = SMALLEST_BULLET * em, LARGEST_BULLET * em
    dots = [
        (shape.y1, shape.x0)
        for shape in page.shapes
        if small < shape.x1 - shape.x0 < large and abs(shape.x1 - shape.x0 - shape.y1 + shape.y0) < small / 3
    ]
    if not 0 < len(dots) <= MOST_BULLETS:
        return lines
    dots.sort()
    bulleted = []
    for line in lines:
        baseline = line.main.baseline
        level = dots[bisect_left(dots, (baseline - em / 2,)) : bisect_left(dots, (baseline + small,))]
        left = next((x for _, x in level if large < line.x0 - x < FARTHEST_BULLET * em), None)
        bulleted.append(line if left is None else replace(line, text=f"• {line.text}", x0=left))
    return bulleted


def mark_lists(drafts: list[DraftBlock]) -> None:
    """Turns paragraphs that begin with a bullet or a plain number into items. Other markers stay in the text."""
    indents: list[float] = []  # of the markers of the open lists
    for draft in drafts:
        if draft.kind is Kind.HEADING:
            indents.clear()
        if draft.kind is not Kind.PARAGRAPH or draft.is_aside:
            continue
        item = ITEM.match(draft.text)
        tolerance = INDENT * draft.size
        while indents and draft.indent < indents[-1] + tolerance:
            indents.pop()
        # A dash that opens a paragraph of running text is speech.
        if item and item.lastgroup and not (draft.text[0] in "—–" and draft.last_indent < draft.indent):
            indents.append(draft.indent)
            draft.kind, draft.level, draft.text = Kind.LIST_ITEM, len(indents), draft.text[item.end() :]
            draft.number = int(item["number"]) if item["number"] else None
