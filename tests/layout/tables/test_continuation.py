import pymupdf
import pytest
from msgspec.structs import replace

import inspector
from inspector.layout.tables import continue_table
from tests.layout.tables.drawing import EDGES, HARVEST, found, new_page, put, ruled, texts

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


NOTES = [["Crop", "Remarks", "Tonnes"], ["Oats", "Sown late because the field was", "310"]]
WIDE = (72, 150, 350, 420)


def test_a_dropped_header_is_on_record_and_can_be_kept():
    table, more = on_page(1, HARVEST), on_page(2, [HARVEST[0], *MORE])
    assert not continue_table(table, replace(more, may_lose_header=False))
    assert continue_table(table, more)
    assert [(removal.page, removal.text) for removal in table.removed] == [(2, "Crop Acres Tonnes")]


@pytest.mark.parametrize("header", [[], NOTES[:1]])
def test_a_row_that_the_turn_cuts_is_made_whole(header):
    table, rye = on_page(1, NOTES, WIDE), [["Rye", "Good", "75"], ["Peas", "Poor", "9"]]
    assert continue_table(table, on_page(2, [*header, ["", "under water.", ""], *rye], WIDE))
    assert texts(table)[1:] == [["Oats", "Sown late because the field was under water.", "310"], *rye]
    assert table.block.turns == [(2, 2)]


def test_a_row_is_made_whole_though_all_its_cells_go_on():
    rows = [["Item", "Finding", "Action"], ["Engine", "Sound.", "None."], ["Signal box", "It was stiff and", "Oil the"]]
    table = on_page(1, rows)
    assert continue_table(table, on_page(2, [["seven", "rusty.", "levers."], ["Bridge", "Worn.", "Paint."]]))
    assert texts(table)[2:] == [
        ["Signal box seven", "It was stiff and rusty.", "Oil the levers."],
        ["Bridge", "Worn.", "Paint."],
    ]


def test_a_column_that_the_next_page_leaves_empty_keeps_its_place():
    table = on_page(1, HARVEST)
    assert continue_table(table, on_page(2, [["Beans", "", "20"], ["Peas", "", "31"]]))
    assert texts(table)[-2:] == [["Beans", "", "20"], ["Peas", "", "31"]]


def test_a_row_with_figures_of_its_own_is_no_remnant():
    table = on_page(1, NOTES, WIDE)
    assert continue_table(table, on_page(2, [NOTES[0], ["", "second field", "20"], ["Rye", "Good", "75"]], WIDE))
    assert len(texts(table)) == 4


def test_a_caption_begins_another_table_unless_it_says_continued(tmp_path):
    document, rest = pymupdf.open(), [HARVEST[0], *MORE]
    for caption, rows in ("Table 3. Harvest", HARVEST), ("Table 3 (continued)", rest), ("Table 4. Next year", rest):
        put(page := document.new_page(), 72, 190, caption)
        ruled(page, rows, top=200)
    document.save(tmp_path / "harvest.pdf")
    assert [len(block.rows) for block in inspector.extract(tmp_path / "harvest.pdf").blocks if block.rows] == [7, 3]


def test_parts_whose_merged_cells_give_them_other_columns_are_joined():
    def part(number, rows, odd_edge, is_odd_first):
        page, edges = new_page(), (72, 170, 270, 350, 420)
        odd = [["Held by", "The parish"]], (72, odd_edge, 420)
        top = 100
        for cells, xs in (odd, (rows, edges))[:: 1 if is_odd_first else -1]:
            top = ruled(page, cells, xs, top=top)[-1]
        return found(page, number)[0][0]

    rows = [["Oats", "north", "40", "310"], ["Rye", "south", "12", "75"]]
    table = part(1, rows, 130, True)
    assert continue_table(table, part(2, rows, 220, False))
    spans = [[cell.column_span for cell in row] for row in table.block.rows]
    assert spans == [[1, 5], *[[2, 2, 1, 1]] * 4, [3, 3]]


@pytest.mark.parametrize("opens_page", [True, False])
def test_a_last_row_alone_is_a_table_at_the_top_of_its_page(opens_page):
    page = new_page()
    ruled(page, MORE[:1])
    put(page, 72, 300 if opens_page else 40, "The harvest was weighed in October.")
    assert list(map(texts, found(page, 2)[0])) == [MORE[:1]] * opens_page
