"""Joins the fragments into which scripts and tall brackets break a cell's line."""

from itertools import pairwise

from msgspec.structs import replace

from inspector.layout.tables.cell_text import SMALL
from inspector.model.page import Line, Span

# In ems: the widest gap within a formula, the least shift of a script, and the most.
THIN_SPACE, LEAST_SHIFT, MOST_SHIFT = 0.33, 0.1, 0.8
LEAST_HANG = 0.5
# In points.
SAME_EDGE = 0.6
# In characters: a bracket or a sign, whose baseline says nothing.
LONGEST_SIGN = 2


def whole_lines(lines: list[Line]) -> tuple[list[Line], list[list[Line]]]:
    """Whole lines, each with its place in the list as its `order`, and the lines that each was made of."""
    whole: list[Line] = []
    sources: list[list[Line]] = []
    for source in lines:
        line = _levelled(source, whole[-1]) if source.text == "√" and whole else source
        if whole and whole[-1].x0 < line.x0 and _carries_on(whole[-1], line, len(sources[-1]) > 1):
            whole[-1] = _joined(whole[-1], line)
            sources[-1].append(source)
        else:
            whole.append(replace(line, order=len(whole), main=_base(line.spans, line.main)))
            sources.append([source])
    return _without_stretched_spaces(whole, sources)


def _levelled(sign: Line, before: Line) -> Line:
    """TeX's root sign, which serves as a tick, hangs from its baseline."""
    is_hanging = LEAST_HANG * sign.main.size < before.main.baseline - sign.main.baseline < sign.main.size
    return replace(sign, main=replace(sign.main, baseline=before.main.baseline)) if is_hanging else sign


def _without_stretched_spaces(lines: list[Line], sources: list[list[Line]]) -> tuple[list[Line], list[list[Line]]]:
    """Justifying a narrow cell opens gaps that look like gutters, but the cell's next line does not keep to them."""
    starts = [index for index, line in enumerate(lines) if not index or not _is_beside(lines[index - 1], line)]
    absorbed: set[int] = set()
    for start, end, after in zip(starts, starts[1:], [*starts[2:], len(lines)], strict=False):
        if end - start < 2 or not lines[end - 1].text[0].islower():
            continue
        below = lines[end:after]
        first = next((at for at in range(start, end - 1) if abs(lines[at].x0 - below[0].x0) < SAME_EDGE), None)
        if first is not None and _is_stretched(lines[first:end], below):
            absorbed.update(range(first + 1, end))
    if not absorbed:
        return lines, sources
    whole: list[Line] = []
    joined: list[list[Line]] = []
    for index, line in enumerate(lines):
        if index in absorbed:
            whole[-1] = _joined(whole[-1], line)
            joined[-1] += sources[index]
        else:
            whole.append(replace(line, order=len(whole)))
            joined.append(sources[index])
    return whole, joined


def _is_beside(before: Line, line: Line) -> bool:
    return line.x0 > before.x0 and abs(line.main.baseline - before.main.baseline) < LEAST_SHIFT * line.main.size


def _is_stretched(words: list[Line], below: list[Line]) -> bool:
    gaps = [word.x0 - before.x1 for before, word in pairwise(words)]
    if max(gaps) - min(gaps) > SAME_EDGE or not all(word.text[0].islower() for word in words[1:]):
        return False
    if any(" " in word.text.strip() for word in words) or not below[0].text[0].islower():
        return False
    edges = [(line.x0, line.x0 + line.x1) for line in below[1:]]
    second = words[1]
    return not any(
        abs(x0 - second.x0) < SAME_EDGE or abs(x - second.x0 - second.x1) < SAME_EDGE for x0, x in edges
    ) and (len(words) > 2 or words[-1].text.endswith("-") or below[0].x1 > words[0].x1 + SAME_EDGE or len(below) > 1)


def _carries_on(before: Line, line: Line, is_broken: bool) -> bool:
    size = max(before.main.size, line.main.size)
    if line.x0 > before.x1 + THIN_SPACE * size or line.y0 > before.y1 or line.y1 < before.y0:
        return False
    shift = abs(line.main.baseline - before.main.baseline)
    if min(len(before.text.strip()), len(line.text.strip())) <= LONGEST_SIGN and shift > LEAST_SHIFT * size:
        return line.x0 > before.x1 - size or shift < MOST_SHIFT * size
    has_script = min(line.spans[0].size, before.spans[-1].size) < SMALL * size
    return shift < MOST_SHIFT * size and (has_script or is_broken)


def _joined(before: Line, line: Line) -> Line:
    spans = [*before.spans, *line.spans]
    is_spaced = line.x0 - before.x1 > THIN_SPACE / 2 * before.main.size and not before.text.endswith(" ")
    return replace(
        before,
        text=before.text + " " * is_spaced + line.text,
        y0=min(before.y0, line.y0),
        x1=max(before.x1, line.x1),
        y1=max(before.y1, line.y1),
        spans=spans,
        main=_base(spans, max(before.main, line.main, key=lambda span: len(span.text))),
    )


def _base(spans: list[Span], main: Span) -> Span:
    """A script may be longer than what it is attached to, yet does not give the line's level."""
    if len(spans) == 1:
        return main
    larger = [span for span in spans if SMALL * span.size > main.size and any(map(str.isalnum, span.text))]
    return max(larger, key=lambda span: len(span.text), default=main)
