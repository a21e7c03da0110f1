"""Maps that are wrong for only a few glyphs."""

import random

import pymupdf
import pytest

from inspector.fonts.repair import references
from inspector.fonts.repair.reference_cache import cached_table
from inspector.model.diagnosis import Verdict
from inspector.model.options import Method
from inspector.pdf.fonts.faces import Face
from inspector.pdf.fonts.font_objects import to_unicode_cmap
from tests.garbling import CHINESE, add_lines, draw_with, english, remap, replaced, typeset
from tests.making import book, check_here, extract_here, rules_of, save

INVOICE = "Order 30517 comes to 2,864.90 euros; x = 25 µm (± 4)."
WIDE = "这不是问题：大家进行查询、记录和整理；好吗？"


@pytest.fixture(autouse=True)
def no_names(monkeypatch):
    """The bundled faces keep their glyph names even as subsets."""
    monkeypatch.setattr(Face, "name", lambda face, number: str(number))


def closed_up(*texts):
    return "".join("".join(texts).split()).replace("µ", "μ")


def text_of(path, **options):
    return closed_up(*(block.text for block in extract_here(path, **options).blocks))


def permuted_digits(seed):
    return dict(zip("0123456789", random.Random(seed).sample("0123456789", 10), strict=True))


@pytest.mark.parametrize("face", ["tiro", "helv", "cobo"])
@pytest.mark.parametrize(
    "wrong",
    [
        *map(permuted_digits, range(2)),
        {"3": "8", "8": "3"},
        {"5": "6"},
        {"0": "O"},
        {"1": "l"},
        dict(zip("0123456789", "abcdefghij", strict=True)),
        dict(zip("0123456789", "olabcdefgh", strict=True)),
        {",": ".", ".": ","},
        {"=": "Z"},
        {"µ": "m"},
        {"±": "6"},
    ],
)
def test_wrong_digits_and_signs_are_found_and_mended(tmp_path, face, wrong):
    lines = [*english(sentences=4), INVOICE]
    path = save(remap(typeset(lines, face), replaced(wrong)), tmp_path / "a.pdf")
    report = check_here(path)
    is_stray = wrong.keys() <= {"=", "±"}
    assert (report.verdict is Verdict.SKIP, "font-false-map" in rules_of(report)) == (is_stray, True)
    assert text_of(path) == closed_up(*lines)


@pytest.mark.parametrize(
    "wrong", [{"，": "$", "。": "!", "、": "#"}, {"不": "丌"}, {"的": "癿", "进": "迚"}, {"大": "太"}]
)
def test_wrong_chinese_marks_and_characters_are_mended(tmp_path, wrong):
    path = save(remap(typeset([*CHINESE, WIDE], "cjk"), replaced(wrong)), tmp_path / "a.pdf")
    assert text_of(path) == closed_up(*CHINESE, WIDE)


@pytest.mark.parametrize("wrong", [None, "\0", "i", "&", "\ue001", " "])
def test_a_ligature_is_read_whatever_it_is_mapped_to(tmp_path, wrong):
    lines = [*english(), "The ﬁrst ofﬁce is on this ﬂoor."]
    path = save(remap(typeset(lines), replaced({"ﬁ": wrong, "ﬂ": wrong})), tmp_path / "a.pdf")
    assert text_of(path).endswith(closed_up("The first office is on this floor."))


@pytest.mark.parametrize("claim", ["Ɵ", "t", "5"])
def test_a_ligature_that_unicode_lacks_is_read(tmp_path, claim):
    """A glyph that joins t and i, as Calibri has, made as a Type 3 picture of the two."""
    ink = next(references.reference_inks("ti"))
    width, height = ink.image.size
    picture = f"{width} 0 0 {height} {ink.left} {-ink.top - height} cm BI /W {width} /H {height} /IM true /D [1 0] ID "
    document = book()
    glyph, mapping, font = (document.get_new_xref() for _ in range(3))
    bits = ink.image.point(lambda value: 255 * (value > 127)).convert("1").tobytes()
    for number, stream in (
        (glyph, f"26 0 0 0 30 40 d1 {picture}".encode() + bits + b" EI"),
        (mapping, to_unicode_cmap({1: claim})),
    ):
        document.update_object(number, "<<>>")
        document.update_stream(number, stream)
    document.update_object(
        font,
        f"<</Type/Font/Subtype/Type3/FontBBox[0 0 30 40]/FontMatrix[.0208 0 0 .0208 0 0]/CharProcs<</g {glyph} 0 R>>"
        f"/Encoding<</Differences[1/g]>>/FirstChar 1/LastChar 1/Widths[26]/ToUnicode {mapping} 0 R>>",
    )
    draw_with(document, font, "/tiro 11 Tf (sta) Tj /Signs 11 Tf <01> Tj /tiro 11 Tf (on) Tj")
    assert text_of(save(document, tmp_path / "a.pdf")).endswith("station")


@pytest.mark.parametrize("face", ["tiro", "helv", "tibi"])
@pytest.mark.parametrize("wrong", [{}, {"½": "¼"}, {"¾": "½"}, {"²": "³"}, {"‰": "%"}, {"%": "‰"}])
def test_signs_that_differ_in_one_part_are_told_apart(tmp_path, face, wrong):
    lines = [*english(sentences=4), "Take ½ or ¾ of 12 m², at 5% or 3‰, for note¹."]
    path = save(remap(typeset(lines, face), replaced(wrong)), tmp_path / "a.pdf")
    assert ("font-false-map" in rules_of(check_here(path))) == bool(wrong)
    assert text_of(path) == closed_up(*lines)


