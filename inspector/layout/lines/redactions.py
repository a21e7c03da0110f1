"""Leaves a mark where words were redacted, so that what is left of a sentence is not taken for all of it."""

import re
from collections import Counter

from msgspec.structs import replace

from inspector.model.geometry import Box, area, intersection
from inspector.model.page import RIGHTWARD, Line, Page, Shape, Span
from inspector.text.join_lines import is_unspaced
from inspector.text.secrets import MASK

# No channel of a bar's colour has these bits, so each is below a quarter.
LIGHT_BITS = 0xC0C0C0
# In ems: the height of a bar that fits a line, its least length, and the widest space between it and a word.
LOWEST, TALLEST, SHORTEST, WIDEST_SPACE = 0.7, 1.8, 0.9, 0.8
# Beside a bar, fewer words than this are the label of a chart or a legend.
FEWEST_WORDS = 4
WORD = re.compile(r"[\u3040-\u9fff]{2}|[^\W\d\u3040-\u9fff]{2,}")
# In characters: with words on one side only, they must fill much of a line.
LONG_LINE = 32
# Times its height. A squarer box ends a proof, or is a bullet, a tick or a legend's swatch.
OBLONG = 1.5
# Of a line's height, from its top.
BASELINE = 0.8
DOUBLE_GAP = 10  # times as likely a place for the mark as a single one
# A page with more bars than this holds a chart or a bar code.
MOST_BARS = 200
CHART_BARS = 3  # that begin on one axis


def with_redaction_marks(page: Page, em: float) -> Page:
    """Where words were left out for lying under a bar, and where a bar stands in a sentence with none beneath."""
    bars = [shape for shape in page.shapes if LOWEST * em < shape.y1 - shape.y0 < TALLEST * em and _is_bar(shape, em)]
    lefts = Counter(round(bar.x0) for bar in bars)
    boxes = page.redactions + [
        bar.box for bar in bars[:MOST_BARS] if is_in_sentence(bar.box, page.lines, lefts[round(bar.x0)] >= CHART_BARS)
    ]
    if not boxes:
        return page
    lines, marked = list(page.lines), list[Box]()
    for box in boxes:
        if any(_coincide(box, each) for each in marked):
            continue
        if across := next((line for line in _in_row(box, lines) if _runs_past(line, box)), None):
            lines[lines.index(across)] = _with_mark_within(across, box)
        elif any(_coincide(line.box, box) for line in page.lines):  # a label, or the words that took their place
            continue
        else:
            lines.append(_mark(box, page.lines, em))
        marked.append(box)
    gone = {id(bar) for bar in bars if any(area(intersection(bar.box, box)) for box in marked)}
    return replace(page, lines=lines, shapes=[shape for shape in page.shapes if id(shape) not in gone])


def _is_bar(shape: Shape, em: float) -> bool:
    is_black_box = shape.is_rectangle and not shape.is_stroked and not shape.color & LIGHT_BITS and shape.alpha == 255
    return is_black_box and shape.x1 - shape.x0 > SHORTEST * em


def _in_row(box: Box, lines: list[Line]) -> list[Line]:
    return [
        line
        for line in lines
        if line.direction == RIGHTWARD and box[1] < line.main.baseline - line.main.size / 3 < box[3]
    ]


def is_in_sentence(box: Box, lines: list[Line], is_stacked: bool = False) -> bool:
    """Whether a bar stands among words, or after the label of a field. Only a form's are stacked like a chart's."""
    beside = [
        line
        for line in _in_row(box, lines)
        if min(abs(box[0] - line.x1), abs(line.x0 - box[2])) < WIDEST_SPACE * line.main.size or _runs_past(line, box)
    ]
    words = sum(len(WORD.findall(line.text)) for line in beside)
    has_both_sides = any(line.x0 < box[0] for line in beside) and any(line.x1 > box[2] for line in beside)
    is_long = box[2] - box[0] > OBLONG * (box[3] - box[1])
    is_prose = words >= FEWEST_WORDS and (has_both_sides or any(len(line.text) > LONG_LINE for line in beside))
    is_answer = any(line.x0 < box[0] and line.text.rstrip().endswith((":", "：")) for line in beside)
    is_short_word = has_both_sides and all(box[3] - box[1] > line.main.size for line in beside)
    return (is_long and is_answer) or (is_prose and not is_stacked and (is_long or is_short_word))


def _coincide(one: Box, other: Box) -> bool:
    """Whether most of the smaller lies in the larger."""
    return 2 * area(intersection(one, other)) > min(area(one), area(other))


def _runs_past(line: Line, box: Box) -> bool:
    """Whether it has words on both sides. Black words on a black bar are gone by now, so it has a gap there."""
    is_around = line.x0 < box[0] - line.main.size and box[2] + line.main.size < line.x1
    return is_around and not any(
        span.color & LIGHT_BITS for span in line.spans if span.x0 < box[2] and box[0] < span.x1
    )


def _with_mark_within(line: Line, box: Box) -> Line:
    """The mark goes in the gap between words that is nearest to the bar. Removed words leave a double one."""
    old = next((span for span in reversed(line.spans) if span.x0 < box[0]), line.spans[0])
    text, room = old.text, max(old.x1 - old.x0 - (box[2] - box[0]), 1)
    place = (box[0] - old.x0) / room * len(text)
    gaps = [at for at, each in enumerate(text) if each == " " or is_unspaced(each)] + [len(text)]
    at = min(gaps, key=lambda at: abs(at - place) / (1 + DOUBLE_GAP * text.startswith("  ", at)))
    new = replace(old, text=f"{text[:at].rstrip()} {MASK} {text[at:].lstrip()}")
    spans = [new if span is old else span for span in line.spans]
    return replace(
        line, text="".join([span.text for span in spans]), spans=spans, main=new if line.main is old else line.main
    )


def _between(box: Box, row: list[Line]) -> tuple[str, float, float]:
    """The mark's text and its ends. A bar often covers the spaces around its words too, and more."""
    before = max((line for line in row if line.x0 < box[0]), key=lambda line: line.x1, default=None)
    after = min((line for line in row if line.x0 > box[0]), key=lambda line: line.x0, default=None)
    last, first = before.text[-1] if before else " ", after.text[0] if after else " "
    left, right = (each.isalnum() and not is_unspaced(each) for each in (last, first))
    x0, x1 = max(box[0], before.x1 if before else box[0]), min(box[2], after.x0 if after else box[2])
    return " " * (left or last in ",:;") + MASK + " " * right, min(x0, x1), x1


def _mark(box: Box, lines: list[Line], em: float) -> Line:
    x0, y0, x1, y1 = box

    def distance(line: Line) -> float:
        return max(line.x0 - x1, x0 - line.x1, 0) + max(line.y0 - y1, y0 - line.y1, 0)

    if y1 - y0 < 2 * TALLEST * em and (row := _in_row(box, lines)):
        host = min(row, key=distance)
        text, x0, x1 = _between(box, row)
        span = Span(text, x0, x1, host.main.baseline, host.main.size, host.main.font, host.main.style)
        return Line(span.text, x0, host.y0, x1, host.y1, [span], span, order=host.order)
    near = min(lines, key=distance, default=None)
    span = Span(MASK, x0, x1, y0 + BASELINE * min(y1 - y0, TALLEST * em), em)
    return Line(MASK, x0, y0, x1, y1, [span], span, order=near.order if near else 0)
