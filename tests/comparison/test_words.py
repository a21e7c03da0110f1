import html
import random
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inspector.comparison.flat_text import flatten
from inspector.comparison.html_view import comparison_html
from inspector.comparison.results import Comparison
from inspector.comparison.tokens import TOKEN
from inspector.comparison.words import WordComparison
from inspector.document.model import Block, Cell, Document, Kind, Mark, MarkKind, Omission, Removal
from tests.making import prose

FIRST = "Harbour dues are payable on arrival, at the office beside the northern quay."
SECOND = "No vessel may anchor within two cables of the lighthouse without written leave from the master of the port."
THIRD = "Pilots board outside the bar, weather permitting, and their fees are set each January by the city council."


def document(*blocks, format="text", **fields):
    blocks = [Block(Kind.PARAGRAPH, each) if isinstance(each, str) else each for each in blocks]
    return Document("a", format, blocks, **fields)


def compared(old, new, exact=False):
    sides = [each if isinstance(each, Document) else document(each) for each in (old, new)]
    return WordComparison(*map(flatten, sides), exact)


def changes(old, new, exact=False):
    return [(change.old, change.new) for change in compared(old, new, exact).changes]


def table(*rows):
    return Block(Kind.TABLE, rows=[list(map(Cell, row.split("|"))) for row in rows])


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("pay $1,250.00 now", "pay $12,50.00 now", ("1,250.00", "12,50.00")),
        ("at -5 degrees", "at 5 degrees", ("-5", "5")),
        ("costs $40", "costs €40", ("$40", "€40")),
        ("pages 10-20", "pages 1020", ("10-20", "1020")),
        ("some 10² cells", "some 10³ cells", ("10²", "10³")),
        ("some 10² cells", "some 102 cells", ("10²", "102")),
        ("take 5 mg daily", "take 5 Mg daily", ("mg", "Mg")),
        ("a non-exclusive right", "a exclusive right", ("non-exclusive", "exclusive")),
        ("it shall apply", "it shall not apply", ("", "not")),
        ("☐ agreed", "☑ agreed", ("☐", "☑")),
        ("read 1 23 aloud", "read 12 3 aloud", ("1 23", "12 3")),
        ("The cat sat. The end.", "The cat sat. The dog ran. The end.", ("", "The dog ran.")),
        ("由甲方承担费用", "由乙方承担费用", ("甲方", "乙方")),
        ("承运人应当赔偿", "承运人不应当赔偿", ("", "不")),
        ("违约金为5000元", "违约金为50000元", ("5000", "50000")),
        ("यह किताब है", "यह किताबें है", ("किताब", "किताबें")),
    ],
)
def test_one_change_is_just_its_words(old, new, expected):
    assert changes(old, new) == [expected]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("they cooperate well", "they co-operate well"),
        ("more information here", "more infor- mation here"),
        ("a part a day", "apart a day"),
        ('it\'s "fine" - so...', "it’s “fine” – so…"),
        ("the ﬁrst ofﬁce", "the first office"),
        ("共计12500元(含税)", "共计12 500元（含税）"),
        ("Sign: ______", "Sign: ____________"),
    ],
)
def test_typesetting_is_counted_and_listed_only_on_request(old, new):
    assert not changes(old, new) and compared(old, new).ignored and changes(old, new, exact=True)


def test_hyphens_and_spaces_count_where_neither_side_had_lines():
    old, new = document("we re-sign it, now here", format="docx"), document("we resign it, nowhere", format="html")
    assert changes(old, new) == [("re-sign", "resign"), ("now here", "nowhere")]


def test_two_cells_are_not_one_number():
    assert changes(document(table("fee|1|5")), document(table("fee|15"))) == [("1 5", "15")]


def test_neighbouring_amounts_stay_two_changes():
    assert changes("from 100,000 to 200,000 a year", "from 150,000 to 250,000 a year") == [
        ("100,000", "150,000"),
        ("200,000", "250,000"),
    ]


def test_a_row_of_other_amounts_is_a_change_for_each():
    assert len(changes("100,000 or 200,000 or 300,000 or 400,000", "100,001 or 200,001 or 300,001 or 400,001")) == 4


def test_a_rewritten_sentence_is_one_change():
    assert len(changes(document(FIRST, SECOND), document(FIRST, THIRD))) == 1


def test_striking_out_and_raising_change_the_meaning():
    struck = Block(Kind.PARAGRAPH, "pay ten pounds", marks=(Mark(4, 7, MarkKind.STRUCK_OUT),))
    assert changes("pay ten pounds", document(struck)) == [("ten", "[struck out: ten]")]
    raised = Block(Kind.PARAGRAPH, "of 2n steps", marks=(Mark(4, 5, MarkKind.SUPERSCRIPT),))
    assert changes("of 2n steps", document(raised)) == [("2n", "2^n")]


