"""The passes that lay out one page, in their order."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from inspector.document.model import Kind, Omission, Removal
from inspector.layout.blocks.draft_block import DraftBlock
from inspector.layout.blocks.footnotes import mark_footnotes
from inspector.layout.blocks.inline_marks import marks_of_part
from inspector.layout.blocks.list_items import add_drawn_bullets
from inspector.layout.figures import Template, find_figures, learn_template
from inspector.layout.forms import with_answers
from inspector.layout.furniture.split import split_page
from inspector.layout.lines.direction import Frame, split_frames
from inspector.layout.lines.drawn_signs import add_drawn_signs
from inspector.layout.lines.drop_caps import attach_drop_caps
from inspector.layout.lines.normalize_lines import even_sizes, normalize_lines
from inspector.layout.lines.redactions import with_redaction_marks
from inspector.layout.lines.rows import BASELINE
from inspector.layout.lines.ruby import find_ruby
from inspector.layout.order.column_blocks import read_column
from inspector.layout.order.gutters import Column, fitted, split_columns
from inspector.layout.style.book_style import WITNESSES, BookStyle
from inspector.layout.style.measures import LONG_LINE, sheet_of
from inspector.layout.tables import find_tables, stand_up_headings
from inspector.model.geometry import Box, Matrix, area, intersection, is_within
from inspector.model.page import Line, Page, Span
from inspector.text.hyphens import join_undecided

# Enough to place a table in the drawing order, on a page of any size.
SAMPLED_LINES = 200

Extras = list[tuple[Omission, Line]]


class LaidOutPart(Struct):
    """Some pages, laid out one by one."""

    drafts: list[DraftBlock] = []
    removed: list[Removal] = []
    to_displayed: dict[int, Matrix] = {}  # for the pages that OCR turned; boxes stay upright until blocks are joined


def lay_out(pages: list[Page], style: BookStyle, clean: bool) -> LaidOutPart:
    """Without `clean`, furniture stays, in blocks of its own that no paragraph runs into."""
    part, template = LaidOutPart(), learn_template(pages)
    for page in pages:
        if page.to_displayed:
            part.to_displayed[page.number] = page.to_displayed
        if page.problem:
            note = f"[Page {page.number} was not {'fully ' * bool(page.lines)}recovered: {page.problem}.]"
            part.drafts.append(DraftBlock(Kind.NOTE, note, page.number, (0.0, 0.0, page.width, page.height)))
        page = with_redaction_marks(with_answers(page, page.fields), style.size)
        page, figures = _without_figures(page, template, style)
        page = stand_up_headings(page, style.size)
        for index, frame in enumerate(split_frames(page)):
            body, extras, stamps = _split_extras(frame, page, style)
            body = normalize_lines(body)
            is_upright = not (index or frame.angle or frame.is_mirrored) and bool(body)
            drafts = _lay_out_body(frame, body, figures if is_upright else [], style)
            figures = [] if is_upright else figures
            for draft in drafts if index else ():
                draft.is_aside = True
            drafts += [DraftBlock(Kind.PARAGRAPH, s.text.strip(), page.number, s.box, is_aside=True) for s in stamps]
            if clean:
                part.removed += [
                    Removal(page.number, reason, frame.displayed(line.box), line.text.strip())
                    for reason, line in extras
                ]
            else:
                drafts = _with_extras(drafts, extras, page.number)
                for table in filter(None, [draft.table for draft in drafts]):
                    table.may_lose_header = False
            for draft in drafts if frame.angle or frame.is_mirrored else ():
                draft.box = frame.displayed(draft.box)
            part.drafts += drafts
        part.drafts += figures
    return part


def _without_figures(page: Page, template: Template, style: BookStyle) -> tuple[Page, list[DraftBlock]]:
    """The page without its figures' labels and shapes, which would pass for paragraphs and tables."""
    if not (figures := find_figures(page, template, style)):
        return page, []
    labels = {id(line) for figure in figures for line in figure.labels}
    lines = [line for line in page.lines if id(line) not in labels]
    shapes = [shape for shape in page.shapes if not any(is_within(shape.box, each.box) for each in figures)]
    drafts = []
    for figure in figures:
        words = " ".join([word for line in normalize_lines(figure.labels) for word in line.text.split()])
        kind = Kind.FORMULA if figure.is_formula else Kind.FIGURE
        drafts.append(DraftBlock(kind, words, page.number, figure.box, description=figure.description))
        if figure.stands_in:
            lines.append(_place_mark(figure.box, figure.stands_in))
            drafts[-1].is_aside = True
    return replace(page, lines=lines, shapes=shapes), drafts


