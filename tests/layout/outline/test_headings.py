import pytest

from inspector.document.model import Kind
from inspector.layout.blocks.draft_block import DraftBlock
from inspector.layout.outline.slide_titles import with_titles_first
from inspector.model.outline import OutlineEntry
from inspector.model.page import BOLD, ITALIC, Page, Shape
from inspector.model.tags import Role, Tag
from tests.layout.setting import CHINESE, LEFT, compose, flow, headings_of, line, sheets, stack, wrap
from tests.making import prose


def page(*titles, seed=0):
    """Each title, given as its text and look, over a paragraph."""
    lines = []
    for index, (text, look) in enumerate(titles):
        lines += [line(text, y=140 + 150 * index, **look), *flow([prose(seed + index)], y=165 + 150 * index)]
    return lines


def test_sizes_give_levels():
    titles = [("Tides", {"size": 20}), ("Spring", {"size": 14}), ("Moon", {"style": BOLD}), ("Neap", {"size": 14})]
    assert headings_of(page(*titles)) == [(1, "Tides"), (2, "Spring"), (3, "Moon"), (2, "Neap")]


def test_numbers_give_levels_within_one_size():
    titles = [(text, {"style": BOLD}) for text in ("1 Tides", "1.1 Spring", "1.1.1 Moon", "2 Nets")]
    assert [level for level, _ in headings_of(page(*titles))] == [1, 2, 3, 1]


@pytest.mark.parametrize("label", [["Chapter 3"], ["第三章"], ["CHAPTER", "THREE"], ["3"]])
def test_a_chapters_label_and_title_are_one_heading(label):
    lines = [*stack(label, y=220, pitch=40, size=16), line("The Ferry", y=320, size=24), *flow([prose()], y=360)]
    assert headings_of(lines) == [(1, " ".join([*label, "The Ferry"]))]


def test_the_title_page_takes_no_level_from_the_chapters():
    cover = [line("The Harbour Book", y=300, size=30), line("Ada Lin", y=400, size=22)]
    chapters = [page((name, {"size": 18}), seed=n) for n, name in enumerate(["Tides", "Nets", "Ropes"])]
    rest = [flow([prose(seed)]) for seed in range(10, 30)]
    assert headings_of(cover, rest[0], *chapters, *rest[1:]) == [
        (1, "The Harbour Book"),
        (1, "Tides"),
        (1, "Nets"),
        (1, "Ropes"),
    ]


def test_a_bookmark_confirms_a_plain_heading_and_sets_its_level():
    lines = page(("Tides", {"size": 14}), ("2.1 Nets", {}))
    entries = [OutlineEntry("Tides", 2, 1), OutlineEntry("Nets", 3, 1), OutlineEntry("Nowhere", 3, 1)]
    assert headings_of(lines, entries=entries) == [(2, "Tides"), (3, "2.1 Nets")]


def test_a_chinese_heading_may_differ_only_in_its_font():
    lines = [line("一、渡口", y=100, font="Hei"), *flow(CHINESE, y=126)]
    assert headings_of(lines) == [(1, "一、渡口")]


def test_sentences_labels_and_captions_in_bold_are_no_headings():
    titles = [(text, {"style": BOLD}) for text in ("Never open the box.", "Note", "Table 2: Boats")]
    assert headings_of(page(*titles)) == []


def test_bookmarked_signatures_head_a_reference_manual():
    names = ["open", "close", "count", "copy", "lend"]
    pages = [page((f"{name}(Box) -> ok", {"font": "Courier"}), seed=n) for n, name in enumerate(names)]
    entries = [OutlineEntry(f"{name}/1", 2, number) for number, name in enumerate(names, 1)]
    assert headings_of(*pages, entries=entries) == [(2, f"{name}(Box) -> ok") for name in names]


def test_a_word_that_labels_many_boxes_is_no_heading_in_any_language():
    pages = [[*flow([prose(n)]), line("Vinkki", y=300, style=BOLD), *flow([prose(n + 9)], y=313)] for n in range(5)]
    assert headings_of(*pages) == []


def test_a_title_may_wrap_before_a_number():
    lines = [*stack(["Letters from pier", "1 and beyond"], y=100, pitch=22, size=18), *flow([prose()], y=160)]
    assert headings_of(lines) == [(1, "Letters from pier 1 and beyond")]


def plain(*titles):
    return page(*[(title, {}) for title in titles])


def titles_of(*contents):
    return [text for _, text in headings_of(*contents)]


