"""Which files to archive when the paths that were given lead into a library."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePath

from inspector.archive.tree import DERIVED_FOLDERS, KEPT, folder_names, is_book, read_manifest
from inspector.model.errors import InspectorError
from inspector.model.source import Source, display_name
from inspector.workers.sources import PathLike


def library_inputs(paths: Iterable[PathLike], found: Iterable[Source], passwords: tuple[str, ...]) -> list[Source]:
    """The sources that were found in `paths`, with each book's folder standing for its originals alone."""
    named = [Path(path) for path in paths]
    books = [folder for path in named for folder in _book_folders(path)]
    covered, files, is_a_book = {folder.absolute() for folder in books}, {p.absolute() for p in named}, cache(is_book)

    def is_wanted(path: Path) -> bool:
        if not (folder := next(filter(is_a_book, path.parents), None)):
            return True
        place = path.relative_to(folder).parts
        if path in files:
            return place[place[0] == KEPT] not in DERIVED_FOLDERS
        return place[0] == "raw" and folder not in covered

    originals = [source for folder in books for source in originals_in(folder, passwords)]
    return originals + [source for source in found if is_wanted(source.path)]


def originals_in(folder: Path, passwords: tuple[str, ...], only_stale: bool = False) -> list[Source]:
    """A book's originals. Without a readable manifest, the files in raw/, so that their jobs name the cause."""
    paths = sorted(folder.glob("raw/*"))
    with suppress(InspectorError):
        editions = read_manifest(folder).editions
        paths = [folder / each.raw for each in editions if each.raw and (each.is_stale or not only_stale)]
    return [Source(path.absolute(), display_name(path), PurePath(path.name), "", passwords) for path in paths]


def holds_books(path: PathLike) -> bool:
    return bool(_book_folders(Path(path)))


def _book_folders(path: Path) -> list[Path]:
    """The path itself if it is a book's folder, or else the books directly inside it."""
    if is_book(path):
        return [path]
    with suppress(InspectorError):
        return [path / name for name in sorted(folder_names(path)) if is_book(path / name)]
    return []
