"""Files and folders as a person points at them: dropped on the terminal, typed, or picked from a listing."""

import os
import shlex
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from inspector.files.names import folded
from inspector.formats.registry import DOCUMENT_SUFFIXES
from inspector.model.errors import InspectorError, UsageError
from inspector.model.messages import Message
from inspector.model.source import Source, display_name


class FolderEntry(NamedTuple):
    path: Path
    is_folder: bool


def dropped_paths(text: str) -> list[str]:
    """Terminals paste a drop bare, with shell quoting, or as file:// addresses. Each path must exist."""
    paths: list[str] = []
    for line in filter(None, map(str.strip, text.splitlines())):
        words = [line]
        if not os.path.lexists(_local(line)):
            with suppress(ValueError):
                is_posix = sys.platform != "win32"
                words = [word if is_posix else word.strip('"') for word in shlex.split(line, posix=is_posix)]
        paths += map(_local, words)
        if missing := [word for word in words if not os.path.lexists(_local(word))]:
            named = line if len(missing) == len(words) else missing[0]  # a bare path may have spaces
            raise UsageError(
                Message.of("no-such-path", "no such file or folder: {path}", path=display_name(named[:200]))
            )
    return paths


def places_in(folder: Path) -> list[FolderEntry]:
    """Its folders, then its documents."""
    try:
        with os.scandir(folder) as listing:
            places = [
                FolderEntry(Path(entry.path), entry.is_dir()) for entry in listing if not entry.name.startswith(".")
            ]
    except OSError as problem:
        raise UsageError(
            Message.of(
                "cannot-read-file",
                "cannot read {path}: {cause}",
                path=display_name(folder),
                cause=str(problem.strerror),
            )
        ) from None
    suffixes = DOCUMENT_SUFFIXES | {".zip"}
    wanted = [place for place in places if place.is_folder or place.path.suffix.lower() in suffixes]
    return sorted(wanted, key=lambda place: (not place.is_folder, folded(place.path.name)))


def open_in_viewer(source: Source) -> None:
    """The system picks the program by the suffix, so a PDF named like a program is refused: it would be run."""
    if source.member or source.url:
        raise InspectorError(
            Message.of("viewer-needs-file", "it is in a ZIP file or a bucket: a viewer needs a copy of its own")
        )
    if source.path.suffix.lower() not in DOCUMENT_SUFFIXES:
        raise InspectorError(
            Message.of(
                "viewer-unsafe-suffix", "its suffix is not a document's, so the system might run it: rename it first"
            )
        )
    try:
        _start_viewer(source.path)
    except OSError as problem:
        raise InspectorError(
            Message.of("viewer-failed", "cannot start the system's viewer: {cause}", cause=str(problem))
        ) from None


def _start_viewer(path: Path) -> None:
    if sys.platform == "win32":
        os.startfile(path)
    else:
        command = ["open" if sys.platform == "darwin" else "xdg-open", os.fspath(path)]
        quiet = subprocess.DEVNULL
        subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)


def _local(word: str) -> str:
    if word.startswith("file://"):
        from urllib.request import url2pathname

        return url2pathname(urlsplit(word).path)
    return os.path.expanduser(word)  # noqa: PTH111 (pathlib raises for an unknown user)
