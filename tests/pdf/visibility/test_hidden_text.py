import io
import random

import pymupdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import json
from PIL import Image

from inspector.model.hidden import Concealment
from inspector.model.settings import Limits
from inspector.model.source import Source
from inspector.pdf.open import open_pdf
from inspector.pdf.pages import read_page
from inspector.pdf.pdfminer_reader import read_with_pdfminer
from inspector.pdf.visibility.hidden_text import (
    keep_visible,
    marked_boxes,
    reveal_hidden_text,
    take_hidden_words,
    without_words,
)
from tests.making import book, check_here, extract_here, prose, rules_of, save

SECRET = "Witness lives at Elm Row"
BOX = pymupdf.Rect(96, 386, 244, 406)
# The same text and box in the page's own terms, where y grows upwards.
TEXT = f"BT /helv 12 Tf 100 442 Td ({SECRET}) Tj ET "
RECT = "96 436 148 20 re "
DIAGONALS = "".join(f"{x} 436 m {x + 20} 456 l {x} 456 m {x + 20} 436 l " for x in range(80, 244, 3))
RESOURCES = {
    "ExtGState": "<</Multiply<</BM/Multiply>>/Half<</ca .5/CA .5>>/None<</ca 0>>/Nearly<</ca .97>>>>",
    "Shading": "<</Fade<</ShadingType 2/ColorSpace/DeviceGray/Coords[0 0 600 0]"
    "/Function<</FunctionType 2/Domain[0 1]/N 1/C0[0]/C1[.5]>>>>>>",
}


def png(image):
    image.save(data := io.BytesIO(), "png")
    return data.getvalue()


def noise(low=0, high=255):
    pick = random.Random(1)
    return Image.frombytes("L", (40, 10), bytes(pick.randint(low, high) for _ in range(400)))


def add_stream(document, dictionary, content):
    number = document.get_new_xref()
    document.update_object(number, dictionary)
    document.update_stream(number, content.encode())
    return number


def draw(page, content):
    document = page.parent
    page.insert_text((0, 0), " ", fontname="helv")
    document.update_stream(page.get_contents()[-1], f"q {content} Q".encode())


def made(*steps):
    """A page of prose, and then each step: content, a picture for the box, or a function of the page."""
    document = book()
    page = document[0]
    draw(page, "")
    resources = int(document.xref_get_key(page.xref, "Resources")[1].split()[0])
    cell = "<</PatternType 1/PaintType 1/TilingType 1/BBox[0 0 3 3]/XStep 3/YStep 3/Resources<<>>>>"
    patterns = [add_stream(document, cell, ink) for ink in ("0 0 2 3 re 0 0 3 2 re f", "0 0 .5 .5 re f")]
    form = add_stream(document, "<</Subtype/Form/BBox[0 0 600 800]/Group<</S/Transparency>>>>", TEXT)
    shared = {
        "Pattern": f"<</Dense {patterns[0]} 0 R/Sparse {patterns[1]} 0 R>>",
        "XObject": f"<</Group {form} 0 R>>",
        "Properties": f"<</Off {document.add_ocg('off', on=False)} 0 R/On {document.add_ocg('on')} 0 R>>",
    }
    for key, value in (RESOURCES | shared).items():
        document.xref_set_key(resources, key, value)
    for step in steps:
        if isinstance(step, str):
            draw(page, step)
        elif isinstance(step, Image.Image):
            page.insert_image(BOX, stream=png(step), keep_proportion=False)
        else:
            step(page)
    return pymupdf.open(stream=document.tobytes())


def square(page):
    annotation = page.add_rect_annot(BOX)
    annotation.set_colors(stroke=(0, 0, 0), fill=(0, 0, 0))
    annotation.update()


def highlight(colour):
    def add(page):
        annotation = page.add_highlight_annot(BOX)
        annotation.set_colors(stroke=colour)
        annotation.update()

    return add


def visible(document):
    page = read_page(document, 1)
    hidden = without_words(take_hidden_words(document, page), [page])
    return " ".join(" ".join(line.text for line in page.lines).split()), hidden


