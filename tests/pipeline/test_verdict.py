import subprocess
import sys

import pymupdf
import pytest
from PIL import Image

from inspector.model.diagnosis import PageKind, Verdict
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pipeline.verdict_step import name_language
from tests.making import book, check_here, extract_here, prose, rules_of, save, write
from tests.scans import add_scan, outlined, photograph, picture_of, place, printed, scan, text_of, with_layer


@pytest.fixture
def check(tmp_path):
    return lambda document: check_here(save(document, tmp_path / "a.pdf", deflate=True))


def pages_of(report, rule):
    return [page for finding in report.findings if finding.rule == rule for page in finding.pages]


def test_text_alone_decides_a_healthy_book(check):
    document = book(3)
    write(document.new_page(0), "A Title", size=30)
    diagnosis = check(document).facts.diagnosis
    assert (diagnosis.verdict, diagnosis.level, diagnosis.l2_img_ratio) == (Verdict.SKIP, 1, 0)


@pytest.mark.parametrize("degrees", [0, 4, 90])
def test_a_scan_needs_ocr(check, degrees):
    report = check(scan(degrees=degrees))
    assert (report.verdict, pages_of(report, "page-scanned")) == (Verdict.OCR_REQUIRED, [1])


def test_a_stamp_does_not_make_a_scan_text(check):
    document = scan(printed(prose(0, 8), size=(420, 600), top=120))
    write(document[0], "Downloaded from the county library on 3 May 2020. " * 2, top=20, left=10, size=7, width=200)
    assert check(document).verdict is Verdict.OCR_REQUIRED


@pytest.mark.parametrize("at", [0, 17, 30])
def test_one_scanned_page_is_found_even_where_a_cover_would_be(check, at):
    document = book(30)
    add_scan(document, printed(prose(0, 8)), at=at)
    report = check(document)
    assert (report.verdict, report.facts.diagnosis.ocr_pages) == (Verdict.PARTIAL, [at + 1])


def test_a_scan_pasted_within_the_margins_is_found(check):
    document = book(4)
    place(document.new_page(2), picture_of(printed(prose(0, 12))), (40, 100, 555, 470))
    assert check(document).facts.diagnosis.ocr_pages == [3]


def test_covers_plates_backgrounds_and_blanks_need_nothing(check):
    document = book(8)
    add_scan(document, printed("The Harbour Diaries"), at=0)
    place(document.new_page(3), photograph(1))
    write(place(document.new_page(4), photograph(2)), prose(9, 3))
    document.new_page(5)
    report = check(document)
    kinds = [page.kind for page in report.facts.pages[3:6]]
    assert (report.verdict, kinds) == (Verdict.SKIP, [PageKind.PICTURE, PageKind.TEXT, PageKind.BLANK])
    assert not rules_of(report) & {"page-scanned", "image-low-resolution"}


@pytest.mark.parametrize(
    ("image", "verdict"),
    [
        (photograph(), Verdict.SKIP),
        (Image.new("L", (600, 800), 235), Verdict.SKIP),
        (picture_of(printed("Paid in full", size=(200, 120))), Verdict.OCR_REQUIRED),
    ],
)
def test_a_file_with_no_text_is_probed(check, image, verdict):
    document = pymupdf.open()
    place(document.new_page(), image, (100, 100, 350, 250))
    report = check(document)
    assert (report.verdict, report.facts.diagnosis.level) == (verdict, 3)


def test_small_print_on_a_poster_is_found(check):
    assert check(scan(printed(prose(0, 20), size=(2384, 3370)), ppi=90)).verdict is Verdict.OCR_REQUIRED


def test_outlined_text(check):
    drawn = outlined(printed(prose(0, 4)))
    report = check(drawn)
    assert (report.verdict, pages_of(report, "page-outlined")) == (Verdict.OCR_REQUIRED, [1])
    document = book(4)
    document.insert_pdf(drawn, start_at=2)
    assert pages_of(check(document), "page-outlined") == [3]


@pytest.mark.parametrize("shift", [0, 7])
def test_a_good_layer_is_trusted_even_out_of_register(check, shift):
    report = check(with_layer(prose(3, 10), shift=shift))
    assert (report.verdict, report.facts.diagnosis.l3_conf) == (Verdict.SKIP, 1)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda line: line.replace("e", "c"),  # errors that only the picture gives away
        lambda line: line.replace("i", "1").replace("o", "0"),
        lambda line: "Scanned by the records office" * ("The" in line),
    ],
)
def test_a_poor_layer_is_not(check, spoil):
    report = check(with_layer(prose(3, 10), spoil))
    assert (report.verdict, pages_of(report, "ocr-layer-poor")) == (Verdict.PARTIAL, [1])


@pytest.mark.parametrize(("ppi", "enlarged", "pages"), [(90, 1, [1]), (150, 1, []), (300, 4, [])])
def test_low_resolution_is_judged_at_the_size_of_paper(check, ppi, enlarged, pages):
    document = scan(printed(prose(), size=(595, 842)), ppi=ppi, enlarged=enlarged)
    assert pages_of(check(document), "image-low-resolution") == pages


def test_lost_pages_are_reported_and_leave_a_note(tmp_path):
    whole = book(6).tobytes()
    (path := tmp_path / "cut.pdf").write_bytes(whole[: len(whole) // 2])
    report = check_here(path)
    assert report.verdict is Verdict.PARTIAL
    assert 6 in pages_of(report, "page-damaged") and 1 not in pages_of(report, "page-damaged")
    assert "[Page 6 was not recovered" in text_of(extract_here(path))


def test_a_file_whose_only_content_is_lost_is_corrupt(check):
    document = book(1)
    document.xref_set_key(document[0].xref, "Contents", f"{document.get_new_xref()} 0 R")
    assert check(document).verdict is Verdict.CORRUPT


def test_a_scan_that_cannot_be_decoded_is_not_blank(check):
    document = scan()
    image = document[0].get_images()[0][0]
    document.update_stream(image, b"not a picture", compress=False)
    document.xref_set_key(image, "Filter", "/DCTDecode")
    assert check(document).verdict is Verdict.CORRUPT


@pytest.mark.parametrize(
    ("text", "font", "language"),
    [(prose(), "tiro", "eng"), ("档案馆收到一批旧书，管理员检查每一页。" * 4, "china-s", "chi_sim")],
)
def test_a_scans_language_is_named(tmp_path, text, font, language):
    path = save(scan(printed(text, font=font)), tmp_path / "a.pdf")
    assert name_language(Source.of(path), Settings(), check_here(path).facts.diagnosis) == language


def test_a_healthy_book_with_a_cover_loads_nothing_heavy(tmp_path):
    document = book(6)
    place(document.new_page(0), photograph())
    document.new_page(3)
    script = (
        "import sys; from tests.making import *; check_here(sys.argv[1]); extract_here(sys.argv[1]);"
        "print(sorted({'numpy', 'cv2', 'onnxruntime'} & set(sys.modules)))"
    )
    command = [sys.executable, "-c", script, save(document, tmp_path / "a.pdf")]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "[]\n"
