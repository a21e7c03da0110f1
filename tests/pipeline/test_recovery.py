import socket

import pymupdf
import pytest

from inspector.model.errors import InspectorError, WorkerError
from inspector.model.fonts import FontRepair
from inspector.model.ocr import OcrSettings
from inspector.model.options import ExtractOptions, Method, PageMethod
from inspector.model.page import Route
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.ocr import read_page as ocr_page
from inspector.ocr.engines import tesseract_lack
from inspector.pipeline import recovery
from inspector.pipeline.extract import extract_document
from inspector.workers.worker_calls import InlineRunner
from tests.making import book, extract_here, prose, save, write
from tests.scans import add_scan, printed, scan, text_of, with_layer

SENTENCE = prose(0, 1)


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr("inspector.ocr.cache.cache_folder", lambda: tmp_path / "cache")


@pytest.fixture
def mixed(tmp_path):
    document = book(3)
    add_scan(document, printed(prose(0, 2)), at=1)
    return save(document, tmp_path / "mixed.pdf")


def forbid_ocr(monkeypatch):
    monkeypatch.setattr(ocr_page, "recognise", lambda *_, **__: pytest.fail("a page was recognised"))


def test_just_the_scanned_page_is_recognised_once_and_offline(mixed, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("something tried to connect"))
    document = extract_here(mixed)
    assert document.routes == [Route.TEXT, Route.OCR, Route.TEXT, Route.TEXT]
    assert [block.page for block in document.blocks if block.text == prose(0, 2)] == [2]
    forbid_ocr(monkeypatch)
    assert extract_here(mixed).blocks == document.blocks


def test_a_spoilt_cache_is_passed_over(mixed, tmp_path):
    extract_here(mixed)
    (stored,) = (path for path in (tmp_path / "cache").rglob("*") if path.is_file())
    stored.write_bytes(stored.read_bytes()[:40])
    assert SENTENCE in text_of(extract_here(mixed))


def test_nothing_is_cached_from_a_locked_file(tmp_path):
    path = save(scan(printed(SENTENCE)), tmp_path / "a.pdf", encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="key")
    assert text_of(extract_here(path, ("key",))) == SENTENCE
    assert not (tmp_path / "cache").exists()


@pytest.mark.parametrize("options", [{"ocr": False}, {"method": Method.TEXT}, {"method": Method.PDFMINER}])
def test_without_ocr_the_page_leaves_a_note(mixed, monkeypatch, options):
    forbid_ocr(monkeypatch)
    document = extract_here(mixed, **options)
    assert document.routes[1] is Route.UNREAD
    assert "needs OCR" in text_of(document) and prose(2) in text_of(document)


def test_pages_that_are_not_wanted_are_not_recognised(mixed, monkeypatch):
    forbid_ocr(monkeypatch)
    assert text_of(extract_here(mixed, pages=(range(3, 4),))) == prose(2)


def test_a_reading_for_one_page_outweighs_the_options(mixed):
    document = extract_here(mixed, ocr=False, readings={2: PageMethod(), 4: PageMethod(Method.PDFMINER)})
    assert document.routes == [Route.TEXT, Route.OCR, Route.TEXT, Route.PDFMINER]


def test_a_poor_layer_is_set_aside_unless_asked_for(tmp_path):
    path = save(with_layer(prose(0, 4), lambda line: line.replace("e", "c")), tmp_path / "a.pdf")
    assert text_of(extract_here(path)) == prose(0, 4)
    assert text_of(extract_here(path, method=Method.TEXT)) == prose(0, 4).replace("e", "c")


@pytest.mark.parametrize("method", [Method.OCR, Method.PDFMINER])
def test_covered_and_marked_words_stay_out(tmp_path, method):
    page = printed(SENTENCE)
    write(page, "The password is swordfish", top=120, left=40)
    page.draw_rect((30, 105, 300, 126), fill=0)
    write(page, "The witness is Marlowe", top=180, left=40)
    page.add_redact_annot((30, 165, 300, 186), cross_out=False)
    assert text_of(extract_here(save(page.parent, tmp_path / "a.pdf"), method=method)) == f"{SENTENCE}\n███\n███"


def test_a_page_that_crashes_its_worker_costs_only_itself(mixed):
    class Crashing(InlineRunner):
        def map(self, step, items, label, slow=False, failed=None):
            return [failed(item, WorkerError("it took too long")) if slow else step(item) for item in items]

    text = text_of(extract_document(Source.of(mixed), Crashing(), Settings(), ExtractOptions()).open())
    assert "OCR failed: it took too long" in text and prose(3) in text


@pytest.mark.parametrize(
    ("ocr", "message"),
    [
        (OcrSettings("tesseract", "xyz_abc"), "install"),
        (OcrSettings(models="nowhere"), r"no OCR model named \*det\*.onnx in nowhere"),
    ],
)
def test_a_missing_engine_is_named(mixed, ocr, message):
    with pytest.raises(InspectorError, match=message):
        extract_here(mixed, settings=Settings(ocr=ocr))


@pytest.mark.skipif(bool(tesseract_lack("eng")), reason="needs Tesseract")
def test_tesseract_can_be_chosen(tmp_path):
    path = save(scan(printed(prose(0, 3)), ppi=200, degrees=2), tmp_path / "a.pdf")
    assert text_of(extract_here(path, settings=Settings(ocr=OcrSettings("tesseract")))) == prose(0, 3)


@pytest.mark.parametrize(
    ("repair", "note"),
    [
        (FontRepair(unread_pages=[1], language="xyz"), "install"),
        (FontRepair(unread_pages=[1], substitute_pages=[1]), "neither embedded nor mapped"),
    ],
)
def test_words_beyond_repair_and_ocr_leave_a_note(tmp_path, monkeypatch, repair, note):
    monkeypatch.setattr(recovery, "repair_fonts", lambda *_: repair)
    forbid_ocr(monkeypatch)
    text = text_of(extract_here(save(book(1), tmp_path / "a.pdf"), method=Method.REPAIR))
    assert note in text and prose(1) in text
