"""A page as passages: lines in one type that stand one beneath the other."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from inspector.layout.lines.normalize_lines import normalize_lines
from inspector.layout.lines.rows import BASELINE, group_rows, merge_row
from inspector.model.page import BOLD, RAISED, Line, Page
from inspector.text.join_lines import is_unspaced, separator
from inspector.text.match_keys import title_key

# In ems. A wider gap parts two columns, or two names. Chinese and single letters are spaced out further than words.
WIDEST_WORD_GAP = 0.9
WIDEST_GAP = 1.6
# In ems. A heading's lines are no further apart.
WIDEST_PITCH = 2.1
# Sizes that differ by less than this share are one. OCR measures each line a little differently.
SIZE_TOLERANCE = 0.1
# A first page has fewer. More are a map's labels, and comparing them all would take long.
MOST_LINES = 400
# Characters. A page of running text has more.
MOST_ON_A_COVER = 600
FIRST_PART = re.compile("(?:tableof)?contents|preface|foreword|目[录錄次]|前言")
WIDE_LATIN = re.compile("[０-９Ａ-Ｚａ-ｚ．／－＠\u3000\ufb00-\ufb06]+")


@dataclass(eq=False)
class Passage:
    lines: list[str]
    left: float
    top: float
    right: float
    bottom: float
    size: float
    is_bold: bool

    @property
    def text(self) -> str:
        gaps = [separator(before, after) for before, after in pairwise(self.lines)]
        return "".join([line + gap for line, gap in zip(self.lines, [*gaps, ""], strict=True)])

    def is_over(self, other: "Passage") -> bool:
        """Whether the two share a column."""
        return self.left < other.right and other.left < self.right


@dataclass
class FrontPage:
    number: int
    height: float
    rows: list[Passage]  # each of one line, from the top down
    passages: list[Passage]
    sizes: Counter[float]  # how many characters each has

    @property
    def is_sparse(self) -> bool:
        """As a cover, a title page or a slide is."""
        return self.sizes.total() <= MOST_ON_A_COVER

    @property
    def is_past_the_title(self) -> bool:
        """Whether it is a contents page or a preface."""
        return any(FIRST_PART.fullmatch(title_key(row.text)) for row in self.rows)

    @property
    def text(self) -> str:
        return "\n".join([passage.text for passage in self.passages])


def read_front_page(page: Page) -> FrontPage:
    level = [
        line for line in page.lines if line.direction[0] > 0.99 and line.text.strip() and 0 <= line.x0 < page.width
    ]
    lines = sorted(normalize_lines(level), key=BASELINE)
    lines = lines if len(lines) <= MOST_LINES else lines[: MOST_LINES // 2] + lines[-MOST_LINES // 2 :]
    rows = [_passage(part) for row in group_rows(lines) for part in _parts(row)]
    rows = [row for row in rows if row.lines[0] and row.size > 0]
    sizes: Counter[float] = Counter()
    for row in rows:
        sizes[round(row.size * 2) / 2] += len(row.lines[0])
    return FrontPage(page.number, page.height, rows, _stacked(rows), sizes)


def is_same_size(first: float, second: float) -> bool:
    return abs(first - second) <= SIZE_TOLERANCE * max(first, second)


def _parts(row: list[Line]) -> list[list[Line]]:
    parts = [row[:1]]
    for before, line in pairwise(row):
        has_words = len(before.text) > 2 and len(line.text) > 2 and not any(map(is_unspaced, before.text + line.text))
        if line.x0 - before.x1 > (WIDEST_WORD_GAP if has_words else WIDEST_GAP) * max(before.main.size, line.main.size):
            parts.append([])
        parts[-1].append(line)
    return parts


def _passage(part: list[Line]) -> Passage:
    line = merge_row(part)
    text = line.text
    for span in line.spans:  # a raised letter points to a note, and is no part of a name
        if span.style & RAISED and (before := next((a for a, b in pairwise(line.spans) if b is span), None)):
            end = before.text.strip()[-3:]
            text = re.sub(rf"(?<={re.escape(end)}) ?{re.escape(span.text.strip())}", "*", text, count=1)
    text = " ".join(WIDE_LATIN.sub(lambda wide: unicodedata.normalize("NFKC", wide[0]), text).split())
    return Passage([text], line.x0, line.y0, line.x1, line.y1, line.main.size, bool(line.main.style & BOLD))


def _stacked(rows: list[Passage]) -> list[Passage]:
    passages: list[Passage] = []
    last_tops: list[float] = []
    for row in rows:
        index = next((index for index in reversed(range(len(passages))) if passages[index].is_over(row)), None)
        if index is not None and _continues(above := passages[index], last_tops[index], row):
            above.lines.append(row.lines[0])
            above.left, above.right, above.bottom = min(above.left, row.left), max(above.right, row.right), row.bottom
            last_tops[index] = row.top
        else:
            passages.append(Passage([*row.lines], row.left, row.top, row.right, row.bottom, row.size, row.is_bold))
            last_tops.append(row.top)
    return passages


def _continues(above: Passage, last_top: float, row: Passage) -> bool:
    is_chinese = any(map(is_unspaced, above.lines[-1] + row.lines[0]))  # its Latin words are often in another weight
    is_alike = is_same_size(above.size, row.size) and (above.is_bold == row.is_bold or is_chinese)
    return is_alike and row.top - last_top <= WIDEST_PITCH * row.size
