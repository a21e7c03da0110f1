"""Finds the documents among the paths that a user gives, and accounts for everything else there."""

import io
import os
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache, partial
from pathlib import Path, PurePath
from typing import IO

from msgspec.structs import replace

from inspector.files.folders import OUTPUT_MARK, is_hidden, is_litter
from inspector.formats.identify import PDF_HEADER
from inspector.formats.magic_bytes import ZIP_HEADER
from inspector.formats.registry import PDF, PICTURE_SUFFIXES
from inspector.model.source import Source, display_name
from inspector.workers.ledger import LEDGER, Ledger
from inspector.workers.passed_over import PassedOver, Skip

PathLike = str | os.PathLike[str]
Members = list[tuple[PurePath, str]]
# The ledger of an output folder that is being walked, and the way from that folder to here.
Written = tuple[Ledger, PurePath]


def find_sources(
    paths: Iterable[PathLike],
    passwords: tuple[str, ...] = (),
    suffixes: Collection[str] | None = PDF.suffixes,
    skip: Collection[Path] = (),
    passed_over: PassedOver | None = None,
) -> Iterator[Source]:
    """A path that is not a folder is always a source, so that one which is missing gets reported.

    A folder gives, in name order, its files with one of `suffixes` (None for any) and its PDFs under any other name.
    Linked folders and ZIP files count as folders, and a path may lead into a ZIP file. The folders in `skip` are
    taken for our own output, of which only other people's files are given. The rest is counted in `passed_over`.
    """
    finder = _Finder(passwords, suffixes, skip, PassedOver() if passed_over is None else passed_over)
    for path in paths:
        yield from finder.sources_at(path)


