"""Lines whose cells are parted by tabs, as a table."""

import re

from inspector.document.model import Block, Cell, Kind
from inspector.text.markers import TYPED_ITEM

# Beyond this many columns, uneven tabs are no table that someone lined up.
MOST_TAB_STOPS = 40


def tab_table(lines: list[str]) -> Block | None:
    """None where the tabs only indent the lines, or follow a list's markers."""
    rows = [[text.strip() for text in line.split("\t")] for line in lines if line.strip()]
    filled = [[text for text in row if text] for row in rows]
    is_list = all(len(row) <= 2 for row in rows) and all(TYPED_ITEM.match(f"{row[0]} item") for row in filled)
    if len(rows) < 2 or is_list or 2 * sum(len(row) > 1 for row in filled) <= len(rows):
        return None
    # An export may leave off a row's last empty cells. Other uneven rows were lined up by eye.
    is_export = all(rows[0][1:]) and not any(any(row[len(rows[0]) :]) for row in rows)
    if not is_export and len(set(map(len, rows))) > 1 and not (rows := _by_tab_stops(lines)):
        return None
    return Block(Kind.TABLE, rows=[[Cell(text) for text in row] for row in rows])


def _by_tab_stops(lines: list[str]) -> list[list[str]]:
    placed = []
    for line in filter(str.strip, lines):
        if line.count("\t") > MOST_TAB_STOPS:
            return []
        cells = re.finditer(r"[^\t]+", line)
        placed.append({len(line[: cell.start()].expandtabs()): cell[0].strip() for cell in cells})
    stops = sorted({stop for row in placed for stop in row})
    if len(stops) > max(map(len, placed)):  # they do not line up, so only their order says anything
        return [[text.strip() for text in line.split("\t")] for line in lines if line.strip()]
    return [[row.get(stop, "") for stop in stops] for row in placed]
