import random
import re
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from inspector.document.model import Kind
from inspector.model.page import BOLD, Page, Route, Shape
from tests.layout.setting import CHINESE, blocks_of, compose, flow, line, sheets, stack, texts_of, wrap
from tests.making import prose

A, B, C = (prose(seed, 6) for seed in range(3))


def test_indents_part_paragraphs_that_have_no_space_between():
    rows = [row for text in (A, B) for row in wrap(f"    {text}")]
    assert texts_of(
        [line(row.strip(), 100 + 5 * (len(row) - len(row.lstrip())), 120 + 13 * n) for n, row in enumerate(rows)]
    ) == [A, B]


def test_chinese_is_joined_without_spaces_and_parted_at_typed_indents():
    assert texts_of(stack([row for text in CHINESE for row in wrap(f"\u3000\u3000{text}", 58)])) == CHINESE


def test_a_paragraph_jumps_the_footnote_and_knows_where_the_page_turns():
    rows = wrap(A)
    note = line("1 Counted again in May.", y=720, size=8)
    paragraph, footnote = blocks_of([*stack(rows[:3], y=660), note], stack(rows[3:]))
    assert (paragraph.text, footnote.kind, footnote.page) == (A, Kind.FOOTNOTE, 1)
    assert paragraph.turns == [(A.index(rows[3]), 2)]


def test_a_paragraph_jumps_a_figure_but_not_a_formula():
    rows = wrap(A)
    figure = [line("north", 250, 130), line("Figure 2. The pier.", 200, 200)]
    assert texts_of(stack(rows[:3]), figure + stack(rows[3:], y=240)) == [A, "north", "Figure 2. The pier."]
    formula = [*stack(rows[:3]), line("x = y + 1", 250, 172), *stack(rows[3:], y=198)]
    assert texts_of(formula)[1] == "x = y + 1"


def test_the_turn_of_the_page_may_fall_within_a_word():
    first = [
        *wrap(f"More information. {A}")[:2],
        "The keeper of the harbour map gave each of the visitors some further informa-",
    ]
    (block,) = blocks_of(stack(first), [line("tion on it.")])
    assert block.text.endswith("further information on it.")
    assert block.text[block.turns[0][0] :] == "tion on it."


def test_the_parties_to_a_contract_stay_apart():
    rows = [
        "甲方：东河市青石桥旧书修复与装订有限公司",
        "乙方：南山县第一中学图书馆及其附属阅览室",
        "日期：二〇二四年三月",
    ]
    assert texts_of(stack(rows)) == rows


def test_lists_keep_their_numbers_and_nesting():
    rows = [
        line("1. Open the box."),
        line("• Count the letters", 120, 133),
        line("• Dry them", 120, 146),
        line("2. Close it.", y=159),
    ]
    items = [(block.kind, block.level, block.number, block.text) for block in blocks_of(rows + flow([A], y=190))[:4]]
    assert items == [
        (Kind.LIST_ITEM, 1, 1, "Open the box."),
        (Kind.LIST_ITEM, 2, None, "Count the letters"),
        (Kind.LIST_ITEM, 2, None, "Dry them"),
        (Kind.LIST_ITEM, 1, 2, "Close it."),
    ]


def test_a_number_that_a_sentence_runs_on_to_opens_no_list():
    rows = [
        *wrap(A)[:2],
        "and the number of the boxes that the old captain carried up the hill was exactly",
        "12. Nobody helped.",
    ]
    assert texts_of(stack(rows)) == [" ".join(rows)]


def test_a_drawn_bullet_makes_an_item_and_an_unknown_glyph_stays_a_mark():
    page = Page(
        1, 600, 800, [line("Maps", 112), line("\ufffd Letters", y=133), *flow([A], y=170)], [Shape(100, 115, 103, 118)]
    )
    assert [(block.kind, block.text) for block in compose([page])[0][:2]] == [
        (Kind.LIST_ITEM, "Maps"),
        (Kind.PARAGRAPH, "\ufffd Letters"),
    ]


def test_code_keeps_its_indentation_and_blank_lines_across_a_page():
    def code(text, y):
        return line(text.strip(), 120 + 5 * (len(text) - len(text.lstrip())), y, font="Courier")

    first = [*flow([A]), code("def count(box):", 220), code("    total = 0", 233), code("    for letter in box:", 259)]
    listing = blocks_of(first, [code("        total += 1", 120), *flow([B], y=150)])[1]
    assert listing.kind is Kind.CODE
    assert listing.text == "def count(box):\n    total = 0\n\n    for letter in box:\n        total += 1"


