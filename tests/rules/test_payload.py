import hashlib

import pytest

from inspector.model.settings import Limits, Settings
from tests.making import book, check_here, rules_of, save

SCRIPT = "<</S/JavaScript/JS(app.alert(1))>>"
URI = "<</S/URI/URI(https://example.org)>>"


def link(action):
    return f"[<</Subtype/Link/Rect[0 0 9 9]/A {action}>>]"


def checked(tmp_path, owner, key, value):
    """SELF in the value is an object that holds that same value."""
    document = book()
    number = document.get_new_xref()
    document.update_object(number, value.replace("SELF", f"{number} 0 R"))
    document.xref_set_key(document[0].xref if owner == "page" else document.pdf_catalog(), key, f"{number} 0 R")
    return check_here(save(document, tmp_path / "a.pdf"))


@pytest.mark.parametrize(
    ("owner", "key", "value", "message"),
    [
        ("catalog", "OpenAction", SCRIPT, "JavaScript: on opening"),
        ("catalog", "OpenAction", "<</S/J#61vaScript/JS(1)/Next SELF>>", "JavaScript: on opening"),
        ("catalog", "OpenAction", f"<</S/GoTo/Next[{SCRIPT}]>>", "JavaScript: on opening"),
        ("catalog", "OpenAction", URI, "automatic link: on opening"),
        ("catalog", "Names/JavaScript", f"<</Kids[SELF<</Names[(a){SCRIPT}]>>]>>", "JavaScript: on opening"),
        ("catalog", "AA", f"<</WP {SCRIPT}>>", "JavaScript: before printing"),
        ("catalog", "AcroForm", "<</Fields[]/XFA[]>>", "XFA form: on opening"),
        ("catalog", "AcroForm/Fields", f"[SELF<</T(a)/AA<</V {SCRIPT}>>>>]", "JavaScript: on changing a field"),
        ("catalog", "Outlines/First", f"<</Title(a)/A {SCRIPT}/Next SELF>>", "JavaScript: on a click on a bookmark"),
        ("page", "AA", f"<</O {SCRIPT}>>", "JavaScript: on opening the page"),
        ("page", "Annots", link("<</S/Launch/F(a.exe)>>"), "launch action: on a click"),
        ("page", "Annots", link("<</S/SubmitForm/F(https://example.org)>>"), "submit action: on a click"),
        ("page", "Annots", "[<</Subtype/RichMedia/Rect[0 0 9 9]>>]", "rich media: on a click"),
        ("page", "Annots", link(URI), None),
        ("catalog", "OpenAction", "[0/Fit]", None),
        ("catalog", "OpenAction", "<</S/JavaScript/JS()>>", None),
    ],
)
def test_active_content_and_its_trigger(tmp_path, owner, key, value, message):
    findings = [each for each in checked(tmp_path, owner, key, value).findings if each.rule == "active-content"]
    assert [finding.message for finding in findings] == [message] * bool(message)
    assert all(finding.evidence["objects"] for finding in findings)


def test_attachments_have_name_size_and_hash(tmp_path):
    document = book(2)
    document.embfile_add("one", b"first", ufilename="数据.csv")
    document[1].add_file_annot((50, 50), b"second", "note.txt")
    files = check_here(save(document, tmp_path / "a.pdf")).facts.forensics.attachments
    assert [(file.name, file.size, file.page) for file in files] == [("数据.csv", 5, None), ("note.txt", 6, 2)]
    assert files[0].sha256 == hashlib.sha256(b"first").hexdigest()


def test_a_portfolio_points_to_its_attachments_even_past_a_limit(tmp_path):
    document = book()
    document.embfile_add("large", bytes(2 << 20))
    document.xref_set_key(document.pdf_catalog(), "Collection", "<</View/D>>")
    path = save(document, tmp_path / "a.pdf", deflate=True, garbage=1)
    report = check_here(path, settings=Settings(limits=Limits(decompressed_mb=1)))
    portfolio, file = (finding.message for finding in report.findings if finding.rule == "attachment")
    assert "content is in the attachments" in portfolio and "cannot be decoded" in file


def test_copies_of_one_attachment_are_one_finding(tmp_path):
    document = book(3)
    for page in document:
        page.add_file_annot((50, 50), b"settings", "press.joboptions")
    [finding] = [each for each in check_here(save(document, tmp_path / "a.pdf")).findings if each.rule == "attachment"]
    assert finding.pages == [1, 2, 3] and "3 copies" in finding.message


def test_the_inventory_has_comments_layers_and_history(tmp_path):
    document = book()
    page = document[0]
    page.add_text_annot((300, 300), "Agreed?").set_info(title="Ann Lee", modDate="D:20240102")
    document.add_ocg("Draft", on=False)
    document.set_xml_metadata(
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:mm="http://ns.adobe.com/xap/1.0/mm/" '
        'xmlns:e="http://ns.adobe.com/xap/1.0/sType/ResourceEvent#"><rdf:Description><mm:History><rdf:Seq>'
        '<rdf:li e:action="created" e:when="2020"/><rdf:li rdf:parseType="Resource"><e:action>saved</e:action></rdf:li>'
        "</rdf:Seq></mm:History></rdf:Description></rdf:RDF>"
    )
    report = check_here(save(document, tmp_path / "a.pdf"))
    facts = report.facts.forensics
    assert [(each.author, each.date, each.text) for each in facts.comments] == [("Ann Lee", "2024-01-02", "")]
    assert [(layer.name, layer.is_on) for layer in facts.layers] == [("Draft", False)]
    assert [(event.action, event.date) for event in facts.xmp_history] == [("created", "2020"), ("saved", "")]
    assert {"comments", "layers"} <= rules_of(report)
