"""Hidden and protected words stay out of what is derived, and out of a bag."""

import shutil
from pathlib import Path

import pymupdf
import pytest

import inspector
from inspector.api.library import Library
from inspector.archive.manifest import HiddenTextError, ProtectedTextError
from tests.archive.shelving import add, make_book, problems
from tests.making import book, save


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
