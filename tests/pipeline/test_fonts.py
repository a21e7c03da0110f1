import subprocess
import sys

import pymupdf
import pytest

from inspector.fonts.repair import clues
from inspector.model.diagnosis import Verdict
from inspector.model.fonts import DoubtfulGlyph, FontHealth
from inspector.model.options import Method
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pipeline.font_steps import draw_glyph, repair_fonts
from tests.garbling import (
    CHINESE,
    add_lines,
    add_page,
    english,
    remap,
    replaced,
    shuffled,
    stripped,
    true_maps,
    typeset,
    without_programs,
)
from tests.making import book, check_here, extract_here, rules_of, save

RUSSIAN = [
    "Каждый день библиотекарь проверяет новые книги и записывает",
    "их названия, чтобы читатели могли найти нужное.",
]
GREEK = ["Η βιβλιοθήκη ανοίγει κάθε πρωί και κλείνει αργά το βράδυ.", "Οι αναγνώστες ψάχνουν ξανά τους παλιούς χάρτες."]
VIETNAMESE = [
    "Thư viện mở cửa từ sáng sớm đến chiều tối mỗi ngày.",
    "Những cuốn sách cũ được giữ cẩn thận, để tránh ẩm mốc và nắng gắt.",
]


@pytest.fixture
def no_clues(monkeypatch):
    """The bundled faces keep their glyph names even as subsets."""
    monkeypatch.setattr(clues, "SOURCES", clues.SOURCES[:1])


def text_of(path, **options):
    return "".join("".join(block.text for block in extract_here(path, **options).blocks).split())


def closed_up(lines):
    return "".join("".join(lines).split())


def repair_of(path, corrections=None):
    fonts = [font for font in check_here(path).facts.fonts if font.health is not FontHealth.SOUND]
    return repair_fonts(Source.of(path, ()), Settings(), fonts, corrections or {})


@pytest.mark.parametrize(("lines", "face"), [(english(), "noto"), (english(), "tiit"), (CHINESE, "cjk")])
@pytest.mark.parametrize(("change", "rule"), [(stripped, "font-unmapped"), (shuffled, "font-false-map")])
def test_a_garbled_font_is_found_and_read(tmp_path, no_clues, lines, face, change, rule):
    path = save(remap(typeset(lines, face), change), tmp_path / "a.pdf")
    report = check_here(path)
    assert report.verdict is Verdict.GARBLED
    assert rule in rules_of(report)
    assert text_of(path) == closed_up(lines)


@pytest.mark.parametrize(
    "wrong",
    [
        {"e": "a", "a": "e"},
        {"r": "q"},
        {"e": None},
        {"s": "\ue001", "t": "\ue002"},
        dict(zip("nsl", "kvz", strict=True)),
    ],
)
def test_a_partly_wrong_map_is_found_and_mended(tmp_path, no_clues, wrong):
    lines = [*english(sentences=24), "It is said that this is the end of it, and that it is to stay in a box."] * 2
    path = save(remap(typeset(lines), replaced(wrong)), tmp_path / "a.pdf")
    assert check_here(path).verdict is Verdict.GARBLED
    assert text_of(path) == closed_up(lines)


@pytest.mark.parametrize(
    ("title", "change"),
    [
        ("前言", stripped),
        ("安静的档案馆", stripped),
        ("安静的档案馆", replaced(dict(zip("安静的档案馆", "奇伦瓦酸卜尾", strict=True)))),
    ],
)
def test_a_garbled_title_is_enough(tmp_path, title, change):
    document = typeset(english())
    add_lines(document[0], [title], "cjk", size=20, top=70)
    path = save(remap(document, change, only="Droid"), tmp_path / "a.pdf")
    assert check_here(path).verdict is Verdict.GARBLED
    assert text_of(path).startswith(title)


def test_unmapped_leaders_and_bullets_lose_no_words(tmp_path):
    lines = [f"• {line[:40]}{'·' * 30} {number}" for number, line in enumerate(english())]
    report = check_here(save(remap(typeset(lines), replaced({"·": None, "•": None})), tmp_path / "a.pdf"))
    assert report.verdict is Verdict.SKIP
    assert report.facts.fonts[0].coverage < 0.7


def test_text_that_is_no_language_but_is_what_the_page_shows_is_sound(tmp_path):
    report = check_here(save(typeset(["xqzj wvkp gfhx zzqk jvbx mqwt kkzx pqvf"] * 5), tmp_path / "a.pdf"))
    assert report.verdict is Verdict.SKIP
    assert (report.facts.fonts[0].level, report.facts.fonts[0].shape_agreement) == (3, 1)


def test_one_garbled_page_among_fonts_of_the_same_name(tmp_path):
    document = pymupdf.open()
    for number in range(12):
        page = typeset(english(number))
        document.insert_pdf(remap(page, shuffled if number == 7 else dict))
    path = save(document, tmp_path / "a.pdf")
    assert [finding.pages for finding in check_here(path).findings if finding.rule == "font-false-map"] == [[8]]
    assert closed_up(english(7)) in text_of(path)


