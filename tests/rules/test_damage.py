import io
import random
import zipfile
import zlib

import pymupdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from inspector import Condition, Verdict
from inspector.forensics.jobs import compile_dossier
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pdf.damage.content import content_fault
from inspector.pdf.damage.faults import StreamError
from inspector.pdf.damage.filters import inflate
from inspector.pipeline.runner import InlineRunner
from tests.making import book, check_here, extract_here, prose, rules_of, save

CONTENT = b"".join(b"BT /tiro 11 Tf 72 %d Td (%b) Tj ET\n" % (700 - 14 * n, prose(n, 1).encode()) for n in range(40))
PACKED = zlib.compress(CONTENT)
ACCUSATIONS = {"redaction-failed", "text-hidden", "font-unmapped", "font-false-map"}


def overwritten(data, filler=None):
    start, size = len(data) // 3, min(300, len(data) // 4)
    return data[:start] + (filler * size if filler else random.Random(1).randbytes(size)) + data[start + size :]


def put(document, number, data, filter=None):
    document.update_stream(number, data, compress=False)
    document.xref_set_key(number, "Filter", filter or "null")


def with_content(tmp_path, data, filter="/FlateDecode"):
    document = book(3, title="Tides")
    document[1].clean_contents()
    put(document, document[1].get_contents()[0], data, filter)
    return save(document, tmp_path / "tides.pdf")


def picture(format):
    image = Image.frombytes("L", (200, 200), random.Random(0).randbytes(40000))
    image.save(encoded := io.BytesIO(), format)
    return encoded.getvalue()


def with_image(tmp_path, data, filter, height=200):
    document = book(3, title="Tides")
    number = document[1].insert_image((72, 400, 272, 600), stream=picture("JPEG"))
    put(document, number, data, filter)
    document.xref_set_key(number, "Height", str(height))
    document.xref_set_key(document[0].xref, "Resources", document.xref_get_key(document[1].xref, "Resources")[1])
    return save(document, tmp_path / "tides.pdf")


def damage_of(report):
    return [(each.part.value, each.fault.code, each.pages) for each in report.facts.damage]


