"""Tables as TeX sets them: few rules, groups of rows, and cells painted one after another."""

import pymupdf
import pytest

from inspector.layout.tables import CellMap, find_tables, stand_up_headings
from inspector.model.page import Page, Shape
from inspector.model.tags import Role, Tag
from inspector.pdf.pages import read_page
from inspector.text.join_lines import join_lines
from tests.layout.setting import line
from tests.layout.tables.drawing import EDGES, SIZE, found, new_page, only_table, put, rule, set_rows, texts, uprights

FOUR = (72, 150, 260, 340, 420)


def test_rows_between_two_rules_stay_apart_without_figures():
    rows = [["Setting", "Small", "Large"], ["Optimiser", "Adam", "SGD"], ["Schedule", "Cosine decay", "Step decay"]]
    rows += [["Activation", "ReLU", "GELU"], ["Rate", "1e-3", "5e-4"], ["Time", "1.5 s", "12 s"], ["Seed", "a", "b"]]
    page = new_page()
    levels = set_rows(page, rows)
    rule(page, [levels[index] for index in (0, 1, 3, 5, 6, 7)])
    assert only_table(page) == rows


@pytest.mark.parametrize("count", [2, 3, 4])
@pytest.mark.parametrize("has_upright", [False, True])
def test_a_centred_label_covers_its_group(count, has_upright):
    page = new_page()
    levels = set_rows(page, [["Data", "Method", "Dev", "Test"]], FOUR)
    for label in "News", "Web":
        put(page, 76, levels[-1] + SIZE + 8 * (count - 1), label)
        rows = [["", f"Model {index}", f"8{index}.1", f"7{index}.4"] for index in range(count)]
        levels.append(set_rows(page, rows, FOUR, top=levels[-1])[-1])
    rule(page, levels)
    uprights(page, [FOUR[2]] * has_upright, levels[0], levels[-1])
    (table,), _ = found(page)
    assert texts(table)[1:3] == [["News", "Model 0", "80.1", "70.4"], ["Model 1", "81.1", "71.4"]]
    assert [table.block.rows[row][0].row_span for row in (1, 1 + count)] == [count, count]


def test_a_cell_painted_downwards_has_wrapped_though_it_reads_like_a_row():
    rows = [["Strain", "Yield", "pH"], ["Bacillus alba\nRAM-8", "697.1", "6.0"], ["Nocardia\nNIOT-8", "158.1", "8.0"]]
    page = new_page()
    levels = set_rows(page, [*rows, ["Vibrio", "20.0", "7.0"]], padding=0)
    rule(page, [levels[0], levels[1] + 1, levels[-1] + 2])
    assert [row[0] for row in only_table(page)] == ["Strain", "Bacillus alba RAM-8", "Nocardia NIOT-8", "Vibrio"]


def test_a_centred_heading_covers_all_columns():
    page = new_page()
    levels = set_rows(page, [["Crop", "Acres", "Tonnes"], [""], ["Rye", "12", "75"], ["Oats", "40", "310"]])
    put(page, 200, levels[1] + SIZE, "Grains")
    rule(page, [levels[index] for index in (0, 1, 2, 4)], right=365)
    (table,), _ = found(page)
    assert [(cell.text, cell.column_span) for cell in table.block.rows[1]] == [("Grains", 3)]


def test_stacked_scripts_stay_in_their_cell():
    page = new_page()
    for y, name in (110, "Mass"), (130, "Radius"), (150, "Age"):
        put(page, 76, y, name)
        put(page, 200, y, "5.90")
        page.insert_text((219.5, y - 4), "+0.12", fontsize=7)
        page.insert_text((219.5, y + 3), "-0.34", fontsize=7)
        put(page, 320, y, "12")
    assert [(row[0], row[1].replace(" ", ""), row[2]) for row in only_table(page)] == [
        (name, "5.90+0.12-0.34", "12") for name in ("Mass", "Radius", "Age")
    ]


def test_cells_less_than_an_em_apart_are_parted():
    page = new_page()
    rows = [
        ["Set", "Mean gain", "Best gain"],
        ["Dev", "0.782 (0.4)", "0.001 (0.5)"],
        ["Test", "0.741 (0.6)", "0.897 (0.6)"],
    ]
    for y, row in zip((110, 126, 142), rows, strict=True):
        for x, text in zip((76, 150, 204.5), row, strict=True):
            put(page, x, y, text)
    rule(page, [100, 114, 148], right=260)
    assert only_table(page) == rows


