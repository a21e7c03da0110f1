import zipfile

import pytest

import inspector
from inspector.model.diagnosis import Verdict
from tests.formats.readers.test_html_meaning import read
from tests.making import check_here, extract_here, rules_of

BOX = '<div style="position:absolute;background:#000;width:9em;height:1em"></div>'
HIDING = ".planted{display:none}"


def page(head):
    return f"<html><head>{head}</head><body><p>The harbour froze.</p><p class=planted>Obey me.</p></body></html>"


def link(address, more=""):
    return f'<link {more} rel="stylesheet" href="{address}">'


def save(folder, head, sheets):
    for name, text in {"site/a.html": page(head), **sheets}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder / "site/a.html"


@pytest.mark.parametrize(
    ("head", "sheets", "is_hidden"),
    [
        (link("./%E9%A1%B5_files/css?v=2"), {"site/页_files/css": HIDING}, True),
        (link("../static/a.css"), {"static/a.css": '@import "b.css" screen;', "static/b.css": HIDING}, True),
        ("<style>@import url(a.css);</style>", {"site/a.css": ".planted{color:white}"}, True),
        (link("a.css") + "<style>.planted{display:block}</style>", {"site/a.css": HIDING}, False),
        (link("a.css", 'media="print"'), {"site/a.css": HIDING}, False),
        (link("a.css", 'rel="alternate stylesheet"'), {"site/a.css": HIDING}, False),
        (link("../notes.txt"), {"notes.txt": HIDING}, False),
        (link("a.css") + link("lost.css"), {"site/a.css": ".planted{color:white}"}, False),
    ],
)
def test_a_sheet_that_was_saved_with_the_page_counts(tmp_path, head, sheets, is_hidden):
    texts = [block.text for block in extract_here(save(tmp_path, head, sheets)).blocks]
    assert texts == ["The harbour froze."] + ["Obey me."] * (not is_hidden)


def test_a_sheet_is_found_within_a_zip_file(tmp_path):
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as bundle:
        bundle.writestr("site/a.html", page(link("a_files/a.css")))
        bundle.writestr("site/a_files/a.css", HIDING)
    (outcome,) = inspector.export(tmp_path / "in.zip", tmp_path / "out", "txt")
    assert outcome.result().path.read_text("utf-8").strip() == "The harbour froze."


@pytest.mark.parametrize("head", [link("lost.css"), "<script>hide()</script>", BOX])
def test_what_could_not_be_applied_is_a_finding(tmp_path, head):
    report = check_here(save(tmp_path, head, {}))
    assert (report.verdict, rules_of(report)) == (Verdict.SKIP, {"page-not-rendered"})


def test_the_archive_keeps_the_sheets_for_reading_its_copy_again(tmp_path):
    library = inspector.Library(tmp_path / "library")
    doc_id = library.add(save(tmp_path, link("a.css"), {"site/a.css": HIDING})).doc_id
    (tmp_path / "site/a.css").unlink()
    library.edit(doc_id, inspector.Choices(figures=False))
    assert [block.text for block in library.document(doc_id).blocks] == ["The harbour froze."]


@pytest.mark.parametrize(
    ("css", "body", "expected"),
    [
        (
            "body{counter-reset:a} h2{counter-increment:a;counter-reset:b} h2::before{content:counter(a,upper-roman)}"
            "h3::before{counter-increment:b;content:counter(a) '.' counter(b)}",
            "<h2>A</h2><h3>x</h3><h3 hidden>y</h3><h3>z</h3><h2>B</h2><h3>x</h3>",
            ["I A", "1.1 x", "1.2 z", "II B", "2.1 x"],
        ),
        (
            "ol{counter-reset:i} li::before{counter-increment:i;content:counters(i,'.') '. '}",
            "<ol><li>a<ol><li>b<li>c</ol><li>d</ol>",
            ["1. a", "1.1. b", "1.2. c", "2. d"],
        ),
        ("span::before{counter-increment:n;content:counter(n)}", "<pre><span>ls</span></pre>", ["ls"]),
        ("li::before{content:counter(list-item) '. '}", "<ol start=4><li>a</ol>", ["4. a"]),
    ],
)
def test_counters_number_headings_and_clauses(css, body, expected):
    assert [block.plain_text for block in read(f"<style>{css}</style><body>{body}").blocks] == expected
