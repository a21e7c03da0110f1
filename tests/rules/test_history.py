import re
from datetime import UTC, datetime, timedelta

import pikepdf
import pymupdf
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyhanko.sign.fields import MDPPerm
from pyhanko.sign.timestamps import DummyTimeStamper

from inspector import Condition
from inspector.forensics.timeline import build_timeline
from inspector.model.forensics import ChangeKind, ForensicSettings, SignatureStatus
from inspector.model.settings import Settings
from inspector.pdf.history.revisions import revision_sizes
from tests.making import book, check_here, rules_of, save
from tests.signing import SIGNER, identity, loaded, revise, sign

ALARMS = {"signature-broken", "changed-after-signing"}


def form(path, **options):
    document, field = book(2), pymupdf.Widget()
    field.field_name, field.field_type = "Amount", pymupdf.PDF_WIDGET_TYPE_TEXT
    field.rect = pymupdf.Rect(72, 400, 200, 420)
    document[0].add_widget(field)
    return save(document, path, **options)


def edit_page(document):
    document[1].insert_text((72, 400), "Pay double.")


def fill_form(document):
    page = document[0]
    field = page.first_widget
    field.field_value = "250"
    field.update()


def add_comment(document):
    document[0].add_text_annot((300, 300), "Agreed?")


def add_script(document):
    document.xref_set_key(document.pdf_catalog(), "OpenAction", "<</S/JavaScript/JS(app.alert(1))>>")


@pytest.fixture
def signed(tmp_path):
    return sign(form(tmp_path / "a.pdf"))


def finding_of(report, rule):
    return next((finding for finding in report.findings if finding.rule == rule), None)


def test_an_unknown_signer_is_not_verified_and_not_broken(signed):
    report = check_here(signed)
    [signature] = report.facts.forensics.signatures
    assert (signature.status, signature.signer, signature.revision) == (SignatureStatus.NOT_VERIFIED, SIGNER, 2)
    assert signature.time and not signature.later
    assert not ALARMS & rules_of(report)


def test_a_supplied_root_verifies_the_signer(signed, tmp_path):
    (root := tmp_path / "root.der").write_bytes(identity()[0])
    report = check_here(signed, settings=Settings(forensics=ForensicSettings((str(root),))))
    assert report.facts.forensics.signatures[0].status is SignatureStatus.TRUSTED


@pytest.mark.parametrize(
    ("change", "kind", "severity", "pages"),
    [
        (edit_page, ChangeKind.PAGE, "error", [2]),
        (add_comment, ChangeKind.COMMENT, "warning", [1]),
        (add_script, ChangeKind.OTHER, "warning", []),
        (fill_form, ChangeKind.FORM, None, None),
    ],
)
def test_changes_after_signing_are_told_apart(signed, change, kind, severity, pages):
    report = check_here(revise(signed, change))
    finding = finding_of(report, "changed-after-signing")
    assert report.facts.forensics.signatures[0].later == [kind]
    assert (finding and finding.severity, finding and finding.pages) == (severity, pages)
    assert "signature-broken" not in rules_of(report)


def test_a_field_stretched_over_the_page_is_not_form_filling(signed):
    def stretch(document):
        fill_form(document)
        document.xref_set_key(document[0].annot_xrefs()[0][0], "Rect", "[0 0 595 842]")

    assert "changed-after-signing" in rules_of(check_here(revise(signed, stretch)))


@pytest.mark.parametrize("widget", [0, 1])
def test_a_field_that_is_redrawn_with_its_value_unchanged_is_a_change(tmp_path, widget):
    def redraw(document):
        look = document.get_new_xref()
        document.update_object(look, "<</Subtype/Form/BBox[0 0 99 99]>>")
        document.update_stream(look, b"0 0 99 99 re f")
        document.xref_set_key(document[0].annot_xrefs()[widget][0], "AP", f"<</N {look} 0 R>>")
        document.set_metadata({"title": "Final"})

    assert "changed-after-signing" in rules_of(check_here(revise(sign(form(tmp_path / "a.pdf")), redraw)))


def test_an_update_that_names_no_software_is_not_laid_to_the_last_one(signed):
    facts = check_here(revise(signed, edit_page)).facts
    events = {event.title: event.detail for event in build_timeline(facts.forensics, facts.metadata, {})}
    assert events["Revision 2"].startswith("pyHanko")
    assert events["Revision 3"] == ""


