"""What Windows does differently, imitated."""

import json
import os
import pickle
import subprocess
import sys
from pathlib import Path, PurePath, PureWindowsPath, WindowsPath
from types import SimpleNamespace

import psutil
import pytest

import inspector
from inspector.archive import commit
from inspector.archive.manifest import Request
from inspector.files import content
from inspector.model.errors import UsageError
from inspector.model.settings import MEGABYTE
from inspector.model.source import Source
from inspector.pipeline.runner import InlineRunner
from inspector.workers import pool
from inspector.workers.passed_over import PassedOver, Skip
from inspector.workers.portable import pack
from inspector.workers.sources import find_sources
from tests.making import book, save

pytestmark = pytest.mark.skipif(os.name == "nt", reason="there, the other tests meet the real thing")

AS_ON_WINDOWS = """
import os, types, typer.core
from inspector.cli import main, wildcards
typer.core.os = types.SimpleNamespace(**vars(os) | {"name": "nt"})
os.path.expandvars = __import__("ntpath").expandvars
wildcards.SHELL_LEAVES_PATTERNS = True
main.main()
"""


@pytest.fixture
def windows_cli(tmp_path):
    def run(*arguments):
        command = [sys.executable, "-c", AS_ON_WINDOWS, *arguments]
        environment = os.environ | {"HOME": str(tmp_path)}
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=300)

    return run


def windows_path(text):
    """pathlib refuses to make one here, which is the fault that a Linux worker meets."""
    if sys.version_info < (3, 12):
        return WindowsPath._from_parts([text])
    (path := object.__new__(WindowsPath)).__init__(text)
    return path


def test_paths_are_expanded_and_passwords_are_not(windows_cli, tmp_path):
    for name in "a[1].pdf", "a1.pdf":
        save(book(), tmp_path / "in" / name, encryption=4, user_pw="pa$$word", owner_pw="owner")
    run = windows_cli("check", "~/in/a[1]*.pdf", "--password", "pa$$word", "--json")
    [report] = map(json.loads, run.stdout.splitlines())
    assert (Path(report["path"]).name, report["verdict"]) == ("a[1].pdf", "SKIP")


def test_a_search_is_no_pattern_for_files(windows_cli, tmp_path):
    (tmp_path / "archives.txt").write_text("The archivist keeps the books.")
    assert windows_cli("archive", "*.txt", "--library", "~/books").returncode == 0
    assert "archivist" in windows_cli("search", "archiv*", "--library", "books").stdout


def test_the_recycle_bin_is_named_and_not_read(tmp_path):
    for name in "$RECYCLE.BIN/S-1-5/$R0.pdf", "$Recycle.Bin/$R1.pdf", "System Volume Information/a.pdf", "kept.pdf":
        save(book(), tmp_path / name)
    account = PassedOver()
    assert [each.file_name for each in find_sources([tmp_path], passed_over=account)] == ["kept.pdf"]
    assert account.counts[Skip.HIDDEN, ""] == len(os.listdir(tmp_path)) - 1
    assert next(find_sources([tmp_path / "$RECYCLE.BIN"])).file_name == "$R0.pdf"


def test_a_book_is_rebuilt_from_its_own_large_original(tmp_path, monkeypatch):
    def swap_unless_held(staged, old, new):
        assert not [each.path for each in psutil.Process().open_files() if Path(each.path).is_relative_to(old)]
        swaps.append(swap(staged, old, new))

    library, swap, swaps = inspector.Library(tmp_path / "library"), commit.swap, []
    original = library.original(library.add(save(book(3), tmp_path / "a.pdf")).doc_id)
    next(original.parents[1].rglob("*_blocks.json")).unlink()
    monkeypatch.setattr(content, "LARGEST_IN_MEMORY", 100)
    monkeypatch.setattr(content, "OPEN_FILES_PIN_FOLDERS", True)
    monkeypatch.setattr(commit, "swap", swap_unless_held)
    assert library.job(Request())(Source.of(original), InlineRunner()).pages == 3
    assert (len(swaps), original.read_bytes()) == (1, (tmp_path / "a.pdf").read_bytes())


@pytest.mark.parametrize(("working_set", "private"), [(3000, 80), (80, 3000)], ids=["mapped", "never touched"])
def test_only_memory_in_use_counts_against_the_limit(monkeypatch, working_set, private):
    memory = SimpleNamespace(rss=working_set * MEGABYTE, private=private * MEGABYTE)
    monkeypatch.setattr(psutil.Process, "memory_info", lambda _: memory)
    assert pool._memory_of(os.getpid()) == 80 * MEGABYTE


def test_a_task_for_an_object_reaches_a_linux_worker():
    url = "s3://shelf/scans/a.pdf"
    source = Source(windows_path(url), url, PureWindowsPath("scans\\a.pdf"), url=url)
    with pytest.raises(NotImplementedError):
        pickle.loads(pickle.dumps(source))
    arrived = pickle.loads(pack(source))
    assert (arrived.url, arrived.relative) == (url, PurePath("scans/a.pdf"))


def test_a_linux_worker_takes_no_drive_for_a_folder_of_its_own():
    assert pickle.loads(pack(windows_path(r"\\nas\books\a.pdf"))) == Path("//nas/books/a.pdf")
    with pytest.raises(UsageError, match="cannot reach C:/books"):
        pickle.loads(pack(windows_path(r"C:\books")))
