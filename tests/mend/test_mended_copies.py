import json
import zlib

import pikepdf
import pymupdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

import inspector
from inspector.mend import writing
from inspector.model.errors import InspectorError, LockedError
from inspector.model.options import ExtractOptions
from inspector.pdf.rewrite import catalog
from inspector.pdf.rewrite.unicode_maps import _parsed, whole_map
from tests import garbling, scans
from tests.making import book, check_here, prose, rules_of, save, write
from tests.mending import codes, look, mend_here, words
from tests.signing import sign


def garbled(path, change=garbling.shuffled, lines=None, face="noto", **options):
    return save(garbling.remap(garbling.typeset(lines or garbling.english(), face), change), path, **options)


def without_xref(path):
    path.write_bytes(path.read_bytes().replace(b"startxref\n", b"startxref\n1"))
    return path


def stored_images(path):
    with pymupdf.open(path) as document:
        return [document.xref_stream_raw(image[0]) for page in document for image in page.get_images()]


@pytest.mark.parametrize("change", [garbling.shuffled, garbling.stripped])
def test_a_garbled_page_looks_the_same_and_copies_as_its_words(tmp_path, change):
    done = mend_here(path := garbled(tmp_path / "a.pdf", change))
    assert words(done.path) == " ".join(garbling.english()).split() != words(path)
    assert look(done.path) == look(path)
    assert codes(done.changes)[0] == "mended-maps" and not done.falls_short
    assert mend_here(done.path).path is None


def test_a_correction_goes_into_the_map(tmp_path):
    path = garbled(tmp_path / "a.pdf")
    with pymupdf.open(path) as document:
        number, _, _, name, *_ = document[0].get_fonts()[0]
        glyph = document[0].get_texttrace()[0]["chars"][0][1]
        key = f"{document[0].get_texttrace()[0]['font']} #{number}"
    done = mend_here(path, reading=ExtractOptions(glyphs={key: {glyph: "Ω"}}))
    assert words(done.path)[0] == "Ω" + garbling.english()[0].split()[0][1:], name


def test_a_radical_that_stands_for_an_ideograph_becomes_it(tmp_path):
    path = garbled(tmp_path / "a.pdf", garbling.replaced({"人": "⼈", "工": "⼯"}), garbling.CHINESE, "cjk")
    assert "".join(words(mend_here(path).path)) == "".join(garbling.CHINESE)


@given(st.dictionaries(st.integers(0, 0xFFFF), st.text(st.characters(min_codepoint=33, codec="utf-8"), min_size=1)))
def test_a_map_reads_back_as_it_was_written(meanings):
    meanings = {code: text.replace("\xa0", "x") for code, text in meanings.items()}
    assert _parsed(whole_map(meanings, 2)) == meanings


@pytest.mark.parametrize(("degrees", "rotation"), [(0, 0), (90, 0), (3, 0), (90, 90)])
def test_each_word_of_a_scan_lies_on_its_print(tmp_path, degrees, rotation):
    original = scans.printed(text := prose(0, 3))
    document = scans.scan(original, degrees=degrees)
    document[0].set_rotation(rotation)
    done = mend_here(path := save(document, tmp_path / "a.pdf", deflate=True))
    assert look(done.path) == look(path) and stored_images(done.path) == stored_images(path)
    page = pymupdf.open(done.path)[0]
    placed = page.get_text("words")
    assert [word[4] for word in placed] == text.split()
    middle, turn = (page.mediabox.tl + page.mediabox.br) / 2, pymupdf.Matrix(-degrees)
    for printed, word in zip(original.get_text("words"), placed, strict=True):
        wanted = (pymupdf.Point(printed[:2]) + printed[2:4] - original.rect.br) / 2 * turn + middle
        assert abs((pymupdf.Point(word[:2]) + word[2:4]) / 2 - wanted) < 4, word
    assert check_here(done.path).verdict == "SKIP"


def test_a_poor_layer_is_replaced_and_a_good_one_needs_nothing(tmp_path):
    text = prose(0, 6)
    poor = scans.with_layer(text, lambda line: line.replace("e", "c").replace("h", "li").replace("o", "0"))
    done = mend_here(path := save(poor, tmp_path / "poor.pdf"))
    assert codes(done.changes)[0] == "replaced-layer"
    assert words(done.path) == text.split() and look(done.path) == look(path)
    assert mend_here(save(scans.with_layer(text), tmp_path / "good.pdf")).path is None


