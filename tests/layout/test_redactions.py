"""A sentence shows where words were taken from it."""

import pymupdf
import pytest

from inspector.document.model import Kind
from tests.making import book, extract_here, save, write

SENTENCE = "The parcel was not left with Edith Varga, who had asked for it on the first of May."


def covered(page, box):
    page.draw_rect(box, color=None, fill=(0, 0, 0))


def marked(page, box):
    page.add_redact_annot(box)


def removed(page, box):
    page.add_redact_annot(box + pymupdf.Rect(0.5, 0, -0.5, 0), fill=(0, 0, 0))
    page.apply_redactions()


def last_block(folder, document):
    return extract_here(save(document, folder / "a.pdf")).blocks[-1]


@pytest.mark.parametrize("redact", [covered, marked, removed])
@pytest.mark.parametrize("words", ["Edith Varga", "not", "The parcel", "first of May."])
def test_redacted_words_leave_a_mark(redact, words, tmp_path):
    write(page := (document := book())[0], SENTENCE, top=400)
    redact(page, page.search_for(words)[-1])
    block = last_block(tmp_path, document)
    assert (block.kind, block.text) == (Kind.PARAGRAPH, SENTENCE.replace(words, "███"))


@pytest.mark.parametrize("redact", [covered, removed])
def test_so_does_a_cell(redact, tmp_path):
    page, rows = (
        (document := book())[0],
        [["Name", "Role", "Fee"], ["Edith Varga", "lender", "40"], ["Ann", "clerk", "9"]],
    )
    for row, cells in enumerate(rows):
        for column, text in enumerate(cells):
            page.draw_rect((72 + 120 * column, 400 + 24 * row, 192 + 120 * column, 424 + 24 * row))
            page.insert_text((78 + 120 * column, 416 + 24 * row), text, fontname="tiro")
    redact(page, page.search_for("Edith Varga")[0])
    text = last_block(tmp_path, document).plain_text
    assert "Varga" not in text and "lender\t40" in text
    assert redact is removed or "███\tlender" in text


def test_a_label_on_the_bar_is_mark_enough(tmp_path):
    write(page := (document := book())[0], SENTENCE, top=400)
    covered(page, box := page.search_for("Edith Varga")[0])
    page.insert_text((box.x0 + 9, 400), "(b)(6)", fontname="tiro", color=(1, 1, 1))
    text = last_block(tmp_path, document).text
    assert "(b)(6)" in text and "█" not in text


def test_the_bars_of_a_chart_are_no_redactions(tmp_path):
    page = (document := book())[0]
    for row, (label, value) in enumerate([("North", 40), ("South coast", 90), ("East", 65)]):
        page.insert_text((140 - pymupdf.get_text_length(label, "tiro"), 400 + 16 * row), label, fontname="tiro")
        covered(page, (143, 391 + 16 * row, 143 + value, 402 + 16 * row))
        page.insert_text((146 + value, 400 + 16 * row), f"{value} %", fontname="tiro")
    assert "█" not in repr(extract_here(save(document, tmp_path / "a.pdf")).blocks)


def test_the_bars_of_a_chart_and_a_legends_swatch_are_no_redactions(tmp_path):
    page = (document := book())[0]
    label = "I have the tools that I need for my work"
    right = 72 + pymupdf.get_text_length(label, fontsize=11)
    for y, length, after in (400, 120, "60%"), (420, 90, "45%"), (440, 150, "75%"), (520, 11, "and at home as well"):
        shift = 30 * (y > 500)
        page.insert_text((72 + shift, y), label, fontsize=11)
        page.draw_rect((right + shift + 4, y - 9, right + shift + 4 + length, y + 1), color=None, fill=0.1)
        page.insert_text((right + shift + 8 + length, y), after, fontsize=11)
    assert not any("█" in block.plain_text for block in extract_here(save(document, tmp_path / "a.pdf")).blocks)
