"""PDFs whose content is not on their own pages."""

import pymupdf
import pytest

import inspector

TEMPLATE = """<template xmlns="http://www.xfa.org/schema/xfa-template/3.3/"><subform name="form">
<draw><value><text>Fault report</text></value></draw>
<field name="Depot"><caption><value><text>Home depot:</text></value></caption></field>
<field name="Urgent"><ui><checkButton/></ui><items><text>Y</text><text>N</text></items></field>
<subform name="Part"><field name="Code"><items><text>Brake</text><text>Lamp</text></items>
<items save="1"><text>b</text><text>l</text></items></field></subform>
<field name="Key" presence="hidden"/></subform></template>"""
DATA = """<xfa:datasets xmlns:xfa="http://www.xfa.org/schema/xfa-data/1.0/"><xfa:data><form><Depot>北站</Depot>
<Urgent>Y</Urgent><Part><Code>l</Code></Part><Part><Code>b</Code></Part><Key>secret</Key><Extra>42</Extra>
</form></xfa:data></xfa:datasets>"""


def with_text(*pages):
    document = pymupdf.open()
    for text in pages:
        document.new_page().insert_text((72, 200), text)
    return document


def with_xfa(text, xml, is_dynamic):
    document = with_text(text)
    document.update_object(xref := document.get_new_xref(), "<<>>")
    document.update_stream(xref, f'<xdp:xdp xmlns:xdp="http://ns.adobe.com/xdp/">{xml}</xdp:xdp>'.encode())
    document.xref_set_key(document.pdf_catalog(), "AcroForm", f"<</Fields[]/XFA {xref} 0 R>>")
    document.xref_set_key(document.pdf_catalog(), "NeedsRendering", str(is_dynamic).lower())
    return document


def portfolio(**members):
    document = with_text("Open this portfolio in another viewer.")
    for name, data in members.items():
        document.embfile_add(name.replace("_", "."), data)
    document.xref_set_key(document.pdf_catalog(), "Collection", "<</Type/Collection>>")
    return document


@pytest.fixture
def extract(tmp_path):
    def extract(document, **options):
        document.save(tmp_path / "file.pdf")
        return inspector.extract(tmp_path / "file.pdf", **options)

    return extract


def test_a_dynamic_form_replaces_its_placeholder(extract):
    document = extract(with_xfa("Please wait...", TEMPLATE + DATA, True))
    texts = ["Fault report", "Home depot: 北站", "☑ Urgent", "Code: Lamp", "Code: Brake", "Extra: 42"]
    assert [block.text for block in document.blocks] == texts
    assert [removal.text for removal in document.removed] == ["Please wait..."]


def test_a_static_form_gains_only_what_its_pages_lack(extract):
    blocks = extract(with_xfa("Fault report on a Lamp and a Brake", TEMPLATE + DATA, False)).blocks
    assert [block.text for block in blocks[1:]] == ["Home depot: 北站", "☑ Urgent", "Extra: 42"]


def test_broken_xfa_leaves_the_page(extract):
    assert [block.text for block in extract(with_xfa("Please wait...", "<<&", True)).blocks] == ["Please wait..."]


def test_a_portfolios_documents_follow_its_cover(extract):
    members = {"a_pdf": with_text("The first page.", "Another one.").tobytes(), "b_txt": b"A note.", "c_bin": bytes(99)}
    document = extract(portfolio(**members))
    assert [(block.page, block.text) for block in document.blocks[:-1]] == [
        (2, "a.pdf"), (2, "The first page."), (3, "Another one."), (4, "b.txt"), (4, "A note."), (5, "c.bin"),
    ]  # fmt: skip
    assert document.outline.printed_pages == {2: "a.pdf:1", 3: "a.pdf:2", 4: "b.txt", 5: "c.bin"}
    assert "not read" in document.blocks[-1].text
    assert str(document.warnings[0]).startswith("c.bin: unsupported")
    assert [block.text for block in extract(portfolio(**members), pages="3").blocks] == ["Another one."]


def test_an_inner_portfolio_says_what_it_leaves_unread(extract):
    document = extract(portfolio(inner_pdf=portfolio(a_txt=b"Deep.").tobytes()))
    assert [str(warning) for warning in document.warnings] == [
        "inner.pdf: a.txt: it is in a portfolio within a portfolio"
    ]