def test_list_markers_are_read_alike():
    items = Block(Kind.LIST_ITEM, "Salt", level=1), Block(Kind.LIST_ITEM, "Pepper", level=1, number=2)
    assert not changes(document(*items), "- Salt 2) Pepper")
    assert changes(document(*items), "- Salt 3. Pepper") == [("2", "3")]


def test_each_side_gives_its_own_page():
    old = Block(Kind.PARAGRAPH, "one two three four", page=4, turns=[(8, 5)])
    [change] = compared(document(old), document(Block(Kind.PARAGRAPH, "one two 3 four", page=7))).changes
    assert (change.old_page, change.new_page) == (5, 7)


def test_a_moved_passage_is_one_change_with_its_edits_beside_it():
    found = compared(document(FIRST, SECOND, THIRD), document(SECOND, THIRD, FIRST.replace("Harbour", "Port"))).changes
    assert [(each.is_moved, each.old) for each in found] == [(True, FIRST), (False, "Harbour")]


@pytest.mark.parametrize("rows", [2, 40])
def test_a_captioned_table_may_float_but_its_cells_are_compared(rows):
    caption, cells = Block(Kind.CAPTION, "Table 1: Tides of the year"), [f"day{n}|{n}.5|high{n}" for n in range(rows)]
    old = document(FIRST, caption, table(*cells, "sum|17"), SECOND, THIRD)
    assert changes(old, document(FIRST, SECOND, caption, table(*cells, "sum|71"), THIRD)) == [("17", "71")]


def test_tables_that_change_places_under_their_captions_are_reported():
    ours, theirs = (table(*(f"{name}{n}|{n * size}" for n in range(30))) for name, size in (("a", 7), ("b", 1001)))
    one, two = Block(Kind.CAPTION, "Table 1: Ours"), Block(Kind.CAPTION, "Table 2: Theirs")
    assert changes(document(one, ours, FIRST, two, theirs), document(one, theirs, FIRST, two, ours))


def test_footnotes_may_fall_elsewhere_and_take_other_numbers():
    def noted(mark, text):
        marks = (Mark(len(FIRST), len(FIRST) + len(mark), MarkKind.NOTE_REFERENCE, "1"),)
        return Block(Kind.PARAGRAPH, FIRST + mark, marks=marks), Block(Kind.FOOTNOTE, f"{mark} {text}", note_id="1")

    (text, note), (other_text, other_note) = noted("①", "Since 1990."), noted("[12]", "Since 1991.")
    assert changes(document(text, note, SECOND), document(other_text, SECOND, other_note)) == [("1990", "1991")]


def test_contents_follow_the_pages_but_prices_do_not():
    def with_number(number):
        return document(f"1 Tides … {number}", f"Coffee … {number}", Block(Kind.HEADING, "1 Tides"), page_count=9)

    [change] = compared(with_number(3), with_number(4)).changes
    assert change.old_span[0] > len("1 Tides … 3")


def paged(*pages, **fields):
    blocks = [Block(Kind.PARAGRAPH, text, page) for page, texts in enumerate(pages, 1) for text in texts]
    return document(*blocks, page_count=len(pages), **fields)


def test_heads_and_folios_that_were_left_in_do_not_count():
    old = paged(["Port Rules", FIRST, "Page 1 of 2"], ["Port Rules", SECOND, THIRD, "Page 2 of 2"])
    assert not changes(old, paged(["Port Rules", FIRST, SECOND, THIRD, "Page 1 of 1"]))


def test_a_line_that_only_one_side_took_for_a_head_does_not_count():
    new = paged([FIRST], [SECOND], removed=[Removal(2, Omission.RUNNING_HEAD, None, "Signed for the port")])
    assert not changes(f"{FIRST} Signed for the port {SECOND}", new)
    assert changes(f"{FIRST} {SECOND} Signed for the ship", new) == [("Signed for the ship", "")]


def test_a_number_that_changes_in_a_head_that_was_kept_is_a_change():
    old, new = (paged([f"Invoice {number}", FIRST], [f"Invoice {number}", SECOND]) for number in (4711, 4712))
    assert changes(old, new) == [("4711", "4712")] * 2


def test_words_are_not_called_removed_where_a_page_was_not_read():
    new = document(FIRST, Block(Kind.NOTE, "[Not read.]"), THIRD)
    assert not changes(document(FIRST, SECOND, THIRD), new)


WORDS = st.sampled_from(
    ["the", "fee", "12", "3.5", "-", ".", "甲方", "乙", "<b>", "&", "•", "\n", FIRST, SECOND, THIRD]
)
TEXTS = st.lists(WORDS, max_size=25).map(lambda words: document(*filter(str.strip, " ".join(words).split("\n"))))


