import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.text.fluency import fluency, is_flawed, rarity, vocabulary
from tests.garbling import CHINESE
from tests.making import prose

RUSSIAN = "Каждый день библиотекарь проверяет новые книги"


@pytest.mark.parametrize(
    "text",
    [
        prose(),
        prose().upper(),
        "Die Gemeinde lädt alle Bürgerinnen und Bürger zur öffentlichen Sitzung ein",
        "Les lecteurs trouveront ces documents dans la grande salle des archives",
        " ".join(CHINESE),
        "圖書館的工作人員每天整理資料，並且記錄作者和出版時間。",
        "このファイルは図書館で保存されていますが、読むことはできません。",
        RUSSIAN * 2,
    ],
)
def test_language_is_fluent(text):
    assert fluency(text) > 5


@pytest.mark.parametrize(
    "text",
    [
        codecs.encode(prose(), "rot13"),
        "".join(CHINESE)[::-1],
        RUSSIAN.encode("cp1251").decode("latin-1"),
        "Plain words".encode("utf-16-le").decode("utf-16-be"),
    ],
)
def test_rubbish_is_not(text):
    assert fluency(text) < -4.5


def test_figures_say_nothing_either_way():
    assert fluency("12,300.50 (2024) 17% 3 + 4 = 7") == 0


def test_a_books_own_terms_count_as_words():
    assert fluency("xzgrep bzdiff") < 0
    assert fluency("xzgrep bzdiff", vocabulary("use xzgrep or bzdiff")) == 0


def test_a_missing_letter_is_a_flaw():
    text = prose(sentences=30) + " Several thousand curious pilgrims wandered along narrow mountain roads."
    assert not is_flawed(text)
    assert is_flawed(text.replace("r", "q"))


def test_rarity():
    assert [rarity(each) for each in "的體駅犐"] == [0, 0, 0, 2]


@given(st.text())
def test_any_text_gets_a_finite_score(text):
    assert abs(fluency(text)) <= 10 * len(text)
