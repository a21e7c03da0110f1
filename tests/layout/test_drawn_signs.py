"""Signs that are paths or pictures within a sentence."""

import pymupdf
import pytest

from inspector.document.markdown import to_markdown
from tests.making import book, extract_here, save

BASELINE = 400
LEFT = 72 + pymupdf.get_text_length("The balance is ", "tiro", 11)


def sentence(tmp_path, draw, after, room=12):
    page = (document := book())[0]
    page.insert_text((72, BASELINE), "The balance is", fontname="tiro")
    draw(page)
    page.insert_text((LEFT + room, BASELINE), after, fontname="tiro")
    return extract_here(save(document, tmp_path / "a.pdf")).blocks[-1].text


def tick(page, x=LEFT):
    page.draw_polyline([(x, 397), (x + 3, 400), (x + 8, 392)], closePath=False)


def blot(page):
    page.draw_circle((LEFT + 4, 396), 4, color=None, fill=0)


def picture(page):
    pixels = pymupdf.Pixmap(pymupdf.csGRAY, 2, 2, b"\0\xff\xff\0", False)
    page.insert_image((LEFT, 391, LEFT + 10, 401), pixmap=pixels)


@pytest.mark.parametrize("draw", [tick, blot, picture])
def test_a_drawn_sign_leaves_a_mark(tmp_path, draw):
    assert sentence(tmp_path, draw, "450 today.") == "The balance is [symbol] 450 today."
    assert [warning.code for warning in extract_here(tmp_path / "a.pdf").warnings] == ["signs-drawn"]
    assert "is [symbol] 450" in to_markdown(extract_here(tmp_path / "a.pdf").blocks)


@pytest.mark.parametrize(("y", "wanted"), [(397, "−450"), (401, "450")])
def test_a_short_rule_before_a_number_is_a_minus_at_its_height(tmp_path, y, wanted):
    def rule(page):
        page.draw_rect((LEFT, y - 0.3, LEFT + 5.5, y + 0.3), color=None, fill=0)

    assert sentence(tmp_path, rule, "450 today.", room=6) == f"The balance is {wanted} today."


@pytest.mark.parametrize("x", [90, 400])
def test_a_mark_over_the_words_or_in_the_margin_is_no_sign(tmp_path, x):
    assert sentence(tmp_path, lambda page: tick(page, x), "450 today.", room=0) == "The balance is 450 today."


def test_two_numbers_and_a_bar_are_a_fraction_in_any_font(tmp_path):
    def fraction(page):
        page.insert_text((LEFT + 0.5, 395), "3", fontname="tiro", fontsize=7)
        page.draw_rect((LEFT, 396.6, LEFT + 4.5, 397), color=None, fill=0)
        page.insert_text((LEFT + 0.5, 404), "4", fontname="tiro", fontsize=7)

    assert sentence(tmp_path, fraction, "of the fee.", room=8) == "The balance is 3/4 of the fee."


def test_a_rating_keeps_all_its_stars(tmp_path):
    page = (document := book())[0]
    for row, name in enumerate(["Harbour Inn", "Grand Hotel"], 1):
        page.insert_text((72, BASELINE + 16 * row), "H" * row, fontname="zadb")
        page.insert_text((76 + 9 * row, BASELINE + 16 * row), name, fontname="tiro")
    blocks = extract_here(save(document, tmp_path / "a.pdf")).blocks[-2:]
    assert [block.text.count("★") for block in blocks] == [1, 2]


def test_a_document_that_prints_the_word_gets_no_warning(tmp_path):
    assert sentence(tmp_path, lambda page: None, "[symbol] today.", 0) == "The balance is [symbol] today."
    assert not extract_here(tmp_path / "a.pdf").warnings


@pytest.mark.parametrize(("draw", "mark"), [(tick, " [symbol]"), (blot, ""), (picture, "")])
def test_a_tick_after_the_last_word_leaves_a_mark_and_an_icon_none(tmp_path, draw, mark):
    assert sentence(tmp_path, draw, " ") == "The balance is" + mark
