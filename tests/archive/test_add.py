import json
import shutil

import pymupdf
import pytest
import yaml

from inspector.api.library import Library
from inspector.archive import add as add_job
from inspector.archive.manifest import Action, ProtectedTextError, UnrelatedTitlesError
from inspector.model.errors import InspectorError, UsageError
from inspector.model.settings import ArchiveSettings, Settings
from inspector.workers.sources import find_sources
from tests.archive.shelving import NAME, TITLES, add, contents, make_book, problems, rows, times
from tests.making import book, save


def test_the_tree(folder, original):
    assert (folder / "raw/R213_The_Worlds_I_See.pdf").read_bytes() == original.read_bytes()
    assert "\n[p2] Paper\n" in (folder / "text/extracted_text.txt").read_text("utf-8")
    index = rows(folder / "index/R213_chapter_index.csv")
    assert [(row["chapter_file"], row["start_page"], row["end_page"]) for row in index] == [
        ("R213_ch00_Front_matter.md", "1", "1"),
        ("R213_ch01_Paper.md", "2", "3"),
        ("R213_ch02_Ink_and_Type.md", "4", "5"),
        ("R213_ch03_The_Bindery.md", "6", "7"),
    ]
    chapter = (folder / "chapters/R213_ch01_Paper.md").read_text("utf-8")
    assert chapter.startswith("# Paper\n\nPages 2-3\n\n<!-- p2 -->") and chapter.count("Paper") == 1
    [meta] = rows(folder / "meta/R213_meta.csv")
    assert list(meta.values())[:7] == ["R213", NAME, "The Worlds I See", "我看见的世界", "", "7", str(original)]
    assert json.loads((folder / "meta/R213_report.json").read_bytes())["verdict"] == "SKIP"
    manifest = json.loads((folder / "meta/R213_manifest.json").read_bytes())
    assert (manifest["format_version"], manifest["editions"][0]["routes"]) == (2, ["text"] * 7)


def test_a_chunk_and_its_record_agree(library, folder):
    _, header, body = (folder / "chunks/R213_ch02_001.md").read_text("utf-8").split("---\n", 2)
    assert yaml.safe_load(header) == {
        "chapter": "R213_ch02_Ink_and_Type.md",
        "pages": "4",
        "book": "The Worlds I See 我看见的世界",
        "doc_id": "R213",
        "section": "Ink and Type",
        "method": "text",
    }
    assert {chunk.id: chunk.text for chunk in library.chunks()}["R213_ch02_001"] == body[1:]


def test_archiving_again_reads_and_changes_nothing(library, folder, original, monkeypatch):
    before = times(library.folder)
    monkeypatch.delattr(add_job, "check_and_extract")
    assert add(library, original).action is Action.UNCHANGED
    assert times(library.folder) == before


def test_rebuilding_from_the_same_file_gives_the_same_book(library, folder, original):
    before = times(folder)
    assert add(library, original, replace=True).action is Action.UNCHANGED
    assert times(folder) == before


def test_the_same_content_under_a_new_name_is_recognised(library, folder, original):
    done = add(library, shutil.copy(original, original.with_name("[R999] Something else.pdf")))
    assert (done.action, done.doc_id) == (Action.UNCHANGED, "R213") and NAME in done.notes[0]
    assert [manifest.doc_id for manifest in library.books()] == ["R213"]


def test_a_large_library_notices_books_that_are_copied_in(library, folder, original, tmp_path):
    for number in range(18):
        document = book(1, subject=str(number))
        add(library, save(document, tmp_path / f"B{number}_Volume.pdf"))
    assert len(library.catalog().by_content) == 19
    other = Library(tmp_path / "other")
    done = add(other, make_book(tmp_path / "R7_Seven.pdf", seed=7))
    shutil.copytree(other.folder / "R7", library.folder / "R7")
    shutil.rmtree(folder)
    holdings = library.catalog().by_content
    assert holdings[done.sha256].doc_id == "R7" and len(holdings) == 19


