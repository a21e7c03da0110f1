import pytest
import yaml
from msgspec.structs import replace

from inspector.archive import add as add_job
from inspector.archive.manifest import Action, Choices
from inspector.document.chapter_edits import merge_chapter, move_chapter, rename_chapter, split_chapter
from inspector.files.content import content_of
from inspector.model.errors import InspectorError, UsageError
from inspector.model.options import Method, PageMethod
from inspector.model.source import Source
from tests.archive.shelving import add, contents, edit, make_book, problems, rows, times


def starts(library, doc_id="R213"):
    return [(chapter.title, chapter.start_page) for chapter in library.book(doc_id).editions[0].chapters]


def test_chapter_edits_need_no_reading_and_survive_one(library, folder, original, monkeypatch):
    document, choices, before = library.document("R213"), Choices(), times(library.folder)
    for change in (
        lambda chapters: rename_chapter(chapters, 1, "Pulp"),
        lambda chapters: merge_chapter(chapters, 2),
        lambda chapters: move_chapter(chapters, 2, page=5),
        lambda chapters: split_chapter(chapters, "Glue", page=7),
    ):
        choices = replace(choices, chapters=change(library.preview(document, choices)))
    assert times(library.folder) == before
    with monkeypatch.context() as patch:
        patch.delattr(add_job, "check_and_extract")
        edit(library, "R213", choices)
    wanted = [("Front matter", 1), ("Pulp", 2), ("The Bindery", 5), ("Glue", 7)]
    assert starts(library) == wanted and not problems(library)
    add(library, original, method=Method.PDFMINER)
    assert starts(library) == wanted


def test_impossible_chapter_edits_are_refused(library, folder):
    chapters = library.preview(library.document("R213"))
    for change in (
        lambda: merge_chapter(chapters, 0),
        lambda: rename_chapter(chapters, 1, " "),
        lambda: split_chapter(chapters, "Again", page=4),
        lambda: split_chapter(chapters, "Beyond", page=99),
        lambda: move_chapter(chapters, 1, page=6),
    ):
        with pytest.raises(UsageError):
            change()


def test_a_rereading_lasts_until_it_is_undone(library, folder, original):
    before = contents(folder)
    choices = Choices().reread([4], PageMethod(Method.PDFMINER))
    edit(library, "R213", choices)
    assert add(library, original, replace=True).action is Action.UNCHANGED
    assert library.book("R213").editions[0].routes[2:5] == ["text", "pdfminer", "text"]
    assert b"method: pdfminer" in contents(folder)["chunks/R213_ch02_001.md"]
    edit(library, "R213", choices.undo_rereading())
    assert contents(folder) == before


def test_the_latest_rereading_of_a_page_counts():
    ocr, miner = PageMethod(Method.OCR), PageMethod(Method.PDFMINER)
    choices = Choices().reread([1, 2], ocr).reread([2, 3], miner).correct_glyph("F", 1, "a").correct_glyph("F", 2, "b")
    assert choices.extract_options().readings == {1: ocr, 2: miner, 3: miner}
    assert choices.undo_rereading(1).extract_options().readings == {2: miner, 3: miner}
    assert choices.extract_options().glyphs == {"F": {1: "a", 2: "b"}}


def test_a_new_id_moves_every_edition_and_lasts(library, folder, original, tmp_path):
    add(library, make_book(tmp_path / "R213_scan.pdf", seed=1), edition="scan")
    (folder / "notes.txt").write_text("mine")
    before = contents(folder)
    edit(library, "R213", Choices(doc_id="W9"))
    assert not folder.exists() and not any("R213" in path for path in contents(library.folder / "W9"))
    assert problems(library) == {("extra", "notes.txt")}
    assert (add(library, original).action, add(library, original).doc_id) == (Action.UNCHANGED, "W9")
    edit(library, "W9", Choices())
    assert contents(folder) == before


def test_an_id_that_is_taken_is_refused(library, folder, tmp_path):
    add(library, make_book(tmp_path / "R5_Other.pdf", seed=1))
    with pytest.raises(InspectorError, match="taken"):
        edit(library, "R213", Choices(doc_id="r5"))


def test_choices_wait_for_the_book(library, original):
    sha256 = content_of(Source.of(original), library.settings.limits).sha256
    choices = Choices(doc_id="K1", author="Mei Lin")
    library.keep_choices(sha256, choices)
    assert library.choices(sha256) == choices
    assert add(library, original).doc_id == "K1"
    assert library.book("K1").editions[0].description.author == "Mei Lin" and library.choices(sha256) == choices


@pytest.mark.parametrize("title", ["=1+1", "a: b # c", "no", "1.10", '"q" \\ \u2028\x85\uffff---', "[x]"])
def test_a_title_stays_text(library, folder, title):
    edit(library, "R213", Choices(title_en=title, title_zh=""))
    header = (folder / "chunks/R213_ch01_001.md").read_text("utf-8").split("\n---\n")[0]
    assert yaml.safe_load(header)["book"] == " ".join(title.split())
    assert rows(folder / "meta/R213_meta.csv")[0]["title_en"] == " ".join(title.split()).replace("=", "'=")
