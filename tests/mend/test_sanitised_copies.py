import io

import pikepdf
import pymupdf
import pytest
from PIL import Image

from inspector.mend import sanitising
from inspector.model.errors import InspectorError
from tests import garbling, scans
from tests.making import book, check_here, prose, save, write
from tests.mending import holds_anywhere, look, mend_here, words
from tests.signing import revise, sign

SECRET = "Zanzibar"
SHOWN = f"BT /tiro 11 Tf 72 400 Td ({SECRET} witness) Tj ET"
BAR = "0 g 70 396 90 14 re f"
PLACE = pymupdf.Rect(70, 430, 160, 447)


def draw(document, operators, index=0):
    last = document[index].get_contents()[-1]
    document.update_stream(last, document.xref_stream(last) + f"\nq {operators} Q".encode())


def add_resource(document, path, source, stream=None, index=0):
    document.update_object(number := document.get_new_xref(), source)
    if stream is not None:
        document.update_stream(number, stream.encode())
    resources = int(document.xref_get_key(document[index].xref, "Resources")[1].split()[0])
    document.xref_set_key(resources, path, f"{number} 0 R")
    return number


def in_content(operators):
    return lambda document: draw(document, operators)


def in_a_form(document):
    add_resource(document, "XObject/X", "<</Subtype/Form/BBox[0 0 600 900]/Matrix[1 0 0 1 0 50]>>", SHOWN)
    draw(document, f"q 1 0 0 1 0 -50 cm /X Do Q {BAR}")


def in_a_hidden_layer(document):
    document[0].insert_text((72, 440), f"{SECRET} witness", oc=document.add_ocg("Drafts", on=False))


def under_an_annotation(document):
    draw(document, SHOWN)
    cover = document[0].add_rect_annot(PLACE)
    cover.set_colors(stroke=(0, 0, 0), fill=(0, 0, 0))
    cover.update()


def in_a_field(document, flags=2):
    field = pymupdf.Widget()
    field.field_type, field.field_name, field.field_value = pymupdf.PDF_WIDGET_TYPE_TEXT, "name", SECRET
    field.rect = PLACE
    document.xref_set_key(number := document[0].add_widget(field).xref, "F", str(flags))
    return number


def repeated_elsewhere(document):
    draw(document, f"/Span <</ActualText ({SECRET} witness)>> BDC {SHOWN} EMC {BAR}")
    document.set_toc([[1, f"About {SECRET}", 1]])
    document.set_metadata({"title": f"The {SECRET} file", "keywords": SECRET})
    document[0].insert_link({"kind": pymupdf.LINK_URI, "from": PLACE, "uri": f"https://example.org/{SECRET}"})


def unused(document):
    add_resource(document, "XObject/X", "<</Subtype/Form/BBox[0 0 600 900]>>", SHOWN)
    document.update_object(document.get_new_xref(), f"({SECRET})")


def with_script(document):
    document.xref_set_key(document.pdf_catalog(), "OpenAction", f"<</S/JavaScript/JS({SECRET})>>")


HIDINGS = {
    "under a bar": in_content(f"{SHOWN} {BAR}"),
    "kerned": in_content(f"BT /tiro 11 Tf 72 400 Td [(Za) 9 (nzi) -4 (bar witness)] TJ ET {BAR}"),
    "white": in_content(f"1 g {SHOWN}"),
    "invisible": in_content(f"3 Tr {SHOWN}"),
    "off the page": in_content(f"1 0 0 1 0 2000 cm {SHOWN}"),
    "clipped": in_content(f"0 0 9 9 re W n {SHOWN}"),
    "tiny": in_content(SHOWN.replace(" 11 ", " 0.2 ")),
    "turned": in_content(f"0 1 -1 0 700 300 cm {SHOWN} {BAR}"),
    "of no size": in_content(SHOWN.replace(" 11 ", " 0 ")),
    "in a content comment": in_content(f"% {SECRET}\n"),
    "in a form": in_a_form,
    "in a hidden layer": in_a_hidden_layer,
    "under an annotation": under_an_annotation,
    "in a hidden field": in_a_field,
    "repeated elsewhere": repeated_elsewhere,
    "unused": unused,
    "in a script": with_script,
    "in an attachment": lambda document: document.embfile_add("notes", SECRET.encode()),
    "in metadata": lambda document: document.set_metadata({"author": SECRET, "subject": SECRET}),
    "in XMP": lambda document: document.set_xml_metadata(f"<x:xmpmeta xmlns:x='adobe:ns:meta/'>{SECRET}</x:xmpmeta>"),
}


