"""Joins what the end of a column or page, a footnote or a figure has interrupted."""

from inspector.document.edit import MarkedText, join
from inspector.document.model import Kind
from inspector.layout.blocks.draft_block import DraftBlock
from inspector.layout.blocks.line_wraps import INDENT, differ_in_script, opens_item, same_size, wraps
from inspector.layout.style.book_style import BookStyle
from inspector.layout.tables import continue_table, says_continued
from inspector.layout.tables.captions import is_caption_or_note
from inspector.text.join_lines import is_unspaced
from inspector.text.markers import ITEM, is_entry
from inspector.text.sentences import ends_sentence

# A sentence may jump a page that a figure fills, and no more.
LONGEST_JUMP = 2
# Blocks of text in one figure.
MOST_LABELS = 100
# In ems: how far a list item's later lines hang under its marker.
DEEPEST_HANG = 4
# In ems. One row that fills a narrower column than this is a label, and has not wrapped.
NARROWEST_PROSE = 14
# Characters on each side of a break that show its language.
SAMPLE = 80
FLOATS = (Kind.CAPTION, Kind.TABLE, Kind.FIGURE)


def join_interrupted(drafts: list[DraftBlock], style: BookStyle) -> list[DraftBlock]:
    """What interrupts a paragraph comes after it."""
    joined: list[DraftBlock] = []
    current: DraftBlock | None = None  # the last draft of the flow
    between: list[DraftBlock] = []  # what has come since, and may be a float
    beside: DraftBlock | None = None  # in a bilingual book, the end of the other language's column
    note: DraftBlock | None = None
    for draft in drafts:
        if draft.kind is Kind.FOOTNOTE or draft.is_aside:
            if note and _continues_note(note, draft):
                _append(note, draft)
            else:
                joined.append(draft)
                note = note if draft.is_aside else draft
            continue
        opens_column = draft.space_above is None
        if opens_column and joined and _is_rest_of_caption(joined[-1], draft, style):
            _append(joined[-1], draft)
            continue
        if current and opens_column and _is_other_language(current, draft):
            ended = current if current.last_page == draft.page or _is_cut_short(current) else None
            current, beside = beside if beside and not _is_other_language(beside, draft) else current, ended
        elif opens_column and beside and draft.page > beside.last_page + 1:
            beside = None
        if (
            current
            and (_is_float(between, current, draft) if between else opens_column)
            and _continues(current, draft, bool(between), style)
        ):
            _append(current, draft)
            between = []
        elif between and opens_column and _continues(between[-1], draft, False, style):
            _append(between[-1], draft)
        else:
            joined.append(draft)
            if current and len(between) < MOST_LABELS and _interrupts(draft, current, bool(between)):
                between.append(draft)
            else:
                current, between = draft, []
    return joined


def _is_float(between: list[DraftBlock], before: DraftBlock, after: DraftBlock) -> bool:
    """A formula or a line of code in the midst of a sentence stays where it is; a figure or small print moves."""
    if before.table or any(draft.kind in FLOATS for draft in between):
        return True
    is_at_turn = any(draft.space_above is None for draft in (*between, after))
    return is_at_turn and all(
        draft.kind in (Kind.PARAGRAPH, Kind.LIST_ITEM) and not same_size(draft.size, before.size) for draft in between
    )


def _append(first: DraftBlock, second: DraftBlock) -> None:
    if first.table:  # its rows have been added
        return
    if first.marked or second.marked:
        earlier = first.marked or MarkedText(" ".join([first.text, *(text for _, text in first.sequels)]))
        first.marked = join([earlier, second.marked or MarkedText(second.text)], " ")
    first.sequels.append((second.page, second.text))
    first.row_count += second.row_count
    first.last_indent, first.room, first.measure = second.last_indent, second.room, second.measure


def _interrupts(draft: DraftBlock, current: DraftBlock, is_after_float: bool) -> bool:
    """Whether the draft is a float, or the text in one, that `current` may go on after."""
    if current.kind is Kind.TABLE:
        return says_continued(draft.text)  # any other caption ends the table, or begins another
    if current.kind is not Kind.PARAGRAPH or draft.kind in (Kind.HEADING, Kind.NOTE) or not _is_cut_short(current):
        return False
    is_label = draft.is_short_row and not ends_sentence(draft.text)
    is_float = draft.kind in (*FLOATS, Kind.CODE) or (is_after_float and is_caption_or_note(draft.text))
    return is_float or is_label or not same_size(draft.size, current.size)