@pytest.mark.parametrize(
    ("data", "filter"),
    [
        (overwritten(PACKED), "/FlateDecode"),
        (overwritten(PACKED, b"\0"), "/FlateDecode"),
        (PACKED[: len(PACKED) // 2], "/FlateDecode"),
        (PACKED[:-4] + b"1234", "/FlateDecode"),
        (PACKED[:-300].hex().encode(), "[/ASCIIHexDecode/FlateDecode]"),
        (overwritten(CONTENT), None),
        (overwritten(CONTENT, b"\0"), None),
    ],
)
def test_a_page_that_lost_words_is_named_and_has_a_note(tmp_path, data, filter):
    report = check_here(path := with_content(tmp_path, data, filter))
    [finding] = [each for each in report.findings if each.rule == "stream-damaged"]
    assert (report.verdict, report.condition, finding.pages) == (Verdict.PARTIAL, Condition.DAMAGED, [2])
    assert finding.evidence["objects"] and not ACCUSATIONS & rules_of(report)
    document = extract_here(path)
    assert [block.page for block in document.blocks if block.kind == "note"] == [2]
    assert "damaged pages: 2" in str(document.warnings[0])


def flushed(data):
    packer = zlib.compressobj()
    return packer.compress(data) + packer.flush(zlib.Z_SYNC_FLUSH)


@pytest.mark.parametrize(
    ("data", "filter"),
    [
        (PACKED[:-4], "/FlateDecode"),
        (PACKED[:-4] + bytes(4), "/FlateDecode"),
        (PACKED + b"\r\n", "/FlateDecode"),
        (flushed(CONTENT) + b"\n", "/FlateDecode"),
        (b"", "/FlateDecode"),
        (CONTENT + b"1 2 unknown " + bytes(200), None),
        (b"q BI /W 64 /H 1 /BPC 8 /CS /G ID " + bytes(64) + b" EI Q " + CONTENT, None),
    ],
)
def test_careless_writing_that_loses_nothing_is_no_damage(tmp_path, data, filter):
    report = check_here(with_content(tmp_path, data, filter))
    assert (report.verdict, damage_of(report)) == (Verdict.SKIP, [])


@pytest.mark.parametrize(
    ("data", "filter", "height", "fault"),
    [
        (picture("JPEG"), "/DCTDecode", 200, None),
        (picture("JPEG")[:-2], "/DCTDecode", 200, None),
        (picture("JPEG")[:-2] + bytes(500) + b"\xff\xd9", "/DCTDecode", 200, None),
        (overwritten(picture("JPEG"), b"\0"), "/DCTDecode", 200, "stream-undecodable"),
        (picture("JPEG")[:9000], "/DCTDecode", 200, "stream-undecodable"),
        (picture("JPEG"), "/DCTDecode", 300, "image-size"),
        (picture("JPEG2000"), "/JPXDecode", 200, None),
        (picture("JPEG2000")[:9000], "/JPXDecode", 200, "stream-cut-short"),
        (overwritten(picture("JPEG2000"), b"\0"), "/JPXDecode", 200, "stream-overwritten"),
        (zlib.compress(bytes(39800)), "/FlateDecode", 200, None),
        (zlib.compress(bytes(30000)), "/FlateDecode", 200, "image-short"),
    ],
    ids=lambda value: len(value) if isinstance(value, bytes) else value,
)
def test_a_damaged_image_is_laid_to_the_page_that_draws_it(tmp_path, data, filter, height, fault):
    report = check_here(with_image(tmp_path, data, filter, height))
    assert (report.verdict, damage_of(report)) == (Verdict.SKIP, [("image", fault, [2])] * bool(fault))


@pytest.mark.parametrize("key", ["FontFile", "ToUnicode"])
def test_a_damaged_font_is_not_garbled(tmp_path, key):
    document = book(2, title="Tides")
    document[1].insert_font("own", fontbuffer=pymupdf.Font("cour").buffer)
    document[1].insert_textbox((72, 300, 500, 600), prose(5, 12), fontname="own")
    objects = map(document.xref_object, range(1, document.xref_length()))
    number = next(
        int(source.partition(f"/{key}")[2].split(" 0 R")[0].split()[-1]) for source in objects if key in source
    )
    packed = zlib.compress(document.xref_stream(number))
    put(document, number, packed[:40] + bytes(200) + packed[240:], "/FlateDecode")
    report = check_here(save(document, tmp_path / "tides.pdf"))
    assert [(part, pages) for part, _, pages in damage_of(report)] == [("font", [2])]
    assert report.verdict is not Verdict.GARBLED and not ACCUSATIONS & rules_of(report)


def test_a_bar_that_damage_may_have_drawn_accuses_nobody(tmp_path):
    report = check_here(with_content(tmp_path, zlib.compress(CONTENT + b"70 696 200 13 re f")[:-4] + b"1234"))
    assert report.condition is Condition.DAMAGED and not ACCUSATIONS & rules_of(report)
    assert report.facts.forensics.hides_words  # so an export still asks


def test_a_missing_object_is_named(tmp_path):
    document = book(2, title="Tides")
    document.xref_set_key(document[1].xref, "Contents", f"[{document[1].get_contents()[0]} 0 R 999 0 R]")
    report = check_here(save(document, tmp_path / "tides.pdf"))
    assert (report.verdict, damage_of(report)) == (Verdict.PARTIAL, [("content", "object-missing", [2])])


def test_a_corrupt_file_has_evidence_and_a_dossier(tmp_path):
    document = book()
    document.xref_set_key(document.pdf_catalog(), "OpenAction", "<</S/JavaScript/JS(app.alert(1))>>")
    (path := tmp_path / "a.pdf").write_bytes(document.tobytes().replace(b"/Pages ", b"/Pagex "))
    report = check_here(path)
    assert (report.verdict, report.condition) == (Verdict.CORRUPT, Condition.DAMAGED)
    assert report.findings[0].evidence["first_bytes"].startswith("25 50 44 46") and report.findings[0].evidence["qpdf"]
    dossier = compile_dossier(Source.of(path, ()), InlineRunner(), Settings(), reveal=True, pictures=True)
    assert {finding.rule for finding in dossier.findings} >= {"file-damaged", "active-content"}


def test_a_rights_managed_wrapper_is_locked(tmp_path):
    document = book()
    document.embfile_add("protected.pdf", b"secret")
    document.xref_set_key(document.pdf_catalog(), "Collection", "<</View/H>>")
    data = document.tobytes().replace(b"/Type/Filespec", b"/Type/Filespec/AFRelationship/EncryptedPayload")
    (path := tmp_path / "a.pdf").write_bytes(data)
    report = check_here(path)
    assert (report.verdict, report.reason_wording.code) == (Verdict.LOCKED, "rights-managed")


@pytest.mark.parametrize(("name", "condition"), [("a.odt", Condition.UNKNOWN), ("a.pdf", Condition.DAMAGED)])
def test_a_type_that_we_do_not_read_is_corrupt_only_as_a_pdf(tmp_path, name, condition):
    with zipfile.ZipFile(tmp_path / name, "w") as bundle:
        bundle.writestr("META-INF/manifest.xml", "<manifest/>")
    report = check_here(tmp_path / name)
    assert (report.condition, report.verdict is Verdict.CORRUPT) == (condition, name == "a.pdf")


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.binary(min_size=1, max_size=300), st.integers(1, 4000), st.data())
def test_inflating_gives_the_whole_or_says_that_it_cannot(unit, times, data):
    whole, packed = unit * times, bytearray(zlib.compress(unit * times))
    assert b"".join(inflate(bytes(packed), 1 << 30)) == whole
    packed[data.draw(st.integers(2, max(2, len(packed) - 9)))] ^= data.draw(st.integers(1, 255))
    try:
        assert b"".join(inflate(bytes(packed), 1 << 30)) == whole
    except StreamError as problem:
        assert problem.fault.code.startswith("stream-")


@settings(derandomize=True)
@given(st.binary(max_size=100))
def test_a_string_may_hold_any_bytes(text):
    escaped = text.replace(b"\\", b"\\\\").replace(b"(", b"\\(").replace(b")", b"\\)")
    assert content_fault(b"BT (%b) Tj ET" % escaped) is None
    assert content_fault(b"BT (%b Tj ET" % escaped).code == "stream-cut-short"
