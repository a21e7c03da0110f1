import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.diagnosis.page_facts import measure_page
from inspector.diagnosis.page_kinds import Judge
from inspector.diagnosis.verdicts import judge
from inspector.model.diagnosis import PageFacts, PageKind, Thresholds, Verdict
from inspector.model.page import Page, Picture
from inspector.pipeline.verdict_step import spread


def coverage(*boxes):
    pictures = [Picture(box, 100, 100, 72, "JPEG", "Gray", 8, 10) for box in boxes]
    return measure_page(Page(1, 100, 100, pictures=pictures), Thresholds()).image_ratio


def test_coverage_unites_and_clips_boxes():
    assert coverage((0, 0, 50, 100), (0, 0, 50, 100), (25, 0, 60, 100)) == 0.6
    assert coverage((-100, -100, 50, 50), (200, 200, 300, 300)) == 0.25
    assert coverage(*[(0, top / 10, 100, (top + 1) / 10) for top in range(1000)]) == 1


@given(st.lists(st.tuples(*[st.integers(-2, 12)] * 4), max_size=6))
def test_coverage_equals_a_count_of_squares(boxes):
    squares = {(x, y) for x0, y0, x1, y1 in boxes for x in range(x0, x1) for y in range(y0, y1)}
    inside = sum(0 <= x < 10 and 0 <= y < 10 for x, y in squares)
    assert coverage(*[tuple(10 * edge for edge in box) for box in boxes]) == pytest.approx(inside / 100)


@given(st.integers(0, 70))
def test_spread_gives_every_page_once(count):
    order = list(spread(range(count)))
    assert sorted(order) == list(range(count))
    assert count < 3 or order[:3] == [count // 2, 0, count - 1]


def book_with(**figures):
    pages = [PageFacts(number, 595, 842, visible_characters=900, body_characters=900) for number in (1, 3)]
    return [pages[0], PageFacts(2, 595, 842, **figures), pages[1]]


def test_a_page_in_doubt_needs_ocr_until_a_probe_clears_it():
    assert judge(book_with(image_ratio=1), [], Thresholds()).ocr_pages == [2]
    cleared = judge(book_with(image_ratio=1, pictured_letters=4), [], Thresholds())
    assert (cleared.verdict, cleared.level, cleared.pages[1].kind) == (Verdict.SKIP, 3, PageKind.PICTURE)


def test_stored_figures_are_judged_again_without_being_changed():
    stored = judge(book_with(image_ratio=0.8, pictured_letters=100), [], Thresholds())
    assert stored.verdict is Verdict.SKIP
    assert judge(stored.pages, [], Thresholds(scan_coverage=0.7)).verdict is Verdict.PARTIAL
    assert stored.pages[1].kind is PageKind.PICTURE


@pytest.mark.parametrize(
    ("misreadings", "agreements", "is_poor"),
    [
        (0, (1, 1, 1, 0.2), False),  # one bad line is spared
        (0, (0.9, 0.9, 1, 0.9), True),
        (0, (), False),
        (5, (), True),  # suspect, and no probe could clear it
        (5, (1, 1, 1, 0.92), True),
        (5, (1, 1, 1, 1), False),  # part numbers, say
        (40, (), True),
    ],
)
def test_layers(misreadings, agreements, is_poor):
    pages = book_with(image_ratio=1, invisible_characters=1000, misreadings=misreadings, layer_agreements=agreements)
    assert judge(pages, [], Thresholds()).ocr_pages == [2] * is_poor


@given(st.lists(st.sampled_from([1.0, 0.95, 0.8, 0.3]), min_size=6, max_size=6), st.sampled_from([0, 5]))
def test_stopping_the_layer_probe_early_keeps_the_verdict(agreements, misreadings):
    def book(shares):
        return book_with(image_ratio=1, invisible_characters=1000, misreadings=misreadings, layer_agreements=shares)

    kinds = Judge(book(()), Thresholds())
    read = next((count for count in range(1, 6) if kinds.is_layer_beyond_hope(agreements[:count], 6)), 6)
    early, whole = (judge(book(tuple(shares)), [], Thresholds()) for shares in (agreements[:read], agreements))
    assert early.verdict is whole.verdict
