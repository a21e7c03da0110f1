"""Finds the documents among the paths that a user gives."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from pathlib import Path, PurePath

from msgspec.structs import replace

from inspector.files.folders import OUTPUT_MARK
from inspector.formats.identify import PDF_HEADER
from inspector.formats.magic_bytes import ZIP_HEADER
from inspector.formats.registry import PDF
from inspector.model.source import Source, display_name

PathLike = str | os.PathLike[str]


def find_sources(
    paths: Iterable[PathLike],
    passwords: tuple[str, ...] = (),
    suffixes: Collection[str] = PDF.suffixes,
    skip: Collection[Path] = (),
) -> Iterator[Source]:
    """A path that is not a folder is always a source, so that one which is missing gets reported.

    A folder gives, in name order, its files with one of `suffixes` and its PDFs under any other name.
    A ZIP file that is named in `paths` counts as a folder, and a path may lead into one.
    """
    skipped = {folder.resolve() for folder in skip}

    @cache
    def zipped(bundle: Path) -> dict[PurePath, Source]:
        return {member.relative: member for member in _members(bundle, suffixes, passwords) or ()}

    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112 (pathlib raises where permission is denied)
            for found, relative in _walk(os.fspath(path), PurePath(), suffixes, skipped):
                yield Source(Path(found).absolute(), display_name(found), relative, "", passwords)
        elif (members := _members(path, suffixes, passwords)) is not None:
            yield from members
        else:
            source = Source.of(path, passwords)
            yield source if source.url or os.path.lexists(path) else _within_zip(source, zipped) or source


def _members(path: PathLike, suffixes: Collection[str], passwords: tuple[str, ...]) -> list[Source] | None:
    if not _begins_with(path, ZIP_HEADER):
        return None
    from inspector.workers.zip_folders import list_members

    if (members := list_members(Path(path), suffixes)) is None:
        return None
    whole = Source.of(path)
    return [Source(whole.path, f"{whole.name}/{name.as_posix()}", name, member, passwords) for name, member in members]


def _within_zip(source: Source, zipped: Callable[[Path], dict[PurePath, Source]]) -> Source | None:
    """For a path such as bundle.zip/a.pdf, as our own lists name a member."""
    bundle = next(filter(os.path.isfile, source.path.parents), None)
    member = zipped(bundle).get(source.path.relative_to(bundle)) if bundle else None
    return member and replace(source, path=member.path, member=member.member)


def _walk(
    folder: str, relative: PurePath, suffixes: Collection[str], skipped: set[Path]
) -> Iterator[tuple[str, PurePath]]:
    try:
        with os.scandir(folder) as listing:
            entries = sorted(listing, key=lambda entry: entry.name)
    except OSError:
        yield folder, relative  # reading it names the cause
        return
    is_ours = any(entry.name == OUTPUT_MARK for entry in entries) or Path(folder).resolve() in skipped
    if relative.parts and is_ours:
        return
    for entry in entries:
        # Hidden files, macOS resource forks and Word's lock files are not documents.
        if entry.name.startswith((".", "~$")):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _walk(entry.path, relative / entry.name, suffixes, skipped)
        elif _is_document(entry, suffixes):
            yield entry.path, relative / entry.name


def _is_document(entry: os.DirEntry[str], suffixes: Collection[str]) -> bool:
    if os.path.splitext(entry.name)[1].lower() in suffixes:  # noqa: PTH122 (ten times faster)
        return True
    return _begins_with(entry.path, PDF_HEADER)


def _begins_with(path: PathLike, header: bytes) -> bool:
    if not os.path.isfile(path):  # noqa: PTH113 (opening a pipe would wait for ever)
        return False
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            return file.read(len(header)) == header
    except OSError:
        return False
