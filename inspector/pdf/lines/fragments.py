"""Joins the fragments of a line that was drawn word by word, or that a shape was drawn in the midst of."""

from inspector.model.page import RIGHTWARD, Line
from inspector.pdf.lines.reader import SAME_BASELINE, LineReader
from inspector.text.characters import RIGHT_TO_LEFT

# In ems, beside the space between them: the overlap of kerned letters, and the gap that is surely no gutter.
KERNED, WIDEST_GAP = -0.1, 0.4
# Between two words: justifying a narrow column stretches a space this far.
STRETCHED_GAP = 0.95
# The same where something else was drawn in between, such as the border of a cell.
WIDEST_INTERRUPTED_GAP = 0.15


def join_fragments(lines: list[Line], reader: LineReader) -> list[Line]:
    runs = [lines[:1]] if lines else []
    for line in lines[1:]:
        last, span = runs[-1][-1], line.spans[-1]
        if (
            abs(line.main.baseline - last.main.baseline) < SAME_BASELINE
            and (last.text[-1] == " " or line.text[0] == " ")
            and KERNED < (line.x0 - last.x1) / (span.size or 1) < _widest_gap(last, line)
            and line.direction == last.direction == RIGHTWARD
            and span.alpha
        ):
            runs[-1].append(line)
        else:
            runs.append([line])
    return [reader.joined(run) if len(run) > 1 else run[0] for run in runs]


def join_right_to_left(lines: list[Line], reader: LineReader) -> list[Line]:
    """MuPDF ends a line at a number or a Latin word where the glyphs are drawn in the order of reading."""
    runs: list[list[Line]] = []
    for line in lines:
        if runs and _adjoins(line, runs[-1]):
            runs[-1].append(line)
        else:
            runs.append([line])
    return [
        line
        for run in runs
        for line in ([reader.joined(run)] if run[1:] and any(RIGHT_TO_LEFT.search(each.text) for each in run) else run)
    ]


def _adjoins(line: Line, run: list[Line]) -> bool:
    last = run[-1]
    gap = max(min([each.x0 for each in run]) - line.x1, line.x0 - max([each.x1 for each in run]))
    return (
        abs(line.main.baseline - last.main.baseline) < SAME_BASELINE
        and line.order == last.order
        and gap < WIDEST_GAP * line.main.size
        and not any(each.text == line.text and abs(each.x0 - line.x0) < line.main.size for each in run)  # overprinted
        and line.direction == last.direction == RIGHTWARD
    )


def _widest_gap(before: Line, after: Line) -> float:
    if before.order != after.order:
        return WIDEST_INTERRUPTED_GAP
    return STRETCHED_GAP if after.text.lstrip()[:1].islower() else WIDEST_GAP
