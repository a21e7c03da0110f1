"""Joins the fragments into which scripts and tall brackets break a cell's line."""

from msgspec.structs import replace

from inspector.model.page import Line, Span

# In ems: the widest gap within a formula, the least shift of a script, and the most.
THIN_SPACE, LEAST_SHIFT, MOST_SHIFT = 0.33, 0.1, 0.8
# Against the largest type of its line, a script is smaller than this.
SCRIPT_SIZE = 0.85
# In characters: a bracket or a sign, whose baseline says nothing.
LONGEST_SIGN = 2


def join_fragments(lines: list[Line]) -> tuple[list[Line], list[list[Line]]]:
    """Whole lines, each with its place in the list as its `order`, and the lines that each was made of."""
    whole: list[Line] = []
    sources: list[list[Line]] = []
    for line in lines:
        if whole and whole[-1].x0 < line.x0 and _carries_on(whole[-1], line, len(sources[-1]) > 1):
            whole[-1] = _joined(whole[-1], line)
            sources[-1].append(line)
        else:
            whole.append(replace(line, order=len(whole), main=_base(line.spans, line.main)))
            sources.append([line])
    return whole, sources


def _carries_on(before: Line, line: Line, is_broken: bool) -> bool:
    size = max(before.main.size, line.main.size)
    if line.x0 > before.x1 + THIN_SPACE * size or line.y0 > before.y1 or line.y1 < before.y0:
        return False
    shift = abs(line.main.baseline - before.main.baseline)
    if min(len(before.text.strip()), len(line.text.strip())) <= LONGEST_SIGN and shift > LEAST_SHIFT * size:
        return line.x0 > before.x1 - size or shift < MOST_SHIFT * size
    has_script = min(line.spans[0].size, before.spans[-1].size) < SCRIPT_SIZE * size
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
    larger = [span for span in spans if SCRIPT_SIZE * span.size > main.size and any(map(str.isalnum, span.text))]
    return max(larger, key=lambda span: len(span.text), default=main)
