from hypothesis import given
from hypothesis import strategies as st
from textual.content import Content

from inspector.tui.widgets.wrapped import wrapped


def test_mixed_text_fills_its_lines_and_no_line_opens_with_a_stop():
    lines = wrapped(Content("Debian 中最强大的设计。来自（Unix）系统"), 22).plain.splitlines()
    assert lines == ["Debian 中最强大的设", "计。来自（Unix）系统"]


@given(st.text("ab 档案。（\n"), st.integers(0, 12))
def test_nothing_is_lost(text, width):
    assert "".join(wrapped(Content(text), width).plain.split()) == "".join(text.split())
