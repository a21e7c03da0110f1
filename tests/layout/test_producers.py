"""Habits of TeX, browsers, word processors and courts that put text out of order or in the wrong block."""

import pytest
from msgspec.structs import replace

from inspector.document.model import Kind
from inspector.model.page import Picture
from inspector.text.characters import close_up
from tests.layout.setting import CHINESE, LEFT, PITCH, TOP, compose, headings_of, line, sheets, stack, texts_of, wrap


def column(name, x, y=TOP, count=8, width=36):
    return stack([f"{name}{index} and so on".ljust(width, "n") for index in range(count)], x, y)


def order_of(blocks):
    words = " ".join(block.text for block in blocks).split()
    return "".join(dict.fromkeys(word[0] for word in words if word[1:].isdigit()))


def test_an_equations_number_does_not_move_the_gutter():
    lines = [*column("a", 100), line("(1)", 265, TOP + 8 * PITCH), *column("b", 295, count=9)]
    assert order_of(compose(sheets(lines))[0]) == "ab"
    assert "a0 and so onnnnnnnnnnnnnnnnnnnnnnnnn a1" in texts_of(lines)[0]


def test_a_picture_across_three_columns_parts_the_upper_from_the_lower():
    places = [(x, y) for y in (TOP, 420) for x in (50, 220, 390)]
    lines = [row for name, (x, y) in zip("abcdef", places, strict=True) for row in column(name, x, y, width=30)]
    picture = Picture((100, 240, 480, 390), 380, 150, 72, "JPEG", "DeviceRGB", 8, 0)
    assert order_of(compose(sheets(lines, pictures=[picture]))[0]) == "abcdef"


def test_quotes_drawn_apart_in_another_font_go_in_their_gaps():
    speech = line("老人说：河水涨了。她没有回答。", font="Song")
    quotes = [line("“", LEFT + 40), line("”", LEFT + 95)]
    assert texts_of([*quotes, replace(speech, x1=speech.x1 + 10)]) == ["老人说：“河水涨了。”她没有回答。"]


def test_line_numbers_down_the_margin_go_on_record():
    numbers = stack([str(number) for number in range(1, 29)], x=60)
    blocks, removed = compose(sheets([*numbers, *column("a", LEFT, count=28, width=80)]))
    assert len(blocks) == 1
    assert [(removal.reason, removal.text) for removal in removed] == [("line number", n.text) for n in numbers]


def test_numbers_drawn_each_with_its_text_stay():
    rows = zip(stack([str(number) for number in range(1, 29)], x=60), column("a", LEFT, count=28), strict=True)
    assert compose(sheets([part for row in rows for part in row]))[1] == []


@pytest.mark.parametrize("titles", [("一、渡口概况", "二、邮路"), ("第一条 渡口概况", "第二条 邮路")])
def test_a_chinese_number_alone_marks_a_heading(titles):
    lines = stack([titles[0], *wrap(CHINESE[0]), titles[1], *wrap(CHINESE[1])])
    assert [text for _, text in headings_of(lines)] == list(titles)


def test_chinese_numbers_one_after_another_are_a_list():
    assert headings_of(stack([*wrap(CHINESE[0]), "一、报纸", "二、家信", "三、种子", *wrap(CHINESE[1])])) == []


def test_a_full_line_of_dialogue_does_not_run_into_the_reply():
    speech, reply = f"“{CHINESE[2][:35]}。”", "“我知道了。”"
    lines = [*stack(wrap(CHINESE[0] + CHINESE[1])), *stack([speech, reply], LEFT + 20, TOP + 3 * PITCH)]
    assert texts_of(lines)[1:] == [speech, reply]


def test_a_signature_set_flush_right_does_not_run_into_its_date():
    lines = [*stack(wrap(CHINESE[0] + CHINESE[1])), line("渡口管理处", 450, 172), line("二〇二四年五月一日", 410, 185)]
    assert texts_of(lines)[1:] == ["渡口管理处", "二〇二四年五月一日"]


def test_a_vertical_book_loses_its_upright_running_head():
    pages = [
        [line("渡口的故事 The Ferry", y=40), *(row for x in (400, 380) for row in stack(text[:30], x, pitch=10))]
        for text in CHINESE
    ]
    blocks, removed = compose(sheets(*pages))
    assert [removal.reason for removal in removed] == ["running head"] * 3
    assert {block.kind for block in blocks} == {Kind.PARAGRAPH}


def test_spaced_out_chinese_closes_up_round_several_marks():
    assert close_up("老 人 说 ： “ 河 水 涨 了 。 ”") == "老人说：“河水涨了。”"


def test_an_exponent_drawn_after_its_line_stays_with_its_base():
    text = line("There are 2 networks in this class.")
    assert texts_of([text, line("7", LEFT + 55, TOP - 4)]) == ["There are 2⁷ networks in this class."]
