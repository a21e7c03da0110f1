import pymupdf

from inspector.model.settings import Limits
from inspector.model.source import Source
from inspector.pdf.fonts.drawn_glyphs import GlyphInventory
from inspector.pdf.open import empty_store, open_pdf
from inspector.pdf.pages import read_page, trace_page
from inspector.pdf.visibility.hidden_text import take_hidden_words
from tests.making import save


def page_with(content):
    document = pymupdf.open()
    (page := document.new_page()).insert_text((50, 100), "High water")
    [number] = page.get_contents()
    document.update_stream(number, document.xref_stream(number) + b" " + content)
    return document


def test_recording_changes_nothing_in_what_is_read():
    document = page_with(
        b"q 0 0 90 900 re W n 0 0 1 rg 10 10 50 50 re f BT /helv 11 Tf 50 500 Td (cut off by the clip) Tj ET Q "
        b"BT /helv 11 Tf 50 400 Td 2 Tr (bold) Tj 3 Tr ( unseen) Tj 0 Tr /Span<</ActualText(fi)>> BDC (X) Tj EMC ET"
    )
    page, trace = trace_page(document, 1)
    assert page == read_page(document, 1) and page.shapes
    assert trace.text.drawn() == "HighwatercutoffbytheclipboldunseenX"
    assert trace.text.declared() == "Highwatercutoffbytheclipboldunseenfi"


def test_an_empty_actual_text_does_not_cover_for_clipped_words():
    document = page_with(
        b"q 0 0 20 900 re W n /Span<</ActualText()>> BDC "
        b"BT /helv 11 Tf 50 500 Td (The buyer shall pay the whole of the fee at once.) Tj ET EMC Q"
    )
    found = take_hidden_words(document, *trace_page(document, 1))
    assert [words.text[:9] for words in found] == ["The buyer"]


def test_glyphs_are_counted_even_if_their_font_was_let_go_since_the_page_was_read(tmp_path):
    pdf = open_pdf(Source.of(save(page_with(b""), tmp_path / "a.pdf")), Limits())
    recorded = {1: trace_page(pdf.document, 1)[1].text}
    for _ in range(2):
        [font] = GlyphInventory(pdf, {"Helvetica"}, [1], with_runs=False, recorded=recorded).fonts
        assert sorted(glyph.claim for glyph in font.glyphs.values()) == sorted("High water")
        empty_store()
