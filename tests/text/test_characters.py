import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inspector.text.characters import close_up, normalize_characters


@pytest.mark.parametrize(
    ("typeset", "plain"),
    [
        ("oﬃce ﬂoor", "office floor"),
        ("⼀位⻘年⻢⻋", "一位青年马车"),
        ("ＰＤＦ１．７，好", "PDF1.7，好"),
        ("infor\u00admation\u200b", "information"),
        ("e\u0301, it´s", "é, it´s"),
        ("﹁书﹂︒", "「书」。"),
    ],
)
def test_typeset_forms_become_plain(typeset, plain):
    assert normalize_characters(typeset) == plain


@pytest.mark.parametrize("text", ["（见表②），面积 5 m²！", "don´t", "½ × ™", "그 두 책", "𝑥 𝑦 𝑧"])
def test_meaningful_forms_stay(text):
    assert close_up(normalize_characters(text)) == text


@pytest.mark.parametrize(
    ("spaced", "closed"),
    [
        ("目\u3000录", "目录"),
        ("档 案 馆 ， 收 到 书 。", "档案馆，收到书。"),
        ("甲 方：林", "甲方：林"),
        ("甲方 乙方", "甲方 乙方"),
        ("第 1 章 总 则", "第 1 章 总则"),
    ],
)
def test_spaced_out_chinese_closes_up(spaced, closed):
    assert close_up(spaced) == closed


@settings(derandomize=True)
@given(st.text("档案 \u3000，。a1："))
def test_closing_up_removes_only_spaces(text):
    assert "".join(close_up(text).split()) == "".join(text.split())
