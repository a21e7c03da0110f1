"""Finds the headings: by their type, their numbers, and the bookmarks that lead to them."""

import re
from collections import Counter, defaultdict

from inspector.language.hyphens import UNDECIDED
from inspector.language.names import title_key
from inspector.layout.marks import ADMONITION, BULLETS, DASHES, DIVISION, SECTION_NUMBER, is_entry
from inspector.layout.paragraphs import DISPLAY_SIZE
from inspector.layout.pieces import Piece
from inspector.layout.style import BookStyle
from inspector.layout.wrapping import INDENT
from inspector.model.document import Kind
from inspector.model.outline import OutlineEntry

MOST_ROWS = 4
# In characters: of any heading, and of one that ends like a sentence or has only its boldness to show.
LONGEST, LONGEST_PLAIN = 220, 90
# Against the body's size. Smaller bold text is a label in a figure.
SMALLEST = 0.88
# Against the pitch: the least space above a heading in the body's size.
SET_OFF = 1.2
# So many short lines in a row, in one look, are a list of names.
LIST_OF_NAMES = 3
WORDING = re.compile(r"[^\W\d_]{2}|[\u3400-\u9fff]|^\d{1,2}$|^[IVX]{2,}$|\w\W\w")
CLAUSE_ENDS = ".,;:。，；：、"

Look = tuple[float, bool]


def look_of(piece: Piece) -> Look:
    return round(2 * piece.size) / 2, piece.is_bold and piece.text.isascii()


def mark_headings(pieces: list[Piece], entries: list[OutlineEntry], style: BookStyle) -> list[Piece]:
    """A heading that a bookmark confirms gets its level; the others are left at 0."""
    pieces = _join_labels(pieces, style)
    _confirm(pieces, entries)
    prose = _prose_sizes(pieces)
    found = [
        index
        for index, piece in enumerate(pieces)
        if _is_short(piece) and _stands_out(piece, pieces[index + 1 : index + 2], style, prose)
    ]
    for index in _without_lists(found, pieces):
        pieces[index].kind = Kind.HEADING
    _demote_title_page(pieces, style)
    return pieces


def _is_short(piece: Piece) -> bool:
    return (
        piece.kind is Kind.PARAGRAPH
        and piece.row_count <= MOST_ROWS
        and len(piece.text) <= LONGEST
        and not piece.is_aside
    )


def _join_labels(pieces: list[Piece], style: BookStyle) -> list[Piece]:
    """`Chapter 3`, or a large bare number, becomes one heading with the title under it."""
    joined: list[Piece] = []
    for piece in pieces:
        label = joined[-1] if joined else None
        if label and label.page == piece.page and label.text.isalpha() and len(label.text + piece.text) < 24 and DIVISION.fullmatch(f"{label.text} {piece.text}"):
            label.text += f" {piece.text}"
            continue
        if label and len(label.text) < 24 and label.page == piece.page and _is_label_of(label, piece, style):
            piece.text, piece.space_above = f"{label.text} {piece.text}", None
            piece.box = min(label.box[0], piece.box[0]), label.box[1], max(label.box[2], piece.box[2]), piece.box[3]
            joined.pop()
        joined.append(piece)
    return joined


def _is_label_of(label: Piece, title: Piece, style: BookStyle) -> bool:
    large = DISPLAY_SIZE * style.size
    if not (DIVISION.fullmatch(label.text) or (label.size > large and re.fullmatch(r"\d{1,2}|[IVX]+", label.text))):
        return False
    if not (_is_short(label) and _is_short(title)) or is_entry(title.text) or DIVISION.match(title.text):
        return False
    if SECTION_NUMBER.match(title.text) and title.size < label.size:
        return False
    is_plain_title = (
        title.row_count == 1 and title.text[-1] not in CLAUSE_ENDS + '”"' and 3 * title.room > title.measure / 2
    )
    return title.size > large or title.is_bold or (is_plain_title and label.size <= large)


def _confirm(pieces: list[Piece], entries: list[OutlineEntry]) -> None:
    wanted: defaultdict[int | None, list[OutlineEntry]] = defaultdict(list)
    for entry in entries:
        wanted[entry.page].append(entry)
    candidates: defaultdict[tuple[int, str], list[Piece]] = defaultdict(list)
    for piece in pieces:
        if piece.page in wanted and _is_short(piece) and not is_entry(piece.text):
            for key in _title_keys(piece.text):
                candidates[piece.page, key].append(piece)
    for entry in entries:
        matches = [piece for key in _title_keys(entry.title) for piece in candidates.get((entry.page or 0, key), ())]
        if matches := [piece for piece in matches if not piece.level]:
            top = entry.top or 0.0
            piece = min(matches, key=lambda piece: (-round(piece.size), not piece.is_bold, abs(piece.box[1] - top)))
            piece.kind, piece.level = Kind.HEADING, entry.level


