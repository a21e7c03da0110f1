import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.text.languages import language_of
from inspector.text.misreadings import MISREADING, letters_of, share_found
from tests.making import prose


@pytest.mark.parametrize("text", ["截至20I5年末", "the c1erk", "of tbg.tr fell", "sword,; and", "built a. convent"])
def test_misreadings_are_seen(text):
    assert MISREADING.search(text)


@pytest.mark.parametrize(
    "text", [prose(1, 30), "It's 1,500.25 kg (e.g. 10th of H2O)... see www.example.org.", "使用 Java。l'été, qu'il"]
)
def test_sound_text_has_none(text):
    assert MISREADING.findall(text) == []


@given(st.integers(0, 500), st.integers(8, 40))
def test_any_stretch_of_a_page_is_found_in_it(start, length):
    page = letters_of(prose(2, 20))
    assert share_found(page[start : start + length], page) == 1


def test_errors_lower_the_share():
    page = letters_of("截至20I5年末，公司对银行融资依赖性较高。" * 3)
    assert share_found(letters_of("截至 2015 年末公司"), page) == 0.9
    assert share_found("quixotic", page) < 0.2


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (prose(), "eng"),
        ("Annual Report", "eng"),
        ("档案馆收到一批旧书 PDF", "chi_sim"),
        ("檔案館收到一批舊書", "chi_tra"),
        ("図書館に古い本が届いた", "jpn"),
        ("Архив получил книги", "rus"),
        ("Die Bücher sind in der Kiste", "deu"),
        ("12 345", ""),
    ],
)
def test_language_of(text, language):
    assert language_of(text) == language
