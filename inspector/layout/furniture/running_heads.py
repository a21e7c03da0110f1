"""Finds running heads, running feet and page numbers by their repetition across the book.

A row at the edge of a page *recurs* if a nearby page has, at the same height, the same words or the next number.
A height at which most rows recur is a *slot*, and whatever stands apart in a slot goes: that takes the head of a
section one page long, and leaves a real heading, which has another height or size.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict

from inspector.document.model import Omission
from inspector.layout.furniture.edge_rows import FOLIO, EdgeRow, Side
from inspector.layout.lines.direction import Frame
from inspector.model.page import Line
from inspector.text.divisions import DIVISION
from inspector.text.markers import FIELD_LABEL, NOTE_MARK
from inspector.text.numerals import ROMAN, from_roman

# Heads alternate between left and right pages, and a chapter's opening page has none.
NEARBY = (-4, -2, -1, 1, 2, 4)
# Points that a head may wander: in print, and on a scan.
WANDER, SCAN_WANDER = 2, 14
# Against the body's size. Larger text that repeats is a slide's title, unless it is on nearly every page.
LARGEST = 1.25
NEARLY_ALL = 0.8
# Two pages may agree by chance, so it takes this many to remove large text, or a row that does not itself recur.
FEWEST_REPEATS = 3
# A slot is within the body if this many times as many pages have their text, or their only head, further out.
RIVALS = 6
# In characters. A shorter part of a row may repeat by chance.
SHORTEST_PART = 6

NUMBER = re.compile(rf"(?<![\d.])\d{{1,5}}(?!\.?\d)|^{ROMAN}\b|\b{ROMAN}$")
LABEL = re.compile(r"(?!page|seite)[a-z]{3,} \d+[.:]?")


# For a page and side, the depth down to which rows are furniture.
Depths = dict[tuple[int, Side], float]


def find_furniture(rows: list[EdgeRow], body_size: float, page_count: int) -> Depths:
    recurring = _recurring(rows, body_size, page_count)
    slots = [(row.side, round(row.depth / WANDER), round(row.size)) for row in rows]
    everything = Counter(slot for slot, row in zip(slots, rows, strict=True) if not row.is_alone)
    evidence = Counter(slots[index] for index in recurring if rows[index].is_apart and not rows[index].is_alone)
    body_depths = _body_depths(rows)
    depths: Depths = {}
    body_reached = None
    outer = 0  # the evidence for the row outside this one
    for index, (row, slot) in enumerate(zip(rows, slots, strict=True)):
        place, found = (row.page, row.side), evidence[slot]
        if place == body_reached:
            continue
        rivals = max(bisect_left(body_depths[row.side], row.depth - row.size), outer if place in depths else 0)
        is_slot = found > 0 and 2 * found >= everything[slot] and RIVALS * found >= rivals
        if row.is_lone_folio and row.size <= LARGEST * body_size:
            goes = True
        elif index in recurring:
            goes = is_slot or (row.is_noisy and row.is_apart)
        else:
            goes = is_slot and found >= FEWEST_REPEATS and row.is_apart and not row.is_noisy and not _is_note(row)
        if goes:
            depths[place], outer = row.depth + row.size / 2, found
        else:
            body_reached = place
    return depths


def _body_depths(rows: list[EdgeRow]) -> dict[Side, list[float]]:
    """How near to each edge the pages' running text comes, in order."""
    depths = defaultdict(list)
    for row in sorted([row for row in rows if not row.is_apart], key=lambda row: row.depth):
        depths[row.side].append(row.depth)
    return depths


def split_furniture(frame: Frame, lines: list[Line], depths: Depths) -> tuple[list[Line], list[tuple[str, Line]]]:
    """The body, and the furniture with the reason for each line."""
    page = frame.page
    top = depths.get((page.number, (frame.angle, True)), -page.height)
    bottom = page.height - depths.get((page.number, (frame.angle, False)), -page.height)
    body = [line for line in lines if top < line.main.baseline < bottom]
    furniture = [line for line in lines if not top < line.main.baseline < bottom]
    return body, [(_reason(line, top), line) for line in furniture]


def _reason(line: Line, top: float) -> Omission:
    if FOLIO.fullmatch(line.text):
        return Omission.PAGE_NUMBER
    return Omission.RUNNING_HEAD if line.main.baseline <= top else Omission.RUNNING_FOOT


def _recurring(rows: list[EdgeRow], body_size: float, page_count: int) -> set[int]:
    """The indexes of the rows that recur."""
    seen: defaultdict[object, dict[int, EdgeRow]] = defaultdict(dict)
    keys = {index: _keys(row) if row.is_apart else [_wording(row)] for index, row in enumerate(rows)}
    for index, row_keys in keys.items():
        for key in row_keys if rows[index].is_apart else ():
            seen[key].setdefault(rows[index].page, rows[index])
    recurring = set()
    for index, row_keys in keys.items():
        row = rows[index]
        if row.size > LARGEST * body_size:
            row_keys = [key for key in row_keys[:1] if len(seen[key]) >= max(NEARLY_ALL * page_count, FEWEST_REPEATS)]
        if any(len(seen.get(key, ())) > row.is_apart and _has_twin(row, seen[key]) for key in row_keys):
            recurring.add(index)
    return recurring


def _keys(row: EdgeRow) -> list[object]:
    """What stays the same from page to page: the words, or the difference between a number and the page's."""
    text = row.text.lower()
    keys: list[object] = [_wording(row)]
    if SHORTEST_PART < len(row.first_part) < len(text) and not FIELD_LABEL.match(row.text):
        keys.append((row.side, row.first_part))
    numbers = list(NUMBER.finditer(text))
    is_label = not row.is_noisy and row.first_part == row.text and LABEL.fullmatch(text)
    if is_label or DIVISION.match(text) or _is_note(row):  # questions, chapters and notes may come one to a page too
        del numbers[:1]
    for number in numbers[:2] + numbers[2:][-2:]:
        is_outermost = number.start() == 0 or number.end() == len(text)
        keys.append((row.side, "" if is_outermost else text[: number.start()], _value(number[0]) - row.page))
    return keys


def _wording(row: EdgeRow) -> object:
    return row.side, "".join(row.text.lower().split())


def _has_twin(row: EdgeRow, by_page: dict[int, EdgeRow]) -> bool:
    wander, size_change = (SCAN_WANDER, row.size / 2) if row.is_noisy else (WANDER, row.size / 5)
    return any(
        (twin := by_page.get(row.page + step))
        and abs(twin.depth - row.depth) <= wander
        and abs(twin.size - row.size) <= size_change
        for step in NEARBY
    )


def _is_note(row: EdgeRow) -> bool:
    """A page's last footnote also stands at one height, with a number that rises."""
    return not row.side[1] and bool(NOTE_MARK.match(row.text)) and row.text[-1] in ".。"


def _value(number: str) -> int:
    return int(number) if number.isdigit() else from_roman(number) or 0
