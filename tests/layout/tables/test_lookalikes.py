import textwrap
from types import SimpleNamespace

import pytest

from inspector.layout.tables.lookalikes import may_be_table
from tests.layout.tables.drawing import HARVEST, found, new_page, put, rule, set_rows, uprights
from tests.making import WHAT, WHO, prose, write


def two_columns(page):
    rule(page, [66, 330], 72, 540)
    write(page, prose(1, 14), top=80, size=10, width=52)
    write(page, prose(2, 14), top=80, left=320, size=10, width=52)


def narrow_columns_drawn_across(page):
    set_rows(page, zip(*(textwrap.wrap(prose(seed, 9), 24) for seed in range(3)), strict=False), edges=(72, 220, 368))


def narrow_chinese_columns(page):
    lines = textwrap.wrap("档案馆收到一箱旧信件，工作人员逐页登记，再交给读者查阅。" * 9, 9)
    set_rows(page, zip(lines[:9], lines[9:], lines[18:], strict=False), edges=(72, 200, 328), font="china-s")


def listing(page):
    write(page, prose(1), size=10)
    levels = set_rows(page, HARVEST, top=300, font="cour", padding=0)
    page.draw_rect((70, levels[0], 420, levels[-1] + 4), fill=0.95, overlay=False)


def admonition(page):
    page.draw_rect((72, 100, 540, 170))
    uprights(page, [130], 100, 170)
    put(page, 80, 120, "Warning")
    write(page, prose(1, 3), left=136, size=10)


def numbered_list(page):
    set_rows(page, [[f"{number}.", what] for number, what in enumerate(WHAT, 1)], edges=(72, 100))


def references_in_two_columns(page):
    entries = [textwrap.wrap(prose(seed, 2), 42)[:3] for seed in range(12)]
    rows = [["" if at else f"[{n}]", text] for n, entry in enumerate(entries, 110) for at, text in enumerate(entry)]
    set_rows(page, map(list.__add__, rows[:17], rows[17:]), edges=(50, 85, 305, 340), padding=0)
    rule(page, [96, 310], 50, 560)


def definitions(page):
    set_rows(page, zip(WHO, WHAT, strict=False))


def contents(page):
    set_rows(page, [[f"1.{n}", who, str(7 * n)] for n, who in enumerate(WHO, 1)], edges=(72, 110, 480))


def index(page):
    set_rows(page, [[f"{word}, {3 * n + 2}" for word in who.split()[:2] * 2] for n, who in enumerate(WHO)])


def chart(page):
    rule(page, range(100, 301, 25), 100, 400)
    uprights(page, range(100, 401, 60), 100, 300)
    for number, height in enumerate([60, 150, 62, 148, 90]):
        page.draw_rect((115 + 60 * number, 300 - height, 145 + 60 * number, 300), color=None, fill=0.5)
        put(page, 120 + 60 * number, 296 - height, str(height))


@pytest.mark.parametrize(
    "draw",
    [
        two_columns,
        narrow_columns_drawn_across,
        narrow_chinese_columns,
        listing,
        admonition,
        numbered_list,
        references_in_two_columns,
        definitions,
        contents,
        index,
        chart,
    ],
)
def test_is_not_a_table(draw):
    page = new_page()
    draw(page)
    tables, others = found(page)
    assert others
    assert not tables


@pytest.mark.parametrize(("rest", "is_table"), [("y, as in annex A", False), ("12.50", True)])
def test_a_list_stays_one_though_a_formula_breaks_an_item_up(rest, is_table):
    def cell(column, text):
        return SimpleNamespace(text=text, is_measure=text == "12.50", x0=100 * column, x1=100 * column + 60, size=10)

    rows = [["1)", "Take the bit", rest], *([marker, "Set it"] for marker in ["2)", "c)", "1)", "2)"])]
    assert may_be_table([[cell(*each) for each in enumerate(row)] for row in rows]) == is_table
