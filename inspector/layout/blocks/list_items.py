"""Finds list items and how deeply they are nested."""

import re
from bisect import bisect_left
from typing import NamedTuple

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

MINUS = "-–−"
SIGNED = re.compile(rf"[{MINUS}]\s*\(?[$€£¥￥]?\s?[.,]?\d")
AMOUNT = re.compile(rf"{SIGNED.pattern}[\d.,\s]*(?:\S{{1,4}})?")
ASTERISKS = "*∗"
TICKS = "✓✔✗✘✕☑☒☐□"
STARS = "★☆●○■□◆◇"
FILLED_AND_EMPTY = ("●○", "◉○", "■□", "◆◇", "★☆", "▲▼", "►◄")


class Item(NamedTuple):
    draft: DraftBlock
    marker: re.Match[str]
    level: int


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
    open_lists: list[list[Item]] = []
    lists: list[list[Item]] = []
    for index, draft in enumerate(drafts):
        if draft.kind is Kind.HEADING:
            open_lists.clear()
        if draft.kind is not Kind.PARAGRAPH or draft.is_aside:
            continue
        if index and _is_note_to(drafts[index - 1], draft):
            continue
        marker, tolerance, siblings = ITEM.match(draft.text), INDENT * draft.size, None
        while open_lists and draft.indent < open_lists[-1][-1].draft.indent + tolerance:
            siblings = open_lists.pop()
        # A dash that opens a paragraph of running text is speech.
        if marker and marker.lastgroup and not (draft.text[0] in "—–" and draft.last_indent < draft.indent):
            if not siblings or draft.indent < siblings[-1].draft.indent - tolerance:
                lists.append(siblings := [])
            open_lists.append(siblings)
            siblings.append(Item(draft, marker, len(open_lists)))
    for items in lists:
        _make_items(items)


def _is_note_to(above: DraftBlock, draft: DraftBlock) -> bool:
    """Whether it opens with an asterisk that a cell of the table above it has too."""
    if not above.table or draft.text[0] not in ASTERISKS:
        return False
    return any(mark in cell.text for row in above.table.block.rows for cell in row for mark in ASTERISKS)


def _make_items(items: list[Item]) -> None:
    """A bullet goes only where it says nothing: not a minus, a tick, a rating or a filled one among empty ones."""
    bullets = {item.draft.text[0] for item in items}
    has_worded_dash = any(item.draft.text[0] in MINUS and not SIGNED.match(item.draft.text) for item in items)
    is_rating = any(item.draft.text[0] in STARS and item.draft.text[1] in STARS for item in items)
    for draft, marker, level in items:
        first = draft.text[0]
        if SIGNED.match(draft.text) and (first == "−" or not has_worded_dash or AMOUNT.fullmatch(draft.text)):
            continue
        is_telling = (
            first in TICKS
            or (is_rating and first in STARS)
            or any(first in pair and bullets >= set(pair) for pair in FILLED_AND_EMPTY)
        )
        draft.kind, draft.level = Kind.LIST_ITEM, level
        draft.text = draft.text if is_telling else draft.text[marker.end() :]
        draft.number = int(marker["number"]) if marker["number"] else None
