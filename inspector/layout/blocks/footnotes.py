"""Finds the notes at the foot of a column."""

import re

from inspector.document.model import Kind
from inspector.layout.blocks.draft_block import DraftBlock
from inspector.model.page import Page
from inspector.text.markers import NOTE_MARK
from inspector.text.numerals import SUPERSCRIPT_DIGITS

# Against the body's size.
NOTE_SIZE = 0.95
# Share of the page's height above which notes do not end.
HIGHEST_END = 0.6
# In ems: how far above the first note its rule lies, and how short it may be.
RULE_DISTANCE = 2
SHORTEST_RULE = 3
# Share of the column. A longer rule may close a table or a box.
LONGEST_RULE = 0.7
# In ems from the text above: for a note that opens with a plain number, and for small print with no mark at all.
SET_OFF, FAR_BELOW = 1.8, 4
# Share of the page's height below which such small print is a note.
FOOT = 0.8
TYPED_RULE = re.compile(r"[—_─-]{5,}")


def mark_footnotes(drafts: list[DraftBlock], page: Page, body_size: float) -> None:
    """Changes the kind of the column's last drafts, from the first that has a note's mark or lies under a rule.

    A rule that is typed as dashes is dropped.
    """
    if not drafts or drafts[-1].box[3] < HIGHEST_END * page.height:
        return
    start = len(drafts)
    while start and _may_be_note(drafts[start - 1], body_size):
        start -= 1
    if start == 0 and drafts[0].box[1] < page.height / 2:  # a whole column of small print
        return
    for index in range(start, len(drafts)):
        draft = drafts[index]
        is_rule = index + 1 < len(drafts) and draft.is_short_row and bool(TYPED_RULE.fullmatch(draft.text.strip()))
        if is_rule:
            del drafts[index]
        if is_rule or _opens_notes(draft, page, index == start):
            for note in drafts[index:]:
                if note.kind is Kind.PARAGRAPH or note.row_count == 1:
                    note.kind, note.text = Kind.FOOTNOTE, note.text.strip()
            return


def _opens_notes(draft: DraftBlock, page: Page, is_first: bool) -> bool:
    return draft.kind is Kind.PARAGRAPH and (
        _is_marked(draft) or (is_first and (_is_at_foot(draft, page) or _is_under_rule(draft, page)))
    )


def _may_be_note(draft: DraftBlock, body_size: float) -> bool:
    is_small = draft.size < NOTE_SIZE * body_size or draft.text[:1] in SUPERSCRIPT_DIGITS
    return is_small and draft.kind in (Kind.PARAGRAPH, Kind.CODE)


def _is_marked(draft: DraftBlock) -> bool:
    is_set_off = draft.space_above is None or draft.space_above > SET_OFF * draft.size
    return draft.text[0] in SUPERSCRIPT_DIGITS or (is_set_off and bool(NOTE_MARK.match(draft.text)))


def _is_at_foot(draft: DraftBlock, page: Page) -> bool:
    return draft.box[1] > FOOT * page.height and (draft.space_above or 0) > FAR_BELOW * draft.size


def _is_under_rule(draft: DraftBlock, page: Page) -> bool:
    left, top, size = draft.box[0] - min(draft.indent, draft.last_indent), draft.box[1], draft.size
    return any(
        top - RULE_DISTANCE * size < shape.y0 <= shape.y1 < min(top + size / 2, shape.y0 + size / 4)
        and abs(shape.x0 - left) < size
        and SHORTEST_RULE * size < shape.x1 - shape.x0 < LONGEST_RULE * draft.measure
        for shape in page.shapes
    )
