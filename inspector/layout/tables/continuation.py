"""Joins the parts of a table that runs over a page turn."""

from inspector.document.edit import MarkedText, join, tidy_marks
from inspector.document.model import Cell, Omission, Removal
from inspector.layout.tables.cell_text import NUMBER
from inspector.layout.tables.grid import Table
from inspector.layout.tables.regrid import cell_edges, regrid
from inspector.layout.tables.wrapping import UNFINISHED
from inspector.text.hyphens import join_undecided
from inspector.text.sentences import ends_sentence

# In points. Columns found from their text alone shift a little from page to page.
SAME_WIDTH = 12.0
# In points: two ruled columns begin in one place. Rows of fewer cells may be cut alike by chance.
SAME_EDGE, FEWEST_CELLS = 2.0, 3
# In bytes, which count Chinese fairly: a shorter text has not filled a line of its cell.
SHORTEST_WRAPPED = 24


def continue_table(first: Table, second: Table) -> bool:
    """If `second`, which opens a page, goes on from `first`, add its rows to `first` and say so."""
    _share_columns(first, second)
    rows, more, page = first.block.rows, _in_columns_of(first, second), second.block.page
    if not more or page is None or second.block.box is None:
        return False
    repeated = _repeated_header(rows, more)
    header, more = more[:repeated], more[repeated:]
    is_cut = bool(more) and (_is_rest_of_row(rows[-1], more[0]) or _reads_on(rows, more))
    if header:
        if not second.may_lose_header:
            return False
        words = " ".join([cell.text for row in header for cell in row])
        first.removed.append(Removal(page, Omission.REPEATED_HEADER, second.block.box, words))
    elif (second.has_header and not is_cut) or None in _matching_columns(first, second):
        return False
    if is_cut:
        for cell, rest in zip(rows[-1], more.pop(0), strict=True):
            text = join_undecided([cell.text, rest.text])
            parts = MarkedText(cell.text, cell.marks), MarkedText(rest.text, rest.marks)
            cell.text, cell.marks = text, tidy_marks(text, join(parts, " ").rewritten(text).marks)
    if more:
        first.block.turns = [*first.block.turns, (len(rows), page)]
        first.block.rows = rows + more
    first.last_page = page
    return True


def _share_columns(first: Table, second: Table) -> None:
    """Merged cells give each part columns of its own. They get the same if the rows at the turn are cut alike."""
    if second.has_header or not any(cell.column_span > 1 for cell in first.block.rows[-1] + second.block.rows[0]):
        return
    shift = first.column_edges[0] - second.column_edges[0]
    upper, lower = cell_edges(first)[-1], [x + shift for x in cell_edges(second)[0]]
    if len(upper) != len(lower) or len(upper) <= FEWEST_CELLS:
        return
    if all(abs(one - other) < SAME_EDGE for one, other in zip(upper, lower, strict=True)):
        own = first.column_edges
        more = [x + shift for x in second.column_edges if all(abs(x + shift - edge) >= SAME_EDGE for edge in own)]
        regrid(first, sorted(own + more))
        regrid(second, [x - shift for x in first.column_edges])


def _repeated_header(rows: list[list[Cell]], more: list[list[Cell]]) -> int:
    """How many rows of the header come again. A row of data that happens to recur is not one of them."""
    depth = max((cell.row_span for cell in rows[0]), default=1)
    if depth == 1 and any(cell.column_span > 1 for cell in rows[0]) and rows[:2] == more[:2]:
        depth = 2
    return depth if _words(rows[:depth]) == _words(more[:depth]) else 0


def _words(rows: list[list[Cell]]) -> list[list[str]]:
    return [[cell.text for cell in row] for row in rows]


def _is_rest_of_row(upper: list[Cell], lower: list[Cell]) -> bool:
    """Only cells that had filled a line go on, so the short ones, such as a number or a name, are empty below."""
    if [cell.column_span for cell in upper] != [cell.column_span for cell in lower]:
        return False
    pairs = [(above.text, below.text) for above, below in zip(upper, lower, strict=True) if below.text]
    if len(pairs) >= sum([bool(cell.text) for cell in upper]) or any(cell.row_span > 1 for cell in lower):
        return False
    if any(len(above.encode()) < SHORTEST_WRAPPED or NUMBER.fullmatch(below) for above, below in pairs):
        return False
    if lower[0].text:  # it may as well be the heading of the rows below
        return lower[0].text[0].islower() and not upper[0].text[0].islower()
    return len(pairs) < len(lower) - 1 or not all(ends_sentence(above) for above, _ in pairs)


def _reads_on(rows: list[list[Cell]], more: list[list[Cell]]) -> bool:
    """Whether most cells break off and go on in a way that the whole cells of their columns do not."""
    upper, lower = rows[-1], more[0]
    others = [row for row in rows[1:-1] + more[1:] if len(row) == len(upper)]
    pairs = [(index, below.text) for index, below in enumerate(lower) if below.text]
    if len(upper) != len(lower) or any(NUMBER.fullmatch(below) or not upper[index].text for index, below in pairs):
        return False
    cut = [_is_cut(upper[at].text, below, [row[at].text for row in others if row[at].text]) for at, below in pairs]
    return any(cut) and 2 * sum(cut) >= len(cut)


def _is_cut(above: str, below: str, column: list[str]) -> bool:
    if ends_sentence(above):
        return False
    if below[0].islower():
        return bool(UNFINISHED.search(above)) or (not above[0].islower() and not any(x[0].islower() for x in column))
    is_long = len(above.encode()) >= SHORTEST_WRAPPED
    return is_long and ends_sentence(below) and bool(column) and all(map(ends_sentence, column))


def _in_columns_of(first: Table, second: Table) -> list[list[Cell]]:
    """The second part's rows, with the columns that it leaves empty put back. No rows if its columns are others."""
    rows, width = second.block.rows, len(first.column_edges) - 1
    if len(second.column_edges) == len(first.column_edges):
        return list(rows)
    places = _matching_columns(first, second)
    if None in places or len(set(places)) < len(places) or any(len(row) != len(places) for row in rows):
        return []
    if abs(first.width - second.width) > SAME_WIDTH:
        return []
    return [[dict(zip(places, row, strict=True)).get(at) or Cell("") for at in range(width)] for row in rows]


def _matching_columns(first: Table, second: Table) -> list[int | None]:
    """For each column of the second, the first's that starts there. Facing pages have different margins."""
    starts, others = ([x - table.column_edges[0] for x in table.column_edges[:-1]] for table in (first, second))
    nearest = [min(range(len(starts)), key=lambda at: abs(starts[at] - x)) for x in others]
    return [at if abs(starts[at] - x) < SAME_WIDTH else None for at, x in zip(nearest, others, strict=True)]
