import errno
import itertools
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from inspector.archive import add as add_job
from inspector.archive import commit, folder_swap
from inspector.archive.manifest import Choices
from inspector.files import writing
from inspector.model.errors import InspectorError
from tests.archive.shelving import NAME, add, contents, edit, make_book, problems

# Ends the process without any clearing up, at the nth event that changes the disk.
KILLED = """
import os, sys
from inspector.api.library import Library
from inspector.archive import folder_swap
from inspector.archive.manifest import Choices
from tests.archive.shelving import edit

folder, event_name, count, in_one_step, doc_id = sys.argv[1:]
left = int(count)

def audit(event, arguments):
    global left
    if event == event_name and not (left := left - 1):
        os._exit(9)

if not in_one_step:
    folder_swap._exchange = lambda first, second: False
sys.addaudithook(audit)
edit(Library(folder), "R213", Choices(doc_id=doc_id, title_en="New"))
"""


@pytest.mark.parametrize(
    ("event", "count", "in_one_step", "doc_id", "title"),
    [
        ("os.link", 2, "yes", "R213", "The Worlds I See"),
        ("shutil.rmtree", 1, "yes", "R213", "New"),
        ("os.rename", 2, "", "R213", "The Worlds I See"),
        ("os.rename", 2, "", "W9", "The Worlds I See"),
        ("os.remove", 3, "", "W9", "New"),
    ],
)
def test_a_kill_leaves_the_old_book_or_the_new(library, folder, event, count, in_one_step, doc_id, title):
    command = [sys.executable, "-c", KILLED, library.folder, event, str(count), in_one_step, doc_id]
    assert subprocess.run(command, cwd=Path(__file__).parents[2]).returncode == 9
    assert not problems(library)
    assert [manifest.editions[0].description.title_en for manifest in library.books()] == [title]
    assert not [path for path in (library.folder / ".work").iterdir() if path.is_dir()]


def test_a_full_disk_at_any_write_leaves_the_old_book(library, folder, monkeypatch):
    before, write = contents(folder), commit._write
    for room in itertools.count():
        written = itertools.count()

        def filling(path, data, room=room, written=written):
            is_full = next(written) == room
            write(path, data[:9] if is_full else data)
            if is_full:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

        monkeypatch.setattr(commit, "_write", filling)
        try:
            edit(library, "R213", Choices(title_en="New"))
            break
        except InspectorError as problem:
            assert os.strerror(errno.ENOSPC) in str(problem) and contents(folder) == before
    assert room > 5 and not problems(library)


def test_a_file_that_is_held_open_is_retried_then_named(library, folder, monkeypatch):
    before, rename, tries = contents(folder), Path.rename, []

    def as_on_windows(path, target):
        if path in (folder, folder / "meta/R213_meta.csv"):
            tries.append(path)
            raise PermissionError(errno.EACCES, "Access is denied")
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", as_on_windows)
    monkeypatch.setattr(folder_swap, "_exchange", lambda first, second: False)
    monkeypatch.setattr(writing, "PAUSES_WHILE_HELD", (0, 0))
    with pytest.raises(InspectorError, match=r"R213_meta\.csv.*close it"):
        edit(library, "R213", Choices(title_en="New"))
    assert tries.count(folder) == 3 and contents(folder) == before


def test_a_file_saved_during_the_rebuild_is_not_lost(library, folder, monkeypatch):
    carry = commit._carry
    monkeypatch.setattr(commit, "_carry", lambda *paths: (carry(*paths), (folder / "late.txt").write_text("x")))
    with pytest.raises(InspectorError, match="another program"):
        edit(library, "R213", Choices(title_en="New"))
    assert problems(library) == {("extra", "late.txt")}


def test_a_source_that_changes_while_it_is_read_is_noticed(library, original, monkeypatch):
    read = add_job.check_and_extract
    monkeypatch.setattr(add_job, "check_and_extract", lambda *arguments: (read(*arguments), make_book(original, 1))[0])
    with pytest.raises(InspectorError, match="changed while it was being read"):
        add(library, original)
    assert list(library.books()) == []


def test_an_edition_that_another_process_adds_meanwhile_is_kept(library, original, tmp_path, cli, monkeypatch):
    read, other = add_job.check_and_extract, make_book(tmp_path / NAME, seed=1)
    monkeypatch.setattr(add_job, "check_and_extract", lambda *args: (cli("archive", other, "-j1"), read(*args))[1])
    assert add(library, original).edition == "ed2"
    assert library.original("R213").read_bytes() == other.read_bytes() and not problems(library)


def test_a_second_writer_waits_and_leaves_the_first_ones_work_alone(library, folder, monkeypatch):
    monkeypatch.setattr(folder_swap, "SECONDS_TO_WAIT", 0.01)
    with folder_swap.locked(library.folder, "r213"), folder_swap.staging(folder) as staged:
        with pytest.raises(InspectorError, match="still changing R213"):
            edit(library, "R213", Choices(title_en="New"))
        assert staged.exists()


def test_a_file_system_without_links(library, folder, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", refuse)
    edit(library, "R213", Choices(title_en="New"))
    shutil.rmtree(library.folder / ".work")
    assert not problems(library)
