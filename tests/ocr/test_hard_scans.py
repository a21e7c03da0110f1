"""Seals, other scripts, false layers, columns and figures on scanned pages."""

import math

import pymupdf
import pytest

from inspector.model.diagnosis import PageKind
from inspector.model.geometry import area, intersection
from inspector.model.ocr import OcrSettings
from inspector.model.page import UNMAPPED
from inspector.ocr import read_page as ocr_page
from inspector.ocr.engines import tesseract_lack
from inspector.ocr.read_page import recognise
from inspector.ocr.seals import lift_seals
from inspector.pdf.render import render
from tests.making import check_here, extract_here, prose, rules_of, save, write
from tests.scans import photograph, place, printed, scan, text_of, with_layer

FOREIGN = {
    "rus": [
        "Летом выставки проходят в старом саду у реки.",
        "В 1998 году здесь показали 412 больших картин.",
        "МОСКВА И ТОРГОВЛЯ",
    ],
    "ell": ["Το μουσείο άνοιξε την άνοιξη μετά την επισκευή.", "Οι επισκέπτες έρχονται με τις οικογένειές τους."],
    "vie": ["Thư viện nhận được nhiều sách cũ vào mùa đông.", "Một buổi chiều, bạn đọc đến tìm bản đồ cổ."],
}


def read(page, ppi=170):
    return recognise(render(page.parent, 1, ppi, colour=True), 1, OcrSettings(), [], may_turn=True)


def set_in_any_script(lines):
    page = pymupdf.open().new_page(width=440, height=40 + 24 * len(lines))
    page.insert_htmlbox(
        (20, 15, 440, page.rect.height), "<br>".join(lines), css="* {font-size: 13px; line-height: 1.7}"
    )
    return page


@pytest.fixture
def without_tesseract(monkeypatch):
    monkeypatch.setattr(ocr_page, "tesseract_lack", lambda _: tesseract_lack("none"))


@pytest.mark.usefixtures("without_tesseract")
@pytest.mark.parametrize("language", FOREIGN)
def test_a_script_that_cannot_be_read_leaves_no_scraps(tmp_path, language):
    page = set_in_any_script(FOREIGN[language])
    found = read(page)
    assert (found.lines, bool(found.problem)) == ([], True)
    assert "scan-needs-language" in rules_of(check_here(save(scan(page), tmp_path / "a.pdf")))


@pytest.mark.usefixtures("without_tesseract")
@pytest.mark.parametrize("language", FOREIGN)
def test_one_such_line_is_marked_among_the_others(language):
    english = [prose(seed, 1) for seed in range(4)]
    found = read(set_in_any_script([*english[:2], FOREIGN[language][0], *english[2:]]))
    assert [line.text for line in found.lines] == [*english[:2], UNMAPPED, *english[2:]]
    assert found.problem


@pytest.mark.parametrize("language", FOREIGN)
def test_tesseract_reads_it_where_it_has_the_language(language):
    if tesseract_lack(f"osd+eng+{language}"):
        pytest.skip(f"needs Tesseract with {language}")
    lines = [prose(seed, 1) for seed in range(4)] + FOREIGN[language][:1]
    for wanted in FOREIGN[language][:2], lines:
        assert [line.text for line in read(set_in_any_script(wanted), 250).lines] == wanted


def test_accents_leaders_and_formulas_are_no_other_script():
    lines = [
        "Đak čita knjigu, a đačka torba leži na podu.",
        "where α + β = γ and θ is small",
        "Preface " + "." * 70 + " 12",
    ]
    found = read(set_in_any_script(lines))
    assert (found.problem, found.lines[0].text) == (None, lines[0])


def stamp(page, box, colour, is_round=True):
    box = pymupdf.Rect(box)
    (page.draw_oval if is_round else page.draw_rect)(box, color=colour, width=2.5)
    middle = (box.tl + box.br) / 2
    for index, character in enumerate("东港市档案管理专用章"):
        angle = math.radians(200 - 24 * index)
        at = middle + pymupdf.Point(0.36 * box.width * math.cos(angle) - 7, 5 - 0.36 * box.height * math.sin(angle))
        page.insert_text(at, character, fontname="china-s", fontsize=14, color=colour)