def _is_rest_of_caption(caption: DraftBlock, draft: DraftBlock, style: BookStyle) -> bool:
    """The caption of a wide figure may be set in two columns."""
    if caption.kind is not Kind.CAPTION or draft.kind is not Kind.PARAGRAPH or caption.page != draft.page:
        return False
    is_beside = abs(caption.box[1] - draft.box[1]) < draft.size / 2 and caption.box[2] < draft.box[0]
    is_small = same_size(caption.size, draft.size) and not same_size(draft.size, style.size)
    return is_beside and is_small and caption.row_count > 1 and 0 <= caption.row_count - draft.row_count <= 1


def _is_cut_short(draft: DraftBlock) -> bool:
    """A label that is set flush right also reaches the margin, but does not begin at the other."""
    is_full = 5 * draft.room < draft.measure and (draft.row_count > 1 or 2 * draft.indent < draft.measure)
    return is_full and not ends_sentence(draft.last_text)


def _continues(first: DraftBlock, second: DraftBlock, is_interrupted: bool, style: BookStyle) -> bool:
    if first.table and second.table:
        last_page = first.table.last_page or first.page
        return second.page == last_page + 1 and continue_table(first.table, second.table)
    if first.kind is not second.kind or not same_size(first.size, second.size):
        return False
    if first.kind is Kind.CODE:
        return second.page == first.last_page + 1
    is_near = second.page - first.last_page <= LONGEST_JUMP
    return first.kind is Kind.PARAGRAPH and is_near and _continues_prose(first, second, is_interrupted, style)


def _continues_prose(first: DraftBlock, second: DraftBlock, is_interrupted: bool, style: BookStyle) -> bool:
    before, after, size = first.last_text, second.text, first.size
    shift = (second.indent - first.last_indent) / (size or 1)
    if is_entry(before) or is_entry(after) or opens_item(before, after, shift < -INDENT):
        return False
    if _is_other_language(first, second) and (ends_sentence(before) or second.row_count > 1):
        return False
    is_mid_sentence = not ends_sentence(before) and (after[0].islower() or is_unspaced(before[-1]))
    if is_interrupted and not is_mid_sentence and (second.row_count == 1 and not ends_sentence(after)):
        return False
    is_plain_sequel = is_mid_sentence and after[0].islower() and (shift < DEEPEST_HANG or second.row_count > 1)
    # Chinese has no capitals to tell by, and a page of short paragraphs hides where its margin is.
    is_plain_sequel |= is_mid_sentence and shift < 0 and first.row_count > 1 and _ends_cut_sentence(before, second)
    if not is_plain_sequel and not _lines_up(first, second, shift):
        return False
    if first.row_count == 1 and not is_mid_sentence and first.measure < NARROWEST_PROSE * size:
        return False
    return wraps(before, after, first.room, first.measure, size, style.is_justified)


def _ends_cut_sentence(before: str, second: DraftBlock) -> bool:
    return is_unspaced(before[-1]) and before[-1].isalpha() and second.row_count == 1 and second.text[-1] in "。；;"


def _lines_up(first: DraftBlock, second: DraftBlock, shift: float) -> bool:
    """Whether the second draft begins where another line of the first would."""
    if second.is_bold and not first.is_bold:
        return False
    if second.row_count > 1 and abs(second.indent - second.last_indent) > INDENT * second.size:
        return False
    if first.row_count > 1:
        return abs(shift) < INDENT
    if ITEM.match(first.text):
        return shift < DEEPEST_HANG
    return shift < INDENT and (
        shift < -INDENT or second.row_count > 1 or not ends_sentence(first.text) or second.indent < INDENT * second.size
    )


def _continues_note(note: DraftBlock, draft: DraftBlock) -> bool:
    if draft.is_aside or draft.page != note.last_page + 1 or ends_sentence(note.last_text):
        return False
    return draft.text[0].islower() or (is_unspaced(draft.text[0]) and _is_cut_short(note))


def _is_other_language(first: DraftBlock, second: DraftBlock) -> bool:
    are_prose = first.kind is second.kind is Kind.PARAGRAPH
    return are_prose and differ_in_script(first.last_text[-SAMPLE:], second.text[:SAMPLE])