@pytest.mark.parametrize("hiding", HIDINGS)
def test_what_is_hidden_goes_and_what_shows_stays(tmp_path, hiding):
    HIDINGS[hiding](document := book())
    path = save(document, tmp_path / "a.pdf")
    assert holds_anywhere(path, SECRET)
    done = mend_here(path, sanitise=True)
    assert not holds_anywhere(done.path, SECRET)
    assert words(done.path) == prose(1).split()
    assert look(done.path) == look(path) or hiding == "tiny"


@pytest.mark.parametrize("rotation", [0, 90])
def test_an_unapplied_redaction_becomes_a_bar_and_comments_go(tmp_path, rotation):
    draw(document := book(), SHOWN)
    document[0].add_redact_annot(PLACE)
    document[0].add_text_annot((300, 300), "Ask Mombasa")
    document[0].set_rotation(rotation)
    copy = mend_here(save(document, tmp_path / "a.pdf"), sanitise=True).path
    assert not holds_anywhere(copy, SECRET) and not holds_anywhere(copy, "Mombasa")
    page = pymupdf.open(copy)[0]
    assert page.get_pixmap(clip=(PLACE + pymupdf.Rect(2, 2, -2, -2)) * page.rotation_matrix).color_topusage() == (
        1,
        bytes(3),
    )


@pytest.mark.parametrize(
    "line",
    [
        "(The witness Zanzibar, of the harbour, spoke.) Tj",
        "[(The wit) 9 (ness Zan) 20 (zibar) 30 (, of the) -400 (harbour, spoke.)] TJ",
        '90 Tz 0 TL 1.5 0.4 (The witness Zanzibar, of the harbour, spoke.) "',
    ],
)
def test_the_rest_of_a_line_stays_in_its_place(tmp_path, line):
    draw(document := book(), f"BT /tiro 11 Tf 72 400 Td {line} ET")
    document[0].draw_rect(document[0].search_for(SECRET)[0], fill=(0, 0, 0), width=0)
    copy = mend_here(path := save(document, tmp_path / "a.pdf"), sanitise=True).path
    assert not holds_anywhere(copy, SECRET)
    before, after = (pymupdf.open(each)[0].search_for("spoke")[0] for each in (path, copy))
    assert tuple(after) == pytest.approx(tuple(before), abs=0.01)


def test_a_form_keeps_its_words_where_they_show(tmp_path):
    document = book()
    add_resource(document, "XObject/X", "<</Subtype/Form/BBox[0 0 600 900]>>", SHOWN)
    draw(document, f"/X Do {BAR} 1 0 0 1 0 -100 cm /X Do")
    copy = mend_here(path := save(document, tmp_path / "a.pdf"), sanitise=True).path
    assert words(copy).count(SECRET) == 1 and look(copy) == look(path)


def test_of_two_drawings_in_one_place_the_clipped_one_goes(tmp_path):
    draw(document := book(), f"{SHOWN} 0 0 9 9 re W n {SHOWN}")
    copy = mend_here(path := save(document, tmp_path / "a.pdf"), sanitise=True).path
    assert SECRET in words(copy) and look(copy) == look(path)


def test_a_map_no_longer_lists_the_characters_of_a_removed_name(tmp_path):
    document = garbling.typeset([*garbling.CHINESE, "证人是欧阳锋"], "cjk")
    document[0].draw_rect(document[0].search_for("欧阳锋")[0], fill=(0, 0, 0), width=0)
    path = save(garbling.remap(document, dict), tmp_path / "a.pdf")
    copy = mend_here(path, sanitise=True).path
    assert holds_anywhere(path, "锋") and "".join(words(copy)).endswith("证人是")
    with pikepdf.open(copy) as pdf:
        (font,) = pdf.pages[0].Resources.Font.values()
        assert b"<950B>" not in font.ToUnicode.read_bytes() and b"<8BC1>" in font.ToUnicode.read_bytes()


