import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.document.page_numbers import format_numbering, parse_numbering, renumbered
from inspector.model.errors import UsageError


def test_each_start_counts_on_to_the_next_and_earlier_pages_stay():
    found = {page: str(page) for page in range(1, 10)}
    numbering = parse_numbering("2=IV，4 = 167, 6=A-9; 8=none, 40=1")
    assert renumbered(found, numbering, 9) == {1: "1", 2: "IV", 3: "V", 4: "167", 5: "168", 6: "A-9", 7: "A-10"}


def test_no_numbering_changes_nothing():
    assert renumbered({3: "1"}, parse_numbering(" "), 5) == {3: "1"}


@pytest.mark.parametrize("text", ["3", "0=1", "3=cover", "a=1", "3=1 4=2"])
def test_what_cannot_be_counted_is_refused(text):
    with pytest.raises(UsageError):
        parse_numbering(text)


@given(st.dictionaries(st.integers(1, 99), st.sampled_from(["", "1", "xii", "A-3", "584"])))
def test_a_numbering_reads_back_as_written(numbering):
    assert parse_numbering(format_numbering(numbering)) == numbering