def test_a_second_signature_is_no_tampering(signed):
    report = check_here(sign(signed, "Witness"))
    assert [each.revision for each in report.facts.forensics.signatures] == [2, 3]
    assert not ALARMS & rules_of(report)


def test_form_filling_counts_when_the_signer_ruled_it_out(tmp_path):
    path = sign(form(tmp_path / "a.pdf"), certify=True, docmdp_permissions=MDPPerm.NO_CHANGES)
    assert "ruled this out" in finding_of(check_here(revise(path, fill_form)), "changed-after-signing").message


@pytest.mark.parametrize(
    ("pattern", "replacement"),
    [
        (rb"\(Amount\)", b"(Amounx)"),
        (rb"/ByteRange \[0", b"/ByteRange [1"),
    ],
)
def test_altered_signatures_are_broken(signed, pattern, replacement):
    data, count = re.subn(pattern, replacement, signed.read_bytes())
    signed.write_bytes(data)
    assert count and "signature-broken" in rules_of(check_here(signed))


@pytest.mark.parametrize(
    ("pattern", "replacement"), [(rb"/Contents <3082....", b"/Contents <FFFFFFFF"), (rb"/ByteRange", b"/ByteRangx")]
)
def test_a_signature_that_cannot_be_parsed_is_not_checked(signed, pattern, replacement):
    signed.write_bytes(re.sub(pattern, replacement, signed.read_bytes()))
    report = check_here(signed)
    assert report.facts.forensics.signatures[0].status is SignatureStatus.UNCHECKED and not ALARMS & rules_of(report)


def test_the_evidence_says_why_a_signer_is_not_verified(signed, tmp_path):
    (root := tmp_path / "root.der").write_bytes(identity("Another")[0])
    evidence = finding_of(
        check_here(signed, settings=Settings(forensics=ForensicSettings((str(root),)))), "signed"
    ).evidence
    assert "no trusted root" in evidence["why"] and (evidence["issuer"], evidence["algorithm"]) == (
        SIGNER,
        "SHA256, EC",
    )
    assert (
        sum(evidence["byte_range"][2:]) == signed.stat().st_size and evidence["valid_from"] < evidence["claimed_time"]
    )


@pytest.mark.parametrize(
    ("trusts_clock", "status"), [(True, SignatureStatus.TRUSTED), (False, SignatureStatus.NOT_VERIFIED)]
)
def test_an_expired_signer_is_judged_at_the_trusted_time(tmp_path, trusts_clock, status):
    root, clock_root, then = identity("Root", 30), identity("Clock root", 30), datetime.now(UTC) - timedelta(30)
    signer, authority = identity(SIGNER, 30, False, root), identity("Clock", 30, True, clock_root)
    path = sign(form(tmp_path / "a.pdf"), pair=signer, timestamper=DummyTimeStamper(*loaded(authority), fixed_dt=then))
    (tmp_path / "0").write_bytes(root[0])
    (tmp_path / "1").write_bytes(clock_root[0])
    roots = tuple(str(tmp_path / name) for name in "01"[: 1 + trusts_clock])
    [signature] = check_here(path, settings=Settings(forensics=ForensicSettings(roots))).facts.forensics.signatures
    assert (signature.status, signature.timestamp_authority) == (status, "Clock")
    assert signature.trusted_time == signature.timestamp * trusts_clock
    assert trusts_clock or signature.problem.code == "invalid-now"


def test_a_new_date_does_not_excuse_another_change(signed):
    def change(document):
        document.xref_set_key(document.pdf_catalog(), "PageMode", "/FullScreen")
        document.set_metadata({"modDate": "D:20300101"})

    report = check_here(revise(signed, change))
    assert report.condition is Condition.ALTERED and finding_of(report, "changed-after-signing").evidence["objection"]


@pytest.mark.parametrize(
    ("level", "change", "severity"),
    [
        (MDPPerm.FILL_FORMS, fill_form, None),
        (MDPPerm.FILL_FORMS, add_comment, "error"),
        (MDPPerm.ANNOTATE, add_comment, None),
        (MDPPerm.NO_CHANGES, lambda document: document.set_metadata({"title": "Other"}), "error"),
    ],
)
def test_the_certifier_says_what_may_follow(tmp_path, level, change, severity):
    path = sign(form(tmp_path / "a.pdf"), certify=True, docmdp_permissions=level)
    finding = finding_of(check_here(revise(path, change)), "changed-after-signing")
    assert (finding and finding.severity) == severity