def _place_mark(box: Box, beside: Line) -> Line:
    """What stands in a sentence for a formula whose picture comes after the paragraph."""
    span = Span("[formula]", box[0], box[2], beside.main.baseline, beside.main.size, beside.main.font)
    return Line(span.text, span.x0, beside.y0, span.x1, beside.y1, [span], span, order=beside.order)


def _split_extras(frame: Frame, page: Page, style: BookStyle) -> tuple[list[Line], Extras, list[Line]]:
    lines, furniture, stamps = split_page(frame, page, style)
    extras: list[tuple[Omission, Line]] = [*furniture]
    if ruby := find_ruby(lines, style.size):
        extras += [(Omission.RUBY, line) for line in ruby]
        gone = set(map(id, ruby))
        lines = [line for line in lines if id(line) not in gone]
    return lines, extras, stamps


def _with_extras(drafts: list[DraftBlock], extras: Extras, page: int) -> list[DraftBlock]:
    lines = normalize_lines([line for _, line in extras])
    kept = [DraftBlock(Kind.PARAGRAPH, line.text.strip(), page, line.box, is_aside=True) for line in lines]
    top = drafts[0].box[1] if drafts else 0.0
    return [draft for draft in kept if draft.box[1] < top] + drafts + [draft for draft in kept if draft.box[1] >= top]


def _lay_out_body(frame: Frame, lines: list[Line], figures: list[DraftBlock], style: BookStyle) -> list[DraftBlock]:
    page = frame.page
    if not lines:
        return []
    if frame.is_slanted:
        return [DraftBlock(Kind.PARAGRAPH, line.text.strip(), page.number, line.box) for line in lines]
    if frame.is_noisy:
        lines = even_sizes(lines, style.size)
    tables, lines = find_tables(page, lines, style.size, join_undecided, partial(marks_of_part, style=style))
    lines = add_drawn_signs(attach_drop_caps(lines, style.size), page, style.size)
    lines = add_drawn_bullets(lines, page, style.size)
    floats = [DraftBlock(Kind.TABLE, "", page.number, t.block.box, table=t) for t in tables if t.block.box]
    floats += [figure for figure in figures if not figure.is_aside]
    stand_ins = [_stand_in(each.box, lines, style.size) for each in floats]
    by_stand_in = dict(zip(map(id, stand_ins), floats, strict=True))
    drafts: list[DraftBlock] = []
    for column in split_columns(_text_area(frame, sorted(lines + stand_ins, key=BASELINE), style), page, style):
        found = _read_around_floats(column, by_stand_in, frame, style)
        mark_footnotes(found, page, style.size)
        drafts += found
    for formula in reversed([figure for figure in figures if figure.is_aside]):
        holders = [at for at, draft in enumerate(drafts) if area(intersection(draft.box, formula.box))]
        drafts.insert(holders[0] + 1 if holders else len(drafts), formula)
    return drafts


def _stand_in(box: Box, lines: list[Line], size: float) -> Line:
    """A line that takes a table's or a figure's place while the order is found."""
    x0, y0, x1, y1 = box
    span = Span("table", x0, x1, y0 + size / 2, size)
    above = [
        line.order
        for line in lines[:: len(lines) // SAMPLED_LINES + 1]
        if line.y0 < y0 and x0 < line.x1 and line.x0 < x1
    ]
    return Line(span.text, x0, y0, x1, y1, [span], span, order=max(above, default=0))


def _text_area(frame: Frame, lines: list[Line], style: BookStyle) -> Column:
    """Between the book's margins, unless the page's own lines agree on others."""
    own = fitted(lines)
    margins = style.margins.get(sheet_of(frame.page))
    if margins is None:
        return Column(lines, own.left, max(own.right, frame.page.width - own.left))
    left, right = margins
    tolerance, shortest = style.size if frame.is_noisy else 1.0, LONG_LINE * style.size
    if abs(own.right - right) > tolerance:
        flush = sum([abs(line.x1 - own.right) < tolerance and line.x1 - line.x0 > shortest for line in lines])
        if flush > WITNESSES:
            return own
    return Column(lines, own.left if frame.is_noisy else left, right)


def _read_around_floats(
    column: Column, floats: dict[int, DraftBlock], frame: Frame, style: BookStyle
) -> list[DraftBlock]:
    lines, number = column.lines, frame.page.number
    places = [index for index, line in enumerate(lines) if id(line) in floats] if floats else []
    drafts = []
    for start, end in zip([-1, *places], [*places, len(lines)], strict=True):
        if text := lines[start + 1 : end]:
            drafts += read_column(Column(text, column.left, column.right), number, style, frame.is_noisy)
        if end < len(lines):
            drafts.append(floats[id(lines[end])])
    return drafts
