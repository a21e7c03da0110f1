"""Passages that are set otherwise than their column."""

import pytest
from msgspec.structs import replace

from inspector.document.model import Kind
from inspector.model.page import BOLD, MONOSPACE, Shape
from tests.layout.setting import CHINESE, blocks_of, compose, flow, line, sheets, stack, texts_of, wrap
from tests.making import prose

A, B, C, D = (prose(seed, 6) for seed in range(4))
WIDE = flow([A, B], y=400)


@pytest.mark.parametrize(("text", "width"), [(C, 30), (C, 44), (CHINESE[0], 28)])
@pytest.mark.parametrize("x", [100, 280])
def test_prose_beside_a_picture_is_one_paragraph(text, width, x):
    assert texts_of(stack(wrap(text, width), x) + WIDE) == [text, A, B]


@pytest.mark.parametrize(
    "rows",
    [
        ["two coils of tarred rope", "one lamp with a red glass", "six iron rings and bolts", "a box of copper nails"],
        ["The tide is out, the sand is bare,", "The gulls are gone, the boats lie still,"] * 2,
        ["清晨的渡口还没有行人，", "老人把缆绳一根根解开，", "昨夜涨上来的河水退了，", "天边的云也慢慢散去了。"],
    ],
)
def test_short_lines_that_did_not_wrap_stay_apart(rows):
    assert texts_of(stack(rows) + WIDE) == [*rows, A, B]


def test_a_reference_goes_on_after_a_full_stop_and_ends_at_the_next_outdent():
    entries = [
        ["Adler K, Brook M (1998) A count of the boats that wintered in the harbours of", "the north. Tides 4:1-9"],
        ["Cole T, Dunn P, Eames R (2001) The mending of nets and ropes in small ports.", "Nets and Ropes 12:30-41"],
        ["Ford S (2004) How the keepers of the lights along the eastern shore kept their", "Logs. Lamps 2:5-8"],
    ]
    rows = [
        line(text, 100 + 20 * at, 120 + 26 * n + 13 * at)
        for n, entry in enumerate(entries)
        for at, text in enumerate(entry)
    ]
    assert texts_of(rows + WIDE)[:3] == [" ".join(entry) for entry in entries]


def test_a_year_or_a_colon_within_a_sentence_opens_no_item():
    first = "渡口的记录分为两类：一类记船。另一类记人，最早整理这些记录并且逐年加以核对的是王明"
    for second in "(2007)和他的学生。", "后来的做法是：逐月抄录。":
        assert texts_of([line(first[:38], 120), line(second, y=133), *WIDE])[0] == first[:38] + second


def test_bold_opening_words_may_fill_a_line():
    first, second = "Office of the Harbour Master and the Keepers of the Lights on the", "Northernmost Islands"
    lead, rest = line(second, y=133, style=BOLD), line(" counts the boats that come in before the dark.", 200, 133)
    both = replace(rest, text=second + rest.text, x0=100, spans=[lead.main, rest.main])
    assert texts_of([line(first, style=BOLD), both, *WIDE])[0] == f"{first} {both.text}"


def test_a_value_at_the_margin_ends_its_row():
    led = [f"{label} {'. ' * 40}"[:75].strip() + " 12 V" for label in ("Supply", "Input", "Output")]
    assert texts_of(stack(led) + WIDE)[:3] == led
    tabbed = [line("Rating"), line("Buy", 485), line("Outlook", y=133), line("Firm", 480, 133)]
    assert texts_of(tabbed + WIDE)[:2] == ["Rating Buy", "Outlook Firm"]
    numbered = [line("总数等于船数加人数"), line("(3)", 485), line("其中船数按月计算。", y=133)]
    assert texts_of(numbered + WIDE)[:2] == ["总数等于船数加人数 (3)", "其中船数按月计算。"]


def test_a_chinese_heading_that_runs_in_keeps_its_gap():
    assert texts_of([line("实验结果"), line(CHINESE[0][:35], 150), *WIDE])[0] == f"实验结果 {CHINESE[0][:35]}"


def test_a_paragraph_jumps_a_figure_with_its_source_and_is_no_part_of_the_caption():
    rows = wrap(A)
    below = [line("Figure 2. The pier.", 200, 200), line("Source: The town's archive.", 200, 220)]
    assert texts_of(stack(rows[:3]) + below, stack(rows[3:]))[0] == A
    caption = "Figure 2. The pier and the old harbour wall as the keeper saw them from the hill"
    rest = ["by the sea.", *wrap(B)]
    assert texts_of([line(caption), *stack(rest, y=150)])[0] == caption


def test_a_caption_in_two_columns_is_read_before_the_text_under_it():
    caption = wrap(f"Fig. 2 {prose(7, 4)}", 54)[:4]
    halves = stack(caption[:2], 60, 90, 10, size=8) + stack(caption[2:], 320, 90, 10, size=8)
    assert texts_of(halves + flow([A], 60, 130, 44) + flow([B], 320, 130, 44)) == [" ".join(caption), A, B]


