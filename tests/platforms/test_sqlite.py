"""An old SQLite, and a disk that is a network share, imitated."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import psutil
import pytest

import inspector
from inspector.api.workbench.report_cache import ReportCache
from inspector.files.databases import is_on_network
from inspector.triage.store import STORE_NAME, Store
from tests.making import book, check_here, save

# What SQLite has gained since 3.34, which Debian 11 and RHEL 9 have.
NEWER_SQL = re.compile(
    r"\b(RETURNING|MATERIALIZED|DROP COLUMN|(RIGHT|FULL)( OUTER)? JOIN|DISTINCT FROM|contentless_delete)\b|\) STRICT|->"
    r"|\b(unixepoch|format|concat\w*|string_agg|octet_length|jsonb\w*|ln|log\d*|pow\w*|sqrt|exp|floor|ceil\w*)\(",
    re.IGNORECASE,
)


def mount(monkeypatch, *disks):
    mounts = [SimpleNamespace(mountpoint=str(place), fstype=kind, opts=options) for place, kind, options in disks]
    monkeypatch.setattr(psutil, "disk_partitions", lambda all: mounts)


def make_it_a_share(monkeypatch, folder):
    """SQLite's dot-file locking has no shared memory, and so cannot open a file in WAL mode."""
    connect = sqlite3.connect
    mount(monkeypatch, ("/", "ext4", "rw"), (folder.resolve(), "cifs", "rw"))
    monkeypatch.setattr(
        sqlite3, "connect", lambda file, **options: connect(f"file:{file}?vfs=unix-dotfile", uri=True, **options)
    )


def test_no_statement_needs_more_than_sqlite_3_34(tmp_path, monkeypatch):
    def tracing(*arguments, **options):
        (database := connect(*arguments, **options)).set_trace_callback(statements.append)
        return database

    connect, statements = sqlite3.connect, []
    monkeypatch.setattr(sqlite3, "connect", tracing)
    (tmp_path / "a.txt").write_text("The archivist keeps the books.")
    library = inspector.Library(tmp_path / "library")
    added = library.add(tmp_path / "a.txt")
    assert inspector.search("archivist", library.folder)
    library.remove(added.doc_id)
    inspector.triage(save(book(), tmp_path / "a.pdf"), tmp_path / "out")
    assert any(each.startswith("DELETE FROM books") for each in statements)
    assert not [each for each in statements if NEWER_SQL.search(re.sub("'[^']*'", "", each))]


@pytest.mark.skipif(psutil.WINDOWS, reason="the imitation is Unix's")
@pytest.mark.parametrize("was_moved_there", [False, True])
def test_a_triage_on_a_share_uses_no_wal(tmp_path, monkeypatch, was_moved_there):
    path, out = save(book(), tmp_path / "a.pdf"), tmp_path / "out"
    if was_moved_there:
        inspector.triage(path, out)
        with closing(sqlite3.connect(out / STORE_NAME)) as local:
            assert local.execute("PRAGMA journal_mode").fetchone() == ("wal",)
    make_it_a_share(monkeypatch, out)
    assert inspector.triage(path, out).tally.unchanged == was_moved_there
    with Store(out) as first, Store(out) as second:
        assert len(list(first.results())) == len(list(second.results())) == 1
        assert first.db.execute("PRAGMA journal_mode").fetchone() == ("delete",)


@pytest.mark.skipif(psutil.WINDOWS, reason="the imitation is Unix's")
def test_a_cache_in_a_home_folder_on_a_share_is_kept(tmp_path, monkeypatch):
    report = check_here(save(book(), tmp_path / "a.pdf"))
    ReportCache("rules", tmp_path).close()
    make_it_a_share(monkeypatch, tmp_path)
    with closing(ReportCache("rules", tmp_path)) as cache:
        cache.keep("a.pdf", "stamp", report)
        assert cache.report(report.sha256).verdict == report.verdict


@pytest.mark.parametrize(
    ("kind", "options", "is_share"),
    [("nfs4", "rw", True), ("smbfs", "rw", True), ("NTFS", "rw,remote", True), ("fuseblk", "rw", False)],
)
def test_the_deepest_mount_decides(tmp_path, monkeypatch, kind, options, is_share):
    top = tmp_path.resolve()
    mount(monkeypatch, (top, "autofs", "rw"), (top, kind, options), (top.anchor, "ext4", "rw"), (top / "a", "xfs", ""))
    assert (is_on_network(top / "ab"), is_on_network(top / "a" / "b")) == (is_share, False)


def test_a_windows_server_path_is_a_share(monkeypatch):
    monkeypatch.setattr(Path, "resolve", lambda _: PureWindowsPath(r"\\nas\books\out"))
    assert is_on_network(Path("Z:"))