def test_shapes_under_a_cover_or_in_a_hidden_layer_go(tmp_path):
    document = book()
    document[0].draw_circle((100, 438), 4, fill=(0, 0, 0), color=None)
    document[0].draw_rect(PLACE, fill=(0, 0, 0), color=None)
    document[0].draw_circle((300, 500), 30, oc=document.add_ocg("Drafts", on=False))
    copy = mend_here(path := save(document, tmp_path / "a.pdf"), sanitise=True).path
    with pikepdf.open(copy) as pdf:
        assert not pikepdf.parse_content_stream(pdf.pages[0], "c")
    assert look(copy) == look(path)


def test_the_pixels_under_a_cover_go_with_their_words(tmp_path):
    original = scans.printed(text := f"{prose(0, 2)} They met in {SECRET} that year. {prose(1, 2)}")
    document, place = scans.with_layer(text), original.search_for(SECRET)[0]
    document[0].draw_rect(place, fill=(0, 0, 0))
    copy = mend_here(save(document, tmp_path / "a.pdf"), sanitise=True).path
    assert not holds_anywhere(copy, SECRET) and "year." in words(copy)
    opened = pymupdf.open(copy)
    (image,) = [Image.open(io.BytesIO(opened.extract_image(each[0])["image"])) for each in opened[0].get_images()]
    part = image.convert("L").crop((place + pymupdf.Rect(1, 1, -1, -1)) * (image.width / original.rect.width))
    assert part.getextrema()[0] == part.getextrema()[1]


def test_a_photograph_loses_its_exif_and_is_not_compressed_again(tmp_path):
    (exif := Image.Exif())[0x013B] = SECRET
    scans.photograph().save(data := io.BytesIO(), "JPEG", exif=exif)
    document = book()
    document[0].insert_image((72, 400, 212, 600), stream=data.getvalue())
    copy = mend_here(path := save(document, tmp_path / "a.pdf"), sanitise=True).path
    assert holds_anywhere(path, SECRET) and not holds_anywhere(copy, SECRET)
    assert data.getvalue()[-2000:] in copy.read_bytes()


def test_earlier_revisions_and_signatures_go(tmp_path):
    write((document := book())[0], f"{SECRET} witness", top=440)
    sign(path := save(document, tmp_path / "a.pdf"))
    revise(path, lambda each: (each[0].add_redact_annot(PLACE, fill=(0, 0, 0)), each[0].apply_redactions()))
    copy = mend_here(path, sanitise=True).path
    assert not holds_anywhere(copy, SECRET) and check_here(copy).condition in ("sound", "at_risk")


def test_a_value_that_the_reader_was_left_to_draw_stays(tmp_path):
    number = in_a_field(document := book(), flags=4)
    document.update_stream(int(document.xref_get_key(number, "AP/N")[1].split()[0]), b" ")
    document.xref_set_key(document.pdf_catalog(), "AcroForm/NeedAppearances", "true")
    assert SECRET in words(mend_here(save(document, tmp_path / "a.pdf"), sanitise=True).path)


def test_nothing_is_written_without_proof(tmp_path, monkeypatch):
    draw(document := book(), f"{SHOWN} {BAR}")
    monkeypatch.setattr(sanitising, "remove_hidden", lambda *_: False)
    with pytest.raises(InspectorError, match="no sanitised copy was written: page 1 still hides"):
        mend_here(save(document, tmp_path / "a.pdf"), sanitise=True)


def test_a_redacted_name_leaves_the_name_of_the_copy(cli, tmp_path):
    for number in 1, 2:
        draw(document := book(number), f"{SHOWN} {BAR}")
        save(document, tmp_path / "in" / f"{SECRET} {'witness ' * (number - 1)}v1.2.pdf")
    (tmp_path / "in/empty.pdf").touch()
    for _ in range(2):
        done = cli("repair", "in", "--sanitise", "-o", "out", "-j1")
        names = sorted(path.name for path in (tmp_path / "out").glob("*.pdf"))
        assert names == ["redacted v1.2.pdf", "redacted v1.2_mended.pdf"]
    assert "the file is empty" in done.stderr and "2 of 3 files got a copy" in done.stderr
