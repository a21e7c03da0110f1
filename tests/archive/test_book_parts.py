"""Figures, readers' notes, warnings, the citation and the printed pages, in a book's files."""

import pytest

from inspector.archive import add as add_job
from inspector.archive.manifest import Action, Choices
from inspector.document.model import Asset, Block, Comment, CommentKind, Kind, Mark, MarkKind
from inspector.model.condition import Condition
from inspector.model.messages import Message
from inspector.model.record import Record
from inspector.pipeline.runner import Parcel
from tests.archive.shelving import add, contents, edit, make_book, problems, rows

PICTURE, META = b"\x89PNG picture", "meta/R213_meta.csv"


@pytest.fixture(autouse=True)
def rich_documents(monkeypatch):
    read = add_job.check_and_extract

    def read_more(source, runner, settings, options):
        examined = read(source, runner, settings, options)
        document = examined.document.open()
        document.assets = [Asset("p7-1.png", PICTURE)] * options.figures
        document.blocks += [
            Block(Kind.FIGURE, "Salinity", 7, asset="p7-1.png" * options.figures, description="An estuary"),
            Block(Kind.PARAGRAPH, "Pay ninety sixty pounds.", 7, marks=(Mark(4, 10, MarkKind.STRUCK_OUT),)),
        ]
        reply = Comment(CommentKind.NOTE, "Ask the <b>archivist</b>", author="Bo")
        document.comments = [
            Comment(CommentKind.HIGHLIGHT, "Dubious?", "Ink and Type", "Ann", "2026-01-02", 4, None, [reply])
        ]
        document.warnings = [Message.verbatim("a glyph is doubtful")]
        document.record = Record(year="2019", pages="5-12", isbn="9787111213826")
        examined.document = Parcel(document)
        return examined

    monkeypatch.setattr(add_job, "check_and_extract", read_more)


def test_each_edition_has_its_own_figures(library, folder, tmp_path):
    add(library, make_book(tmp_path / "R213_scan.pdf", seed=1), edition="scan")
    edit(library, "R213", Choices(doc_id="W9"))
    files = contents(library.folder / "W9")
    assert files["figures/p7-1.png"] == files["figures/scan_p7-1.png"] == PICTURE and not problems(library)
    assert b"](../figures/scan_p7-1.png)" in files["chapters/W9_scan_ch03_The_Bindery.md"]
    assert sum("](../figures/p7-1.png)" in chunk.text for chunk in library.chunks()) == 1
    assert library.document("W9").assets == [Asset("p7-1.png", PICTURE)]
    library.remove("W9", "scan")
    library.export(tmp_path / "bag", raw=False)
    assert [path.name for path in (tmp_path / "bag/data/W9/figures").iterdir()] == ["p7-1.png"]


def test_a_lost_figure_comes_back_unless_none_are_wanted(library, folder, original):
    (folder / "figures/p7-1.png").unlink()
    assert problems(library) == {("missing", "figures/p7-1.png")}
    add(library, original)
    assert not problems(library)
    add(library, original, figures=False)
    assert add(library, original).action is Action.UNCHANGED and not (folder / "figures").exists()


def test_readers_notes_have_a_file_and_can_be_found(library, folder):
    notes = (folder / "notes/R213_notes.md").read_text("utf-8")
    assert "## Page 4, highlight, Ann, 2026-01-02\n\n> Ink and Type\n\nDubious?\n\n- Bo: Ask the \\<b>" in notes
    [hit] = library.search("archivist").hits
    assert (hit.is_comment, hit.page, hit.chapter_title) == (True, 4, "Ink and Type")
    assert not any("Dubious" in chunk.text for chunk in library.chunks())


def test_figures_can_be_found_and_struck_out_words_stay_struck_out(library, folder):
    assert [hit.page for word in ("salinity", "estuary") for hit in library.search(word).hits] == [7, 7]
    assert "[struck out: ninety] sixty" in library.search("ninety").hits[0].snippet
    assert "[p7] Pay [struck out: ninety] sixty" in (folder / "text/extracted_text.txt").read_text("utf-8")


def test_warnings_and_the_condition_are_reported_each_time(library, original):
    for done in add(library, original), add(library, original):
        assert (done.notes, done.condition) == (["a glyph is doubtful"], Condition.AT_RISK)
    assert rows(library.folder / "R213" / META)[0]["condition"] == "at_risk"


@pytest.mark.parametrize("date", ["12-May", "May-12", "5月12日", "12/05/2027"])
def test_the_citation_is_edited_in_a_spreadsheet_that_mangles_numbers(library, folder, original, date):
    text = (folder / META).read_text("utf-8-sig").replace(",2019,,", ",2020,Tides,").replace(",5-12,", f",{date},")
    (folder / META).write_text(text.replace("9787111213826", "9.78711E+12"), "utf-8")
    add(library, original)
    edition = library.book("R213").editions[0]
    assert edition.choices == Choices(year="2020", journal="Tides")
    assert (edition.description.page_range, edition.description.isbn) == ("5-12", "9787111213826")


def test_chosen_page_numbers_reach_chunks_and_search_and_can_be_undone(library, folder, original):
    before = contents(folder)
    edit(library, "R213", Choices(page_numbers={2: "101"}))
    add(library, original, replace=True)
    assert (
        library.search("ninety").hits[0].printed_page == list(library.chunks())[-1].metadata.printed_pages[-3:] == "106"
    )
    edit(library, "R213", Choices())
    assert contents(folder) == before


def test_a_mended_copy_follows_its_book_and_leaves_with_the_original(library, original, tmp_path):
    original.write_bytes(original.read_bytes().replace(b"startxref\n", b"startxref\n1"))
    assert any("a mended copy is kept" in note for note in add(library, original, mended=True).notes)
    edit(library, "R213", Choices(doc_id="W9", mended=True))
    copy = library.folder / "W9/mended/W9_mended.pdf"
    assert copy.read_bytes() != library.original("W9").read_bytes()
    copy.unlink()
    add(library, original)
    assert not problems(library) and "mended" in [event.kind for event in library.events("W9")]
    library.export(tmp_path / "bag", raw=False)
    assert not list((tmp_path / "bag").rglob("*.pdf"))
    add(library, original, mended=False)
    assert not copy.exists()
