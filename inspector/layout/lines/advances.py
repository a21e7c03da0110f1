"""Typical advances, which place a character within a line closely enough to cut there."""

from itertools import repeat

from inspector.model.page import Line

# In ems. Any character that is not listed is as wide as an ideograph.
SPACE_WIDTH = 0.28
WIDTHS = {
    **dict.fromkeys(map(chr, range(0x2100)), 0.52),
    **dict.fromkeys("ABCDEFGHKLNOPQRSTUVXYZw", 0.68),
    **dict.fromkeys("MWm%—", 0.88),
    **dict.fromkeys(" \xa0.,:;'!|()[]/-ijlftrI\ufffd", SPACE_WIDTH),
}


def advances(text: str) -> list[float]:
    return list(map(WIDTHS.get, text, repeat(1.0)))


def runs_of(line: Line) -> list[tuple[str, float, float]]:
    """The line's text in parts whose two ends are known: its spans, unless it has been respelled."""
    runs = [(span.text, span.x0, span.x1) for span in line.spans]
    return (
        runs
        if len(runs) > 1 and sum([len(run[0]) for run in runs]) == len(line.text)
        else [(line.text, line.x0, line.x1)]
    )
