import shlex

from hypothesis import example, given
from hypothesis import strategies as st
from pathvalidate import is_valid_filename

from inspector.files.names import safe_stem


@given(st.text())
@example("../../etc")
@example("-rf")
@example("CON")
@example("a\u202eb")
@example("书" * 300)
def test_a_stem_is_safe_everywhere(text):
    stem = safe_stem(text)
    assert is_valid_filename(f"R1_{stem}.pdf", "universal")
    assert is_valid_filename(stem, "universal")
    assert shlex.split(stem) == [stem]
    assert not stem.startswith(("-", "."))


def test_words_survive():
    assert safe_stem("The Worlds I See: 我看见的世界") == "The_Worlds_I_See_我看见的世界"