COVERED, SAME, INVISIBLE = Concealment.COVERED, Concealment.SAME_COLOUR, Concealment.INVISIBLE
HIDING = {
    "black box": (COVERED, TEXT, RECT + "f"),
    "white box": (COVERED, TEXT, "1 g " + RECT + "f"),
    "red box": (COVERED, TEXT, "1 0 0 rg " + RECT + "B"),
    "nearly opaque box": (COVERED, TEXT, "/Nearly gs " + RECT + "f"),
    "low box": (COVERED, TEXT, "96 441 148 8.5 re f"),
    "polygon": (COVERED, TEXT, "90 434 m 250 437 l 246 458 l 93 455 l f"),
    "labelled box": (COVERED, TEXT, RECT + "f 1 g BT /helv 12 Tf 100 442 Td (EXEMPTION NUMBER 6) Tj ET"),
    "patch": (COVERED, TEXT, "1 g " + RECT + "f 0 g BT /helv 12 Tf 100 442 Td (Nobody came to the house) Tj ET"),
    "boxes letter by letter": (COVERED, TEXT, "".join(f"{x} 436 3.2 20 re f " for x in range(96, 244, 3))),
    "marker pen": (COVERED, TEXT, "16 w 96 446 m 244 446 l S"),
    "coats of a translucent box": (COVERED, TEXT, "/Half gs " + (RECT + "f ") * 8),
    "coats of a highlighter": (COVERED, TEXT, "/Half gs 16 w " + "96 446 m 244 446 l S " * 8),
    "hatching": (COVERED, TEXT, DIAGONALS + "S"),
    "ruled hatching": (COVERED, TEXT, "".join(f"96 {y} m 244 {y} l S " for y in (436 + n * 1.5 for n in range(14)))),
    "pattern": (COVERED, TEXT, "/Pattern cs /Dense scn " + RECT + "f"),
    "shading": (COVERED, TEXT, RECT + "W n /Fade sh"),
    "picture": (COVERED, TEXT, noise()),
    "black picture": (COVERED, TEXT, Image.new("RGBA", (1, 1), (0, 0, 0, 255))),
    "square annotation": (COVERED, TEXT, square),
    "black highlight": (COVERED, TEXT, highlight((0, 0, 0))),
    "unapplied redaction": (Concealment.MARKED, TEXT, lambda page: page.add_redact_annot(BOX)),
    "black on black": (Concealment.ON_A_BAR, RECT + "f " + TEXT),
    "press black on black": (Concealment.ON_A_BAR, RECT + "f 0 0 0 1 k " + TEXT),
    "black on a black picture": (Concealment.ON_A_BAR, Image.new("L", (4, 4)), TEXT),
    "black on a slanted bar": (Concealment.ON_A_BAR, ".87 .5 -.5 .87 245 -27 cm " + RECT + "f " + TEXT),
    "black on a tight bar": (Concealment.ON_A_BAR, "96 440 148 11 re f " + TEXT),
    "grey on a tint": (SAME, "/Half gs " + RECT + "f", ".5 g " + TEXT),
    "white": (SAME, "1 g " + TEXT),
    "nearly white": (SAME, ".98 g " + TEXT),
    "white outline": (SAME, "1 G 1 Tr " + TEXT),
    "blue on blue": (SAME, ".2 .4 .9 rg " + RECT + "f " + TEXT),
    "white in a frame": (SAME, RECT + "f 1 g 98 438 144 16 re f " + TEXT),
    "white in a hollow frame": (SAME, RECT + "98 438 144 16 re f* 1 g " + TEXT),
    "white in a bent frame": (SAME, "90 430 m 250 431 l 250 460 l 90 461 l " + RECT + "f* 1 g " + TEXT),
    "white on a white picture": (SAME, Image.new("L", (4, 4), 255), "1 g " + TEXT),
    "white across print": (SAME, "BT /helv 12 Tf 100 442 Td (Nobody came to the house) Tj 1 g ET " + TEXT),
    "transparent": (INVISIBLE, "/None gs " + TEXT),
    "transparent group": (INVISIBLE, "/None gs /Group Do"),
    "mode 3": (INVISIBLE, "3 Tr " + TEXT),
    "mode 7": (INVISIBLE, "7 Tr " + TEXT),
    "invisible on a plain picture": (INVISIBLE, Image.new("L", (4, 4), 200), "3 Tr " + TEXT),
    "invisible on a photograph": (INVISIBLE, noise(), "3 Tr " + TEXT),
    "tiny": (Concealment.TINY, TEXT.replace("12 Tf", "1 Tf")),
    "no size": (Concealment.TINY, TEXT.replace("12 Tf", "0 Tf")),
    "no size, in a clip": (Concealment.TINY, "0 0 500 800 re W n " + TEXT.replace("12 Tf", "0.00 Tf")),
    "no width": (Concealment.TINY, TEXT.replace("12 Tf", "12 Tf 0 Tz")),
    "shrunk to a point": (Concealment.TINY, TEXT.replace("100 442 Td", "0 0 0 0 100 442 Tm")),
    "flattened": (Concealment.TINY, "1 0 0 .01 0 400 cm " + TEXT),
    "off the page": (Concealment.OFF_PAGE, "1 0 0 1 700 0 cm " + TEXT),
    "cropped off": (Concealment.OFF_PAGE, TEXT, lambda page: page.set_cropbox((0, 0, 595, 300))),
    "hidden layer": (Concealment.LAYER, f"/OC /Off BDC {TEXT} EMC"),
    "ActualText": (Concealment.SUBSTITUTED, f"/Span<</ActualText({SECRET})>>BDC {TEXT.replace(SECRET, 'Ann')} EMC"),
}
SHOWING = {
    "highlight": (TEXT, highlight((1, 1, 0))),
    "multiplied box": (TEXT, "/Multiply gs .5 g " + RECT + "f"),
    "translucent box": (TEXT, "/Half gs " + RECT + "f"),
    "translucent picture": (TEXT, Image.new("RGBA", (4, 4), (255, 0, 0, 90))),
    "highlighter": (TEXT, "/Half gs 16 w 96 446 m 244 446 l S"),
    "frame": (TEXT, RECT + "S"),
    "heavy frame": (TEXT, "4 w 90 430 160 32 re S"),
    "hollow frame": (TEXT, RECT + "98 438 144 16 re f*"),
    "struck out": (TEXT, "96 445 148 1 re f"),
    "struck out twice": (TEXT, ".6 w 96 444.5 m 244 444.5 l S 96 446.5 m 244 446.5 l S"),
    "crossed out": (TEXT, "96 436 m 244 456 l 96 456 m 244 436 l S"),
    "sparse pattern": (TEXT, "/Pattern cs /Sparse scn " + RECT + "f"),
    "white on black": (RECT + "f 1 g " + TEXT,),
    "white on a polygon": ("90 434 m 250 437 l 246 458 l 93 455 l f 1 g " + TEXT,),
    "white on a shading": (RECT + "W n /Fade sh 1 g " + TEXT,),
    "white on a pattern": ("/Pattern cs /Dense scn " + RECT + "f 1 g " + TEXT,),
    "white on a photograph": (noise(), "1 g " + TEXT),
    "white with an outline": ("1 g 0 G .4 w 2 Tr " + TEXT,),
    "pale": (".9 g " + TEXT,),
    "small print": (TEXT.replace("12 Tf", "4 Tf"),),
    "drawn again on a box": (TEXT, "1 g " + RECT + "f 0 g " + TEXT),
    "white halo": ("1 g 1 0 0 1 .4 .4 cm " + TEXT, TEXT),
    "mode 4": ("4 Tr " + TEXT,),
    "filled with a pattern": ("/Pattern cs /Dense scn " + TEXT,),
    "stencil for a shading": ("7 Tr " + TEXT + "/Fade sh",),
    "visible layer": (f"/OC /On BDC {TEXT} EMC",),
}


