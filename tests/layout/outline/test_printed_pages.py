import random

import pytest

from inspector.layout.outline.landmarks import find_landmarks
from inspector.layout.outline.resolve import resolve_outline
from inspector.model.outline import Bookmarks
from tests.layout.setting import flow, line, sheets
from tests.making import prose


def printed(extras, count=8):
    pages = sheets(*[[*flow([prose(number)]), *extras(number)] for number in range(1, count + 1)])
    return list(map(resolve_outline(Bookmarks(), {}, find_landmarks(pages), ()).printed_pages.get, range(1, count + 1)))


@pytest.mark.parametrize(
    "form",
    ["{}", "- {} -", "{} / 40", "Page {} of 40", "第 {} 页 共 40 页", "{} | Harbour Ltd", "Tide tables - {}", "[{}]"],
)
@pytest.mark.parametrize("y", [50, 770])
def test_the_forms_of_a_page_number(form, y):
    assert printed(lambda n: [line(form.format(n + 6), 280, y, 9)]) == [str(n) for n in range(7, 15)]


def test_digits_that_are_drawn_one_by_one_make_one_number():
    def digits(number):
        return [line(chr(0xFF10 + int(digit)), 500 + 4 * place, 60, 8) for place, digit in enumerate(str(585 + number))]

    assert printed(digits) == [str(n) for n in range(586, 594)]


def test_front_matter_the_body_and_an_appendix_each_have_their_count():
    numbers = ["", "ii", "iii", "1", "2", "", "4", "A-1", "A-2", ""]
    found = printed(lambda n: [line(numbers[n - 1], 290, 770)] * bool(numbers[n - 1]), 10)
    assert found == ["i", "ii", "iii", "1", "2", "3", "4", "A-1", "A-2", None]


def test_a_briefs_own_numbers_outweigh_the_courts():
    def both(n):
        return [line(f"Case 1:20-cv-12 Filed 01/02/20 Page {n} of 8", 99, 20), *[line(str(n - 2), 290, 770)] * (n > 2)]

    assert printed(both)[2:] == list("123456")


@pytest.mark.parametrize("form", ["Invoice No. {}", "Question {}", "{} March 2024", "201{}", "Weekly tide report {}"])
def test_other_things_that_count_on_are_no_page_numbers(form):
    assert printed(lambda n: [line(form.format(n), y=50)]) == [None] * 8


@pytest.mark.parametrize("seed", range(10))
def test_chance_numbers_give_none(seed):
    chance = random.Random(seed)
    assert printed(lambda n: [line(str(chance.randint(1, 60)), 290, 770)], 30) == [None] * 30


def test_a_journal_may_count_within_an_articles_number():
    assert printed(lambda n: [line(f"054302-{n}", 280, 770, 9)]) == [f"054302-{n}" for n in range(1, 9)]


def test_a_radical_may_stand_for_the_word_page():
    assert printed(lambda n: [line(f"第 {n + 6} \u2eda", 280, 770, 9)]) == [str(n) for n in range(7, 15)]


def test_labels_give_unnumbered_front_matter_none_of_the_bodys_numbers():
    pages = sheets(*[[*flow([prose(n)]), *[line(str(n - 3), 290, 770)] * (n > 4)] for n in range(1, 11)])
    labels = dict(enumerate(["Cover", *"231234567"], 1))
    found = resolve_outline(Bookmarks(), labels, find_landmarks(pages), ()).printed_pages
    assert [found.get(n) for n in range(1, 7)] == ["Cover", None, None, "1", "2", "3"]