def found_in(pages, kind=Kind.HEADING):
    return [(block.level, block.text) for block in compose(pages)[0] if block.kind is kind]


@pytest.mark.parametrize(
    ("titles", "levels"),
    [
        (["5 Tides", "5.1 Spring", "5.1.1 Moon", "5.2 Neap"], [1, 2, 3, 2]),
        (["I. TIDES", "II. NETS", "III. ROPES"], [1, 1, 1]),
        (["A.1 Hemp", "A.2 Wire"], [1, 1]),
        (["一、渡口", "（一）缆绳", "（二）炉火", "二、邮路"], [1, 2, 2, 1]),
        (["1. Tides", "2. Nets", "3. Ropes"], [1, 1, 1]),
        (["1 TIDES", "STEP 1: WAIT", "STEP 2: ROW", "2 NETS"], [1, 2, 2, 1]),
    ],
)
def test_numbers_that_count_on_make_headings_in_the_bodys_type(titles, levels):
    assert headings_of(*map(plain, titles)) == list(zip(levels, titles, strict=True))


@pytest.mark.parametrize(
    "lines",
    [
        ["2.5 Million Herring", "7.1 Tonnes Landed"],
        ["2.5 mg of salt", "2.6 mg of sugar"],
        ["2.1 The tenant shall pay.", "2.2 The owner shall mend."],
        ["2 × TP = FN + TN", "3 × TP = FN + TN"],
    ],
)
def test_other_numbers_make_none(lines):
    assert headings_of(plain(*lines)) == []


def test_a_list_of_the_sections_is_no_headings():
    listing = [*flow([prose()]), *stack(["2.1 Spring", "2.2 Neap"], y=300), *flow([prose(3)], y=340)]
    assert titles_of(listing, plain("2.1 Spring", "2.2 Neap")) == ["2.1 Spring", "2.2 Neap"]


@pytest.mark.parametrize("entries", [[], [OutlineEntry("Tides", 1, 1), OutlineEntry("Nets", 1, 2)]])
def test_a_papers_title_sections_and_subsections_have_three_levels(entries):
    slanted = {"font": "Italic", "style": ITALIC}
    first = page(("On Harbours", {"size": 20}), ("I. TIDES", {}), ("A. Spring", slanted), ("B. Neap", slanted))
    found = headings_of(first, plain("II. NETS", "REFERENCES"), entries=entries)
    assert [level for level, _ in found] == [1, 2, 3, 3, 2, 2]


@pytest.mark.parametrize("name", ["References", "参考文献：", "Appendix"])
def test_back_matter_is_known_by_its_name(name):
    assert titles_of([*flow([prose()]), line(name, y=300, size=8), *flow([prose(2)], y=320, size=8)]) == [name]


def test_an_annex_has_one_heading():
    opening = [line(text, 300 - 5 * len(text), 100 + 15 * row, font="Hei") for row, text in enumerate(ANNEX)]
    assert titles_of([*opening, *stack(wrap("".join(CHINESE)), y=200)]) == [" ".join(ANNEX)]


ANNEX = ["附录A", "（规范性附录）", "渡船的尺寸"]


def test_a_look_that_heads_text_elsewhere_also_heads_a_subheading():
    bold = {"style": BOLD}
    stacked = [*flow([prose()]), line("Gear", y=300, **bold), line("Hooks", y=330, **bold), *flow([prose(7)], y=350)]
    assert titles_of(page(("Tides", bold), ("Nets", bold), ("Ropes", bold)), stacked)[3:] == ["Gear", "Hooks"]


def test_a_large_label_of_one_figure_is_no_heading():
    sections = [page((f"{number} Tides", {"size": 12}), seed=number) for number in range(1, 6)]
    sections[3] += [line("Open sea", y=500, size=16, font="Sans"), line("Pier", y=560, size=7)]
    assert "Open sea" not in titles_of(*sections)


def test_each_slide_has_one_heading():
    def slide(number, size):
        body = [line("Large words", y=200, size=30), line("• A point", y=300, size=24), line("A box", y=400, size=26)]
        return Page(number, 720, 540, [line(["Tides", "Nets", "Ropes"][number - 1], y=70, size=size), *body])

    assert found_in([slide(1, 44), slide(2, 28), slide(3, 36)]) == [(1, "Tides"), (2, "Nets"), (2, "Ropes")]


