"""Finds the notes at the foot of a column."""

from inspector.document.model import Kind
from inspector.layout.blocks.draft_block import DraftBlock
from inspector.model.page import Page
from inspector.text.markers import NOTE_MARK, SUPERSCRIPT_DIGITS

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


def mark_footnotes(pieces: list[DraftBlock], page: Page, body_size: float) -> None:
    """Changes the kind of the column's last pieces, from the first that has a note's mark or lies under a rule."""
    if not pieces or pieces[-1].box[3] < HIGHEST_END * page.height:
        return
    start = len(pieces)
    while start and _may_be_note(pieces[start - 1], body_size):
        start -= 1
    if start == 0 and pieces[0].box[1] < page.height / 2:  # a whole column of small print
        return
    for index in range(start, len(pieces)):
        piece = pieces[index]
        if piece.kind is Kind.PARAGRAPH and (
            _is_marked(piece) or (index == start and (_is_at_foot(piece, page) or _is_under_rule(piece, page)))
        ):
            for note in pieces[index:]:
                if note.kind is Kind.PARAGRAPH or note.row_count == 1:
                    note.kind, note.text = Kind.FOOTNOTE, note.text.strip()
            return


def _may_be_note(piece: DraftBlock, body_size: float) -> bool:
    is_small = piece.size < NOTE_SIZE * body_size or piece.text[:1] in SUPERSCRIPT_DIGITS
    return is_small and piece.kind in (Kind.PARAGRAPH, Kind.CODE)


def _is_marked(piece: DraftBlock) -> bool:
    is_set_off = piece.space_above is None or piece.space_above > SET_OFF * piece.size
    return piece.text[0] in SUPERSCRIPT_DIGITS or (is_set_off and bool(NOTE_MARK.match(piece.text)))


def _is_at_foot(piece: DraftBlock, page: Page) -> bool:
    return piece.box[1] > FOOT * page.height and (piece.space_above or 0) > FAR_BELOW * piece.size


def _is_under_rule(piece: DraftBlock, page: Page) -> bool:
    left, top, size = piece.box[0] - min(piece.indent, piece.last_indent), piece.box[1], piece.size
    return any(
        top - RULE_DISTANCE * size < shape.y0 <= shape.y1 < min(top + size / 2, shape.y0 + size / 4)
        and abs(shape.x0 - left) < size
        and SHORTEST_RULE * size < shape.x1 - shape.x0 < LONGEST_RULE * piece.measure
        for shape in page.shapes
    )
