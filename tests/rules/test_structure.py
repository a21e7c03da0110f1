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
    assert (report.verdict, report.pages, rules_of(report)) == (Verdict.SKIP, 3, set())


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


def test_a_damaged_stream_is_one_finding_with_or_without_a_deep_look(tmp_path):
    document = book(2, title="Tides")
    stream = document[1].get_contents()[-1]
    packed = zlib.compress(document.xref_stream(stream))
    document.update_stream(stream, packed[:20] + b"\xff" * 30 + packed[50:], compress=False)
    document.xref_set_key(stream, "Filter", "/FlateDecode")
    path = save(document, tmp_path / "tides.pdf")
    assert finding(check_here(path), "stream-damaged").pages == [2]
    assert finding(check_here(path, deep=True), "stream-damaged").pages == [2]


@pytest.mark.parametrize(
    ("before", "after"),
    [(b"<p>warning</p>" * 300, b""), (b"", bytes(4000)), (b"", b"junk %%EOF"), (b"", b"PK\3\4" + book().tobytes())],
    ids=["long preface", "padding", "second mark", "another PDF"],
)
def test_bytes_outside_are_never_read_as_the_pdf(tmp_path, before, after):
    report = check_here(altered(tmp_path, lambda data: before + data + after), deep=True)
    assert (report.pages, rules_of(report)) == (3, {"data-outside-pdf"})
    assert finding(report, "data-outside-pdf").evidence == {"bytes_before": len(before), "bytes_after": len(after)}


def test_an_update_with_a_wrong_pointer_is_still_read(tmp_path):
    document = pymupdf.open(path := altered(tmp_path, bytes))
    document.fullcopy_page(0)
    document.saveIncr()
    document.close()
    path.write_bytes(path.read_bytes().rpartition(b"startxref")[0] + b"startxref\n7\n%%EOF\n")
    report = check_here(path, deep=True)
    assert (report.pages, report.verdict) == (4, Verdict.SKIP)
    assert "data-outside-pdf" not in rules_of(report)


def test_pages_that_the_tree_does_not_count_are_read(tmp_path):
    path = altered(tmp_path, lambda data: data.replace(b"/Count 3", b"/Count 1"))
    assert "2 of its 3 pages" in finding(check_here(path), "xref-damaged").message
    assert prose(3) in [block.text for block in extract_here(path).blocks]


def test_a_missing_page_has_no_size_to_compare(tmp_path):
    report = check_here(altered(tmp_path, lambda data: data.replace(b"/Count 3", b"/Count 4")))
    assert rules_of(report) == {"page-damaged"}


def test_damage_that_opening_repairs_is_no_disagreement(tmp_path):
    report = check_here(altered(tmp_path, lambda data: data[: data.rindex(b"\nxref")]), deep=True)
    assert report.verdict is Verdict.SKIP


def test_the_second_extractor_reads_annotations_too(tmp_path):
    document = book(title="Tides")
    document[0].add_freetext_annot((72, 400, 520, 700), prose(7, 12))
    assert check_here(save(document, tmp_path / "tides.pdf"), deep=True).verdict is Verdict.SKIP


def test_a_layer_rule_that_we_correct_in_memory_is_not_misplaced(tmp_path):
    document = book()
    rule = document.set_ocmd(ve=["not", document.add_ocg("Drafts")])
    document[0].insert_text((72, 400), "Not yet agreed", oc=rule)
    assert "xref-damaged" not in rules_of(check_here(save(document, tmp_path / "a.pdf")))
