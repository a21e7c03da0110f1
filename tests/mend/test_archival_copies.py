import pymupdf
import pytest

from inspector.pdf.pdfa.support import has_pdfa_support
from tests import garbling, scans
from tests.making import book, check_here, prose, save
from tests.mending import codes, look, mend_here, words

pytestmark = pytest.mark.skipif(not has_pdfa_support(), reason="this pikepdf cannot write PDF/A")


def with_layer_and_actions():
    document = book()
    document[0].insert_text((72, 400), "Draft", oc=document.add_ocg("Notes"))
    document.xref_set_key(document.pdf_catalog(), "OpenAction", "<</S/Launch/F(notes.exe)>>")
    document.update_object(packet := document.get_new_xref(), "<</Type/Metadata/Subtype/XML>>")
    document.update_stream(packet, b"<not XMP")
    document.xref_set_key(document[0].xref, "Metadata", f"{packet} 0 R")
    return document


@pytest.mark.parametrize(
    "make",
    [
        book,
        scans.scan,
        with_layer_and_actions,
        lambda: garbling.remap(garbling.typeset(garbling.CHINESE, "cjk"), garbling.shuffled),
    ],
)
def test_the_copy_is_valid_and_looks_the_same(tmp_path, make):
    done = mend_here(path := save(make(), tmp_path / "a.pdf"), pdfa=True)
    result = check_here(done.path).facts.conformance["pdfa"]
    assert (result.claim, result.violations, done.falls_short) == ("2b", [], False)
    assert look(done.path) == look(path) and words(done.path)
    assert mend_here(done.path, pdfa=True).path is None


def test_what_stands_in_the_way_is_named_and_the_rest_is_still_mended(tmp_path):
    document = book()
    document[0].insert_text((72, 400), "档案", fontname="china-s")
    done = mend_here(path := save(document, tmp_path / "a.pdf"), pdfa=True)
    assert done.path is None and done.falls_short and "is not embedded" in str(done.unmended[-1])
    done = mend_here(path, pdfa=True, title="Archives")
    assert codes(done.unmended)[-1] == "not-pdfa" and "pdfa" not in check_here(done.path).facts.conformance


def test_a_lock_stands_in_the_way_until_it_is_to_go(tmp_path):
    path = save(book(), tmp_path / "a.pdf", encryption=pymupdf.PDF_ENCRYPT_AES_128, owner_pw="glue")
    assert "--unlock" in str(mend_here(path, pdfa=True).unmended[-1])
    assert words(mend_here(path, pdfa=True, unlock=True).path) == prose(1).split()
