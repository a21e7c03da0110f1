import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.model.errors import UsageError
from inspector.model.page_ranges import format_page_ranges, parse_page_ranges


@given(st.sets(st.integers(1, 60), min_size=1))
def test_pages_survive_writing_and_reading(pages):
    assert {page for run in parse_page_ranges(format_page_ranges(pages)) for page in run} == pages


def test_pages_as_people_type_them():
    assert parse_page_ranges(" １，5 – 7, ") == (range(1, 2), range(5, 8))
    assert 9999 in parse_page_ranges("5-")[0]


@pytest.mark.parametrize("text", ["", "0", "9-5", "x", "1,,2", "-3"])
def test_nonsense_is_refused(text):
    with pytest.raises(UsageError):
        parse_page_ranges(text)
