"""Tells which lines of text begin a row of the table, and which carry on the row above."""

from collections import defaultdict
from itertools import groupby, pairwise
from operator import attrgetter

from inspector.layout.tables.cell_text import INTERLOCKED, CellText, Row, step_between
from inspector.layout.tables.paint_order import interleaved
from inspector.layout.tables.wrapping import UNFINISHED, carries_on, is_mid_sentence, mostly_wrap, wraps
from inspector.text.markers import ITEM

# In ems. Lines further apart than this are never one cell's.
WIDEST_LEADING = 1.9
# And further apart than this, they have a blank line between them.
BLANK_LINE = 2.1
# A step this much shorter than the usual one between rows stays within a row.
TIGHT = 0.88
PITCH_QUANTILE = 0.7
# Fewer lines than this in a ruled cell were broken on purpose.
FEWEST_LABELS = 3
# Rows fill about the same columns, at least this share, where wrapped cells end one after another.
EVEN_ROWS = 0.66


def group_records(
    rows: list[Row], rights: list[float], ruled_off: frozenset[int] = frozenset(), is_by_cell: bool = False
) -> list[list[Row]]:
    """`rows` are placed, `rights` is where each column ends, and rows in `ruled_off` have a rule above them.

    `is_by_cell` says that the table is known to be painted one cell after another.
    """
    tight = TIGHT * _row_pitch(rows)
    wrapped = _painted_as_one(rows, rights, ruled_off)
    is_by_cell = is_by_cell or bool(wrapped)
    records: list[list[Row]] = []
    cells: dict[int, CellText] = {}  # the last run of each cell in the record so far
    for index, row in enumerate(rows):
        is_new = not records or index in ruled_off
        if not is_new and index not in wrapped:
            pairs = [(cells[run.first], run) for run in row if run.first in cells] if is_by_cell else []
            is_across = len({run.first for _, run in pairs}) > 1 and (bool(wrapped) or not mostly_wrap(pairs, rights))
            is_new = is_across or not _goes_on(cells, rows, index, rights, tight)
        if is_new:
            records.append([])
            cells = {}
        records[-1].append(row)
        for run in row:
            cells[run.first] = run
    return records


def _painted_as_one(rows: list[Row], rights: list[float], ruled_off: frozenset[int]) -> set[int]:
    """The lines that were painted with the row above. None, if the table seems painted column by column."""
    flags = interleaved(rows)
    starts = [index for index, is_within in enumerate(flags) if not is_within]
    groups = [range(start, end) for start, end in pairwise([*starts, len(rows)]) if end - start > 1]
    for group in groups:
        lines = rows[group.start : group.stop]
        if len(starts) == 1 or not ruled_off.isdisjoint(group[1:]) or _has_several_figures(lines):
            return set()
        if _has_several_labels(lines, rights):
            return set()
    return {index for group in groups for index in group[1:]}


def _row_pitch(rows: list[Row]) -> float:
    """The usual step down to a new label. Wrapped labels count too, so a high quantile is taken."""
    steps = [step_between(above, row) for above, row in pairwise(rows) if row[0].first == 0 < row[-1].first]
    steps = sorted(step for step in steps if step > INTERLOCKED * rows[0][0].size)
    return steps[int(PITCH_QUANTILE * (len(steps) - 1) + 0.5)] if steps else 0.0


def _goes_on(cells: dict[int, CellText], rows: list[Row], index: int, rights: list[float], tight: float) -> bool:
    row, below = rows[index], rows[index + 1] if index + 1 < len(rows) else None
    stacked = []
    for run in row:
        if upper := cells.get(run.first):
            if run.is_measure and upper.is_measure and (run.is_number or len(row) > 1):
                return False
            stacked.append((upper, run))
    size, step = row[0].size, step_between(rows[index - 1], row)
    if step > WIDEST_LEADING * size:
        return False
    if step < INTERLOCKED * size:
        return True
    has_label, is_tight = row[0].first == 0, step < tight
    if not stacked:
        if has_label and len(row) == 1:  # between two lines of figures that have no label, it heads those below
            return is_tight or not (below and below[0].first and any(run.is_measure for run in cells.values()))
        return is_tight or (not has_label and len(cells) == 1)
    step_below = step_between(row, below) if below else step
    if below and step_below < INTERLOCKED * size:
        return below[0].first not in cells
    if step_below < TIGHT * step and not is_tight and has_label:
        return False
    if not has_label:
        return not any(run.is_number for _, run in stacked) and (
            is_tight or len(row) == 1 or all(carries_on(upper, run, rights) for upper, run in stacked)
        )
    upper, label = stacked[0]
    if _differ_in_style(upper, label) or upper.text.endswith((":", "：")):
        return False
    if len(row) > 1 and len(cells) > 1:
        return _all_wrap(stacked, rights, is_tight)
    return _label_wraps(upper, row, below, rights, is_tight)


def _differ_in_style(upper: CellText, lower: CellText) -> bool:
    return upper.line.main.style != lower.line.main.style and len(upper.line.spans) == len(lower.line.spans) == 1


