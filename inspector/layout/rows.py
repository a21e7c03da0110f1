"""Joins the lines that share a baseline in one column."""

import re
from itertools import pairwise
from operator import attrgetter

from msgspec.structs import replace

from inspector.language.joining import is_unspaced
from inspector.layout.marks import ENTRY_GAP, LEADER, PAGE_NUMBER
from inspector.model.page import Line

BASELINE = attrgetter("main.baseline")
LEFT_EDGE = attrgetter("x0")
# In ems: how far a subscript or a fraction strays from its row, and the gap that reads as a space.
SAME_ROW = 0.55
WORD_GAP = 0.12
CHINESE_GAP = 0.45
# In ems. Justifying a long row of Chinese may open gaps this wide, which are no spaces.
JUSTIFIED_ROW, STRETCHED_GAP = 30, 1.6
# In ems. A number this far to the right of a title is the page of a contents entry.
FOLIO_GAP = 4
# Against the text beside it: an initial spans two lines or more.
DROP_CAP = 1.9
TYPED_GAP = re.compile(r"(?<=\S) {6,}+(?=\d{1,4}$)")


def group_rows(lines: list[Line]) -> list[list[Line]]:
    """The lines, which are sorted by baseline, as rows from left to right."""
    rows: list[list[Line]] = []
    baseline, size = float("-inf"), 0.0
    for line in lines:
        main = line.main
        if (
            main.baseline - baseline < SAME_ROW * size
            or main.baseline - baseline < SAME_ROW * main.size < 2 * SAME_ROW * size
        ):
            row = rows[-1]
            if len(line.text) > len(row[-1].text):
                baseline, size = main.baseline, main.size
            row.append(line)
        else:
            rows.append([line])
            baseline, size = main.baseline, main.size
    for row in rows:
        if len(row) > 1:
            row.sort(key=LEFT_EDGE)
    return rows


def merge_row(row: list[Line]) -> Line:
    """One line of a row's parts."""
    first = row[0]
    main = max(row, key=lambda line: len(line.text)).main
    texts, end = [first.text.strip()], first.x1
    widest_stretch = STRETCHED_GAP if row[-1].x1 - first.x0 > JUSTIFIED_ROW * main.size else CHINESE_GAP
    for before, line in pairwise(row):
        text, gap = line.text.strip(), (line.x0 - end) / (main.size or 1)
        if gap < -SAME_ROW:
            text = _beyond_overlap(before, line)
        if text:
            is_spaced = before.text[-1] == " " or line.text[0] == " " or (gap < -SAME_ROW and text == line.text.strip())
            if (
                gap > FOLIO_GAP
                and line is row[-1]
                and PAGE_NUMBER.fullmatch(text)
                and len(row) <= 3
                and texts[-1][-1] not in ".·…"
            ):
                texts.append(ENTRY_GAP)
            elif is_unspaced(texts[-1][-1]) and is_unspaced(text[0]):
                texts.append(" " * (gap > widest_stretch and len(before.text) + len(text) > 2))
            elif gap > WORD_GAP or is_spaced:
                texts.append(" ")
            texts.append(text)
        end = max(end, line.x1)
    top, bottom = min([line.y0 for line in row]), max([line.y1 for line in row])
    spans = [span for line in row for span in line.spans]
    return Line("".join(texts), first.x0, top, end, bottom, spans, main, first.direction, first.order)


def shorten_leader(text: str) -> str:
    """A row of dots before a page number becomes one ellipsis."""
    if not text[-1].isalnum():
        return text
    if ". ." in text or ".." in text or "…" in text or "··" in text or "· ·" in text or "．．" in text:
        return LEADER.sub(f" …{ENTRY_GAP}", text)
    return TYPED_GAP.sub(ENTRY_GAP, text) if text[-1].isdigit() and "      " in text else text


def attach_drop_caps(lines: list[Line], body_size: float) -> list[Line]:
    """Puts a large initial before the first of the lines that it stands beside."""
    large = DROP_CAP * body_size
    for initial in [line for line in lines if line.main.size > large and len(line.text.strip(' “"‘')) == 1][:3]:
        size, baseline = initial.main.size, initial.main.baseline
        beside = [
            line
            for line in lines
            if -body_size < line.x0 - initial.x1 < 1.5 * body_size
            and baseline - size < line.main.baseline < baseline + body_size / 2
            and DROP_CAP * line.main.size < size
        ]
        if len(beside) > 1 and initial.text.strip()[-1].isalpha():
            first = min(beside, key=BASELINE)
            moved = {id(line): replace(line, x0=initial.x0) for line in beside}
            moved[id(first)].text = initial.text.strip() + first.text
            lines = [moved.get(id(line), line) for line in lines if line is not initial]
    return lines


def _beyond_overlap(before: Line, line: Line) -> str:
    """What is new in a line that starts by printing the end of the one before it again."""
    earlier, text = before.text.strip(), line.text.strip()
    if line.x1 <= before.x1 + WORD_GAP * line.main.size * 2 and text in earlier:
        return ""
    expected = len(text) * (before.x1 - line.x0) / ((line.x1 - line.x0) or 1)
    repeats = [n for n in range(1, min(len(earlier), len(text)) + 1) if earlier.endswith(text[:n])]
    count = min(repeats, key=lambda n: abs(n - expected), default=0)
    return text[count:] if abs(count - expected) <= 1 + expected / 3 else text
