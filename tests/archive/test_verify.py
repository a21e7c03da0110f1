import codecs

import pytest

from inspector.api.library import Library
from inspector.archive.manifest import Action, Choices
from inspector.model.errors import InspectorError, UsageError
from tests.archive.shelving import add, edit, problems

MANIFEST = "meta/R213_manifest.json"


def rewrite(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new))


def test_what_is_missing_changed_or_extra_is_named(library, folder):
    (folder / "notes.txt").write_text("mine")
    (folder / ".DS_Store").write_text("litter")
    assert not next(library.verify()).is_damaged
    (folder / "chunks/R213_ch01_001.md").unlink()
    rewrite(folder / "raw/R213_The_Worlds_I_See.pdf", b"%PDF", b"%PDG")
    assert next(library.verify(["R213"])).is_damaged
    assert problems(library) == {
        ("extra", "notes.txt"),
        ("missing", "chunks/R213_ch01_001.md"),
        ("changed", "raw/R213_The_Worlds_I_See.pdf"),
    }


def test_the_indexes_are_checked_against_the_files(library, folder):
    rewrite(folder / "index/R213_chapter_index.csv", b"ch01_Paper", b"ch01_Pulp")
    rewrite(folder / "index/R213_chunks.jsonl", b"A book for", b"A nook for")
    assert {problem.detail for problem in next(library.verify()).problems if problem.fault == "inconsistent"} == {
        "it omits chapters/R213_ch01_Paper.md",
        "there is no chapters/R213_ch01_Pulp.md",
        "it differs from chunks/R213_ch00_001.md",
    }


def test_a_moved_library_works(library, folder, original, tmp_path):
    moved = Library(library.folder.rename(tmp_path / "elsewhere"))
    assert add(moved, original).action is Action.UNCHANGED
    original.unlink()
    edit(moved, "R213", Choices(method="pdfminer"))
    assert not problems(moved)


def test_a_manifest_may_be_resaved_on_windows(library, folder):
    path = folder / MANIFEST
    path.write_bytes(codecs.BOM_UTF8 + path.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert not problems(library)


def test_a_newer_format_is_refused(library, folder, original):
    rewrite(folder / MANIFEST, b'"format_version": 2', b'"format_version": 3')
    for attempt in lambda: add(library, original), lambda: library.remove("R213"):
        with pytest.raises(UsageError, match=r"format version 3.*upgrade"):
            attempt()
    assert "format version 3" in next(library.verify()).problems[0].detail


@pytest.mark.parametrize(("old", "new"), [(b'"editions": [', b'"editions": '), (b'"raw/R213', b'"raw/../../R213')])
def test_a_damaged_manifest_is_named(library, folder, original, old, new):
    rewrite(folder / MANIFEST, old, new)
    assert problems(library) == {("unreadable", MANIFEST)}
    with pytest.raises(InspectorError, match=r"manifest\.json is damaged"):
        add(library, original)
