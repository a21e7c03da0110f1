import os
import subprocess
import sys

import pytest

from inspector.files.writing import draft_beside, remove_abandoned_drafts, write_whole

KILLED = """
import os, sys
from pathlib import Path
from inspector.files.writing import draft_beside, replacing

(draft_beside(Path(sys.argv[1], "bag")) / "data").mkdir(parents=True)
with replacing(Path(sys.argv[1], "a.md")):
    os._exit(9)
"""


def test_the_next_writer_removes_the_drafts_of_a_killed_one(tmp_path):
    assert subprocess.run([sys.executable, "-c", KILLED, tmp_path]).returncode == 9
    assert len(list(tmp_path.glob(".*.part"))) == 2
    write_whole(tmp_path / "b.md", b"text")
    assert [path.name for path in tmp_path.iterdir()] == ["b.md"]


def test_drafts_in_use_and_other_peoples_files_stay(tmp_path):
    staying = [draft_beside(tmp_path / "a.md"), tmp_path / ".0123456789ab.part", tmp_path / "film.part"]
    old = tmp_path / ".ba9876543210.part"
    for path in *staying, old:
        path.touch()
    for path in old, staying[-1]:
        os.utime(path, (0, 0))
    remove_abandoned_drafts(tmp_path)
    assert set(tmp_path.iterdir()) == set(staying)


@pytest.mark.parametrize(
    "command", ["extract in --merge -o out -j1", "corpus in --no-segment -o out -j1", "export --to out/bag"]
)
def test_a_command_run_again_after_a_kill_leaves_no_drafts(cli, tmp_path, command):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/R1_Log.txt").write_text("The harbour office keeps a record.")
    if command.startswith("export"):
        cli("archive", "in", "-j1")
    subprocess.run([sys.executable, "-c", KILLED, tmp_path / "out"])
    assert cli(*command.split()).returncode == 0 and not list(tmp_path.rglob("*.part"))
