"""Makes one line of each answer and its label, so that no later pass can part them."""

from msgspec.structs import replace

from inspector.layout.forms.drawn_fields import take_drawn_fields
from inspector.layout.forms.labels import find_labels, is_level
from inspector.layout.forms.sign_columns import with_sign_columns
from inspector.model.fields import Field
from inspector.model.page import RIGHTWARD, Line, Page, Span

# In points: for answers on a page with no other text.
USUAL_SIZE = 10.0
# In ems: how wide a character is at most on average, and how far the baseline lies under the middle of a line.
CHARACTER_WIDTH, BASELINE_DROP = 0.55, 0.3


def with_answers(page: Page, fields: list[Field]) -> Page:
    """`fields` are the page's live ones; those that are only drawn on it are found here."""
    page, drawn = take_drawn_fields(page, fields)
    page = with_sign_columns(page, [*fields, *drawn])
    if not (fields := sorted([*fields, *drawn], key=lambda field: field.box)):
        return page
    labels = find_labels(fields, [line for line in page.lines if line.direction == RIGHTWARD])
    sizes = sorted([line.main.size for line in page.lines]) or [USUAL_SIZE]
    joined: dict[int, Line] = {}
    loose = []
    for field, label in zip(fields, labels, strict=True):
        if field.answer and label:
            joined[id(label)] = _joined(joined.get(id(label), label), field)
        elif field.answer:
            loose.append(_alone(field, page.lines, sizes[len(sizes) // 2]))
    lines = [joined.get(id(line), line) for line in page.lines]
    for line in loose:
        _insert_in_order(lines, line)
    return replace(page, lines=lines)


def _joined(label: Line, field: Field) -> Line:
    size, baseline = label.main.size, label.main.baseline
    left, _, right, _ = field.box
    if right < label.x0 + size and field.is_tick:
        spans = [Span(field.answer + " ", left, label.x0, baseline, size), *label.spans]
    else:
        start = max(left, label.x1 + CHARACTER_WIDTH * size)
        end = max(start + size, min(right, start + CHARACTER_WIDTH * size * len(field.answer)))
        gap = [] if label.text.endswith(" ") else [Span(" ", label.x1, start, baseline, size)]
        spans = [*label.spans, *gap, Span(field.answer, start, end, baseline, size)]
    text = "".join([span.text for span in spans])
    return replace(label, text=text, x0=min(label.x0, spans[0].x0), x1=spans[-1].x1, spans=spans)


def _alone(field: Field, lines: list[Line], size: float) -> Line:
    left, top, right, bottom = field.box
    beside = [line.main.baseline for line in lines if is_level(line.box, field.box)]
    baseline = beside[0] if beside else min((top + bottom) / 2, top + size) + BASELINE_DROP * size
    span = Span(field.answer, left, min(right, left + CHARACTER_WIDTH * size * len(field.answer)), baseline, size)
    return Line(span.text, left, baseline - size, span.x1, baseline + BASELINE_DROP * size, [span], span)


def _insert_in_order(lines: list[Line], answer: Line) -> None:
    """After its neighbour to the left, or else above, as if it had been painted there."""
    before = [
        (line.y1 > answer.main.baseline, line.x0 if line.y1 > answer.main.baseline else line.y0, index)
        for index, line in enumerate(lines)
        if line.y0 < answer.main.baseline and line.x0 < answer.x1
    ]
    index = max(before)[-1] if before else -1
    lines.insert(index + 1, replace(answer, order=lines[index].order if before else 0))
