"""Financial statements, ledgers and invoices."""

import pymupdf
import pytest

from tests.layout.tables.drawing import SIZE, found, new_page, only_table, put, rule, ruled, set_rows, texts, uprights
from tests.making import extract_here, save

STATEMENT = [
    ("Revenue:",),
    ("Ticket sales", "22,515", "69,605"),
    ("Freight", "89,954", "96,537"),
    (),
    ("Costs:",),
    ("Track repairs", "(30,593)", "(96,903)"),
    ("Interest", "(5,687)", "(1,306)"),
    (),
    ("Net result", "76,189", "67,933"),
]


@pytest.mark.parametrize("first_stripe", [None, 0, 1])
@pytest.mark.parametrize("currency", ["$", "£", ""])
def test_a_statement_is_one_table_under_its_years(first_stripe, currency):
    page, expected = new_page(), [["", "2021", "2020"]]

    def flush_right(x, y, text):
        put(page, x - pymupdf.get_text_length(text.rstrip(")"), fontsize=SIZE), y, text)

    for right, year in (380, "2021"), (480, "2020"):
        flush_right(right, 96, year)
        rule(page, [99], right - 80, right + 4)
    for index, row in enumerate(STATEMENT):
        y = 100 + 14 * index
        if index % 2 == first_stripe:
            page.draw_rect((72, y, 484, y + 14), color=None, fill=(0.9, 0.9, 0.9))
        if row:
            put(page, 74 + 8 * (len(row) > 1), y + SIZE, row[0])
            sign = currency * (index in (1, 8))
            expected.append([row[0], *([f"{sign} {sum_}".strip() for sum_ in row[1:]] or ["", ""])])
        for right, sum_ in zip((380, 480), row[1:], strict=False):
            put(page, right - 80, y + SIZE, sign)
            flush_right(right, y + SIZE, sum_)
    assert only_table(page) == expected


def test_rows_under_one_date_stay_rows():
    rows = [["Date", "Code", "Goods", "Sum"], ["3 May", "K-41", "Order opened", ""], ["", "K-41", "Engine", "$23.40"]]
    rows += [["", "K-41", "Tunnel", "$45.10"], ["4 May", "K-42", "Order opened", ""], ["", "K-42", "Lamp", "$9.00"]]
    page = new_page()
    set_rows(page, rows, (72, 170, 260, 380))
    assert only_table(page) == rows


def test_an_invoices_items_have_columns_of_their_own():
    page, items = new_page(), [["Item", "Unit", "Count", "Sum"], ["Paper", "box", "1", "800.00"]]
    parties = [["Buyer", "Stone Library"], ["Seller", "Far Hill Supplies"]]
    levels = set_rows(page, parties, (72, 150))
    set_rows(page, items, (72, 220, 280, 350), top=levels[-1])
    rule(page, [*levels, 220])
    uprights(page, (72, 420), 100, 220)
    uprights(page, [150], 100, levels[-1])
    assert list(map(texts, found(page)[0])) == [parties, items]


def striped(page, rows, top):
    """Under their years, with every other row shaded."""
    put(page, 350, top - 4, "2021")
    put(page, 450, top - 4, "2020")
    for index, row in enumerate(rows):
        y = top + 14 * index
        if index % 2 == 0:
            page.draw_rect((72, y, 484, y + 14), color=None, fill=(0.9, 0.9, 0.9))
        for x, text in zip((74, 342, 442), row, strict=True):
            put(page, x, y + SIZE, text)
    return [["", "2021", "2020"], *map(list, rows)]


SALES = [("Tickets", "22,515", "69,605"), ("Freight", "89,954", "96,537"), ("Post", "10,200", "11,300")]
SALES += [("Other", "14,001", "15,002")]


def test_a_note_over_the_pages_foot_rule_is_no_part_of_the_last_row():
    page, note = new_page(), "See the notes that follow these statements."
    expected = striped(page, SALES, 100)
    put(page, 200, 182, note)
    rule(page, [225], 72, 484)
    (table,), rest = found(page)
    assert (texts(table), rest) == (expected, [note])


def test_a_title_and_new_years_begin_another_table():
    page = new_page()
    first = striped(page, SALES, 100)
    put(page, 74, 186, "Northern line")
    second = striped(page, SALES, 206)
    tables, rest = found(page)
    assert (list(map(texts, tables)), rest) == ([first, second], ["Northern line"])


def test_a_note_under_a_table_keeps_the_asterisk_that_a_cell_refers_to(tmp_path):
    page = new_page()
    ruled(page, [["Line", "Target", "Met"], ["North", "12", "No*"], ["South", "14", "Yes"]])
    put(page, 72, 170, "* The line was closed in May.")
    assert extract_here(save(page.parent, tmp_path / "a.pdf")).blocks[-1].text == "* The line was closed in May."


def test_a_report_and_its_sidebar_make_no_table():
    page = new_page()
    for index in range(10):
        put(page, 40, 100 + 14 * index, "Sales fell in the third quarter, while the cost of the new shops rose again")
    for index in range(4):
        put(page, 400, 100 + 14 * index, "Close")
        put(page, 470, 100 + 14 * index, f"{index}.25")
        put(page, 520, 100 + 14 * index, f"{index}.75")
    (table,), rest = found(page)
    assert (len(texts(table)[0]), len(rest)) == (3, 10)