@pytest.mark.parametrize("name", ["[draft] Notes.pdf", "Q1_sales.pdf", "-rf *\u202e$(x)🙂.pdf"])
def test_a_file_without_an_id_gets_one_from_its_content(library, tmp_path, name):
    path = make_book(tmp_path / name.replace("*", ""))
    done = add(library, path)
    assert done.doc_id == f"D{done.sha256[:12].upper()}"
    assert library.original(done.doc_id).stem.replace("_", "").isalnum()


@pytest.mark.parametrize(
    ("name", "declared", "title"),
    [
        ("R5.pdf", "Tide Tables", "Tide Tables"),
        ("R5.pdf", "Microsoft Word - draft7.doc", "R5.pdf"),
        ("tides-4.2.pdf", "Tide Tables", "Tide Tables"),
        ("R5_Moorings.pdf", "Tide Tables", "Moorings"),
    ],
)
def test_where_the_title_comes_from(library, tmp_path, name, declared, title):
    assert add(library, save(book(1, title=declared), tmp_path / name)).title == title


@pytest.mark.parametrize("doc_id", ["../up", "", "a/b", ".work", "CON"])
def test_an_unsafe_id_is_refused(library, original, doc_id):
    with pytest.raises(UsageError, match="cannot be an ID"):
        add(library, original, doc_id=doc_id)


def test_other_content_with_the_same_id_joins_as_an_edition(library, folder, tmp_path):
    before = contents(folder)
    done = add(library, make_book(tmp_path / "[r213] 我看见的世界.pdf", seed=1))
    assert (done.action, done.doc_id, done.edition) == (Action.NEW_EDITION, "R213", "ed2")
    assert "“The Worlds I See 我看见的世界” (7 pages)" in done.notes[0] and "“我看见的世界” (7 pages)" in done.notes[0]
    after = contents(folder)
    shared = {"index/R213_chapter_index.csv", "meta/R213_meta.csv", "meta/R213_manifest.json"}
    assert {path for path in before if before[path] != after[path]} == shared
    assert b"edition: ed2\n" in after["chunks/R213_ed2_ch01_001.md"]
    assert [row["edition"] for row in rows(folder / "meta/R213_meta.csv")] == ["", "ed2"]
    assert not problems(library)


def test_an_unrelated_title_needs_consent(library, folder, tmp_path):
    other = make_book(tmp_path / "R213_Cooking for Two.pdf", seed=1)
    with pytest.raises(UnrelatedTitlesError, match="Cooking for Two"):
        add(library, other)
    assert add(library, other, edition="cook").edition == "cook"


def test_a_translation_lets_no_unrelated_title_in(library, folder, tmp_path):
    assert add(library, make_book(tmp_path / "R213_我看见的世界.pdf", seed=1)).edition == "ed2"
    with pytest.raises(UnrelatedTitlesError):
        add(library, make_book(tmp_path / "R213_Cooking for Two.pdf", seed=2))


def test_a_document_without_text_is_archived_with_a_note(library, tmp_path):
    (tmp_path / "app.html").write_text("<html><body><script>fill()</script>")
    assert add(library, tmp_path / "app.html").notes == ["it has no text"]


def test_replacing(library, folder, original):
    make_book(original, seed=2)
    assert add(library, original, replace=True).action is Action.REPLACED
    assert [path.read_bytes() for path in (folder / "raw").iterdir()] == [original.read_bytes()]
    assert not problems(library)


def test_replacing_one_of_several_editions_needs_its_label(library, folder, tmp_path):
    add(library, make_book(tmp_path / "R213_scan.pdf", seed=1), edition="scan")
    corrected = make_book(tmp_path / "R213_corrected.pdf", seed=2)
    with pytest.raises(InspectorError, match="--edition"):
        add(library, corrected, replace=True)
    done = add(library, corrected, replace=True, edition="scan")
    assert [edition.sha256 == done.sha256 for edition in library.book("R213").editions] == [False, True]