@settings(derandomize=True, max_examples=300)
@given(TEXTS, TEXTS)
def test_no_difference_goes_unlisted_and_the_page_holds_both_texts(old, new):
    words = compared(old, new, exact=True)
    sides = words.old.flat.side, words.new.flat.side
    rests = [list(side.text) for side in sides]
    for change in words.changes:
        assert change.is_moved or change.old != change.new
        for rest, (start, end) in zip(rests, (change.old_span, change.new_span), strict=True):
            rest[start:end] = " " * (end - start)
    assert Counter(TOKEN.findall("".join(rests[0]))) == Counter(TOKEN.findall("".join(rests[1])))
    page = comparison_html(Comparison(*sides, words.changes, matches=words.matches())).decode()
    cells = re.findall(r'<td class="page">\d*</td><td>(.*?)</td>', page, re.DOTALL)
    for side, own in zip(sides, (cells[::2], cells[1::2]), strict=True):
        assert html.unescape(re.sub("<[^>]*>", "", "".join(own))) == side.text


@settings(derandomize=True)
@given(st.integers(0, 10**6))
def test_breaks_at_any_place_change_nothing(seed):
    pick, text = random.Random(seed), prose(seed, 12) + "甲方应当在三十日内支付违约金。"
    broken = re.sub(r"(?<=[a-z]{3})(?=[a-z]{3})", lambda _: pick.choice(["", "", "", "-", "-\n"]), text)
    broken = re.sub(r" |(?<=[一-龥])", lambda found: pick.choice([found[0], "\n"]), broken)
    assert not changes(text, document(*broken.split("\n")))


def test_paragraphs_that_change_places_are_moves_and_nothing_else():
    pick = random.Random(0)
    words = ["the", "of", "and"] * 60 + [f"w{number}" for number in range(600)]
    paragraphs = [" ".join(pick.choices(words, k=60)) + "." for _ in range(20)]
    swapped = paragraphs.copy()
    swapped[3], swapped[15] = swapped[15], swapped[3]
    found = compared(document(*paragraphs), document(*swapped)).changes
    assert [(change.is_moved, change.old[:99]) for change in found] == [(True, paragraphs[n][:99]) for n in (3, 15)]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Fire alarm|✓||", "Fire alarm||✓|", [("Yes: ✓", "No: ✓")]),
        ("Fire alarm|✓|✓|", "Fire alarm||✓|✓", [("Yes: ✓", "#4: ✓")]),
        ("Fire alarm|1,200||", "Smoke alarm||1,200|", [("Fire", "Smoke"), ("Yes: 1,200", "No: 1,200")]),
        ("Fire alarm|✓|✓|", "Fire alarm||✓|", [("✓", "")]),
        ("Fire alarm|12||", "Fire alarm||15|", [("12", "15")]),
        ("Fire alarm||✓|", "Fire alarm||✓|", []),
    ],
)
def test_a_cell_that_moves_to_another_column_is_a_change(old, new, expected):
    sides = (document(FIRST, table("Item|Yes|No|", "Exit sign||✓|", row, "Hose|✓||"), SECOND) for row in (old, new))
    assert changes(*sides) == expected


def test_a_new_column_or_row_moves_no_cell():
    old = document(table("Item|Yes|No", "Exit sign||✓", "Hose|✓|"))
    assert changes(old, document(table("Item|Note|Yes|No", "Exit sign|||✓", "Hose||✓|"))) == [("", "Note")]
    assert changes(old, document(table("Item|Yes|No", "Exit sign||✓", "Ladder||✓", "Hose|✓|"))) == [("", "Ladder ✓")]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("3. 4. 5. 6.", "2. 3. 4. 5.", [("3 … 6", "2 … 5")]),
        ("3 3.1 3.2 4.1", "4 4.1 4.2 5.1", [("3 … 4.1", "4 … 5.1")]),
        ("2.8 2.9 2.10 3.1", "2.9 2.10 2.11 3.1", [("2.8 … 2.10", "2.9 … 2.11")]),
        (
            "第九条 第十条 第十一条 第十二条",
            "第十条 第十一条 第十二条 第十三条",
            [("第九条 … 第十二条", "第十条 … 第十三条")],
        ),
        ("3. 4. 5. 6.", "2. 3. 4. 9.", [("3 … 5", "2 … 4"), ("6", "9")]),
        ("3. 4. 5. 6.", "3. 4. 6. 7.", [("5", "6"), ("6", "7")]),
        ("10 20 30 40", "11 21 31 40", [("10", "11"), ("20", "21"), ("30", "31")]),
    ],
)
def test_clauses_that_are_renumbered_alike_are_one_change(old, new, expected):
    sides = [[f"{label} {prose(seed, 2)}" for seed, label in enumerate(labels.split())] for labels in (old, new)]
    assert changes(*(document(*side) for side in sides)) == expected