@pytest.mark.parametrize(
    ("box", "colour", "is_round"),
    [
        ((150, 70, 270, 190), (0.8, 0.15, 0.2), True),
        ((140, 85, 290, 180), (0.25, 0.25, 0.8), True),
        ((150, 75, 260, 185), (0.9, 0, 0), False),
    ],
)
def test_a_seal_does_not_mix_with_the_words_under_it(box, colour, is_round):
    page = pymupdf.open().new_page(width=420, height=220)
    page.insert_text((90, 45), "东港市档案馆文件", fontname="china-s", fontsize=28, color=(0.9, 0, 0))
    stamp(page, box, colour, is_round)
    page.insert_text((130, 115), "东港市档案馆办公室", fontname="china-s", fontsize=16)
    page.insert_text((140, 150), "二零二三年五月九日", fontname="china-s", fontsize=16)
    assert [line.text for line in read(page).lines] == ["东港市档案馆文件", "东港市档案馆办公室", "二零二三年五月九日"]


def test_large_red_letters_are_no_seals():
    page = pymupdf.open().new_page(width=420, height=220)
    page.insert_text((20, 100), "国回田O0", fontname="china-s", fontsize=70, color=(0.9, 0, 0))
    raster = render(page.parent, 1, 150, colour=True)
    assert lift_seals(raster) == raster


@pytest.mark.parametrize("is_whole_page", [True, False])
def test_a_false_layer_on_one_page_is_set_aside(tmp_path, is_whole_page):
    def falsify(line):
        is_changed = is_whole_page or line.startswith(prose(5, 5)[:30])
        return "Nothing whatever is owed by us to anybody else" if is_changed else line

    document = pymupdf.open()
    for seed in range(16):
        document.insert_pdf(with_layer(prose(seed, 5), falsify if seed == 5 else lambda line: line))
    pages = check_here(save(document, tmp_path / "a.pdf")).facts.pages
    assert [page.number for page in pages if page.kind is PageKind.POOR_LAYER] == [6]


@pytest.mark.parametrize(("gutter", "degrees"), [(11, 0), (16, 1)])
def test_columns_are_read_one_after_the_other(tmp_path, gutter, degrees):
    page, texts = pymupdf.open().new_page(width=420, height=260), [prose(1, 7), prose(2, 7)]
    write(page, "The Harbour Diaries", top=40, left=130, size=18)
    for left, text in zip((30, 210 + gutter / 2), texts, strict=True):
        page.insert_textbox((left, 60, left + 180 - gutter / 2, 250), text, fontname="tiro", fontsize=10, align=3)
    found = text_of(extract_here(save(scan(page, ppi=200, degrees=degrees), tmp_path / "a.pdf")))
    assert found.split() == " ".join(["The Harbour Diaries", *texts]).split()


def test_the_pictures_on_a_scan_are_listed_and_a_table_is_not():
    page = printed(prose(0, 2), size=(420, 420), top=40)
    place(page, photograph(), photo := (40, 90, 180, 210))
    page.draw_polyline([(240, 90), (240, 210), (380, 210)])
    page.draw_bezier((240, 200), (290, 60), (330, 220), (380, 100))
    for down in range(3):
        for across in range(3):
            page.draw_rect((40 + 110 * across, 270 + 30 * down, 150 + 110 * across, 300 + 30 * down), width=0.6)
            write(page, f"Box {across}{down}", top=290 + 30 * down, left=50 + 110 * across)
    regions = sorted(read(page).picture_regions)
    assert len(regions) == 2
    for region, drawn in zip(regions, [photo, (240, 90, 380, 210)], strict=True):
        assert area(intersection(region, drawn)) > 0.85 * max(area(region), area(drawn))


@pytest.mark.usefixtures("without_tesseract")
def test_a_sign_that_the_recogniser_lacks_leaves_a_mark():
    (line,) = read(
        set_in_any_script(["The keeper wrote the sign &nbsp;⊑&nbsp; on the lid of the old wooden box"])
    ).lines
    assert line.text == f"The keeper wrote the sign {UNMAPPED} on the lid of the old wooden box"


def test_a_displayed_formula_is_listed_and_a_sum_in_a_table_is_not():
    page = printed(prose(0, 2), size=(420, 260), top=40)
    for text, left, top, size in (
        ("y =", 160, 100, 11),
        ("a + b", 186, 93, 11),
        ("2c", 192, 109, 11),
        ("(4)", 360, 100, 11),
    ):
        write(page, text, top=top, left=left, size=size)
    page.draw_line((183, 97), (213, 97), width=0.5)
    write(page, prose(1, 2), top=140, left=40, width=66)
    for left, cell in (40, "Group"), (160, "n = 76"), (260, "p = 0.04"), (360, "(12)"):
        write(page, cell, top=210, left=left)
    (region,) = read(page).formula_regions
    assert region == pytest.approx((158, 83, 214, 111), abs=5)
