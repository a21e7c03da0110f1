from inspector.layout.tables import continue_table
from tests.layout.tables.drawing import EDGES, HARVEST, found, new_page, ruled, texts

MORE = [["Beans", "7", "20"], ["Peas", "9", "31"]]


def on_page(number, rows, edges=EDGES):
    page = new_page()
    ruled(page, rows, edges)
    return found(page, number)[0][0]


def test_a_repeated_header_comes_once():
    table = on_page(1, HARVEST)
    assert continue_table(table, on_page(2, [HARVEST[0], *MORE]))
    assert continue_table(table, on_page(3, [HARVEST[0], *MORE]))
    assert texts(table) == HARVEST + MORE + MORE
    assert table.block.turns == [(5, 2), (7, 3)]


def test_rows_go_on_without_a_header_on_a_facing_page():
    table = on_page(1, HARVEST)
    assert continue_table(table, on_page(2, MORE, [x + 30 for x in EDGES]))
    assert texts(table) == HARVEST + MORE


def test_another_header_or_other_columns_begin_another_table():
    table = on_page(1, HARVEST)
    assert not continue_table(table, on_page(2, [["Pulse", "Rows", "Sacks"], *MORE]))
    assert not continue_table(table, on_page(2, MORE, (72, 130, 320, 420)))
    assert texts(table) == HARVEST
