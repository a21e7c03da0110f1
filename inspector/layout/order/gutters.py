"""Puts a page's lines in reading order, by cutting it at its gutters.

Lines that cross a gutter, such as a title or a wide table, part the page into bands. Each band with columns is
read left side first, and each side may be cut again. The order of drawing is evidence, and never the answer.
"""

import re
from bisect import bisect_left
from collections import Counter
from functools import partial
from itertools import chain, pairwise, takewhile
from statistics import median_low

from msgspec import Struct

from inspector.layout.outline.chapter_labels import LONGEST_LABEL
from inspector.layout.style.book_style import DISPLAY_SIZE, BookStyle
from inspector.model.page import BOLD, WHITE, Line, Page
from inspector.text.divisions import DIVISION
from inspector.text.markers import CAPTION, is_marker
from inspector.text.sentences import ends_sentence

# In ems: the narrowest gutter, the narrowest line of running text, and the deepest hanging indent.
GUTTER = 0.6
PROSE_WIDTH = 7.5
HANGING = 4
# Lines of running text on each side that make columns, whatever order they were drawn in.
PROSE_LINES = 3
MOST_GUTTERS_TRIED = 5
# An edge with this many times fewer lines than the commonest is not worth trying, nor is a lone line's.
FAR_RARER = 6
DEEPEST_CUT = 6
# More shapes across a gutter than this are the parts of a drawing.
MOST_TIERS = 40
# Against the text beside them: notes in the margin are smaller.
SIDE_NOTE_SIZE = 0.9
# Against the body: captions are smaller.
CAPTION_SIZE = 0.95
# In ems from baseline to baseline. A line further than this from its neighbour does not go on from it.
NEXT_LINE = 1.6
LETTER = re.compile(r"[^\W\d_]")
DIGITS = re.compile(r"\d{1,4}")
AMOUNT = re.compile(r"\W?\d[\d\W]*[^\W\d]{1,3}\s*")  # with its unit


class Column(Struct, gc=False):
    lines: list[Line]  # sorted by baseline
    left: float
    right: float


class Band(Struct, gc=False):
    """Lines above the columns, then the columns."""

    above: list[Line]
    left: list[Line] = []
    right: list[Line] = []


def split_columns(whole: Column, page: Page, style: BookStyle, depth: int = 0) -> list[Column]:
    best: list[Band] = []
    most, cut = 0, 0.0
    for gutter in _gutters(whole.lines, style.size) if depth < DEEPEST_CUT else ():
        bands = _bands(whole.lines, gutter, style)
        if (count := sum(map(_merit, bands))) > most:
            best, most, cut = bands, count, gutter
            if len(bands) == 2 and not (bands[0].above or bands[1].above):
                break
    if not best:
        return [whole]
    columns = []
    for tier in chain.from_iterable(_tiers(band, cut, page, style.size) for band in best):
        parts = [Column(tier.above, whole.left, whole.right)] if tier.above else []
        parts += [fitted(side) for side in (tier.left, tier.right) if side]
        columns += [column for part in parts for column in split_columns(part, page, style, depth + 1)]
    return columns