def test_outlines_get_a_layer_and_the_numbers_of_the_page_stay_as_written(tmp_path):
    with pikepdf.open(save(scans.outlined(scans.printed(prose(0, 3))), tmp_path / "made.pdf")) as pdf:
        pdf.pages[0].MediaBox = size = pikepdf.Object.parse(b"[0 0 420.275574 300.889771]")
        pdf.save(path := tmp_path / "a.pdf")
    done = mend_here(path)
    assert words(done.path) == prose(0, 3).split() and look(done.path) == look(path)
    with pikepdf.open(done.path) as pdf:
        assert pdf.pages[0].MediaBox.unparse() == size.unparse()
        assert "/Title" not in pdf.docinfo


@pytest.mark.parametrize("is_outlined", [False, True])
@pytest.mark.parametrize("paper", [(1, 1, 1), (0.9, 0.9, 0.8)])
def test_a_layer_under_a_painted_background_is_not_hidden_text(tmp_path, is_outlined, paper):
    document = scans.outlined(scans.printed(prose(0, 3))) if is_outlined else scans.scan()
    document[0].draw_rect(document[0].rect, fill=paper, color=None, overlay=False)
    report = check_here(mend_here(save(document, tmp_path / "a.pdf")).path)
    assert (report.verdict, report.condition) == ("SKIP", "sound")


def test_a_picture_of_text_on_a_garbled_page_gets_a_layer(tmp_path):
    document = garbling.typeset(garbling.english(1, 24))
    scans.place(document[0], scans.picture_of(scans.printed(prose(5, 12))), (72, 500, 492, 800))
    done = mend_here(save(garbling.remap(document, garbling.shuffled), tmp_path / "a.pdf"))
    assert words(done.path) == f"{prose(1, 24)} {prose(5, 12)}".split() and not done.unmended


def test_a_scan_that_was_not_read_falls_short(tmp_path):
    done = mend_here(save(scans.scan(), tmp_path / "a.pdf"), reading=ExtractOptions(ocr=False))
    assert done.path is None and done.falls_short and done.summary.code == "nothing-mendable"


def chapters():
    document = pymupdf.open()
    for number, title in enumerate(["Paper", "Ink", "Glue", "Thread", "Cloth"], 1):
        page = document.new_page()
        write(page, f"Chapter {number} {title}", top=100, size=20, font="tibo")
        write(page, prose(number, 12), top=140)
        write(page, str(number + 10), top=800, left=290)
    return document


def test_a_sound_file_needs_nothing_unless_one_insists(tmp_path):
    done = mend_here(path := save(chapters(), tmp_path / "a.pdf"))
    assert (done.path, done.summary.code, done.details) == (None, "needs-nothing", [])
    copy = pymupdf.open(mend_here(path, always=True, title="Materials", author="A. Keeper").path)
    assert [entry[1:] for entry in copy.get_toc()][:2] == [["Chapter 1 Paper", 1], ["Chapter 2 Ink", 2]]
    assert [page.get_label() for page in copy] == ["11", "12", "13", "14", "15"]
    assert (copy.metadata["title"], copy.metadata["author"]) == ("Materials", "A. Keeper")


def test_misplaced_bookmarks_are_corrected(tmp_path):
    document = chapters()
    document.set_toc([[1, "Chapter 3 Glue", 1], [1, "Chapter 4 Thread", 2], [1, "Chapter 5 Cloth", 3]])
    copy = pymupdf.open(mend_here(save(document, tmp_path / "a.pdf")).path)
    assert [entry[2] for entry in copy.get_toc()] == [3, 4, 5]


@given(st.dictionaries(st.integers(1, 6), st.sampled_from(["1", "2", "3", "i", "ii", "IV", "V", "A-1", "07", "iiii"])))
def test_labels_read_back_as_they_are_printed(printed):
    pdf = pikepdf.new()
    for _ in range(6):
        pdf.add_blank_page()
    catalog.write_labels(pdf, printed)
    assert [page.label for page in pdf.pages] == [printed.get(number, f"[{number}]") for number in range(1, 7)]


def test_a_broken_xref_is_rebuilt(tmp_path):
    done = mend_here(path := without_xref(save(book(2), tmp_path / "a.pdf")))
    with pikepdf.open(done.path, attempt_recovery=False) as pdf:
        assert not pdf.check_pdf_syntax()
    assert look(done.path) == look(path) and "xref-damaged" in rules_of(check_here(path))


