"""Lines as runs of text, each of which belongs to one cell, and runs as rows."""

import re
from functools import lru_cache
from itertools import accumulate, pairwise
from operator import attrgetter

from msgspec import Struct

from inspector.layout.lines.advances import SPACE_WIDTH, advances, runs_of
from inspector.layout.style.typefaces import CODE_FONT
from inspector.model.page import MONOSPACE, Line
from inspector.text.join_lines import is_unspaced
from inspector.text.markers import BULLETS

NUMBER = re.compile(r"[-–−+±<>≤≥~$€£¥(\[ ]*[.,]?\d[\d.,:\s]*[%‰)\]*†‡ ]*|[-–—−†‡#*.…]+|[nN][./]?[aA]\.?")
# A figure with its unit, its error or its range: 1.57 s, 0.5E+00, 12.8 ± 7.0, [0.1, 0.3].
MEASURE = re.compile(r"[^\w]*\d(?:[\W\d_]|(?<![^\W\d])[^\W\d]{1,3}(?![^\W\d]))*(?<![,;])")
LEADER = r"(?:[.·…] ?){4,}"
# Between two figures, unless the space groups thousands, as in "15 455".
FIGURE_GAP = r"(?<=[\d%)])\s(?=[-–−+$€£]?\d)(?!\d{3}(?:\s|$|[.,]\d\d?\b))"
BREAK = re.compile(rf"{LEADER}|\s{{3,}}|(?<=[\d%])\s\s|(?<=[\d)—])\s(?=[$£]\s*$)")
MAY_BREAK = re.compile(r"  |\d%?\)? [-–−+$€£]?\d|\. ?\. ?\.|[·…] ?[·…]| [$£]\s*$")
BREAK_IN_FIGURES = re.compile(rf"{BREAK.pattern}|{FIGURE_GAP}")
ONLY_FIGURES = re.compile(r"[-–−+$€£%()*.,\d\s]+")
# These are set apart from their text by a tab, and make no column.
CURRENCIES = frozenset(["$", "€", "£", "¥", "￥", "₹", "₩", "US$", "HK$", "RMB"])
# Accounts hang these outside the column of their figures.
SUFFIXES = frozenset([")", "%", ")%", "%)"])
PREFIXES = CURRENCIES | frozenset(BULLETS)

# Against the text beside it, a script is smaller than this.
SMALL = 0.85
# TeX widens the space after these.
STOPS = ".,;:?!"
# A line of words with this share of its spaces wide is justified.
JUSTIFIED = 0.7
# In characters: a shorter line is never two cells.
SHORTEST_PAIR = 7

# In ems. The middle of the letters stands this far above the baseline.
MIDDLE = 0.33
# Superscripts and mixed fonts shift by less than this; lines are further apart.
SAME_ROW = 0.45
# Lines closer than this stand beside each other: one is centred on a taller cell.
INTERLOCKED = 0.85
# A space this wide is a gutter, in a table that is set tight.
NARROW_GUTTER = 0.47
# A dot or tick further than this from the next text is a cell of its own.
TAB = 3.0
# A row of dots no longer than this stands for an empty cell; a longer one is a leader.
WIDEST_NIL = 4.0


class CellText(Struct, gc=False):
    """A run of text on one line, all of which belongs to one cell."""

    text: str
    x0: float
    x1: float
    y: float  # the middle of its letters
    size: float
    line: Line
    start: int = 0  # where its text begins in the line's
    first: int = 0  # the columns that it covers, once they are known
    last: int = 0

    @property
    def is_number(self) -> bool:
        return NUMBER.fullmatch(self.text) is not None

    @property
    def is_measure(self) -> bool:
        return self.is_number or (MEASURE.fullmatch(self.text) is not None and not is_unspaced(max(self.text)))


Row = list[CellText]  # side by side, from left to right
BY_X, BY_Y, TEXT = attrgetter("x0"), attrgetter("y"), attrgetter("text")


def middle(line: Line) -> float:
    return line.main.baseline - MIDDLE * line.main.size


def whole(line: Line) -> CellText:
    """The line without its outer spaces."""
    text, size = line.text.strip(), line.main.size
    spaces = len(line.text) - len(text)
    if not spaces or (spaces == 1 and line.text[0] == text[:1]):
        y = line.main.baseline - MIDDLE * size
        return CellText(text, line.x0, line.x1 - spaces * SPACE_WIDTH * size, y, size, line)
    start = line.text.index(text)
    return part(line, positions(line), start, start + len(text))


def may_split(line: Line) -> bool:
    if len(line.text) < SHORTEST_PAIR:
        return False
    return MAY_BREAK.search(line.text) is not None or (len(line.spans) > 1 and bool(_wide_spaces(line)))