def test_a_second_signature_breaks_a_certification_of_no_changes(tmp_path, monkeypatch):
    path = sign(form(tmp_path / "a.pdf"), certify=True, docmdp_permissions=MDPPerm.NO_CHANGES)
    monkeypatch.setattr("pyhanko.sign.signers.PdfSigner._enforce_certification_constraints", lambda *_: None)
    assert finding_of(check_here(sign(path, "Witness")), "changed-after-signing").evidence["later"][0] == "signatures"


@pytest.mark.parametrize(("fill", "is_found"), [((0, 0, 0), True), (False, False)])
def test_words_redacted_in_an_update_are_still_in_the_file(tmp_path, fill, is_found):
    def redact(document):
        page = document[1]
        page.add_redact_annot(page.get_text("words")[3][:4], fill=fill)
        page.apply_redactions()

    report = check_here(revise(save(book(2), tmp_path / "a.pdf"), redact))
    finding = finding_of(report, "redaction-in-history")
    assert (finding and finding.pages, report.facts.forensics.hides_words) == ([2] if is_found else None, is_found)


def test_a_signed_file_that_is_saved_afresh_is_broken(signed):
    assert "signature-broken" in rules_of(check_here(save(pymupdf.open(signed), signed.with_name("b.pdf"), garbage=3)))


def test_a_signature_in_a_locked_file_is_checked(tmp_path):
    pikepdf.open(form(tmp_path / "b.pdf")).save(path := tmp_path / "a.pdf", encryption=pikepdf.Encryption("key", "key"))
    report = check_here(sign(path, password="key"), passwords=("key",))
    assert report.facts.forensics.signatures[0].status is SignatureStatus.NOT_VERIFIED


@pytest.mark.parametrize("junk", [b"", b"HTTP/1.1 200 OK\r\n\r\n"])
@pytest.mark.parametrize("streams", [False, True])
def test_revisions_follow_the_chain(tmp_path, junk, streams):
    path = save(book(2), tmp_path / "a.pdf", use_objstms=streams)
    versions = [junk + path.read_bytes(), *(junk + revise(path, edit_page).read_bytes() for _ in range(2))]
    assert [versions[-1][:size].strip() for size in revision_sizes(versions[-1])] == [v.strip() for v in versions]


def test_linearization_is_no_revision(tmp_path):
    pikepdf.open(save(book(2), tmp_path / "a.pdf")).save(path := tmp_path / "b.pdf", linearize=True)
    assert "revised" not in rules_of(check_here(path))
    assert "2 revisions" in finding_of(check_here(revise(path, edit_page)), "revised").message


def test_an_attached_pdf_is_no_revision(tmp_path):
    document = book()
    document.embfile_add("inner.pdf", revise(save(book(2), tmp_path / "inner.pdf"), edit_page).read_bytes())
    assert "revised" not in rules_of(check_here(save(document, tmp_path / "a.pdf", expand=255)))


PIECES = [b"xref\n", b"trailer<<", b"/Prev 0", b"/Prev 5", b"startxref\n5\n", b"%%EOF\n", b"1 0 obj", b"stream"]


@given(st.lists(st.sampled_from(PIECES), max_size=30))
def test_any_chain_ends_and_its_sizes_grow(pieces):
    sizes = revision_sizes(data := b"%PDF-" + b"".join(pieces))
    assert sizes == sorted(set(sizes)) and all(0 < size <= len(data) for size in sizes)


@pytest.mark.parametrize(
    ("created", "modified", "is_found"),
    [
        ("D:20200301120000Z", "D:20190301120000Z", True),
        ("D:20200301120000Z", "D:20200301050000", False),
        ("D:20200301120000Z", "D:20240301120000+08'00'", False),
        ("D:20201399", "yesterday", False),
    ],
)
def test_dates(tmp_path, created, modified, is_found):
    path = save(book(creationDate=created, modDate=modified), tmp_path / "a.pdf")
    assert ("dates-inconsistent" in rules_of(check_here(path))) == is_found
