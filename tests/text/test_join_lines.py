import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inspector.text.hyphens import BookWords, join_undecided
from inspector.text.join_lines import join_lines


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        (["one ", "", " two"], "one two"),
        (["档案", "馆。", "“好”", "的"], "档案馆。“好”的"),
        (["ひら", "がな"], "ひらがな"),
        (["한국어", "문장"], "한국어 문장"),
        (["he said", "“yes”", "twice"], "he said “yes” twice"),
        (["well-", "known, pre-", "and post-war -", "all"], "well-known, pre- and post-war - all"),
        (["infor\u00ad", "mation"], "information"),
        (["see https://example.", "org/a/", "b.", "Then"], "see https://example.org/a/b. Then"),
    ],
)
def test_lines_join_as_their_script_does(lines, text):
    assert join_lines(lines) == text


@settings(derandomize=True)
@given(st.lists(st.text("ab-档。“— /")))
def test_joining_changes_only_spaces(lines):
    assert "".join(join_lines(lines).split()) == "".join("".join(lines).split())


@pytest.mark.parametrize(
    ("lines", "book", "word"),
    [
        (["informa-", "tion"], "", "information"),
        (["well-", "known"], "a well-known book", "well-known"),
        (["data-", "base"], "data base database", "database"),
        (["hand-", "bound"], "by hand, bound", "hand-bound"),
        (["read-", "able"], "able to read", "readable"),
        (["non-", "Latin"], "", "non-Latin"),
        (["out-of-", "print"], "in print", "out-of-print"),
        (["most-", "expensive"], "", "most-expensive"),
        (["most-", "ly"], "", "mostly"),
        (["UTF-", "8"], "", "UTF-8"),
        (["e-", "mail"], "", "e-mail"),
    ],
)
def test_the_books_own_words_decide_a_hyphen(lines, book, word):
    text = join_undecided(lines)
    assert BookWords(f"{book} {text}").settle(text) == word
