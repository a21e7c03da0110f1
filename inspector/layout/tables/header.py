"""The header of a table without vertical rules: stacked words, and headings over several columns."""

import re

from inspector.layout.tables.cell_text import INTERLOCKED, CellText, Row, standing_apart
from inspector.layout.tables.column_headings import has_figures
from inspector.layout.tables.columns import Columns
from inspector.layout.tables.grid import Slot
from inspector.layout.tables.paint_order import Stack, painted_rows
from inspector.layout.tables.rulings import Ruling
from inspector.model.page import BOLD

# Even a tall header has no more lines than this.
MOST_LINES = 10
# The heading of the first column takes no more lines than this.
WRAPPED_LINES = 3
# In ems: how far off centre a heading over several columns may be.
OFF_CENTRE = 1.2
# In ems: a heading this near its column's side or middle is set in that column.
IN_LINE = 0.35
# The fewest columns that have one in their middle.
GROUP = 3
AMOUNT = re.compile(r"[$€£¥]|\d,\d{3}")
CARRIES_ON = re.compile(r"[a-z(]")


def count_header_lines(rows: list[Row], ruled_off: frozenset[int], underlined: set[int]) -> int:
    """The header ends at the last rule before the figures or, with no rule, where figures or plain type begin.

    Lines in `ruled_off` have a rule across the table above them, and those in `underlined` any rule.
    """
    head = rows[: MOST_LINES + 1]
    figures = next((index for index, row in enumerate(head) if row[0].first == 0 and has_figures(row)), None)
    labelled = next((index for index, row in enumerate(head) if row[0].first == 0), 0)
    if labelled in underlined and _opens_accounts(rows[labelled], rows[labelled + 1 :]):
        return labelled
    rules = sorted(index for index in ruled_off if index < len(head))
    if rules and figures is None and _are_entries(rows[: rules[0]]):
        return 1
    if rules and (figures is None or figures >= rules[0] or rules[0] <= len(rows) / 2):
        under_label = [index for index in rules if labelled < index <= (figures or 0)]
        return under_label[0] if under_label and len(rows[labelled]) > 1 else rules[0]
    bold = next((index for index, row in enumerate(head) if not row[-1].line.main.style & BOLD), 0)
    count = figures if figures is not None and figures <= labelled + WRAPPED_LINES else bold or labelled or 1
    if 0 < bold < count and bold > labelled:
        count = bold
    while count and rows[count - 1][-1].last == 0:  # a heading over the first rows
        count -= 1
    return count


def _opens_accounts(row: Row, rest: list[Row]) -> bool:
    """Whether the first line with a label is a title or has sums of money, and so is not the header's last."""
    if len(standing_apart(row)) == 1:
        return bool(rest) and rest[0][0].first == 0 and rest[0][0].y - row[0].y > INTERLOCKED * row[0].size
    return has_figures(row) and any(AMOUNT.search(run.text) for run in row[1:])


def _are_entries(rows: list[Row]) -> bool:
    """Whether the lines over the first rule are rows of a table that has no header."""
    return sum(row[0].first == 0 < row[-1].first and not row[0].line.main.style & BOLD for row in rows) >= WRAPPED_LINES


def header_slots(rows: list[Row], columns: Columns, rules: list[Ruling]) -> list[Slot]:
    slots: list[Slot] = []
    lowest: dict[int, Slot] = {}  # by column
    stacks = [cell for cells in painted_rows(rows) for cell in cells] if len(rows) > 1 else []
    for index, row in enumerate(rows[:-1]):
        lower = [other for other in rows[index + 1 :] if other[0].y - row[0].y > INTERLOCKED * row[0].size]
        if lower:
            below = max(lower[:2], key=len) if len(lower[0]) < GROUP else lower[0]
            beside = _beside(row, stacks)
            _widen(row, beside, below, columns, [rule for rule in rules if row[0].y < rule.at < below[0].y])
            if not any(run.first > row[0].first for run in beside):
                _widen_over_groups(row, below, columns)
    for row in rows:
        for run in row:
            above = [lowest[column] for column in range(run.first, run.last + 1) if column in lowest]
            if above and _stacks(above[0], run, rules) and all(slot is above[0] for slot in above):
                slot = above[0]
                slot.runs.append(run)
                slot.first, slot.last = min(slot.first, run.first), max(slot.last, run.last)
            else:
                level = max((slot.top + 1 for slot in above), default=0)
                slots.append(slot := Slot(level, level, run.first, run.last, [run]))
            lowest.update(dict.fromkeys(range(slot.first, slot.last + 1), slot))
    depth = max((slot.top for slot in slots), default=0)
    for slot in slots:
        if all(lowest[column] is slot for column in range(slot.first, slot.last + 1)):
            slot.bottom = depth
    return slots


