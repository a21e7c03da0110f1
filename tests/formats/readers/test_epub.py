import contextlib
import io
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import inspector
from inspector.document.chapters import cut_chapters
from inspector.document.edit import select_pages
from inspector.document.model import Kind, MarkKind
from inspector.formats.readers.epub import read_epub
from inspector.model.condition import Condition
from inspector.model.diagnosis import Verdict
from inspector.model.errors import CorruptError, InspectorError, LimitError
from inspector.model.record import Record
from inspector.model.settings import Limits
from tests.formats.epubs import epub, nav, xhtml
from tests.making import check_here, extract_here, rules_of
from tests.scans import photograph

SHEET = '<link rel="stylesheet" href="css/a.css"/>'
photograph().save(PICTURE := io.BytesIO(), "PNG")
photograph().resize((20, 20)).save(SIGN := io.BytesIO(), "PNG")


@pytest.fixture
def saved(tmp_path):
    def save(*arguments, **options):
        (path := tmp_path / "book.epub").write_bytes(epub(*arguments, **options))
        return path

    return save


def read(body, head="", **files):
    files = {name.replace("_", "."): data for name, data in files.items()}
    return read_epub(epub({"a.xhtml": xhtml(body, head), **files}), Limits())


def texts(document):
    return [block.plain_text for block in document.blocks]


def page_texts(document):
    pages = range(1, document.page_count + 1)
    words = [" ".join(block.plain_text for block in select_pages(document.blocks, {page})) for page in pages]
    return list(zip(map(document.outline.printed_pages.get, pages), words, strict=True))


def page_break(number):
    return f'<span epub:type="pagebreak" id="p{number}" title="{number}"/>'


@pytest.mark.parametrize("top", ["", "unpacked book/"])
def test_the_spine_gives_the_order(saved, top):
    files = {name: xhtml(f"<p>{name[0]}</p>") for name in ("a.xhtml", "b.xhtml", "unused.xhtml")}
    document = extract_here(saved(files, ["b.xhtml", "a.xhtml", "b.xhtml"], top=top))
    assert (texts(document), document.format, document.page_count) == (["b", "a"], "epub", None)


def test_names_are_found_in_another_case_or_escaped():
    data = epub({"Text/%E4%B8%80%20a.xhtml": None}, beside={"OPS/text/一 A.xhtml": xhtml("<p>found</p>")})
    assert texts(read_epub(data, Limits())) == ["found"]


NCX = """<ncx xmlns="http://www.daisy.org/z3986/2005/ncx/"><navMap>
<navPoint><navLabel><text>Ice & snow</text></navLabel><content src="a.xhtml#one"/>
<navPoint><navLabel><text>Within</text></navLabel><content src="a.xhtml#in"/></navPoint></navPoint>
<navPoint><navLabel><text>The&nbsp;thaw</text></navLabel><content src="a.xhtml#two"/></navPoint>
<navPoint><navLabel><text>Untitled end</text></navLabel><content src="b.xhtml#gone"/></navPoint></navMap></ncx>"""
CONTENTS = [("Ice &amp; snow", "a.xhtml#one"), ("The thaw", "a.xhtml#two"), ("Untitled end", "b.xhtml")]


@pytest.mark.parametrize("listing", [{"toc.ncx": NCX}, {"nav.xhtml": nav(CONTENTS)}])
def test_the_contents_are_the_chapters_whatever_the_headings(saved, listing):
    first = '<p>To A.<br/><br/>With thanks.</p><h3 id="one">I</h3><h1 id="in">Within</h1><p>Cold.</p>'
    second = '<a id="two"/><p class="big">The thaw</p><p>Wet.</p>'
    document = extract_here(saved({"a.xhtml": xhtml(first + second), "b.xhtml": xhtml("<p>Dry.</p>"), **listing}))
    chapters = cut_chapters(document, None, "", 800)
    assert [(each.title, [block.text for block in each.blocks]) for each in chapters] == [
        ("Front matter", ["To A.", "With thanks."]),
        ("Ice & snow", ["I", "Within", "Cold."]),
        ("The thaw", ["The thaw", "Wet."]),
        ("Untitled end", ["Dry."]),
    ]
    assert chapters[2].blocks[0].kind is Kind.HEADING


