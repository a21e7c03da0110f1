import io

import pymupdf
import pytest
from PIL import Image

from inspector.model.hidden import Concealment
from inspector.pdf.pages import read_page
from inspector.pdf.visibility import ocr_layers, painted
from tests.making import prose
from tests.pdf.visibility.test_hidden_text import RECT, SECRET, TEXT, draw, made, visible

STORAGE = {
    "grey JPEG": ("L", "jpeg", {}),
    "colour JPEG": ("RGB", "jpeg", {}),
    "progressive JPEG": ("RGB", "jpeg", {"progressive": True}),
    "bilevel": ("1", "png", {}),
}


def on_picture(storage, ink, turn=0):
    """A page whose only content is a picture, at 288 ppi, of prose and `ink`. It is stored turned."""
    mode, kind, options = STORAGE[storage]
    image = made(ink)[0].get_pixmap(dpi=288).pil_image().convert(mode, dither=Image.Dither.NONE)
    image.rotate(-turn, expand=True).save(data := io.BytesIO(), kind, **options)
    document = pymupdf.open()
    page = document.new_page()
    page.insert_image(page.rect, stream=data.getvalue(), rotate=turn)
    return document


def with_layer(document):
    for line in read_page(made(TEXT), 1).lines:
        at, font = (line.x0, line.main.baseline), "helv" if SECRET in line.text else "tiro"
        document[0].insert_text(at, line.text, fontname=font, fontsize=line.main.size, render_mode=3)
    return document


@pytest.mark.parametrize("turn", [0, 90])
@pytest.mark.parametrize("storage", STORAGE)
def test_a_clean_scan_is_never_drawn(storage, turn, monkeypatch):
    monkeypatch.delattr(ocr_layers, "draw_grey")
    assert visible(with_layer(on_picture(storage, TEXT, turn))) == (f"{prose(1)} {SECRET}", [])


@pytest.mark.parametrize("storage", STORAGE)
def test_one_short_word_blacked_out_of_a_scan_goes(storage):
    text, hidden = visible(with_layer(on_picture(storage, TEXT + "185 439 23 13 re f", 90)))
    assert text == f"{prose(1)} Witness lives at Row"
    assert [each.reason for each in hidden] == [Concealment.BLACKED_OUT]


@pytest.mark.parametrize("storage", STORAGE)
def test_words_planted_on_a_large_scan_go(storage):
    assert visible(with_layer(on_picture(storage, "")))[0] == prose(1)


@pytest.mark.parametrize(("ink", "kept"), [("1 g ", SECRET), ("0 g ", "")])
def test_text_on_a_large_picture_is_judged_by_the_colour_beneath(ink, kept, monkeypatch):
    monkeypatch.delattr(painted, "draw_backdrop")
    document = on_picture("progressive JPEG", RECT + "f")
    draw(document[0], ink + TEXT)
    assert visible(document)[0] == kept
