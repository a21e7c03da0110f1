import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.model.settings import NameSettings
from inspector.text.file_titles import parse_file_name


def parsed(name):
    found = parse_file_name(name, NameSettings().id_pattern)
    return found.doc_id, found.title_en, found.title_zh, found.author


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("【R213】The Worlds I See 我看见的世界.pdf", ("R213", "The Worlds I See", "我看见的世界", "")),
        ("[R213] 我看见的世界 The Worlds I See (1).PDF", ("R213", "The Worlds I See", "我看见的世界", "")),
        ("R213_The_Worlds_I_See.pdf", ("R213", "The Worlds I See", "", "")),
        ("【Ｒ２１３】The Worlds I See我看见的世界.pdf", ("R213", "The Worlds I See", "我看见的世界", "")),
        ("[draft] Notes.pdf", ("", "[draft] Notes", "", "")),
        ("Q1_sales.pdf", ("", "Q1 sales", "", "")),
        ("ch01_intro.pdf", ("", "ch01 intro", "", "")),
        ("v2_report.pdf", ("", "v2 report", "", "")),
        ("B2 Grammar.pdf", ("", "B2 Grammar", "", "")),
        ("Java开发手册(黄山版).pdf", ("", "", "Java开发手册(黄山版)", "")),
        ("【R5】Dune 沙丘.pdf", ("R5", "Dune", "沙丘", "")),
        ("Debian 参考手册.pdf", ("", "", "Debian 参考手册", "")),
        ("Life in the Future 21世纪的生活.pdf", ("", "Life in the Future", "21世纪的生活", "")),
        ("安静的一年（A Quiet Year）.pdf", ("", "A Quiet Year", "安静的一年", "")),
        ("A Quiet Year（安静的一年）.pdf", ("", "A Quiet Year", "安静的一年", "")),
        ("Tides - Ann Lee.pdf", ("", "Tides", "", "Ann Lee")),
        ("Tides - A Short History.pdf", ("", "Tides - A Short History", "", "")),
        ("A Quiet Year - 安静的一年.pdf", ("", "A Quiet Year", "安静的一年", "")),
        ("《潮汐》（[美] 王小明 著）.pdf", ("", "", "潮汐", "王小明")),
        ("经典（世界名著）.pdf", ("", "", "经典（世界名著）", "")),
        ("数学（最新编）.pdf", ("", "", "数学（最新编）", "")),
        ("mnesia-4.21.3.pdf", ("", "mnesia-4.21.3", "", "")),
    ],
)
def test_names(name, parts):
    assert parsed(name) == parts


@given(st.text(alphabet="【】[]()（）_- .R21aQ著书名\n"))
def test_any_name_parses_and_an_id_is_safe_for_a_folder(name):
    doc_id, *_ = parsed(f"{name}.pdf")
    assert not doc_id or (doc_id.isascii() and doc_id.replace("-", "").isalnum())


def test_bytes_that_are_not_utf_8_make_no_title():
    name = parse_file_name(r"R7_\xb7\xbd\xd5\xfd.pdf", r"R\d+")
    assert (name.doc_id, name.title) == ("R7", "")
