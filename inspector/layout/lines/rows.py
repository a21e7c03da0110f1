"""Joins the lines that share a baseline in one column."""

import re
from itertools import pairwise
from operator import attrgetter

from msgspec.structs import replace

from inspector.layout.lines.advances import SPACE_WIDTH
from inspector.layout.lines.inlays import cut_at_inlays
from inspector.layout.lines.normalize_lines import OVERPRINT, WORD_GAP
from inspector.layout.lines.scripts import LONGEST_SCRIPT, as_script
from inspector.model.page import Line, Span
from inspector.text.join_lines import is_unspaced
from inspector.text.letter_spacing import word_breaks
from inspector.text.markers import ENTRY_GAP, LEADER, PAGE_NUMBER

BASELINE = attrgetter("main.baseline")
LEFT_EDGE = attrgetter("x0")
# In ems: how far a subscript strays from its row, and the gap that is one in Chinese.
SAME_ROW = 0.55
CHINESE_GAP = 0.45
# In ems. Justifying a long row of Chinese may open gaps this wide, which are no spaces.
JUSTIFIED_ROW, STRETCHED_GAP = 30, 1.6
# In ems.
LONGEST_LEAD_IN = 12
# In ems. A number this far to the right of a title is the page of a contents entry.
FOLIO_GAP = 4
# In ems: a script stands no further than this from its text.
SCRIPT_GAP = 0.3
# Fewer letters that stand far apart are more likely labels than a word.
FEWEST_APART = 5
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


def merge_row(parts: list[Line]) -> Line:
    """One line of a row's parts, with no space at its ends."""
    row = parts[0] if len(parts) == 1 else _merged(cut_at_inlays(parts))
    if len(row.spans) > 1 and row.text.isupper():  # small capitals count as the size of their initials
        row = replace(row, main=max(row.spans, key=lambda span: span.size * span.text.isupper()))
    text = _with_short_leader(row.text.strip())
    if text is row.text:
        return row
    blank = row.text[: len(row.text) - len(row.text.lstrip())]
    indent = row.main.size * sum([1 if space == "\u3000" else SPACE_WIDTH for space in blank]) if blank else 0
    return Line(text, row.x0 + indent, row.y0, row.x1, row.y1, row.spans, row.main, row.direction, row.order)


def _merged(row: list[Line]) -> Line:
    main = max(row, key=lambda line: len(line.text)).main
    row = _as_spaced_word(_with_scripts(row))
    first = row[0]
    texts, end = [first.text.strip()], first.x1
    stretch = STRETCHED_GAP if row[-1].x1 - first.x0 > JUSTIFIED_ROW * main.size else CHINESE_GAP
    for before, line in pairwise(row):
        text, gap = line.text.strip(), (line.x0 - end) / (main.size or 1)
        is_over = gap < -SAME_ROW and not (
            _splits_number(texts[-1], text, gap) and line.x0 - before.x0 > OVERPRINT * main.size  # as in 3.3
        )
        repeated = _overprinted(main, line, "".join(texts[-2 * len(text) - 2 :]), end) if is_over else 0
        end = max(end, line.x1)
        if repeated:
            texts += filter(None, [text[repeated:]])
        elif gap > FOLIO_GAP and line is row[-1] and _is_page_of_entry(row):
            texts += ENTRY_GAP, text
        elif is_unspaced(texts[-1][-1]) and is_unspaced(text[0]):
            is_apart = gap > (CHINESE_GAP if before is first and _is_lead_in(first, line) else stretch)
            texts += " " * (is_apart and sum(map(str.isalpha, before.text + text)) > 2), text
        else:
            is_spaced = not -SAME_ROW < gap < WORD_GAP or before.text[-1] == " " or line.text[0] == " "
            texts += " " * (is_spaced and not _splits_number(texts[-1], text, gap)), text
    top, bottom = min([line.y0 for line in row]), max([line.y1 for line in row])
    # The parts of a cut line may share their spans.
    spans = list({id(span): span for line in row for span in line.spans}.values())
    return Line("".join(texts), first.x0, top, end, bottom, spans, main, first.direction, first.order)


def _is_lead_in(first: Line, rest: Line) -> bool:
    """A heading that runs into its paragraph: a few words, before a long stretch with no gap."""
    is_short = first.x1 - first.x0 < LONGEST_LEAD_IN * first.main.size < rest.x1 - rest.x0
    return is_short and len(first.text) > 1 and first.text[-1].isalpha() and rest.text[0].isalpha()


def _with_scripts(row: list[Line]) -> list[Line]:
    """The row, with the superscripts and subscripts that were drawn apart from their text."""
    marked = list(row)
    for index, line in enumerate(row):
        if len(line.spans) == 1 and len(line.text) <= LONGEST_SCRIPT:
            base = row[index - 1] if index else row[1]
            gap = line.x0 - base.x1 if index else base.x0 - line.x1
            if gap < SCRIPT_GAP * base.main.size and (script := as_script(line.main, base.main, not index)):
                marked[index] = replace(line, text=script.text, spans=[script], main=script)
    return marked


def _as_spaced_word(row: list[Line]) -> list[Line]:
    """Letters so far apart that each is a line of its own become one line, if they spell words."""
    if len(row) < FEWEST_APART or any(len(line.text.strip()) > 1 for line in row):
        return row
    letters = [line.text.strip() for line in row]
    gaps = [(after.main.x0 - before.main.x1) / (before.main.size or 1) for before, after in pairwise(row)]
    if (breaks := word_breaks("".join(letters), gaps)) is None:
        return row
    text = "".join([" " * (index in breaks) + letter for index, letter in enumerate(letters)])
    span = replace(row[0].main, text=text, x1=row[-1].x1)
    return [replace(row[0], text=text, x1=span.x1, spans=[span], main=span)]


def _splits_number(before: str, after: str, gap: float) -> bool:
    """A point that is drawn in a square of its own is overlapped by the next digit."""
    return gap < 0 and before[-1] in ".．" and before[-2:-1].isdigit() and after[0].isdigit()


def _is_page_of_entry(row: list[Line]) -> bool:
    """An entry is a title and a page number, and perhaps a number of its own. One with dots is known by those."""
    *title, page = row
    return (
        len(title) <= 2 and title[-1].text.rstrip()[-1] not in ".·…" and bool(PAGE_NUMBER.fullmatch(page.text.strip()))
    )


def _with_short_leader(text: str) -> str:
    """A row of dots before a page number becomes one ellipsis."""
    if not text[-1].isalnum():
        return text
    if ". ." in text or ".." in text or "…" in text or "⋯" in text or "··" in text or "· ·" in text or "．．" in text:
        return LEADER.sub(f" …{ENTRY_GAP}", text)
    return TYPED_GAP.sub(ENTRY_GAP, text) if text[-1].isdigit() and "      " in text else text


def _overprinted(main: Span, line: Line, earlier: str, end: float) -> int:
    """How many characters at the start of `line` print again the `earlier` text, which reaches to `end`."""
    text, reach = line.text.strip(), OVERPRINT * line.main.size
    if line.main.size != main.size or abs(line.main.baseline - main.baseline) > reach:
        return 0
    if line.x1 < end + reach and text in earlier:
        return len(text)
    expected = len(text) * (end - line.x0) / ((line.x1 - line.x0) or 1)
    repeats = [count for count in range(1, min(len(earlier), len(text)) + 1) if earlier.endswith(text[:count])]
    count = min(repeats, key=lambda count: abs(count - expected), default=0)
    return count if abs(count - expected) <= 1 + expected / 3 else 0
