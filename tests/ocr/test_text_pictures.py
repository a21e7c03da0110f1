"""Pictures of text on pages that have text of their own."""

import pymupdf
import pytest

from inspector.document.model import Kind
from inspector.model.diagnosis import PageKind, Verdict
from tests.making import book, check_here, extract_here, prose, rules_of, save, write
from tests.scans import photograph, picture_of, place, printed, text_of

BOX = 72, 260, 492, 420
LETTER = prose(7, 5)
ROWS = [
    ["Shelf", "Boxes", "Letters"],
    *(
        [name, str(120 + 37 * n), str(4051 - 311 * n)]
        for n, name in enumerate(["North", "South", "Attic", "Cellar", "Stairs"])
    ),
]


def letter(degrees=0, ppi=150):
    return picture_of(printed(LETTER, size=(420, 160), top=40), ppi, degrees)


def coloured(page):
    return page.get_pixmap(dpi=130).pil_image()


def table(is_ruled):
    page = pymupdf.open().new_page(width=420, height=160)
    page.draw_rect((10, 10, 410, 33), fill=(0.1, 0.2, 0.5) if is_ruled else 1, color=None)
    for down, row in enumerate(ROWS):
        for across, cell in enumerate(row):
            if is_ruled:
                page.draw_rect((10 + 133 * across, 10 + 23 * down, 143 + 133 * across, 33 + 23 * down), width=0.6)
            page.insert_text((20 + 133 * across, 26 + 23 * down), cell, fontsize=12, color=[is_ruled and not down] * 3)
    return coloured(page)


def screenshot(has_side_panel):
    page = pymupdf.open().new_page(width=420, height=160)
    page.draw_rect((0, 0, 420, 22), fill=(0.2, 0.3, 0.6), color=None)
    page.insert_text((8, 15), "Notes    File   Edit   View", color=(1, 1, 1))
    if has_side_panel:
        page.draw_rect((0, 22, 80, 160), fill=(0.75, 0.78, 0.8), color=None)
    write(page, LETTER, top=45, left=90, width=66)
    return coloured(page)


def chart():
    page = pymupdf.open().new_page(width=420, height=160)
    for index in range(7):
        page.insert_text((10, 20 + 20 * index), f"Reading room {index}")
        page.draw_rect((110, 9 + 20 * index, 150 + 30 * index, 23 + 20 * index), fill=(0.3, 0.5, 0.8), color=None)
        page.insert_text((380, 20 + 20 * index), str(1200 + 31 * index))
    return coloured(page)


def pasted(tmp_path, image, box=BOX, after="", strips=1):
    document = book(1)
    height, step = image.height // strips, (box[3] - box[1]) / strips
    for index in range(strips):
        strip = image.crop((0, index * height, image.width, (index + 1) * height))
        place(document[0], strip, (box[0], box[1] + index * step, box[2], box[1] + (index + 1) * step))
    write(document[0], after or prose(2, 2), top=box[3] + 25)
    return save(document, tmp_path / "a.pdf")


@pytest.mark.parametrize(("degrees", "strips"), [(0, 1), (2, 1), (0, 8)])
def test_a_pasted_scan_is_read_in_its_place(tmp_path, degrees, strips):
    path = pasted(tmp_path, letter(degrees), strips=strips)
    report = check_here(path)
    assert (report.verdict, report.facts.pages[0].kind) == (Verdict.PARTIAL, PageKind.TEXT_WITH_SCAN)
    assert "picture-holds-text" in rules_of(report)
    document = extract_here(path)
    assert list(filter(None, text_of(document).split("\n"))) == [prose(1), LETTER, prose(2, 2)]
    assert len(document.assets) == 1  # to check the reading by


def test_a_scan_pasted_sideways_is_read(tmp_path):
    assert LETTER in text_of(extract_here(pasted(tmp_path, letter(90), (200, 240, 360, 660))))


@pytest.mark.parametrize("is_ruled", [False, True])
def test_a_pictured_table_becomes_a_table(tmp_path, is_ruled):
    (found,) = [block for block in extract_here(pasted(tmp_path, table(is_ruled))).blocks if block.kind is Kind.TABLE]
    assert [[cell.text for cell in row] for row in found.rows] == ROWS


def test_without_ocr_the_page_keeps_its_text_and_says_what_it_lacks(tmp_path):
    text = text_of(extract_here(pasted(tmp_path, letter()), ocr=False))
    assert "a picture on it holds text" in text and prose(1) in text


@pytest.mark.parametrize("make", [lambda: screenshot(True), lambda: screenshot(False), chart, photograph])
def test_a_figure_is_not_read(tmp_path, make):
    assert check_here(pasted(tmp_path, make())).verdict is Verdict.SKIP


def test_a_caption_makes_a_figure(tmp_path):
    assert check_here(pasted(tmp_path, letter(), after="Figure 3: The keeper's letter")).verdict is Verdict.SKIP


def test_a_page_that_is_all_screenshot_is_no_scan(tmp_path):
    document = book(3)
    place(document.new_page(1), screenshot(True).resize((1500, 1000)), (40, 100, 555, 480))
    assert check_here(save(document, tmp_path / "a.pdf")).verdict is Verdict.SKIP


def test_slides_with_words_in_their_background_are_no_scans(tmp_path):
    background = pymupdf.open().new_page(width=720, height=405)
    background.draw_rect((0, 0, 720, 50), fill=(0.1, 0.3, 0.6))
    write(
        background,
        "The Harbour Archive, meeting of keepers and clerks, held at the old customs house",
        top=390,
        size=14,
    )
    document = pymupdf.open()
    for seed in range(3):
        write(place(document.new_page(width=720, height=405), coloured(background)), prose(seed, 1), size=20)
    assert check_here(save(document, tmp_path / "a.pdf")).verdict is Verdict.SKIP