@pytest.mark.parametrize(
    ("metadata", "record"),
    [
        (
            '<dc:title id="s">A History</dc:title><meta refines="#s" property="title-type">subtitle</meta>'
            '<dc:title>Ports</dc:title><dc:creator>Ann Lee</dc:creator><dc:creator id="t">Bo Ek</dc:creator>'
            '<meta refines="#t" property="role">trl</meta><dc:creator>王明</dc:creator><dc:date>2019-03</dc:date>'
            "<dc:publisher>Quay</dc:publisher><dc:identifier>urn:isbn:978-0-306-40615-7</dc:identifier>"
            "<dc:identifier>https://doi.org/10.1000/x1</dc:identifier>",
            Record("Ports: A History", "Ann Lee; 王明", "2019", "", "Quay", doi="10.1000/x1", isbn="9780306406157"),
        ),
        (
            '<dc:date opf:event="modification">2020</dc:date><dc:date opf:event="publication">1999</dc:date>'
            '<dc:identifier opf:scheme="ISBN">0306406152</dc:identifier>',
            Record(year="1999", isbn="0306406152"),
        ),
        (
            "<dc:title>Unknown</dc:title><dc:creator>Unknown</dc:creator><dc:date>0101-01-01T00:00:00</dc:date>"
            "<dc:identifier>0306406152</dc:identifier><dc:identifier>9780306406158</dc:identifier>",
            Record(),
        ),
    ],
)
def test_the_metadata_is_the_record(metadata, record):
    assert read_epub(epub({"a.xhtml": xhtml("<p>x</p>")}, metadata=metadata), Limits()).record == record


def test_the_page_list_gives_the_printed_pages(saved):
    body = (
        f"<p>Title</p>{page_break('ix')}<p>One <i>two</i>{page_break(1)} three</p>"
        f'<ol type="a"><li>four <span id="p2" class="pagenum">[Pg 2]</span>five</li></ol>'
        f"<table><tr><th>a</th><th>b</th></tr><tr><td>{page_break(3)}c</td><td>d</td></tr></table>"
        f'<div hidden="">{page_break(4)}</div><pre>x\n{page_break(5)}y</pre>'
        f"<p>Roses,<br/>violets;<br/>{page_break(6)}sugar.</p>"
    )
    pages = [(number, f"a.xhtml#p{number}") for number in ("ix", 1, 2, 3, 4, 5, 6)]
    path = saved({"a.xhtml": xhtml(body), "b.xhtml": xhtml("<p>Also by</p>"), "nav.xhtml": nav((), pages)})
    assert page_texts(extract_here(path)) == [
        (None, "Title"),
        ("ix", "One two"),
        ("1", "three a. four"),
        ("2", "five a\tb"),
        ("3", "a\tb\nc\td"),
        ("4", "x"),
        ("5", "y Roses, violets;"),
        ("6", "sugar."),
        (None, "Also by"),
    ]
    assert texts(extract_here(path, pages=(range(3, 4),))) == ["three", "a. four"]


def test_page_breaks_count_without_a_list_and_a_listed_heading_keeps_its_number():
    document = read('<p>a<span role="doc-pagebreak" aria-label="Page 7">7</span> b</p>')
    assert page_texts(document) == [(None, "a"), ("7", "b")]
    assert texts(read('<h1 id="c">1</h1>', nav_xhtml=nav((), [(1, "a.xhtml#c")]))) == ["1"]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["w ", "|", "<br/>", "</p><p>", "<b>w</b> ", "</p><h2>w </h2><p>"]), max_size=12))
def test_each_word_is_on_the_page_of_the_break_before_it(pieces):
    body, expected = "", {}
    for index, piece in enumerate(pieces):
        page = pieces[:index].count("|")
        body += page_break(page + 1) if piece == "|" else piece.replace("w", f"w{index}")
        expected |= {f"w{index}": str(page)} if "w" in piece else {}
    document = read(f"{page_break(0)}<p>{body}</p><p>end</p>")
    assert {word: page for page, words in page_texts(document) for word in words.split() if word != "end"} == expected


