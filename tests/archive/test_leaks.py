"""Hidden and protected words stay out of what is derived, and out of a bag."""

import shutil
from contextlib import nullcontext
from pathlib import Path

import pymupdf
import pytest

import inspector
from inspector.api.library import Library
from inspector.archive.manifest import HiddenTextError, ProtectedTextError
from inspector.forensics.jobs import compile_dossier
from inspector.mend.job import repair_document
from inspector.model.repair import RepairOptions
from inspector.model.settings import Settings
from inspector.model.source import Source
from inspector.pipeline.runner import InlineRunner
from inspector.triage.job import triage_document
from inspector.triage.result_rows import unpack_facts, unpack_findings
from tests.archive.shelving import add, make_book, problems
from tests.formats.epubs import epub, xhtml
from tests.formats.readers.test_docx import paragraph, run
from tests.formats.readers.test_docx_meaning import package
from tests.making import book, check_here, extract_here, prose, save
from tests.pipeline.test_xfa_and_portfolios import portfolio


def statement(how="box", name="Zorblat"):
    """A book with a hidden name, which is also in its title, author, keywords, a bookmark, a link and a comment."""
    document = book(2, title=f"Statement of {name}", author=f"Ann {name}", keywords=f"{name.lower()}_inquiry")
    page = document[0]
    page.insert_text((72, 60), "Statement of", fontsize=18, fontname="hebo")
    page.insert_text((200, 60), name, fontsize=18, fontname="hebo", color=(1, 1, 1) if how == "white" else None)
    if how == "box":
        page.draw_rect(page.search_for(name)[0], color=None, fill=(0, 0, 0))
    page.insert_link({"kind": pymupdf.LINK_URI, "from": page.search_for("Statement")[0], "uri": f"http://a.org/{name}"})
    page.add_text_annot((20, 300), f"Ask {name} about this.")
    document.set_toc([[1, f"Statement of {name}", 1], [1, "Annex", 2]])
    return document


def holding(folder, word):
    paths = [path for path in folder.rglob("*") if path.is_file()]
    return [
        path for path in paths if word.lower().encode() in (bytes(path.relative_to(folder)) + path.read_bytes()).lower()
    ]


@pytest.mark.parametrize(("how", "name"), [("box", "R1.pdf"), ("white", "R1.pdf"), ("box", "R1_Zorblat inquiry.pdf")])
def test_a_hidden_name_does_not_travel(library, tmp_path, how, name):
    add(library, path := save(statement(how), tmp_path / name))
    if how == "box":
        add(library, shutil.copy(path, tmp_path / "for Zorblat.pdf"))
    library.export(tmp_path / "bag", raw=False)
    assert holding(tmp_path / "bag", "Statement of") and not holding(tmp_path / "bag", "Zorblat")
    assert "Zorblat" not in library.original("R1").name and not problems(library)


def test_extraction_masks_it_too(tmp_path):
    document = inspector.extract(save(statement(), tmp_path / "inquiry.pdf"))
    assert (document.title, document.author) == ("Statement of ███", "Ann ███") and "Zorblat" not in repr(document)


def test_a_name_that_is_also_printed_is_no_secret(library, tmp_path):
    document = statement()
    document[1].insert_text((72, 700), "Signed by Zorblat at the harbour office.")
    assert add(library, save(document, tmp_path / "R1.pdf")).title == "Statement of Zorblat"


def test_redaction_that_an_earlier_revision_undoes_needs_consent(library, tmp_path):
    with pymupdf.open(path := save(statement("visible"), tmp_path / "R2.pdf")) as document:
        page = document[0]
        page.add_redact_annot(page.search_for("Zorblat")[0], fill=(0, 0, 0))
        page.apply_redactions()
        document.saveIncr()
    add(library, path)
    with pytest.raises(HiddenTextError, match="R2"):
        library.export(tmp_path / "bag")
    library.export(tmp_path / "bag", raw=False)
    assert not holding(tmp_path / "bag", "Zorblat")


def test_a_locked_books_text_needs_consent(library, tmp_path):
    path = make_book(tmp_path / "R3_Notes.pdf", encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="sesame9")
    add(library, path, ("sesame9",), allow_clear_text=True)
    with pytest.raises(ProtectedTextError, match="R3"):
        library.export(tmp_path / "bag", raw=False)
    assert library.export(tmp_path / "bag", allow_clear_text=True).books == 1


def test_a_version_1_book_that_hides_text_is_not_trusted_to_have_masked_it(tmp_path):
    library = Library(shutil.copytree(Path(__file__).parents[1] / "stored/library-1", tmp_path / "library"))
    manifest = library.folder / "T1/meta/T1_manifest.json"
    manifest.write_bytes(manifest.read_bytes().replace(b'"hides_text": false', b'"hides_text": true'))
    with pytest.raises(HiddenTextError, match="older version"):
        library.export(tmp_path / "bag", raw=False)


def test_escape_codes_in_titles_reach_no_file(library, tmp_path):
    title = "Tides \x1b[31mand\x1b[0m \x1b]0;x\x07currents 潮汐"
    document = book(2, title=title, author=title)
    document.set_toc([[1, title, 1], [1, "Moorings", 2]])
    assert add(library, save(document, tmp_path / "R5.pdf")).title == "Tides and currents 潮汐"
    library.export(tmp_path / "bag", raw=False, info={"Note": title})
    assert not holding(tmp_path / "bag", "\x1b")


