import pytest

from inspector.model.outline import OutlineEntry
from inspector.model.page import BOLD
from tests.layout.setting import CHINESE, flow, headings_of, line, stack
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
