"""Libraries that released versions made."""

import json
import shutil
from pathlib import Path

import pymupdf
import pytest
from msgspec.structs import replace

from inspector.api.library import Library
from inspector.archive.manifest import Action, Choices
from inspector.model.forensics import Concealment
from inspector.model.versions import EXTRACTOR_VERSION
from inspector.pipeline.sketch_step import sketch_document
from tests.archive.shelving import add, contents, edit, make_book, problems

STORED = Path(__file__).parents[1] / "stored"
MANIFEST = "T1/meta/T1_manifest.json"


def copy_of(name, tmp_path):
    return Library(shutil.copytree(STORED / name, tmp_path / "book_library"))


def refresh(library):
    return [add(library, source.path) for source in library.stale_sources()]


@pytest.fixture
def old(tmp_path):
    return copy_of("library-1", tmp_path)


def test_version_1_gives_its_own_chunks_until_it_is_refreshed(old, tmp_path):
    before = contents(old.folder / "T1")
    stored = [json.loads(line) for name in sorted(before) if ".jsonl" in name for line in before[name].splitlines()]
    assert [(chunk.id, chunk.text) for chunk in old.chunks()] == [(line["id"], line["text"]) for line in stored]
    assert old.search("captain").hits and not problems(old)
    old.export(tmp_path / "bag")
    exported = Library(tmp_path / "bag/data")
    assert list(exported.chunks()) == list(old.chunks()) and not problems(exported)
    assert [result.stale for result in exported.verify()] == [["", "notes"]]
    assert contents(old.folder / "T1") == before


def test_version_1_can_be_edited_and_stays_stale(old):
    edit(
        old,
        "T1",
        Choices(
            doc_id="T2",
            chapters=old.book("T1").editions[0].choices.chapters,
            rereadings=old.book("T1").editions[0].choices.rereadings,
        ),
    )
    manifest = old.book("T2")
    assert [chapter.title for chapter in manifest.editions[0].chapters] == ["Ebb", "High water"]
    assert manifest.format_version == 2 and len(old.catalog().stale) == 2 and not problems(old)


def test_refreshing_keeps_choices_and_hand_edits(old):
    choices = old.book("T1").editions[0].choices
    meta, chapter = old.folder / "T1/meta/T1_meta.csv", old.folder / "T1/chapters/T1_ch01_Ebb.md"
    meta.write_bytes(meta.read_bytes().replace(b",Tide Tables notes,,,", b",Tide Tables notes,,Ann Roe,"))
    chapter.write_text("my version")
    assert [done.action for done in refresh(old)] == [Action.UPDATED] * 2
    first, second = old.book("T1").editions
    assert (first.choices, first.description.author, second.description.author) == (choices, "Mei Lin", "Ann Roe")
    assert [chapter.title for chapter in first.chapters] == ["Ebb", "High water"]
    assert first.extractor_version == second.extractor_version == EXTRACTOR_VERSION and not old.stale_sources()
    assert b"my version" in contents(old.folder).values()


def test_verify_names_stale_books_and_archiving_the_library_rebuilds_them(old, cli):
    (old.folder / "T1/my notes.txt").write_text("Not a book of its own.")
    (old.folder / "T1/.archive-inspector").touch()  # as in a library among someone's own files
    result = cli("verify")
    assert result.returncode == 0 and "Stale" in result.stderr and "inspector archive book_library" in result.stderr
    assert cli("archive", "book_library", "-j1").returncode == 0
    assert [manifest.doc_id for manifest in old.books()] == ["T1"] and not old.catalog().stale


def test_reasons_of_version_1_become_codes(old):
    removal = '"left_out": [{"page": 1, "reason": "too small to read", "box": null}]'
    path = old.folder / MANIFEST
    path.write_text(path.read_text("utf-8").replace('"left_out": []', removal, 1), "utf-8")
    assert old.book("T1").editions[0].left_out[0].reason == Concealment.TINY


def test_a_stale_locked_book_waits_for_its_password(library, tmp_path, monkeypatch):
    path = make_book(tmp_path / "R1_Locked.pdf", encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="sesame9")
    with monkeypatch.context() as patch:
        patch.setattr("inspector.archive.rebuild.EXTRACTOR_VERSION", 1)
        add(library, path, ("sesame9",), allow_clear_text=True)
    [done] = refresh(library)
    assert done.action is Action.UNCHANGED and "--password" in done.notes[0]
    assert add(library, path, ("sesame9",)).action is Action.UPDATED and not library.catalog().stale


def test_version_2_opens_whole(tmp_path):
    library = copy_of("library-2", tmp_path)
    first, notes = library.book("T1").editions
    assert (first.description.author, first.description.year, first.review.note) == ("Mei Lin", "2026", "Seen.")
    assert [each.path for each in first.accessions] == ["【T1】Tide Tables 潮汐表.pdf", "box 2/copy.pdf"]
    assert notes.label == "notes" and library.book("T1").replaced and library.book("T2").editions[0].is_bytes_only
    assert library.document("T1").assets[0].data and library.search("spring").hits[0].is_comment
    assert next(library.chunks()).metadata.printed_pages == "11" and not problems(library)
    assert first.sketch.resemblance(sketch_document(library.document("T1"))) == 1
    edit(library, "T1", replace(first.choices, doc_id="T3"))
    assert (library.folder / "T3/mended/T3_mended.pdf").is_file()
    assert library.export(tmp_path / "bag").books == 2 and not problems(Library(tmp_path / "bag"))
    shutil.rmtree(library.folder / "T2")
    assert problems(library) == {("missing", "")}