def damaged(path):
    document = book(3)
    document[1].clean_contents()
    content = document[1].read_contents()
    document.update_stream(document[1].get_contents()[0], content)
    data = document.tobytes(garbage=1, deflate=True)
    stored = (opened := pymupdf.open(stream=data)).xref_stream_raw(opened[1].get_contents()[0])
    assert zlib.decompress(stored) == content
    path.write_bytes(data.replace(stored, stored[:80] + bytes(40) + stored[120:]))
    return without_xref(path)


def test_no_copy_of_a_damaged_file_passes_for_sound(tmp_path, cli):
    done = mend_here(path := damaged(tmp_path / "a.pdf"), pdfa=True)
    assert done.falls_short and "not-pdfa" in codes(done.unmended)
    cli("forensics", path, "--save-working-copy", "-o", "saved")
    again = mend_here(done.path, title="Once more").path
    for copy in done.path, again, tmp_path / "saved" / "a_working_copy.pdf":
        report = check_here(copy)
        assert report.condition == "damaged" and report.verdict != "SKIP"
        assert any(2 in finding.pages for finding in report.findings if "damaged" in finding.rule)


def test_a_lock_stays_unless_it_is_to_go(tmp_path):
    lock = {"encryption": pymupdf.PDF_ENCRYPT_AES_256, "user_pw": "ink", "owner_pw": "glue", "permissions": 4}
    path = garbled(tmp_path / "a.pdf", **lock)
    with pytest.raises(LockedError):
        mend_here(path)
    done = mend_here(path, ("ink",))
    with pikepdf.open(done.path, password="glue") as pdf:
        assert pdf.owner_password_matched and not pdf.allow.modify_other
    assert pymupdf.open(done.path).needs_pass and "copy-locked" in codes(done.notes)
    assert look(done.path, "ink") == look(path, "ink")
    assert words(mend_here(path, ("ink",), unlock=True).path) == " ".join(garbling.english()).split()


def test_a_signed_files_copy_says_that_it_is_not_signed_and_looks_the_same(tmp_path):
    from pyhanko.pdf_utils.incremental_writer import IncrementalPdfFileWriter
    from pyhanko.sign.fields import SigFieldSpec, append_signature_field

    with (path := garbled(tmp_path / "a.pdf")).open("r+b") as file:
        writer = IncrementalPdfFileWriter(file, strict=False)
        append_signature_field(writer, SigFieldSpec("Signature", box=(72, 72, 300, 130)))
        writer.write_in_place()
    sign(path)
    done = mend_here(path)
    assert "copy-unsigned" in codes(done.notes) and look(done.path) == look(path)
    assert not check_here(done.path).facts.forensics.signatures


def test_a_copy_that_looks_different_is_not_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(writing.catalog, "mend_types", lambda pdf: pdf.pages[0].contents_add(b"9 9 2 2 re f"))
    with pytest.raises(InspectorError, match="looks different"):
        mend_here(garbled(tmp_path / "a.pdf"))


def test_one_bad_file_stops_no_other_and_no_input_is_overwritten(tmp_path, cli):
    before = (path := garbled(tmp_path / "in" / "a.pdf")).read_bytes()
    save(book(), tmp_path / "in" / "sound.pdf")
    (tmp_path / "in" / "bad.pdf").write_bytes(b"%PDF-1.4\n")
    result = cli("repair", "in", "-o", "out", "--json")
    lines = {each["path"][3:]: each for each in map(json.loads, result.stdout.splitlines())}
    assert result.returncode == 1 and "bad.pdf" in result.stderr and lines["bad.pdf"]["error"]
    assert lines["a.pdf"]["changes"][0]["code"] == "mended-maps" and lines["sound.pdf"]["copy"] is None
    assert [each.name for each in (tmp_path / "out").glob("*.pdf")] == ["a.pdf"]
    (outcome,) = inspector.repair(path, path.parent)
    assert outcome.result().path not in (None, path) and path.read_bytes() == before


def test_a_name_is_for_one_file_and_holds_no_folder(tmp_path, cli):
    path = without_xref(save(book(), tmp_path / "a.pdf"))
    assert cli("repair", path, "-o", "out", "--name", "b.pdf").returncode == 0
    assert (tmp_path / "out" / "b.pdf").exists()
    assert cli("repair", path, "-o", "out", "--name", "../b.pdf").returncode == 2
    assert cli("repair", path, "out/b.pdf", "-o", "more", "--name", "c.pdf").returncode == 2