def fitted(lines: list[Line]) -> Column:
    """A column as wide as its lines, but for one in twelve that may stick out."""
    ends = sorted([line.x1 for line in lines])
    return Column(lines, min([line.x0 for line in lines]), ends[-1 - len(ends) // 12])


def _gutters(lines: list[Line], em: float) -> list[float]:
    """The right edges of the likeliest gutters: where lines begin that have another to their left."""
    gap = GUTTER * em
    starts = [
        b.x0 if b.x0 > a.x0 else a.x0
        for a, b in pairwise(lines)
        if (b.x0 > a.x1 + gap or a.x0 > b.x1 + gap) and b.y0 < a.y1 + em
    ]
    if len(starts) < 2:
        return []
    gutters = []
    likeliest = Counter(map(round, starts)).most_common(MOST_GUTTERS_TRIED)
    fewest = max(likeliest[0][1] // FAR_RARER + 1, min(likeliest[0][1], 2))
    for start in [start for start, count in likeliest if count >= fewest]:
        low = start - HANGING * em
        hanging = [
            round(line.x0 - gap / 2)
            for line in lines
            if low < line.x0 < start + 1 and (line.x1 > start + 1 or _hangs(line.text))
        ]
        # An equation's number or a centred line may also begin there, so the place that suits most lines is taken.
        hanging.sort()
        places = sorted(set(hanging)) or [round(start - gap / 2)]
        near = [line for line in lines if line.x0 < places[-1] and line.x1 > places[0]] if len(places) > 1 else []
        gutters.append(min(places, key=partial(_misfits, near, hanging)))
    return list(dict.fromkeys(gutters))


def _hangs(text: str) -> bool:
    return len(text) < LONGEST_LABEL and (is_marker(text) or bool(DIVISION.fullmatch(text.strip())))


def _misfits(lines: list[Line], hanging: list[int], x: float) -> int:
    return len([line for line in lines if line.x0 < x < line.x1]) + bisect_left(hanging, x)


def _merit(band: Band) -> int:
    """The lines that are set in columns, less the runs of drawing that the gutter parts, as a number from its text."""
    parted = {line.order for line in band.left} & {line.order for line in band.right}
    return len(band.left) + len(band.right) - len(parted)


def _tiers(band: Band, gutter: float, page: Page, em: float) -> list[Band]:
    """The band in parts above and below each figure or rule that crosses the gutter with no text beside it."""
    if not band.left:
        return [band]
    lines = band.left + band.right
    top, bottom = min(band.left[0].y1, band.right[0].y1), max(band.left[-1].y0, band.right[-1].y0)
    boxes = [shape.box for shape in page.shapes if shape.x0 < gutter < shape.x1 and shape.color != WHITE]
    spans = {
        (y0, y1)
        for x0, y0, x1, y1 in boxes + [picture.box for picture in page.pictures]
        if x0 < gutter - HANGING * em and x1 > gutter + em and top < y0 and y1 < bottom
    }
    levels = [y0 for y0, y1 in sorted(spans)[:MOST_TIERS] if not any(line.y0 < y1 and line.y1 > y0 for line in lines)]
    levels = sorted(levels + _under_captions(band, em) + _over_captions(band) + _under_opening(band, em))
    tiers = [Band(band.above), *(Band([]) for _ in levels)]
    for line in lines:
        tier = tiers[bisect_left(levels, line.y0)]
        (tier.left if line.x0 < gutter else tier.right).append(line)
    for tier, below in pairwise(tiers):
        # A heading that the rule underlines opens the tier below.
        is_lowest = tier.left and tier.right and tier.left[-1].y0 > tier.right[-1].y1
        if is_lowest and tier.left[-1].main.size > DISPLAY_SIZE * em:
            below.above = [tier.left.pop()]
    return tiers


def _under_captions(band: Band, em: float) -> list[float]:
    """The level under a caption in small print that opens the left column and goes on in the right one."""
    left, right = band.left[0], band.right[0]
    size = left.main.size
    is_level = abs(left.main.baseline - right.main.baseline) < 1 and abs(right.main.size - size) < 0.1
    if not (is_level and size < CAPTION_SIZE * em and CAPTION.match(left.text)) or CAPTION.match(right.text):
        return []
    halves = [
        list(takewhile(lambda line: line.main.size < CAPTION_SIZE * em, side)) for side in (band.left, band.right)
    ]
    ends = [half[-1].y1 for half in halves]
    return [max(ends)] if -1 < ends[0] - ends[1] < NEXT_LINE * size else []


def _over_captions(band: Band) -> list[float]:
    """The levels that part figures set two abreast under their captions, which are then read across."""
    if not (CAPTION.match(band.left[0].text) and CAPTION.match(band.right[0].text)):
        return []
    pairs = _level_captions(band.left, band.right)
    numbers = [[int(digits) for digits in DIGITS.findall(line.text)[:1]] for pair in pairs for line in pair]
    return [min(left.y0, right.y0) - 1 for left, right in pairs[1:]] if numbers == sorted(numbers) else []


def _level_captions(left: list[Line], right: list[Line]) -> list[tuple[Line, Line]]:
    ones, others = ([line for line in side if CAPTION.match(line.text)] for side in (left, right))
    return [(one, other) for one in ones for other in others if abs(_step(one, other)) < 1 / 2]


def _under_opening(band: Band, em: float) -> list[float]:
    """The level under a picture and the title beside it, where a sentence runs from column to column below."""
    picture = band.left[0]
    if picture.y1 - picture.y0 < HANGING * em:
        return []
    title = list(takewhile(lambda line: line.y0 < picture.y1, band.right))
    is_title = title and all(line.main.style & BOLD or line.main.size > DISPLAY_SIZE * em for line in title)
    goes_on = band.left[1:] and band.right[len(title) :] and not ends_sentence(band.left[-1].text.rstrip())
    return [picture.y1] if is_title and goes_on else []


def _bands(lines: list[Line], gutter: float, style: BookStyle) -> list[Band]:
    bands: list[Band] = []
    above: list[Line] = []
    run: list[Line] = []
    overhang = gutter + style.size
    for line in [*lines, None]:
        if line and (line.x0 >= gutter or line.x1 <= overhang):
            is_beside_spanning = not run and above and line.main.baseline - above[-1].main.baseline < style.size / 2
            (above if is_beside_spanning else run).append(line)
            continue
        start, end = _extent(run, gutter, above[-1] if above else None, line) if len(run) > 2 else (0, 0)
        left = [part for part in run[start:end] if part.x0 < gutter]
        right = [part for part in run[start:end] if part.x0 >= gutter]
        if left and right and _are_columns(left, right, style):
            bands.append(Band(above + run[:start], left, right))
            above, run = [], run[end:]
        above += run
        run = []
        if line:
            above.append(line)
    return [*bands, Band(above)]


def _extent(run: list[Line], gutter: float, before: Line | None, after: Line | None) -> tuple[int, int]:
    """Leaves out the short last line of the text above the columns, and the heading of the text below them."""
    on_right = [line for line in run if line.x0 >= gutter]
    if not on_right:
        return 0, 0
    start, end = 0, len(run)
    while before and run[start].y1 <= on_right[0].y0 and _step(before, run[start]) < NEXT_LINE:
        before = run[start]
        start += 1
    while after and end > start and _step(run[end - 1], after) < 1 / 2:
        end -= 1
    if after and (own := [index for index in range(start, end) if gutter <= run[index].x0 < after.x1]):
        # What lies wholly beyond the line that ends the run belongs to the columns below, which have another gutter.
        for index in range(own[-1] + 1, end):
            if _step(run[index - 1], run[index]) > NEXT_LINE and any(line.x0 > after.x1 for line in run[index:end]):
                return start, index
    bottom = on_right[-1].y1
    for index in range(end - 1, max(start, end - 4), -1):
        if after and run[index].y0 > bottom and _step(run[index - 1], run[index]) > NEXT_LINE:
            end = index
    return start, end


def _step(upper: Line, lower: Line) -> float:
    return (lower.main.baseline - upper.main.baseline) / (min(upper.main.size, lower.main.size) or 1)


def _are_columns(left: list[Line], right: list[Line], style: BookStyle) -> bool:
    if left[0].y0 > right[-1].y1 or right[0].y0 > left[-1].y1:
        return False
    left_prose, right_prose = _prose_lines(left, style), _prose_lines(right, style)
    if min(left_prose, right_prose) >= PROSE_LINES or (
        left_prose >= 2 * PROSE_LINES and right_prose and right[0].y0 < left[0].y1
    ):
        return True
    if len(left) < MOST_TIERS and _level_captions(left, right):
        return True
    values = sum([not LETTER.search(line.text) or bool(AMOUNT.fullmatch(line.text)) for line in right])
    are_values = 2 * values > len(right)
    are_labels = 2 * sum([line.text.rstrip()[-1] in ":：" or is_marker(line.text) for line in left]) > len(left)
    if are_values or are_labels:
        return False
    if _is_drawn_before(left, right) or _is_drawn_before(right, left):
        return min(len(left), len(right)) > 1 or max(left_prose, right_prose) >= PROSE_LINES
    notes, text = (left, right) if left_prose < right_prose else (right, left)
    return max(left_prose, right_prose) > PROSE_LINES and len(notes) > 1 and _size(notes) < SIDE_NOTE_SIZE * _size(text)


def _is_drawn_before(first: list[Line], second: list[Line]) -> bool:
    """But for one line in eight, such as a heading or a note."""
    earlier, later = sorted([line.order for line in first]), sorted([line.order for line in second])
    return earlier[-1 - len(first) // 8] < later[len(second) // 8]


def _prose_lines(lines: list[Line], style: BookStyle) -> int:
    """How many lines are running text, or none if most are not."""
    count = sum([
        line.x1 - line.x0 > PROSE_WIDTH * line.main.size
        and line.main.font not in style.code_fonts
        and not line.text.startswith((". .", " . ", "..."))
        and not (line.text[0].isdecimal() and AMOUNT.fullmatch(line.text))
        for line in lines
    ])  # fmt: skip
    return count if 3 * count >= min(len(lines), 10 * PROSE_LINES) else 0


def _size(lines: list[Line]) -> float:
    return median_low([line.main.size for line in lines])
