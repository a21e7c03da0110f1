import pikepdf
import pikepdf.pdfa
import pymupdf
import pytest
from pikepdf import Array, Dictionary, Name

from inspector import Condition
from tests.making import book, check_here, rules_of, save

NAMESPACES = (
    'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:pdfaid="http://www.aiim.org/pdfa/ns/id/" '
    'xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:tiff="http://ns.adobe.com/tiff/1.0/" xmlns:my="urn:my#" '
    'xmlns:pdfaExtension="http://www.aiim.org/pdfa/ns/extension/" xmlns:pdfuaid="http://www.aiim.org/pdfua/ns/id/" '
    'xmlns:pdfaSchema="http://www.aiim.org/pdfa/ns/schema#" xmlns:pdfaProperty="http://www.aiim.org/pdfa/ns/property#" '
    'xmlns:dc="http://purl.org/dc/elements/1.1/"'
)
EXTENSION = """<pdfaExtension:schemas><rdf:Bag><rdf:li rdf:parseType="Resource"><pdfaSchema:schema>s</pdfaSchema:schema>
<pdfaSchema:namespaceURI>urn:my#</pdfaSchema:namespaceURI><pdfaSchema:prefix>my</pdfaSchema:prefix><pdfaSchema:property>
<rdf:Seq><rdf:li pdfaProperty:name="Box" pdfaProperty:valueType="Integer" pdfaProperty:category="external"
pdfaProperty:description="d"/></rdf:Seq></pdfaSchema:property></rdf:li></rdf:Bag></pdfaExtension:schemas>"""
HELVETICA = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica)


def packet(properties):
    return f"<rdf:RDF {NAMESPACES}><rdf:Description>{properties}</rdf:Description></rdf:RDF>".encode()


def claiming(tmp_path, claim, content=b"", xmp="", catalog=None, page=None, edit=bytes, **resources):
    """A blank page with an sRGB output intent, which conforms until something is added."""
    pdf = pikepdf.new()
    sheet = pdf.add_blank_page().obj
    pikepdf.pdfa.prepare(pdf, f"{claim[0]}b")
    del pdf.docinfo
    identity = f"<pdfaid:part>{claim[0]}</pdfaid:part><pdfaid:conformance>{claim[1].upper()}</pdfaid:conformance>"
    pdf.Root.Metadata = pdf.make_stream(packet(identity + xmp), Type=Name.Metadata, Subtype=Name.XML)
    sheet.Contents = pdf.make_stream(content)
    sheet.Resources = Dictionary({f"/{kind}": Dictionary(R=value) for kind, value in resources.items()})
    for owner, entries in (pdf.Root, catalog), (sheet, page):
        for key, value in (entries or {}).items():
            owner[f"/{key}"] = value
    pdf.save(path := tmp_path / "a.pdf", force_version="1.4", fix_metadata_version=False, compress_streams=False)
    path.write_bytes(edit(path.read_bytes()))
    return check_here(path)


def annotation(subtype, **entries):
    return {"Annots": Array([Dictionary(Subtype=Name(f"/{subtype}"), Rect=[0, 0, 9, 9], **entries)])}


@pytest.mark.parametrize(
    ("given", "first", "later"),
    [
        ({}, None, None),
        ({"content": b"1 0 0 rg 0 0 9 9 re f"}, None, None),
        ({"content": b"0 0 0 1 k 0 0 9 9 re f"}, "6.2.3.3", "6.2.4.3"),
        ({"content": b"/R cs", "ColorSpace": Array([Name.Indexed, Name.DeviceCMYK, 0, "abcd"])}, "6.2.3.3", "6.2.4.3"),
        ({"content": b"0 0 9 9 re f", "catalog": {"OutputIntents": []}}, "6.2.3.3", "6.2.4.3"),
        ({"content": b"/R gs", "ExtGState": Dictionary(ca=0.5)}, "6.4", None),
        ({"ExtGState": Dictionary(ca=0.5, TR=Name.Identity)}, None, None),
        ({"content": b"/R gs", "ExtGState": Dictionary(HT=Dictionary(HalftoneType=6))}, None, "6.2.5"),
        ({"content": b"BT /R 9 Tf (a) Tj ET", "Font": HELVETICA}, "6.3.4", "6.2.11.4.1"),
        ({"content": b"BT 3 Tr /R 9 Tf (a) Tj ET", "Font": HELVETICA}, None, None),
        ({"content": b"q " * 28 + b"Q " * 28}, None, None),
        ({"content": b"q " * 29 + b"Q " * 29}, "6.1.12", "6.1.13"),
        ({"content": b"40000.5 0 m n"}, "6.1.12", None),
        ({"content": b"/Tag <</A <414>>> DP"}, "6.1.6", "6.1.6"),
        ({"content": b"/Tag <</A (<4)>> DP"}, None, None),
        ({"content": b"paint"}, "6.2.10", "6.2.2"),
        ({"content": b"BI /W 1 /H 1 /BPC 8 /CS /G /I true ID a EI"}, "6.2.4", "6.2.8"),
        ({"page": annotation("Link", F=4)}, None, None),
        ({"page": annotation("Link", F=6)}, "6.5.3", "6.3.2"),
        ({"page": annotation("Text", F=4)}, None, "6.3.3"),
        ({"page": annotation("Link", F=4, A=Dictionary(S=Name.Launch))}, "6.6.1", "6.5.1"),
        ({"page": {"MediaBox": [0, 0, 2, 500]}}, None, "6.1.13"),
        ({"catalog": {"AcroForm": Dictionary(Fields=[], NeedAppearances=True)}}, "6.9", "6.4.1"),
        ({"catalog": {"OCProperties": Dictionary(OCGs=[], D=Dictionary())}}, "6.1.13", "6.9"),
        ({"xmp": "<tiff:ImageWidth>9</tiff:ImageWidth>"}, None, None),
        ({"xmp": "<tiff:ImageWidth>wide</tiff:ImageWidth>"}, "6.7.9", "6.6.2.3.1"),
        ({"xmp": "<dc:creator>Ann</dc:creator>"}, "6.7.9", "6.6.2.3.1"),
        ({"xmp": "<xmp:Label>Red</xmp:Label>"}, "6.7.9", None),
        ({"xmp": "<my:Box>7</my:Box>"}, "6.7.9", "6.6.2.3.1"),
        ({"xmp": "<my:Box>7</my:Box>" + EXTENSION}, None, None),
        ({"xmp": EXTENSION.replace("external", "other")}, "6.7.8", "6.6.2.3.3"),
        ({"xmp": "<unclosed>"}, "6.7.9", "6.6.2.1"),
        ({"edit": lambda data: data + b"\n\n"}, "6.1.3", "6.1.3"),
        ({"edit": lambda data: data.replace(b"1 0 obj\n", b"1 0 obj ", 1)}, "6.1.8", "6.1.9"),
        ({"edit": lambda data: data.replace(b"\nstream\n", b"\nstream\r", 1)}, "6.1.7", "6.1.7.1"),
    ],
)
def test_each_part_has_its_own_requirements(tmp_path, given, first, later):
    for claim, clause in ("1b", first), ("2b", later):
        violations = claiming(tmp_path, claim, **given).facts.conformance["pdfa"].violations
        assert [violation.clause for violation in violations] == [clause] * bool(clause)