def test_ranges_with_tildes_are_not_struck_through(library, tmp_path):
    (tmp_path / "R1_Plan.txt").write_text("考试的范围是第1~3章和第5~7章。\n", "utf-8")
    add(library, tmp_path / "R1_Plan.txt")
    assert "第1~3章和第5~7章" in next(library.chunks()).text.replace("\\~", "~") != next(library.chunks()).text


@pytest.mark.parametrize("how", ["box", "white"])
def test_a_check_and_a_triage_mask_it_too(how, tmp_path):
    document = statement(how)
    document.embfile_add("Zorblat.txt", b"notes")
    path = save(document, tmp_path / "in/R1_Harbour dues.pdf")
    report = check_here(path)
    assert "Statement of ███" in repr(report.findings) and "zorblat" not in repr(report).lower()
    assert report.condition == "concealing"
    stored = triage_document(Source.of(path), InlineRunner(), Settings(), False, ())
    assert "zorblat" not in repr((unpack_facts(stored.facts), unpack_findings(stored.findings))).lower()
    assert "Zorblat" in repr(compile_dossier(Source.of(path), InlineRunner(), Settings(), True, False).findings)
    assert "Zorblat" not in repr(repair_document(Source.of(path), InlineRunner(), Settings(), RepairOptions()).repair)


def test_a_check_spares_printed_words_and_dates(tmp_path):
    document = statement(name="Zorblat 2019")
    document.set_metadata({"title": "Statement of Zorblat", "creationDate": "D:20190304101500Z"})
    document[1].insert_text((72, 700), "Signed by Zorblat at the harbour office.")
    metadata = check_here(save(document, tmp_path / "R1.pdf")).facts.metadata
    assert metadata.get("title") == "Statement of Zorblat" and metadata.get("created").startswith("2019-03-04")


LINKED = f"<p>{prose()} See <a href='http://a.org/zorblat'>the notes</a>.</p>"


def in_both_formats(folder, markup):
    (page := folder / "R1.html").write_text(f"<title>On Zorblat</title><body>{markup}{LINKED}</body>")
    metadata = "<dc:title>On Zorblat</dc:title>"
    (book := folder / "R2.epub").write_bytes(epub({"a.xhtml": xhtml(markup + LINKED)}, metadata=metadata))
    return extract_here(page), extract_here(book)


@pytest.mark.parametrize(
    "markup",
    [
        "<p>Lent by <span style='display:none'>Zorblat</span> in May.</p>",
        "<p>Lent by <span style='color:#000;background:#000'>Zor<b>blat</b></span> in May.</p>",
        "<p style='color:white'>Zorblat lent it.</p>",
        "<div hidden='hidden'><p>Ask</p><p>Zorblat</p></div>",
        "<h1>Lent by <span style='font-size:0'>Zorblat</span></h1>",
    ],
)
def test_a_web_page_and_an_epub_mask_it_too(markup, tmp_path):
    for document in in_both_formats(tmp_path, markup):
        assert document.title == "On ███" and "zorblat" not in repr(document).lower()


@pytest.mark.parametrize(
    "markup",
    [
        "<h1 style='display:none'>On Zorblat</h1>",
        "<nav><p style='display:none'>Zorblat news</p></nav>",
        "<ul style='display:none'><li><a href='http://a.org/'>Zorblat</a></li></ul>",
        "<p>Share <span class='sr-only'>On Zorblat</span></p>",
        "<div itemprop='name' style='display:none'>On Zorblat</div>",
    ],
)
def test_menus_and_words_for_screen_readers_are_no_secrets(markup, tmp_path):
    for document in in_both_formats(tmp_path, markup):
        assert document.title == "On Zorblat" and "a.org/zorblat" in repr(document)


BLACK = '<w:highlight w:val="black"/>'


@pytest.mark.parametrize(
    "body",
    [
        paragraph(run("Ann", BLACK)) + paragraph(run("Zorblat", BLACK)) + paragraph(run("Eve", BLACK)),
        paragraph(f"<w:r><w:rPr>{BLACK}</w:rPr><w:t>Ann</w:t><w:tab/><w:t>Zorblat</w:t></w:r>"),
        paragraph(run("Zor", BLACK) + "<w:r/>" + run("blat", BLACK)),
    ],
)
def test_a_word_files_redacted_name_does_not_travel(body, library, tmp_path):
    link = f'<w:hyperlink r:id="http://a.org/Zorblat">{run("the notes")}</w:hyperlink>'
    path = tmp_path / "R1_Zorblat inquiry.docx"
    path.write_bytes(package(body + paragraph(prose()) + paragraph(link), {"http://a.org/Zorblat": None}))
    add(library, path)
    library.export(tmp_path / "bag", raw=False)
    assert holding(tmp_path / "bag", "the notes") and not holding(tmp_path / "bag", "Zorblat")


@pytest.mark.parametrize("how", ["box", "visible"])
def test_a_portfolio_conceals_what_its_documents_do(how, library, tmp_path):
    document = portfolio(a_bin=bytes(99), b_pdf=statement(how).tobytes())
    add(library, path := save(document, tmp_path / "R1.pdf"))
    assert ("attachment 2 holds hidden words" in repr(check_here(path).findings)) is (how == "box")
    with pytest.raises(HiddenTextError) if how == "box" else nullcontext():
        library.export(tmp_path / "bag")
