import pymupdf
import pytest

from inspector.pdf.pages import mupdf, run_page
from inspector.pdf.structs import characters
from inspector.pdf.visibility.characters import blocks_of, lines_of


@pytest.mark.parametrize("angle", [0, 30, 90, 180])
def test_characters_are_those_that_pymupdf_gives(angle):
    page = pymupdf.open().new_page()
    origin = pymupdf.Point(300, 400)
    page.insert_text(origin, "Tide 潮汐 1.5", fontname="china-s", morph=(origin, pymupdf.Matrix(angle)))
    drawn = run_page(page.this)
    (line,) = lines_of(blocks_of(drawn))
    expected, character = [], line.first_char
    while character:
        box = mupdf.ll_fz_rect_from_quad(character.quad)
        expected.append((chr(character.c), (box.x0, box.y0, box.x1, box.y1)))
        character = character.next
    assert list(characters(line)) == expected
    assert "".join(text for text, _ in expected) == "Tide 潮汐 1.5"
