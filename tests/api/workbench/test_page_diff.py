from hypothesis import given
from hypothesis import strategies as st

from inspector.api.workbench.page_diff import differences

TEXTS = st.text("ab 档案,\n\r", max_size=40)


def marked(stretches):
    return [text for text, differs in stretches if differs]


def test_english_differs_by_the_word_and_chinese_by_the_character():
    old, new = differences("the modem world 安静的挡案馆", "the modern world 安静的档案馆")
    assert (marked(old), marked(new)) == (["modem ", "挡"], ["modern ", "档"])


@given(TEXTS, TEXTS)
def test_each_side_is_whole_and_what_is_unmarked_is_shared(old, new):
    sides = differences(old, new)
    assert ["".join(text for text, _ in side) for side in sides] == [old, new]
    left, right = ([text for text, differs in side if not differs] for side in sides)
    assert left == right
