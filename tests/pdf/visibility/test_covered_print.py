"""A bar over a scan hides nothing from whoever takes it off."""

import io

import pymupdf
import pytest
from PIL import Image, ImageDraw, ImageFilter

import inspector
from inspector.api.library import Library
from inspector.archive.manifest import HiddenTextError
from inspector.model.condition import Condition
from inspector.model.options import Method
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pdf.open import open_pdf
from inspector.pipeline.survey import read_visible
from tests.archive.shelving import add
from tests.making import check_here, extract_here, prose, save, write
from tests.scans import photograph, picture_of, place, text_of

BLACK, WHITE = (0, 0, 0), (1, 1, 1)
ORIGINAL = pymupdf.open().new_page(width=420, height=595)
write(ORIGINAL, prose(1, 3), top=80, left=40, width=66)
ORIGINAL.insert_text((40, 200), "The parcel was left with Edith Varga on the first of May.", fontname="tiro")
NAME = ORIGINAL.search_for("Edith Varga")[0]


def near(*shifts):
    return NAME + shifts


def scanned(change=lambda image: image, kind="PNG", degrees=0):
    page = pymupdf.open().new_page(width=420, height=595)
    change(picture_of(ORIGINAL, 200, degrees)).save(data := io.BytesIO(), kind)
    page.insert_image(page.rect, stream=data.getvalue(), keep_proportion=False)
    return page


def bar(page, box=NAME, fill=BLACK, **options):
    page.draw_rect(box, color=None, fill=fill, **options)
    return page


def labelled(page, label, fill=BLACK, ink=WHITE):
    bar(page, fill=fill).insert_text((NAME.x0 + 3, NAME.y1 - 3), label, fontsize=7, color=ink)
    return page


def annotated(page, make, **colours):
    annotation = make(page)
    if colours:
        annotation.set_colors(**colours)
        annotation.update()
    return page


def pen(page, width):
    ink = page.add_ink_annot([[(NAME.x0, NAME.y0 + 7), (NAME.x0 + 30, NAME.y0 + 8), (NAME.x1, NAME.y0 + 7)]])
    ink.set_border(width=width)
    return ink


def painted(level, margin=0):
    def change(image):
        ImageDraw.Draw(image).rectangle(tuple((near(margin, margin, -margin, -margin)) * (200 / 72)), fill=level)
        return image

    return change


def stencil():
    page = scanned(lambda image: image.convert("1", dither=None))
    number = page.get_images()[0][0]
    for key, value in ("ImageMask", "true"), ("ColorSpace", "null"):
        page.parent.xref_set_key(number, key, value)
    return page


def turned(page):
    page.set_rotation(90)
    return page


def screenshot(image=None):
    write(page := pymupdf.open().new_page(), prose(), top=400)
    return place(page, image or picture_of(ORIGINAL).crop((0, 360, 875, 560)), (0, 172.8, 420, 268.8))


def logo(page):
    bar(page, near(0, -20, 0, 20)).draw_circle((NAME.tl + NAME.br) / 2, 8, color=None, fill=(1, 0, 0))
    return page


def disc(page):
    page.draw_circle((NAME.tl + NAME.br) / 2, 25, color=None, fill=BLACK)
    return page