def _beside(row: Row, stacks: list[Stack]) -> Row:
    """The headings on other lines that are level with this line's: centred on them, or wrapped around their level."""
    own = [stack for stack in stacks if any(run is each for run in stack for each in row)]
    top, bottom = row[0].y, max([stack[-1].y for stack in own if len(own) > 1], default=row[0].y)
    reach = INTERLOCKED * row[0].size
    return [
        stack[0]
        for stack in stacks
        if stack[0].y - reach < max(top, bottom - reach) and top < stack[-1].y + reach
        and not any(stack is each for each in own)
    ]  # fmt: skip


def _stacks(slot: Slot, run: CellText, rules: list[Ruling]) -> bool:
    """Whether the run is the next line of the heading above it."""
    upper, centre = slot.runs[-1], (run.x0 + run.x1) / 2
    if any(upper.y < rule.at < run.y and rule.start < centre < rule.end for rule in rules):
        return False
    return run.first <= slot.first and slot.last <= run.last


def _widen(row: Row, beside: Row, below: Row, columns: Columns, underlines: list[Ruling]) -> None:
    """A heading covers the columns that its own rule underlines, or those that it is centred on."""
    centres = [(left + right) / 2 for left, right in zip(columns.lefts, columns.rights, strict=True)]
    for run in row:
        others = [other for other in (*row, *beside) if other is not run]
        low = max([other.last + 1 for other in others if other.x1 <= run.x0], default=min(run.first, 1))
        high = min([other.first - 1 for other in others if other.x0 >= run.x1], default=len(columns) - 1)
        rule = next((rule for rule in underlines if rule.start < (run.x0 + run.x1) / 2 < rule.end), None)
        under = [column for column, x in enumerate(centres) if rule and rule.start < x < rule.end]
        if under and low <= under[0] <= run.first and run.last <= under[-1] <= high:
            run.first, run.last = under[0], under[-1]
        elif run.last > run.first or (run.first and rule) or _is_off_its_column(run, below, columns):
            _centre(run, columns, low, high)


def _widen_over_groups(row: Row, below: Row, columns: Columns) -> None:
    """A short heading over the middle of an odd number of columns touches only one of them."""
    over = [(run, lower) for run in row for lower in below if run.first and lower.first == run.first]
    if GROUP * len(over) >= len(columns) or any(_is_one_heading(run, lower) for run, lower in over):
        return
    high = len(columns) - 1
    for run, floor in zip(row[::-1], [*(before.last for before in row[-2::-1]), 0], strict=True):
        reach = high - run.last
        if reach > 0 and run.first - reach > floor and _is_centred(run, columns, run.first - reach, high):
            run.first, run.last = run.first - reach, high
        high = run.first - 1


def _is_one_heading(run: CellText, lower: CellText) -> bool:
    return run.last > run.first or lower.line.order == run.line.order + 1 or bool(CARRIES_ON.match(lower.text))


def _is_centred(run: CellText, columns: Columns, first: int, last: int) -> bool:
    return abs(columns.lefts[first] + columns.rights[last] - run.x0 - run.x1) / 2 < OFF_CENTRE * run.size


def _is_off_its_column(run: CellText, below: Row, columns: Columns) -> bool:
    """Whether it lines up neither with its column nor with the heading under it."""
    extents = [(columns.lefts[run.first], columns.rights[run.first])]
    extents += [(lower.x0, lower.x1) for lower in below if lower.first == run.first]
    shifts = [(run.x0 - left, run.x1 - right) for left, right in extents]
    return min(min(abs(a), abs(b), abs(a + b) / 2) for a, b in shifts) > IN_LINE * run.size


def _centre(run: CellText, columns: Columns, low: int, high: int) -> None:
    """Take the widest columns that it is centred on about as well as on any."""
    offsets = {
        (first, last): abs(columns.lefts[first] + columns.rights[last] - run.x0 - run.x1) / 2 / run.size
        for first in range(low, run.first + 1)
        for last in range(run.last, high + 1)
    }
    most = min(min(offsets.values(), default=0) + 2 * IN_LINE, OFF_CENTRE)
    if spans := [span for span, offset in offsets.items() if offset < most]:
        run.first, run.last = max(spans, key=lambda span: span[1] - span[0])
