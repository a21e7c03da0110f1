import json

import pytest

from inspector.api.library import Library
from inspector.archive.manifest import Choices
from tests.archive.shelving import NAME, add, edit, make_book
from tests.making import book, save


def test_archive_verify_export_and_remove(cli, tmp_path):
    make_book(tmp_path / "in" / NAME)
    (tmp_path / "in/empty.pdf").touch()
    (tmp_path / "list.txt").write_text(f'"in/{NAME}"\r\n\r\nin/empty.pdf\r\n', "utf-8-sig")
    archived = cli("archive", "--list", "list.txt", "-j1")
    assert archived.stdout.startswith("added       R213  The Worlds I See 我看见的世界  (7 pages, 4 chapters, ")
    assert archived.returncode == 1 and "empty.pdf: the file is empty" in archived.stderr

    again = cli("archive", "book_library", "--json", "-j1")
    assert (again.returncode, json.loads(again.stdout)["action"]) == (0, "unchanged")

    assert cli("export", "R213", "--to", "bag").returncode == 0
    assert cli("verify", "--library", "bag/data").returncode == 0
    (tmp_path / "book_library/R213/text/extracted_text.txt").unlink()
    verified = cli("verify")
    assert (verified.returncode, verified.stdout) == (1, "missing      R213/text/extracted_text.txt\n")

    assert cli("remove", "R213", input="").returncode == 1 and (tmp_path / "book_library/R213").exists()
    assert cli("remove", "R213", input="y\n").returncode == 0 and not (tmp_path / "book_library/R213").exists()
    assert cli("verify", "R213").returncode == 2


@pytest.mark.parametrize("command", [["extract"], ["archive"], ["corpus", "-o", "out"]], ids=lambda words: words[0])
def test_the_ocr_engine_and_language_can_be_given_as_options(cli, tmp_path, command):
    save(book(1), tmp_path / "a.pdf")
    run = cli(*command, "a.pdf", "--method", "ocr", "--ocr-engine", "tesseract", "--ocr-language", "xyz")
    assert run.returncode == 1 and "Tesseract" in run.stderr and "install" in run.stderr


def test_a_library_under_any_name_is_rebuilt_in_place_or_archived_into_another(cli, tmp_path):
    shelf = Library(tmp_path / "shelf")
    add(shelf, make_book(tmp_path / NAME), doc_id="K9")
    edit(shelf, "K9", Choices(author="Mei Lin"))
    assert cli("archive", "shelf", "-j1").stdout.startswith("unchanged") and not (tmp_path / "book_library").exists()

    assert cli("archive", "shelf", "--library", "book_library", "-j1").stdout.startswith("added")
    assert cli("list").stdout == cli("list", "--library", "shelf").stdout
    assert cli("archive", "shelf", "--library", "book_library", "-j1").stdout.startswith("unchanged")


def test_a_bag_is_not_taken_for_a_library(cli, tmp_path):
    add(shelf := Library(tmp_path / "shelf"), make_book(tmp_path / NAME))
    shelf.export(tmp_path / "bag")
    for command in ["list"], ["search", "paper"], ["archive", NAME]:
        refused = cli(*command, "--library", "bag")
        assert refused.returncode == 2 and "is a bag" in refused.stderr
    assert cli("archive", "bag/data", "-j1").stdout.startswith("added       R213  The Worlds I See 我看见的世界")
    assert cli("verify", "--library", "bag").returncode == 0
    assert "no library" in cli("list", "--library", ".").stderr
