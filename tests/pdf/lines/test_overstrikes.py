"""Strokes and slashes through text change what it says."""

import pymupdf
import pytest

from inspector.document.model import MarkKind
from tests.making import book, extract_here, save

SENTENCE = "The fee is not refundable after the first of May."


def struck_words(folder, draw, rotation=0):
    page = (document := book())[0]
    page.insert_text((72, 400), SENTENCE, fontname="tiro", fontsize=12)
    x0, _, x1, _ = page.search_for("not refundable")[0]
    draw(page, x0, x1)
    page.set_rotation(rotation)
    blocks = extract_here(save(document, folder / "a.pdf")).blocks
    return [
        each.text[mark.start : mark.end] for each in blocks for mark in each.marks if mark.kind is MarkKind.STRUCK_OUT
    ]


def wave(x0, x1, y, height, steps=14):
    return [(x0 + (x1 - x0) * step / steps, y + height * (-1) ** step) for step in range(steps + 1)]


def ink(page, points, width=1.5, colour=(1, 0, 0), opacity=1):
    annotation = page.add_ink_annot([points])
    annotation.set_border(width=width)
    annotation.set_colors(stroke=colour)
    annotation.update(opacity=opacity)


STRIKES = {
    "slanted": lambda page, x0, x1: page.draw_line((x0, 401), (x1, 392)),
    "thick": lambda page, x0, x1: page.draw_rect((x0, 395, x1, 398), color=None, fill=(1, 0, 0)),
    "dotted": lambda page, x0, x1: [
        page.draw_rect((x, 396, x + 1.5, 397), color=None, fill=0) for x in range(int(x0), int(x1), 3)
    ],
    "picture": lambda page, x0, x1: page.insert_image(
        (x0, 395, x1, 398), pixmap=pymupdf.Pixmap(pymupdf.csGRAY, 2, 1, b"\0\x40", False), keep_proportion=False
    ),
    "a cross": lambda page, x0, x1: [page.draw_line((x0, a), (x1, b)) for a, b in ((401, 392), (392, 401))],
    "line annotation": lambda page, x0, x1: page.add_line_annot((x0, 399), (x1, 394)),
    "ink": lambda page, x0, x1: ink(page, wave(x0, x1, 396.5, 1)),
    "ink that overshoots": lambda page, x0, x1: ink(page, wave(x0 - 5, x1 + 9, 396.5, 1.5)),
    "ink that stops short": lambda page, x0, x1: ink(page, wave(x0 + 3, x1 - 12, 396.5, 1)),
    "scribble": lambda page, x0, x1: ink(page, wave(x0, x1, 396, 5), 1),
    "curve": lambda page, x0, x1: page.draw_bezier((x0, 398), (x0 + 20, 391), (x1 - 20, 402), (x1, 394)),
    "filled outline": lambda page, x0, x1: page.draw_polyline(
        [(x0, 399), (x1, 394), (x1, 395.2), (x0, 400.2)], color=None, fill=(0, 0, 0.6)
    ),
}
OTHERS = {
    "ring": lambda page, x0, x1: page.draw_oval((x0 - 4, 388, x1 + 4, 405)),
    "tight ring": lambda page, x0, x1: page.draw_oval((x0 - 2, 390, x1 + 2, 403)),
    "rounded frame": lambda page, x0, x1: page.draw_rect((x0 - 2, 389, x1 + 2, 404), radius=0.3),
    "wavy underline": lambda page, x0, x1: ink(page, wave(x0, x1, 402, 1)),
    "highlighter": lambda page, x0, x1: ink(page, wave(x0, x1, 396, 1), 10, opacity=0.4),
    "yellow pen": lambda page, x0, x1: ink(page, wave(x0, x1, 396, 1), 3, (1, 1, 0)),
    "passing arrow": lambda page, x0, x1: page.draw_line((x0, 430), (x1, 364)),
    "speck": lambda page, x0, x1: page.draw_rect((x0, 395, x0 + 9, 398), color=None, fill=(1, 0, 0)),
    "tick": lambda page, x0, x1: ink(page, [(x0, 396), (x0 + 4, 402), (x0 + 14, 382)]),
}


@pytest.mark.parametrize("name", STRIKES)
def test_a_stroke_through_words_strikes_them_out(name, tmp_path):
    assert struck_words(tmp_path, STRIKES[name]) == ["not refundable"]


@pytest.mark.parametrize("name", OTHERS)
def test_other_strokes_do_not(name, tmp_path):
    assert struck_words(tmp_path, OTHERS[name]) == []


def overstruck(folder, sign, is_slash_first, font="tiro", shift=0):
    page = (document := book())[0]

    def width(text):
        return pymupdf.get_text_length(text, font, 12)

    left = 72 + width("It holds if x ")
    pair = [(left, sign), (left + (width(sign) - width("/")) / 2 + shift, "/")]
    writer = pymupdf.TextWriter(page.rect)
    after = left + width(sign) + shift, " 0 and fails otherwise."
    for x, text in (72, "It holds if x "), *(pair[::-1] if is_slash_first else pair), after:
        writer.append((x, 400), text, pymupdf.Font(font), 12)
    writer.write_text(page)
    return extract_here(save(document, folder / "a.pdf")).blocks[-1].text


@pytest.mark.parametrize("font", ["tiro", "cour"])
@pytest.mark.parametrize("is_slash_first", [True, False])
@pytest.mark.parametrize(("sign", "negated"), ["=≠", "<≮", ">≯"])
def test_a_slash_through_a_relation_negates_it(sign, negated, is_slash_first, font, tmp_path):
    assert overstruck(tmp_path, sign, is_slash_first, font) == f"It holds if x {negated} 0 and fails otherwise."


def test_a_slash_beside_one_does_not(tmp_path):
    assert "x =/ 0" in overstruck(tmp_path, "=", False, "cour", shift=7.2)


def test_a_word_typed_into_its_gap_later_is_read_there(tmp_path):
    page = (document := book())[0]
    left = 72 + pymupdf.get_text_length("We sent 5 maps and ", "tiro", 12)
    writer = pymupdf.TextWriter(page.rect)
    for place, text in ((72, 400), "We sent 5 maps and "), ((left + 6, 400), " charts to them."), ((72, 500), "End."):
        writer.append(place, text, pymupdf.Font("tiro"), 12)
    writer.append((left, 400), "5", pymupdf.Font("tiro"), 12)
    writer.write_text(page)
    assert "We sent 5 maps and 5 charts to them." in repr(extract_here(save(document, tmp_path / "a.pdf")).blocks)


def test_a_ground_that_is_cut_into_strips_strikes_nothing(tmp_path):
    def strips(page, x0, x1):
        for row in range(16):
            strip = pymupdf.Pixmap(pymupdf.csRGB, (0, 0, 40, 1), False)
            strip.set_rect(strip.irect, (255, 240 - row, 150))
            page.insert_image((x0, 388 + row, x1, 389 + row), pixmap=strip, keep_proportion=False, overlay=False)

    assert struck_words(tmp_path, strips) == []