def test_a_heading_over_a_rule_comes_after_both_columns_above_it():
    rows = wrap(A, 44)[:8]
    upper = stack(rows[:4], 60) + stack(rows[4:], 320)
    lower = flow([C], 60, 230, 44) + flow([D], 320, 230, 44)
    pages = sheets([*upper, line("Outlook", 60, 200, 16), *lower], shapes=[Shape(60, 208, 540, 208.5)])
    assert [block.text for block in compose(pages)[0]] == [" ".join(rows), "Outlook", C, D]


def test_amounts_stay_beside_their_labels_though_drawn_after_them():
    labels = stack(["收盘价", "总市值", "成交额"])
    amounts = [replace(row, order=1) for row in stack(["5.65 元", "271 亿元", "363 万元"], 460)]
    assert texts_of(labels + amounts + WIDE)[:3] == ["收盘价 5.65 元", "总市值 271 亿元", "成交额 363 万元"]


def test_a_typed_rule_opens_the_notes_and_goes():
    def foot(text):
        return [line("——————", y=690, size=8), line(text, y=704, size=8)]

    blocks = blocks_of(
        flow([A]) + foot("* The count was taken from the"), flow([B], y=580) + foot("keeper's own book.")
    )
    assert [block.text for block in blocks] == [A, "* The count was taken from the keeper's own book.", B]
    assert blocks[1].kind is Kind.FOOTNOTE


def test_a_centred_name_does_not_run_into_its_institute():
    blocks = [line("王明", 170), line("东河大学图书馆", 145, 133), line("李青", 370), line("南山大学档案馆", 345, 133)]
    blocks[2:] = [replace(row, order=1) for row in blocks[2:]]
    assert texts_of(blocks + WIDE)[:4] == ["王明", "东河大学图书馆", "李青", "南山大学档案馆"]


def test_a_speaker_in_latin_letters_opens_a_line_of_chinese():
    rows = [f"Sys：{CHINESE[0][:37]}", "User：明天有船吗？"]
    assert texts_of(stack(rows) + WIDE)[:2] == rows


def test_a_caption_and_its_translation_are_two():
    captions = ["Table 1 The boats that wintered in the harbours of the north and the far east", "表 1 越冬的船只"]
    assert texts_of(stack(captions) + WIDE)[:2] == captions


def test_captions_side_by_side_stay_apart():
    assert texts_of([line("Figure 1. Pier"), line("Figure 2. Quay", 350), *WIDE])[:2] == [
        "Figure 1. Pier",
        "Figure 2. Quay",
    ]


@pytest.mark.parametrize("numbers", [(1, 2, 3, 4), (1, 3, 2, 4)])
def test_charts_two_abreast_are_read_in_the_order_of_their_numbers(numbers):
    places = zip(numbers, (100, 330, 100, 330), (100, 100, 230, 230), strict=True)
    charts = [part for n, x, y in places for part in (line(f"图{n}：船数", x, y), line(f"来源：第{n}册", x, y + 100))]
    expected = [text for n in (1, 2, 3, 4) for text in (f"图{n}：船数", f"来源：第{n}册")]
    assert texts_of(charts + WIDE)[:8] == expected


def test_a_number_that_closes_a_bracket_opens_no_item():
    rows = [f"{CHINESE[0][:36]}（图", "6）。这是第二年的事。"]
    assert texts_of([line(rows[0], 120), line(rows[1], y=133), *WIDE])[0] == "".join(rows)


def test_a_chinese_sentence_ends_on_a_page_with_another_margin():
    rows = [line(CHINESE[0][:38], 120, 600), line(CHINESE[1][:39] + "遵", y=613)]
    assert f"{rows[0].text}{rows[1].text}循旧例。" in texts_of(WIDE + rows, [line("循旧例。", 85), *WIDE])


def test_a_superscript_may_push_its_line_down():
    *rows, _ = wrap(A)[:4]
    last, mark = line("Ltd. kept the books.", y=161.5), line("7", 200, 158, 7)
    marked = replace(last, text=last.text + "7", x1=mark.x1, spans=[last.main, mark.main])
    rows[-1] = f"{rows[-1]} {'o' * 80}"[:80]
    assert texts_of([*stack(rows), marked, *WIDE])[0] == " ".join([*rows, "Ltd. kept the books.⁷"])


def test_each_cited_standard_has_its_line():
    rows = [f"GB/T 19713—2005 {CHINESE[0][:31]}", "GB/T 25069—2010 术语"]
    assert texts_of(stack(rows) + WIDE)[:2] == rows


def test_a_tab_down_the_edge_of_the_page_stays_out_of_the_text():
    assert texts_of(stack("证券研究报告", 10, 400, 10) + WIDE) == [A, B, "证券研究报告"]


def test_a_typed_rule_in_a_typewriter_font_is_a_rule_too():
    foot = [line("-" * 12, y=690, size=8, font="Courier", style=MONOSPACE), line("* Counted in May.", y=704, size=8)]
    assert texts_of(flow([A]) + foot) == [A, "* Counted in May."]