def test_a_false_claim_cites_clause_object_and_page(tmp_path):
    report = claiming(tmp_path, "3a", b"0 0 0 1 k")
    [finding] = [each for each in report.findings if each.rule == "pdfa-claim-false"]
    assert (report.condition, finding.pages) == (Condition.AT_RISK, [1])
    assert finding.evidence["clauses"] == ["6.7.2.2", "6.2.4.3"] and finding.evidence["not_checked"]
    assert f"clause 6.2.4.3, object {finding.evidence['objects'][-1]}" in finding.message


def test_a_claim_that_holds_says_what_was_not_checked(tmp_path):
    report = claiming(tmp_path, "2b")
    [finding] = [each for each in report.findings if each.rule == "standard-claimed"]
    assert report.condition is Condition.SOUND and "Not checked: the inner syntax" in finding.message


def test_widths_must_match_the_font_program(tmp_path):
    document = pymupdf.open()
    document.new_page().insert_font("own", fontbuffer=pymupdf.Font("cjk").buffer)
    document[0].insert_text((72, 72), "Tides", fontname="own")
    document.subset_fonts()
    document.set_xml_metadata(packet("<pdfaid:part>2</pdfaid:part>").decode())

    def clauses():
        report = check_here(save(document, tmp_path / "a.pdf", garbage=1))
        return {violation.clause for violation in report.facts.conformance["pdfa"].violations}

    descendant = next(n for n in range(1, document.xref_length()) if "/CIDFontType2" in document.xref_object(n))
    document.xref_set_key(descendant, "CIDToGIDMap", "/Identity")
    assert "6.2.11.5" not in clauses()
    document.xref_set_key(descendant, "W", "[0 60000 123]")
    assert "6.2.11.5" in clauses()


@pytest.mark.parametrize(
    ("content", "language", "codes"),
    [
        (b"/P <</MCID 0>> BDC 0 0 9 9 re f EMC /Artifact BMC 0 0 9 9 re f EMC", "en", []),
        (b"/P <</MCID 0>> BDC EMC 0 0 9 9 re f", "en", ["pdfua-untagged-content"]),
        (b"", "", ["pdfua-language"]),
    ],
)
def test_a_pdfua_claim_needs_tags_and_a_language(tmp_path, content, language, codes):
    catalog = {"MarkInfo": Dictionary(Marked=True), "StructTreeRoot": Dictionary(K=[]), "Lang": language}
    report = claiming(tmp_path, "2b", content, "<pdfuaid:part>1</pdfuaid:part><dc:title>T</dc:title>", catalog)
    assert [violation.message.code for violation in report.facts.conformance["pdfua"].violations] == codes
    assert ("pdfua-claim-false" in rules_of(report)) == bool(codes)


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        (b"%PDF-1.7", b"%PDF-1.9", "version-impossible"),
        (b"/Type/Catalog", b"/Type/Catalox", "structure-invalid"),
        (b"/MediaBox", b"/MediaBoy", "structure-invalid"),
        (b"/Length", b"/Lengtx", "structure-invalid"),
    ],
)
def test_a_broken_rule_that_loses_nothing_is_a_risk(tmp_path, old, new, rule):
    (path := tmp_path / "a.pdf").write_bytes(book().tobytes(expand=255).replace(old, new))
    report = check_here(path)
    assert report.condition is Condition.AT_RISK and rule in rules_of(report)


@pytest.mark.parametrize(("allowed", "is_barred"), [(pymupdf.PDF_PERM_ACCESSIBILITY, False), (0, True)])
def test_permissions_may_bar_screen_readers(tmp_path, allowed, is_barred):
    path = save(book(), tmp_path / "a.pdf", encryption=pymupdf.PDF_ENCRYPT_AES_128, owner_pw="o", permissions=allowed)
    assert ("screen-readers-barred" in rules_of(check_here(path))) == is_barred