@pytest.mark.parametrize(
    ("reference", "notes"),
    [
        ('<a epub:type="noteref" href="n.xhtml#n">1</a>', '<aside epub:type="footnote" id="n"><p>Note.</p></aside>'),
        ('<sup><a href="n.xhtml#n">1</a></sup>', '<p><a id="n" href="a.xhtml#r">1</a>. Note.</p>'),
        ('<a href="n.xhtml#n">[1]</a>', '<p id="n">[1] Note.</p>'),
        ('<a class="footnote" href="n.xhtml#n">1</a>', '<dl><dt id="n">1</dt><dd><p>Note.</p></dd></dl>'),
        ('<a class="duokan-footnote" href="n.xhtml#n"><img src="s.png"/></a>', '<ol><li id="n">Note.</li></ol>'),
        ('<img class="qqreader-footnote" alt="Note." src="s.png"/>', ""),
    ],
)
def test_notes_are_tied_across_files(reference, notes):
    files = {
        "a.xhtml": xhtml(f"<p>Words{reference}</p>"),
        "n.xhtml": xhtml(notes, "<style>aside[epub|type~=footnote]{display:none}</style>"),
    }
    text, note = read_epub(epub(files, ["a.xhtml"]), Limits()).blocks
    assert (text.text, note.text, note.kind) == ("Words[1]", "[1] Note.", Kind.FOOTNOTE)
    assert [(mark.kind, mark.value) for mark in text.marks] == [(MarkKind.NOTE_REFERENCE, note.note_id)]


def test_linked_sheets_hide_text(saved):
    body = (
        '<p>Seen</p><p class="w">white</p><p class="i">imported</p><p class="hidden">also seen</p>'
        '<aside epub:type="footnote" id="x">no link leads here</aside>'
    )
    sheets = {
        "css/a.css": '@import url("b.css"); .w{color:#fff} [epub|type~="footnote"]{display:none}',
        "css/b.css": '@import "a.css"; .i{font-size:0}',
    }
    path = saved({"a.xhtml": xhtml(body, SHEET), **sheets})
    assert texts(extract_here(path)) == ["Seen", "also seen"]
    assert rules_of(check_here(path)) == {"epub-text-hidden"}


def test_xml_forms_are_read_as_a_reading_program_shows_them():
    math = '<math xmlns="http://www.w3.org/1998/Math/MathML"><mfrac><mn>3</mn><mn>4</mn></mfrac></math>'
    switch = f"<epub:switch><epub:case>{math}</epub:case><epub:default>three quarters</epub:default></epub:switch>"
    document = read(f'<script src="a.js"/><h1/><p><b/>Add&nbsp;{switch} <![CDATA[<cup>]]></p>')
    assert [(block.kind, block.text) for block in document.blocks] == [(Kind.PARAGRAPH, "Add\xa03/4 <cup>")]
    assert [mark.value for mark in document.blocks[0].marks] == [r"\frac{3}{4}"]


def test_pictures_are_figures_and_a_pictured_character_is_marked():
    cover = '<svg viewBox="0 0 5 5"><image xlink:href="button.png"/></svg>'
    body = f'{cover}<p>姓<img src="s.png"/>名</p><p><img src="s.png"/></p><img src="lost.png" alt="Map"/>'
    document = read(body, button_png=PICTURE.getvalue(), s_png=SIGN.getvalue())
    assert [(block.text, block.asset, block.description) for block in document.blocks] == [
        ("", "figure-1.png", ""),
        ("姓\ufffd名", "", ""),
        ("", "", "Map"),
    ]
    assert [asset.data for asset in document.assets] == [PICTURE.getvalue()]
    assert [warning.code for warning in document.warnings] == ["epub-pictured-word", "epub-pictures-lost"]


def encryption(algorithm, name):
    return (
        '<encryption><EncryptedData xmlns="http://www.w3.org/2001/04/xmlenc#">'
        f'<EncryptionMethod Algorithm="{algorithm}"/><CipherData><CipherReference URI="OPS/{name}"/></CipherData>'
        "</EncryptedData></encryption>"
    )