@pytest.mark.parametrize("font", ["Helvetica", "Calibri"])
@pytest.mark.parametrize(("wrong", "is_false"), [({"8": "3", "6": "1"}, True), ({";": "$"}, True), ({"-": "−"}, False)])
def test_a_false_map_is_caught_in_a_font_that_is_not_embedded(tmp_path, monkeypatch, font, wrong, is_false):
    monkeypatch.undo()
    document, line = book(), "It comes to 2,864.90 euros; pay by 4-5 May."
    mapping, number = document.get_new_xref(), document.get_new_xref()
    document.update_object(mapping, "<<>>")
    document.update_stream(mapping, to_unicode_cmap({ord(each): wrong.get(each, each) for each in line}))
    entries = f"/BaseFont/{font}/Encoding/WinAnsiEncoding/ToUnicode {mapping} 0 R"
    document.update_object(number, f"<</Type/Font/Subtype/TrueType{entries}>>")
    draw_with(document, number, f"/Signs 11 Tf ({line}) Tj")
    path = save(document, tmp_path / "a.pdf")
    assert ("font-false-map" in rules_of(check_here(path))) == is_false
    assert text_of(path).endswith(closed_up(line if is_false else line.replace("-", "−")))


def test_a_cyrillic_word_stored_as_latin_1_is_mended(tmp_path):
    lines = [*english(), "It opens in декабре."]
    stored = {letter: letter.encode("cp1251").decode("latin-1") for letter in "декабр"}
    assert text_of(save(remap(typeset(lines), replaced(stored)), tmp_path / "a.pdf")) == closed_up(*lines)


def test_a_private_use_tick_is_mended_without_a_second_reading(tmp_path):
    document = typeset(english())
    add_lines(document[0], ["✓"], "zadb", top=400)
    number = next(font[0] for font in document[0].get_fonts() if "Dingbats" in font[3])
    mapping = int(document.xref_get_key(number, "ToUnicode")[1].split()[0])
    document.update_stream(mapping, to_unicode_cmap({pymupdf.Font("zadb").has_glyph(ord("✓")): "\uf033"}))
    extracted = extract_here(save(document, tmp_path / "a.pdf"))
    assert (extracted.blocks[-1].text[-1], extracted.routes) == ("✓", ["text"])


def test_one_short_word_in_a_font_of_its_own_is_mended(tmp_path):
    document = typeset(english())
    add_lines(document[0], ["Paid"], "hebo", top=400)
    path = save(remap(document, replaced(dict(zip("Pa", "Vo", strict=True))), only="Sans"), tmp_path / "a.pdf")
    assert text_of(path).endswith("Paid")
    assert text_of(path, method=Method.TEXT).endswith("Void")


@pytest.mark.parametrize("face", ["tiro", "tibi", "heit", "coit", "noto", "cjk"])
def test_a_sound_font_is_left_alone(tmp_path, face):
    lines = ["".join(map(chr, range(start, start + 47))) for start in (0x21, 0x50, 0xC0)] + [INVOICE]
    path = save(typeset(lines, face), tmp_path / "a.pdf")
    assert [font.misread for font in check_here(path).facts.fonts] == [[]]
    assert not extract_here(path).warnings


def test_a_glyph_like_nothing_leaves_a_mark_a_finding_and_a_warning_and_takes_a_correction(tmp_path):
    document = typeset(english())
    add_lines(document[0], ["Baths ♨ open"], "cjk", top=400)
    path = save(remap(document, replaced({"♨": "\ue123"})), tmp_path / "a.pdf")
    report, extracted = check_here(path), extract_here(path)
    assert (report.verdict, "glyphs-unidentified" in rules_of(report)) == (Verdict.SKIP, True)
    assert extracted.blocks[-1].text == "Baths \ufffd open"
    assert [warning.code for warning in extracted.warnings] == ["glyphs-unidentified"]
    (glyph,) = extracted.doubtful_glyphs
    corrected = extract_here(path, glyphs={glyph.font: {glyph.code: "❦"}})
    assert (corrected.blocks[-1].text, corrected.warnings) == ("Baths ❦ open", [])


def test_reference_shapes_are_drawn_once_and_again_if_their_file_is_damaged(tmp_path, monkeypatch):
    monkeypatch.setenv("INSPECTOR_CACHE", str(tmp_path))
    drawings = []

    def edges():
        return cached_table("ab", lambda: drawings.append(1) or references._table("ab"))[0].edges.tolist()

    assert (edges(), len(drawings)) == (edges(), 1)
    (file,) = (tmp_path / "shapes").iterdir()
    file.write_bytes(file.read_bytes()[:200])
    assert (edges(), len(drawings)) == (edges(), 2)


@pytest.mark.parametrize("wrong", [{"未": "末"}, {"已": "己"}, {"入": "人"}])
def test_near_twins_are_told_apart_in_a_known_face(tmp_path, wrong):
    lines = [*CHINESE[:3], "船票已经卖完，重量未超过十吨，请从东门进入。"]
    path = save(remap(typeset(lines, "cjk"), replaced(wrong)), tmp_path / "a.pdf")
    assert text_of(path) == closed_up(*lines)


def test_one_ligature_that_claims_to_be_another_is_mended(tmp_path):
    lines = [*english(sentences=4), "The ﬁnal ﬂeet left the ofﬁce."]
    path = save(remap(typeset(lines, "tiro"), replaced({"ﬁ": "ﬀ", "ﬂ": "ﬀ"})), tmp_path / "a.pdf")
    assert text_of(path).endswith(closed_up("The final fleet left the office."))
