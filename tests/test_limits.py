import zlib

import pymupdf
import pytest

import inspector
from inspector import Settings, Verdict
from inspector.model.settings import Limits
from samples.mutations import faults
from tests.making import book, prose, save

CAPPED = Settings(limits=Limits(file_mb=2, pages=50, decompressed_mb=16, image_megapixels=100, memory_mb=600))


def set_stream(document, number, data, **keys):
    document.update_stream(number, data, compress=False)
    for key, value in keys.items():
        document.xref_set_key(number, key, value)


def new_object(document, text):
    document.update_object(number := document.get_new_xref(), text)
    return number


def draw_object(document, number):
    page = document[0]
    resources = int(document.xref_get_key(page.xref, "Resources")[1].split()[0])
    document.xref_set_key(resources, "XObject", f"<</X {number} 0 R>>")
    stream = page.get_contents()[-1]
    document.update_stream(stream, document.xref_stream(stream) + b" q 50 0 0 50 0 0 cm /X Do Q")


def bomb(layers):
    document, data = book(), b" " * (20 << 20)
    for _ in range(layers):
        data = zlib.compress(data)
    set_stream(document, document[0].get_contents()[0], data, Filter=f"[{'/FlateDecode' * layers}]")
    return document


def giant_image():
    document = book()
    image = new_object(document, "<</Subtype/Image/Width 20000/Height 20000/BitsPerComponent 1/ColorSpace/DeviceGray>>")
    set_stream(document, image, b"\0")
    draw_object(document, image)
    return document


def bomb_behind_a_reference():
    document = bomb(2)
    filters = new_object(document, "[/FlateDecode/FlateDecode]")
    document.xref_set_key(document[0].get_contents()[0], "Filter", f"{filters} 0 R")
    return document


def nested_forms(depth, times):
    document, resources = book(), "<<>>"
    for _ in range(depth):
        form = new_object(document, "<</Subtype/Form/BBox[0 0 1 1]>>")
        set_stream(document, form, b"/X Do " * times, Resources=resources)
        resources = f"<</XObject<</X {form} 0 R>>>>"
    draw_object(document, form)
    return document


def heavy():
    document = book()
    set_stream(document, new_object(document, "<<>>"), bytes(3 << 20))
    return document


@pytest.mark.parametrize(
    ("make", "setting"),
    [
        (lambda: bomb(1), "decompressed_mb"),
        (lambda: bomb(2), "decompressed_mb"),
        (bomb_behind_a_reference, "decompressed_mb"),
        (lambda: nested_forms(30, 2), "decompressed_mb"),
        (lambda: nested_forms(201, 1), "nesting"),
        (giant_image, "image_megapixels"),
        (lambda: book(51), "pages"),
        (heavy, "file_mb"),
    ],
)
def test_past_a_limit_the_refusal_names_its_setting(tmp_path, make, setting):
    report = inspector.check(save(make(), tmp_path / "a.pdf"), settings=CAPPED)
    assert report.verdict is Verdict.FAILED
    assert f"limits.{setting}" in report.reason


def test_a_giant_page_is_read_under_the_memory_cap(tmp_path):
    document = pymupdf.open()
    page = document.new_page(width=200_000, height=200_000)
    page.insert_image(page.rect, pixmap=book()[0].get_pixmap(dpi=20))
    assert inspector.check(save(document, tmp_path / "a.pdf"), settings=CAPPED).verdict is not Verdict.FAILED


def test_a_form_that_draws_itself_is_drawn_once(tmp_path):
    document = book()
    form = new_object(document, "<</Subtype/Form/BBox[0 0 1 1]>>")
    set_stream(document, form, b"/X Do /X Do", Resources=f"<</XObject<</X {form} 0 R>>>>")
    draw_object(document, form)
    assert inspector.extract(save(document, tmp_path / "a.pdf"), settings=CAPPED).blocks[0].text == prose(1)


def test_a_page_tree_that_holds_itself_gets_a_verdict(tmp_path):
    document = book(2)
    tree = document.xref_get_key(document.pdf_catalog(), "Pages")[1]
    data = document.tobytes().replace(f"{document[1].xref} 0 R]".encode(), f"{tree}]".encode())
    (path := tmp_path / "a.pdf").write_bytes(data)
    assert inspector.check(path, settings=CAPPED).verdict in (Verdict.PARTIAL, Verdict.CORRUPT)


def test_a_page_tree_that_is_its_own_parent_loses_no_page(tmp_path):
    document = book(2)
    tree = document.xref_get_key(document.pdf_catalog(), "Pages")[1]
    document.xref_set_key(int(tree.split()[0]), "Parent", tree)
    assert inspector.check(save(document, tmp_path / "a.pdf"), settings=CAPPED).verdict is Verdict.SKIP


def test_damaged_samples_never_crash_hang_or_leave_half_a_book(tmp_path):
    assert list(faults(tmp_path, range(40))) == []
