import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.text.secrets import Secrets

VISIBLE = ["The report of John Brown and Ann Smith, who reported in 2019.", "关于本案的调查报告"]


@pytest.mark.parametrize(
    ("hidden", "text", "masked"),
    [
        ("Zorblat", "Statement of ZORBLAT", "Statement of ███"),
        ("Zörblat", "Zorblat's statement", "███'s statement"),
        ("Zorblat", "ZorblatStatement_v2.docx", "███_v2.docx"),
        ("John Smith", "Interview: John Smith", "Interview: ███"),
        ("John Smith", "John Brown", "John Brown"),
        ("Wu", "Letter to Wu", "Letter to ███"),
        ("张伟明", "关于张伟明的调查", "关于███的调查"),
        ("555-12-34", "Case 555-12-34, 2019", "Case ███, 2019"),
        ("Ann Smith", "Ann Smith", "Ann Smith"),
        ("all of them knew Zorblat", "All about them", "All about them"),
        ("porte", "As reported", "As reported"),
    ],
)
def test_only_what_is_hidden_and_nowhere_visible_is_masked(hidden, text, masked):
    assert Secrets.of([hidden], VISIBLE).masked(text) == masked


def test_an_address_is_decoded():
    secrets = Secrets.of(["张伟明", "Zorblat"], VISIBLE)
    assert secrets.are_in("https://example.org/%E5%BC%A0%E4%BC%9F%E6%98%8E") and secrets.are_in("mailto:jzorblat@a.org")
    assert not secrets.are_in("https://example.org/report")


@given(st.text(), st.text())
def test_visible_text_is_never_masked_and_hidden_text_always(hidden, visible):
    secrets = Secrets.of([hidden], [visible])
    assert secrets.masked(visible) == visible
    assert not any(key in secrets.words for key in secrets.masked(hidden).lower().split())
