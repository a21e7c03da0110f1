"""No original is lost, and no damage is called unchanged."""

import shutil

import pymupdf
import pytest

from inspector.archive import commit
from inspector.archive.manifest import Action, ProtectedTextError, UnrelatedReplacementError
from inspector.model.diagnosis import Verdict
from inspector.model.errors import CorruptError, InspectorError, LockedError
from tests.archive.shelving import add, contents, make_book, problems, rows

RAW, CHAPTER = "raw/R213_The_Worlds_I_See.pdf", "chapters/R213_ch01_Paper.md"


def test_each_replaced_original_is_kept_and_verified(library, folder, original):
    versions = []
    for seed in 1, 2:
        versions.append(original.read_bytes())
        done = add(library, make_book(original, seed), replace=True)
        assert "kept/raw/" in done.notes[-1]
    kept = [folder / former.kept for former in library.book("R213").replaced]
    assert [path.read_bytes() for path in kept] == versions and not problems(library)
    assert [outcome.result().action for outcome in library.add_all([library.folder], jobs=1)] == [Action.UNCHANGED]
    kept[0].write_bytes(b"rot")
    kept[1].unlink()
    assert problems(library) == {("changed", f"kept/{RAW}")}


@pytest.mark.parametrize("name", ["R213_Tax Return.pdf", "R213_纳税申报表.pdf"])
def test_replacing_with_an_unrelated_title_needs_consent(library, folder, original, tmp_path, name):
    other = make_book(tmp_path / name, seed=1)
    with pytest.raises(UnrelatedReplacementError, match="--allow-unrelated"):
        add(library, other, replace=True)
    assert add(library, other, replace=True, allow_unrelated=True).action is Action.REPLACED
    assert original.read_bytes() in contents(folder).values()


def test_no_file_of_a_batch_replaces_another(library, folder, original, tmp_path):
    second = make_book(tmp_path / "R213_The Worlds I See, 2nd edition.pdf", seed=1)
    first, refused = library.add_all([original, second], jobs=1, replace=True)
    assert first.value and "given with it" in str(refused.error)
    assert library.original("R213").read_bytes() == original.read_bytes()


@pytest.mark.parametrize(
    ("path", "spoil", "is_set_aside"),
    [
        (RAW, lambda data: data.replace(b"/Page", b"/Pagf", 1), True),
        (CHAPTER, lambda data: b"", False),
        (CHAPTER, lambda data: bytes(len(data)), False),
        (CHAPTER, lambda data: data[:100], True),
        (CHAPTER, lambda data: data.replace(b"a", b"\x01", 1), True),
        ("meta/R213_meta.csv", lambda data: b"", False),
        ("meta/R213_report.json", lambda data: b"", False),
        ("meta/R213_blocks.json", lambda data: data[:-1], True),
        ("index/R213_chunks.jsonl", lambda data: data.replace(b"book", b"nook"), True),
    ],
)
def test_archiving_again_restores_a_damaged_file(library, folder, original, path, spoil, is_set_aside):
    before = contents(folder)
    (folder / path).write_bytes(spoiled := spoil(before[path]))
    done = add(library, original)
    assert done.action is Action.UPDATED and f"restored: {path}" in done.notes[0]
    assert contents(folder) == before | ({f"kept/{path}": spoiled} if is_set_aside else {})


def test_an_edit_that_only_shortens_a_file_is_no_damage(library, folder, original):
    (folder / CHAPTER).write_bytes(mine := (folder / CHAPTER).read_bytes().rpartition(b"\n\n")[0])
    assert add(library, original).action is Action.UNCHANGED and (folder / CHAPTER).read_bytes() == mine


def test_emptied_files_give_no_chunks_and_no_export(library, folder, tmp_path):
    (folder / CHAPTER).write_bytes(b"")
    with pytest.raises(InspectorError, match="is changed"):
        library.export(tmp_path / "bag")
    (folder / "index/R213_chunks.jsonl").write_bytes(b"")
    with pytest.raises(InspectorError, match="missing or changed"):
        list(library.chunks())


def test_every_file_is_flushed_before_the_swap(library, original, monkeypatch):
    flushed, swap = [], commit.swap

    def checked_swap(staged, *places):
        assert {str(path) for path in staged.rglob("*")} <= set(map(str, flushed))
        swap(staged, *places)

    monkeypatch.setattr("inspector.files.writing.flush", flushed.append)
    monkeypatch.setattr(commit, "swap", checked_swap)
    assert add(library, original).action is Action.ADDED


@pytest.mark.parametrize(
    ("name", "data", "verdict"),
    [("R1_Cut.pdf", b"%PDF-1.4\n1 0 obj", Verdict.CORRUPT), ("R1_Sound.flac", b"fLaC" + bytes(40), Verdict.FAILED)],
)
def test_an_unreadable_file_can_be_kept_as_bytes(library, tmp_path, name, data, verdict):
    (path := tmp_path / "in" / name).parent.mkdir()
    path.write_bytes(data)
    with pytest.raises(CorruptError, match="--keep-unreadable"):
        add(library, path)
    [done] = [outcome.result() for outcome in library.add_all([path.parent], jobs=1, keep_unreadable=True)]
    assert (done.verdict, done.chunks) == (verdict, 0) and "no text" in done.notes[0]
    assert (library.original("R1").name, library.original("R1").read_bytes()) == (name, data)
    assert rows(library.folder / "R1/meta/R1_meta.csv")[0]["verdict"] == verdict and not problems(library)
    assert add(library, path).action is Action.UNCHANGED and library.search("any").unsearchable
    assert library.export(tmp_path / "bag").books == 1


def test_a_kept_locked_file_is_read_once_there_is_a_password(library, tmp_path):
    path = make_book(tmp_path / "R1_Locked.pdf", encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="sesame9")
    assert add(library, path, keep_unreadable=True).verdict is Verdict.LOCKED
    assert add(library, path, ("wrong",)).chapters == 0
    with pytest.raises(ProtectedTextError):
        add(library, path, ("sesame9",))
    assert add(library, path, ("sesame9",), allow_clear_text=True).chapters == 4
    with pytest.raises(LockedError):
        add(library, shutil.copy(path, tmp_path / "again.pdf"), replace=True, keep_unreadable=True)
    assert library.book("R1").editions[0].chapters and not problems(library)