def _title_keys(title: str) -> list[str]:
    """With and without its number, as a bookmark often leaves that out."""
    title = title.replace(UNDECIDED, "")
    number = DIVISION.match(title) or SECTION_NUMBER.match(title)
    return [key for key in (title_key(title), title_key(title[number.end() :]) if number else "") if key]


def _prose_sizes(pieces: list[Piece]) -> set[int]:
    """Sizes that mostly hold running text, as a foreword in large print does."""
    balance = Counter[int]()
    for piece in pieces:
        if piece.kind is Kind.PARAGRAPH and not piece.is_bold:
            is_prose = piece.row_count > MOST_ROWS or piece.text[-1] in CLAUSE_ENDS or piece.text[0] in BULLETS
            balance[round(piece.size)] += piece.row_count if is_prose else -1
    return {size for size, count in balance.items() if count > 0}


def _stands_out(piece: Piece, following: list[Piece], style: BookStyle, prose: set[int]) -> bool:
    text = piece.text
    if piece.size < SMALLEST * style.size or text[0] in BULLETS + DASHES or is_entry(text):
        return False
    if piece.size > DISPLAY_SIZE * style.size and (piece.is_bold or round(piece.size) not in prose):
        is_sentence = text[-1] in CLAUSE_ENDS and len(text) > LONGEST_PLAIN and not SECTION_NUMBER.match(text)
        return not is_sentence and bool(WORDING.search(text)) and not ADMONITION.fullmatch(text)
    if piece.row_count > 2 or len(text) > LONGEST_PLAIN or text[-1] in CLAUSE_ENDS or not following:
        return False
    if piece.space_above is not None and piece.space_above < SET_OFF * style.pitch(piece.size):
        return False
    after = following[0]
    has_own_face = (
        piece.is_bold or text.isupper() or (piece.font not in style.body_fonts and piece.font not in style.code_fonts)
    )
    if division := DIVISION.match(text):
        return has_own_face or (
            piece.row_count == 1
            and not text[division.end() :].lstrip()[:1].islower()
            and "，" not in text
            and 3 * piece.room > piece.measure
        )
    if not WORDING.search(text) or text.isdigit():
        return False
    if number := SECTION_NUMBER.match(text):
        is_outline_number = "." in (number["decimal"] or ".")
        is_over_prose = after.row_count > 1 and not SECTION_NUMBER.match(after.text) and 3 * piece.room > piece.measure
        return (
            piece.is_bold
            or (is_over_prose and (text.isupper() or (is_outline_number and (has_own_face or not piece.font))))
        )
    is_term = after.kind is Kind.PARAGRAPH and min(after.indent, after.last_indent) - piece.indent > INDENT * piece.size
    is_over_text = after.kind is not Kind.TABLE and after.size >= SMALLEST * style.size and not after.is_bold
    is_marked = piece.is_bold or (text.isupper() and text.isascii() and after.row_count > 1)
    return is_marked and is_over_text and not is_term and not text[0].islower() and not ADMONITION.fullmatch(text)


def _without_lists(found: list[int], pieces: list[Piece]) -> list[int]:
    runs: list[list[int]] = []
    for index in found:
        before, piece = pieces[index - 1], pieces[index]
        is_numbered = SECTION_NUMBER.match(piece.text) or DIVISION.match(piece.text)
        if (
            runs
            and runs[-1][-1] == index - 1
            and before.page == piece.page
            and look_of(before) == look_of(piece)
            and not is_numbered
        ):
            runs[-1].append(index)
        else:
            runs.append([index])
    return [index for run in runs if len(run) < LIST_OF_NAMES for index in run]


def _demote_title_page(pieces: list[Piece], style: BookStyle) -> None:
    """Authors and dates are set large too, but only the title and what heads some text are headings."""
    first = [piece for piece in pieces[:60] if piece.page == pieces[0].page]
    largest = max([piece.size for piece in first if piece.kind is Kind.HEADING], default=0.0)
    later = {look_of(piece) for piece in pieces[len(first) :] if piece.kind is Kind.HEADING}
    for piece, after in zip(first, [*first[1:], None], strict=False):
        if piece.kind is Kind.HEADING and not piece.level and piece.size < largest and style.page_count > 1:
            heads_text = after and after.kind is not Kind.HEADING and (after.row_count > 1 or after.table)
            is_section = SECTION_NUMBER.match(piece.text) or (
                after and look_of(piece) in later and after.size < piece.size and piece.indent < piece.size
            )
            if not heads_text and not is_section:
                piece.kind = Kind.PARAGRAPH
