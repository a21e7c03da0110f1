import pymupdf
import pytest

from tests.making import book, extract_here, save

LINE = "One sixth is 0.16 of the whole."


@pytest.mark.parametrize(
    ("first", "end", "rise", "number"),
    [(16, 17, 9.5, "0.16̅"), (15, 17, 9.5, "0.1̅6̅"), (13, 17, 9.5, "0.16"), (15, 22, 9.5, "0.16"), (16, 17, 16, "0.16")],
)
def test_only_a_rule_just_over_the_last_decimals_is_kept(tmp_path, first, end, rise, number):
    page = (document := book())[0]
    page.insert_text((72, 500), LINE, fontsize=11)
    left, right = (72 + pymupdf.get_text_length(LINE[:count], fontsize=11) for count in (first, end))
    page.draw_line((left, 500 - rise), (right, 500 - rise), width=0.5)
    assert extract_here(save(document, tmp_path / "a.pdf")).blocks[-1].text == LINE.replace("0.16", number)


@pytest.mark.parametrize(("addend", "total"), [("350", "5,350"), ("75", "1.75")])
def test_the_rule_under_an_addend_is_not_over_the_total(tmp_path, addend, total):
    page = (document := book())[0]
    for text, y in (addend, 487), (total, 500):
        page.insert_text((300 - pymupdf.get_text_length(text, fontsize=11), y), text, fontsize=11)
    page.draw_line((300 - pymupdf.get_text_length(addend, fontsize=11), 490), (300, 490), width=0.5)
    assert extract_here(save(document, tmp_path / "a.pdf")).blocks[-1].text.endswith(total)
