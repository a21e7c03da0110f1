import random

import pytest

from inspector.document.model import Kind
from inspector.model.errors import InspectorError, LimitError
from tests.making import extract_here

SIMPLIFIED = "档案馆的管理员每天早上先检查书库，再把新到的旧书编上号码。"
TRADITIONAL = "檔案館的管理員每天早上先檢查書庫，再把新到的舊書編上號碼。"
JAPANESE = "資料館の係員は毎朝まず書庫を見てから、新しく届いた本に番号をつけます。"


@pytest.fixture
def read(tmp_path):
    def read(text, name="a.txt", encoding="utf-8", **options):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return extract_here(tmp_path / name, **options).blocks

    return read


def headings(blocks):
    return [(block.level, block.text) for block in blocks if block.kind is Kind.HEADING]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((SIMPLIFIED, encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gbk")),
        (TRADITIONAL, "big5"),
        (JAPANESE, "shift_jis"),
    ],
)
def test_encodings(read, text, encoding):
    assert [block.text for block in read(f"{text}\r\n\r\n{text}", encoding=encoding)] == [text, text]


def test_a_novel_has_chapters_but_its_contents_list_has_none(read):
    text = f"目录\n第一章 雨\n第二章 雪\n\n第一章 雨\n　　{SIMPLIFIED}\n"
    text += f"　　第二章说的是雪。\n第二章 雪\n第一节 夜\n　　{SIMPLIFIED}\n"
    assert headings(read(text)) == [(1, "第一章 雨"), (1, "第二章 雪"), (2, "第一节 夜")]


def test_english_headings_and_a_list_that_is_none(read):
    text = "CHAPTER I.\n\nChapter 2 tells more.\n\n1.1 Tools\n\nBring these:\n\n1. Rope\n\n2. Lamp\n\nThat is all.\n"
    assert headings(read(text)) == [(1, "CHAPTER I."), (2, "1.1 Tools")]
    assert headings(read("Guide\n=====\n\nSetup\n-----\nWords.\n")) == [(1, "Guide"), (2, "Setup")]


def test_bullets_and_code(read):
    item, inner, code = read("- a rope that is\n  long enough.\n  - hemp\n\n    def f(x):\n        return  x + 1\n")
    assert [(item.level, item.text), (inner.level, inner.text)] == [(1, "a rope that is long enough."), (2, "hemp")]
    assert (code.kind, code.text) == (Kind.CODE, "def f(x):\n    return  x + 1")


def test_without_cleaning_each_line_stays(read):
    assert [block.text for block in read("a  broken\nline.\n+---+", clean=False)] == ["a  broken", "line.", "+---+"]


def test_there_are_no_pages_to_choose(read):
    with pytest.raises(InspectorError, match="no pages"):
        read("Words.", pages=(range(1, 2),))


def test_markdown(read):
    text = "---\ntitle: Notes\n---\n# Use\n\nA *List<String>* that\nwraps.<!-- secret -->\n\n甲方：张三\n乙方：李四\n\n"
    blocks = read(text + "```\na  =  1\n```\n\n| a | b |\n|---|---|\n| 1 | 2 |\n", "a.md")
    expected = ["Use", "A List<String> that wraps.", "甲方：张三", "乙方：李四", "a  =  1", "a\tb\n1\t2"]
    assert [block.plain_text for block in blocks] == expected
    with pytest.raises(LimitError, match="nesting"):
        read(">" * 300 + " deep", "a.md")


def test_a_markdown_footnote_is_no_link_definition(read):
    blocks = read("正文[^1] [link][a]\n\n[^1]: 见前文。\n[^2]: 同上\n\n[a]: page.html\n", "a.md")
    assert [block.text for block in blocks] == ["正文[1] link", "[1] 见前文。", "[2] 同上"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (SIMPLIFIED, "utf-8"),
        (SIMPLIFIED, "gbk"),
        (TRADITIONAL, "big5"),
        ("L’été dernier, le musée était fermé.", "utf-8"),
    ],
)
def test_a_cut_byte_costs_one_line_and_is_reported(tmp_path, text, encoding):
    line = f"{text}\n\n".encode(encoding)
    (tmp_path / "a.txt").write_bytes(line * 3 + text[:3].encode(encoding)[:-1] + b"\n\n" + line * 3)
    document = extract_here(tmp_path / "a.txt")
    assert [block.text for block in document.blocks].count(text) == 6
    assert [warning.parameters["line"] for warning in document.warnings] == [7]


def test_bytes_in_no_known_encoding_are_refused(tmp_path):
    (tmp_path / "a.txt").write_bytes(bytes(random.Random(1).choices(range(128, 256), k=600)))
    with pytest.raises(InspectorError, match="encoding cannot be told"):
        extract_here(tmp_path / "a.txt")


@pytest.mark.parametrize(
    ("label", "encoding", "text"),
    [
        ("iso-8859-1", "cp1252", "€5"),
        ("gb2312", "gb18030", "镕𠮷"),
        ("koi8-r", "koi8-r", "Да"),
        ("gbk", "utf-8", "档案"),
    ],
)
def test_a_page_obeys_its_label(read, label, encoding, text):
    page = f'<html><!-- <meta charset=big5> --><meta content="text/html; charset={label}"><p>{text}'
    assert read(page, "a.html", encoding)[0].text == text


@pytest.mark.parametrize(
    "text",
    [
        "Name\tIn\tOut\nAnn\t\t5\nBo\t7\t\n",
        "Totals\nName\tIn\tOut\r\nAnn\t\t5\r\nBo\t7\r\n",
        "Name\t\tIn\tOut\nAnn\t\t\t5\nBo\t\t7\n",
    ],
)
def test_tabs_keep_empty_cells(read, text):
    rows = [[cell.text for cell in row] for row in read(text)[-1].rows]
    assert [[*row, ""][:3] for row in rows] == [["Name", "In", "Out"], ["Ann", "", "5"], ["Bo", "7", ""]]


@pytest.mark.parametrize("text", ["\tOne line.\n\tAnother line.", "1.\tink\n2.\tpaper"])
def test_tabs_that_indent_make_no_table(read, text):
    assert not any(block.rows for block in read(text))


def test_a_half_in_english_text_is_no_french_letter(tmp_path):
    text = "The keeper of the lighthouse came down in the spring, and told the cook to add ½ cup of flour."
    (tmp_path / "a.txt").write_bytes(text.encode("cp1252"))
    assert extract_here(tmp_path / "a.txt").blocks[0].text == text
