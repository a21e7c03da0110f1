import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.text.inflections import inflections

FAMILIES = [
    "store stores stored storing",
    "stop stops stopped stopping",
    "library libraries",
    "apply applies applied applying",
    "box boxes",
    "use uses used using",
    "open opens opened opening",
    "class classes",
    "write writes wrote written writing",
    "run runs ran running",
    "index indexes indices indexed",
    "need needs needed",
]


@pytest.mark.parametrize("family", FAMILIES)
def test_each_form_finds_the_others(family):
    for word in family.split():
        assert set(family.split()) <= set(inflections(word)), word


@pytest.mark.parametrize(
    ("word", "other"),
    [("news", "new"), ("caring", "car"), ("string", "str"), ("universe", "university"), ("hoping", "hopping")],
)
def test_lookalikes_stay_apart(word, other):
    assert other not in inflections(word) and word not in inflections(other)


@given(st.text("abdegimnsy", min_size=1))
def test_a_word_is_its_own_first_form(word):
    assert inflections(word)[0] == word and all(form.isalpha() for form in inflections(word))