def test_a_typescript_is_not_code():
    assert [block.kind for block in blocks_of(flow([A, B], font="Courier"))] == [Kind.PARAGRAPH] * 2


def test_contents_entries_stay_apart_and_lose_their_leaders():
    rows = [f"Paper {'. ' * 36}1", f"ink and type {'.' * 66} 17"]
    assert texts_of(stack(rows)) == ["Paper … 1", "ink and type … 17"]


def test_overprinted_text_comes_once_and_doubled_words_twice():
    whole = [line("谢谢爸爸妈妈。"), line("谢谢爸爸妈妈。", 100.3)]
    by_word = [line("Bold", y=200), line("Bold words", 100.3, 200), line("words", 125.6, 200)]
    assert texts_of(whole + by_word) == ["谢谢爸爸妈妈。", "Bold words"]


def test_a_drop_cap_opens_its_paragraph():
    rows = wrap(A[1:], 74)
    assert texts_of([line(A[0], y=133, size=30), *stack(rows[:2], 118), *stack(rows[2:], y=146)]) == [A]


def test_a_page_with_a_problem_says_so_beside_what_it_has():
    note, text = compose(sheets(flow([A]), problem="a font is garbled"))[0]
    assert (note.kind, note.page, text.text) == (Kind.NOTE, 1, A)
    assert "a font is garbled" in note.text


def test_ocr_noise_does_not_break_paragraphs_or_keep_running_heads():
    shake = random.Random(1).uniform

    def scanned(number):
        head = line(f"{number + 40} THE HARBOUR BOOK", y=60)
        title = [line("The Long Winter", 220, 110, 17)] if number == 2 else []
        dx, dy = shake(-6, 6), shake(-5, 5)
        return [
            replace(
                line(
                    row.text,
                    row.x0 + dx + shake(-1, 1),
                    row.main.baseline + dy + shake(-1, 1),
                    row.main.size * shake(0.9, 1.1),
                    "",
                ),
                x1=row.x1 + dx,
            )
            for row in [head, *title, *flow([prose(number), prose(number + 9)], y=150)]
        ]

    blocks, removed = compose(sheets(*map(scanned, range(1, 5)), route=Route.OCR))
    assert [block.text for block in blocks if block.kind is Kind.PARAGRAPH] == [
        prose(n + k) for n in range(1, 5) for k in (0, 9)
    ]
    assert [block.text for block in blocks if block.kind is Kind.HEADING] == ["The Long Winter"]
    assert len(removed) == 4


WORDS = st.sampled_from(
    ["map", "Tide", "1.", "•", "well-", "档案", "。", "7", "Chapter", "{", "x;", ". . . .", "\ufffd", " ", "\xad", "\t"]
)
LINES = st.builds(
    lambda words, x, row, size, font, style: (" ".join(words), x, row, size, font, style),
    st.lists(WORDS, min_size=1, max_size=12), st.sampled_from([60, 75, 320]), st.integers(0, 55),
    st.sampled_from([0, 7, 10, 10, 10, 16]), st.sampled_from(["Serif", "Serif", "Courier"]), st.sampled_from([0, BOLD]),
)  # fmt: skip


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.lists(LINES, max_size=14, unique_by=lambda row: row[2]), max_size=4), st.booleans())
def test_no_letter_is_lost_or_doubled_however_the_book_is_split(contents, clean):
    def letters(texts):
        return Counter(re.findall(r"[^\W_]", " ".join(texts)))

    pages = sheets(
        *[[line(text, x, 30 + 13 * row, *look) for text, x, row, *look in rows if text.strip()] for rows in contents]
    )
    blocks, removed = compose(pages, clean=clean)
    found = [block.plain_text for block in blocks] + [removal.text for removal in removed]
    assert letters(found) == letters(line.text for page in pages for line in page.lines)
    assert all(block.page and block.box and (block.rows or block.text.strip()) for block in blocks)
    assert compose(pages, clean=clean, part_size=1) == (blocks, removed)


def test_a_document_without_text_has_no_blocks():
    assert compose(sheets([], [])) == ([], [])


def test_subscripts_that_repeat_are_not_overprint():
    lines = [line("CO  and SO  rose"), line("2", 110, 122, 7), line("2", 150, 122, 7)]
    assert texts_of(lines) == ["CO₂ and SO₂ rose"]


def test_a_digit_that_overlaps_the_point_before_it_is_no_overprint():
    number, digit = line("3．", y=300), line("3", x=108.5, y=300)
    number = replace(number, text="3.", x1=117.5)
    assert texts_of([*flow([A]), number, digit])[-1] == "3.3"