def _all_wrap(stacked: list[tuple[CellText, CellText]], rights: list[float], is_tight: bool) -> bool:
    """A line with a label and other cells goes on if each of its cells does, and it is close or in mid-sentence."""
    if any(run.is_number for _, run in stacked):
        return False
    if not is_tight and not any(is_mid_sentence(upper, run) for upper, run in stacked):
        return False
    if not is_tight and 2 * sum(run.text[0].isupper() for _, run in stacked) > len(stacked):
        return False
    return all(wraps(upper, run, rights) or is_mid_sentence(upper, run) for upper, run in stacked)


def _label_wraps(upper: CellText, row: Row, below: Row | None, rights: list[float], is_tight: bool) -> bool:
    """A label with no figures beside it may as well be the heading of the rows below."""
    label = row[0]
    if UNFINISHED.search(upper.text):
        return True
    if label.text[0].islower() or label.text[0] == "(" or (label.text[0] == "（" and not ITEM.match(label.text)):
        return not upper.text[0].islower() or wraps(upper, label, rights)
    if label.x0 > upper.x0 + 1:
        is_first_of_group = len(row) > 1 and below and below[0].first == 0 and below[0].x0 > label.x0 - 1
        return not is_first_of_group and (is_tight or wraps(upper, label, rights, allowance=0))
    return is_tight and wraps(upper, label, rights)


def group_ruled_records(
    rows: list[Row], rights: list[float], has_few_rules: bool, is_by_cell: bool = False
) -> list[list[Row]]:
    """The lines between two rules are one row, unless they are plainly several."""
    if len(rows) < 2:
        return [rows]
    if is_by_cell or _are_painted_as_rows(rows, rights):
        return group_records(rows, rights, is_by_cell=True)
    if _has_several_figures(rows) or (has_few_rules and _has_several_labels(rows, rights)):
        return group_records(rows, rights)
    if not has_few_rules:
        return [rows]
    records = [rows[:1]]
    for above, row in pairwise(rows):
        if row[0].y - above[0].y > BLANK_LINE * row[0].size and _has_label_and_text(row, records[-1]):
            records.append([])
        records[-1].append(row)
    return records


def _are_painted_as_rows(rows: list[Row], rights: list[float]) -> bool:
    """Whether lines are painted right across and are about equally full, and few of their cells carry on."""
    above: dict[int, CellText] = {}
    pairs: list[tuple[CellText, CellText]] = []
    lines, widest = 1, max(len({run.first for run in row}) for row in rows)
    for row, is_within in zip(rows, interleaved(rows), strict=True):
        stacked = {run.first: run for run in reversed(row) if run.first in above}
        if len(stacked) > 1 and not is_within:
            pairs += [(above[column], run) for column, run in stacked.items()]
            lines += 1
        above |= {run.first: run for run in row}
    if len(pairs) < EVEN_ROWS * (lines - 1) * widest:
        return False
    if lines >= FEWEST_LABELS:  # a name may wrap before a capital, but not line after line
        return not mostly_wrap(pairs, rights)
    return 2 * sum(carries_on(upper, lower, rights) for upper, lower in pairs) < len(pairs)


def has_separate_entries(rows: list[Row], rights: list[float]) -> bool:
    """Whether several lines have a label, and the text beside it ends before its line does."""
    full = _full_rows(rows)
    ended = sum(not wraps(upper[-1], lower[-1], rights) for upper, lower in pairwise(full))
    return len(full) > 1 and 2 * ended >= len(full)


def _full_rows(rows: list[Row]) -> list[Row]:
    """The lines with a label and at least half of the columns that the fullest has."""
    counts = [len({run.first for run in row}) for row in rows]
    least = max(counts) / 2
    return [
        row for row, count in zip(rows, counts, strict=True) if row[0].first == 0 < row[-1].first and count >= least
    ]


def _has_several_figures(rows: list[Row]) -> bool:
    """Whether figures stand above each other in two columns, or beside labels in one."""
    lines: defaultdict[int, list[bool]] = defaultdict(list)  # by column: whether each figure has a label
    for row in rows:
        has_label = row[0].first == 0 and row[0].text[0] != "("
        for column, group in groupby(row, attrgetter("first")):
            run, *more = group
            if column and not more and run.is_number and run.text[0] != "(":
                lines[column].append(has_label)
    stacks = [labels for labels in lines.values() if len(labels) > 1]
    return len(stacks) > 1 or any(sum(labels) > max(1, len(rows) // 3) for labels in stacks)


def _has_several_labels(rows: list[Row], rights: list[float]) -> bool:
    """Whether the first column is a list of labels, and not one text that wraps."""
    full = _full_rows(rows)
    if len(full) < FEWEST_LABELS:
        return False
    labels = [[run for run in row if not run.first] for row in full]
    if 2 * sum(not wraps(upper[-1], lower[0], rights) for upper, lower in pairwise(labels)) >= len(full):
        return True
    # One word fills a narrow column, and so tells nothing.
    return not any(" " in row[0].text for row in full) and has_separate_entries(rows, rights)


def _has_label_and_text(row: Row, record: list[Row]) -> bool:
    return row[0].first == 0 < row[-1].first and any(above[0].first == 0 for above in record)