def test_a_tag_makes_a_heading_only_where_the_page_bears_it_out():
    lines = [*flow([prose()]), line("Tides", y=300), *flow([prose(1)], y=320), line("It rained.", y=500)]
    paragraph = (LEFT, 310, 500, 450)
    tags = [Tag(Role.HEADING, box, 1) for box in (lines[-1].box, paragraph, line("Tides", y=300).box)]
    assert found_in(sheets(lines)) == []
    assert found_in(sheets(lines, tags=tags)) == [(1, "Tides")]


def test_tags_make_items_of_lines_whose_bullets_are_pictures():
    items = stack(["Hemp rope", "Tarred twine"], x=130, y=300, pitch=20)
    tags = [Tag(Role.LIST_ITEM, item.box, 1) for item in items]
    found = found_in(sheets([*flow([prose()]), *items], tags=tags), Kind.LIST_ITEM)
    assert found == [(1, "Hemp rope"), (1, "Tarred twine")]


def test_a_section_that_lost_its_bold_type_is_known_by_the_others():
    pages = [
        [line("1 Scope"), line("It is about boats.", y=150)],
        *[page((title, {"style": BOLD})) for title in ("2 Terms", "3 Signs")],
    ]
    assert titles_of(*pages) == ["1 Scope", "2 Terms", "3 Signs"]


def test_a_caption_with_no_space_after_its_number_is_no_heading():
    assert headings_of(page(("图3.4渡口的潮汐", {"style": BOLD}))) == []


def test_a_long_papers_title_stands_above_its_bookmarked_sections():
    first = page(("On tides", {"size": 20}), ("1 Nets", {"size": 14}))
    last = page(("2 Ropes", {"size": 14}), ("Appendix", {"size": 20}), seed=3)
    entries = [OutlineEntry("Nets", 1, 1), OutlineEntry("Ropes", 1, 20)]
    found = headings_of(first, *[flow([prose(seed)]) for seed in range(10, 28)], last, entries=entries)
    assert [level for level, _ in found] == [1, 2, 2, 2]


def test_sections_keep_their_nesting_under_many_larger_headings():
    large = page(*[(text, {"size": size}) for text, size in [("Tides", 26), ("Moon", 22), ("Sun", 18), ("Wind", 15)]])
    deep = page(*[(text, {"style": BOLD}) for text in ("1 Nets", "1.1 Knots", "2 Ropes")], seed=5)
    assert [level for level, _ in headings_of(large, deep)][-3:] == [5, 6, 5]


def test_a_logo_does_not_outrank_the_title_on_a_cover():
    cover = [line("GB", 400, 100, size=50), line("Tide Tables", y=300, size=26)]
    assert [text for _, text in headings_of(cover, flow([prose(1)]), flow([prose(2)]))] == ["Tide Tables"]


def chinese(index, y):
    return flow(CHINESE[index : index + 1], y=y)


def test_a_numbered_heading_at_a_columns_foot_stays_apart_from_the_first_line_under_it():
    first = [line("3.1 渡口", y=100), *flow(CHINESE, y=126), line("3.2 " + "Markov" * 11, y=300)]
    first.append(line(CHINESE[0][:38], x=LEFT + 20, y=313))
    assert [text for _, text in headings_of(first, chinese(2, 120))] == ["3.1 渡口", "3.2 " + "Markov" * 11]


def test_a_term_joins_its_number_in_any_type_and_over_a_page_turn():
    first = [line("3.1", y=100), line("渡口 ferry", x=120, y=113), *chinese(0, 126), line("3.2", y=170)]
    second = [line("缆绳 rope", x=120, y=120), *chinese(1, 133), *chinese(2, 200)]
    assert [text for _, text in headings_of(first, second)] == ["3.1 渡口 ferry", "3.2 缆绳 rope"]


def test_a_chinese_number_on_an_early_page_is_no_initial():
    early = [line("第一节 概况", y=100, size=18), line("一、公司简介", y=150), line("名称：渡口公司", y=180)]
    rest = [flow([prose(seed)]) for seed in range(20)]
    assert "一、公司简介" in [text for _, text in headings_of(rest[0], early, *rest[1:])]


def test_a_numbered_point_may_follow_one_that_is_answered_in_its_line():
    points = stack(["一、渡口情况", "本期无变化。", "二、本期无诉讼。", "三、船只情况"], pitch=28)
    assert [text for _, text in headings_of([*points, *flow(CHINESE, y=240)])] == ["一、渡口情况", "三、船只情况"]