def split(line: Line) -> list[CellText]:
    """The line, parted at leaders, at several spaces or a wide one, and between figures."""
    text = line.text
    if not may_split(line) or (line.x1 - line.x0 < WIDEST_NIL * line.main.size and not text.strip(". ")):
        return [whole(line)]
    pattern = BREAK_IN_FIGURES if ONLY_FIGURES.fullmatch(text) else BREAK
    wide = _wide_spaces(line)
    breaks = sorted([*(match.span() for match in (BREAK if wide else pattern).finditer(text)), *wide])
    if not breaks:
        return [whole(line)]
    starts, ends = [0, *accumulate([end for _, end in breaks], max)], [*(start for start, _ in breaks), len(text)]
    stretches = [(start, end) for start, end in zip(starts, ends, strict=True) if text[start:end].strip()]
    xs = positions(line) if stretches else []
    return [part(line, xs, start, end) for start, end in stretches]


def _wide_spaces(line: Line) -> list[tuple[int, int]]:
    """Where a gap between spans parts two cells. In justified text, or typed text, every space is wide."""
    parts, least = runs_of(line), NARROW_GUTTER * line.main.size
    wide, offset = [], 0
    for (text, begin, end), (after, start, _) in pairwise(parts):
        offset += len(text)
        if start - (begin if text == " " else end) > least and text.endswith(" "):
            wide.append((offset, line.text[:offset].rstrip()[-1:], after[:1]))
    if not wide or is_typewritten(line):
        return []
    if len(wide) >= JUSTIFIED * line.text.strip().count(" ") and any(after.islower() for _, _, after in wide):
        return []
    is_chinese = any(map(is_unspaced, line.text))
    return [
        (offset - 1, offset)
        for offset, last, after in wide
        if (last + after).isdigit() or not (is_chinese or last in STOPS)
    ]


def cut(run: CellText, left: float, right: float) -> tuple[CellText, CellText] | None:
    """The run in two, if it has a space between `left` and `right`."""
    if " " not in run.text:
        return None
    xs, centre = positions(run.line), (left + right) / 2
    spaces = [index for index, char in enumerate(run.text, run.start) if char == " "]
    at = min(spaces, key=lambda index: abs((xs[index] + xs[index + 1]) / 2 - centre))
    if xs[at + 1] < left or xs[at] > right:
        return None
    return part(run.line, xs, run.start, at), part(run.line, xs, at + 1, run.start + len(run.text))


def part(line: Line, xs: list[float], start: int, end: int) -> CellText:
    text = line.text[start:end].strip()
    start = line.text.index(text, start)
    return CellText(text, xs[start], xs[start + len(text)], middle(line), line.main.size, line, start)


def positions(line: Line) -> list[float]:
    """An estimate of where each character begins, and where the last one ends."""
    is_typed = is_typewritten(line)
    xs: list[float] = []
    parts = runs_of(line)
    for index, (text, x0, x1) in enumerate(parts, 1):
        widths = [1.0] * len(text) if is_typed else advances(text)
        is_gap_after = not is_typed and text.endswith(" ") and index < len(parts) and x1 < parts[index][1] - 1
        scale = (x1 - x0) / (sum(widths[:-1] if is_gap_after else widths) or 1)
        xs += accumulate(map(scale.__mul__, widths), initial=x0)
        xs.pop()
    return [*xs, line.x1]


def is_typewritten(line: Line) -> bool:
    """Many such fonts do not declare themselves, and Chinese fonts do, so the text must not be Chinese."""
    span = line.main
    if not (span.style & MONOSPACE or _names_typewriter(span.font)) or span.text.isspace():
        return False
    return span.text.isascii() or not is_unspaced(max(span.text))


@lru_cache
def _names_typewriter(font: str) -> bool:
    return CODE_FONT.search(font) is not None


def rows_of(runs: list[CellText]) -> list[Row]:
    rows: list[Row] = []
    top, size = float("-inf"), 0.0
    for run in sorted(runs, key=BY_Y):
        if run.y - top > SAME_ROW * size and run.y - top > SAME_ROW * run.size:
            top, size = run.y, run.size
            rows.append([run])
        else:
            rows[-1].append(run)
    for row in rows:
        row.sort(key=BY_X)
    return rows


def step_between(above: Row, row: Row) -> float:
    """How far down `row` is. Fonts of different sizes do not always share a baseline."""
    return row[0].y - max([run.y for run in above])


def standing_apart(row: Row) -> Row:
    """The runs that can mark a column: not a bullet or currency sign before its text, nor a bracket after it."""
    if any(run.text in SUFFIXES or run.size < SMALL * row[0].size for run in row):
        row = row[:1] + [run for before, run in pairwise(row) if not is_suffix(before, run)]
    if PREFIXES.isdisjoint(map(TEXT, row)):
        return row
    return [run for run, after in pairwise(row) if not _is_prefix(run, after)] + row[-1:]


def is_suffix(before: CellText, run: CellText) -> bool:
    """A bracket or sign after a figure, or a note's mark that was drawn apart from its text."""
    is_attached = (run.text in SUFFIXES and before.is_number) or (run.size < SMALL * before.size and run.y < before.y)
    return is_attached and run.x0 - before.x1 < NARROW_GUTTER * before.size


def _is_prefix(run: CellText, after: CellText) -> bool:
    if run.text in CURRENCIES:
        return after.is_number
    return run.text in PREFIXES and len(after.text) > 1 and not after.is_number and after.x0 - run.x1 < TAB * run.size
