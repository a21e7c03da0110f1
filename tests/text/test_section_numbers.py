import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.text.numerals import to_roman, value_of
from inspector.text.section_numbers import FIRST_APPENDIX, Scheme, section_number


@pytest.mark.parametrize(
    ("text", "scheme", "path"),
    [
        ("5.4.1 Tides", Scheme.DECIMAL, (5, 4, 1)),
        ("5. 4. 1 渡口", Scheme.DECIMAL, (5, 4, 1)),
        ("4.2、渡口", Scheme.DECIMAL, (4, 2)),
        ("2.Tides", Scheme.DECIMAL, (2,)),
        ("B.2 Tides", Scheme.DECIMAL, (FIRST_APPENDIX + 1, 2)),
        ("Appendix B: Tides", Scheme.CHAPTER, (FIRST_APPENDIX + 1,)),
        ("Chapter Twenty-One", Scheme.CHAPTER, (21,)),
        ("Part IV", Scheme.PART, (4,)),
        ("第一百零二条 渡口", Scheme.ARTICLE, (102,)),
        ("十二、渡口", Scheme.HAN, (12,)),
        ("（三）渡口", Scheme.HAN_BRACKETED, (3,)),
        ("IX. TIDES", Scheme.ROMAN, (9,)),
        ("C. Tides", Scheme.LETTER, (3,)),
        ("Note 10 – Tides", Scheme.WORDED, (10,)),
    ],
)
def test_the_ways_of_counting(text, scheme, path):
    assert section_number(text)[:2] == (scheme, path)


@pytest.mark.parametrize("text", ["2024 Report", "3.5% growth", "A. N. Author", "Tides"])
def test_what_is_no_section_number(text):
    assert section_number(text) is None


def test_numerals_read_back():
    assert [value_of(to_roman(number)) for number in range(1, 200)] == list(range(1, 200))
    assert list(map(value_of, ["ten", "twelve", "thirteen", "twenty", "forty two", "二十"])) == [10, 12, 13, 20, 42, 20]


@given(st.lists(st.sampled_from([*"1.IVA 第十章、（）²٣", "Part ", "Appendix ", "附录"]), max_size=8).map("".join))
def test_any_text_has_a_number_within_it_or_none(text):
    number = section_number(text)
    assert number is None or (number.path and 0 < number.end <= len(text))