def test_plain_numbered_lines_over_tables_are_headings():
    lines, shapes = flow(CHINESE), []
    for top, title in (300, "1、提供劳务"), (450, "2、接受劳务"):
        lines += [line(title, y=top), line("单位：元", x=450, y=top + 15)]
        lines += [line(f"{row}{x}", x=x + 5, y=top + 40 + 20 * row) for row in range(3) for x in (100, 230, 360)]
        shapes += [Shape(100, top + 25 + 20 * row, 490, top + 25.5 + 20 * row) for row in range(4)]
        shapes += [Shape(x, top + 25, x + 0.5, top + 85) for x in (100, 230, 360, 490)]
    assert [text for _, text in found_in(sheets(lines, shapes=shapes))] == ["1、提供劳务", "2、接受劳务"]


def test_a_centred_heading_may_stand_over_a_shorter_centred_line():
    title, unit = "STATEMENTS OF CASH FLOWS", "(In millions)"
    lines = [line(title, x=240, y=300, style=BOLD), line(unit, x=267, y=313), *flow([prose(1)], y=350)]
    assert headings_of([*flow([prose()]), *lines]) == [(1, title)]


def test_a_bold_heading_may_stand_over_a_caption():
    lines = [line("Supply", y=300, style=BOLD), line("Figure 3: Exports", y=320, style=BOLD), *flow([prose(1)], y=500)]
    assert headings_of([*flow([prose()]), *lines]) == [(1, "Supply")]


def test_numbered_lines_of_code_and_addresses_are_no_headings():
    lines = page(
        ("1 \\relax", {"font": "Mono"}), ("2 \\endinput", {"font": "Mono"}), ("See www.example.org", {"style": BOLD})
    )
    assert headings_of(lines) == []


@pytest.mark.parametrize(
    ("titles", "levels"),
    [
        (["OVERVIEW", "Inputs", "OPERATION", "Outputs", "ORDERING"], [1, 2, 1, 2, 1]),
        (["HTML", "Inputs", "JSON", "Outputs", "YAML"], [1] * 5),
    ],
)
def test_capitals_outrank_lower_case_in_one_size(titles, levels):
    pages = [page((title, {"style": BOLD}), seed=seed) for seed, title in enumerate(titles)]
    assert [level for level, _ in headings_of(*pages)] == levels


def test_one_larger_heading_does_not_enclose_the_rest_of_an_article():
    sizes = {"Tides": 14, "Nets": 14, "Label": 17, "Ropes": 14}
    pages = [page((title, {"size": size}), seed=size + len(title)) for title, size in sizes.items()]
    assert [level for level, _ in headings_of(*pages)] == [1, 1, 1, 1]


def test_a_preface_and_a_repeated_title_take_no_level_from_the_clauses():
    clauses = [(text, {"size": 12}) for text in ("1 Scope", "2 Terms")]
    pages = [[line("Tide Gauges", y=300, size=30)], page(("Foreword", {"size": 18}), seed=7)]
    pages.append(page(("Tide Gauges", {"size": 16}), *clauses))
    assert headings_of(*pages)[1:] == [(2, "Foreword"), (1, "Tide Gauges"), (2, "1 Scope"), (2, "2 Terms")]


def test_an_author_over_the_abstract_is_no_heading():
    first = [line("Tides and Maps", y=100, size=20), line("Ann Lee*", y=140, size=13), *flow([prose()], y=170)]
    assert headings_of(first, flow([prose(1)])) == [(1, "Tides and Maps")]


def test_a_captions_last_line_is_no_heading():
    caption = [line("Figure 2. With an Outer", y=300, font="Sans"), line("Reference", x=130, y=313, font="Sans")]
    assert headings_of([*flow([prose()]), *caption, *flow([prose(1)], y=350)]) == []


def test_a_tag_that_covers_a_slide_gives_it_one_title():
    def slide(number):
        lines = [line("Tides" * number, y=70, size=36), line("Mind the " + "gap" * number, y=300, size=24)]
        return Page(number, 720, 540, lines, tags=[Tag(Role.HEADING, (0, 0, 720, 540), 1)])

    assert [text for _, text in found_in([slide(1), slide(2), slide(3)])] == ["Tides" * n for n in (1, 2, 3)]


def test_a_slides_title_comes_first():
    title, note = (
        DraftBlock(kind, "", 1, (0, top, 9, top + 9), 20) for kind, top in [(Kind.HEADING, 9), (Kind.PARAGRAPH, 90)]
    )
    assert with_titles_first([note, title]) == [title, note]
