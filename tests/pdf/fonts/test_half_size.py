import io

import pymupdf
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from inspector.model.settings import Limits
from inspector.model.source import Source
from inspector.pdf.fonts.half_size import resize_spans
from inspector.pdf.open import open_pdf
from inspector.pdf.pages import read_page
from inspector.pipeline.font_steps import survey_fonts
from tests.making import save


def bars(character, height):
    """A font whose one glyph is a bar, on an advance of 0.488 em."""
    builder, pen = FontBuilder(1000), TTGlyphPen(None)
    pen.moveTo((220, 0))
    for point in (220, height), (260, height), (260, 0):
        pen.lineTo(point)
    pen.closePath()
    builder.setupGlyphOrder([".notdef", "bar"])
    builder.setupCharacterMap({ord(character): "bar"})
    builder.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "bar": pen.glyph()})
    builder.setupHorizontalMetrics({".notdef": (488, 0), "bar": (488, 220)})
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Bars", "styleName": "Regular", "psName": "Bars"})
    builder.setupPost()
    builder.save(program := io.BytesIO())
    return program.getvalue()


@pytest.mark.parametrize(("character", "height", "size"), [("ｌ", 350, 9.76), ("ｌ", 700, 20), ("ı", 350, 20)])
def test_only_low_full_width_glyphs_on_half_an_em_show_at_half_size(tmp_path, character, height, size):
    document = pymupdf.open()
    document.new_page().insert_font("bars", fontbuffer=bars(character, height))
    document[0].insert_text((72, 200), character * 3, fontname="bars", fontsize=20)
    pdf = open_pdf(Source.of(save(document, tmp_path / "a.pdf")), Limits())
    page = read_page(pdf.document, 1)
    resize_spans(page, {name: usage.em for name, usage in survey_fonts(pdf, [page], {}).items()})
    assert page.lines[0].main.size == pytest.approx(size)
