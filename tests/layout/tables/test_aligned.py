import pytest

from inspector.document.model import Cell
from tests.layout.tables.drawing import EDGES, HARVEST, found, new_page, only_table, put, rule, set_rows, texts
from tests.making import prose, write


def booktabs(page, levels):
    rule(page, [levels[0], levels[1], levels[-1]])


def stripes(page, levels):
    for top, bottom in zip(levels[::2], levels[1::2], strict=True):
        page.draw_rect((EDGES[0], top, EDGES[-1], bottom), color=None, fill=0.9, overlay=False)


def header_rule(page, levels):
    rule(page, levels[1:2])


def nothing(page, levels):
    pass


@pytest.mark.parametrize("draw", [booktabs, stripes, header_rule, rule, nothing])
def test_a_table_between_paragraphs_takes_none_of_their_lines(draw):
    page = new_page()
    bottom = write(page, prose(1, 3), top=80, size=10)
    levels = set_rows(page, HARVEST, top=bottom)
    draw(page, levels)
    write(page, prose(2, 3), top=levels[-1] + 18, size=10)
    (table,), others = found(page)
    assert texts(table) == HARVEST
    assert " ".join(others) == f"{prose(1, 3)} {prose(2, 3)}"


def test_a_heading_covers_the_columns_that_its_rule_underlines():
    page = new_page()
    levels = set_rows(page, [["", "Harvest", ""], *HARVEST])
    rule(page, [levels[0], levels[2], levels[-1]])
    rule(page, levels[1:2], left=EDGES[1])
    (table,), _ = found(page)
    assert table.block.rows[:2] == [[Cell("Crop", 2, 1), Cell("Harvest", 1, 2)], [Cell("Acres"), Cell("Tonnes")]]


def test_a_wrapped_label_joins_its_row_and_a_heading_does_not():
    page = new_page()
    rows = [HARVEST[0], ["Cereals"], HARVEST[1], ["Wheat sown in the\nlate autumn", "85", "960"], HARVEST[3]]
    booktabs(page, set_rows(page, rows, padding=0))
    assert [row[0] for row in only_table(page)] == [
        "Crop",
        "Cereals",
        "Barley",
        "Wheat sown in the late autumn",
        "Oats",
    ]


def test_rows_between_group_rules_stay_rows():
    page = new_page()
    rows = [HARVEST[0], *HARVEST[1:], ["Beans", "7", "20"], ["Peas", "9", "31"]]
    rule(page, [level for index, level in enumerate(set_rows(page, rows)) if index not in (2, 4, 6)])
    assert only_table(page) == rows


def test_figures_that_ran_together_are_parted_but_thousands_are_not():
    page = new_page()
    rows = [["Town", "2019", "2020"], ["Ashby", "15 455", "16 020"], ["Brill", "940,100", "950,200"]]
    levels = set_rows(page, [*rows, ["Total"]], edges=(72, 200, 248))
    put(page, 204, levels[-2] + 10, "1,955,555 1,966,220")
    assert only_table(page) == [*rows, ["Total", "1,955,555", "1,966,220"]]


def test_leaders_and_currency_signs_make_no_columns():
    page = new_page()
    rows = [["Crop", "", "Price", "Tonnes"], *([f"{crop} . . . . . . . .", "$", *rest] for crop, *rest in HARVEST[1:])]
    set_rows(page, rows, edges=(72, 200, 230, 320))
    assert only_table(page)[:2] == [["Crop", "Price", "Tonnes"], ["Barley", "$ 120", "1,480"]]


def test_a_spaced_out_chinese_heading_is_one_cell():
    page = new_page()
    rows = [["", "本期", "上期"], ["坏账损失准备", "1,452", "1,689"], ["存货跌价损失", "75", "253"]]
    booktabs(page, set_rows(page, rows, font="china-s"))
    put(page, 78, 110, "项", "china-s")
    put(page, 118, 110, "目", "china-s")
    assert only_table(page)[0] == ["项目", "本期", "上期"]


@pytest.mark.parametrize("has_rules", [True, False])
def test_a_table_in_one_column_leaves_the_other_alone(has_rules):
    page = new_page()
    write(page, prose(1, 14), top=80, size=10, width=52)
    bottom = write(page, prose(2, 5), top=80, left=320, size=10, width=52)
    levels = set_rows(page, HARVEST, edges=(320, 420, 480), top=bottom)
    if has_rules:
        rule(page, [levels[0], levels[1], levels[-1]], 320, 540)
    assert only_table(page) == HARVEST


def test_a_typewritten_report_is_read_by_its_spaces():
    page = new_page()
    lines = [f"{crop:16}{acres:>8}{tonnes:>10}" for crop, acres, tonnes in HARVEST]
    for index, line in enumerate([lines[0], "-" * 34, *lines[1:]]):
        put(page, 72, 100 + 12 * index, line, "cour")
    (table,), others = found(page)
    assert (texts(table), others) == (HARVEST, [])


def test_a_rising_last_column_after_ticks_is_no_contents_page():
    page = new_page()
    rows = [
        ["Rule", "Basic", "Code"],
        ["Lock the door", "x", "250"],
        ["Log visits", "x", "306"],
        ["Count", "x", "306"],
    ]
    header_rule(page, set_rows(page, rows))
    assert only_table(page) == rows


def test_a_heading_between_two_tables_parts_them():
    page = new_page()
    for top in 100, 220, 340:
        page.insert_text((72, top - 8), "Another farm", fontsize=14)
        header_rule(page, set_rows(page, HARVEST, top=top))
    assert [texts(table) for table in found(page)[0]] == [HARVEST] * 3


def test_figures_ruled_alone_keep_their_labels():
    page = new_page()
    rule(page, set_rows(page, HARVEST), left=EDGES[1])
    assert only_table(page) == HARVEST
