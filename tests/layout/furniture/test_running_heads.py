import random

import pytest
from msgspec.structs import replace

from inspector.document.model import Kind
from inspector.model.page import BOLD, Page, Route
from tests.layout.setting import compose, flow, line, sheets, stack, texts_of
from tests.making import prose

PAGES = range(1, 9)
BODY = [prose(number) for number in PAGES]


def book(extras, clean=True):
    return compose(sheets(*[extras(number) + flow([prose(number)]) for number in PAGES]), clean=clean)


def heads_and_folios(number):
    head = "The Harbour Book" if number % 2 else ["Tides", "Nets", "Nets", "Ropes"][number // 2 - 1]
    titles = [line(head, y=400, size=14)] if number in (2, 4, 8) else []
    return [line(head, y=60, size=9), line(f"- {number + 20} -", 290, 760), *titles]


def test_heads_and_page_numbers_go_on_record_even_where_a_head_appears_once():
    blocks, removed = book(heads_and_folios)
    assert [block.text for block in blocks if block.kind is not Kind.HEADING] == BODY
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
    blocks, _ = book(lambda number: [line(f"{numerals[number - 1]} A foreword by the keeper", y=60, size=9)])
    assert [block.text for block in blocks] == BODY


def test_watermarks_go_whether_slanted_or_pale():
    slanted = replace(line("DRAFT", 200, 400, 50), direction=(0.7, -0.7))
    for stamp in slanted, line("Lent by the town library", 200, 400, color=0xC8C8C8):
        blocks, removed = book(lambda number, stamp=stamp: [stamp])
        assert [block.text for block in blocks] == BODY
        assert {removal.reason for removal in removed} == {"watermark"}


def test_a_pale_heading_is_no_watermark():
    assert book(lambda number: [line("Tides", y=90, size=24, color=0xAAAAAA)] if number == 3 else [])[1] == []


def test_huge_text_over_the_body_of_every_page_is_a_watermark_in_any_colour():
    blocks, removed = book(lambda number: [line("COPY", 150, 165, 50, color=0x808080)])
    assert ([block.text for block in blocks], {removal.text for removal in removed}) == (BODY, {"COPY"})


@pytest.mark.parametrize("direction", [(1.0, 0.0), (0.9, -0.4)])
@pytest.mark.parametrize(("text", "pages"), [("COPY", [3]), ("Seen by the harbour master", [2, 6]), ("作废", PAGES)])
def test_a_stamp_stays_and_leaves_the_text_under_it_whole(text, pages, direction):
    stamp = replace(line(text, 150, 165, 50, color=0xD90000), direction=direction)
    blocks, removed = book(lambda number: [stamp] * (number in pages))
    assert [block.page for block in blocks if block.text == text] == list(pages)
    assert ([block.text for block in blocks if block.text != text], removed) == (BODY, [])


def spaced(text, x, y, size=8):
    """Each character as a line of its own."""
    return [line(character, x + index * size / 2, y, size) for index, character in enumerate(text) if character != " "]


FURNITURE = {
    "letter-spaced": lambda n: [line(" ".join("harbour letters"), 200, 50, 7), *spaced(str(580 + n), 100, 50)],
    "alternating": lambda n: [
        line(["Lin and Berg", "On tides"][n % 2], 250, 50, 8),
        line(str(n), 100 + n % 2 * 400, 50),
    ],
    "guide words": lambda n: [line(NAMES[n], 250, 50, 8), line(str(n), 100 + n % 2 * 400, 50)],
    "browser": lambda n: [line(f"https://example.org/a?b={n * n}", 30, 785, 8), line(f"{n}/8", 560, 785, 8)],
    "court": lambda n: [line(f"Case 1:20-cv-0123 Document 5 Filed 01/02/20 Page {n} of 8 PageID #: {n + 70}", 80, 20)],
    "after the text": lambda n: [line(f"Harbour Ltd | Annual report | {n}", 200, 300 + 31 * n, 8)],
    "large": lambda n: [line("HB-2163", 100 + n % 2 * 300, 58, 18)],
    "one publisher's line": lambda n: [line("978-1-4799/13/$31.00 ©2013 Harbour Press", 100, 770, 8)] * (n == 1),
    "one journal's line": lambda n: [line("Harbour Studies 12 (2016) 77–85", 200, 50, 8)] * (n == 1),
    "boxed": lambda n: [
        *(line("Harbour Ltd", 100, 44), line("Quality manual", 250, 38), line("Edition B", 430, 32)),
        *(line("Mooring", 250, 50), line(f"Page {n} of 8", 430, 56)),
    ],
}
NAMES = ["", "Alma Reyes", "Tomas Berg", "Ida Lund", "Wei Chen", "Omar Said", "Eva Novak", "Jon Ward", "Mia Rossi"]


@pytest.mark.parametrize("kind", FURNITURE)
def test_furniture_goes(kind):
    assert [block.text for block in book(FURNITURE[kind])[0]] == BODY


@pytest.mark.parametrize(("y", "size"), [(50, 10), (50, 8), (770, 8)])
@pytest.mark.parametrize("has_folio", [False, True])
@pytest.mark.parametrize(
    "row",
    [
        lambda n: ["Northern Supplies", f"Invoice No. {73226 + n}"],
        lambda n: ["Invoice No.", str(1040 + n)],
        lambda n: ["Northern Supplies", str(50000 + n)],
        lambda n: [f"Rechnung {300 + n}"],
        lambda n: [f"发票号码：{n + 20}"],
        lambda n: ["Employee", NAMES[n]],
        lambda n: ["Payslip", NAMES[(n + 1) // 2]],
        lambda n: [f"{10 + n} March 2024"],
        lambda n: [f"Monday, March {10 + n}"],
        lambda n: [f"2024-03-{10 + n}"],
        lambda n: [f"2024年3月{10 + n}日"],
        lambda n: [f"Day {n}"],
        lambda n: [f"{n} de enero de 2024"],
        lambda n: ["Delivery note", f"DN-{210 + n}"],
        lambda n: [f"Northern docket {310 + n}"],
        lambda n: ["Card ending 4471"],
        lambda n: ["Account 93640763"],
        lambda n: ["账号：6222 0210 0112 3456"],
        lambda n: ["Statement", "DE89 3704 0044 0532 0130"],
    ],
)
def test_what_differs_from_page_to_page_or_names_the_record_stays(row, has_folio, y, size):
    def extras(number):
        parts = [line(text, 100 + 150 * index, y, size) for index, text in enumerate(row(number))]
        return parts + [line(f"Page {number} of 8", 480, y, size)] * has_folio

    text = " ".join(block.plain_text for block in book(extras)[0])
    assert all(row(number)[-1] in text for number in PAGES)
    assert "Page" not in text


@pytest.mark.parametrize("note", ["{n} Ibid", "{n}https://example.org/{name}", "1 Told by {name}", "* Told by {name}"])
def test_footnotes_stay(note):
    assert book(lambda n: [line(note.format(n=n, name=NAMES[n]), y=740, size=8)])[1] == []


@pytest.mark.parametrize(("label", "number"), [("Shares held:", "450"), ("Shares held", "450"), ("Children:", "1")])
@pytest.mark.parametrize("x", [100, 295])
def test_a_lone_number_stays(label, number, x):
    assert compose(sheets([*flow(BODY[:1]), line(label, x, 740), line(number, x, 768)]))[1] == []


def test_the_ranks_of_a_list_are_no_line_numbers():
    ranks = stack([str(rank) for rank in range(1, 26)], x=60, pitch=22)
    clubs = stack([f"{NAMES[1 + rank % 8]} Rowing and Sailing Club" for rank in range(25)], pitch=22)
    assert compose(sheets([*ranks, *clubs]))[1] == []


@pytest.mark.parametrize("seed", range(40))
def test_whatever_stands_in_the_margins_stays_or_goes_on_record(seed):
    chance = random.Random(seed)
    forms = [
        "{n}",
        "- {n} -",
        "Page {n} of 8",
        "{k}",
        "iv",
        "Tides",
        "{name}",
        "2.{k} Nets",
        "References",
        "第{k}章",
        "A",
    ]
    rows = [
        (chance.choice(forms), y, chance.choice([6, 8, 10, 24])) for y in chance.sample([20, 50, 80, 720, 750, 780], 4)
    ]

    def extras(n):
        words = {"n": n, "k": chance.randint(1, 9), "name": NAMES[n]}
        return [
            line(form.format(**words), 100 + n % 2 * 200, y, size) for form, y, size in rows if chance.random() < 0.8
        ]

    pages = sheets(*[extras(number) + flow([prose(number)]) for number in PAGES])
    given = sorted(character for page in pages for each in page.lines for character in each.text if character.isalnum())
    blocks, removed = compose(pages)
    kept = "".join([block.plain_text for block in blocks] + [removal.text for removal in removed])
    assert sorted(filter(str.isalnum, kept)) == given


def test_a_head_may_wander_on_a_scan_that_is_declared_large():
    def scan(number):
        lines = [
            line("Harbour rules", 500, 300 + number % 3 * 40, 50),
            *flow([prose(number)], 500, 700, size=50, pitch=65),
        ]
        return Page(number, 3000, 4000, lines, route=Route.OCR)

    assert [block.text for block in compose(list(map(scan, PAGES)))[0]] == BODY


def test_a_large_head_goes_where_its_page_number_changes_sides():
    def head(number):
        text, x = (f"{number + 20} Ann B. Lee", 100) if number % 2 == 0 else (f"On spring tides {number + 20}", 380)
        return [line(text, x, 60, 13)] * (number > 1)

    assert [block.text for block in book(head)[0]] == BODY


@pytest.mark.parametrize(
    ("head", "kept"),
    [
        ("Policy number AB/77213", 1),
        ("Case No. 2:21-cv-0413", 1),
        ("INV-2024-0071", 1),
        ("PO 77120", 1),
        ("Tides Vol. 45 No. 4 2016", 0),
    ],
)
def test_a_long_number_with_a_label_stays_once(head, kept):
    assert [block.text for block in book(lambda _: [line(head, y=60, size=8)])[0]] == [head] * kept + BODY


@pytest.mark.parametrize("route", [Route.TEXT, Route.OCR])
@pytest.mark.parametrize("pitch", [14, 40])
def test_lines_that_are_all_the_text_of_every_page_stay(route, pitch):
    texts = ["The ferry leaves at noon.", "Tickets are sold on the quay.", "Dogs travel free."]
    pages = sheets(*[[line(text, y=70 + pitch * at) for at, text in enumerate(texts)] for _ in range(2)])
    blocks, removed = compose([replace(page, route=route) for page in pages])
    assert (" ".join(block.text for block in blocks), removed) == (" ".join(texts * 2), [])


def test_a_foot_goes_from_a_first_page_that_sets_it_smaller_and_lower():
    def foot(number):
        words = "Please read the notice at the end"
        if number == 1:
            return [line(words, y=770, size=8)]
        return [line(words, y=755, size=9), line(str(number), 500, 755, 9)]

    assert texts_of(*[foot(number) + flow([prose(number)], y=600) for number in PAGES]) == BODY