class _Finder:
    def __init__(
        self, passwords: tuple[str, ...], suffixes: Collection[str] | None, skip: Collection[Path], account: PassedOver
    ) -> None:
        self._passwords = passwords
        self._suffixes = suffixes
        self._skipped = {folder.resolve() for folder in skip}
        self._account = account
        self._tops: set[Path] = set()  # the real paths of the folder that was given, and of those that links led to
        self._members_by_place = cache(lambda bundle: dict(_members_of(bundle) or ()))

    def sources_at(self, path: PathLike) -> Iterator[Source]:
        source = Source.of(path, self._passwords)
        if os.path.isdir(path):  # noqa: PTH112 (pathlib raises where permission is denied)
            self._tops = {Path(path).resolve()}
            yield from self._walk(os.fspath(path), PurePath(), None)
        elif (members := _members_of(path)) is not None:
            yield from self._zipped(os.fspath(path), PurePath(), members)
        elif source.url or os.path.lexists(path):
            yield source
        else:  # perhaps bundle.zip/a.pdf, as our own lists name a member
            bundle = next(filter(os.path.isfile, source.path.parents), None)
            member = bundle and self._members_by_place(bundle).get(source.path.relative_to(bundle))
            yield replace(source, path=bundle, member=member) if member else source

    def _walk(self, folder: str, relative: PurePath, written: Written | None) -> Iterator[Source]:
        try:
            with os.scandir(folder) as listing:
                entries = {entry.name: entry for entry in sorted(listing, key=lambda entry: entry.name)}
        except OSError:
            yield self._source(folder, relative)  # reading it names the cause
            return
        is_ours = OUTPUT_MARK in entries or Path(folder).resolve() in self._skipped
        if is_ours and LEDGER in entries and relative.parts:
            written = Ledger(Path(folder)), PurePath()
        elif is_ours and relative.parts and not written:
            yield from self._strays(folder, relative, entries.values())
            return
        for name, entry in entries.items():
            if is_litter(name):
                continue
            if is_hidden(name):
                self._account.add(entry.path, Skip.HIDDEN)
            elif os.path.isdir(entry) if entry.is_symlink() else entry.is_dir():  # noqa: PTH112 (a link may loop)
                if self._is_new_folder(entry):
                    yield from self._walk(entry.path, relative / name, written and (written[0], written[1] / name))
            elif not (written and written[0].entries(written[1] / name)):
                yield from self._file(entry.path, relative / name)

    def _strays(self, folder: str, relative: PurePath, entries: Iterable[os.DirEntry[str]]) -> Iterator[Source]:
        """The PDFs that somebody has dropped into a library, a triage or a bag, none of which has any at its top."""
        names = [entry.name for entry in entries if not entry.name.startswith(".")]
        if names:
            self._account.add(folder, Skip.OUR_FOLDER)
        for name in names:
            if name.lower().endswith(PDF.suffixes):
                yield self._source(os.path.join(folder, name), relative / name)  # noqa: PTH118 (keeps a leading ./)

    def _is_new_folder(self, entry: os.DirEntry[str]) -> bool:
        """False for a folder that is reached another way too, and for a link that would lead round in a circle."""
        if not entry.is_symlink():
            return len(self._tops) == 1 or Path(entry).resolve() not in self._tops
        target, here = Path(entry).resolve(), Path(entry).parent.resolve()
        if here.is_relative_to(target) or any(map(target.is_relative_to, self._tops)):
            self._account.add(entry.path, Skip.LINK_BACK)
            return False
        self._tops.add(target)
        return True

    def _file(self, path: str, relative: PurePath) -> Iterator[Source]:
        suffix = os.path.splitext(path)[1].lower()  # noqa: PTH122 (ten times faster)
        if suffix == ".zip" and (members := _members_of(path)) is not None:
            yield from self._zipped(path, relative.with_suffix(""), members)
        elif self._is_stray(path, suffix, partial(_open_file, path)):
            self._account.add(path, Skip.PICTURE)
        elif self._suffixes is None or suffix in self._suffixes or _begins_with(path, PDF_HEADER):
            yield self._source(path, relative)
        elif not os.path.exists(path):  # noqa: PTH110
            self._account.add(path, Skip.BROKEN_LINK)
        elif suffix == ".zip":
            self._account.add(path, Skip.DAMAGED_ZIP)
        else:
            self._account.add_file(path)

    def _zipped(self, bundle: str, relative: PurePath, members: Members) -> Iterator[Source]:
        ours = {place.parent for place, _ in members if place.name == OUTPUT_MARK and (relative / place.parent).parts}
        for folder in sorted(ours):
            self._account.add(f"{bundle}/{folder.as_posix()}".removesuffix("/."), Skip.OUR_FOLDER)
        for place, member in members:
            name = f"{bundle}/{place.as_posix()}"
            if any(map(is_litter, place.parts)) or not ours.isdisjoint(place.parents):
                continue
            if any(map(is_hidden, place.parts)):
                self._account.add(name, Skip.HIDDEN)
            elif self._is_stray(name, place.suffix.lower(), partial(_open_member, bundle, member)):
                self._account.add(name, Skip.PICTURE)
            elif self._suffixes is None or place.suffix.lower() in self._suffixes:
                yield Source(Path(bundle).absolute(), display_name(name), relative / place, member, self._passwords)
            elif place.suffix.lower() == ".zip":
                self._account.add(name, Skip.NESTED_ZIP)
            else:
                self._account.add_file(name)

    def _is_stray(self, path: str, suffix: str, open_file: Callable[[], IO[bytes]]) -> bool:
        """A picture that would be read, but is no page. A TIFF is nearly always a scan."""
        if suffix not in PICTURE_SUFFIXES or suffix not in (self._suffixes or ()):
            return False
        from inspector.workers.stray_pictures import belongs_to_a_document, shows_a_page

        return belongs_to_a_document(PurePath(path)) or not shows_a_page(open_file)

    def _source(self, path: str, relative: PurePath) -> Source:
        return Source(Path(path).absolute(), display_name(path), relative, "", self._passwords)


def _members_of(path: PathLike) -> Members | None:
    if not _begins_with(path, ZIP_HEADER):
        return None
    from inspector.workers.zip_folders import list_members

    return list_members(Path(path))


def _open_file(path: str) -> IO[bytes]:
    return Path(path).open("rb") if os.path.isfile(path) else io.BytesIO()  # noqa: PTH113 (a pipe would wait for ever)


def _open_member(bundle: str, member: str) -> IO[bytes]:
    from zipfile import ZipFile

    with ZipFile(bundle) as opened:
        return opened.open(member)


def _begins_with(path: PathLike, header: bytes) -> bool:
    if not os.path.isfile(path):  # noqa: PTH113 (opening a pipe would wait for ever)
        return False
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            return file.read(len(header)) == header
    except OSError:
        return False
