import io
import random
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inspector.formats.identify import identify
from inspector.model.diagnosis import Verdict
from inspector.model.errors import CorruptError, LockedError, UnsupportedError
from tests.making import book, check_here, extract_here

PDF = book().tobytes()
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600)
QUOTED = b"A PDF begins like this:\n\n%PDF-1.4\n1 0 obj\n<< >>\nendobj\n\nand goes on from there.\n"


def zipped(*names, data=b""):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as bundle:
        for name in names:
            bundle.writestr(name, data)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("data", "name", "expected"),
    [
        (PDF, "a.txt", "pdf"),
        (b"HTTP/1.1 200 OK\r\nContent-Type: application/pdf\r\n\r\n" + PDF, "download", "pdf"),
        (b"<br /><b>Warning</b>: headers already sent" + PDF, "a.pdf", "pdf"),
        (bytes(8) + PDF[8:], "a.pdf", "pdf"),
        (b"%PDF-1.7\n", "a.pdf", "pdf"),
        (QUOTED, "notes.txt", "text"),
        (b"%PDF-1.7 is the header of a PDF.", "notes.txt", "text"),
        (b"<html><p>Expected %PDF-1.7 here</p></html>", "a.pdf", "html"),
        ("<!-- saved -->\n<!DOCTYPE html><p>你好".encode("utf-16"), "a.txt", "html"),
        (b'<p align="center">logo</p>\n\n# Title\n', "README.md", "markdown"),
        (b"# Title\n\nWords.\n", "notes.txt", "markdown"),
        (b"# a comment\nls -l\n", "notes.txt", "text"),
        ("简体中文的笔记。".encode("gbk"), "a.html", "text"),
        (zipped("word/document.xml"), "a.pdf", "docx"),
        (zipped("a.pdf", data=PDF), "a.pdf", "ZIP file"),
        (zipped("xl/workbook.xml"), "a.docx", "Excel workbook (.xlsx)"),
        (zipped("META-INF/container.xml"), "a.pdf", "epub"),
        (zipped("word/document.xml")[:40], "a.docx", "damaged docx or ZIP file"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "a.pdf", "jpeg"),
        (rb"{\rtf1\ansi words}", "a.doc", "RTF document"),
        (random.Random(0).randbytes(3000), "a.txt", "binary data"),
        (b"", "a.pdf", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_content_decides(data, name, expected):
    assert identify(data, name) == expected


@given(st.sampled_from([b"", b"PK\x03\x04", b"%PDF-", b"<", b"\xff\xfe"]), st.binary(max_size=80))
def test_any_bytes_get_a_name(start, rest):
    assert identify(start + rest, "a.pdf")


def test_a_refusal_names_the_type(tmp_path):
    (tmp_path / "old.docx").write_bytes(OLE + "WordDocument".encode("utf-16-le"))
    with pytest.raises(UnsupportedError, match=r"old Word document \(\.doc\)"):
        extract_here(tmp_path / "old.docx")
    (tmp_path / "locked.docx").write_bytes(OLE + "EncryptedPackage".encode("utf-16-le"))
    with pytest.raises(LockedError):
        extract_here(tmp_path / "locked.docx")


def test_an_error_page_named_pdf_is_a_failed_download(tmp_path):
    (path := tmp_path / "paper.pdf").write_text("<html><title>404 Not Found</title><h1>Not Found</h1></html>")
    assert check_here(path).verdict is Verdict.CORRUPT
    with pytest.raises(CorruptError, match="HTML page"):
        extract_here(path)


def test_an_article_named_pdf_is_extracted_but_is_no_sound_pdf(tmp_path):
    (path := tmp_path / "paper.pdf").write_text("<html><p>The harbour froze in January.</p></html>")
    assert extract_here(path).blocks[0].text == "The harbour froze in January."
    assert check_here(path).verdict is Verdict.CORRUPT
