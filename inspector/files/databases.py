"""Chooses the SQLite journal that a database's disk can bear."""

import sqlite3
from pathlib import Path

# As Linux and macOS name them. Windows marks a mapped drive `remote`, and FUSE may hide any server.
NETWORK_FILE_SYSTEMS = (
    "nfs", "cifs", "smb", "afp", "afs", "webdav", "davfs", "9p", "virtiofs", "vboxsf", "drvfs",
    "ceph", "glusterfs", "lustre", "gpfs", "beegfs", "fuse.", "macfuse", "osxfuse",
)  # fmt: skip


def choose_journal(database: sqlite3.Connection, file: Path) -> None:
    """Call it first on a new connection. WAL is faster, but needs memory that all of the file's users share."""
    if not is_on_network(file):
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")
    else:  # a file that was moved here in WAL mode opens only for a connection that has it to itself
        database.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = DELETE;")
        database.executescript("PRAGMA locking_mode = NORMAL; PRAGMA user_version;")  # a read gives up the lock


def is_on_network(path: Path) -> bool:
    import psutil

    path = path.resolve()
    if path.drive.startswith("\\\\"):  # Windows resolves a mapped drive to \\server\share too
        return True
    # The deepest mount counts, and of two in one place the later.
    mounts = [each for each in reversed(psutil.disk_partitions(all=True)) if path.is_relative_to(each.mountpoint)]
    mount = max(mounts, key=lambda each: len(each.mountpoint), default=None)
    return mount is not None and (mount.fstype.startswith(NETWORK_FILE_SYSTEMS) or "remote" in mount.opts.split(","))
