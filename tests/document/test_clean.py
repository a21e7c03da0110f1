import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.document.clean import clean_blocks
from inspector.document.model import Block, Cell, Kind
from inspector.model.cleaning import CleaningRule, CleaningSettings

PIECES = [*" \n\r\t\u3000\u00a0\u00ad\u200b\0|│─+-=:。，.a中", "甲方：", "word", "+---+", "| ", " |", "x" * 45]
messy = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


def clean(*blocks, skip=()):
    return clean_blocks(list(blocks), CleaningSettings(skip))


def cleaned(text, **options):
    return [block.text for block in clean(Block(Kind.PARAGRAPH, text), **options)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\u3000\u3000one\u00a0 \ttwo\x07\u200b ", ["one two"]),
        ("One.\r\n\r\n\r\nTwo.\rThree.", ["One.", "Two.", "Three."]),
        ("本合同自双方签字\n之日起生效。", ["本合同自双方签字之日起生效。"]),
        ("甲方：北京某某科技有限公司\n乙方：上海某某贸易有限公司\n双方达成如下协议。", None),
        (f"甲方：{'某' * 30}\n乙方：{'某' * 30}", None),
        ("会议纪要\n今天上午，各部门在三楼会议室讨论了明年的计划。", None),
        (
            "The harbour froze in the first week of\nJanuary, and no ship\nleft it.",
            ["The harbour froze in the first week of January, and no ship left it."],
        ),
        ("Ada Stone\n12 High Street\nLeeds", None),
        ("We bought these things for the long winter\n1. rope\n2. oil", None),
        ("+----+----+\n| ink | 12 |\n├────┼────┤", ["ink 12"]),
        ("cat a | sort ──或者不排序", None),
        ("|x| + |y|", None),
        ("\x1b[32mgreen\x1b[0m", ["green"]),
    ],
)
def test_rules(text, expected):
    assert cleaned(text) == (expected or text.split("\n"))


def test_a_rule_can_be_switched_off():
    assert cleaned("a  b\u00a0c", skip=(CleaningRule.SPACE_RUNS,)) == ["a  b c"]


def test_code_is_left_alone():
    code = Block(Kind.CODE, "+---+\n\n\ta  =  1\u00a0")
    assert clean(code) == [code]


def test_cells_are_cleaned_and_keep_their_dashes():
    [table] = clean(Block(Kind.TABLE, rows=[[Cell(" a\nb "), Cell("---"), Cell("")]]))
    assert table.rows == [[Cell("a b"), Cell("---"), Cell("")]]


@given(messy, st.sampled_from([Kind.PARAGRAPH, Kind.HEADING, Kind.TABLE]))
def test_cleaning_twice_changes_nothing(text, kind):
    once = clean(Block(kind, rows=[[Cell(text)]]) if kind is Kind.TABLE else Block(kind, text))
    assert clean(*once) == once
    assert not any("\n" in block.plain_text for block in once)


@given(messy)
def test_no_letter_is_lost(text):
    assert list(filter(str.isalnum, "".join(cleaned(text)))) == list(filter(str.isalnum, text))


@given(messy, messy)
def test_a_page_turn_stays_before_its_word(before, after):
    before, after = (part.replace("\n", " ").replace("\r", " ") for part in (before, after))
    [block] = clean(Block(Kind.PARAGRAPH, f"A{before}TURN{after}", page=1, turns=[(len(before) + 1, 2)]))
    [(offset, page)] = block.turns
    assert (block.text[offset:][:4], page) == ("TURN", 2)