HIDING = {
    "bar": lambda: bar(scanned()),
    "JPEG": lambda: bar(scanned(kind="JPEG")),
    "faded and blurred": lambda: bar(
        scanned(lambda i: i.filter(ImageFilter.BoxBlur(1)).point(lambda v: 60 + v * 0.65))
    ),
    "stencil": lambda: bar(stencil()),
    "turned page": lambda: turned(bar(scanned())),
    "whole paragraph": lambda: bar(scanned(), (36, 66, 390, 140)),
    "rounded": lambda: bar(scanned(), radius=0.2),
    "white box": lambda: bar(scanned(), fill=WHITE),
    "red box": lambda: bar(scanned(), fill=(1, 0, 0)),
    "exemption": lambda: labelled(scanned(), "(b)(6)"),
    "black picture": lambda: place(scanned(), Image.new("L", (30, 8)), NAME),
    "square": lambda: annotated(scanned(), lambda page: page.add_rect_annot(NAME), stroke=BLACK, fill=BLACK),
    "highlight": lambda: annotated(scanned(), lambda page: page.add_highlight_annot(NAME), stroke=BLACK),
    "marker pen": lambda: annotated(scanned(), lambda page: pen(page, 12), stroke=BLACK),
    "never applied": lambda: annotated(scanned(), lambda page: page.add_redact_annot(NAME)),
    "screenshot": lambda: bar(screenshot()),
}
INNOCENT = {
    "blank paper": lambda: bar(scanned(), near(0, 200, 0, 200)),
    "erased": lambda: bar(scanned(painted(255))),
    "burnt in": lambda: bar(scanned(painted(0))),
    "burnt in, JPEG": lambda: bar(scanned(painted(0), "JPEG"), near(-2, -2, 2, 2)),
    "translucent": lambda: bar(scanned(), fill_opacity=0.5),
    "yellow highlight": lambda: annotated(scanned(), lambda page: page.add_highlight_annot(NAME)),
    "stamp": lambda: annotated(scanned(), lambda page: page.add_stamp_annot(near(0, -9, 40, 9))),
    "flattened stamp": lambda: labelled(scanned(), "EXHIBIT 4", WHITE, BLACK),
    "caption": lambda: labelled(scanned(), "Step one"),
    "signature": lambda: annotated(scanned(), lambda page: pen(page, 2), stroke=BLACK),
    "frame": lambda: annotated(scanned(), lambda page: page.add_rect_annot(NAME), stroke=BLACK),
    "logo": lambda: logo(scanned()),
    "disc": lambda: disc(scanned()),
    "pictured logo": lambda: place(scanned(), photograph().resize((24, 8)), NAME),
    "photograph": lambda: bar(place(pymupdf.open().new_page(width=420, height=595), photograph())),
    "tidied figure": lambda: bar(screenshot(), fill=WHITE),
    "navy on a figure": lambda: bar(screenshot(), fill=(0, 0.1, 0.3)),
}


def places(page, folder):
    pdf = open_pdf(Source.of(save(page.parent, folder / "a.pdf")), Settings().limits)
    return [each.reason.value for each in read_visible(pdf, pdf.document, [1])[1]]


@pytest.mark.parametrize("name", HIDING)
def test_print_under_a_cover_is_found(name, tmp_path):
    assert places(HIDING[name](), tmp_path) == ["pictured"]


@pytest.mark.parametrize("name", INNOCENT)
def test_other_paint_on_a_picture_accuses_nobody(name, tmp_path):
    assert places(INNOCENT[name](), tmp_path) == []


def test_its_original_needs_consent(tmp_path):
    path = save(bar(scanned()).parent, tmp_path / "R1.pdf")
    assert check_here(path).condition is Condition.CONCEALING
    add(library := Library(tmp_path / "library"), path, ocr=False)
    with pytest.raises(HiddenTextError):
        library.export(tmp_path / "bag")


def test_a_sanitised_copy_has_nothing_under_the_bar(tmp_path):
    [repair] = inspector.repair(save(bar(screenshot()).parent, tmp_path / "a.pdf"), tmp_path / "out", sanitise=True)
    assert check_here(repair.value.path).condition is not Condition.CONCEALING


@pytest.mark.parametrize("turn", [lambda page: page, turned])
def test_recognised_text_has_a_mark_there(turn, tmp_path):
    document = extract_here(save(turn(bar(scanned())).parent, tmp_path / "a.pdf"), method=Method.OCR)
    assert "left with ███ on the first" in text_of(document)


def test_so_it_has_for_a_bar_that_is_burnt_in(tmp_path):
    document = extract_here(save(scanned(painted(0)).parent, tmp_path / "a.pdf"))
    assert "left with ███ on the first" in text_of(document) and text_of(document).count("███") == 1
