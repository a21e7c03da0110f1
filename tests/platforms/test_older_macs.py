"""pikepdf 10.13, the last for Intel Macs and macOS 14, imitated. `make platforms` runs these on the real one."""

import sys

import pikepdf
import pytest

from inspector.mend.writing import write_archival
from inspector.model.errors import UsageError
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pdf.open import open_pdf
from inspector.pdf.pdfa.validate import validate_pdfa
from tests.making import book, check_here, save


@pytest.fixture(autouse=True)
def old_pikepdf(monkeypatch):
    monkeypatch.setitem(sys.modules, "pikepdf.pdfa", None)
    monkeypatch.delattr(pikepdf.settings, "set_qpdf_limits", raising=False)


def test_a_deep_check_works(tmp_path):
    assert check_here(save(book(), tmp_path / "a.pdf"), deep=True).verdict == "SKIP"


def test_font_programs_are_said_to_be_unchecked(tmp_path):
    (document := book())[0].insert_htmlbox((72, 600, 400, 700), "An embedded font")
    result = validate_pdfa(open_pdf(Source.of(save(document, tmp_path / "a.pdf")), Settings().limits), "2b")
    assert "pdfa-font-unchecked" in [each.code for each in result.unchecked]
    assert result.violations


def test_writing_pdfa_names_what_it_needs(tmp_path):
    with pytest.raises(UsageError, match=r"pikepdf 10\.21"):
        write_archival(Source.of(save(book(), tmp_path / "a.pdf")), Settings())