def test_a_correction_reaches_the_same_glyph_in_every_subset(tmp_path):
    document = pymupdf.open()
    for number in range(3):
        document.insert_pdf(remap(typeset(english(number)), stripped))
    path = save(document, tmp_path / "a.pdf")
    code = min(true_maps(typeset(["e"])).popitem()[1])
    key = min(repair_of(path).maps)
    wanted = closed_up(line for number in range(3) for line in english(number)).replace("e", "é")
    assert text_of(path, glyphs={key: {code: "é"}}) == wanted
    picture = pymupdf.Pixmap(draw_glyph(Source.of(path, ()), Settings(), DoubtfulGlyph(key, code, "e", page=1)))
    assert picture.width > 64
    assert not picture.is_unicolor


@pytest.mark.parametrize(("lines", "face"), [(english(), "noto"), (CHINESE, "cjk")])
def test_forced_repair_leaves_a_sound_font_alone(tmp_path, lines, face):
    path = save(typeset(lines, face), tmp_path / "a.pdf")
    assert repair_fonts(Source.of(path, ()), Settings(), check_here(path).facts.fonts, {}).maps == {}
    assert text_of(path, method=Method.REPAIR) == closed_up(lines)


@pytest.mark.parametrize("face", ["noto", "cjk"], ids=["glyph names", "cmap"])
def test_cyrillic_is_read_by_the_programs_own_clues(tmp_path, face):
    path = save(remap(typeset(RUSSIAN, face), stripped, keep_clues=True), tmp_path / "a.pdf")
    assert text_of(path, ocr=False) == closed_up(RUSSIAN)


@pytest.mark.parametrize("lines", [RUSSIAN, GREEK, VIETNAMESE, [*english(), "It is called Зима here."]])
@pytest.mark.parametrize("change", [stripped, shuffled])
def test_other_alphabets_are_read_by_their_shapes(tmp_path, no_clues, lines, change):
    path = save(remap(typeset(lines), change), tmp_path / "a.pdf")
    assert check_here(path).verdict is Verdict.GARBLED
    assert text_of(path, ocr=False) == closed_up(lines)


def test_a_script_that_repair_cannot_read_is_refused_and_named(tmp_path, no_clues):
    lines = ["이 도서관은 아이들에게 사전을 주고 있다", "그들의 나라에서 한국 사상의 보고이다"]
    repair = repair_of(save(remap(typeset(lines, "cjk"), stripped), tmp_path / "a.pdf"))
    assert (repair.unread_pages, repair.substitute_pages, repair.language) == ([1], [], "kor")


@pytest.mark.parametrize("change", [stripped, shuffled])
def test_a_substitutes_glyphs_are_never_read(tmp_path, change):
    path = save(without_programs(remap(typeset(english()), change)), tmp_path / "a.pdf")
    assert {"font-not-embedded"} < rules_of(check_here(path))
    assert repair_of(path).substitute_pages == [1]
    (note,) = extract_here(path).blocks
    assert "neither embedded nor mapped" in note.text


def test_a_missing_font_with_a_true_map_is_only_a_warning(tmp_path):
    report = check_here(save(without_programs(typeset(english())), tmp_path / "a.pdf"))
    assert report.verdict is Verdict.SKIP
    assert "font-not-embedded" in rules_of(report)


def test_a_standard_font_that_is_not_embedded_is_noted_as_a_risk(tmp_path):
    report = check_here(save(book(), tmp_path / "a.pdf"))
    assert ("font-not-embedded", "info") in [(finding.rule, finding.severity) for finding in report.findings]
    assert report.condition == "at_risk"


def test_text_that_is_a_window_onto_a_picture_is_repaired(tmp_path):
    document = remap(typeset(["Every student described the winter diary"]), stripped)
    for number in document[0].get_contents():
        drawn = document.xref_stream(number).replace(b"BT", b"BT 7 Tr").replace(b"ET", b"ET 0 0 595 842 re f")
        document.update_stream(number, drawn)
    assert text_of(save(document, tmp_path / "a.pdf")) == "Everystudentdescribedthewinterdiary"


def test_an_encrypted_file_is_repaired(tmp_path):
    locks = {"encryption": pymupdf.PDF_ENCRYPT_AES_256, "user_pw": "open", "owner_pw": "own"}
    path = save(remap(typeset(english()), shuffled), tmp_path / "a.pdf", **locks)
    assert text_of(path, passwords=("open",)) == closed_up(english())


def test_a_healthy_book_does_not_load_the_recogniser(tmp_path):
    document = book(3)
    add_page(document, CHINESE, "cjk")
    path = save(document, tmp_path / "a.pdf")
    script = (
        "import sys; from tests.making import extract_here; extract_here(sys.argv[1]);"
        "print({'onnxruntime'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True).stdout == "set()\n"
