"""The record of events, and of how each original came in."""

import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from inspector import __version__
from inspector.api.library import Library
from inspector.archive.manifest import Action, Choices
from inspector.archive.record import RECORD_FILE
from inspector.files.reviews import save_review
from inspector.model.diagnosis import Verdict
from inspector.model.errors import InspectorError, UsageError
from inspector.model.review import Review
from tests.archive.shelving import NAME, add, contents, edit, make_book, problems, rows

# Renames, removes and edits books, and dies without clearing up at the nth call that touches the disk.
KILLED = """
import os, sys
from inspector.api.library import Library
from inspector.archive.manifest import Choices
from tests.archive.shelving import edit

library, left = Library(sys.argv[1]), int(sys.argv[2])

def audit(event, arguments):
    global left
    is_swap = event in ("os.rename", "shutil.rmtree", "ctypes.dlopen")
    if (is_swap or (event == "open" and "events.jsonl" in str(arguments[0]))) and not (left := left - 1):
        os._exit(9)

sys.addaudithook(audit)

edit(library, "R213", Choices(doc_id="W9", author="Mei Lin"))
library.remove("R7")
edit(library, "W9", Choices(doc_id="W9", title_en="New"))
os._exit(9)
"""


def kinds(events):
    return [event.kind.value for event in events]


def test_each_step_of_a_books_life_is_an_event(library, folder, original, tmp_path):
    edit(library, "R213", Choices(title_en="Worlds"))
    add(library, make_book(original, seed=1), replace=True)
    early = (library.folder / RECORD_FILE).read_bytes()
    assert not problems(library) and library.export(tmp_path / "bag").books == 1
    life = ["taken in", "checked", "edited", "rebuilt", "taken in", "replaced", "checked", "verified", "exported"]
    assert kinds(library.events("R213")) == kinds(Library(tmp_path / "bag/data").events("R213")) == life
    library.remove("R213")
    assert kinds(library.events()) == [*life, "removed"] and problems(library) == {("extra", "")}  # kept/
    assert (library.folder / RECORD_FILE).read_bytes().startswith(early)


def test_each_name_that_an_original_came_under_is_kept(library, tmp_path):
    first = make_book(tmp_path / "gift/box 1" / NAME)
    (tmp_path / "gift/box 2").mkdir()
    os.utime(shutil.copy(first, tmp_path / "gift/box 2/copy.pdf"), (0, 86400))
    for _ in range(2):
        last = [outcome.result().action for outcome in library.add_all([tmp_path / "gift"], jobs=1)][-1]
        assert last is Action.UNCHANGED
    add(library, first)
    one, two = library.book("R213").editions[0].accessions
    assert (one.path, two.path, two.modified) == (f"box 1/{NAME}", "box 2/copy.pdf", "1970-01-02T00:00:00+00:00")
    assert two.version == __version__ and two.taken_in >= one.taken_in > "2020"


def test_a_deleted_book_is_missed_until_it_is_back_or_given_up(library, folder, tmp_path):
    backup = folder.rename(tmp_path / "backup")
    assert problems(library) == {("missing", "")} and next(library.verify(["R213"])).is_damaged
    shutil.copytree(backup, folder)
    assert not problems(library)
    add(library, make_book(tmp_path / "R7_Seven.pdf", seed=7))
    shutil.rmtree(folder)
    with pytest.raises(InspectorError, match="R213/ is missing"):
        library.export(tmp_path / "bag")
    library.remove("r213")
    assert not problems(library)


def test_a_book_that_is_copied_in_is_welcome_and_then_expected(library, folder, tmp_path):
    other = Library(tmp_path / "other")
    add(other, make_book(tmp_path / "R7_Seven.pdf", seed=7))
    shutil.copytree(other.folder / "R7", library.folder / "R7")
    assert not problems(library) and kinds(library.events("R7"))[0] == "taken in"
    shutil.rmtree(library.folder / "R7")
    assert problems(library) == {("missing", "")}


def test_an_older_copy_of_a_book_lacks_an_edition(library, folder, tmp_path):
    backup = shutil.copytree(folder, tmp_path / "backup")
    add(library, make_book(tmp_path / "R213_scan.pdf", seed=1), edition="scan")
    shutil.rmtree(folder)
    shutil.copytree(backup, folder)
    assert "--edition scan" in next(library.verify()).problems[0].detail
    library.remove("R213", "scan")
    assert not problems(library) and library.book("R213").editions


def test_a_line_that_was_cut_short_costs_no_other(library, folder):
    with (library.folder / RECORD_FILE).open("ab") as record:
        record.write(b'{"id":"cut')
    edit(library, "R213", Choices(doc_id="W9"))
    assert problems(library) == {("extra", RECORD_FILE)} and "renamed" in kinds(library.events())


def test_an_empty_folder_is_not_a_sound_library(tmp_path):
    with pytest.raises(UsageError, match="no library"):
        Library(tmp_path).verify()


def test_ten_kills_leave_the_record_in_step_with_the_books(library, folder, tmp_path):
    add(library, make_book(tmp_path / "R7_Seven.pdf", seed=7))
    states = set()
    for moment in random.Random(14).sample(range(1, 26), 10):
        copy = Library(shutil.copytree(library.folder, tmp_path / str(moment)))
        command = [sys.executable, "-c", KILLED, copy.folder, str(moment)]
        assert subprocess.run(command, cwd=Path(__file__).parents[2]).returncode == 9
        books = list(copy.books())
        written = [json.loads(line) for line in (copy.folder / RECORD_FILE).read_bytes().splitlines()]
        assert sorted(event["id"] for event in written if event["doc_ids"] != ["R7"]) == sorted(
            event.id for book in books if book.doc_id != "R7" for event in book.events
        )
        assert (len(books) == 1) == any(event["kind"] == "removed" for event in written) and not problems(copy)
        states.add(tuple((book.doc_id, book.editions[0].title) for book in books))
    assert len(states) >= 3


def test_a_review_reaches_the_book_and_leaves_it_when_withdrawn(library, tmp_path):
    sha256 = add(library, path := make_book(tmp_path / "R1_Reviewed.pdf", seed=41)).sha256
    save_review([sha256], Review(Verdict.OCR_REQUIRED, "=page 3 is faint"))
    assert add(library, path).action is Action.UPDATED
    [row] = rows(library.folder / "R1/meta/R1_meta.csv")
    assert (row["verdict"], row["review_verdict"], row["review_note"]) == ("SKIP", "OCR_REQUIRED", "'=page 3 is faint")
    save_review([sha256], None)
    add(library, path)
    assert library.book("R1").editions[0].review is None
    library.review(sha256, Review(note="Seen."))
    assert b"Seen." in contents(library.folder)["R1/meta/R1_meta.csv"] and not problems(library)