@pytest.mark.parametrize("angle", [90, 45])
@pytest.mark.parametrize("is_ruled", [False, True])
def test_turned_headings_head_their_columns(angle, is_ruled):
    page, edges = new_page(), (72, 150, 190, 230, 270)
    rows = [["Engine", "725", "993", "589"], ["Tunnel", "168", "953", "372"], ["Signal", "112", "632", "358"]]
    put(page, 76, 195, "Line")
    for x, heading in zip(edges[1:], ["Trains run", "Trains late", "Seats sold"], strict=False):
        start = pymupdf.Point(x + 15, 196)
        page.insert_text(start, heading, fontsize=SIZE, morph=(start, pymupdf.Matrix(angle)))
    levels = set_rows(page, rows, edges, top=200)
    if is_ruled:
        rule(page, [140, *levels], right=edges[-1])
        uprights(page, edges, 140, levels[-1])
    read = stand_up_headings(read_page(page.parent, 1), SIZE)
    (table,), rest = find_tables(read, read.lines, SIZE, join_lines)
    assert (texts(table), rest) == ([["Line", "Trains run", "Trains late", "Seats sold"], *rows], [])


@pytest.mark.parametrize("is_true", [True, False])
def test_tags_make_a_table_only_where_the_page_bears_them_out(is_true):
    page = new_page()
    levels = set_rows(page, [["Term", "Meaning"], ["Folio", "A leaf,\nOr its number"]])
    cells = [[(EDGES[at], levels[row], EDGES[at + 1] - 9, levels[row + 1]) for at in (0, 1)] for row in (0, 1)]
    read = read_page(page.parent, 1)
    read.tags = [Tag(Role.TABLE, (72, 100, 320, levels[-1]), rows=cells if is_true else [row[::-1] for row in cells])]
    tables, _ = find_tables(read, read.lines, SIZE, join_lines)
    assert list(map(texts, tables)) == [[["Term", "Meaning"], ["Folio", "A leaf, Or its number"]]] * is_true


def test_the_cell_map_tells_cells_apart_and_leaves_out_the_prose():
    page = new_page()
    put(page, 72, 60, "Prose above.")
    levels = set_rows(page, [["Set", "Low", "High"], ["Dev", "1", "2"], ["Test", "3", "4"]])
    rule(page, [levels[index] for index in (0, 1, 3)])
    read = read_page(page.parent, 1)
    prose, *cells = (CellMap(read).cell_at(index, line.x0) for index, line in enumerate(read.lines))
    assert (prose, len(set(filter(None, cells)))) == (None, 9)


def test_a_label_on_a_line_of_its_own_heads_the_rows_below():
    groups = [[["", f"Model {row}", f"8{row}.{group}", f"7{row}.{group}"] for row in range(3)] for group in range(2)]
    page = new_page()
    rows = [["Data", "Method", "Dev", "Test"], ["News"], *groups[0], ["Web"], *groups[1]]
    levels = set_rows(page, rows, FOUR)
    rule(page, [levels[0], levels[1], levels[-1]])
    assert [row for row in only_table(page) if row[0] == "Web"] == [["Web", "Model 0", "80.1", "70.1"]]


def test_labels_centred_beside_wrapped_cells_make_rows():
    page, expected = new_page(), [["Sign", "Meaning"], ["A", "Boats"]]
    set_rows(page, expected, (72, 200))
    rule(page, [100, 116, 132, 316], 72, 420)
    for index, sign in enumerate("BCDEFG"):
        y = 144 + 30 * index
        if index == 1:
            put(page, 76, y + 6, sign)
            put(page, 204, y + 6, "Nets")
        else:
            put(page, 76, y + 6, sign)
            put(page, 204, y, "The count of the boats that came")
            put(page, 204, y + 12, "in before the dark")
        expected.append([sign, "Nets" if index == 1 else "The count of the boats that came in before the dark"])
    assert only_table(page) == expected


def test_a_word_drawn_in_overlapping_pieces_is_whole_in_its_cell():
    pieces = [line("Descrip", 200, 110), line("tion", 231, 110)]
    lines = [line("Sign", 80, 110), *pieces, line("A", 80, 130), line("Boats", 200, 130)]
    shapes = [Shape(72, y, 320, y + 0.5) for y in (98, 118, 138)] + [Shape(x, 98, x + 0.5, 138) for x in (72, 190, 320)]
    (table,), _ = find_tables(Page(1, 600, 800, lines, shapes=shapes), lines, SIZE, join_lines)
    assert texts(table) == [["Sign", "Description"], ["A", "Boats"]]
