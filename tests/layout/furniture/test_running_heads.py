from msgspec.structs import replace

from inspector.document.model import Kind
from inspector.model.page import BOLD
from tests.layout.setting import compose, flow, line, sheets, stack, texts_of
from tests.making import prose

PAGES = range(1, 9)
BODY = [prose(number) for number in PAGES]


def book(extras, clean=True):
    return compose(sheets(*[extras(number) + flow([prose(number)]) for number in PAGES]), clean=clean)


def heads_and_folios(number):
    head = "The Harbour Book" if number % 2 else ["Tides", "Nets", "Nets", "Ropes"][number // 2 - 1]
    return [line(head, y=60, size=9), line(f"- {number + 20} -", 290, 760)]


def test_heads_and_page_numbers_go_on_record_even_where_a_head_appears_once():
    blocks, removed = book(heads_and_folios)
    assert [block.text for block in blocks] == BODY
    assert [(r.reason, r.text) for r in removed if r.page == 2] == [
        ("running head", "Tides"),
        ("page number", "- 22 -"),
    ]


def test_without_cleaning_they_stay():
    blocks, removed = book(heads_and_folios, clean=False)
    assert [block.text for block in blocks[:3]] == ["The Harbour Book", BODY[0], "- 21 -"]
    assert removed == []


def test_a_real_heading_with_the_heads_words_stays():
    blocks, _ = book(lambda number: [line("Tides", y=60, size=9) if number > 1 else line("Tides", y=90, size=18)])
    assert [(block.kind, block.page) for block in blocks if block.text == "Tides"] == [(Kind.HEADING, 1)]


def test_what_only_looks_regular_stays():
    for extra in (
        lambda number: line(f"Chapter {number}", y=80, style=BOLD),
        lambda number: line(f"Table {number}. Boats counted", y=80),
        lambda number: line(f"Invoice {number * 137}", y=80),
        lambda number: line(f"Question {number}", y=80, style=BOLD),
        lambda number: line(f"{number} See the keeper's diary.", y=740, size=8),
    ):
        assert book(lambda number, extra=extra: [extra(number)])[1] == []


def test_a_first_line_that_repeats_is_body():
    assert texts_of(*[stack(["Dear reader,", "Thank you."])] * 4).count("Dear reader,") == 4


def test_roman_page_numbers_in_a_head_go():
    numerals = ["iii", "iv", "v", "vi", "vii", "viii", "ix", "x"]
    blocks, _ = book(
        lambda number: [line(f"{numerals[number - 1]} Part {'ABCDEFGH'[number - 1]} of the foreword", y=60)]
    )
    assert [block.text for block in blocks] == BODY


def test_watermarks_go_whether_slanted_or_pale():
    slanted = replace(line("DRAFT", 200, 400, 50), direction=(0.7, -0.7))
    for stamp in slanted, line("Lent by the town library", 200, 400, color=0xC8C8C8):
        blocks, removed = book(lambda number, stamp=stamp: [stamp])
        assert [block.text for block in blocks] == BODY
        assert {removal.reason for removal in removed} == {"watermark"}


def test_a_pale_heading_is_no_watermark():
    assert book(lambda number: [line("Tides", y=90, size=24, color=0xAAAAAA)] if number == 3 else [])[1] == []


def test_huge_text_over_the_body_of_one_page_is_a_watermark_in_any_colour():
    blocks, removed = compose(sheets([*flow([BODY[0]]), line("COPY", 150, 165, 50, color=0x808080)]))
    assert ([block.text for block in blocks], [removal.text for removal in removed]) == (BODY[:1], ["COPY"])