@pytest.mark.parametrize(
    ("beside", "is_scrambled", "verdict"),
    [
        ({"encryption.xml": encryption("http://www.w3.org/2001/04/xmlenc#aes128-cbc", "a.xhtml")}, True, "LOCKED"),
        ({"rights.xml": "<rights/>"}, True, "LOCKED"),
        ({}, True, "CORRUPT"),
        ({"encryption.xml": encryption("http://www.idpf.org/2008/embedding", "f.otf")}, False, "SKIP"),
        ({"encryption.xml": encryption("http://ns.adobe.com/pdf/enc#RC", "f.otf"), "rights.xml": ""}, False, "SKIP"),
    ],
)
def test_drm_is_locked_but_an_obfuscated_font_is_not(saved, beside, is_scrambled, verdict):
    chapter = random.Random(0).randbytes(3000) if is_scrambled else xhtml("<p>Words.</p>")
    path = saved({"a.xhtml": chapter}, beside={f"META-INF/{name}": data for name, data in beside.items()})
    assert check_here(path).verdict is Verdict[verdict]


def test_a_lost_chapter_leaves_a_note_and_a_finding(saved):
    path = saved({"a.xhtml": xhtml("<p>a</p>"), "b.xhtml": None, "c.xhtml": xhtml("<p>c</p>")})
    assert texts(extract_here(path)) == ["a", "[Not read: the part OPS/b.xhtml is missing or damaged.]", "c"]
    report = check_here(path)
    assert (report.verdict, report.condition, rules_of(report)) == (
        Verdict.PARTIAL,
        Condition.DAMAGED,
        {"epub-damaged"},
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [(epub({"a.xhtml": "x"})[:-30], "cut short"), (b"<html><p>Sign in</p></html>", "failed download")],
)
def test_a_broken_download_names_the_cause(tmp_path, data, cause):
    (path := tmp_path / "a.epub").write_bytes(data)
    with pytest.raises(CorruptError, match=cause):
        extract_here(path)


@pytest.mark.parametrize("setting", ["decompressed_mb", "memory_mb"])
def test_the_limits_hold_for_all_the_files_together(setting):
    data = epub({f"{number}.xhtml": xhtml(" " * 400_000) for number in range(3)})
    with pytest.raises(LimitError, match=setting):
        read_epub(data, replace(Limits(), **{setting: 1 if setting == "decompressed_mb" else 10}))


def test_entities_are_not_expanded(tmp_path):
    (tmp_path / "own.txt").write_text("outside")
    definitions = f'<!DOCTYPE html [<!ENTITY e SYSTEM "{(tmp_path / "own.txt").as_uri()}">]>'
    document = read_epub(epub({"a.xhtml": f"{definitions}<html><body><p>a &e;</p></body></html>"}), Limits())
    assert texts(document) == ["a &e;"]


def test_damage_to_any_file_gives_text_or_one_of_our_errors():
    body = (
        f'<h1 id="one">A</h1>{page_break(1)}<p>b<sup><a href="#two">1</a></sup><img src="s.png"/>c</p><p id="two">n</p>'
    )
    files = {"a.xhtml": xhtml(body, SHEET), "toc.ncx": NCX, "nav.xhtml": nav(CONTENTS, [(1, "a.xhtml#p1")])}
    chance, count = random.Random(0), 0
    for _ in range(150):
        name = chance.choice(list(files))
        start = chance.randrange(len(files[name]))
        damaged = files[name][:start] + chance.choice(["", "<", '"', "\0", "/>"]) + files[name][start + 9 :]
        with contextlib.suppress(InspectorError):
            count += bool(read_epub(epub(files | {name: damaged}), Limits()).blocks)
    assert count > 120


def test_an_archived_book_is_found_and_cited_by_its_printed_page(saved, tmp_path):
    body = f"<h1>Ice</h1>{page_break(41)}<p>The harbour froze.</p>{page_break(42)}<p>Then came the icebreaker.</p>"
    metadata = "<dc:title>The Harbour</dc:title><dc:creator>Ann Lee</dc:creator><dc:publisher>Quay</dc:publisher>"
    path, library = saved({"a.xhtml": xhtml(body)}, metadata=metadata), inspector.Library(tmp_path / "library")
    library.add(path)
    assert [each.read_bytes() for each in library.folder.glob("*/raw/*.epub")] == [path.read_bytes()]
    assert [hit.printed_page for hit in inspector.search("icebreaker", library.folder).hits] == ["42"]
    assert library.cite([], "gbt7714") == "LEE A. The Harbour[M]. Quay.\n"
