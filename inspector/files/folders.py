"""The folders that are ours."""

import errno
import os
from contextlib import suppress
from pathlib import Path

from inspector.files.writing import unwritable

# A folder that holds this file is a library or an output, whose own files are passed over when its parent is read.
OUTPUT_MARK = ".archive-inspector"
CORPUS_REGISTER = ".corpus.json"
APPLICATION = "archive-inspector"
SYSTEM_FILES = (".DS_Store", "Thumbs.db", "desktop.ini", "__MACOSX")
# Windows and file servers hide these by other means than a dot. They hold deleted files, snapshots and thumbnails.
SYSTEM_FOLDERS = ("$recycle.bin", "recycler", "system volume information", "#recycle", "#snapshot", "@eadir")


def is_litter(name: str) -> bool:
    """Whether it is nobody's document: a system's own file, a resource fork, Word's lock, or a hidden file of ours."""
    is_ours = name.startswith(OUTPUT_MARK) or name == CORPUS_REGISTER or (name[0] == "." and name.endswith(".part"))
    return is_ours or name in SYSTEM_FILES or name.startswith(("._", "~$"))


def is_hidden(name: str) -> bool:
    return name.startswith(".") or name.lower() in SYSTEM_FOLDERS


def make_output_folder(folder: Path) -> None:
    """A folder that already holds someone's files stays unmarked, or they would be passed over too."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not any(folder.iterdir()):
            (folder / OUTPUT_MARK).touch()
    except OSError as problem:
        raise unwritable(folder, problem) from None


def cache_folder() -> Path:
    """For what can be worked out again. Where the home folder cannot be written, it is among the temporary files."""
    from platformdirs import user_cache_path

    if chosen := os.environ.get("INSPECTOR_CACHE"):
        return _private(Path(chosen))
    with suppress(OSError):
        if os.access(usual := _private(user_cache_path(APPLICATION)), os.W_OK):
            return usual
    return _temporary_cache()


def data_folder() -> Path:
    """For a person's own choices. If it cannot be made, there are none to read, and saving one names the cause."""
    from platformdirs import user_data_path

    folder = Path(os.environ.get("INSPECTOR_DATA") or user_data_path(APPLICATION))
    with suppress(OSError):
        _private(folder)
    return folder


def _temporary_cache() -> Path:
    import tempfile

    user = os.getuid() if hasattr(os, "getuid") else None  # on Windows, each user has a temporary folder
    folder = _private(Path(tempfile.gettempdir(), f"{APPLICATION}-{user or 0}"))
    status = folder.lstat()
    if user is not None and (status.st_uid != user or status.st_mode & 0o077):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(folder))  # others could read or fill it
    return folder


def _private(folder: Path) -> Path:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
