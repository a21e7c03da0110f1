from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from inspector.layout.tables import find_tables
from inspector.model.page import Line, Page, Shape, Span
from tests.layout.tables.drawing import HARVEST, texts

WORDS = [
    "7",
    "1,480",
    "12 345",
    "3.5 4.5",
    "$",
    "•",
    "Barley",
    "and rye",
    "项",
    "目",
    "Table 1",
    "a . . . . . 9",
    "  b   c ",
]


def line(text, x, y):
    span = Span(text, x, x + 5 * len(text), y, 10)
    return Line(text, x, y - 8, span.x1, y + 2, [span], span)


def letters(parts):
    return Counter(filter(str.isalnum, "".join(parts)))


COLUMN, ROW = st.integers(0, 5), st.integers(0, 9)
LINES = st.builds(
    lambda text, x, y, dx: line(text, 60 * x + dx, 14 * y + 10),
    st.sampled_from(WORDS),
    COLUMN,
    ROW,
    st.sampled_from([3, 3, 25]),
)
RULES = st.one_of(
    st.builds(lambda y, x: Shape(60 * x, 14 * y, 360, 14 * y + 0.5), ROW, st.sampled_from([0, 0, 2])),
    st.builds(lambda x, y: Shape(60 * x, 14 * y, 60 * x + 0.5, 140), COLUMN, st.sampled_from([0, 0, 2])),
)


@settings(max_examples=250, derandomize=True, deadline=None)
@given(st.lists(LINES, min_size=8, max_size=40), st.lists(RULES, max_size=14))
def test_text_is_neither_lost_nor_doubled_and_cells_tile_their_table(lines, shapes):
    tables, others = find_tables(Page(1, 600, 800, lines, shapes), lines, 10, " ".join)
    kept = [table.block.plain_text for table in tables] + [other.text for other in others]
    assert letters(kept) == letters(line.text for line in lines)
    for table in tables:
        places = sum(cell.row_span * cell.column_span for row in table.block.rows for cell in row)
        assert places == len(table.block.rows) * (len(table.column_edges) - 1)


def test_a_table_is_found_beside_a_drawing_of_many_shapes():
    lines = [line(text, 72 + 100 * x, 100 + 14 * y) for y, row in enumerate(HARVEST) for x, text in enumerate(row)]
    shapes = [Shape(x, y, x + 0.5, y + 9) for x in range(0, 1500, 3) for y in range(300, 2300, 20)]
    tables, _ = find_tables(Page(1, 1500, 2400, lines, shapes), lines, 10, " ".join)
    assert [texts(table) for table in tables] == [HARVEST]
