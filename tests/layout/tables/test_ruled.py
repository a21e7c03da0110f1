from itertools import pairwise

import pytest

from inspector.document.model import Cell
from tests.layout.tables.drawing import (
    EDGES,
    HARVEST,
    found,
    new_page,
    only_table,
    put,
    rule,
    ruled,
    set_rows,
    texts,
    uprights,
)


def as_lines(page, levels):
    rule(page, levels)
    uprights(page, EDGES, levels[0], levels[-1])


def as_thin_bars(page, levels):
    for y in levels:
        page.draw_rect((EDGES[0], y, EDGES[-1], y + 0.5), color=None, fill=0)
    for x in EDGES:
        page.draw_rect((x, levels[0], x + 0.5, levels[-1]), color=None, fill=0)


def as_cell_boxes(page, levels):
    for top, bottom in pairwise(levels):
        for left, right in pairwise(EDGES):
            page.draw_rect((left, top, right, bottom), width=0.5)


def as_inner_rules(page, levels):
    rule(page, levels[1:-1])
    uprights(page, EDGES[1:-1], levels[0], levels[-1])


def as_columns_and_header(page, levels):
    rule(page, [levels[0], levels[1], levels[-1]])
    uprights(page, EDGES, levels[0], levels[-1])


def as_one_upright(page, levels):
    rule(page, levels)
    uprights(page, EDGES[1:2], levels[0], levels[-1])


def as_boxed_header(page, levels):
    rule(page, levels)
    uprights(page, EDGES, levels[0], levels[2])


def as_open_first_column(page, levels):
    rule(page, [levels[0], levels[1], levels[3], levels[-1]])
    rule(page, levels, left=EDGES[1])
    uprights(page, EDGES, levels[0], levels[-1])


def at_ten_times_the_size(page, levels):
    height = page.rect.height
    segments = [(a, y, b, y) for y in levels for a, b in pairwise(EDGES)]
    segments += [(x, a, x, b) for x in EDGES for a, b in pairwise(levels)]
    paths = [f"{10 * a} {10 * (height - b)} m {10 * c} {10 * (height - d)} l S" for a, b, c, d in segments]
    xref = page.get_contents()[-1]
    drawing = f" q 0.1 0 0 0.1 0 0 cm 10 w {' '.join(paths)} Q"
    page.parent.update_stream(xref, page.parent.xref_stream(xref) + drawing.encode())


@pytest.mark.parametrize(
    "draw",
    [
        as_lines,
        as_thin_bars,
        as_cell_boxes,
        as_inner_rules,
        as_columns_and_header,
        as_one_upright,
        as_boxed_header,
        as_open_first_column,
        at_ten_times_the_size,
    ],
)
def test_rules_give_the_same_table_however_they_are_drawn(draw):
    page = new_page()
    draw(page, set_rows(page, HARVEST))
    assert only_table(page) == HARVEST


def test_wrapped_lines_make_one_cell():
    page = new_page()
    ruled(page, [HARVEST[0], ["Barley sown\nin the spring", "120", "Not yet\nweighed"], HARVEST[2]])
    assert only_table(page)[1] == ["Barley sown in the spring", "120", "Not yet weighed"]


def test_wrapped_chinese_gains_no_space():
    page = new_page()
    ruled(page, [["项目", "说明", "金额"], ["现金", "可随时用于\n支付的存款", "504"]], font="china-s")
    assert only_table(page) == [["项目", "说明", "金额"], ["现金", "可随时用于支付的存款", "504"]]


def test_missing_rules_merge_cells():
    page = new_page()
    levels = set_rows(page, [["Crop", "Harvest", ""], ["", "Acres", "Tonnes"], *HARVEST[1:]])
    rule(page, [levels[0], *levels[2:]])
    rule(page, [levels[1]], left=EDGES[1])
    uprights(page, [EDGES[0], EDGES[1], EDGES[3]], levels[0], levels[-1])
    uprights(page, [EDGES[2]], levels[1], levels[-1])
    (table,), _ = found(page)
    assert table.block.rows[:2] == [[Cell("Crop", 2, 1), Cell("Harvest", 1, 2)], [Cell("Acres"), Cell("Tonnes")]]


def test_a_line_that_runs_across_a_rule_is_cut_there():
    page = new_page()
    levels = ruled(page, [HARVEST[0], ["", "", "960"], HARVEST[1], HARVEST[3]])
    put(page, 157, levels[1] + 10, "Winter wheat unknown")
    assert only_table(page)[1] == ["Winter wheat", "unknown", "960"]


def test_title_and_note_inside_the_frame_stay_outside_the_table():
    page = new_page()
    levels = set_rows(page, [["Table 2: Harvest"], *HARVEST, ["Source: the farm diary"]])
    rule(page, levels)
    uprights(page, EDGES[::3], levels[0], levels[-1])
    uprights(page, EDGES[1:3], levels[1], levels[-2])
    (table,), others = found(page)
    assert texts(table) == HARVEST
    assert others == ["Table 2: Harvest", "Source: the farm diary"]


def test_tables_on_one_page_stay_apart():
    page = new_page()
    ruled(page, HARVEST[:3], top=300)
    ruled(page, HARVEST)
    assert [texts(table) for table in found(page)[0]] == [HARVEST, HARVEST[:3]]


def test_a_browsers_mitred_borders_are_rules():
    page = new_page()
    rows = [["Crop", "Use"], ["Oats", "Feed"]]
    edges = EDGES[:3]
    top, *_, bottom = levels = set_rows(page, rows, edges)
    rule(page, levels, edges[0], edges[-1])
    for x in edges:
        corners = [(x, top), (x + 0.75, top + 0.75), (x + 0.75, bottom - 0.75), (x, bottom)]
        page.draw_polyline(corners, color=None, fill=(0, 0, 0), closePath=True)
    assert only_table(page) == rows
