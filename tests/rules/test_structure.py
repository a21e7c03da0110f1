import re
import zlib

import pymupdf
import pytest

from inspector import Verdict
from tests.making import book, check_here, extract_here, prose, rules_of, save

AES = {"encryption": pymupdf.PDF_ENCRYPT_AES_256, "owner_pw": "owner"}


def altered(tmp_path, change, pages=3):
    path = tmp_path / "tides.pdf"
    path.write_bytes(change(book(pages, title="Tides").tobytes()))
    return path


def finding(report, rule):
    [found] = [each for each in report.findings if each.rule == rule]
    return found


@pytest.mark.parametrize("options", [{}, {"use_objstms": True, "deflate": True}])
def test_a_healthy_file_has_no_findings(tmp_path, options):
    report = check_here(save(book(3, title="Tides"), tmp_path / "tides.pdf", **options), deep=True)
    assert (report.verdict, report.pages, report.findings) == (Verdict.SKIP, 3, [])


def test_junk_around_the_pdf_is_measured(tmp_path):
    report = check_here(altered(tmp_path, lambda data: b"\xef\xbb\xbf" + data + b"<html>thanks</html>"))
    assert finding(report, "data-outside-pdf").evidence == {"bytes_before": 3, "bytes_after": 19}
    assert rules_of(report) == {"data-outside-pdf"}


def test_a_lost_xref_is_rebuilt(tmp_path):
    path = altered(tmp_path, lambda data: re.sub(rb"startxref\s+\d+", b"startxref\n7", data))
    assert rules_of(check_here(path)) == {"xref-damaged"}
    assert extract_here(path).blocks[0].text.startswith(prose(1))


def test_one_bad_offset_of_an_unused_object_is_found(tmp_path):
    document = book(title="Tides")
    document.update_object(document.get_new_xref(), "<</Unused true>>")
    data = document.tobytes()
    last_entry = list(re.finditer(rb"\d{10} 00000 n", data))[-1]
    (path := tmp_path / "tides.pdf").write_bytes(data.replace(last_entry[0], b"0000000030 00000 n"))
    assert rules_of(check_here(path)) == {"xref-damaged"}


def test_a_file_cut_after_its_pages_is_truncated_but_readable(tmp_path):
    report = check_here(altered(tmp_path, lambda data: data[: data.rindex(b"\nxref")]))
    assert report.verdict is Verdict.SKIP
    assert "file-truncated" in rules_of(report)
    assert report.is_failure


@pytest.mark.parametrize("length", [0, 9, 60])
def test_a_file_cut_before_its_pages_is_corrupt(tmp_path, length):
    assert check_here(altered(tmp_path, lambda data: data[:length])).verdict is Verdict.CORRUPT


def test_an_owner_password_alone_does_not_lock(tmp_path):
    report = check_here(save(book(), tmp_path / "a.pdf", **AES, permissions=pymupdf.PDF_PERM_PRINT))
    assert report.verdict is Verdict.SKIP
    assert "copying" in finding(report, "encrypted").evidence["forbidden"]


def test_a_user_password_locks_until_it_is_given(tmp_path):
    path = save(book(), tmp_path / "a.pdf", **AES, user_pw="芝麻开门")
    assert check_here(path).verdict is Verdict.LOCKED
    assert check_here(path, passwords=("no",)).reason == "the password is wrong"
    report = check_here(path, passwords=("no", "芝麻开门"), deep=True)
    assert report.verdict is Verdict.SKIP
    assert "芝麻开门" not in repr(report)


def test_only_a_page_of_another_size_is_mixed(tmp_path):
    document = book(3)
    document.new_page(width=842, height=595)
    assert "page-size-mixed" not in rules_of(check_here(save(document, tmp_path / "turned.pdf")))
    document.new_page(width=300, height=400)
    assert finding(check_here(save(document, tmp_path / "mixed.pdf")), "page-size-mixed").pages == [5]


def test_content_and_suffix_are_compared_both_ways(tmp_path):
    (picture := tmp_path / "picture.pdf").write_bytes(book()[0].get_pixmap(dpi=10).tobytes("png"))
    assert "suffix-mismatch" in rules_of(check_here(picture))
    assert "suffix-mismatch" in rules_of(check_here(save(book(), tmp_path / "book.jpg")))
    assert "suffix-mismatch" not in rules_of(check_here(save(book(), tmp_path / "BOOK.PDF")))


def test_a_damaged_stream_is_found_only_when_looking_deep(tmp_path):
    document = book(2, title="Tides")
    stream = document[1].get_contents()[-1]
    packed = zlib.compress(document.xref_stream(stream))
    document.update_stream(stream, packed[:20] + b"\xff" * 30 + packed[50:], compress=False)
    document.xref_set_key(stream, "Filter", "/FlateDecode")
    path = save(document, tmp_path / "tides.pdf")
    assert "stream-damaged" not in rules_of(check_here(path))
    assert finding(check_here(path, deep=True), "stream-damaged").pages == [2]
