import re

import numpy as np
import pymupdf
import pytest

from inspector.document.model import Kind
from inspector.model.ocr import OcrSettings
from inspector.ocr import models, tesseract
from inspector.ocr import read_page as ocr_page
from inspector.ocr.engines import tesseract_lack
from inspector.ocr.ink import grey_of
from inspector.ocr.read_page import recognise
from inspector.ocr.recogniser import load_recogniser
from inspector.pdf.render import render
from tests.making import extract_here, prose, save, write
from tests.scans import printed, scan, text_of

CHINESE = "档案馆收到一批旧书，管理员先检查每一页是否完整清楚，然后为每本书编写号码。"
RUSSIAN = [
    "Архив получил старые книги и письма прошлой зимой",
    "Хранитель проверил каждую страницу и записал название",
    "Читатели теперь могут найти нужную книгу по одному слову",
]


def read(document, ppi=150):
    return recognise(render(document, 1, ppi), 1, OcrSettings(), [], may_turn=True)


@pytest.mark.parametrize("degrees", [0, -5, 90, 180, 273])
def test_lines_come_out_upright_with_true_sizes_and_baselines(degrees):
    page = read(scan(printed(prose(0, 3), size=(420, 420), top=190), degrees=degrees))
    assert " ".join(line.text for line in page.lines) == prose(0, 3)
    for index, line in enumerate(page.lines):
        assert line.main.size == pytest.approx(11, abs=0.9)
        assert (line.x0, line.main.baseline) == pytest.approx((40, 190 + 1.35 * 11 * index), abs=1.5)


@pytest.mark.parametrize(("degrees", "rotation"), [(90, 0), (-4, 0), (183, 90)])
def test_boxes_of_a_turned_scan_lie_on_the_displayed_page(tmp_path, degrees, rotation):
    original = printed(prose(0, 3), size=(460, 340), top=110)
    document = scan(original, degrees=degrees)
    document[0].set_rotation(rotation)
    rows, columns = np.nonzero(grey_of(render(document, 1, 72)) < 200)
    (block,) = extract_here(save(document, tmp_path / "a.pdf")).blocks
    assert block.text == prose(0, 3)
    inked = columns.min(), rows.min(), columns.max(), rows.max()
    # A paragraph's last line is short, so a skewed box reaches further than the ink at that corner.
    assert block.box == pytest.approx(inked, abs=4 if degrees % 90 == 0 else 20)
    assert np.all(np.subtract(block.box, inked) * (-1, -1, 1, 1) > -2)


def test_chinese_on_a_huge_page(tmp_path):
    path = save(scan(printed(CHINESE, font="china-s"), enlarged=30), tmp_path / "a.pdf")
    assert text_of(extract_here(path)) == CHINESE


def test_headings_lists_and_tables_reach_the_layout(tmp_path):
    page = pymupdf.open().new_page(width=420, height=400)
    write(page, "Winter Accounts", top=60, left=40, size=20)
    top = write(page, prose(0, 3), top=90, left=40, width=66) + 12
    for item in "Maps of the coast", "Letters from the port":
        page.draw_circle((48, top - 3), 1.6, fill=0)
        top = write(page, item, top=top, left=64) + 4
    rows = [["Shelf", "Boxes", "Lent"], ["North", "120", "7"], ["South", "85", "-"]]
    for down, row in enumerate(rows):
        for across, cell in enumerate(row):
            page.draw_rect((40 + 90 * across, 220 + 22 * down, 130 + 90 * across, 242 + 22 * down), width=0.6)
            write(page, cell, top=235 + 22 * down, left=50 + 90 * across)
    blocks = extract_here(save(scan(page, ppi=200, degrees=1.5), tmp_path / "a.pdf")).blocks
    assert [block.kind for block in blocks] == [Kind.HEADING, Kind.PARAGRAPH, *[Kind.LIST_ITEM] * 2, Kind.TABLE]
    assert [[cell.text for cell in row] for row in blocks[-1].rows] == rows


def russian():
    page = pymupdf.open().new_page(width=420, height=160)
    page.insert_font("serif", fontbuffer=pymupdf.Font("tiro").buffer)
    page.insert_text((30, 40), RUSSIAN * 2, fontname="serif", fontsize=12, lineheight=1.5)
    return page.parent


def test_another_script_is_refused_without_tesseract(monkeypatch):
    monkeypatch.setattr(ocr_page, "tesseract_lack", lambda _: "Tesseract is not installed")
    page = read(russian())
    assert page.lines == [] and "ocr.language" in str(page.problem)


@pytest.mark.skipif(bool(tesseract_lack("osd+rus+eng")), reason="needs Tesseract with Russian")
def test_another_script_goes_to_tesseract():
    assert [line.text for line in read(russian(), 250).lines] == RUSSIAN * 2


def test_the_quick_network_agrees_with_the_exact_one_and_needs_no_cache(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setattr(models, "cache_folder", lambda: tmp_path / "file")
    strip = grey_of(render(printed(prose(0, 1)).parent, 1, 216, clip=(36, 48, 300, 64)))
    quick = type(load_recogniser())(str(models.model_path("rec").parent), quick=True).probabilities(strip)
    assert np.mean(quick.argmax(axis=1) == load_recogniser().probabilities(strip).argmax(axis=1)) > 0.9


@pytest.mark.parametrize("family", ["serif", "sans-serif"])
def test_raised_digits_stay_raised_and_others_do_not_rise(family):
    document = pymupdf.open()
    html = (
        "Take 10<sup>-3</sup> grams for 2<sup>10</sup> groups, at 450<sup>1</sup> each.<br>"
        "研究表明<sup>[12]</sup>，提高了10<sup>4</sup>倍，共10叫号。<br>Pages 10-3 and 105 say 20° in 1996."
    )
    style = f"* {{font-family: {family}; font-size: 11px; line-height: 1.7}} sup {{font-size: 7.5px}}"
    document.new_page(width=340, height=130).insert_htmlbox((30, 30, 320, 120), html, css=style)
    text = "".join(line.text for line in read(document, 200).lines)
    assert re.findall("[0-9⁰¹²³⁴⁻-]+", text) == ["10⁻³", "2¹⁰", "450¹", "12", "10⁴", "10", "10-3", "105", "20", "1996"]


@pytest.mark.parametrize(("confidence", "language"), [(0.45, ""), (4.9, "rus")])
def test_a_script_counts_only_if_tesseract_can_tell_which_way_is_up(monkeypatch, confidence, language):
    seen = {"script": "Cyrillic", "script_conf": 3.3, "orientation_conf": confidence}
    monkeypatch.setattr(tesseract, "_orientation_and_script", lambda image, ppi: seen)
    assert tesseract.foreign_language(np.zeros((9, 9), np.uint8), 200) == language