def test_a_corrected_file_without_an_id_replaces_the_one_from_its_path(library, tmp_path):
    first = add(library, make_book(tmp_path / "Notes.pdf"))
    second = add(library, make_book(tmp_path / "Notes.pdf", seed=1), replace=True)
    assert (second.action, second.doc_id) == (Action.REPLACED, first.doc_id)


def test_protected_text_needs_consent_and_the_password_is_not_stored(library, tmp_path):
    path = make_book(tmp_path / "R1_Locked.pdf", encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="sesame9")
    with pytest.raises(ProtectedTextError):
        add(library, path, ("sesame9",))
    assert not library.folder.exists()
    assert add(library, path, ("sesame9",), allow_clear_text=True).chapters == 4
    assert not any(b"sesame9" in data for data in contents(library.folder).values())
    assert add(library, path).action is Action.UNCHANGED


def test_a_dry_run_writes_nothing(library, original, tmp_path):
    assert add(library, original, dry_run=True).action is Action.ADDED
    assert not library.folder.exists()
    add(library, original)
    before = times(library.folder)
    assert add(library, make_book(tmp_path / NAME, seed=1), dry_run=True).action is Action.NEW_EDITION
    assert times(library.folder) == before


def test_a_new_chunk_size_needs_no_second_reading(library, folder, original, monkeypatch):
    count = len(list(library.chunks()))
    monkeypatch.delattr(add_job, "check_and_extract")
    assert add(Library(library.folder, Settings(archive=ArchiveSettings(400))), original).chunks > 1.5 * count
    assert not problems(library)


def test_a_document_without_pages_cites_its_section(library, tmp_path):
    path = tmp_path / "N1_Notes.md"
    path.write_text("# Notes\n\n## Tides\n\nHigh at noon.\n\n## Winds\n\n### West\n\nMild and wet.\n", "utf-8")
    add(library, path)
    assert [(chunk.metadata.section, chunk.metadata.pages) for chunk in library.chunks()] == [
        ("Tides", ""),
        ("Winds > West", ""),
    ]


@pytest.mark.parametrize("among_own_files", [False, True])
def test_the_library_is_passed_over(library, original, tmp_path, among_own_files):
    if among_own_files:
        library.folder.mkdir()
        (library.folder / "readme").write_text("mine")
    add(library, original)
    assert [source.path for source in find_sources([tmp_path])] == [original]


def test_a_dry_run_of_a_batch_foresees_its_own_editions_and_copies(library, original, tmp_path):
    paths = [original, make_book(tmp_path / NAME, seed=1), shutil.copy(original, tmp_path / "copy.pdf")]
    foreseen = [outcome.result() for outcome in library.add_all(paths, jobs=2, dry_run=True)]
    assert [done.action for done in foreseen] == [Action.ADDED, Action.NEW_EDITION, Action.UNCHANGED]
    assert {done.doc_id for done in foreseen} == {"R213"} and not library.folder.exists()


def test_a_batch_is_decided_in_input_order(library, tmp_path):
    long = save(book(40), tmp_path / "R1_Tides.pdf")
    short = make_book(tmp_path / "r1_Tides, abridged.pdf")
    copy = shutil.copy(short, tmp_path / "R2_Copy.pdf")
    outcomes = list(library.add_all([long, short, tmp_path / "gone.pdf", copy, make_book(tmp_path / NAME, 3)], jobs=2))
    assert [outcome.index for outcome in outcomes] == [0, 1, 2, 3, 4]
    assert [outcome.value and (outcome.value.doc_id, outcome.value.edition) for outcome in outcomes] == [
        ("R1", ""),
        ("R1", "ed2"),
        None,
        ("R1", "ed2"),
        ("R213", ""),
    ]
    assert [chapter.title for chapter in library.book("R213").editions[0].chapters][1:] == TITLES