@pytest.mark.parametrize("rotation", [0, 90])
@pytest.mark.parametrize("way", HIDING)
def test_hidden_words_go_and_the_rest_stays(way, rotation):
    reason, *steps = HIDING[way]
    document = made(*steps, lambda page: page.set_rotation(rotation))
    text, hidden = visible(document)
    assert prose(1) in text
    assert text.replace(prose(1), "").strip() in ("", "Ann", "EXEMPTION NUMBER 6", "Nobody came to the house")
    assert {each.reason for each in hidden} == {reason}
    assert " ".join(words.text for words in reveal_hidden_text(document, 1)) == SECRET


@pytest.mark.parametrize("way", SHOWING)
def test_visible_words_stay(way):
    assert visible(made(*SHOWING[way])) == (f"{prose(1)} {SECRET}", [])


@settings(max_examples=20)
@given(st.integers(0, 4), st.integers(1, 4), st.sampled_from([0, 90, 180, 270]))
def test_only_the_covered_words_of_a_line_go(first, count, rotation):
    words = SECRET.split()
    chosen = " ".join(words[first : first + count])
    document = made(TEXT)
    document[0].draw_rect(document[0].search_for(chosen, clip=BOX)[-1], fill=(0, 0, 0), color=None)
    document[0].set_rotation(rotation)
    assert visible(document)[0] == " ".join([prose(1), *words[:first], *words[first + count :]])
    assert [each.text for each in reveal_hidden_text(document, 1)] == [chosen]


