import random

import numpy as np
import pytest

from inspector.ocr import rapid, read_line
from inspector.ocr.ink import Strip, grey_of, percentiles, whitened
from inspector.ocr.line_metrics import Found
from inspector.ocr.recogniser import STRIP_HEIGHT
from inspector.pdf.render import render
from tests.scans import printed


def picture(text, font="tiro", ppi=200):
    page = printed(text, font=font)
    return grey_of(render(page.parent, 1, ppi, clip=(37, 49, page.get_text("words")[-1][2] + 3, 64)))


def read(image):
    height, width = image.shape
    return read_line.read_lines(image, [Strip((width - 1) / 2, (height - 1) / 2, width, height)], "")[0].text


class Scripted:
    """Skims one character, with a given likelihood, and reads "7" at full size."""

    characters, can_skim = ["", "1", "7", "l", " "], True

    def __init__(self, character, likelihood, missed):
        self.skimmed, self.likelihood, self.missed = self.characters.index(character), likelihood, missed

    def probabilities(self, strip):
        rows = np.eye(5, dtype=np.float32)[[0] * (strip.shape[1] // 8)]
        if len(strip) == STRIP_HEIGHT:
            rows[0] = np.eye(5)[2]
            return rows
        rows[0:40:2] = np.eye(5)[3]
        rows[40] = self.likelihood * np.eye(5)[self.skimmed] + (1 - self.likelihood) * np.eye(5)[2]
        rows[44] = 1 - self.missed, 0, self.missed, 0, 0
        return rows


@pytest.mark.parametrize(
    ("character", "likelihood", "missed", "stands"),
    [
        ("l", 0.75, 0, True),
        ("l", 0.65, 0, False),
        ("1", 0.95, 0, True),
        ("1", 0.85, 0, False),
        ("1", 1, 0.25, True),
        ("1", 1, 0.35, False),
    ],
)
def test_a_skimmed_line_stands_only_if_no_character_is_in_doubt(monkeypatch, character, likelihood, missed, stands):
    monkeypatch.setattr(read_line, "load_recogniser", lambda *_, **__: Scripted(character, likelihood, missed))
    assert read(np.full((48, 480), 255, np.uint8)) == ("l" * 20 + character if stands else "7")


@pytest.mark.parametrize(("doubtful", "stands"), [(6, True), (8, False)])
def test_no_skimmed_line_stands_on_a_page_where_many_are_in_doubt(monkeypatch, doubtful, stands):
    class Worsening(Scripted):
        likelihoods = iter([1] * (20 - doubtful) + [0.6] * doubtful)

        def probabilities(self, strip):
            self.likelihood = next(self.likelihoods, 1)
            return super().probabilities(strip)

    monkeypatch.setattr(read_line, "load_recogniser", lambda *_, **__: Worsening("1", 1, 0))
    readings = read_line.read_lines(np.full((48, 480), 255, np.uint8), [Strip(240, 24, 480, 48)] * 20, "")
    assert (readings[0].text != "7") == stands
    assert readings[-1].text == "7"


@pytest.mark.parametrize("font", ["tiro", "helv", "cour"])
def test_digits_on_grey_and_grainy_paper_are_read_exactly(font):
    pick = random.Random(font)
    text = "Paid 1111 and " + " or ".join(str(pick.randrange(10**7)) for _ in range(3))
    image = picture(text, font)
    grain = np.random.default_rng(0).normal(0, 10, image.shape)
    assert read(np.clip(40 + 0.65 * image + grain, 0, 255).astype(np.uint8)) == text


def test_whitening_keeps_print_that_is_lighter_than_its_ground():
    dark = picture("black words") // 2
    assert percentiles(whitened(dark), 2, 60) == [0, 255]
    both = np.hstack([dark, 254 - dark])
    assert np.array_equal(whitened(both), both)


@pytest.mark.parametrize(("length", "text"), [(9, "-"), (28, "一")])
def test_a_lone_stroke_is_a_hyphen_or_an_ideograph_by_its_length(length, text):
    ink = np.ones((1, 1), np.bool_)
    found = [Found("合计", 1, Strip(50, 50, 60, 30), ink), Found("一", 1, Strip(200, 50, length, 3), ink)]
    assert rapid._with_dashes(found)[1].text == text


def test_a_digit_at_which_the_detector_broke_a_line_is_read_once():
    page = printed("Clause 4.2 Terms of the loan")
    image, (_, number, _, _, _, last) = grey_of(render(page.parent, 1, 216)), page.get_text("words")
    spans = (40, number[2]), (number[2] - 4, last[2])
    strips = [Strip(1.5 * (left + right), 3 * 57, 3 * (right - left), 3 * 13) for left, right in spans]
    assert [each.text for each in rapid.read_strips(image, strips, "")] == ["Clause 4.2 Terms of the loan"]
