import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.api.words import add_stop_word, count_words, remove_stop_word, word_in_context
from inspector.document.model import Block, Cell, Kind
from inspector.model.settings import WordSettings
from inspector.text.segment import Segmenter
from inspector.words.vocabulary import Vocabulary


def words(text, **settings):
    return Vocabulary(WordSettings(**settings)).words(text)


def test_mixed_text_is_cut_and_the_noise_dropped():
    text = "我们用Python和C++整理了档案（三十，2020）。The world's café, 3.5% — https://example.org/a"
    assert words(text) == ["python", "c++", "整理", "档案", "world's", "café"]


def test_traditional_text_is_cut_like_simplified_and_stays_as_written():
    assert words("我們的軟體開發環境") == ["軟體", "開發", "環境"]


def test_what_is_dropped_can_be_kept():
    kept = {"keep_single_characters": True, "keep_numbers": True, "keep_punctuation": True}
    assert words("the 书，12", built_in_stop_words=False, **kept) == ["the", "书", "，", "12"]


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n\r\n"), ("utf-16", " \r\n")])
def test_dictionaries_and_stop_words_however_they_were_saved(tmp_path, encoding, end):
    (tmp_path / "terms").write_bytes(
        end.join(["安静档案馆 3 n", "# terms", "Machine Learning", "Windows 11"]).encode(encoding)
    )
    (tmp_path / "stop").write_bytes(end.join(["研究", "Papers，读者"]).encode(encoding))
    lists = {"dictionaries": (str(tmp_path / "terms"),), "stop_words": (str(tmp_path / "stop"),)}
    text = "安靜檔案館的讀者研究machine learning papers on Windows 11"
    assert words(text, **lists) == ["安靜檔案館", "machine learning", "windows 11"]


@given(st.text("档案館乾a1 .-+'é\n\0_", max_size=30))
def test_cutting_loses_nothing_but_white_space(text):
    assert "".join(Segmenter().cut(text)) == "".join(text.split())


def test_a_word_in_context_has_the_page_that_it_stands_on():
    blocks = [
        Block(Kind.LIST_ITEM, "A map, and maps. Map", page=1, number=10, turns=[(17, 2)]),
        Block(Kind.TABLE, page=2, rows=[[Cell("a"), Cell("b")], [Cell("map")]], turns=[(1, 3)]),
        Block(Kind.NOTE, "map", page=4),
    ]
    uses = list(word_in_context(blocks, "map"))
    assert [(use.word, use.page) for use in uses] == [("map", 1), ("Map", 2), ("map", 3)]
    assert (uses[0].before, uses[0].after) == ("10. A ", ", and maps. Map")
    assert count_words(blocks) == {"map": 3, "maps": 1}


def test_a_picked_stop_word_lasts_until_it_is_taken_back(monkeypatch, tmp_path):
    monkeypatch.setenv("INSPECTOR_DATA", str(tmp_path))
    add_stop_word("档案")
    assert words("整理档案") == ["整理"]
    remove_stop_word("档案")
    assert words("整理档案") == ["整理", "档案"]
