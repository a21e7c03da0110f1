import random

import pymupdf
import pytest
from msgspec.structs import replace

from inspector.model.page import BOLD
from tests.layout.setting import CHINESE, blocks_of, flow, line, stack, texts_of, wrap
from tests.making import extract_here, prose, save, write

A, B, C, D = (prose(seed, 5) for seed in range(4))


@pytest.mark.parametrize("seed", range(3))
def test_three_columns_under_a_title_read_in_order_however_they_were_drawn(seed):
    title = "A Title That Spans All Three Columns Of The Page"
    lines = [line(title, 80, 80, 18), *flow([A], 40, width=30), *flow([B], 220, width=30), *flow([C], 400, width=30)]
    random.Random(seed).shuffle(lines)
    assert " ".join(texts_of(lines)) == f"{title} {A} {B} {C}"


def test_a_spanning_caption_parts_the_columns_into_bands():
    caption = "Figure 1. A wide drawing of the harbour, as the keeper saw it from the hill."
    upper = flow([A], 60, width=44) + flow([B], 320, width=44)
    lower = flow([C], 60, 420, width=44) + flow([D], 320, 420, width=44)
    assert " ".join(texts_of([*upper, line(caption, 100, 380), *lower])) == f"{A} {B} {caption} {C} {D}"


def test_a_paragraph_goes_on_in_the_next_column():
    rows = wrap(f"{A} {B}", 44)
    assert texts_of(stack(rows[:7], 60) + stack(rows[7:], 320)) == [f"{A} {B}"]


def test_bullets_in_the_right_column_stay_with_their_items():
    items = [prose(seed, 1) for seed in range(5)]
    right = [
        part
        for n, text in enumerate(items)
        for part in (line("•", 320, 120 + 39 * n), *flow([text], 335, 120 + 39 * n, 40))
    ]
    assert texts_of(flow([f"{A} {B}"], 60, width=44) + right)[1:] == items


def test_each_language_of_a_parallel_text_goes_on_in_its_own_column():
    chinese, english = wrap("".join(CHINESE), 44), wrap(f"{A} {B}", 44)
    first = stack(chinese[:4], 60) + stack(english[:8], 320)
    second = stack(chinese[4:], 60) + stack(english[8:], 320)
    assert texts_of(first, second) == ["".join(CHINESE), f"{A} {B}"]


def test_alternating_languages_stay_apart():
    rows = [*wrap(CHINESE[0], 56), *wrap(A, 56), *wrap(CHINESE[1], 56), *wrap(B, 56)]
    assert texts_of(stack(rows)) == [CHINESE[0], A, CHINESE[1], B]


@pytest.mark.parametrize("drawn_across", [False, True])
def test_vertical_chinese_reads_down_from_the_right(drawn_across):
    lines = [
        line(character, 500 - 18 * column, 100 + 10.5 * row)
        for column, text in enumerate(wrap(CHINESE[0], 40))
        for row, character in enumerate(text)
    ]
    (block,) = blocks_of(sorted(lines, key=lambda line: (line.y0, line.x0)) if drawn_across else lines)
    assert block.text == CHINESE[0]
    assert block.box == pytest.approx((464, 92, 510, 301.5), abs=2)


def test_right_to_left_columns_begin_on_the_right():
    def column(word, right):
        rows = stack([" ".join([word] * 9)] * 5 + [f"{word}."])
        return [replace(row, x0=right - (row.x1 - row.x0), x1=right) for row in rows]

    texts = texts_of(column("שלום", 280) + column("ספרי", 540))
    assert texts == [" ".join([word] * 46) + "." for word in ("ספרי", "שלום")]


@pytest.mark.parametrize("rotation", [90, 180, 270])
def test_a_rotated_page_reads_as_an_upright_one(tmp_path, rotation):
    document = pymupdf.open()
    page = document.new_page()
    write(page, B, top=write(page, A) + 12)
    page.set_rotation(rotation)
    blocks = extract_here(save(document, tmp_path / "turned.pdf")).blocks
    assert [block.text for block in blocks] == [A, B]
    assert pymupdf.Rect(blocks[0].box).contains(pymupdf.Point(80, 118) * page.rotation_matrix)


def test_a_form_is_read_across():
    labels = [replace(row, order=0) for row in stack(["Name:", "Town:"], style=BOLD)]
    values = [replace(row, order=1) for row in stack(["Ada Lin", "Suzhou"], 220)]
    assert texts_of(labels + values) == ["Name: Ada Lin", "Town: Suzhou"]


def test_columns_under_other_columns_with_another_gutter():
    abstract, left, right = (wrap(prose(seed), width) for seed, width in ((1, 66), (2, 46), (3, 46)))
    lines = [*stack(["Received in spring of the year"] * 4, 50), *stack(abstract, 215)]
    lines += [line("Introduction", 50, 258), *stack(left, 50, 284), *stack(right, 310, 250)]
    text = " ".join(texts_of(lines))
    assert text.index("Introduction") < text.index(left[-1]) < text.index(right[0])
