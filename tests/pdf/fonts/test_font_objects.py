import pymupdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from inspector.pdf.fonts.font_objects import find_fonts, overlay_maps, to_unicode_cmap
from inspector.pdf.pages import read_page
from tests.garbling import typeset


def with_font(dictionary, is_direct=False):
    document = pymupdf.open()
    page = document.new_page()
    page.insert_text((72, 72), "ab")
    if not is_direct:
        number = document.get_new_xref()
        document.update_object(number, dictionary)
        dictionary = f"{number} 0 R"
    document.xref_set_key(page.xref, "Resources", f"<</Font<</helv {dictionary}>>>>")
    return pymupdf.open(stream=document.tobytes())


def test_an_embedded_font_declares_itself():
    document = typeset(["字"], "cjk")
    (font,) = find_fonts(document, [1])
    facts = font.facts()
    assert (facts.type, facts.encoding, facts.is_embedded, facts.has_to_unicode) == (
        "CID TrueType",
        "Identity-H",
        True,
        True,
    )


@pytest.mark.parametrize(
    ("name", "title", "is_standard"),
    [
        ("Arial-BoldMT", "Arial-BoldMT", True),
        ("ArialNarrow", "ArialNarrow", False),
        ("#BF#AC#CC#E5", "楷体", False),
        ("#E6#A5#B7#E4#BD#93", "楷体", False),
        ("ABCDEF+AVeryLongNameForATypeface-Italic", "AVeryLongNameForATypeface-Italic", False),
    ],
)
def test_names_match_the_spans_and_read_well(name, title, is_standard):
    document = with_font(f"<</Type/Font/Subtype/TrueType/BaseFont/{name}/FontDescriptor<</Flags 32>>>>")
    (font,) = find_fonts(document, [1])
    assert font.name == read_page(document, 1).lines[0].main.font
    assert (font.title, font.facts().is_standard) == (title, is_standard)


@settings(max_examples=25)
@given(
    st.text(st.characters(categories=["Lu", "Ll", "Nd"], max_codepoint=0x52F), min_size=1, max_size=3), st.booleans()
)
def test_a_new_map_changes_only_its_own_codes(text, is_direct):
    document = with_font("<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>", is_direct)
    (font,) = find_fonts(document, [1])
    overlay_maps(document, [1], {font.key: to_unicode_cmap({ord("a"): text})})
    assert document[0].get_text().strip() == f"{text}b"