def test_a_type3_font_with_a_scale_of_its_own_is_not_tiny():
    def add_font(page):
        document = page.parent
        glyph = add_stream(document, "<<>>", "8 0 0 0 7 9 d1 0 0 7 9 re f")
        font = document.get_new_xref()
        document.update_object(
            font,
            "<</Type/Font/Subtype/Type3/FontMatrix[1 0 0 1 0 0]/FontBBox[0 0 7 9]/FirstChar 97/LastChar 97"
            f"/Widths[8]/Encoding<</Differences[97/a]>>/CharProcs<</a {glyph} 0 R>>>>",
        )
        document.xref_set_key(int(document.xref_get_key(page.xref, "Resources")[1].split()[0]), "Font/T", f"{font} 0 R")

    assert visible(made(add_font, "BT /T 1 Tf 100 442 Td (aaaa) Tj ET")) == (f"{prose(1)} aaaa", [])


def scanned(on_paper=(), after=(), mode=3, is_under=False):
    """A scan of the page with the secret on it, and its OCR layer."""
    picture = made(TEXT, *on_paper)[0].get_pixmap(dpi=100).tobytes("png")
    document = pymupdf.open()
    page = document.new_page()
    for line in read_page(made(TEXT), 1).lines:
        at, font = (line.x0, line.main.baseline), "helv" if SECRET in line.text else "tiro"
        page.insert_text(at, line.text, fontname=font, fontsize=line.main.size, render_mode=mode)
    page.insert_image(page.rect, stream=picture, overlay=is_under)
    for step in after:
        draw(page, step) if isinstance(step, str) else step(page)
    return document


LAYERS = [{}, {"is_under": True}, {"is_under": True, "mode": 0}]


@pytest.mark.parametrize("layer", LAYERS)
def test_an_ocr_layer_counts_as_seen(layer):
    assert visible(scanned(after=[highlight((1, 1, 0))], **layer)) == (f"{prose(1)} {SECRET}", [])


@pytest.mark.parametrize("layer", LAYERS)
@pytest.mark.parametrize(
    ("marks", "reason"),
    [
        ({"after": [RECT + "f"]}, COVERED),
        ({"after": ["1 g " + RECT + "f"]}, COVERED),
        ({"after": [square]}, COVERED),
        ({"on_paper": [RECT + "f"]}, Concealment.BLACKED_OUT),
    ],
)
def test_an_ocr_layer_is_hidden_where_its_scan_is(layer, marks, reason):
    text, hidden = visible(scanned(**marks, **layer))
    assert (text, [each.reason for each in hidden]) == (prose(1), [reason])


def test_words_planted_on_the_blank_part_of_a_scan_go():
    text, hidden = visible(scanned(on_paper=["1 g " + RECT + "f"]))
    assert (text, [each.reason for each in hidden]) == (prose(1), [INVISIBLE])


@pytest.mark.parametrize("step", [TEXT + RECT + "f", f"/OC /Off BDC {TEXT} EMC", "0 0 1 1 re W n " + TEXT])
def test_pdfminer_is_held_to_what_is_visible(tmp_path, step):
    pdf = open_pdf(Source.of(save(made(step), tmp_path / "a.pdf")), Limits())
    [page] = read_with_pdfminer(pdf, [1])
    keep_visible(pdf.document, page)
    assert " ".join(line.text for line in page.lines) == prose(1)


def test_ocr_is_told_of_an_unapplied_redaction():
    assert marked_boxes(made(TEXT, lambda page: page.add_redact_annot(BOX)), 1) == [tuple(BOX)]


@pytest.mark.parametrize(("way", "rule"), [("black box", "redaction-failed"), ("white", "text-hidden")])
def test_no_report_or_extraction_holds_the_words(tmp_path, way, rule):
    path = save(made(*HIDING[way][1:]), tmp_path / "a.pdf")
    report, document = check_here(path), extract_here(path, clean=False)
    assert rules_of(report) & {"redaction-failed", "text-hidden"} == {rule}
    assert report.facts.forensics.hides_words
    assert [removal.page for removal in document.removed] == [1]
    assert b"Elm" not in json.encode([report, document])


@pytest.mark.parametrize("placeholder", ["XXXXX XXXX", "[REDACTED]", "......"])
def test_a_placeholder_under_a_box_is_no_failed_redaction(tmp_path, placeholder):
    path = save(made(TEXT.replace(SECRET, placeholder), RECT + "f"), tmp_path / "a.pdf")
    assert not rules_of(check_here(path)) & {"redaction-failed", "text-hidden"}


def test_a_banner_painted_afresh_is_no_redaction():
    banner = ".6 g " + RECT + "f "
    assert [each.reason for each in visible(made(banner, TEXT, banner))[1]] == [Concealment.OVERLAID]
