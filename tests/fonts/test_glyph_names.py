"""Glyphs that are read by their names or codes, and the tall signs of formulas."""

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.misc.psCharStrings import T2CharString
from PIL import Image

from inspector.fonts.repair.large_signs import is_large, read_large_sign
from inspector.fonts.repair.references import reference_inks
from inspector.fonts.repair.shapes import Ink, is_barcode
from inspector.model.diagnosis import Verdict
from tests.garbling import draw_with
from tests.making import book, check_here, extract_here, rules_of, save


def with_font(tmp_path, font, codes):
    """A page of prose, and then these codes in a font with this dictionary."""
    document = book()
    number = document.get_new_xref()
    document.update_object(number, f"<</Type/Font{font}>>")
    draw_with(document, number, f"/Signs 11 Tf <{codes}> Tj")
    return document, number, tmp_path / "a.pdf"


def last_text(document, path):
    return extract_here(save(document, path)).blocks[-1].text


@pytest.mark.parametrize(
    ("font", "codes", "text"),
    [
        ("/Subtype/Type1/BaseFont/Symbol", "6d20b3", "µ ≥"),
        ("/Subtype/TrueType/BaseFont/SymbolMT/Encoding/WinAnsiEncoding", "6120b3", "α ≥"),
        ("/Subtype/Type1/BaseFont/ZapfDingbats", "342038", "✔ ✘"),
        ("/Subtype/TrueType/BaseFont/Wingdings/Encoding/WinAnsiEncoding", "fe20a820fc", "☑ ☐ ✓"),
    ],
)
def test_a_symbol_font_that_is_not_embedded_is_read_by_its_codes(tmp_path, font, codes, text):
    document, _, path = with_font(tmp_path, font, codes)
    assert last_text(document, path).endswith(text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("summationdisplay", "∑"),
        ("integraltext", "∫"),
        ("radicalBigg", "√"),
        ("parenleftbig2", "("),
        ("bracketlefttp", "⎡"),
        ("nelement", "∉"),
        ("Rbbb", "ℝ"),
        ("Acal", "𝒜"),
    ],
)
def test_a_glyph_is_read_by_its_tex_name(tmp_path, name, text):
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder([".notdef", name])
    blot = [0, 0, "rmoveto", 500, 0, 0, 500, -500, 0, "rlineto", "endchar"]
    builder.setupCFF("Extension", {}, {each: T2CharString(program=blot) for each in (".notdef", name)}, {})
    font = f"/Subtype/Type1/BaseFont/Extension/FirstChar 88/LastChar 88/Widths[600]/Encoding<</Differences[88/{name}]>>"
    document, number, path = with_font(tmp_path, font, "58")
    program = document.get_new_xref()
    document.update_object(program, "<</Subtype/Type1C>>")
    builder.font.recalcBBoxes = False
    document.update_stream(program, builder.font["CFF "].compile(builder.font))
    document.xref_set_key(number, "FontDescriptor", f"<</FontName/Extension/Flags 4/FontFile3 {program} 0 R>>")
    assert last_text(document, path).endswith(text)
    report = check_here(path)
    assert (report.verdict, "glyphs-misread" in rules_of(report)) == (Verdict.SKIP, True)


@pytest.mark.parametrize("sign", "(){}[]∑∏∫√")
def test_a_tall_sign_is_read_whatever_it_claims(sign):
    image = next(reference_inks(sign)).image
    tall = image.resize((round(1.4 * image.width), 2 * image.height), Image.Resampling.BILINEAR)
    assert is_large(Ink.of(tall, 0, 0))
    assert read_large_sign(Ink.of(tall, 0, 0), "#") == sign


def test_a_tall_initial_is_no_sign():
    for letter in "AEILMS":
        image = next(reference_inks(letter)).image
        assert read_large_sign(Ink.of(image.resize((3 * image.width, 3 * image.height)), 0, -96), letter) == ""


def test_the_bars_of_a_barcode_font_are_not_taken_for_signs():
    def bars(pattern):
        return Ink.of(
            Image.frombytes("L", (len(pattern), 40), bytes(255 * (each == "1") for each in pattern) * 40), 0, -40
        )

    assert is_barcode([*map(bars, ["1100101", "1011001", "1001011"])])
    assert not is_barcode([next(reference_inks(letter)) for letter in "lIH"])
